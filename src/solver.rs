//! The default solver: recursive backtracking with a row, column and box check.
//!
//! The textbook asks whether one digit is valid in one cell of one board. This asks it of 128
//! to 512 boards at once. Every value of type `L` is a yes or no for each of them, so `a & b` reads
//! "the boards in which `a` and `b`", and no deduction needs a branch.
//!
//! The lanes are filled with different puzzles, with the branches of one puzzle, or with both.

// Cells and digits are coordinates into several arrays at once, which iterators would obscure.
#![allow(clippy::needless_range_loop)]

use std::cmp::Reverse;

use crate::board::{Board, Candidates, Guess, Guesses, Hand, box_order, push_lanes, split_last};
use crate::grid::{CELLS, Grid, Unit};
use crate::lanes::{Build, Lanes, Number, Tally, each, ones};
use crate::search::{Keep, Question, Quota, Search};

/// The rounds without a solution before boards are audited.
///
/// An audit costs several rounds and seldom helps a search that is merely hard. At this pace it
/// adds little to such a search, and a search that is stuck loses only a few thousand guesses.
const PATIENCE: u32 = 24;

/// The rounds that one puzzle may take before it counts as stuck. The hardest proper puzzles need
/// fewer, and are better served by the usual guess.
const STUCK: u64 = 64;

/// The guesses after which the search in order gives a puzzle up. It has only one lane for it, so
/// going on would take longer than putting questions to the usual search.
const IN_ORDER_GUESSES: u32 = 256;

/// Builds the solver for an instruction set.
pub struct Wide;

impl Build for Wide {
    type Output = Box<dyn Search>;

    fn build<L: Lanes>() -> Self::Output {
        Box::new(Solver::<L> {
            hand: Hand::new(),
            notes: Notes::new(),
            waiting: Vec::new(),
            scores: Scores::default(),
            blame: Blame::NONE,
            barren_rounds: 0,
            guesses: 0,
        })
    }
}

struct Solver<L> {
    hand: Hand<L>,
    notes: Notes<L>,
    /// The boards to come back to, deepest last.
    waiting: Vec<Board>,
    scores: Scores,
    blame: Blame,
    /// The rounds since the last solution, or the last audit that came to little.
    barren_rounds: u32,
    guesses: u64,
}

impl<L: Lanes> Search for Solver<L> {
    fn count(&mut self, puzzles: &[Grid], quota: Quota, keep: Keep) -> Vec<u64> {
        self.run(puzzles, Hand::load_grids, quota, keep)
    }

    fn ask(&mut self, questions: &[Question], keep: Option<Keep>) -> Vec<bool> {
        let quota = Quota { count: 1, keep: keep.is_some().into() };
        let counts = self.run(questions, Hand::load_questions, quota, keep.unwrap_or(&mut |_, _| ()));
        counts.into_iter().map(|count| count > 0).collect()
    }

    fn try_smallest(&mut self, puzzles: &[Grid], keep: Keep) {
        for (index, grids) in puzzles.chunks(L::COUNT).enumerate() {
            self.hand.load_grids(grids, index * L::COUNT);
            self.waiting.extend(&self.hand.unload()[..grids.len()]);
        }
        let mut smallest = self.search_in_order();
        self.hand.drain_solutions(&mut smallest, 1, keep);
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.guesses)
    }
}

impl<L: Lanes> Solver<L> {
    /// Counts the solutions of `puzzles`, which `load` takes in hand.
    fn run<P>(
        &mut self,
        puzzles: &[P],
        load: fn(&mut Hand<L>, &[P], usize),
        quota: Quota,
        keep: Keep,
    ) -> Vec<u64> {
        (self.scores, self.blame, self.barren_rounds) = (Scores::new(puzzles.len(), quota), Blame::NONE, 0);
        for (index, chunk) in puzzles.chunks(L::COUNT).enumerate() {
            let is_last = (index + 1) * L::COUNT >= puzzles.len();
            let least = if is_last { 1 } else { L::COUNT };
            load(&mut self.hand, chunk, index * L::COUNT);
            self.search(chunk.len(), 0, least);
            self.hand.drain_solutions(&mut self.scores.kept, least, &mut *keep);
        }
        std::mem::take(&mut self.scores.counts)
    }

    /// Checks and splits the boards in hand, then recurses into the waiting boards above `floor`:
    /// their children. When fewer than `least` remain, they are left for the caller to top up.
    ///
    /// A child has fewer candidates than its parent, which bounds the depth.
    fn search(&mut self, boards: usize, floor: usize, least: usize) {
        L::kernel(
            #[inline(always)]
            || self.branch(boards),
        );
        while let Some(children) = self.load(floor, least) {
            let others = self.waiting.len();
            self.search(children, others, if others == 0 { least } else { L::COUNT });
        }
    }

    /// Takes the deepest boards above `floor` in hand, if there are at `least` so many.
    fn load(&mut self, floor: usize, least: usize) -> Option<usize> {
        if self.scores.any_finished {
            self.drop_finished(floor);
        }
        let boards = L::COUNT.min(self.waiting.len() - floor);
        if boards < least {
            return None;
        }
        let start = self.waiting.len() - boards;
        self.hand.load(&self.waiting[start..]);
        self.scores.charge_round(&self.waiting[start]);
        self.waiting.truncate(start);
        Some(boards)
    }

    /// Clears the next lanes' worth of boards of those whose puzzle needs no more solutions.
    fn drop_finished(&mut self, floor: usize) {
        let mut index = self.waiting.len();
        while index > floor && self.waiting.len() - index < L::COUNT {
            index -= 1;
            if self.scores.is_finished(&self.waiting[index]) {
                self.waiting.swap_remove(index);
            }
        }
    }

    /// One round. A dead board is dropped, which is all the backtracking there is to do. A solved
    /// one is counted, and one that still moves goes round again. Each of the others guesses:
    /// one child has a digit placed, and one has it struck.
    #[inline(always)]
    fn branch(&mut self, boards: usize) {
        let Sweep { alive, open, moving } = self.examine(boards);
        let (solved, moving, stalled) = (alive & !open, alive & open & moving, alive & open & !moving);
        let dead = L::first(boards) & !alive;
        // Solutions that are only counted need not be written out.
        let twofold = match self.scores.quota.keep {
            0 => rectangles(stalled, self.hand.candidates(), &self.notes.open),
            _ => L::NONE,
        };
        let stalled = stalled & !twofold;
        if stalled.count() > 0 {
            let (candidates, open) = (self.hand.candidates(), &self.notes.open);
            let guesses = match self.scores.is_stuck {
                false => choose_cell(candidates, open),
                true => choose_suspect(candidates, open, &self.blame.suspects()),
            };
            self.hand.set_guesses(stalled, guesses);
            self.guesses += stalled.count() as u64;
        }

        let boards = self.hand.unload();
        if self.scores.is_stuck {
            dead.for_each(|lane| self.blame.add(boards[lane].guess()));
        }
        solved.for_each(|lane| self.scores.add(&boards[lane], 1));
        twofold.for_each(|lane| self.scores.add(&boards[lane], 2));
        push_lanes(&mut self.waiting, boards, stalled);
        split_last(&mut self.waiting, stalled.count());
        push_lanes(&mut self.waiting, boards, moving);
    }

    /// Strikes what candidates it can from the boards in hand, and says how they stand.
    fn examine(&mut self, boards: usize) -> Sweep<L> {
        L::kernel(
            #[inline(always)]
            || {
                let candidates = self.hand.candidates();
                let mut sweep = propagate(candidates, &mut self.notes, boards);

                // The audit waits until solutions have stopped coming, and goes on for as long
                // as it finds many boards to drop.
                let is_barren = (sweep.alive & !sweep.open).count() == 0;
                self.barren_rounds = if is_barren { self.barren_rounds + 1 } else { 0 };
                if self.barren_rounds >= PATIENCE {
                    let before = sweep.alive.count();
                    sweep.alive &= audit(candidates);
                    if sweep.alive.count() * 4 > before * 3 {
                        self.barren_rounds = 0;
                    }
                }
                sweep
            },
        )
    }

    /// The smallest solutions of the waiting boards, but for those that take too many guesses.
    ///
    /// A board gets one lane and a stack of its own. It guesses the lowest digit of its first open
    /// cell, so the first solution that it meets is the smallest.
    fn search_in_order(&mut self) -> Vec<Board> {
        let mut guesses = vec![0; self.waiting.len()];
        let mut stacks = vec![Vec::new(); L::COUNT.min(self.waiting.len())];
        let (mut tops, mut smallest) = (Vec::new(), Vec::new());
        loop {
            tops.clear();
            stacks.retain_mut(|stack| {
                stack.pop().or_else(|| self.waiting.pop()).map(|top| tops.push(top)).is_some()
            });
            if tops.is_empty() {
                return smallest;
            }
            self.hand.load(&tops);
            let Sweep { alive, open, .. } = self.examine(tops.len());
            L::kernel(
                #[inline(always)]
                || self.hand.set_guesses(open, choose_first(&self.notes.open)),
            );
            self.guesses += (alive & open).count() as u64;

            let boards = self.hand.unload();
            alive.for_each(|lane| {
                let (board, stack) = (&boards[lane], &mut stacks[lane]);
                guesses[board.puzzle()] += 1;
                if guesses[board.puzzle()] > IN_ORDER_GUESSES {
                    return stack.clear();
                }
                stack.push(*board);
                split_last(stack, 1);
            });
            (alive & !open).for_each(|lane| {
                smallest.push(boards[lane]);
                stacks[lane].clear();
            });
        }
    }
}

/// The solutions found so far, and what they have cost.
#[derive(Default)]
struct Scores {
    quota: Quota,
    counts: Vec<u64>,
    rounds: Vec<u64>,
    kept: Vec<Board>,
    any_finished: bool,
    /// The puzzle that was charged last has had many rounds and few solutions.
    is_stuck: bool,
}

impl Scores {
    fn new(puzzles: usize, quota: Quota) -> Self {
        Self { quota, counts: vec![0; puzzles], rounds: vec![0; puzzles], ..Self::default() }
    }

    #[inline(always)]
    fn add(&mut self, board: &Board, solutions: u64) {
        let count = &mut self.counts[board.puzzle()];
        if *count < self.quota.keep {
            self.kept.push(*board);
        }
        *count = self.quota.count.min(*count + solutions);
        self.any_finished |= *count == self.quota.count;
    }

    /// One board pays for a whole round. Over many rounds, that gives each puzzle its share.
    fn charge_round(&mut self, board: &Board) {
        let puzzle = board.puzzle();
        self.rounds[puzzle] += 1;
        self.is_stuck = self.rounds[puzzle] > STUCK + self.counts[puzzle];
    }

    fn is_finished(&self, board: &Board) -> bool {
        self.counts[board.puzzle()] == self.quota.count
    }
}

/// How many boards have lately died of each guess.
///
/// A sparse grid can be impossible for a reason that lies in a few cells. Any fixed rule for the
/// guess will, on some such grid, try every way to fill the rest and run into those cells anew
/// each time. The guesses that keep killing boards show where they are.
struct Blame {
    deaths: [u32; 1 << Guess::BITS],
    rounds: u32,
}

impl Blame {
    const NONE: Self = Self { deaths: [0; 1 << Guess::BITS], rounds: 0 };

    fn add(&mut self, guess: Guess) {
        self.deaths[guess.0] += 1;
    }

    /// Every guess, the deadliest first. Ties fall differently in each round, so all get a trial.
    fn suspects(&mut self) -> Vec<Guess> {
        self.rounds = self.rounds.wrapping_add(1);
        if self.rounds.is_multiple_of(16) {
            self.deaths.iter_mut().for_each(|deaths| *deaths /= 2);
        }
        let scramble = self.rounds.wrapping_mul(0x9e37_79b9);
        let mut suspects: Vec<_> = (0..9 * CELLS).map(|index| Guess::new(index / 9, index % 9)).collect();
        suspects.sort_by_cached_key(|guess| {
            (Reverse(self.deaths[guess.0]), scramble.wrapping_mul(guess.0 as u32))
        });
        suspects
    }
}

/// Where in a box a digit may still go. A triad is the three cells that a box shares with a line.
///
/// ```text
///              columns[0] [1] [2]
///     rows[0]          0   1   2
///     rows[1]          3   4   5
///     rows[2]          6   7   8
/// ```
#[derive(Clone, Copy)]
struct Triads<L> {
    rows: [L; 3],
    columns: [L; 3],
}

impl<L: Lanes> Triads<L> {
    #[inline(always)]
    fn of(places: [L; 9]) -> Self {
        Self {
            rows: each(|row| places[3 * row] | places[3 * row + 1] | places[3 * row + 2]),
            columns: each(|column| places[column] | places[column + 3] | places[column + 6]),
        }
    }
}

/// What the last visits to the boxes saw.
///
/// The boxes of a band are visited in turn, so the last two are just those that the next must heed.
/// Only they are noted, which spares the cache a third of the triads. Stacks work alike.
struct Notes<L> {
    /// By band and digit: the row triads of two boxes.
    rows: [[[[L; 3]; 2]; 9]; 3],
    /// By stack and digit: the column triads of two boxes.
    columns: [[[[L; 3]; 2]; 9]; 3],
    /// By box and cell: the cell has more than one candidate.
    open: [[L; 9]; 9],
}

impl<L: Lanes> Notes<L> {
    fn new() -> Self {
        let triads = [[[[L::ALL; 3]; 2]; 9]; 3];
        Self { rows: triads, columns: triads, open: [[L::ALL; 9]; 9] }
    }

    /// Writes the triads of a box over the older of the two. `pass` counts the passes over the boxes.
    #[inline(always)]
    fn write(&mut self, pass: usize, home: usize, digit: usize, triads: Triads<L>) {
        let (band, stack) = (home / 3, home % 3);
        self.rows[band][digit][(3 * pass + stack) % 2] = triads.rows;
        self.columns[stack][digit][(3 * pass + band) % 2] = triads.columns;
    }
}

/// The row, column and box check: in which cells of the box `home` is `digit` valid?
///
/// A digit is valid in a row of this box only if the two boxes beside it can hold it in the two
/// other rows, one each. That fails if the digit is placed in the row already, and also if it is
/// merely bound to end up there. Columns work alike. The box's own part is in `cells`, from
/// which [`visit`] strikes each digit that is placed elsewhere in the box.
#[inline(always)]
fn is_valid<L: Lanes>(cells: &[[L; 9]; 9], notes: &Notes<L>, home: usize, digit: usize) -> [L; 9] {
    #[inline(always)]
    fn lines_left<L: Lanes>([a, b]: [[L; 3]; 2]) -> [L; 3] {
        [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
    }
    let in_row = lines_left(notes.rows[home / 3][digit]);
    let in_column = lines_left(notes.columns[home % 3][digit]);
    let in_box = |cell: usize| cells[cell][digit];
    each(|cell| in_row[cell / 3] & in_column[cell % 3] & in_box(cell))
}

/// What a sweep over the nine boxes found.
struct Sweep<L> {
    /// Every cell has a candidate, and every box has a place for every digit.
    alive: L,
    /// Some cell has several candidates. A board that is alive and not open is solved.
    open: L,
    /// It filled a cell.
    moving: L,
}

/// Sweeps the boxes, each seeing what those before it changed, until few boards still move.
#[inline(always)]
fn propagate<L: Lanes>(candidates: &mut Candidates<L>, notes: &mut Notes<L>, boards: usize) -> Sweep<L> {
    for (home, cells) in candidates.iter().enumerate() {
        for digit in 0..9 {
            notes.write(0, home, digit, Triads::of(each(|cell| cells[cell][digit])));
        }
    }
    let (mut alive, mut pass) = (L::first(boards), 1);
    loop {
        let mut sweep = Sweep { alive, open: L::NONE, moving: L::NONE };
        for (home, cells) in candidates.iter_mut().enumerate() {
            visit(cells, notes, pass, home, &mut sweep);
        }
        // The first sweep compares with the open cells of other boards, so it cannot tell what moved.
        let busy = sweep.alive & sweep.open & if pass == 1 { L::ALL } else { sweep.moving };
        if busy.count() == 0 || pass > 1 && busy.count() * 4 <= boards {
            return sweep;
        }
        (alive, pass) = (sweep.alive, pass + 1);
    }
}

/// Strikes candidates from one box, in three steps that each build on the one before.
#[inline(always)]
fn visit<L: Lanes>(
    cells: &mut [[L; 9]; 9],
    notes: &mut Notes<L>,
    pass: usize,
    home: usize,
    sweep: &mut Sweep<L>,
) {
    // Keep the valid candidates. A digit that is left with one place claims that cell.
    let mut roams = [L::NONE; 9];
    let mut claimed = [L::NONE; 9];
    for digit in 0..9 {
        let places = is_valid(cells, notes, home, digit);
        roams[digit] = Tally::<L, 2>::of(&places).at_least(2);
        for cell in 0..9 {
            cells[cell][digit] = places[cell];
            claimed[cell] |= places[cell] & !roams[digit];
        }
    }

    // A claimed cell loses its other digits. A cell that is left with one digit has it placed.
    let open = &mut notes.open[home];
    let mut placed = [L::NONE; 9];
    for cell in 0..9 {
        let digits: [L; 9] = each(|digit| cells[cell][digit] & !(claimed[cell] & roams[digit]));
        let tally = Tally::<L, 2>::of(&digits);
        sweep.alive &= tally.at_least(1);
        sweep.open |= tally.at_least(2);
        sweep.moving |= open[cell] & !tally.at_least(2);
        open[cell] = tally.at_least(2);
        cells[cell] = digits;
        for digit in 0..9 {
            placed[digit] |= digits[digit] & !open[cell];
        }
    }

    // A placed digit leaves the open cells. What remains of it is noted for the neighbours.
    for digit in 0..9 {
        let places: [L; 9] = each(|cell| cells[cell][digit] & !(placed[digit] & notes.open[home][cell]));
        let triads = Triads::of(places);
        sweep.alive &= triads.rows[0] | triads.rows[1] | triads.rows[2];
        notes.write(pass, home, digit, triads);
        for cell in 0..9 {
            cells[cell][digit] = places[cell];
        }
    }
}

/// Those of the `stalled` boards that have just four open cells, and so exactly two solutions.
///
/// Unless a box holds a digit twice, the last sweep has checked every candidate against every filled
/// cell. Then no open cell is alone in its row or column, so the four are the corners of a rectangle
/// with the same two candidates, which fit either way round.
#[inline(always)]
fn rectangles<L: Lanes>(stalled: L, candidates: &Candidates<L>, open: &[[L; 9]; 9]) -> L {
    let mut rectangles = stalled & !Tally::<L, 5>::of(open.as_flattened()).at_least(5);
    if rectangles.count() > 0 {
        for (cells, open) in candidates.iter().zip(open) {
            for digit in 0..9 {
                let placed: [L; 9] = each(|cell| cells[cell][digit] & !open[cell]);
                rectangles &= !Tally::<L, 2>::of(&placed).at_least(2);
            }
        }
    }
    rectangles
}

/// The boards in which every unit can still give its nine cells nine different digits.
///
/// A sweep does not notice that three digits have only two cells left between them, and on a
/// sparse grid the search could try millions of guesses elsewhere before it came to those cells.
#[inline(always)]
fn audit<L: Lanes>(candidates: &Candidates<L>) -> L {
    let mut sound = L::ALL;
    // For each set of n digits: the unit's first n cells can take just those.
    let mut can_take = [L::ALL; 1 << 9];
    for unit in Unit::all() {
        let cells = unit.cells().map(|cell| &candidates.as_flattened()[box_order(cell.0)]);
        for set in 1..can_take.len() {
            let last_cell = cells[set.count_ones() as usize - 1];
            let mut can = L::NONE;
            for digit in ones(set as u64) {
                can |= last_cell[digit] & can_take[set ^ 1 << digit];
            }
            can_take[set] = can;
        }
        sound &= can_take[0x1ff];
    }
    sound
}

/// The two other boxes that share rows with a box, and the two that share columns.
#[inline(always)]
fn neighbours(home: usize) -> ([usize; 2], [usize; 2]) {
    let band = home / 3 * 3;
    ([band + (home + 1) % 3, band + (home + 2) % 3], [(home + 3) % 9, (home + 6) % 9])
}

/// The open cell to guess in: one with two candidates, or else three, or else any. Among those it
/// is the one with the most open peers, where a guess has the most consequences.
#[inline(always)]
fn choose_cell<L: Lanes>(candidates: &Candidates<L>, open: &[[L; 9]; 9]) -> Guesses<L> {
    let mut in_rows = [[Number::<L, 2>::ZERO; 3]; 9];
    let mut in_columns = in_rows;
    for (home, open) in open.iter().enumerate() {
        for line in 0..3 {
            in_rows[home][line] = Number::count_three(each(|step| open[3 * line + step]));
            in_columns[home][line] = Number::count_three(each(|step| open[line + 3 * step]));
        }
    }

    let mut best = Number::<L, 8>::ZERO;
    let mut takes_lead = [L::NONE; 81];
    for (home, cells) in candidates.iter().enumerate() {
        let ([left, right], [above, below]) = neighbours(home);
        let [top, middle, bottom] = in_rows[home];
        let in_box: Number<L, 4> = top.plus::<2, 3>(middle).plus(bottom);
        for row in 0..3 {
            let in_row: Number<L, 3> = in_rows[left][row].plus(in_rows[right][row]);
            let in_box_or_row: Number<L, 4> = in_box.plus(in_row);
            for column in 0..3 {
                let cell = 3 * row + column;
                let in_column: Number<L, 3> = in_columns[above][column].plus(in_columns[below][column]);
                let Number([p1, p2, p4, p8, p16]) = in_box_or_row.plus(in_column);
                let Number([c1, c2, c4, c8]) = Number::count_nine(cells[cell]);
                let two_or_three = c2 & !c4;
                let rank = Number([p1, p2, p4, p8, p16, two_or_three & !c1, two_or_three, c2 | c4 | c8]);
                takes_lead[9 * home + cell] = best.raise_to(rank);
            }
        }
    }
    let cell = Number::<L, 7>::last_set(&takes_lead);
    Number(each(|bit| cell.bit(bit)))
}

/// The first of the `suspects` that is one of two: of the digits of its cell, or of the places of
/// its digit in the box. Then both children place a digit.
#[inline(always)]
fn choose_suspect<L: Lanes>(
    candidates: &Candidates<L>,
    open: &[[L; 9]; 9],
    suspects: &[Guess],
) -> Guesses<L> {
    let mut forks = *candidates;
    for (home, cells) in candidates.iter().enumerate() {
        let two_places: [L; 9] =
            each(|digit| Tally::<L, 3>::of(&each::<L, 9>(|cell| cells[cell][digit])).exactly(2));
        for cell in 0..9 {
            let two_digits = Tally::<L, 3>::of(&cells[cell]).exactly(2);
            for digit in 0..9 {
                forks[home][cell][digit] &= two_digits | two_places[digit] & open[home][cell];
            }
        }
    }
    let mut choice = choose_first(open);
    for guess in suspects.iter().rev() {
        choice.set(forks.as_flattened()[guess.cell()][guess.digit()], guess.0);
    }
    choice
}

/// The first open cell in reading order.
#[inline(always)]
fn choose_first<L: Lanes>(open: &[[L; 9]; 9]) -> Guesses<L> {
    let mut choice = Guesses::ZERO;
    for cell in (0..CELLS).rev().map(box_order) {
        choice.set(open.as_flattened()[cell], cell);
    }
    choice
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::build_all;
    use crate::search::dlx::Dlx;
    use crate::search::verdict;

    /// Whether `cells` can take different digits, none of them `taken`.
    fn can_differ(cells: &[u16], taken: u16) -> bool {
        let [cell, rest @ ..] = cells else { return true };
        ones((cell & !taken).into()).any(|digit| can_differ(rest, taken | 1 << digit))
    }

    #[test]
    fn nearly_full_grids_are_counted_rightly_even_if_they_clash() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut solved = Vec::new();
        Dlx::new().count(&[Grid::EMPTY], Quota { count: 500, keep: 500 }, &mut |_, grid| solved.push(*grid));
        let mut nearly_full = |solved: &Grid| {
            // The blanks fall among a few digits, so that they often make rectangles.
            let mut grid = Grid(solved.0.map(|digit| if digit <= 3 && rng.bool() { 0 } else { digit }));
            for _ in 0..rng.usize(..3) {
                let digit = &mut grid.0[rng.usize(..CELLS)];
                *digit = if *digit <= 3 { rng.u8(1..=3) } else { *digit };
            }
            grid
        };
        let grids: Vec<Grid> = solved.iter().cycle().take(20_000).map(&mut nearly_full).collect();
        let expected = verdict::count(&mut Dlx::new(), &grids, 100);
        assert!([0, 1, 2, 4].iter().all(|count| expected.contains(count)));
        for mut search in build_all::<Wide>() {
            assert_eq!(verdict::count(&mut *search, &grids, 100), expected);
        }
    }

    #[test]
    fn the_audit_passes_just_the_boards_whose_units_can_all_be_filled() {
        struct Test;
        impl Build for Test {
            type Output = ();
            fn build<L: Lanes>() {
                let mut rng = fastrand::Rng::with_seed(1);
                let mut half = || L::from_words(|_| rng.u64(..));
                let mut candidates = [[[L::NONE; 9]; 9]; 9];
                candidates.as_flattened_mut().as_flattened_mut().fill_with(&mut half);
                let mut boards = vec![[0; 81]; L::COUNT];
                for (cell, digits) in candidates.as_flattened().iter().enumerate() {
                    for digit in 0..9 {
                        digits[digit].for_each(|lane| boards[lane][box_order(cell)] |= 1 << digit);
                    }
                }
                let is_sound = |&lane: &usize| {
                    Unit::all().all(|unit| can_differ(&unit.cells().map(|cell| boards[lane][cell.0]), 0))
                };
                let expected: Vec<_> = (0..L::COUNT).filter(is_sound).collect();
                assert!((16..L::COUNT - 16).contains(&expected.len()), "both kinds of board occur");
                let mut sound = Vec::new();
                audit(&candidates).for_each(|lane| sound.push(lane));
                assert_eq!(sound, expected);
            }
        }
        build_all::<Test>();
    }
}
