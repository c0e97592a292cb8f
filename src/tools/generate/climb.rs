//! A climb from neighbour to neighbour, towards ratings that random puzzles never have.
//!
//! It always goes on from the hardest puzzle that it has met, and of those from the latest. A seed must
//! give the same puzzles in every release, so the path may never change.

use std::collections::{BinaryHeap, HashSet};

use super::order::{Miss, Order};
use crate::grid::Grid;
use crate::search::Search;
use crate::tools::minimize::are_minimal;
use crate::tools::neighbors::{Distance, neighbors};

/// A climb that has rated so many puzzles is likely caught on a low hill.
const MOST_RATINGS: u64 = 20_000;

/// The first puzzle of the climb that has the rating asked for. If `start` is minimal, so is that puzzle.
pub fn climb(
    start: Grid,
    search: &mut dyn Search,
    order: &Order,
    is_over: &dyn Fn() -> bool,
) -> Result<Grid, Miss> {
    let keeps_cells = order.shape.ties_cells();
    let changes = if keeps_cells { 2 } else { 1 };
    let distance = Distance { remove: changes, add: changes, keeps_cells };
    let stays_minimal = are_minimal(search, &[start], |_| true)[0];
    let mut met = HashSet::new();
    let mut ahead = BinaryHeap::new();
    let mut puzzles = vec![start];
    let mut rated = 0;
    while rated < MOST_RATINGS && !is_over() {
        for puzzle in puzzles {
            if order.shape.fits(&puzzle) && met.insert(puzzle) {
                rated += 1;
                match order.judge_rating(&puzzle) {
                    Ok(()) => return Ok(puzzle),
                    Err(Miss::Rated(rating)) => ahead.push((rating, rated, puzzle)),
                    Err(_) => {}
                }
            }
        }
        let Some((_, _, hardest)) = ahead.pop() else { break };
        let stems: Vec<_> = distance.stems(hardest).collect();
        puzzles = neighbors(search, &stems, stays_minimal).into_iter().map(|(_, puzzle)| puzzle).collect();
    }
    Err(Miss::Lost(rated))
}
