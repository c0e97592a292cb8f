//! The solver as a [`Search`].

use super::{Keep, Puzzles, Quota, Search};
use crate::lanes::{Build, Lanes};
use crate::solver::{Budget, Solver};

/// Builds the solver for an instruction set.
pub struct Wide;

impl Build for Wide {
    type Output = Box<dyn Search>;

    fn build<L: Lanes>() -> Self::Output {
        Box::new(WideSearch::<L> {
            solver: Solver::new(),
            budget: Budget { guesses: 0, most_guesses: u64::MAX },
        })
    }
}

struct WideSearch<L> {
    solver: Solver<L>,
    budget: Budget,
}

impl<L: Lanes> Search for WideSearch<L> {
    fn count(&mut self, puzzles: &Puzzles, quota: Quota, keep: Keep) -> Vec<u64> {
        self.solver.count(puzzles, quota, &mut self.budget, keep)
    }

    fn try_smallest(&mut self, puzzles: &Puzzles, keep: Keep) {
        self.solver.search_in_order(puzzles, &mut self.budget, keep);
    }

    fn limit_guesses(&mut self, most: u64) {
        self.budget.most_guesses = most;
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.budget.guesses)
    }
}
