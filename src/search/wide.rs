//! The solver as a [`Search`].

use super::{Keep, Puzzles, Question, Quota, Search};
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
        match puzzles {
            Puzzles::Grids(grids) => self.solver.count(grids, quota, &mut self.budget, keep),
            Puzzles::Marks(marks) => self.solver.count(marks, quota, &mut self.budget, keep),
        }
    }

    fn ask(&mut self, questions: &[Question], keep: Option<Keep>) -> Vec<bool> {
        let quota = Quota { count: 1, keep: keep.is_some().into() };
        let counts = self.solver.count(questions, quota, &mut self.budget, keep.unwrap_or(&mut |_, _| ()));
        counts.into_iter().map(|count| count > 0).collect()
    }

    fn try_smallest(&mut self, puzzles: &Puzzles, keep: Keep) {
        match puzzles {
            Puzzles::Grids(grids) => self.solver.search_in_order(grids, &mut self.budget, keep),
            Puzzles::Marks(marks) => self.solver.search_in_order(marks, &mut self.budget, keep),
        }
    }

    fn limit_guesses(&mut self, most: u64) {
        self.budget.most_guesses = most;
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.budget.guesses)
    }
}
