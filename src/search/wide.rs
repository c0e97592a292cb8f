//! The solver as a [`Search`].

use super::board::Hand;
use super::rescue::Rescue;
use super::scores::Scores;
use super::{Keep, Puzzles, Question, Quota, Search};
use crate::lanes::{Build, Lanes};
use crate::solver::{Notes, Solver};

impl<L: Lanes> Search for Solver<L> {
    fn count(&mut self, puzzles: &Puzzles, quota: Quota, keep: Keep) -> Vec<u64> {
        match puzzles {
            Puzzles::Grids(grids) => self.run(grids, Hand::load_grids, quota, keep),
            Puzzles::Marks(marks) => self.run(marks, Hand::load_marks, quota, keep),
        }
    }

    fn ask(&mut self, questions: &[Question], keep: Option<Keep>) -> Vec<bool> {
        let quota = Quota { count: 1, keep: keep.is_some().into() };
        let counts = self.run(questions, Hand::load_questions, quota, keep.unwrap_or(&mut |_, _| ()));
        counts.into_iter().map(|count| count > 0).collect()
    }

    fn try_smallest(&mut self, puzzles: &Puzzles, keep: Keep) {
        let mut smallest = match puzzles {
            Puzzles::Grids(grids) => self.search_in_order(grids, Hand::load_grids),
            Puzzles::Marks(marks) => self.search_in_order(marks, Hand::load_marks),
        };
        self.hand.drain_solutions(&mut smallest, 1, keep);
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.guesses)
    }
}

/// Builds the solver for an instruction set.
pub struct Wide;

impl Build for Wide {
    type Output = Box<dyn Search>;

    fn build<L: Lanes>() -> Self::Output {
        Box::new(Solver::<L> {
            hand: Hand::new(),
            notes: Notes::new(),
            waiting: Vec::new(),
            scores: Scores::default(),
            rescue: Rescue::NONE,
            guesses: 0,
        })
    }
}
