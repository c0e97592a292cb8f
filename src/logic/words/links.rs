//! The links of a step, spelled out for those who tell it or draw it.
//!
//! A step records only the candidates that a supposition forces. Those that fall on the way, and
//! why, are found again here from the position.

use crate::grid::{Cell, Unit};
use crate::logic::position::{Candidate, Digit, Digits, Marks, Position, Set};
use crate::logic::step::{
    Chain, Choice, Consequence, Deduction, Effect, Node, Pattern, StrongLink, Supposition, Technique, Within,
};

/// One inference of a chain. A strong link says that if all of `from` are false, one of `to` is
/// true. A weak link says that if one of `from` is true, all of `to` are false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Marks,
    pub to: Marks,
    /// Why it is strong, if it is.
    pub within: Option<Within>,
}

impl Link {
    pub fn is_strong(&self) -> bool {
        self.within.is_some()
    }

    fn weak(from: impl Into<Node>, to: impl Into<Node>) -> Self {
        Self { from: from.into().marks(), to: to.into().marks(), within: None }
    }

    /// To the last candidate that is left of a choice.
    fn strong(position: &Position, choice: Choice, to: Candidate) -> Self {
        let from = (choice.marks() & position.marks()) - to.into();
        Self { from, to: to.into(), within: Some(choice.within()) }
    }
}

impl Choice {
    pub fn within(self) -> Within {
        match self {
            Self::Cell(cell) => Within::Cells(Set::of(cell)),
            Self::Unit(unit, _) => Within::Unit(unit),
        }
    }
}

/// A part of what a supposition leads to.
#[expect(clippy::large_enum_variant, reason = "nearly all are links")]
pub enum Inference<'a> {
    Link(Link),
    Lemma(&'a Deduction),
}

impl Supposition {
    /// As [`Self::inferences`], without the lemmas.
    pub fn links(&self, position: &Position, targets: Marks) -> Vec<Link> {
        let link = |inference| if let Inference::Link(link) = inference { Some(link) } else { None };
        self.inferences(position, targets).into_iter().filter_map(link).collect()
    }

    /// From the supposition to all that it forces, and on to the `targets` that this rules out.
    pub fn inferences(&self, position: &Position, targets: Marks) -> Vec<Inference<'_>> {
        let mut truths = Vec::from_iter(self.is_true.then_some(self.candidate));
        let mut fallen = if self.is_true { Marks::EMPTY } else { self.candidate.into() };
        let rule_out = |marks: Marks, truths: &[Candidate]| -> Vec<Inference> {
            let cause = |to: Candidate| {
                Some(Link::weak(*truths.iter().rfind(|&&from| Node::from(from).excludes(to.into()))?, to))
            };
            marks.iter().filter_map(cause).map(Inference::Link).collect()
        };
        let mut inferences = Vec::new();
        for consequence in &self.consequences {
            match *consequence {
                Consequence::Forced(forced, choice) => {
                    let strong = Link::strong(position, choice, forced);
                    inferences.extend(rule_out(strong.from - fallen, &truths));
                    inferences.push(Inference::Link(strong));
                    fallen |= strong.from;
                    truths.push(forced);
                }
                Consequence::Lemma(ref lemma) => {
                    let parents = lemma.step.grounds() & (position.marks() - lemma.position.marks());
                    inferences.extend(rule_out(parents - fallen, &truths));
                    inferences.push(Inference::Lemma(lemma));
                    fallen = fallen | parents | lemma.denied();
                }
            }
        }
        inferences.extend(rule_out(targets - fallen, &truths));
        inferences
    }
}

impl Deduction {
    /// The candidates that a trial loses by this lemma. A placed digit denies the others of its cell.
    fn denied(&self) -> Marks {
        match self.step.effect {
            Effect::Place(placed) => {
                (Choice::Cell(placed.cell).marks() & self.position.marks()) - placed.into()
            }
            Effect::Remove(marks) => marks,
        }
    }

    /// The step's chain, if it has just one and that does not branch.
    pub fn chain(&self) -> Option<Chain> {
        use Technique::{ForcingChain, MixedCycle, XChain, XCycle, YCycle};
        let (case, is_loop) = match (self.step.technique, &self.step.pattern) {
            (XChain | ForcingChain, Pattern::Absurd { case, .. }) => (case, false),
            (XCycle | YCycle | MixedCycle, Pattern::Cases { cases, .. }) => (cases.last()?, true),
            (_, Pattern::Chain(chain)) => return Some(chain.clone()),
            _ => return None,
        };
        let link = |consequence: &Consequence| {
            let &Consequence::Forced(to, choice) = consequence else { return None };
            let from = Link::strong(&self.position, choice, to).from.iter().next()?;
            Some(StrongLink { from: from.into(), to: to.into(), within: choice.within() })
        };
        Some(Chain { links: case.consequences.iter().map(link).collect::<Option<_>>()?, is_loop })
    }

    /// The strong and weak links of the step's chain, in order from its start.
    pub fn chain_links(&self) -> Vec<Link> {
        let Some(chain) = self.chain() else { return Vec::new() };
        let (mut links, mut joints) = (Vec::new(), chain.joints());
        for StrongLink { from, to, within } in &chain.links {
            links.push(Link { from: from.marks(), to: to.marks(), within: Some(*within) });
            links.extend(joints.next().map(|[from, to]| Link::weak(from, to)));
        }
        links
    }

    /// All the links that the step rests on. Patterns that count have none.
    pub fn links(&self) -> Vec<Link> {
        let (position, removed) = (&self.position, self.step.removed());
        if let Some(chain) = self.chain() {
            let mut links = self.chain_links();
            if !chain.is_loop {
                let pincers = |to| chain.pincers(to).map(|ends| ends.map(|from| Link::weak(from, to)));
                links.extend(removed.iter().filter_map(pincers).flatten());
            }
            return links;
        }
        match &self.step.pattern {
            Pattern::Absurd { case, clash } => {
                let clash = clash.filter(|[to, from]| to != from).map(|[to, from]| Link::weak(from, to));
                case.links(position, Marks::EMPTY).into_iter().chain(clash).collect()
            }
            Pattern::Cases { cases, .. } => {
                cases.iter().flat_map(|case| case.links(position, removed)).collect()
            }
            &Pattern::Fish { digit, bases, fins, .. } if fins.is_empty() => {
                bases.pair().and_then(|bases| x_wing(position, digit, bases)).unwrap_or_default()
            }
            &Pattern::Wing { digit, pivot, tips } => {
                tips.into_iter().flat_map(|tip| wing(position, digit, pivot, tip)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// An X-wing is a cycle round its four corners.
fn x_wing(position: &Position, digit: Digit, bases: [Unit; 2]) -> Option<Vec<Link>> {
    let corners = |base| Some(position.places_in(base, digit).pair()?.map(|cell| Candidate { cell, digit }));
    let ([a, b], [d, c]) = (corners(bases[0])?, corners(bases[1])?);
    let strong = |base, to| Link::strong(position, Choice::Unit(base, digit), to);
    Some(vec![strong(bases[0], b), Link::weak(b, c), strong(bases[1], d), Link::weak(d, a)])
}

/// From the digit that the pivot shares with one tip, to the `digit` that this leaves the tip.
fn wing(position: &Position, digit: Digit, pivot: Cell, tip: Cell) -> impl Iterator<Item = Link> {
    let shared: Digits = position.digits(tip).without(digit);
    let weak = move |digit| Link::weak(Candidate { cell: pivot, digit }, Candidate { cell: tip, digit });
    shared.iter().map(weak).chain([Link::strong(position, Choice::Cell(tip), Candidate { cell: tip, digit })])
}
