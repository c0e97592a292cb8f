//! What is wrong with a puzzle that has no solution or several, and how one cell could mend it.
//!
//! Most such puzzles are proper ones that were copied with one slip.

use crate::grid::{Cell, Grid};
use crate::search::verdict::{self, Status};
use crate::search::{Question, Search};

/// No puzzle with fewer givens has just one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_GIVENS: usize = 17;

/// What a cell should hold instead: a digit, or 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    pub cell: Cell,
    pub digit: u8,
}

impl Repair {
    fn of(self, puzzle: &Grid) -> Grid {
        let mut mended = *puzzle;
        mended.0[self.cell.0] = self.digit;
        mended
    }
}

/// Why a puzzle is improper.
pub struct Diagnosis {
    pub status: Status,
    /// With several solutions, the cells in which they differ. With none, givens that contradict
    /// each other.
    pub cells: Vec<Cell>,
    pub repairs: Vec<Repair>,
}

impl Diagnosis {
    /// `solution` is any one of the puzzle's, if it has several.
    pub fn new(search: &mut dyn Search, puzzle: &Grid, status: Status, solution: &Grid) -> Self {
        let cells = match status {
            Status::Multiple => undetermined(search, puzzle, solution),
            _ => contradiction(search, puzzle),
        };
        Self { status, cells, repairs: repairs(search, puzzle) }
    }
}

/// Every edit of one cell that leaves an improper puzzle with just one solution, in reading order.
fn repairs(search: &mut dyn Search, puzzle: &Grid) -> Vec<Repair> {
    if givens(puzzle).count() + 1 < FEWEST_GIVENS {
        return Vec::new();
    }
    // If there is no solution with a cell blank, no digit in it will help.
    let edits: Vec<Repair> = (solvable_without(search, puzzle, Cell::all()).into_iter())
        .flat_map(|cell| (0..=9).map(move |digit| Repair { cell, digit }))
        .filter(|edit| edit.digit == 0 || puzzle.unit_with(edit.digit, edit.cell).is_none())
        .filter(|edit| edit.digit != puzzle.0[edit.cell.0])
        .collect();
    let grids: Vec<Grid> = edits.iter().map(|edit| edit.of(puzzle)).collect();
    edits
        .into_iter()
        .zip(verdict::count(search, &grids, 1))
        .filter(|&(_, count)| count == 1)
        .map(|(edit, _)| edit)
        .collect()
}

/// Givens of a puzzle with no solution that contradict each other, but not if any one is left out.
fn contradiction(search: &mut dyn Search, puzzle: &Grid) -> Vec<Cell> {
    if let Some(clash) = puzzle.clash() {
        return clash.cells.to_vec();
    }
    let needed = solvable_without(search, puzzle, givens(puzzle));
    let mut core = *puzzle;
    for cell in givens(puzzle).filter(|cell| !needed.contains(cell)) {
        if solvable_without(search, &core, [cell]).is_empty() {
            core.0[cell.0] = 0;
        }
    }
    givens(&core).collect()
}

/// The cells in which a puzzle's solutions differ, given any one of them.
fn undetermined(search: &mut dyn Search, puzzle: &Grid, solution: &Grid) -> Vec<Cell> {
    let questions: Vec<Question> = (Cell::all().filter(|cell| puzzle.0[cell.0] == 0))
        .map(|cell| Question { grid: *puzzle, cell, digits: 0x1ff ^ 1 << (solution.0[cell.0] - 1) })
        .collect();
    let answers = search.ask(&questions, None);
    questions
        .iter()
        .zip(answers)
        .filter(|&(_, has_other)| has_other)
        .map(|(question, _)| question.cell)
        .collect()
}

fn givens(puzzle: &Grid) -> impl Iterator<Item = Cell> {
    Cell::all().filter(|cell| puzzle.0[cell.0] != 0)
}

/// Those of the cells with which, left blank, the puzzle has a solution.
fn solvable_without(
    search: &mut dyn Search,
    puzzle: &Grid,
    cells: impl IntoIterator<Item = Cell>,
) -> Vec<Cell> {
    let (cells, grids): (Vec<Cell>, Vec<Grid>) =
        cells.into_iter().map(|cell| (cell, Repair { cell, digit: 0 }.of(puzzle))).unzip();
    // The blanks all ask about the puzzle itself, and once is enough.
    let mut distinct = grids.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let counts = verdict::count(search, &distinct, 0);
    let is_solvable = |grid| distinct.binary_search(grid).is_ok_and(|index| counts[index] > 0);
    cells.into_iter().zip(&grids).filter(|&(_, grid)| is_solvable(grid)).map(|(cell, _)| cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::InstructionSet;
    use crate::search::dlx::Dlx;
    use crate::solver::Wide;

    /// Counted up to 2, by the other algorithm.
    fn solutions(grid: Grid) -> u64 {
        verdict::count(&mut Dlx::new(), &[grid], 1)[0]
    }

    #[test]
    fn a_slip_is_found_and_all_that_is_said_of_it_is_true() {
        let (mut search, mut random) = (InstructionSet::Avx512.build::<Wide>(), fastrand::Rng::with_seed(11));
        let mut statuses = Vec::new();
        for line in include_str!("../tests/data/rated.tsv").lines().take(24) {
            let proper = Grid::from_text(line.as_bytes()[..81].try_into().unwrap());
            let cell = random.choice(givens(&proper).collect::<Vec<_>>()).unwrap();
            let puzzle = Repair { cell, digit: random.u8(0..=9) }.of(&proper);
            let mut solution = Vec::new();
            let status = Status::of(&puzzle, verdict::solve(&mut *search, &[puzzle], &mut solution)[0]);
            if status == Status::Unique {
                continue;
            }
            statuses.push(status);
            let Diagnosis { cells, repairs, .. } =
                Diagnosis::new(&mut *search, &puzzle, status, &solution[0]);

            let edits = |cell| (0..=9).map(move |digit| Repair { cell, digit });
            assert!(repairs.contains(&Repair { cell, digit: proper.0[cell.0] }));
            assert!(Cell::all().flat_map(edits).filter(|edit| solutions(edit.of(&puzzle)) == 1).eq(repairs));
            if status == Status::Multiple {
                let digits =
                    |cell| edits(cell).skip(1).filter(|edit| solutions(edit.of(&puzzle)) > 0).count();
                assert!(Cell::all().filter(|&cell| puzzle.0[cell.0] == 0 && digits(cell) > 1).eq(cells));
            } else {
                let core = cells
                    .iter()
                    .fold(Grid::EMPTY, |core, &cell| Repair { cell, digit: puzzle.0[cell.0] }.of(&core));
                assert_eq!(solutions(core), 0);
                assert!(cells.iter().all(|&cell| solutions(Repair { cell, digit: 0 }.of(&core)) > 0));
            }
        }
        assert!(
            [Status::Multiple, Status::Unsolvable, Status::Conflict]
                .iter()
                .all(|status| statuses.contains(status))
        );
    }
}
