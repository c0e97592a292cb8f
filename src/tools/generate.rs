//! Makes puzzles to order.
//!
//! A seed stands for an endless series of puzzles: random solved grids, thinned out. An order takes
//! those that suit it, or walks on from each if its shape is rare. Each puzzle has a number and a random
//! stream of its own, so the series is the same however it is cut into batches.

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
use crate::lanes::InstructionSet;
use crate::search::{Search, verdict};
use crate::tools::minimize::{Screen, Start, thin_out};
use crate::tools::random::Random;
use order::{Miss, Order};

/// A puzzle with its only solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolvedPuzzle {
    pub puzzle: Grid,
    pub solution: Grid,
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
    puzzles.into_iter().zip(starts).map(move |(puzzle, start)| {
        let puzzle = puzzle.ok_or(Miss::TooHard)?;
        if !shape.needs_walk() {
            return order.judge(&puzzle).map(|()| SolvedPuzzle { puzzle, solution: start.grid });
        }
        let puzzle = walk_from(puzzle, search, order, start.random.fork(0), is_over)?;
        let mut solutions = Vec::new();
        verdict::solve(search, &[puzzle], &mut solutions);
        Ok(SolvedPuzzle { puzzle, solution: solutions[0] })
    })
}

/// The first puzzle of a walk that suits the order.
fn walk_from(
    start: Grid,
    search: &mut dyn Search,
    order: &Order,
    random: Random,
    is_over: &AtomicBool,
) -> Result<Grid, Miss> {
    if !order.shape.is_within_reach(&start) {
        return Err(Miss::OtherShape);
    }
    let mut steps = 0;
    for stop in walk::stops(search, &order.shape, start, random).take_while(|_| !is_over.load(Relaxed)) {
        if stop.solutions == 1 && order.judge(&stop.grid).is_ok() {
            return Ok(stop.grid);
        }
        steps += 1;
    }
    Err(Miss::Lost(steps))
}
