//! Backtracking as it is taught: the first empty cell, the digits 1 to 9, one check, recurse.

use std::ops::ControlFlow;

use crate::grid::{Cell, Grid, PencilMarks};
use crate::search::{Keep, Puzzles, Quota, Search, count_in_turn};

#[derive(Clone, Copy)]
pub enum Move {
    Place(u8, Cell),
    Reject(u8, Cell),
    Undo(u8, Cell),
    Solved,
}

/// Tells `watch` of every step and the grid after it, until `watch` breaks off. Only the digits of
/// `marks` are tried.
pub fn backtrack<B>(
    grid: &mut Grid,
    marks: &PencilMarks,
    watch: &mut impl FnMut(Move, &Grid) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Some(cell) = grid.0.iter().position(|&digit| digit == 0) else {
        return watch(Move::Solved, grid);
    };
    for digit in (1..=9).filter(|&digit| marks.allows(Cell(cell), digit)) {
        if is_valid(grid, cell / 9, cell % 9, digit) {
            grid.0[cell] = digit;
            watch(Move::Place(digit, Cell(cell)), grid)?;
            backtrack(grid, marks, watch)?;
            grid.0[cell] = 0;
            watch(Move::Undo(digit, Cell(cell)), grid)?;
        } else {
            watch(Move::Reject(digit, Cell(cell)), grid)?;
        }
    }
    ControlFlow::Continue(())
}

fn is_valid(grid: &Grid, row: usize, col: usize, digit: u8) -> bool {
    let at = |row: usize, col: usize| grid.0[row * 9 + col];
    for i in 0..9 {
        if at(row, i) == digit || at(i, col) == digit || at(row / 3 * 3 + i / 3, col / 3 * 3 + i % 3) == digit
        {
            return false;
        }
    }
    true
}

#[derive(Default)]
pub struct Textbook {
    guesses: u64,
}

impl Search for Textbook {
    fn count(&mut self, puzzles: &Puzzles, quota: Quota, keep: Keep) -> Vec<u64> {
        count_in_turn(puzzles, quota, keep, |marks, visit| {
            let _ = backtrack(&mut marks.filled(), marks, &mut |step, grid| {
                self.guesses += u64::from(matches!(step, Move::Place(..)));
                if matches!(step, Move::Solved) { visit(grid) } else { ControlFlow::Continue(()) }
            });
        })
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.guesses)
    }
}
