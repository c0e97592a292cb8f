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

use std::cmp::Reverse;

use crate::boards::Puzzles;
use crate::boards::board::{Board, box_order};
use crate::boards::counts::{Quota, SolutionCounts};
use crate::boards::planes::{Candidates, Cells, Child, Children};
use crate::boards::stack::Stack;
use crate::boards::summaries::{BoxSummaries, Triads};
use crate::grid::{CELLS, Grid, Unit};
use crate::lanes::{Counter, Lanes, Number, each, ones};

/// New puzzles are swept without a guess until at most this percentage of them still moves.
const MOVING_AT_FIRST: usize = 10;

/// After a guess, the sweeps end once at most this percentage of the boards still moves. Another guess
/// then costs less than another sweep.
const MOVING_AFTER_GUESS: usize = 25;

/// The guesses after which the search in order gives a puzzle up. It has only one lane for it, so
/// going on would take longer than putting questions to the usual search.
const MOST_GUESSES_IN_ORDER: u32 = 256;

/// Receives a puzzle's index and one of its solutions.
pub type Keep<'a> = &'a mut dyn FnMut(usize, &Grid);

/// The guesses that have been made, and how many may be.
#[derive(Clone, Copy)]
pub struct Budget {
    pub guesses: u64,
    pub most_guesses: u64,
}

pub struct Solver<L> {
    /// The boards that are being worked on. A placed child takes its parent's place.
    boards: Children<L>,
    guess: Guess<L>,
    summaries: BoxSummaries<L>,
    stack: Stack<L>,
    counts: SolutionCounts,
    rescue: Rescue,
    budget: Budget,
}

/// How the boards stand after their check. A board that is none of these has failed.
struct Checked<L> {
    solved: L,
    /// It has exactly two solutions, which are only to be counted.
    twofold: L,
    open: L,
}

impl<L: Lanes> Solver<L> {
    pub fn new() -> Self {
        Self {
            boards: Children::EMPTY,
            guess: Guess::NONE,
            summaries: BoxSummaries::EMPTY,
            stack: Stack::new(),
            counts: SolutionCounts::default(),
            rescue: Rescue::NONE,
            budget: Budget { guesses: 0, most_guesses: 0 },
        }
    }

    /// The number of solutions of each puzzle, at most `quota.count`.
    pub fn count(&mut self, puzzles: &Puzzles, quota: Quota, budget: &mut Budget, keep: Keep) -> Vec<u64> {
        self.budget = *budget;
        self.counts.start(puzzles.len(), quota);
        self.rescue = Rescue::NONE;
        self.stack.clear();
        for first in (0..puzzles.len()).step_by(L::COUNT) {
            self.boards[Child::Placed].load(puzzles, first, &mut self.stack.transposer);
            self.admit(puzzles.len() - first, first, keep);
        }
        self.search(None);
        *budget = self.budget;
        self.hand_over_kept(keep);
        std::mem::take(&mut self.counts.found)
    }

    /// Sweeps so many new puzzles, numbered from `first`. That settles most; the others await the search.
    fn admit(&mut self, puzzles: usize, first: usize, keep: Keep) {
        L::kernel(
            #[inline(always)]
            || {
                let planes = &mut self.boards[Child::Placed];
                self.summaries.describe(planes.candidates());
                let sweep =
                    propagate(planes.candidates(), &mut self.summaries, L::first(puzzles), MOVING_AT_FIRST);
                let solved = sweep.alive & !sweep.open;
                let open = sweep.alive & sweep.open;
                solved.for_each(|lane| self.counts.found[first + lane] = 1);

                let kept = if self.counts.keeps_solutions() { solved } else { L::NONE };
                if kept.count() > 0 {
                    planes.candidates_to_grids(kept);
                }
                if (kept | open).count() > 0 {
                    let boards = self.stack.unload(planes);
                    kept.for_each(|lane| keep(first + lane, &boards[lane].grid()));
                    self.stack.push_unstarted(open);
                }
            },
        );
    }

    fn hand_over_kept(&mut self, keep: Keep) {
        let planes = &mut self.boards[Child::Placed];
        for boards in self.counts.kept.chunks(L::COUNT) {
            self.stack.transposer.packed[..boards.len()].copy_from_slice(boards);
            self.stack.transposer.load(&mut planes.0, L::ALL);
            planes.candidates_to_grids(L::ALL);
            for board in &self.stack.unload(planes)[..boards.len()] {
                keep(board.puzzle(), &board.grid());
            }
        }
        self.counts.kept.clear();
    }

    /// Searches the boards in the lanes, and those on the stack above `floor`. When they no longer fill
    /// the lanes, it returns, and the caller tops them up with older boards.
    ///
    /// A child has fewer candidates than its parent, which bounds the depth.
    fn search(&mut self, floor: Option<usize>) {
        while self.budget.guesses < self.budget.most_guesses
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
                self.budget.guesses += guessing.count() as u64;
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

    /// Keeps the smallest solutions of `puzzles`, but for the puzzles that take too many guesses.
    pub fn search_in_order(&mut self, puzzles: &Puzzles, budget: &mut Budget, keep: Keep) {
        self.budget = *budget;
        let mut unstarted = Vec::new();
        for first in (0..puzzles.len()).step_by(L::COUNT) {
            let planes = &mut self.boards[Child::Placed];
            planes.load(puzzles, first, &mut self.stack.transposer);
            unstarted.extend(&self.stack.unload(planes)[..L::COUNT.min(puzzles.len() - first)]);
        }
        L::kernel(
            #[inline(always)]
            || self.search_boards_in_order(unstarted),
        );
        *budget = self.budget;
        self.hand_over_kept(keep);
    }

    #[inline(always)]
    fn search_boards_in_order(&mut self, mut unstarted: Vec<Board>) {
        let mut guesses = vec![0; unstarted.len()];
        let mut stacks: Vec<Vec<Board>> = vec![Vec::new(); L::COUNT.min(unstarted.len())];
        let mut staying = L::NONE;
        loop {
            let arriving = (L::first(stacks.len()) & !staying).filter(|lane| {
                let Some(board) = stacks[lane].pop().or_else(|| unstarted.pop()) else { return false };
                self.stack.transposer.packed[lane] = board;
                true
            });
            if (staying | arriving).count() == 0 {
                return;
            }
            self.stack.transposer.load(&mut self.boards[Child::Placed].0, arriving);
            let candidates = self.boards[Child::Placed].candidates();
            self.summaries.describe(candidates);
            let sweep = propagate(candidates, &mut self.summaries, staying | arriving, MOVING_AFTER_GUESS);
            let alive = self.rescue.survivors(candidates, sweep.alive, sweep.open);
            self.guess.take_first_open(candidates, &self.summaries.open);
            self.budget.guesses += (alive & sweep.open).count() as u64;
            for child in [Child::Struck, Child::Placed] {
                make_child(&self.guess, child, &mut self.boards, &mut self.summaries);
            }

            // A solved board has no guess, so it is its own struck child.
            let struck = self.stack.unload(&self.boards[Child::Struck]);
            (alive & !sweep.open).for_each(|lane| self.counts.kept.push(struck[lane]));
            staying = (alive & sweep.open).filter(|lane| {
                stacks[lane].push(struck[lane]);
                guesses[struck[lane].puzzle()] += 1;
                guesses[struck[lane].puzzle()] <= MOST_GUESSES_IN_ORDER
            });
            (alive & !staying).for_each(|lane| stacks[lane].clear());
        }
    }
}

/// Takes from each parent the digits that this child's cell loses. If one digit is left there, it leaves
/// the cell's peers. The boxes go from last to first, so the first sweep starts with what is in the cache.
#[inline(always)]
fn make_child<L: Lanes>(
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
fn propagate<L: Lanes>(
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
struct Sweep<L> {
    /// Every cell has a candidate, and every box has a place for every digit.
    alive: L,
    /// Some cell has several candidates. A board that is alive and not open is solved.
    open: L,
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

/// A board with no open cell has no cell and no digit set.
struct Guess<L> {
    /// The cells that had several candidates.
    open: Cells<L>,
    /// Set for the one cell that is chosen.
    cells: Cells<L>,
    /// Set for the one digit that is guessed.
    digit: [L; 9],
    /// Set for the chosen cell's other candidates.
    others: [L; 9],
    /// Set for the row and the column of the chosen cell.
    rows: [L; 9],
    columns: [L; 9],
}

impl<L: Lanes> Guess<L> {
    const NONE: Self = {
        let none = [L::NONE; 9];
        Self { open: [none; 9], cells: [none; 9], digit: none, others: none, rows: none, columns: none }
    };

    /// Completes a guess whose cells are chosen.
    #[inline(always)]
    fn take_lowest_digit(&mut self, candidates: &Candidates<L>) {
        self.take_digit(candidates, [L::ALL; 9]);
    }

    /// As [`Self::take_lowest_digit`], but takes the lowest of the `allowed` digits.
    #[inline(always)]
    fn take_digit(&mut self, candidates: &Candidates<L>, allowed: [L; 9]) {
        let mut digits = [L::NONE; 9];
        let mut rows = [L::NONE; 9];
        let mut columns = [L::NONE; 9];
        for (box_index, (chosen, cells)) in self.cells.iter().zip(candidates).enumerate() {
            for (cell, (&is_chosen, candidates)) in chosen.iter().zip(cells).enumerate() {
                digits = each(|digit| digits[digit] | is_chosen & candidates[digit]);
                rows[box_index / 3 * 3 + cell / 3] |= is_chosen;
                columns[box_index % 3 * 3 + cell % 3] |= is_chosen;
            }
        }
        self.digit = each(|digit| digits[digit] & allowed[digit]);
        L::keep_first(&mut self.digit);
        self.others = each(|digit| digits[digit] & !self.digit[digit]);
        self.rows = rows;
        self.columns = columns;
    }

    /// Guesses the lowest candidate of the first open cell in reading order.
    #[inline(always)]
    fn take_first_open(&mut self, candidates: &Candidates<L>, open: &Cells<L>) {
        self.open = *open;
        let mut seen = L::NONE;
        for cell in (0..CELLS).map(box_order) {
            self.cells.as_flattened_mut()[cell] = open.as_flattened()[cell] & !seen;
            seen |= open.as_flattened()[cell];
        }
        self.take_lowest_digit(candidates);
    }

    /// The boards that have a guess.
    #[inline(always)]
    fn boards(&self) -> L {
        Counter::of_nine(self.digit).at_least(1)
    }

    /// The digits that the chosen cell loses in this child, and the digit that it is left with, if only one.
    #[inline(always)]
    fn lost_and_placed(&self, child: Child) -> ([L; 9], [L; 9]) {
        match child {
            Child::Placed => (self.others, self.digit),
            Child::Struck => {
                let stays_open = Counter::of_nine(self.others).at_least(2);
                (self.digit, each(|digit| self.others[digit] & !stays_open))
            }
        }
    }

    /// The cells of a box that share a unit with the chosen cell.
    #[inline(always)]
    fn peers_in(&self, box_index: usize) -> [L; 9] {
        let chosen = self.cells[box_index];
        let in_box = Counter::of_nine(chosen).at_least(1);
        let (top, left) = (box_index / 3 * 3, box_index % 3 * 3);
        each(|cell| (self.rows[top + cell / 3] | self.columns[left + cell % 3] | in_box) & !chosen[cell])
    }
}

/// The `stalled` boards that have just four open cells, and so exactly two solutions.
///
/// Unless a box holds a digit twice, the last sweep has checked every candidate against every filled
/// cell. Then no open cell is alone in its row or column, so the four are the corners of a rectangle
/// with the same two candidates, which fit either way round.
#[inline(always)]
fn rectangles<L: Lanes>(stalled: L, candidates: &Candidates<L>, open: &Cells<L>) -> L {
    let mut rectangles = stalled & !Counter::<L, 5>::of(open.as_flattened()).at_least(5);
    if rectangles.count() > 0 {
        for (cells, open) in candidates.iter().zip(open) {
            for digit in 0..9 {
                let placed: [L; 9] = each(|cell| cells[cell][digit] & !open[cell]);
                rectangles &= !Counter::of_nine(placed).at_least(2);
            }
        }
    }
    rectangles
}

/// The checks without a solution before boards are audited.
///
/// An audit costs several checks and seldom helps a search that is merely hard. At this pace it
/// adds little to such a search, and a search that is stuck loses only a few thousand guesses.
const PATIENCE: u32 = 24;

struct Rescue {
    /// The checks since the last solution, or the last audit that came to little.
    barren_checks: u32,
    /// How many boards have lately died of a guess at each candidate.
    deaths: [u32; 9 * CELLS],
    stuck_rounds: u32,
}

impl Rescue {
    const NONE: Self = Self { barren_checks: 0, deaths: [0; 9 * CELLS], stuck_rounds: 0 };

    /// The `alive` boards that pass the audit, if one is due. It waits until solutions have
    /// stopped coming, and goes on for as long as it finds many boards to drop.
    #[inline(always)]
    fn survivors<L: Lanes>(&mut self, candidates: &Candidates<L>, alive: L, open: L) -> L {
        let is_barren = (alive & !open).count() == 0;
        self.barren_checks = if is_barren { self.barren_checks + 1 } else { 0 };
        if self.barren_checks < PATIENCE {
            return alive;
        }
        let survivors = alive & audit(candidates);
        if survivors.count() * 4 > alive.count() * 3 {
            self.barren_checks = 0;
        }
        survivors
    }

    /// Counts the `dead` children against their guesses.
    ///
    /// A sparse grid can be impossible for a reason that lies in a few cells. Any fixed rule for the
    /// guess will, on some such grid, try every way to fill the rest and run into those cells anew
    /// each time. The guesses that keep killing boards show where they are.
    #[inline(always)]
    fn blame<L: Lanes>(&mut self, guess: &Guess<L>, dead: L) {
        for (deaths, &is_chosen) in self.deaths.chunks_mut(9).zip(guess.cells.as_flattened()) {
            if (is_chosen & dead).count() > 0 {
                for (deaths, &digit) in deaths.iter_mut().zip(&guess.digit) {
                    *deaths += (is_chosen & digit & dead).count() as u32;
                }
            }
        }
    }

    /// Moves each guess to the deadliest candidate that is one of two: of the digits of its cell, or of the
    /// places of its digit in the box. Then both children place a digit. A board with no such candidate
    /// guesses in its first open cell, which gets sparse pencil marks unstuck more often than the usual guess.
    #[inline(always)]
    fn prefer_suspects<L: Lanes>(&mut self, candidates: &Candidates<L>, guess: &mut Guess<L>) {
        let open = guess.open;
        guess.take_first_open(candidates, &open);
        let mut forks = *candidates;
        for ((forks, cells), open) in forks.iter_mut().zip(candidates).zip(&guess.open) {
            let two_places: [L; 9] =
                each(|digit| Counter::<L, 3>::of(&each::<L, 9>(|cell| cells[cell][digit])).exactly(2));
            for cell in 0..9 {
                let two_digits = Counter::<L, 3>::of(&cells[cell]).exactly(2);
                for digit in 0..9 {
                    forks[cell][digit] &= two_digits | two_places[digit] & open[cell];
                }
            }
        }
        let mut moved = L::NONE;
        let mut cells = [L::NONE; CELLS];
        let mut digits = [L::NONE; 9];
        for suspect in self.suspects() {
            let boards = forks.as_flattened().as_flattened()[suspect] & !moved;
            cells[suspect / 9] |= boards;
            digits[suspect % 9] |= boards;
            moved |= boards;
        }
        for (chosen, suspect) in guess.cells.as_flattened_mut().iter_mut().zip(cells) {
            *chosen = moved.select(suspect, *chosen);
        }
        guess.take_digit(candidates, each(|digit| digits[digit] | !moved));
    }

    /// Every candidate, the deadliest first. Ties fall differently in each round, so all get a trial.
    fn suspects(&mut self) -> Vec<usize> {
        self.stuck_rounds = self.stuck_rounds.wrapping_add(1);
        if self.stuck_rounds.is_multiple_of(16) {
            self.deaths.iter_mut().for_each(|deaths| *deaths /= 2);
        }
        let scramble = self.stuck_rounds.wrapping_mul(0x9e37_79b9);
        let mut suspects: Vec<_> = (0..9 * CELLS).collect();
        suspects.sort_by_cached_key(|&suspect| {
            (Reverse(self.deaths[suspect]), scramble.wrapping_mul(suspect as u32))
        });
        suspects
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{Build, build_all};

    /// Whether `cells` can take different digits, none of them `taken`.
    fn can_differ(cells: &[u16], taken: u16) -> bool {
        let [cell, rest @ ..] = cells else { return true };
        ones((cell & !taken).into()).any(|digit| can_differ(rest, taken | 1 << digit))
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
                    for (digit, lanes) in digits.iter().enumerate() {
                        lanes.for_each(|lane| boards[lane][box_order(cell)] |= 1 << digit);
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
