//! The guess of each board: a cell, and one of its candidates.

use crate::boards::board::box_order;
use crate::boards::planes::{Candidates, Cells, Child};
use crate::grid::CELLS;
use crate::lanes::{Counter, Lanes, each};

/// A board with no open cell has no cell and no digit set.
pub struct Guess<L> {
    /// The cells that had several candidates.
    pub open: Cells<L>,
    /// Set for the one cell that is chosen.
    pub cells: Cells<L>,
    /// Set for the one digit that is guessed.
    pub digit: [L; 9],
    /// Set for the chosen cell's other candidates.
    others: [L; 9],
    /// Set for the row and the column of the chosen cell.
    rows: [L; 9],
    columns: [L; 9],
}

impl<L: Lanes> Guess<L> {
    pub const NONE: Self = {
        let none = [L::NONE; 9];
        Self { open: [none; 9], cells: [none; 9], digit: none, others: none, rows: none, columns: none }
    };

    /// Completes a guess whose cells are chosen.
    #[inline(always)]
    pub fn take_lowest_digit(&mut self, candidates: &Candidates<L>) {
        self.take_digit(candidates, [L::ALL; 9]);
    }

    /// As [`Self::take_lowest_digit`], but takes the lowest of the `allowed` digits.
    #[inline(always)]
    pub fn take_digit(&mut self, candidates: &Candidates<L>, allowed: [L; 9]) {
        let mut digits = [L::NONE; 9];
        let mut rows = [L::NONE; 9];
        let mut columns = [L::NONE; 9];
        for (box_index, (chosen, cells)) in self.cells.iter().zip(candidates).enumerate() {
            for (cell, (&is_chosen, candidates)) in chosen.iter().zip(cells).enumerate() {
                digits = each(|digit| digits[digit] | is_chosen & candidates[digit]);
                rows[box_index / 3 * 3 + cell / 3] |= is_chosen;
                columns[box_index % 3 * 3 + cell % 3] |= is_chosen;
            }
        }
        self.digit = each(|digit| digits[digit] & allowed[digit]);
        L::keep_first(&mut self.digit);
        self.others = each(|digit| digits[digit] & !self.digit[digit]);
        self.rows = rows;
        self.columns = columns;
    }

    /// Guesses the lowest candidate of the first open cell in reading order.
    #[inline(always)]
    pub fn take_first_open(&mut self, candidates: &Candidates<L>, open: &Cells<L>) {
        self.open = *open;
        let mut seen = L::NONE;
        for cell in (0..CELLS).map(box_order) {
            self.cells.as_flattened_mut()[cell] = open.as_flattened()[cell] & !seen;
            seen |= open.as_flattened()[cell];
        }
        self.take_lowest_digit(candidates);
    }

    /// The boards that have a guess.
    #[inline(always)]
    pub fn boards(&self) -> L {
        Counter::of_nine(self.digit).at_least(1)
    }

    /// The digits that the chosen cell loses in this child, and the digit that it is left with, if only one.
    #[inline(always)]
    pub fn lost_and_placed(&self, child: Child) -> ([L; 9], [L; 9]) {
        match child {
            Child::Placed => (self.others, self.digit),
            Child::Struck => {
                let stays_open = Counter::of_nine(self.others).at_least(2);
                (self.digit, each(|digit| self.others[digit] & !stays_open))
            }
        }
    }

    /// The cells of a box that share a unit with the chosen cell.
    #[inline(always)]
    pub fn peers_in(&self, box_index: usize) -> [L; 9] {
        let chosen = self.cells[box_index];
        let in_box = Counter::of_nine(chosen).at_least(1);
        let (top, left) = (box_index / 3 * 3, box_index % 3 * 3);
        each(|cell| (self.rows[top + cell / 3] | self.columns[left + cell % 3] | in_box) & !chosen[cell])
    }
}
