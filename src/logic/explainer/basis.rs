//! What an argument starts from, and which of two arguments is taken.

use crate::logic::explainer::chains::{ChoiceId, Claim, Graph, Length, Side, Vertex};

/// The suppositions of an argument. Of two that are equally long, the earlier kind is taken, and
/// then the one that starts earlier in the grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// A candidate is true, or it is false.
    BothWays(Vertex),
    /// One candidate of a cell is true. This is the first.
    Cell(Vertex),
    /// One place of a digit in a unit is true. This is the first, and the side on which the unit is.
    Unit(Vertex, Side),
    /// Supposing this candidate true, or with `is_denied` false, leads to a contradiction.
    Absurd { vertex: Vertex, is_denied: bool },
}

impl Basis {
    /// The choice must have a member.
    pub fn of(choice: ChoiceId, graph: &Graph) -> Self {
        let first = choice.member(graph.spots(choice).trailing_zeros() as usize);
        match choice.side() {
            Side::Cell => Self::Cell(first),
            side => Self::Unit(first, side),
        }
    }

    /// The scale leaves out a cell with two candidates, where this would be the cell's own cases.
    pub fn both_ways(vertex: Vertex, graph: &Graph) -> Option<Self> {
        graph.is_in_wide_cell(vertex).then_some(Self::BothWays(vertex))
    }

    /// The bases that have this claim as one of several cases.
    pub fn all_with(case: Claim, graph: &Graph) -> impl Iterator<Item = Self> {
        let choices = case.vertex().choices().into_iter().filter(move |_| case.is_true());
        choices.map(|choice| Self::of(choice, graph)).chain(Self::both_ways(case.vertex(), graph))
    }

    pub fn absurd(claim: Claim) -> Self {
        Self::Absurd { vertex: claim.vertex(), is_denied: !claim.is_true() }
    }

    pub fn choice(self) -> Option<ChoiceId> {
        match self {
            Self::Cell(first) => Some(first.choice(Side::Cell)),
            Self::Unit(first, side) => Some(first.choice(side)),
            _ => None,
        }
    }

    /// The suppositions, in order.
    pub fn cases(self, graph: &Graph) -> Vec<Claim> {
        match self {
            Self::BothWays(vertex) => vec![Claim::new(vertex, true), Claim::new(vertex, false)],
            Self::Absurd { vertex, is_denied } => vec![Claim::new(vertex, !is_denied)],
            _ => {
                let members = self.choice().into_iter().flat_map(|choice| graph.members(choice));
                members.map(|member| Claim::new(member, true)).collect()
            }
        }
    }
}

/// Lower is taken first. Among arguments that cost the same, it is the one whose conclusion the
/// first case comes to first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub length: Length,
    pub basis: Basis,
    pub is_removal: bool,
}

impl Cost {
    pub fn new(length: Length, basis: Basis, conclusion: Claim) -> Self {
        Self { length, basis, is_removal: !conclusion.is_true() }
    }
}

/// For each claim, the least of the arguments that have been offered for it.
pub struct Least<A> {
    arguments: Vec<A>,
    /// By claim: the place of its argument.
    places: [u16; Claim::COUNT],
}

impl<A> Least<A> {
    pub fn new() -> Self {
        Self { arguments: Vec::new(), places: [u16::MAX; Claim::COUNT] }
    }

    pub fn offer(&mut self, conclusion: Claim, argument: A, cost: impl Fn(&A) -> Cost) {
        let place = &mut self.places[conclusion.index()];
        match self.arguments.get_mut(usize::from(*place)) {
            Some(least) if cost(&argument) < cost(least) => *least = argument,
            Some(_) => {}
            None => {
                *place = self.arguments.len() as u16;
                self.arguments.push(argument);
            }
        }
    }

    pub fn into_vec(self) -> Vec<A> {
        self.arguments
    }
}
