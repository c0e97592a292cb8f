//! One board, packed: the form in which it waits on the stack.
//!
//! A board is 729 candidates: whether each cell may still hold each digit. Cells are in box
//! order, so cell `9 * b + i` is the `i`th cell of box `b`.
//!
//! ```text
//! bit   0 ............ 728   736 .......... 767
//!       9 * cell + digit     the puzzle's index
//! ```
//!
//! On its way into or out of the solver, a board holds a grid in place of the candidates, a byte a cell.

use super::Question;
use crate::grid::{CELLS, Grid, PencilMarks};
use crate::lanes::transpose::{BITS, Packed};

/// The first bit of the puzzle's index.
pub const INDEX: usize = BITS - 32;

pub type Board = Packed;

impl Board {
    #[inline(always)]
    pub fn puzzle(&self) -> usize {
        u32::from_le_bytes(*self.0.last_chunk().expect("4 bytes fit")) as usize
    }

    #[inline(always)]
    pub fn set_puzzle(&mut self, puzzle: usize) {
        self.0[INDEX / 8..].copy_from_slice(&(puzzle as u32).to_le_bytes());
    }

    #[inline(always)]
    pub fn grid(&self) -> Grid {
        Grid(*self.0.first_chunk().expect("81 bytes fit"))
    }

    #[inline(always)]
    pub fn set_grid(&mut self, grid: &Grid) {
        self.0[..CELLS].copy_from_slice(&grid.0);
    }

    /// The cell and the digits of the question follow its grid.
    #[inline(always)]
    pub fn set_question(&mut self, question: &Question) {
        let [low, high] = question.digits.to_le_bytes();
        self.set_grid(&question.grid);
        self.0[CELLS..][..3].copy_from_slice(&[question.cell.0 as u8, low, high]);
    }

    pub fn set_marks(&mut self, marks: &PencilMarks) {
        *self = Self::ZERO;
        for cell in 0..CELLS {
            let [low, high] = (marks.0[box_order(cell)] << (9 * cell % 8)).to_le_bytes();
            self.0[9 * cell / 8] |= low;
            self.0[9 * cell / 8 + 1] |= high;
        }
    }
}

/// Turns a cell's number in reading order into its number in box order, or the reverse.
pub const fn box_order(cell: usize) -> usize {
    cell / 27 * 27 + cell / 3 % 3 * 9 + cell / 9 % 3 * 3 + cell % 3
}
