//! What every algorithm can do: count the solutions of puzzles, up to a limit.

pub mod dlx;
pub mod listing;
#[cfg(test)]
mod tests;
pub mod textbook;
pub mod verdict;
mod wide;

use std::ops::ControlFlow;

pub use crate::boards::{Puzzles, Question, Quota};
use crate::grid::{Grid, PencilMarks};
pub use crate::solver::Keep;
pub use verdict::Status;
pub use wide::Wide;

pub trait Search {
    /// The number of solutions of each puzzle, at most `quota.count`. Givens may clash.
    fn count(&mut self, puzzles: &Puzzles, quota: Quota, keep: Keep) -> Vec<u64>;

    /// Whether each question has a solution.
    fn ask(&mut self, questions: &[Question]) -> Vec<bool> {
        let counts = self.count(&Puzzles::Questions(questions), Quota { count: 1, keep: 0 }, &mut |_, _| ());
        counts.into_iter().map(|count| count > 0).collect()
    }

    /// Hands over the smallest solution of those puzzles for which this algorithm has a short cut.
    fn try_smallest(&mut self, _puzzles: &Puzzles, _keep: Keep) {}

    /// Has the solver give up, with unfinished counts, once [`Self::take_guesses`] would return `most`.
    fn limit_guesses(&mut self, _most: u64) {}

    /// The digits placed on trial since the last call.
    fn take_guesses(&mut self) -> u64;
}

/// Receives each solution, and says whether to look for more.
pub type Visit<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// [`Search::count`] for an algorithm that takes one puzzle at a time, and none whose givens clash.
pub fn count_in_turn(
    puzzles: &Puzzles,
    quota: Quota,
    keep: Keep,
    mut search: impl FnMut(&PencilMarks, Visit),
) -> Vec<u64> {
    let mut counts = vec![0; puzzles.len()];
    for (index, count) in counts.iter_mut().enumerate() {
        let marks = puzzles.marks(index);
        if marks.filled().clash().is_some() {
            continue;
        }
        search(&marks, &mut |solution| {
            if *count < quota.keep {
                keep(index, solution);
            }
            *count += 1;
            if *count < quota.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    counts
}
