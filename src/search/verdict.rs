//! What is said of a puzzle, whichever algorithm searched it.

use crate::grid::{CELLS, Cell, Grid};
use crate::search::{Question, Quota, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Exactly one solution
    Unique,
    /// Several solutions
    Multiple,
    /// No solution, though no givens clash
    Unsolvable,
    /// A digit is given twice in a row, column or box
    Conflict,
    /// Not readable as a 9x9 puzzle
    Malformed,
}

impl Status {
    pub const ALL: [Self; 5] =
        [Self::Unique, Self::Multiple, Self::Unsolvable, Self::Conflict, Self::Malformed];

    pub fn of(puzzle: &Grid, solutions: u64) -> Self {
        match solutions {
            0 if puzzle.clash().is_some() => Self::Conflict,
            0 => Self::Unsolvable,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Conflict => "conflict",
            Self::Malformed => "malformed",
        }
    }
}

/// The solutions of each puzzle, counted up to `limit + 1`: one more proves that the limit is passed.
pub fn count(search: &mut dyn Search, puzzles: &[Grid], limit: u64) -> Vec<u64> {
    search.count(puzzles, Quota { count: limit.saturating_add(1), keep: 0 }, &mut |_, _| ())
}

/// Counts up to 2, and sets `solutions[i]` to some solution of each puzzle that has one.
pub fn solve(search: &mut dyn Search, puzzles: &[Grid], solutions: &mut Vec<Grid>) -> Vec<u64> {
    solutions.resize(puzzles.len(), Grid::EMPTY);
    search.count(puzzles, Quota { count: 2, keep: 1 }, &mut |index, solution| solutions[index] = *solution)
}

/// Replaces the solution of each puzzle that has several by its smallest.
///
/// Cell by cell in reading order, the search is asked whether a digit below that of the known
/// solution leads to a solution too. The puzzles put their questions together, to fill the lanes.
pub fn lower_to_smallest(search: &mut dyn Search, puzzles: &[Grid], counts: &[u64], solutions: &mut [Grid]) {
    let mut descents: Vec<Descent> = (puzzles.iter().zip(solutions).zip(counts))
        .filter(|&(_, &count)| count > 1)
        .map(|((&settled, best), _)| Descent { settled, best, cell: 0 })
        .collect();
    let mut questions = Vec::new();
    while !descents.is_empty() {
        questions.clear();
        descents
            .retain_mut(|descent| descent.next_question().map(|question| questions.push(question)).is_some());
        let mut lower = |index: usize, smaller: &Grid| *descents[index].best = *smaller;
        let answers = search.ask(&questions, Some(&mut lower));
        for (descent, is_lowered) in descents.iter_mut().zip(answers) {
            if !is_lowered {
                descent.settle();
            }
        }
    }
}

/// One puzzle on the way to its smallest solution.
struct Descent<'a> {
    /// The givens, and the smallest solution's digits before `cell`.
    settled: Grid,
    /// The smallest solution yet, which agrees with `settled`.
    best: &'a mut Grid,
    cell: usize,
}

impl Descent<'_> {
    fn next_question(&mut self) -> Option<Question> {
        while self.cell < CELLS {
            let cell = Cell(self.cell);
            if self.settled.0[self.cell] == 0 {
                let lower = (1..self.best.0[self.cell])
                    .filter(|&digit| self.settled.unit_with(digit, cell).is_none());
                let digits = lower.map(|digit| 1 << (digit - 1)).sum();
                if digits != 0 {
                    return Some(Question { grid: self.settled, cell, digits });
                }
            }
            self.settle();
        }
        None
    }

    fn settle(&mut self) {
        self.settled.0[self.cell] = self.best.0[self.cell];
        self.cell += 1;
    }
}
