//! Pencil marks: the digits that each cell may still hold.

use crate::grid::{CELLS, Cell, Grid};

/// A set of digits for each cell in reading order, with bit 0 for the digit 1. A filled cell has
/// just its digit. Marks are constraints: a solution uses only the digits that are marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PencilMarks(pub [u16; CELLS]);

impl PencilMarks {
    pub const ALL_DIGITS: u16 = 0x1ff;

    /// Each given alone in its cell, and every digit in each blank.
    pub fn of(grid: &Grid) -> Self {
        Self(grid.0.map(|digit| if digit == 0 { Self::ALL_DIGITS } else { 1 << (digit - 1) }))
    }

    /// The cells that have just one digit.
    pub fn filled(&self) -> Grid {
        Grid(self.0.map(|digits| if digits.is_power_of_two() { digits.ilog2() as u8 + 1 } else { 0 }))
    }

    pub fn allows(&self, cell: Cell, digit: u8) -> bool {
        self.0[cell.0] >> (digit - 1) & 1 == 1
    }

    /// These marks, but with `digits` in one cell.
    pub fn with(mut self, cell: Cell, digits: u16) -> Self {
        self.0[cell.0] = digits;
        self
    }
}
