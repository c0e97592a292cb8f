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
pub fn lower_to_smallest(search: &mut dyn Search, puzzles: &[Grid], counts: &[u64], solutions: &mut [Grid]) {
    let (ambiguous, mut descents): (Vec<Grid>, Vec<_>) = (puzzles.iter().zip(solutions).zip(counts))
        .filter(|&(_, &count)| count > 1)
        .map(|((&settled, best), _)| (settled, Descent { settled, best, cell: 0 }))
        .unzip();
    search.try_smallest(&ambiguous, &mut |index, smallest| {
        (*descents[index].best, descents[index].cell) = (*smallest, CELLS);
    });
    descend(search, descents);
}

/// Cell by cell in reading order, the search is asked whether a digit below that of the known
/// solution leads to a solution too. The puzzles put their questions together, to fill the lanes.
fn descend(search: &mut dyn Search, mut descents: Vec<Descent>) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{InstructionSet, build_all};
    use crate::search::dlx::Dlx;
    use crate::solver::Wide;

    /// Puzzles with several solutions, and the smallest of each.
    fn ambiguous() -> (Vec<Grid>, Vec<Grid>) {
        let grid = |text: &str| Grid::from_text(text.as_bytes().first_chunk().unwrap());
        let rows = include_str!("../../tests/data/sparse.tsv").lines();
        rows.filter_map(|row| row.split_once("\tmultiple\t"))
            .map(|(puzzle, smallest)| (grid(puzzle), grid(smallest)))
            .unzip()
    }

    #[test]
    fn the_descent_alone_reaches_the_smallest_solution() {
        let (puzzles, smallest) = ambiguous();
        let search = &mut *InstructionSet::Avx512.build::<Wide>();
        let mut solutions = Vec::new();
        solve(search, &puzzles, &mut solutions);
        assert_ne!(solutions, smallest);
        let descents =
            puzzles.iter().zip(&mut solutions).map(|(&settled, best)| Descent { settled, best, cell: 0 });
        descend(search, descents.collect());
        assert_eq!(solutions, smallest);
    }

    #[test]
    fn a_question_allows_just_its_digits() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut question = |solution: &Grid| {
            let cell = Cell(rng.usize(..CELLS));
            let mut grid = Grid(solution.0.map(|digit| if rng.u8(..3) == 0 { digit } else { 0 }));
            grid.0[cell.0] = 0;
            Question { grid, cell, digits: rng.u16(..1 << 9) & rng.u16(..) }
        };
        let questions: Vec<_> = ambiguous().1.iter().cycle().take(600).map(&mut question).collect();
        let expected = Dlx::new().ask(&questions, None);
        assert!(expected.contains(&true) && expected.contains(&false));
        for mut search in build_all::<Wide>() {
            let mut is_kept = vec![false; questions.len()];
            let mut check = |index: usize, solution: &Grid| {
                let Question { grid, cell, digits } = questions[index];
                assert!(solution.is_complete() && solution.clash().is_none());
                assert!(grid.0.iter().zip(solution.0).all(|(&given, digit)| given == 0 || given == digit));
                is_kept[index] = digits >> (solution.0[cell.0] - 1) & 1 == 1;
            };
            assert_eq!(search.ask(&questions, Some(&mut check)), expected);
            assert_eq!(is_kept, expected);
        }
    }
}
