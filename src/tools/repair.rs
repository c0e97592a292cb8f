//! What is wrong with a puzzle that has no solution or several, and how a small edit could mend it.
//!
//! Most such puzzles are proper ones that were copied with one slip.

use std::fmt;

use crate::grid::{Cell, FEWEST_GIVENS, Grid, PencilMarks, Symmetry, Unit};
use crate::lanes::InstructionSet;
use crate::search::{Puzzles, Search, Status, Wide, verdict};

/// The guesses that one diagnosis may take. Only some sparse pencil marks come near it.
pub const MOST_GUESSES: u64 = 1_000_000;

/// What a cell should hold instead: a digit, or 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    pub cell: Cell,
    pub digit: u8,
}

impl Repair {
    fn of(self, puzzle: &Grid) -> Grid {
        puzzle.with(self.cell, self.digit)
    }
}

/// A guess at how a puzzle was miscopied. It is shown as `r1c3 may be 4, not 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typo {
    typed: Grid,
    /// It has just one solution, and differs from what was typed within one row.
    pub mended: Grid,
}

impl Typo {
    /// The cells that it changes.
    pub fn cells(&self) -> Vec<Cell> {
        Cell::all().filter(|cell| self.typed.0[cell.0] != self.mended.0[cell.0]).collect()
    }

    /// Its cell, or the row of its cells.
    pub fn place(&self) -> String {
        let cells = self.cells();
        if let [cell] = cells[..] { cell.to_string() } else { Unit::Row(cells[0].0 / 9).to_string() }
    }
}

impl fmt::Display for Typo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [mended, typed] = [self.mended, self.typed].map(|grid| match self.cells()[..] {
            [cell] if grid.0[cell.0] == 0 => "blank".to_owned(),
            [cell] => grid.0[cell.0].to_string(),
            ref cells => grid.text()[cells[0].0 / 9 * 9..][..9].escape_ascii().to_string(),
        });
        write!(f, "{} may be {mended}, not {typed}", self.place())
    }
}

/// Why a puzzle is improper.
pub struct Diagnosis {
    /// With several solutions, the cells in which they differ. With none, givens that contradict
    /// each other, or the cells of pencil marks that are known to be at fault.
    pub cells: Vec<Cell>,
    /// The edits that leave one solution, in reading order. For pencil marks with no solution, they are
    /// candidates to put back.
    pub repairs: Vec<Repair>,
    /// The guesses ran out. Then no repair is known, and perhaps no cell.
    pub is_cut_short: bool,
}

impl Diagnosis {
    pub fn new(puzzle: &Grid, marks: Option<&PencilMarks>, status: Status) -> Self {
        let mut search = Bounded::new();
        let cells = match (status, marks) {
            (Status::Multiple, _) => search.undetermined(marks.unwrap_or(&PencilMarks::of(puzzle))),
            (_, Some(marks)) => search.faulty_cells(marks),
            (_, None) => search.contradiction(puzzle),
        };
        let repairs = cells.as_ref().and_then(|cells| match (status, marks) {
            (_, None) => search.repairs(puzzle, status),
            (Status::Multiple, Some(marks)) => {
                search.deciding(marks, |cell, digit| cells.contains(&cell) && marks.allows(cell, digit))
            }
            // A solution would have to use the returned candidate, so it may as well be placed.
            (_, Some(marks)) => search.deciding(marks, |cell, digit| !marks.allows(cell, digit)),
        });
        let is_cut_short = repairs.is_none();
        Self { cells: cells.unwrap_or_default(), repairs: repairs.unwrap_or_default(), is_cut_short }
    }

    /// The likely typos in the givens that were diagnosed: the repairs, and the slips within a row.
    /// Printed puzzles are mostly symmetric, so those that make this one so come first, and then the smallest.
    pub fn typos(&self, puzzle: &Grid) -> Vec<Typo> {
        let slips = slips(puzzle);
        let slips = Bounded::new().with_one(slips.clone(), &slips, 1).unwrap_or_default();
        let mended = self.repairs.iter().map(|repair| repair.of(puzzle)).chain(slips);
        let mut typos = Vec::from_iter(mended.map(|mended| Typo { typed: *puzzle, mended }));
        typos.sort_by_cached_key(|typo| (Symmetry::of(&typo.mended) == Symmetry::None, typo.cells().len()));
        typos
    }
}

/// The other grids that come of swapping two neighbours in a row, or of moving a blank within its row.
fn slips(puzzle: &Grid) -> Vec<Grid> {
    let mut slips = Vec::new();
    for Cell(from) in Cell::all() {
        for Cell(to) in Unit::Row(from / 9).cells() {
            if puzzle.0[from] == 0 || from.abs_diff(to) == 1 {
                let mut slip = *puzzle;
                if from < to {
                    slip.0[from..=to].rotate_left(1)
                } else {
                    slip.0[to..=from].rotate_right(1)
                }
                if slip != *puzzle && slip.clash().is_none() && !slips.contains(&slip) {
                    slips.push(slip);
                }
            }
        }
    }
    slips
}

/// A search with only so many guesses left. Each method gives `None` once they have run out.
struct Bounded {
    search: Box<dyn Search>,
    left: u64,
}

impl Bounded {
    /// The guesses of a new portable solver depend on neither the CPU nor the puzzles before.
    fn new() -> Self {
        Self { search: InstructionSet::Portable.build::<Wide>(), left: MOST_GUESSES }
    }

    fn run<T>(&mut self, ask: impl FnOnce(&mut dyn Search) -> T) -> Option<T> {
        self.search.limit_guesses(self.left);
        let answer = ask(&mut *self.search);
        self.left = self.left.saturating_sub(self.search.take_guesses());
        (self.left > 0).then_some(answer)
    }

    /// The items whose puzzles have one solution, when solutions are counted up to `limit + 1`.
    fn with_one<'a, T>(
        &mut self,
        items: Vec<T>,
        puzzles: impl Into<Puzzles<'a>>,
        limit: u64,
    ) -> Option<Vec<T>> {
        let counts = self.run(|search| verdict::count(search, puzzles, limit))?;
        Some(items.into_iter().zip(counts).filter(|&(_, count)| count == 1).map(|(item, _)| item).collect())
    }

    /// Every edit of one cell that leaves an improper puzzle with just one solution.
    fn repairs(&mut self, puzzle: &Grid, status: Status) -> Option<Vec<Repair>> {
        if puzzle.givens() + 1 < FEWEST_GIVENS {
            return Some(Vec::new());
        }
        // If there is no solution with a cell blank, no digit in it will help.
        let cells = match status {
            Status::Multiple => Cell::all().collect(),
            _ => self.solvable_without(puzzle, puzzle.given_cells().collect())?,
        };
        let edits: Vec<Repair> = (cells.into_iter())
            .flat_map(|cell| (0..=9).map(move |digit| Repair { cell, digit }))
            .filter(|edit| edit.digit == 0 || puzzle.unit_with(edit.digit, edit.cell).is_none())
            .filter(|edit| edit.digit != puzzle.0[edit.cell.0])
            .collect();
        let grids: Vec<Grid> = edits.iter().map(|edit| edit.of(puzzle)).collect();
        self.with_one(edits, &grids, 1)
    }

    /// The digits to try that, once placed, leave the marks just one solution.
    fn deciding(&mut self, marks: &PencilMarks, is_tried: impl Fn(Cell, u8) -> bool) -> Option<Vec<Repair>> {
        let all = Cell::all().flat_map(|cell| (1..=9).map(move |digit| Repair { cell, digit }));
        let tried: Vec<Repair> = all.filter(|repair| is_tried(repair.cell, repair.digit)).collect();
        let placed =
            Vec::from_iter(tried.iter().map(|repair| marks.with(repair.cell, 1 << (repair.digit - 1))));
        self.with_one(tried, placed, 1)
    }

    /// In marks with no solution: two filled cells that clash, or, if the filled cells alone have just
    /// one solution, the cells whose marks rule it out.
    fn faulty_cells(&mut self, marks: &PencilMarks) -> Option<Vec<Cell>> {
        let filled = marks.filled();
        let mut solutions = Vec::new();
        if self.run(|search| verdict::solve(search, &[filled], &mut solutions))? != [1] {
            return Some(filled.clash().map_or(Vec::new(), |clash| clash.cells.to_vec()));
        }
        Some(Cell::all().filter(|&cell| !marks.allows(cell, solutions[0].0[cell.0])).collect())
    }

    /// Givens of a puzzle with no solution that contradict each other, but not if any one is left out.
    fn contradiction(&mut self, puzzle: &Grid) -> Option<Vec<Cell>> {
        if let Some(clash) = puzzle.clash() {
            return Some(clash.cells.to_vec());
        }
        let needed = self.solvable_without(puzzle, puzzle.given_cells().collect())?;
        let mut core = *puzzle;
        for cell in puzzle.given_cells().filter(|cell| !needed.contains(cell)) {
            if self.solvable_without(&core, vec![cell])?.is_empty() {
                core.0[cell.0] = 0;
            }
        }
        Some(core.given_cells().collect())
    }

    /// The cells in which a puzzle's solutions differ.
    fn undetermined(&mut self, marks: &PencilMarks) -> Option<Vec<Cell>> {
        let mut solutions = Vec::new();
        self.run(|search| verdict::solve(search, vec![*marks], &mut solutions))?;
        let others = |cell: Cell| marks.0[cell.0] & !(1 << (solutions[0].0[cell.0] - 1));
        let open: Vec<Cell> = Cell::all().filter(|&cell| others(cell) != 0).collect();
        let questions: Vec<_> = open.iter().map(|&cell| marks.with(cell, others(cell))).collect();
        self.with_one(open, questions, 0)
    }

    /// The cells, each of which gives the puzzle a solution when it is left blank.
    fn solvable_without(&mut self, puzzle: &Grid, cells: Vec<Cell>) -> Option<Vec<Cell>> {
        let grids = Vec::from_iter(cells.iter().map(|&cell| puzzle.with(cell, 0)));
        self.with_one(cells, &grids, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
            let cell = random.choice(proper.given_cells().collect::<Vec<_>>()).unwrap();
            let puzzle = Repair { cell, digit: random.u8(0..=9) }.of(&proper);
            let mut solution = Vec::new();
            let status = Status::of(&puzzle, verdict::solve(&mut *search, &[puzzle], &mut solution)[0]);
            if status == Status::Unique {
                continue;
            }
            statuses.push(status);
            let Diagnosis { cells, repairs, .. } = Diagnosis::new(&puzzle, None, status);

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

            let lost = Diagnosis::new(&puzzle, Some(&marks), Status::Unsolvable).repairs;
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
