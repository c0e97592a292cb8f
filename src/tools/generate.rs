//! Makes puzzles to order.
//!
//! A seed stands for an endless series of puzzles: random solved grids, thinned out. An order takes
//! those that suit it, walks on from each if its shape is rare, and climbs if its rating is.
//! Each puzzle has a number and a random stream of its own, so the series is the same however it is
//! cut into batches.

mod climb;
mod easy;
mod fill;
pub mod order;
pub mod picker;
pub mod shape;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::grid::Grid;
use crate::grid::random::Random;
use crate::lanes::InstructionSet;
use crate::search::{Search, verdict};
use crate::tools::minimize::{Screen, Start, are_minimal, thin_out};
use order::{Miss, Order};
use walk::{MOST_STEPS, Stop, Walk};

/// Batches double from the first size, which gets a puzzle out at once, to the last, which keeps the
/// lanes full.
const FIRST_BATCH: u64 = 64;
const FULL_BATCH: usize = 2048;

/// A puzzle with its only solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolvedPuzzle {
    pub puzzle: Grid,
    pub solution: Grid,
}

impl SolvedPuzzle {
    fn new(puzzle: Grid, search: &mut dyn Search) -> Self {
        let mut solutions = Vec::new();
        verdict::solve(search, &[puzzle], &mut solutions);
        Self { puzzle, solution: solutions[0] }
    }
}

/// A puzzle that suits the order, or why it does not.
pub type Judged = Result<SolvedPuzzle, Miss>;

/// The series of a seed, in batches that threads can work on, until enough of it is picked.
pub struct Series {
    seed: u64,
    order: Order,
    wanted: u64,
    instruction_set: InstructionSet,
    is_over: AtomicBool,
}

impl Series {
    /// No more than `wanted` puzzles will be picked from it.
    pub fn new(seed: u64, order: Order, wanted: u64, instruction_set: InstructionSet) -> Self {
        Self { seed, order, wanted, instruction_set, is_over: AtomicBool::new(wanted == 0) }
    }

    pub fn batch_sizes(&self) -> RangeInclusive<usize> {
        if self.order.needs_climb() {
            1..=1
        } else if self.order.shape.needs_walk {
            // A walk fills the lanes by itself, and may take long enough to be a batch of its own.
            1..=FULL_BATCH
        } else if self.order.is_easy() {
            // Most candidates are dropped early, and the few that are left have to fill the lanes.
            4 * FULL_BATCH..=4 * FULL_BATCH
        } else if self.order.takes_all() {
            // No candidate is made in vain, however large the last batch is.
            2 * FULL_BATCH..=2 * FULL_BATCH
        } else {
            FULL_BATCH..=FULL_BATCH
        }
    }

    /// Hands over the numbers of the puzzles that may yet be needed, a batch at a time.
    pub fn deal_numbers(&self, mut size: usize, hand_over: &mut dyn FnMut(&mut Range<u64>) -> usize) {
        let end = if self.order.takes_all() { self.wanted } else { u64::MAX };
        let mut start = 0;
        while start < end && !self.is_over() {
            let next = end.min(start + start.max(FIRST_BATCH).min(size as u64));
            size = hand_over(&mut (start..next));
            start = next;
        }
    }

    /// Tells every thread that no more puzzles are needed.
    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// The puzzles of these numbers. Rating can take long, so it stops once the rest cannot matter.
    pub fn make(&self, numbers: Range<u64>, search: &mut dyn Search) -> Vec<Judged> {
        if self.is_over() {
            return Vec::new();
        }
        let shape = &self.order.shape;
        let starts = Vec::from_iter(numbers.map(|number| self.start(number)));
        // The easy steps never gain from a blank, so a puzzle that is not easy stays so as it is thinned.
        let are_easy = |puzzles: &[Grid]| easy::are_easy(puzzles, self.instruction_set);
        let screen = (self.order.is_easy() && !shape.needs_walk).then_some::<Screen>(&are_easy);
        let puzzles = thin_out(search, starts.iter().cloned(), &shape.orbits, screen);
        let is_minimal = (shape.is_minimal && !shape.needs_walk).then(|| {
            let grids = Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.unwrap_or(Grid::EMPTY)));
            are_minimal(search, &grids, |index| shape.fits(&grids[index]))
        });

        let mut judged = Vec::new();
        let mut matches = 0;
        for (index, puzzle) in puzzles.into_iter().enumerate() {
            if matches == self.wanted || self.is_over() {
                break;
            }
            judged.push(match puzzle {
                None => Err(Miss::TooHard),
                Some(_) if is_minimal.as_ref().is_some_and(|is_minimal| !is_minimal[index]) => {
                    Err(Miss::OtherShape)
                }
                Some(puzzle) => self.judge(puzzle, &starts[index], search),
            });
            matches += u64::from(judged[index].is_ok());
        }
        judged
    }

    fn start(&self, number: u64) -> Start {
        let mut random = Random::new(self.seed).fork(number);
        let grid = fill::solved_grid(&mut random);
        Start { grid, min_givens: self.order.shape.draw_givens(&mut random), random }
    }

    /// Judges a thinned puzzle, or what a walk or a climb from it leads to.
    fn judge(&self, puzzle: Grid, start: &Start, search: &mut dyn Search) -> Judged {
        let mut solved = SolvedPuzzle { puzzle, solution: start.grid };
        if self.order.shape.needs_walk {
            solved = self.walk_from(puzzle, start.random.fork(0), search)?;
        } else {
            self.order.judge(&solved)?;
        }
        if self.order.needs_climb() {
            let summit = climb::climb(solved.puzzle, search, &self.order, &|| self.is_over())?;
            solved = SolvedPuzzle::new(summit, search);
        }
        Ok(solved)
    }

    /// The first puzzle of a walk that suits the order.
    fn walk_from(&self, start: Grid, random: Random, search: &mut dyn Search) -> Judged {
        let shape = &self.order.shape;
        if !shape.is_within_reach(&start) {
            return Err(Miss::OtherShape);
        }
        let mut walk = Walk::new(search, shape, start, random);
        let mut steps = 0;
        while steps < MOST_STEPS
            && !self.is_over()
            && let Some(Stop { grid, solutions, spare_givens }) = walk.next()
        {
            if solutions == 1 && spare_givens == 0 && shape.fits(&grid) {
                let solved = SolvedPuzzle::new(grid, walk.search);
                if self.order.judge(&solved).is_ok() {
                    return Ok(solved);
                }
            }
            steps += 1;
        }
        Err(Miss::Lost(steps))
    }
}
