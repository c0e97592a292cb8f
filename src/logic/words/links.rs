//! The links of a step, spelled out for those who tell it or draw it.
//!
//! A step records only the candidates that a supposition forces. Those that fall on the way, and
//! why, are found again here from the position.

use crate::grid::{Cell, Unit};
use crate::logic::position::Position;
use crate::logic::position::geometry::{cells_of, peers};
use crate::logic::position::sets::{Candidate, Digit, Digits, Marks, Set};
use crate::logic::step::technique::Technique;
use crate::logic::step::{Choice, Consequence, Deduction, Effect, Pattern, Supposition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// If `from` is true, `to` is false: they share a cell, or a digit and a unit.
    Weak { from: Candidate, to: Candidate },
    /// If all of `from` are false, `to` is true: the choice has no others.
    Strong { from: Marks, to: Candidate, choice: Choice },
}

impl Link {
    /// Where it starts, and where it ends.
    pub fn ends(self) -> (Marks, Candidate) {
        match self {
            Self::Weak { from, to } => (from.into(), to),
            Self::Strong { from, to, .. } => (from, to),
        }
    }

    fn strong(position: &Position, choice: Choice, to: Candidate) -> Self {
        Self::Strong { from: choice.candidates(position) - to.into(), to, choice }
    }
}

impl Choice {
    fn candidates(self, position: &Position) -> Marks {
        match self {
            Self::Cell(cell) => Marks::of(position.digits(cell), Set::of(cell)),
            Self::Unit(unit, digit) => Marks::of(Set::of(digit), position.places(digit) & cells_of(unit)),
        }
    }
}

impl Candidate {
    /// Whether the two cannot both be true.
    pub fn excludes(self, other: Self) -> bool {
        match self.digit == other.digit {
            true => peers(self.cell).contains(other.cell),
            false => self.cell == other.cell,
        }
    }
}

/// A part of what a supposition leads to.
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
            let cause = |to| Some(Link::Weak { from: *truths.iter().rfind(|from| from.excludes(to))?, to });
            marks.iter().filter_map(cause).map(Inference::Link).collect()
        };
        let mut inferences = Vec::new();
        for consequence in self.consequences() {
            match consequence {
                Consequence::Forced(forced, choice) => {
                    let strong = Link::strong(position, choice, forced);
                    let (others, _) = strong.ends();
                    inferences.extend(rule_out(others - fallen, &truths));
                    inferences.push(Inference::Link(strong));
                    fallen = fallen | others;
                    truths.push(forced);
                }
                Consequence::Lemma(lemma) => {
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

/// One line of links, strong and weak in turn, from a strong one to a strong one. If its first
/// candidate is false, its last is true. A cycle has one more weak link, back to the start.
pub struct Chain {
    pub links: Vec<Link>,
    /// Two for each strong link: the one that is false, and the one that is then true.
    pub candidates: Vec<Candidate>,
    /// One for each strong link.
    pub choices: Vec<Choice>,
}

impl Chain {
    pub fn is_cycle(&self) -> bool {
        self.links.len() == self.candidates.len()
    }

    /// Two candidates of which one is true, and each of which rules out the target. A cycle can be
    /// cut open at any weak link, and need not be followed to its end.
    pub fn pincers(&self, target: Candidate) -> Option<[Candidate; 2]> {
        let excludes = |end: &&Candidate| end.excludes(target);
        let first = self.candidates.iter().step_by(2).find(excludes)?;
        let last = self.candidates.iter().rev().step_by(2).find(excludes)?;
        Some([*first, *last])
    }
}

impl Deduction {
    /// What a trial takes from this as a lemma. Of a digit that is placed, that is its cell's others.
    fn denied(&self) -> Marks {
        match self.step.effect {
            Effect::Place(placed) => Choice::Cell(placed.cell).candidates(&self.position) - placed.into(),
            Effect::Remove(marks) => marks,
        }
    }

    /// The step's chain, if it has just one and that does not branch.
    pub fn chain(&self) -> Option<Chain> {
        use Technique::{ForcingChain, MixedCycle, XChain, XCycle, YCycle};
        let (case, is_cycle) = match (self.step.technique, &self.step.pattern) {
            (XChain | ForcingChain, Pattern::Absurd { case, .. }) => (case, false),
            (XCycle | YCycle | MixedCycle, Pattern::Cases { cases, .. }) => (cases.last()?, true),
            _ => return None,
        };
        let mut chain = Chain { links: Vec::new(), candidates: Vec::new(), choices: Vec::new() };
        for &(to, choice) in &case.forced {
            let strong = Link::strong(&self.position, choice, to);
            let from = strong.ends().0.iter().next()?;
            chain.links.extend(chain.candidates.last().map(|&last| Link::Weak { from: last, to: from }));
            chain.links.push(strong);
            chain.candidates.extend([from, to]);
            chain.choices.push(choice);
        }
        let (&to, &from) = chain.candidates.first().zip(chain.candidates.last())?;
        chain.links.extend(is_cycle.then_some(Link::Weak { from, to }));
        Some(chain)
    }

    /// All the links that the step rests on. Patterns that count have none.
    pub fn links(&self) -> Vec<Link> {
        let (position, removed) = (&self.position, self.step.removed());
        if let Some(chain) = self.chain() {
            let pincers = |to| chain.pincers(to).map(|ends| ends.map(|from| Link::Weak { from, to }));
            let blows = removed.iter().filter(|_| !chain.is_cycle()).filter_map(pincers).flatten();
            return chain.links.iter().copied().chain(blows).collect();
        }
        match &self.step.pattern {
            Pattern::Absurd { case, clash } => {
                let clash = clash.filter(|[to, from]| to != from).map(|[to, from]| Link::Weak { from, to });
                case.links(position, Marks::EMPTY).into_iter().chain(clash).collect()
            }
            Pattern::Cases { cases, .. } => {
                cases.iter().flat_map(|case| case.links(position, removed)).collect()
            }
            &Pattern::Fish { digit, bases, .. } => {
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
    let corners =
        |base| Some((position.places(digit) & cells_of(base)).pair()?.map(|cell| Candidate { cell, digit }));
    let ([a, b], [d, c]) = (corners(bases[0])?, corners(bases[1])?);
    let strong = |base, to| Link::strong(position, Choice::Unit(base, digit), to);
    Some(vec![
        strong(bases[0], b),
        Link::Weak { from: b, to: c },
        strong(bases[1], d),
        Link::Weak { from: d, to: a },
    ])
}

/// From the digit that the pivot shares with one tip, to the `digit` that this leaves the tip.
fn wing(position: &Position, digit: Digit, pivot: Cell, tip: Cell) -> impl Iterator<Item = Link> {
    let shared: Digits = position.digits(tip).without(digit);
    let weak = move |digit| Link::Weak {
        from: Candidate { cell: pivot, digit },
        to: Candidate { cell: tip, digit },
    };
    shared.iter().map(weak).chain([Link::strong(position, Choice::Cell(tip), Candidate { cell: tip, digit })])
}
