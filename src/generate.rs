//! Makes puzzles to order.
//!
//! A seed stands for an endless series of puzzles: random solved grids, thinned out. An order takes
//! those that suit it. Each puzzle has a number and a random stream of its own, so the series is
//! the same however it is cut into batches.

mod fill;
pub mod order;
pub mod picker;
pub mod series;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::grid::Grid;
use crate::minimize::thin_out;
use crate::random::Random;
use crate::search::Search;
use order::{Miss, Order};

/// A puzzle with its only solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolvedPuzzle {
    pub puzzle: Grid,
    pub solution: Grid,
}

/// A puzzle that suits the order, or why it does not.
pub type Judged = Result<SolvedPuzzle, Miss>;

/// Makes the puzzles of a seed that have these numbers. Each is judged when the iterator comes to it.
pub fn judged_puzzles<'a>(
    search: &mut dyn Search,
    seed: u64,
    numbers: Range<u64>,
    order: &'a Order,
) -> impl Iterator<Item = Judged> + use<'a> {
    let streams = numbers.map(|number| Random::new(seed).fork(number));
    let filled: Vec<_> = streams.map(|mut random| (fill::solved_grid(&mut random), random)).collect();
    let puzzles =
        thin_out(search, filled.iter().cloned(), order.shape, |puzzle| order.is_out_of_reach(puzzle));
    puzzles.into_iter().zip(filled).map(|(puzzle, (solution, _))| {
        let puzzle = puzzle.ok_or(Miss::TOO_HARD)?;
        order.judge(&puzzle).map(|()| SolvedPuzzle { puzzle, solution })
    })
}
