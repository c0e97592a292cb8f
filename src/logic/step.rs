//! What a finder finds: a pattern, and what follows from it.

mod chain;
pub mod scale;
mod scan;
mod technique;

use crate::grid::{Cell, Unit};

use crate::logic::position::*;
pub use chain::{Chain, Node, StrongLink, Within};
pub use scale::{Difficulty, Level, Rating};
pub use scan::{Extent, Finder, Scan};
pub use technique::Technique;

pub struct Step {
    pub technique: Technique,
    pub rating: Rating,
    pub pattern: Pattern,
    pub effect: Effect,
}

/// A step, and the position in which it is taken. It is shown as a sentence.
pub struct Deduction {
    pub step: Step,
    pub position: Position,
}

impl Deduction {
    /// The step is cut down to the candidates that are there to remove.
    pub fn new(mut step: Step, position: Position) -> Self {
        step.effect = step.effect_in(&position);
        Self { step, position }
    }
}

/// No step was found. The next would rate at least the `floor`.
pub struct Stuck {
    pub floor: Rating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Place(Candidate),
    /// Until the step becomes a [`Deduction`], some of these may be gone already.
    Remove(Marks),
}

impl Step {
    pub fn new(technique: Technique, pattern: Pattern, effect: Effect) -> Self {
        Self { technique, rating: technique.least(), pattern, effect }
    }

    pub fn placing(technique: Technique, pattern: Pattern, candidate: Candidate) -> Self {
        Self::new(technique, pattern, Effect::Place(candidate))
    }

    pub fn rated(self, rating: Rating) -> Self {
        Self { rating, ..self }
    }

    pub fn placed(&self) -> Option<Candidate> {
        if let Effect::Place(candidate) = self.effect { Some(candidate) } else { None }
    }

    pub fn removed(&self) -> Marks {
        if let Effect::Remove(marks) = self.effect { marks } else { Marks::EMPTY }
    }

    /// The candidates that are gone after it, whether they were there before or not.
    pub fn rules_out(&self) -> Marks {
        match self.effect {
            Effect::Place(candidate) => Node::from(candidate).rivals() | candidate.into(),
            Effect::Remove(marks) => marks,
        }
    }

    /// What it changes in a position.
    pub fn effect_in(&self, position: &Position) -> Effect {
        self.placed().map_or_else(|| Effect::Remove(self.removed() & position.marks()), Effect::Place)
    }

    /// Whether it has steps within it.
    pub fn is_nested(&self) -> bool {
        match &self.pattern {
            Pattern::Absurd { case, .. } => case.has_lemma(),
            Pattern::Cases { cases, .. } => cases.iter().any(Supposition::has_lemma),
            _ => false,
        }
    }

    pub fn apply(&self, position: &mut Position) -> Changes {
        match &self.effect {
            Effect::Place(candidate) => position.place(*candidate),
            Effect::Remove(marks) => position.remove(&(*marks & position.marks())),
        }
    }

    /// The marks that the argument has looked at, whether they were there or not. It holds in any
    /// position that agrees on these.
    pub fn grounds(&self) -> Marks {
        let in_cells = |cells| Marks::of(Digits::FULL, cells);
        let in_unit = |digits, unit| Marks::of(digits, cells_of(unit));
        let single = |unit| self.placed().map_or(Marks::EMPTY, |placed| in_unit(Set::of(placed.digit), unit));
        match self.pattern {
            Pattern::Revealed => Marks::EMPTY,
            Pattern::Single(Choice::Unit(unit, _)) if self.technique == Technique::FullHouse => {
                in_cells(cells_of(unit))
            }
            Pattern::Single(choice) => choice.marks(),
            Pattern::Locked { digit, base, other, .. } => {
                in_unit(Set::of(digit), base) | other.map_or(Marks::EMPTY, single)
            }
            Pattern::Hidden(Subset { unit, digits, .. }) => in_unit(digits, unit) | single(unit),
            Pattern::Naked(Subset { cells, .. }) => in_cells(cells),
            Pattern::Fish { digit, bases, .. } => Marks::of(Set::of(digit), bases.union(cells_of)),
            Pattern::Wing { pivot, tips, .. } => in_cells(Cells::from_iter(tips).with(pivot)),
            Pattern::Aligned { cells, witnesses, .. } => in_cells(cells | witnesses),
            Pattern::SueDeCoq { core, parts: [line, block] } => in_cells(core | line.cells | block.cells),
            Pattern::Chain(ref chain) => {
                chain.links.iter().fold(Marks::EMPTY, |all, link| all | link.grounds())
            }
            Pattern::Deadly { .. } if self.technique == Technique::BivalueGrave => in_cells(Cells::FULL),
            Pattern::Deadly { cells, escape, .. } => {
                in_cells(cells)
                    | match escape {
                        Escape::Cell | Escape::Digit => Marks::EMPTY,
                        Escape::Bound(unit, digit) => in_unit(Set::of(digit), unit),
                        Escape::Confined(lines, digit) => Marks::of(Set::of(digit), lines.union(cells_of)),
                        Escape::Naked(Subset { cells, .. }) => in_cells(cells),
                        Escape::Hidden(Subset { unit, digits, .. }) => in_unit(digits, unit),
                    }
            }
            Pattern::Absurd { ref case, .. } => case.grounds(),
            Pattern::Cases { choice, ref cases } => cases
                .iter()
                .fold(choice.map_or(Marks::EMPTY, Choice::marks), |all, case| all | case.grounds()),
        }
    }
}

pub enum Pattern {
    /// None: the digit is taken from the solution.
    Revealed,
    /// The choice has one candidate left.
    Single(Choice),
    /// In `base` the digit lies within `cover`, which may leave it one place in an `other` unit.
    Locked { digit: Digit, base: Unit, cover: Unit, other: Option<Unit> },
    /// The digits have no other cells.
    Hidden(Subset),
    /// The cells have no other digits.
    Naked(Subset),
    /// In the `bases` the digit lies within the `covers`, but for the `fins`.
    Fish { digit: Digit, bases: Units, covers: Units, fins: Cells },
    /// Whatever the pivot holds, it or one of the tips holds the digit.
    Wing { digit: Digit, pivot: Cell, tips: [Cell; 2] },
    /// If the `exits` had no digits to spare, the `cells` could be filled in two ways or none.
    Deadly { cells: Cells, exits: Cells, spare: Digits, escape: Escape },
    /// The `core`, where a line and a box cross, needs some cells of each to use up its digits.
    /// Each part names the digits that its unit then has in the core or in those cells.
    SueDeCoq { core: Cells, parts: [Subset; 2] },
    /// One of the chain's ends is true.
    Chain(Chain),
    /// With the `trial` placed, every way to fill the `cells` leaves one of the witnesses empty.
    Aligned { trial: Candidate, cells: Cells, witnesses: Cells },
    /// The case forces two candidates that clash, or else the very one that it denies.
    Absurd { case: Supposition, clash: Option<[Candidate; 2]> },
    /// One of the cases is true: they cover a choice, or else a claim and its opposite.
    Cases { choice: Option<Choice>, cases: Vec<Supposition> },
}

/// Digits and cells of one unit that are bound to each other.
#[derive(Clone, Copy)]
pub struct Subset {
    pub unit: Unit,
    pub digits: Digits,
    pub cells: Cells,
}

impl Subset {
    /// The sets of a unit's blanks that have more digits than cells, but at most so many more.
    pub fn all(position: &Position, unit: Unit, most_spare: usize) -> impl Iterator<Item = Self> {
        let by_spot: [Digits; 9] = std::array::from_fn(|spot| position.digits(cell_at(unit, Spot(spot))));
        position.blanks(unit).subsets().filter_map(move |spots| {
            let digits = spots.union(|spot| by_spot[spot.0]);
            let has_spare = (spots.len() + 1..=spots.len() + most_spare).contains(&digits.len());
            has_spare.then(|| Self { unit, digits, cells: cells_at(unit, spots) })
        })
    }
}

/// What follows from the need for some exit of a deadly pattern to hold a spare digit.
#[derive(Clone, Copy)]
pub enum Escape {
    /// There is only one exit.
    Cell,
    /// There is only one spare digit.
    Digit,
    /// One of two exits must hold this digit of the pattern, so the other holds a spare one.
    Bound(Unit, Digit),
    /// These lines have this digit only in the pattern, so one wrong candidate would force all of it.
    Confined(Units, Digit),
    /// The exit that holds a spare digit completes a naked subset with these cells.
    Naked(Subset),
    /// The other of two exits completes a hidden subset with these cells.
    Hidden(Subset),
}

impl Escape {
    /// The type by which players know a unique rectangle or loop.
    pub fn type_number(self) -> u8 {
        match self {
            Self::Cell => 1,
            Self::Digit => 2,
            Self::Naked(_) | Self::Hidden(_) => 3,
            Self::Bound(..) => 4,
            Self::Confined(..) => 6,
        }
    }
}

/// Candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The digits of a cell.
    Cell(Cell),
    /// The places of a digit in a unit.
    Unit(Unit, Digit),
}

impl Choice {
    pub fn marks(self) -> Marks {
        match self {
            Self::Cell(cell) => Marks::of(Digits::FULL, Set::of(cell)),
            Self::Unit(unit, digit) => Marks::of(Set::of(digit), cells_of(unit)),
        }
    }
}

/// Suppose that a candidate is true, or false, and see what it forces.
pub struct Supposition {
    pub candidate: Candidate,
    pub is_true: bool,
    /// In order.
    pub consequences: Vec<Consequence>,
}

/// One of the things that follow from a supposition.
pub enum Consequence {
    /// A candidate is the last that is left of a choice.
    Forced(Candidate, Choice),
    /// A step where singles run out. Its position lacks what the supposition has ruled out.
    Lemma(Box<Deduction>),
}

impl Supposition {
    fn has_lemma(&self) -> bool {
        self.consequences.iter().any(|consequence| matches!(consequence, Consequence::Lemma(_)))
    }

    fn grounds(&self) -> Marks {
        self.consequences.iter().fold(self.candidate.into(), |all, consequence| match consequence {
            Consequence::Forced(_, choice) => all | choice.marks(),
            Consequence::Lemma(lemma) => all | lemma.step.grounds(),
        })
    }
}
