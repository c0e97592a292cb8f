//! What every algorithm can do: count the solutions of puzzles, up to a limit.

pub mod dlx;
pub mod textbook;
pub mod verdict;

use std::ops::ControlFlow;

use crate::grid::Grid;

/// How far to go with each puzzle.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    /// Stop when this many solutions are found. At least 1.
    pub count: u64,
    /// Hand over this many of them, in any order.
    pub keep: u64,
}

/// Receives a puzzle's index and one of its solutions.
pub type Keep<'a> = &'a mut dyn FnMut(usize, &Grid);

pub trait Search {
    /// The number of solutions of each puzzle, at most `quota.count`. Givens may clash.
    fn count(&mut self, puzzles: &[Grid], quota: Quota, keep: Keep) -> Vec<u64>;

    /// The digits placed on trial since the last call.
    fn take_guesses(&mut self) -> u64;
}

/// Receives each solution, and says whether to look for more.
pub type Visit<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// [`Search::count`] for an algorithm that takes one puzzle at a time, and none whose givens clash.
pub fn count_in_turn(
    puzzles: &[Grid],
    quota: Quota,
    keep: Keep,
    mut search: impl FnMut(&Grid, Visit),
) -> Vec<u64> {
    let mut counts = vec![0; puzzles.len()];
    for (index, puzzle) in puzzles.iter().enumerate().filter(|(_, puzzle)| puzzle.clash().is_none()) {
        let count = &mut counts[index];
        search(puzzle, &mut |solution| {
            if *count < quota.keep {
                keep(index, solution);
            }
            *count += 1;
            if *count < quota.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    counts
}
