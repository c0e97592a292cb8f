//! The solver: recursive backtracking with a row, column and box check.
//!
//! ```text
//! search(board):                                               Solver::search
//!     guess: choose a digit, and a cell or a triad for it      Solver::guess
//!     for the board with it struck, and with it placed:        make_child
//!         strike every candidate that is not valid             propagate, is_valid
//!         if a cell has none, fail; if all have one, count it  Solver::keep_what_lives
//!         otherwise search(that board)                         Solver::search
//! ```
//!
//! Each line runs on 128 to 512 boards at once, one in each lane of a vector. Every value of type `L`
//! is a yes or no for each of them, so `a & b` reads "the boards in which `a` and `b`", and no deduction
//! needs a branch. The lanes hold different puzzles, the branches of one puzzle, or both. A round is
//! one guess in every lane.

// Cells and digits are coordinates into several arrays at once, which iterators would obscure.
#![allow(clippy::needless_range_loop)]

use std::mem::take;

use crate::boards::Puzzles;
use crate::boards::board::{Board, INDEX, box_order};
use crate::boards::counts::{Quota, SolutionCounts};
use crate::boards::planes::{Candidates, Cells, Child, Children, InBox, Planes};
use crate::boards::stack::Stack;
use crate::boards::summaries::{BoxSummaries, Triads};
use crate::grid::{CELLS, Grid, Unit};
use crate::lanes::{Counter, Lanes, Number, each, kernel, ones};

/// New puzzles are swept without a guess until at most this percentage of them still moves.
const MOVING_AT_FIRST: usize = 10;

/// After a guess, the sweeps end once at most this percentage of the boards still moves. Another guess
/// then costs less than another sweep.
const MOVING_AFTER_GUESS: usize = 25;

/// A search is deep while more boards than this have failed for each puzzle and each solution.
const FAILURES_WHEN_DEEP: u64 = 10;

/// The checks without a solution before boards are audited. An audit costs several checks, and seldom
/// helps a search that is merely hard.
const CHECKS_BEFORE_AUDIT: u32 = 32;

/// The guesses after which the search in order gives a puzzle up. It has only one lane for it, so
/// going on would take longer than putting questions to the usual search.
const MOST_GUESSES_IN_ORDER: u32 = 256;

/// Receives a puzzle's index and one of its solutions.
pub type Keep<'a> = &'a mut dyn FnMut(usize, &Grid);

/// Where to guess.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rule {
    /// In bands while the search is deep, and otherwise in cells.
    #[default]
    ByDepth,
    Cells,
    Bands,
    /// In bands, and one digit after another. It soon fails if the first few digits do not fit together.
    Digits,
}

/// How one run of the solver guesses, and how far it goes.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub quota: Quota,
    pub rule: Rule,
    /// A puzzle is given up as stuck once it has taken so many rounds, and one more for each solution.
    pub patience: u64,
    /// The run ends, with unfinished counts, after so many guesses in all.
    pub most_guesses: u64,
}

pub struct Outcome {
    /// The solutions of each puzzle, up to the quota.
    pub counts: Vec<u64>,
    /// The puzzles that were given up. Their counts mean nothing, and none of their solutions was kept.
    pub stuck: Vec<usize>,
    pub guesses: u64,
}

pub struct Solver<L> {
    /// The boards that are being worked on. A placed child takes its parent's place.
    boards: Children<L>,
    guess: Guess<L>,
    summaries: BoxSummaries<L>,
    stack: Stack<L>,
    counts: SolutionCounts,
    settings: Settings,
    /// The checks since the last solution, or the last audit that came to little.
    barren_checks: u32,
    failures: u64,
    guesses: u64,
}

/// How the boards stand after their check. A board that is none of these has failed.
struct Checked<L> {
    solved: L,
    /// It has exactly two solutions, which are only to be counted.
    twofold: L,
    open: L,
}

impl<L: Lanes> Solver<L> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            boards: Children { placed: Planes::EMPTY, struck: Planes::EMPTY },
            guess: Guess::NONE,
            summaries: BoxSummaries::EMPTY,
            stack: Stack::new(),
            counts: SolutionCounts::default(),
            settings: Settings::default(),
            barren_checks: 0,
            failures: 0,
            guesses: 0,
        })
    }

    /// Counts the solutions of each puzzle, and hands those that the quota asks for to `keep`.
    pub fn count(&mut self, puzzles: &Puzzles, settings: Settings, keep: Keep) -> Outcome {
        self.settings = settings;
        self.barren_checks = 0;
        self.failures = 0;
        self.counts.start(puzzles.len(), settings.quota, settings.patience);
        self.stack.clear();
        for first in (0..puzzles.len()).step_by(L::COUNT) {
            self.boards.placed.load(puzzles, first, &mut self.stack.transposer);
            self.admit(puzzles.len() - first, first, keep);
        }
        self.search(None);
        let stuck = take(&mut self.counts.stuck);
        self.counts.kept.retain(|board| !stuck.contains(&board.puzzle()));
        self.hand_over_kept(keep);
        Outcome { counts: take(&mut self.counts.found), stuck, guesses: take(&mut self.guesses) }
    }

    /// Sweeps so many new puzzles, numbered from `first`. That settles most; the others await the search.
    fn admit(&mut self, puzzles: usize, first: usize, keep: Keep) {
        kernel!(L, {
            let planes = &mut self.boards.placed;
            self.summaries.describe(planes.candidates());
            let sweep =
                propagate(planes.candidates(), &mut self.summaries, L::first(puzzles), MOVING_AT_FIRST);
            let solved = sweep.alive & !sweep.open;
            let open = sweep.alive & sweep.open;
            solved.for_each(|lane| self.counts.found[first + lane] = 1);

            let kept = if self.settings.quota.keep > 0 { solved } else { L::NONE };
            if kept.count() > 0 {
                planes.candidates_to_grids(kept);
            }
            if (kept | open).count() > 0 {
                let boards = self.stack.unload(planes);
                kept.for_each(|lane| keep(first + lane, &boards[lane].grid()));
                self.stack.push_unstarted(open);
            }
        });
    }

    fn hand_over_kept(&mut self, keep: Keep) {
        let planes = &mut self.boards.placed;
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
        while self.guesses < self.settings.most_guesses
            && let Some(parents) = self.stack.fill_lanes(floor, &mut self.boards.placed, &mut self.counts)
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

    /// Returns the `parents` that have something to guess.
    fn guess(&mut self, parents: L) -> L {
        let is_deep = self.failures > FAILURES_WHEN_DEEP * (self.stack.started + self.counts.solutions);
        let candidates = self.boards.placed.candidates();
        match self.settings.rule {
            Rule::ByDepth if !is_deep => guess_in_cell(candidates, &mut self.guess),
            Rule::Cells => guess_in_cell(candidates, &mut self.guess),
            rule => guess_in_band(candidates, &mut self.guess, rule == Rule::Digits),
        }
        let guessing = parents & self.guess.boards;
        self.guesses += guessing.count() as u64;
        guessing
    }

    /// Makes one child of each of the `parents`, and strikes what candidates it can.
    fn check(&mut self, child: Child, parents: L) -> Checked<L> {
        kernel!(L, {
            make_child(&self.guess, child, &mut self.boards, &mut self.summaries);
            let Sweep { alive, open, moving } = self.deduce(child, parents);
            self.failures += (parents & !alive).count() as u64;
            let mut twofold = L::NONE;
            if self.settings.quota.keep == 0 && self.settings.quota.count > 1 {
                twofold =
                    rectangles(alive & open & !moving, self.boards.candidates(child), &self.summaries.open);
            }
            Checked { solved: alive & !open, twofold, open: alive & open & !twofold }
        })
    }

    /// Sweeps the `boards`. Once solutions have stopped coming, it audits them too, for as long as that
    /// makes many of them fail.
    #[inline(always)]
    fn deduce(&mut self, child: Child, boards: L) -> Sweep<L> {
        let candidates = self.boards.candidates(child);
        let mut sweep = propagate(candidates, &mut self.summaries, boards, MOVING_AFTER_GUESS);
        let is_barren = (sweep.alive & !sweep.open).count() == 0;
        self.barren_checks = if is_barren { self.barren_checks + 1 } else { 0 };
        if self.barren_checks >= CHECKS_BEFORE_AUDIT {
            let audited = sweep.alive.count();
            sweep.alive &= kernel!(L, audit(candidates));
            if sweep.alive.count() * 4 > audited * 3 {
                self.barren_checks = 0;
            }
        }
        sweep
    }

    /// A child that has failed is dropped, which is all the backtracking there is to do. A solved one is
    /// counted. Each lane goes on with an open child, and if it has two, the struck one goes on the stack.
    fn keep_what_lives(&mut self, placed: Checked<L>, struck: Checked<L>) {
        kernel!(L, {
            // A solution that is to be kept must be unloaded, and a few are not worth that. They stay
            // for a round, and come out as struck children.
            let mut staying = placed.open;
            let mut counted = placed.solved;
            if self.settings.quota.keep > 0 {
                if placed.solved.count() * 8 > placed.open.count() {
                    let boards = self.stack.unload(&self.boards.placed);
                    self.counts.add(boards, placed.solved, 1);
                } else {
                    staying |= placed.solved;
                }
                counted = L::NONE;
            }
            // To be counted, a placed child needs only its puzzle, which its twin names too.
            let boards = self.stack.unload(&self.boards.struck);
            self.counts.add(boards, counted, 1);
            self.counts.add(boards, placed.twofold, 2);
            self.counts.add(boards, struck.solved, 1);
            self.counts.add(boards, struck.twofold, 2);
            self.stack.keep_open(staying, struck.open, &mut self.counts);
        });
    }

    /// Keeps the smallest solution of each puzzle that takes few guesses, and returns the guesses.
    pub fn search_in_order(&mut self, puzzles: &Puzzles, keep: Keep) -> u64 {
        let mut unstarted = Vec::new();
        for first in (0..puzzles.len()).step_by(L::COUNT) {
            self.boards.placed.load(puzzles, first, &mut self.stack.transposer);
            unstarted.extend(&self.stack.unload(&self.boards.placed)[..L::COUNT.min(puzzles.len() - first)]);
        }
        kernel!(L, self.search_boards_in_order(unstarted));
        self.hand_over_kept(keep);
        take(&mut self.guesses)
    }

    /// Each lane has one puzzle and its own stack, so the first solution that it meets is the smallest.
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
            self.stack.transposer.load(&mut self.boards.placed.0, arriving);
            self.summaries.describe(self.boards.placed.candidates());
            let Sweep { alive, open, .. } = self.deduce(Child::Placed, staying | arriving);
            choose_first_open(&self.summaries.open, &mut self.guess.cell);
            split_cell(self.boards.placed.candidates(), &mut self.guess);
            self.guesses += (alive & open).count() as u64;
            for child in [Child::Struck, Child::Placed] {
                make_child(&self.guess, child, &mut self.boards, &mut self.summaries);
            }

            // A solved board has no guess, so it is its own struck child.
            let struck = self.stack.unload(&self.boards.struck);
            (alive & !open).for_each(|lane| self.counts.kept.push(struck[lane]));
            staying = (alive & open).filter(|lane| {
                stacks[lane].push(struck[lane]);
                guesses[struck[lane].puzzle()] += 1;
                guesses[struck[lane].puzzle()] <= MOST_GUESSES_IN_ORDER
            });
            (alive & !staying).for_each(|lane| stacks[lane].clear());
        }
    }
}

/// Takes from each parent what this child loses. The boxes go from last to first, so the first sweep
/// starts with what is in the cache.
#[inline(always)]
fn make_child<L: Lanes>(
    guess: &Guess<L>,
    child: Child,
    boards: &mut Children<L>,
    summaries: &mut BoxSummaries<L>,
) {
    let losses = &guess.losses[child as usize];
    for box_index in (0..9).rev() {
        let chosen = guess.cell[box_index];
        let Triads { rows, columns } = losses.triads[box_index];
        let in_triads: [L; 9] = each(|cell| (rows[cell / 3] | columns[cell % 3]) & !chosen[cell]);
        for digit in 0..9 {
            let parent = &boards.placed.candidates()[box_index];
            let places: [L; 9] = each(|cell| {
                parent[cell][digit]
                    .unless_both(chosen[cell], losses.in_cell[digit])
                    .unless_both(in_triads[cell], losses.in_triads[digit])
            });
            summaries.write_before_sweeps(box_index, digit, Triads::of(places));
            for cell in 0..9 {
                boards.candidates(child)[box_index][cell][digit] = places[cell];
            }
        }
    }
    // Both children belong to their parent's puzzle.
    boards.struck.0[INDEX..].copy_from_slice(&boards.placed.0[INDEX..]);
}

/// The row, column and box check: in which cells of the box `box_index` is `digit` valid?
///
/// A digit is valid in a row of this box only if the two boxes beside it can hold it in the two
/// other rows, one each. That fails if the digit is placed in the row already, and also if it is
/// merely bound to end up there. Columns work alike. The box's own part is in `cells`, from
/// which [`sweep_box`] strikes each digit that is placed elsewhere in the box.
#[inline(always)]
fn is_valid<L: Lanes>(cells: &InBox<L>, others: &BoxSummaries<L>, box_index: usize, digit: usize) -> [L; 9] {
    let in_row = lines_left(others.rows[box_index / 3][digit]);
    let in_column = lines_left(others.columns[box_index % 3][digit]);
    let in_box = |cell: usize| cells[cell][digit];
    each(|cell| in_row[cell / 3] & in_column[cell % 3] & in_box(cell))
}

/// The lines of a band that are left to one box, if the two others hold a digit in the lines `a` and `b`.
#[inline(always)]
fn lines_left<L: Lanes>([a, b]: [[L; 3]; 2]) -> [L; 3] {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

/// Sweeps the boxes, each seeing what those before it changed, until at most `percent` of the `boards`
/// still move. `summaries` must describe them.
fn propagate<L: Lanes>(
    candidates: &mut Candidates<L>,
    summaries: &mut BoxSummaries<L>,
    boards: L,
    percent: usize,
) -> Sweep<L> {
    kernel!(L, {
        let mut alive = boards;
        let mut pass = 1;
        loop {
            let mut sweep = Sweep { alive, open: L::NONE, moving: L::NONE };
            for (box_index, cells) in candidates.iter_mut().enumerate() {
                sweep_box(cells, summaries, pass, box_index, &mut sweep);
            }
            if pass == 1 {
                sweep.moving = L::ALL;
            }
            if (sweep.alive & sweep.open & sweep.moving).count() * 100 <= boards.count() * percent {
                return sweep;
            }
            alive = sweep.alive;
            pass += 1;
        }
    })
}

/// What a sweep over the nine boxes found.
struct Sweep<L> {
    /// Every cell has a candidate, every box has a place for every digit, and no cell must hold two digits.
    alive: L,
    /// Some cell has several candidates. A board that is alive and not open is solved.
    open: L,
    /// It filled a cell, so another sweep may strike more. A first sweep cannot tell, and says yes.
    moving: L,
}

/// Strikes candidates from one box, in three steps that each build on the one before.
#[inline(always)]
fn sweep_box<L: Lanes>(
    cells: &mut InBox<L>,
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

    // A claimed cell loses its other digits, and fails if two claim it. A cell's last digit is placed.
    let open = &mut summaries.open[box_index];
    let mut placed = [L::NONE; 9];
    for cell in 0..9 {
        let digits: [L; 9] =
            each(|digit| cells[cell][digit].unless_both(claimed[cell], has_several_places[digit]));
        let counter = Counter::of_nine(digits);
        sweep.alive = (sweep.alive & counter.at_least(1)).unless_both(claimed[cell], counter.at_least(2));
        sweep.open |= counter.at_least(2);
        sweep.moving |= open[cell] & !counter.at_least(2);
        open[cell] = counter.at_least(2);
        for digit in 0..9 {
            // Only a doomed board places a digit twice, so `^` will do, which Apple's CPUs fuse with `& !`.
            placed[digit] = placed[digit] ^ digits[digit] & !open[cell];
        }
        if !L::FUSES {
            cells[cell] = digits;
        }
    }

    // A placed digit leaves the open cells, and the box's summary gets what remains of it. Where one
    // instruction can repeat the last step's losses, that is quicker than storing them.
    let open = *open;
    let claimed = if L::FUSES { claimed } else { [L::NONE; 9] };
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

/// What each board's two children lose. Every solution of the board is left in just one of them.
struct Guess<L> {
    /// The boards that have something to guess.
    boards: L,
    /// Set for the cell that is guessed in, if any.
    cell: Cells<L>,
    /// By child.
    losses: [Losses<L>; 2],
}

#[derive(Clone, Copy)]
struct Losses<L> {
    /// The digits that leave the guess's cell.
    in_cell: [L; 9],
    /// The digit that leaves the other cells of the `triads`.
    in_triads: [L; 9],
    /// By box.
    triads: [Triads<L>; 9],
}

impl<L: Lanes> Guess<L> {
    const NONE: Self = {
        let none = [L::NONE; 9];
        let losses = Losses { in_cell: none, in_triads: none, triads: [Triads::NONE; 9] };
        Self { boards: L::NONE, cell: [none; 9], losses: [losses; 2] }
    };
}

/// Guesses in an open cell with two candidates, or else three, or else any. Among those it takes the one
/// with the most open peers, where a guess has the most consequences.
fn guess_in_cell<L: Lanes>(candidates: &Candidates<L>, guess: &mut Guess<L>) {
    kernel!(L, {
        let mut is_open = [[L::NONE; 9]; 9];
        let mut has_two = [[L::NONE; 9]; 9];
        let mut has_two_or_three = has_two;
        let mut in_rows = [[Number::<L, 2>::ZERO; 3]; 9];
        let mut in_columns = in_rows;
        for box_index in (0..9).rev() {
            let open = &mut is_open[box_index];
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
                    let is_open = is_open[box_index][cell];
                    let two = has_two[box_index][cell];
                    let two_or_three = has_two_or_three[box_index][cell];
                    let rank = Number([p1, p2, p4, p8, p16, two, two_or_three, is_open]);
                    guess.cell[box_index][cell] = best.raise_to(rank) & is_open;
                }
            }
        }
        // The best cell is the last one that raised the rank.
        L::keep_first(guess.cell.as_flattened_mut().iter_mut().rev());
        split_cell(candidates, guess);
    });
}

/// The two other boxes that share rows with a box, and the two that share columns.
#[inline(always)]
fn neighbours(box_index: usize) -> ([usize; 2], [usize; 2]) {
    let band = box_index / 3 * 3;
    ([band + (box_index + 1) % 3, band + (box_index + 2) % 3], [(box_index + 3) % 9, (box_index + 6) % 9])
}

/// Chooses the first open cell in reading order.
#[inline(always)]
fn choose_first_open<L: Lanes>(open: &Cells<L>, chosen: &mut Cells<L>) {
    let mut seen = L::NONE;
    for cell in (0..CELLS).map(box_order) {
        chosen.as_flattened_mut()[cell] = open.as_flattened()[cell] & !seen;
        seen |= open.as_flattened()[cell];
    }
}

/// Completes a guess whose cell is chosen: its lowest digit is placed in one child, and struck in the
/// other. If that leaves the cell one digit, it is placed too.
#[inline(always)]
fn split_cell<L: Lanes>(candidates: &Candidates<L>, guess: &mut Guess<L>) {
    let mut digits = [L::NONE; 9];
    let mut rows = [[L::NONE; 3]; 3];
    let mut columns = rows;
    for box_index in 0..9 {
        for cell in 0..9 {
            let is_chosen = guess.cell[box_index][cell];
            digits = each(|digit| digits[digit] | is_chosen & candidates[box_index][cell][digit]);
            rows[box_index / 3][cell / 3] |= is_chosen;
            columns[box_index % 3][cell % 3] |= is_chosen;
        }
    }
    let mut peers = [Triads::NONE; 9];
    for box_index in 0..9 {
        let (rows, columns) = (rows[box_index / 3], columns[box_index % 3]);
        let in_box = L::any(rows) & L::any(columns);
        peers[box_index] = Triads { rows: each(|row| rows[row] | in_box), columns };
    }
    let mut lowest = digits;
    L::keep_first(&mut lowest);
    let others: [L; 9] = each(|digit| digits[digit] & !lowest[digit]);
    let stays_open = Counter::of_nine(others).at_least(2);
    let last = each(|digit| others[digit] & !stays_open);
    guess.boards = L::any(digits);
    guess.losses = [
        Losses { in_cell: others, in_triads: lowest, triads: peers },
        Losses { in_cell: lowest, in_triads: last, triads: peers },
    ];
}

/// Guesses in which line one digit lies in one box, which settles much of that digit in the whole band.
/// A stack counts as a band here, with columns for its lines. It takes the digit and the band whose
/// boxes have the highest [`score`], or else the best band of the lowest digit that has a choice.
///
/// On hard puzzles this needs far fewer guesses than [`guess_in_cell`], and on sparse ones far more.
fn guess_in_band<L: Lanes>(candidates: &Candidates<L>, guess: &mut Guess<L>, takes_lowest_digit: bool) {
    kernel!(L, {
        let mut has_two = [[L::NONE; 9]; 9];
        for (has_two, cells) in has_two.iter_mut().zip(candidates).rev() {
            *has_two = each(|cell| Number::count_nine(cells[cell]).equals(2));
        }

        let mut best = Number::<L, 6>::ZERO;
        let mut best_lines = [[L::NONE; 3]; 3];
        let mut chosen = [[L::NONE; 6]; 9];
        // By band, and by box of the band. The stacks come last.
        let mut lines = [[[L::NONE; 3]; 3]; 6];
        let mut scores = [[Number::ZERO; 3]; 6];
        for digit in 0..9 {
            for box_index in 0..9 {
                let (band, stack) = (box_index / 3, box_index % 3);
                let places: [L; 9] = each(|cell| candidates[box_index][cell][digit]);
                let in_pair = L::any::<9>(each(|cell| places[cell] & has_two[box_index][cell]));
                let (held, crowded) = (Triads::of(places), Triads::with_several(places));
                lines[band][stack] = held.rows;
                lines[3 + stack][band] = held.columns;
                scores[band][stack] = score(held.rows, held.columns, crowded.columns, in_pair);
                scores[3 + stack][band] = score(held.columns, held.rows, crowded.rows, in_pair);
            }
            let Number([.., has_choice]) = best;
            let decided = if takes_lowest_digit { has_choice } else { L::NONE };
            for band in 0..6 {
                let [first, second, third] = scores[band];
                let Number([s1, s2, s4, s8, s16]) = first.plus::<3, 4>(second).plus(third);
                let is_open = L::any::<3>(each(|place| L::majority(lines[band][place])));
                let is_best = best.raise_to(Number([s1, s2, s4, s8, s16, is_open & !decided]));
                for (best_lines, lines) in best_lines.iter_mut().zip(lines[band]) {
                    *best_lines = each(|line| is_best.select(lines[line], best_lines[line]));
                }
                chosen[digit][band] = is_best;
            }
        }
        L::keep_first(chosen.as_flattened_mut().iter_mut().rev());
        split_band(&chosen, best_lines, guess);
    });
}

/// How much follows from choosing among the `lines` that a digit has in a box. It is most if no
/// `crossing` line is `crowded` with two places, so that each choice rules out a crossing line. It is
/// more too if a place is `in_pair`, a cell with two candidates, or is alone in its crossing line.
#[inline(always)]
fn score<L: Lanes>(lines: [L; 3], crossing: [L; 3], crowded: [L; 3], in_pair: L) -> Number<L, 3> {
    let has_choice = L::majority(lines);
    let is_alone = L::any::<3>(each(|line| crossing[line] & !crowded[line]));
    Number([has_choice & is_alone, has_choice & in_pair, has_choice & !L::any(crowded)])
}

/// Completes a guess whose digit and band are `chosen`, and have these `lines` in their three boxes. In
/// the first box with a choice, the digit is placed in its first line in one child, and struck in the other.
#[inline(always)]
fn split_band<L: Lanes>(chosen: &[[L; 6]; 9], lines: [[L; 3]; 3], guess: &mut Guess<L>) {
    let is_band: [L; 6] = each(|band| L::any::<9>(each(|digit| chosen[digit][band])));
    let mut is_split: [L; 3] = each(|place| L::majority(lines[place]));
    L::keep_first(&mut is_split);
    let (mut placed, mut struck) = (lines, lines);
    for place in 0..3 {
        let mut first = lines[place];
        L::keep_first(&mut first);
        placed[place] = each(|line| lines[place][line].unless_both(is_split[place], !first[line]));
        struck[place] = each(|line| lines[place][line].unless_both(is_split[place], first[line]));
    }
    for (losses, lines) in guess.losses.iter_mut().zip([placed, struck]) {
        losses.in_triads = each(|digit| L::any(chosen[digit]));
        for place in 0..3 {
            let left = lines_left([lines[(place + 1) % 3], lines[(place + 2) % 3]]);
            let lost: [L; 3] = each(|line| !(lines[place][line] & left[line]));
            for band in 0..3 {
                losses.triads[3 * band + place].rows = each(|line| is_band[band] & lost[line]);
                losses.triads[3 * place + band].columns = each(|line| is_band[3 + band] & lost[line]);
            }
        }
    }
    guess.cell = [[L::NONE; 9]; 9];
    guess.boards = L::any(is_split);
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
