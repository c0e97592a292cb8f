//! Makes puzzles to order.
//!
//! A seed stands for an endless series of puzzles: random solved grids, thinned out. An order takes
//! those that suit it, walks on from each if its shape is rare, and climbs if its rating is.
//! Each puzzle has a number and a random
//! stream of its own, so the series is the same however it is cut into batches.

mod climb;
mod easy;
mod fill;
pub mod order;
pub mod picker;
pub mod series;
pub mod shape;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::grid::Grid;
use crate::grid::random::Random;
use crate::lanes::InstructionSet;
use crate::search::{Search, verdict};
use crate::tools::minimize::{Screen, Start, are_minimal, thin_out};
use order::{Miss, Order};
use walk::{Stop, Walk};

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

/// Makes the puzzles of a seed that have these numbers. Each is judged, and takes its walk, when the
/// iterator comes to it. `is_over` cuts a walk short once no more puzzles are needed.
pub fn judged_puzzles(
    search: &mut dyn Search,
    instruction_set: InstructionSet,
    seed: u64,
    numbers: Range<u64>,
    order: &Order,
    is_over: &AtomicBool,
) -> impl Iterator<Item = Judged> {
    let shape = &order.shape;
    let start = |number| {
        let mut random = Random::new(seed).fork(number);
        Start { grid: fill::solved_grid(&mut random), min_givens: shape.draw_givens(&mut random), random }
    };
    let starts: Vec<_> = numbers.map(start).collect();
    // The easy steps never gain from a blank, so a puzzle that is not easy stays so as it is thinned.
    let are_easy = |puzzles: &[Grid]| easy::are_easy(puzzles, instruction_set);
    let screen = (order.is_easy() && !shape.needs_walk()).then_some::<Screen>(&are_easy);
    let puzzles = thin_out(search, starts.iter().cloned(), shape.orbits(), screen);
    let mut has_spare_given = vec![false; puzzles.len()];
    if shape.is_minimal && !shape.needs_walk() {
        let grids: Vec<_> = puzzles.iter().map(|puzzle| puzzle.unwrap_or(Grid::EMPTY)).collect();
        let is_minimal = are_minimal(search, &grids, |index| shape.fits(&grids[index]));
        has_spare_given = is_minimal.into_iter().map(|is_minimal| !is_minimal).collect();
    }
    let is_over = move || is_over.load(Relaxed);
    puzzles.into_iter().zip(starts).zip(has_spare_given).map(move |((puzzle, start), has_spare_given)| {
        let mut solved = SolvedPuzzle { puzzle: puzzle.ok_or(Miss::TooHard)?, solution: start.grid };
        if shape.needs_walk() {
            solved = walk_from(solved.puzzle, search, order, start.random.fork(0), &is_over)?;
        } else if has_spare_given {
            return Err(Miss::OtherShape);
        } else {
            order.judge(&solved)?;
        }
        if order.needs_climb() {
            solved = SolvedPuzzle::new(climb::climb(solved.puzzle, search, order, &is_over)?, search);
        }
        Ok(solved)
    })
}

/// The first puzzle of a walk that suits the order.
fn walk_from(
    start: Grid,
    search: &mut dyn Search,
    order: &Order,
    random: Random,
    is_over: &dyn Fn() -> bool,
) -> Judged {
    if !order.shape.is_within_reach(&start) {
        return Err(Miss::OtherShape);
    }
    let mut walk = Walk::new(search, &order.shape, start, random);
    let mut steps = 0;
    while !is_over()
        && let Some(Stop { grid, solutions, spare_givens }) = walk.next()
    {
        if solutions == 1 && spare_givens == 0 && order.shape.fits(&grid) {
            let solved = SolvedPuzzle::new(grid, walk.search);
            if order.judge(&solved).is_ok() {
                return Ok(solved);
            }
        }
        steps += 1;
    }
    Err(Miss::Lost(steps))
}
