//! What is said of a puzzle, whichever algorithm searched it.

use crate::grid::{CELLS, Cell, Grid, PencilMarks};
use crate::search::{Puzzles, Quota, Search};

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
pub fn count<'a>(search: &mut dyn Search, puzzles: impl Into<Puzzles<'a>>, limit: u64) -> Vec<u64> {
    search.count(&puzzles.into(), Quota { count: limit.saturating_add(1), keep: 0 }, &mut |_, _| ())
}

/// Counts up to 2, and sets `solutions[i]` to some solution of each puzzle that has one.
pub fn solve<'a>(
    search: &mut dyn Search,
    puzzles: impl Into<Puzzles<'a>>,
    solutions: &mut Vec<Grid>,
) -> Vec<u64> {
    let puzzles = puzzles.into();
    solutions.resize(puzzles.len(), Grid::EMPTY);
    search.count(&puzzles, Quota { count: 2, keep: 1 }, &mut |index, solution| solutions[index] = *solution)
}

/// Replaces the solution of each puzzle that has several by its smallest.
pub fn lower_to_smallest<'a>(
    search: &mut dyn Search,
    puzzles: impl Into<Puzzles<'a>>,
    counts: &[u64],
    solutions: &mut [Grid],
) {
    let indices: Vec<usize> = (0..counts.len()).filter(|&index| counts[index] > 1).collect();
    let ambiguous = puzzles.into().select(&indices);
    let mut is_smallest = vec![false; indices.len()];
    search.try_smallest(&ambiguous, &mut |place, smallest| {
        solutions[indices[place]] = *smallest;
        is_smallest[place] = true;
    });
    let descents = (0..indices.len()).filter(|&place| !is_smallest[place]);
    let descents =
        descents.map(|place| Descent { index: indices[place], settled: ambiguous.marks(place), cell: 0 });
    descend(search, descents.collect(), solutions);
}

/// Cell by cell in reading order, the search is asked whether a digit below that of the known
/// solution leads to a solution too. The puzzles put their questions together, to fill the lanes.
fn descend(search: &mut dyn Search, mut descents: Vec<Descent>, solutions: &mut [Grid]) {
    while !descents.is_empty() {
        let mut questions = Vec::new();
        descents.retain_mut(|descent| {
            let question = descent.next_question(&solutions[descent.index]);
            questions.extend(question);
            question.is_some()
        });
        let mut lower = |place: usize, smaller: &Grid| solutions[descents[place].index] = *smaller;
        let counts = search.count(&questions.into(), Quota { count: 1, keep: 1 }, &mut lower);
        for (descent, _) in descents.iter_mut().zip(counts).filter(|&(_, count)| count == 0) {
            descent.settle(&solutions[descent.index]);
        }
    }
}

/// One puzzle on the way to its smallest solution.
struct Descent {
    /// The index of its smallest solution yet, which agrees with `settled`.
    index: usize,
    /// The puzzle, with the smallest solution's digits before `cell`.
    settled: PencilMarks,
    cell: usize,
}

impl Descent {
    fn next_question(&mut self, best: &Grid) -> Option<PencilMarks> {
        while self.cell < CELLS {
            let cell = Cell(self.cell);
            let lower = (1 << (best.0[cell.0] - 1)) - 1;
            let digits = lower & self.settled.0[cell.0] & self.settled.filled().valid_digits(cell);
            if digits != 0 {
                return Some(self.settled.with(cell, digits));
            }
            self.settle(best);
        }
        None
    }

    fn settle(&mut self, best: &Grid) {
        self.settled.0[self.cell] = 1 << (best.0[self.cell] - 1);
        self.cell += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{InstructionSet, build_all};
    use crate::search::Question;
    use crate::search::Wide;
    use crate::search::dlx::Dlx;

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
        let descents = puzzles.iter().enumerate().map(|(index, puzzle)| Descent {
            index,
            settled: PencilMarks::of(puzzle),
            cell: 0,
        });
        descend(search, descents.collect(), &mut solutions);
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
        let expected = Dlx::new().ask(&questions);
        assert!(expected.contains(&true) && expected.contains(&false));
        for mut search in build_all::<Wide>() {
            let mut is_kept = vec![false; questions.len()];
            let mut check = |index: usize, solution: &Grid| {
                let Question { grid, cell, digits } = questions[index];
                assert!(solution.is_complete() && solution.clash().is_none());
                assert!(grid.0.iter().zip(solution.0).all(|(&given, digit)| given == 0 || given == digit));
                is_kept[index] = digits >> (solution.0[cell.0] - 1) & 1 == 1;
            };
            search.count(&Puzzles::Questions(&questions), Quota { count: 1, keep: 1 }, &mut check);
            assert_eq!(search.ask(&questions), expected);
            assert_eq!(is_kept, expected);
        }
    }
}
