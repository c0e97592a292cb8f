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
    /// Supposing the opposite of this claim leads to a contradiction.
    Absurd(Claim),
}

impl Basis {
    /// The choice must have a member.
    pub fn of(choice: ChoiceId, graph: &Graph) -> Self {
        let first = graph.first_member(choice);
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
            Self::Absurd(conclusion) => vec![conclusion.opposite()],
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

/// Puts the `offer` in the place of the `least` so far, if it is less or the first.
pub fn keep_least<T: Ord>(least: &mut Option<T>, offer: T) {
    if least.as_ref().is_none_or(|least| offer < *least) {
        *least = Some(offer);
    }
}
