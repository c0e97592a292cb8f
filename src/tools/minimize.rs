//! Takes givens out of a puzzle for as long as its solution stays the only one.
//!
//! Each orbit of givens is tried once, in random order. One that has to stay could not go later
//! either, since fewer givens never mean fewer solutions. So the result depends only on that order and
//! on which puzzles are unique, and not on how the solver finds that out.

#[cfg(test)]
pub mod tests;

use crate::grid::random::Random;
use crate::grid::{CELLS, Cell, Grid, Orbit, PencilMarks, Symmetry};
use crate::search::{Question, Search, verdict};

/// From so few givens on the solver's questions get dear, so a puzzle is looked at every few givens.
const FIRST_LOOK: usize = 34;
const LOOK_EVERY: usize = 2;

/// The numbers of givens that a full grid tries to leap to, the boldest first.
const LEAPS: [usize; 3] = [46, 54, 62];

/// About so many questions at a time keep the lanes full.
const FULL_ROUND: usize = 2048;

/// A unique puzzle that is to be thinned out.
#[derive(Clone)]
pub struct Start {
    pub grid: Grid,
    /// Decides the order of trials.
    pub random: Random,
    pub min_givens: usize,
}

/// Looks at unique puzzles that are not yet finished, and says which are worth going on with.
pub type Screen<'a> = &'a dyn Fn(&[Grid]) -> Vec<bool>;

/// Minimizes unique puzzles. The order of trials comes from the seed and the puzzle's own cells, so a
/// puzzle gets the same result wherever it stands in a list.
pub fn minimal_puzzles(
    search: &mut dyn Search,
    puzzles: &[Grid],
    seed: u64,
    symmetry: Symmetry,
) -> Vec<Grid> {
    let stream = |puzzle: &Grid| {
        let rows =
            puzzle.0.chunks(9).map(|row| row.iter().fold(0, |key, &digit| 10 * key + u64::from(digit)));
        rows.fold(Random::new(seed), |random, row| random.fork(row))
    };
    let starts = puzzles.iter().map(|&grid| Start { grid, random: stream(&grid), min_givens: 0 });
    thin_out(search, starts, &symmetry.orbits(), None).into_iter().flatten().collect()
}

/// Whether no given can go from each puzzle. It is false for those that are not `unique`.
pub fn are_minimal(search: &mut dyn Search, puzzles: &[Grid], unique: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut is_minimal: Vec<bool> = (0..puzzles.len()).map(unique).collect();
    let mut untried: Vec<_> =
        puzzles.iter().map(|puzzle| puzzle.given_cells().peekable()).enumerate().collect();
    // One given that can go settles a puzzle, so each round tries as few as will fill the lanes.
    loop {
        untried.retain_mut(|(index, cells)| is_minimal[*index] && cells.peek().is_some());
        if untried.is_empty() {
            return is_minimal;
        }
        let share = FULL_ROUND.div_ceil(untried.len());
        let (mut owners, mut questions) = (Vec::new(), Vec::new());
        for (index, cells) in &mut untried {
            for cell in cells.take(share) {
                owners.push(*index);
                questions.push(Question::without(&puzzles[*index], cell));
            }
        }
        for (index, has_other_solution) in owners.into_iter().zip(search.ask(&questions)) {
            is_minimal[index] &= has_other_solution;
        }
    }
}

/// How many givens of a unique puzzle could go, each on its own.
pub fn spare_givens(search: &mut dyn Search, puzzles: &[Grid]) -> Vec<usize> {
    let questions =
        puzzles.iter().flat_map(|puzzle| puzzle.given_cells().map(|cell| Question::without(puzzle, cell)));
    let mut is_needed = search.ask(&Vec::from_iter(questions)).into_iter();
    puzzles
        .iter()
        .map(|puzzle| is_needed.by_ref().take(puzzle.givens()).filter(|&is_needed| !is_needed).count())
        .collect()
}

/// Takes what it can of the `orbits` out of each puzzle. They ask the solver together, to fill the lanes.
///
/// A puzzle that the `screen` drops on the way has no result.
pub fn thin_out(
    search: &mut dyn Search,
    starts: impl Iterator<Item = Start>,
    orbits: &[Orbit],
    screen: Option<Screen>,
) -> Vec<Option<Grid>> {
    let begin = |(index, start): (usize, Start)| {
        let question = Question { grid: start.grid, cell: Cell(0), digits: 0 };
        (Thinning::new(index, start, orbits), question)
    };
    // Each puzzle is worked on inside its question, which saves copying it for every cell.
    let (mut thinnings, mut questions): (Vec<_>, Vec<_>) = starts.enumerate().map(begin).unzip();
    // Leaps put the puzzles out of step, so the last and dearest rounds leave lanes empty. They pay only
    // if few puzzles get that far.
    if screen.is_some() {
        for givens in LEAPS {
            leap(search, &mut thinnings, &mut questions, givens);
        }
    }
    let mut results = vec![None; thinnings.len()];
    while !thinnings.is_empty() {
        if let Some(screen) = screen {
            let is_due = |&place: &usize| thinnings[place].is_due_for_look(&questions[place].grid);
            let due: Vec<_> = (0..questions.len()).rev().filter(is_due).collect();
            let puzzles: Vec<_> = due.iter().map(|&place| questions[place].grid).collect();
            for (place, _) in due.into_iter().zip(screen(&puzzles)).filter(|&(_, is_kept)| !is_kept) {
                questions.swap_remove(place);
                thinnings.swap_remove(place);
            }
        }
        for place in (0..thinnings.len()).rev() {
            if thinnings[place].take_out(&mut questions[place]).is_none() {
                results[thinnings.swap_remove(place).index] = Some(questions.swap_remove(place).grid);
            }
        }
        let has_other_solution = search.ask(&questions);
        for place in (0..thinnings.len()).filter(|&place| has_other_solution[place]) {
            thinnings[place].put_back(&mut questions[place].grid);
        }
    }
    results
}

/// Takes the full grids down to about so many givens at once, where that leaves them unique. Then each
/// trial on the way would have passed too.
fn leap(search: &mut dyn Search, thinnings: &mut [Thinning], questions: &mut [Question], givens: usize) {
    let full: Vec<_> = (0..thinnings.len()).filter(|&place| thinnings[place].givens == CELLS).collect();
    let (puzzles, untried): (Vec<_>, Vec<_>) =
        full.iter().map(|&place| thinnings[place].landing(givens)).unzip();
    for (index, solutions) in verdict::count(search, &puzzles, 1).into_iter().enumerate() {
        if solutions == 1 {
            let (place, puzzle) = (full[index], puzzles[index]);
            thinnings[place].untried.truncate(untried[index]);
            thinnings[place].givens = puzzle.givens();
            questions[place].grid = puzzle;
        }
    }
}

/// One puzzle on the way to its fewest givens.
struct Thinning<'a> {
    index: usize,
    original: Grid,
    givens: usize,
    min_givens: usize,
    orbits: &'a [Orbit],
    /// The numbers of the orbits that have yet to be tried, the next one last.
    untried: Vec<u8>,
    /// The orbit whose givens are being taken out, one by one.
    on_trial: &'a [Cell],
    /// The number of givens at which the next look is due.
    next_look: usize,
}

impl<'a> Thinning<'a> {
    fn new(index: usize, start: Start, orbits: &'a [Orbit]) -> Self {
        let Start { grid: original, mut random, min_givens } = start;
        let mut untried: Vec<u8> = (0..orbits.len() as u8).collect();
        random.shuffle(&mut untried);
        // Givens that lack a partner are tried first. If they cannot all go while the others are still
        // there, then no part of the puzzle is both unique and symmetric.
        if !original.is_complete() {
            untried
                .sort_by_key(|&orbit| orbits[usize::from(orbit)].iter().any(|cell| original.0[cell.0] == 0));
        }
        let givens = original.givens();
        Self { index, original, givens, min_givens, orbits, untried, on_trial: &[], next_look: FIRST_LOOK }
    }

    /// The full grid without its first orbits, down to so many givens, and how many orbits are left.
    fn landing(&self, givens: usize) -> (Grid, usize) {
        let (mut puzzle, mut spare) = (self.original, CELLS - givens.max(self.min_givens));
        let mut untried = &self.untried[..];
        while let [rest @ .., next] = untried
            && let orbit = &self.orbits[usize::from(*next)]
            && orbit.len() <= spare
        {
            orbit.iter().for_each(|cell| puzzle.0[cell.0] = 0);
            untried = rest;
            spare -= orbit.len();
        }
        (puzzle, untried.len())
    }

    /// Only between two trials is the puzzle sure to be unique.
    fn is_due_for_look(&mut self, puzzle: &Grid) -> bool {
        let is_due = self.givens <= self.next_look && self.on_trial.iter().all(|cell| puzzle.0[cell.0] == 0);
        if is_due {
            self.next_look = self.givens - LOOK_EVERY;
        }
        is_due
    }

    /// Takes out the next given, if any is left to try, and asks whether another digit could stand in
    /// its place. That is cheaper than counting solutions, for the search never meets the known one.
    fn take_out(&mut self, question: &mut Question) -> Option<()> {
        loop {
            if let Some(&cell) = self.on_trial.iter().find(|cell| question.grid.0[cell.0] != 0) {
                let digit = std::mem::take(&mut question.grid.0[cell.0]);
                question.cell = cell;
                question.digits = PencilMarks::ALL_DIGITS ^ 1 << (digit - 1);
                self.givens -= 1;
                return Some(());
            }
            let orbit = &self.orbits[usize::from(self.untried.pop()?)];
            self.on_trial = if self.givens >= self.min_givens + orbit.len() { orbit } else { &[] };
        }
    }

    fn put_back(&mut self, puzzle: &mut Grid) {
        for &Cell(cell) in std::mem::take(&mut self.on_trial) {
            self.givens += usize::from(puzzle.0[cell] != self.original.0[cell]);
            puzzle.0[cell] = self.original.0[cell];
        }
    }
}
