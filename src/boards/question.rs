//! A puzzle with one more condition, which is cheaper to ask than a puzzle for each digit.

use crate::grid::{Cell, Grid, PencilMarks};

/// A grid in which one blank cell may hold only some digits.
#[derive(Clone, Copy)]
pub struct Question {
    pub grid: Grid,
    pub cell: Cell,
    /// Bit 0 allows the digit 1, and so on.
    pub digits: u16,
}

impl Question {
    /// Whether another digit could stand in the place of one given of a puzzle.
    pub fn without(puzzle: &Grid, cell: Cell) -> Self {
        Self {
            grid: puzzle.with(cell, 0),
            cell,
            digits: PencilMarks::ALL_DIGITS ^ 1 << (puzzle.0[cell.0] - 1),
        }
    }

    pub fn marks(&self) -> PencilMarks {
        PencilMarks::of(&self.grid).with(self.cell, self.digits)
    }
}
