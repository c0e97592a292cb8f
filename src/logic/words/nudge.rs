//! Where to look for a step, for a player who wants to find it alone.

use std::fmt;

use crate::grid::{Grid, Unit};
use crate::logic::position::{Cells, Digit, Digits, Marks, Units, cells_of, units_of};
use crate::logic::step::{Choice, Deduction, Pattern, Subset, Technique};

/// A unit or a digit, and never both: together they could give a cell's digit away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Unit(Unit),
    Digit(Digit),
}

impl Focus {
    /// The cells of the unit, or the cells in which the digit already stands.
    pub fn cells(self, grid: &Grid) -> Cells {
        match self {
            Self::Unit(unit) => cells_of(unit),
            Self::Digit(digit) => Cells::FULL.filter(|cell| grid.0[cell.0] == digit.value()),
        }
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unit(unit) => unit.fmt(f),
            Self::Digit(digit) => write!(f, "the {digit}s"),
        }
    }
}

impl Deduction {
    /// The unit that holds the pattern. For a pattern that spreads over several: its digit if it
    /// has just one, and else the unit with most of its cells.
    pub fn focus(&self) -> Focus {
        let marks = self.pattern();

        let cells = match self.step.pattern {
            Pattern::Deadly { exits, .. } => exits,
            _ => marks.cells(),
        };
        match (self.units().sole(), marks.all_digits().sole()) {
            (Some(unit), _) => Focus::Unit(unit),
            (None, Some(digit)) if cells.has_several() => Focus::Digit(digit),
            (None, _) => Focus::Unit(fullest(cells)),
        }
    }

    /// The candidates that the step is about, without those that it removes.
    pub fn pattern(&self) -> Marks {
        let placed = self.step.placed().map_or(Marks::EMPTY, Marks::from);
        ((self.step.grounds() & self.position.marks()) | placed) - self.step.removed()
    }

    /// The cells of the units in which the step counts places or digits.
    pub fn area(&self) -> Cells {
        match &self.step.pattern {
            Pattern::Chain(chain) if self.step.technique == Technique::EmptyRectangle => {
                chain.links[1].grounds().cells()
            }
            _ => self.units().union(cells_of),
        }
    }

    /// Whether it is a chain through an almost locked set.
    pub fn has_set(&self) -> bool {
        matches!(&self.step.pattern, Pattern::Chain(chain) if chain.has_set())
    }

    /// The places of a fish's digit that lie outside its crossing lines.
    pub fn fins(&self) -> Marks {
        let Pattern::Fish { digit, fins, .. } = self.step.pattern else { return Marks::EMPTY };
        Marks::of(Digits::of(digit), fins)
    }

    fn units(&self) -> Units {
        match self.step.pattern {
            Pattern::Single(Choice::Unit(unit, _))
            | Pattern::Locked { base: unit, .. }
            | Pattern::Hidden(Subset { unit, .. })
            | Pattern::Naked(Subset { unit, .. }) => Units::of(unit),
            Pattern::Fish { bases, .. } => bases,
            _ => Units::EMPTY,
        }
    }
}

/// The unit with most of the cells, and a box rather than a line.
fn fullest(cells: Cells) -> Unit {
    let units = cells.union(units_of).iter();
    units.min_by_key(|&unit| (cells - cells_of(unit)).len()).expect("a pattern has cells")
}
