//! The default solver: recursive backtracking with a row, column and box check.
//!
//! The textbook asks whether one digit is valid in one cell of one board. This asks it of 128
//! to 512 boards at once. Every value of type `L` is a yes or no for each of them, so `a & b` reads
//! "the boards in which `a` and `b`", and no deduction needs a branch.
//!
//! The lanes are filled with different puzzles, with the branches of one puzzle, or with both.
//!
//! From the top: the recursion, [`is_valid`], [`propagate`], the guess, and how puzzles get in.

// Cells and digits are coordinates into several arrays at once, which iterators would obscure.
#![allow(clippy::needless_range_loop)]

use crate::lanes::{Lanes, Number, Tally, each};
use crate::search::board::{Board, Candidates, Guesses, Hand, Load, push_lanes, split_last};
use crate::search::rectangles::rectangles;
use crate::search::rescue::Rescue;
use crate::search::scores::Scores;
use crate::search::{Keep, Quota};

pub struct Solver<L> {
    /// The boards that are being worked on, one in each lane.
    pub hand: Hand<L>,
    pub notes: Notes<L>,
    /// The boards to come back to, deepest last.
    pub waiting: Vec<Board>,
    pub scores: Scores,
    pub rescue: Rescue,
    pub guesses: u64,
}

impl<L: Lanes> Solver<L> {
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
        self.guess(stalled);

        let boards = self.hand.unload();
        if self.scores.is_stuck {
            dead.for_each(|lane| self.rescue.blame(boards[lane].guess()));
        }
        solved.for_each(|lane| self.scores.add(&boards[lane], 1));
        twofold.for_each(|lane| self.scores.add(&boards[lane], 2));
        push_lanes(&mut self.waiting, boards, stalled);
        split_last(&mut self.waiting, stalled.count());
        push_lanes(&mut self.waiting, boards, moving);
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

/// What a sweep over the nine boxes found.
pub struct Sweep<L> {
    /// Every cell has a candidate, and every box has a place for every digit.
    pub alive: L,
    /// Some cell has several candidates. A board that is alive and not open is solved.
    pub open: L,
    /// It filled a cell.
    moving: L,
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
pub struct Notes<L> {
    /// By band and digit: the row triads of two boxes.
    rows: [[[[L; 3]; 2]; 9]; 3],
    /// By stack and digit: the column triads of two boxes.
    columns: [[[[L; 3]; 2]; 9]; 3],
    /// By box and cell: the cell has more than one candidate.
    pub open: [[L; 9]; 9],
}

impl<L: Lanes> Notes<L> {
    pub fn new() -> Self {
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

/// The two other boxes that share rows with a box, and the two that share columns.
#[inline(always)]
fn neighbours(home: usize) -> ([usize; 2], [usize; 2]) {
    let band = home / 3 * 3;
    ([band + (home + 1) % 3, band + (home + 2) % 3], [(home + 3) % 9, (home + 6) % 9])
}

impl<L: Lanes> Solver<L> {
    /// Strikes what candidates it can from the boards in hand, and says how they stand.
    pub fn examine(&mut self, boards: usize) -> Sweep<L> {
        L::kernel(
            #[inline(always)]
            || {
                let candidates = self.hand.candidates();
                let sweep = propagate(candidates, &mut self.notes, boards);
                Sweep { alive: self.rescue.survivors(candidates, sweep.alive, sweep.open), ..sweep }
            },
        )
    }

    /// Notes in each of the `stalled` boards which candidate its children are to differ in.
    #[inline(always)]
    fn guess(&mut self, stalled: L) {
        if stalled.count() > 0 {
            let (candidates, open) = (self.hand.candidates(), &self.notes.open);
            let guesses = match self.scores.is_stuck {
                false => choose_cell(candidates, open),
                true => self.rescue.choose_suspect(candidates, open),
            };
            self.hand.set_guesses(stalled, guesses);
            self.guesses += stalled.count() as u64;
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

    /// Counts the solutions of `puzzles`, which `load` takes in hand.
    pub fn run<P>(&mut self, puzzles: &[P], load: Load<L, P>, quota: Quota, keep: Keep) -> Vec<u64> {
        (self.scores, self.rescue) = (Scores::new(puzzles.len(), quota), Rescue::NONE);
        for (index, chunk) in puzzles.chunks(L::COUNT).enumerate() {
            let is_last = (index + 1) * L::COUNT >= puzzles.len();
            let least = if is_last { 1 } else { L::COUNT };
            load(&mut self.hand, chunk, index * L::COUNT);
            self.search(chunk.len(), 0, least);
            self.hand.drain_solutions(&mut self.scores.kept, least, &mut *keep);
        }
        std::mem::take(&mut self.scores.counts)
    }
}
