//! The solver: recursive backtracking with a row, column and box check.
//!
//! ```text
//! search(board):                                               Solver::search
//!     guess: choose a candidate of an open cell                choose_guess
//!     for the board with it struck, and with it placed:        make_child
//!         strike every candidate that is not valid             propagate, is_valid
//!         if a cell has none, fail; if all have one, count it  Solver::keep_what_lives
//!         otherwise search(that board)                         Solver::search
//! ```
//!
//! Each line runs on 128 to 512 boards at once, one in each lane of a vector. Every value of type `L`
//! is a yes or no for each of them, so `a & b` reads "the boards in which `a` and `b`", and no deduction
//! needs a branch. The lanes hold different puzzles, the branches of one puzzle, or both.

// Cells and digits are coordinates into several arrays at once, which iterators would obscure.
#![allow(clippy::needless_range_loop)]

use crate::boards::counts::SolutionCounts;
use crate::boards::planes::{Candidates, Child, Children};
use crate::boards::stack::Stack;
use crate::boards::summaries::{BoxSummaries, Triads};
use crate::lanes::{Counter, Lanes, Number, each};
use crate::search::guess::Guess;
use crate::search::rectangles::rectangles;
use crate::search::rescue::Rescue;

/// After a guess, the sweeps end once at most this percentage of the boards still moves. Another guess
/// then costs less than another sweep.
pub const MOVING_AFTER_GUESS: usize = 25;

pub struct Solver<L> {
    /// The boards that are being worked on. A placed child takes its parent's place.
    pub boards: Children<L>,
    pub guess: Guess<L>,
    pub summaries: BoxSummaries<L>,
    pub stack: Stack<L>,
    pub counts: SolutionCounts,
    pub rescue: Rescue,
    pub guesses: u64,
    pub most_guesses: u64,
}

/// How the boards stand after their check. A board that is none of these has failed.
struct Checked<L> {
    solved: L,
    /// It has exactly two solutions, which are only to be counted.
    twofold: L,
    open: L,
}

impl<L: Lanes> Solver<L> {
    /// Searches the boards in the lanes, and those on the stack above `floor`. When they no longer fill
    /// the lanes, it returns, and the caller tops them up with older boards.
    ///
    /// A child has fewer candidates than its parent, which bounds the depth.
    pub fn search(&mut self, floor: Option<usize>) {
        while self.guesses < self.most_guesses
            && let Some(parents) =
                self.stack.fill_lanes(floor, &mut self.boards[Child::Placed], &mut self.counts)
        {
            let older = self.stack.height();
            let guessing = self.guess(parents);
            // A board with nothing to guess is its own only child.
            let struck = self.check(Child::Struck, parents);
            let placed = self.check(Child::Placed, guessing);
            self.keep_what_lives(placed, struck);
            self.search(Some(older));
        }
    }

    /// Returns the `parents` that have an open cell to guess in.
    fn guess(&mut self, parents: L) -> L {
        L::kernel(
            #[inline(always)]
            || {
                let candidates = self.boards[Child::Placed].candidates();
                choose_guess(candidates, &mut self.guess);
                if self.counts.is_stuck {
                    self.rescue.prefer_suspects(candidates, &mut self.guess);
                }
                let guessing = parents & self.guess.boards();
                self.guesses += guessing.count() as u64;
                guessing
            },
        )
    }

    /// Makes one child of each of the `parents`, and strikes what candidates it can.
    fn check(&mut self, child: Child, parents: L) -> Checked<L> {
        L::kernel(
            #[inline(always)]
            || {
                make_child(&self.guess, child, &mut self.boards, &mut self.summaries);
                let candidates = self.boards[child].candidates();
                let sweep = propagate(candidates, &mut self.summaries, parents, MOVING_AFTER_GUESS);
                let alive = self.rescue.survivors(candidates, sweep.alive, sweep.open);
                if self.counts.is_stuck {
                    self.rescue.blame(&self.guess, parents & !alive);
                }
                let mut twofold = L::NONE;
                if self.counts.only_counts() {
                    twofold =
                        rectangles(alive & sweep.open & !sweep.moving, candidates, &self.summaries.open);
                }
                Checked { solved: alive & !sweep.open, twofold, open: alive & sweep.open & !twofold }
            },
        )
    }

    /// A child that has failed is dropped, which is all the backtracking there is to do. A solved one is
    /// counted. Each lane goes on with an open child, and if it has two, the struck one goes on the stack.
    fn keep_what_lives(&mut self, placed: Checked<L>, struck: Checked<L>) {
        L::kernel(
            #[inline(always)]
            || {
                // A solution that is to be kept must be unloaded, and a few are not worth that. They stay
                // for a round, and come out as struck children.
                let mut staying = placed.open;
                let mut counted = placed.solved;
                if self.counts.keeps_solutions() {
                    if placed.solved.count() * 8 > placed.open.count() {
                        let boards = self.stack.unload(&self.boards[Child::Placed]);
                        self.counts.add(boards, placed.solved, 1);
                    } else {
                        staying |= placed.solved;
                    }
                    counted = L::NONE;
                }
                // To be counted, a placed child needs only its puzzle, which its twin names too.
                let boards = self.stack.unload(&self.boards[Child::Struck]);
                self.counts.add(boards, counted, 1);
                self.counts.add(boards, placed.twofold, 2);
                self.counts.add(boards, struck.solved, 1);
                self.counts.add(boards, struck.twofold, 2);
                self.stack.go_on(staying, struck.open, &mut self.counts);
            },
        );
    }
}

/// Takes from each parent the digits that this child's cell loses. If one digit is left there, it leaves
/// the cell's peers. The boxes go from last to first, so the first sweep starts with what is in the cache.
#[inline(always)]
pub fn make_child<L: Lanes>(
    guess: &Guess<L>,
    child: Child,
    boards: &mut Children<L>,
    summaries: &mut BoxSummaries<L>,
) {
    let (lost, placed) = guess.lost_and_placed(child);
    for box_index in (0..9).rev() {
        let chosen = guess.cells[box_index];
        let peers = guess.peers_in(box_index);
        for digit in 0..9 {
            let parent = &boards[Child::Placed].candidates()[box_index];
            let places: [L; 9] = each(|cell| {
                parent[cell][digit]
                    .unless_both(chosen[cell], lost[digit])
                    .unless_both(peers[cell], placed[digit])
            });
            summaries.write_before_sweeps(box_index, digit, Triads::of(places));
            for cell in 0..9 {
                boards[child].candidates()[box_index][cell][digit] = places[cell];
            }
        }
        summaries.open[box_index] = each(|cell| guess.open[box_index][cell] & !chosen[cell]);
    }
    boards.copy_puzzles();
}

/// The row, column and box check: in which cells of the box `box_index` is `digit` valid?
///
/// A digit is valid in a row of this box only if the two boxes beside it can hold it in the two
/// other rows, one each. That fails if the digit is placed in the row already, and also if it is
/// merely bound to end up there. Columns work alike. The box's own part is in `cells`, from
/// which [`sweep_box`] strikes each digit that is placed elsewhere in the box.
#[inline(always)]
fn is_valid<L: Lanes>(
    cells: &[[L; 9]; 9],
    summaries: &BoxSummaries<L>,
    box_index: usize,
    digit: usize,
) -> [L; 9] {
    #[inline(always)]
    fn lines_left<L: Lanes>([a, b]: [[L; 3]; 2]) -> [L; 3] {
        [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
    }
    let in_row = lines_left(summaries.rows[box_index / 3][digit]);
    let in_column = lines_left(summaries.columns[box_index % 3][digit]);
    let in_box = |cell: usize| cells[cell][digit];
    each(|cell| in_row[cell / 3] & in_column[cell % 3] & in_box(cell))
}

/// Sweeps the boxes, each seeing what those before it changed, until at most `percent` of the `boards`
/// still move. `summaries` must describe them.
pub fn propagate<L: Lanes>(
    candidates: &mut Candidates<L>,
    summaries: &mut BoxSummaries<L>,
    boards: L,
    percent: usize,
) -> Sweep<L> {
    L::kernel(
        #[inline(always)]
        || {
            let mut alive = boards;
            let mut pass = 1;
            loop {
                let mut sweep = Sweep { alive, open: L::NONE, moving: L::NONE };
                for (box_index, cells) in candidates.iter_mut().enumerate() {
                    sweep_box(cells, summaries, pass, box_index, &mut sweep);
                }
                if (sweep.alive & sweep.open & sweep.moving).count() * 100 <= boards.count() * percent {
                    // The first sweep may have heeded a filled cell only after it had passed its peers.
                    return if pass == 1 { Sweep { moving: L::ALL, ..sweep } } else { sweep };
                }
                alive = sweep.alive;
                pass += 1;
            }
        },
    )
}

/// What a sweep over the nine boxes found.
pub struct Sweep<L> {
    /// Every cell has a candidate, and every box has a place for every digit.
    pub alive: L,
    /// Some cell has several candidates. A board that is alive and not open is solved.
    pub open: L,
    /// It filled a cell, so another sweep may strike more.
    moving: L,
}

/// Strikes candidates from one box, in three steps that each build on the one before.
#[inline(always)]
fn sweep_box<L: Lanes>(
    cells: &mut [[L; 9]; 9],
    summaries: &mut BoxSummaries<L>,
    pass: usize,
    box_index: usize,
    sweep: &mut Sweep<L>,
) {
    // Keep the valid candidates. A digit that is left with one place claims that cell.
    let mut has_several_places = [L::NONE; 9];
    let mut claimed = [L::NONE; 9];
    for digit in 0..9 {
        let places = is_valid(cells, summaries, box_index, digit);
        has_several_places[digit] = Counter::of_nine(places).at_least(2);
        for cell in 0..9 {
            cells[cell][digit] = places[cell];
            claimed[cell] |= places[cell] & !has_several_places[digit];
        }
    }

    // A claimed cell loses its other digits. A cell that is left with one digit has it placed.
    let open = &mut summaries.open[box_index];
    let mut placed = [L::NONE; 9];
    for cell in 0..9 {
        let digits: [L; 9] =
            each(|digit| cells[cell][digit].unless_both(claimed[cell], has_several_places[digit]));
        let counter = Counter::of_nine(digits);
        sweep.alive &= counter.at_least(1);
        sweep.open |= counter.at_least(2);
        sweep.moving |= open[cell] & !counter.at_least(2);
        open[cell] = counter.at_least(2);
        for digit in 0..9 {
            placed[digit] |= digits[digit] & !open[cell];
        }
    }

    // A placed digit leaves the open cells. The last step's losses are worked out again here, which is
    // quicker than storing them. What remains of the digit is noted for the neighbours.
    let open = *open;
    for digit in 0..9 {
        let places: [L; 9] = each(|cell| {
            let unclaimed = cells[cell][digit].unless_both(claimed[cell], has_several_places[digit]);
            unclaimed.unless_both(open[cell], placed[digit])
        });
        let triads = Triads::of(places);
        sweep.alive &= triads.rows[0] | triads.rows[1] | triads.rows[2];
        summaries.write(pass, box_index, digit, triads);
        for cell in 0..9 {
            cells[cell][digit] = places[cell];
        }
    }
}

/// Guesses in an open cell with two candidates, or else three, or else any. Among those it takes the one
/// with the most open peers, where a guess has the most consequences.
#[inline(always)]
fn choose_guess<L: Lanes>(candidates: &Candidates<L>, guess: &mut Guess<L>) {
    let mut has_two = [[L::NONE; 9]; 9];
    let mut has_two_or_three = has_two;
    let mut in_rows = [[Number::<L, 2>::ZERO; 3]; 9];
    let mut in_columns = in_rows;
    for box_index in (0..9).rev() {
        let open = &mut guess.open[box_index];
        for cell in 0..9 {
            let Number([c1, c2, c4, c8]) = Number::count_nine(candidates[box_index][cell]);
            open[cell] = c2 | c4 | c8;
            has_two_or_three[box_index][cell] = c2 & !c4;
            has_two[box_index][cell] = c2 & !c4 & !c1;
        }
        for line in 0..3 {
            in_rows[box_index][line] = Number::count_three(each(|step| open[3 * line + step]));
            in_columns[box_index][line] = Number::count_three(each(|step| open[line + 3 * step]));
        }
    }

    let mut best = Number::<L, 8>::ZERO;
    for box_index in 0..9 {
        let ([left, right], [above, below]) = neighbours(box_index);
        let [top, middle, bottom] = in_rows[box_index];
        let in_box: Number<L, 4> = top.plus::<2, 3>(middle).plus(bottom);
        for row in 0..3 {
            let in_row: Number<L, 3> = in_rows[left][row].plus(in_rows[right][row]);
            let in_box_or_row: Number<L, 4> = in_box.plus(in_row);
            for column in 0..3 {
                let cell = 3 * row + column;
                let in_column: Number<L, 3> = in_columns[above][column].plus(in_columns[below][column]);
                let Number([p1, p2, p4, p8, p16]) = in_box_or_row.plus(in_column);
                let is_open = guess.open[box_index][cell];
                let two = has_two[box_index][cell];
                let two_or_three = has_two_or_three[box_index][cell];
                let rank = Number([p1, p2, p4, p8, p16, two, two_or_three, is_open]);
                guess.cells[box_index][cell] = best.raise_to(rank) & is_open;
            }
        }
    }
    // The best cell is the last one that raised the rank.
    L::keep_first(guess.cells.as_flattened_mut().iter_mut().rev());
    guess.take_lowest_digit(candidates);
}

/// The two other boxes that share rows with a box, and the two that share columns.
#[inline(always)]
fn neighbours(box_index: usize) -> ([usize; 2], [usize; 2]) {
    let band = box_index / 3 * 3;
    ([band + (box_index + 1) % 3, band + (box_index + 2) % 3], [(box_index + 3) % 9, (box_index + 6) % 9])
}
