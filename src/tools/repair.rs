//! What is wrong with a puzzle that has no solution or several, and how one cell could mend it.
//!
//! Most such puzzles are proper ones that were copied with one slip.

use crate::grid::pencil::PencilMarks;
use crate::grid::{Cell, Grid};
use crate::search::Search;
use crate::search::verdict::{self, Status};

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
    /// each other, or the cells of pencil marks that are known to be at fault.
    pub cells: Vec<Cell>,
    pub repairs: Vec<Repair>,
}

impl Diagnosis {
    /// `solution` is any one of the puzzle's, if it has several.
    pub fn new(search: &mut dyn Search, puzzle: &Grid, status: Status, solution: &Grid) -> Self {
        let cells = match status {
            Status::Multiple => undetermined(search, &PencilMarks::of(puzzle), solution),
            _ => contradiction(search, puzzle),
        };
        Self { status, cells, repairs: repairs(search, puzzle) }
    }

    /// The repairs of pencil marks with no solution are candidates to put back. With several, they are
    /// candidates to place.
    pub fn of_marks(search: &mut dyn Search, marks: &PencilMarks, status: Status, solution: &Grid) -> Self {
        if status != Status::Multiple {
            return Self {
                status,
                cells: faulty_cells(search, marks),
                repairs: lost_candidates(search, marks),
            };
        }
        let cells = undetermined(search, marks, solution);
        let repairs =
            deciding(search, marks, |cell, digit| cells.contains(&cell) && marks.allows(cell, digit));
        Self { status, cells, repairs }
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
    with_count(edits, verdict::count(search, &grids, 1), 1)
}

/// The erased candidates of pencil marks with no solution whose return, each by itself, would leave just
/// one. They are in reading order.
fn lost_candidates(search: &mut dyn Search, marks: &PencilMarks) -> Vec<Repair> {
    // A solution would have to use the returned candidate, so it may as well be placed.
    deciding(search, marks, |cell, digit| !marks.allows(cell, digit))
}

/// Those of the digits to try that, once placed, leave the marks just one solution.
fn deciding(
    search: &mut dyn Search,
    marks: &PencilMarks,
    is_tried: impl Fn(Cell, u8) -> bool,
) -> Vec<Repair> {
    let all = Cell::all().flat_map(|cell| (1..=9).map(move |digit| Repair { cell, digit }));
    let tried: Vec<Repair> = all.filter(|repair| is_tried(repair.cell, repair.digit)).collect();
    let placed: Vec<_> =
        tried.iter().map(|repair| marks.with(repair.cell, 1 << (repair.digit - 1))).collect();
    with_count(tried, verdict::count(search, placed, 1), 1)
}

/// Of marks with no solution: two filled cells that clash, or, if the filled cells alone have just one
/// solution, the cells whose marks rule it out.
fn faulty_cells(search: &mut dyn Search, marks: &PencilMarks) -> Vec<Cell> {
    let (filled, mut solutions) = (marks.filled(), Vec::new());
    if verdict::solve(search, &[filled], &mut solutions) != [1] {
        return filled.clash().map_or(Vec::new(), |clash| clash.cells.to_vec());
    }
    Cell::all().filter(|&cell| !marks.allows(cell, solutions[0].0[cell.0])).collect()
}

/// The items whose count of solutions is the `wanted` one.
fn with_count<T>(items: Vec<T>, counts: Vec<u64>, wanted: u64) -> Vec<T> {
    items.into_iter().zip(counts).filter(|&(_, count)| count == wanted).map(|(item, _)| item).collect()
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
fn undetermined(search: &mut dyn Search, marks: &PencilMarks, solution: &Grid) -> Vec<Cell> {
    let others = |cell: Cell| marks.0[cell.0] & !(1 << (solution.0[cell.0] - 1));
    let open: Vec<Cell> = Cell::all().filter(|&cell| others(cell) != 0).collect();
    let questions: Vec<_> = open.iter().map(|&cell| marks.with(cell, others(cell))).collect();
    with_count(open, verdict::count(search, questions, 0), 1)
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
    use crate::search::Wide;
    use crate::search::dlx::Dlx;

    /// Counted up to 2, by the other algorithm.
    fn solutions(grid: Grid) -> u64 {
        verdict::count(&mut Dlx::new(), &[grid], 1)[0]
    }

    #[test]
    fn a_slip_is_found_and_all_that_is_said_of_it_is_true() {
        let (mut search, mut random) = (InstructionSet::Avx512.build::<Wide>(), fastrand::Rng::with_seed(11));
        let mut statuses = Vec::new();
        for line in include_str!("../../tests/data/rated.tsv").lines().take(24) {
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

    #[test]
    fn the_lost_candidates_are_just_those_whose_return_makes_the_marks_unique() {
        let (mut search, mut random) = (InstructionSet::Avx512.build::<Wide>(), fastrand::Rng::with_seed(12));
        for line in include_str!("../../tests/data/rated.tsv").lines().take(6) {
            let (puzzle, mut solution) =
                (Grid::from_text(line.as_bytes().first_chunk().unwrap()), Vec::new());
            verdict::solve(&mut *search, &[puzzle], &mut solution);
            let cell =
                random.choice(Cell::all().filter(|cell| puzzle.0[cell.0] == 0).collect::<Vec<_>>()).unwrap();
            let digit = solution[0].0[cell.0];
            let marks = PencilMarks::of(&puzzle).with(cell, PencilMarks::ALL_DIGITS ^ 1 << (digit - 1));

            let lost = lost_candidates(&mut *search, &marks);
            assert!(lost.contains(&Repair { cell, digit }));
            let mends = |&Repair { cell, digit }: &Repair| {
                let returned = marks.with(cell, marks.0[cell.0] | 1 << (digit - 1));
                verdict::count(&mut Dlx::new(), vec![returned], 1) == [1]
            };
            let candidates = Cell::all().flat_map(|cell| (1..=9).map(move |digit| Repair { cell, digit }));
            assert!(candidates.filter(mends).eq(lost));
        }
    }
}
