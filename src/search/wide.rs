//! The solver as a [`Search`]: how puzzles get into it, and solutions out.

use super::guess::Guess;
use super::rescue::Rescue;
use super::{Keep, Puzzles, Question, Quota, Search};
use crate::boards::counts::SolutionCounts;
use crate::boards::planes::{Child, Children, Puzzle};
use crate::boards::stack::Stack;
use crate::boards::summaries::BoxSummaries;
use crate::lanes::{Build, Lanes};
use crate::solver::{Solver, propagate};

/// New puzzles are swept without a guess until at most this percentage of them still moves.
const MOVING_AT_FIRST: usize = 10;

/// Builds the solver for an instruction set.
pub struct Wide;

impl Build for Wide {
    type Output = Box<dyn Search>;

    fn build<L: Lanes>() -> Self::Output {
        Box::new(Solver::<L> {
            boards: Children::EMPTY,
            guess: Guess::NONE,
            summaries: BoxSummaries::EMPTY,
            stack: Stack::new(),
            counts: SolutionCounts::default(),
            rescue: Rescue::NONE,
            guesses: 0,
            most_guesses: u64::MAX,
        })
    }
}

impl<L: Lanes> Search for Solver<L> {
    fn count(&mut self, puzzles: &Puzzles, quota: Quota, keep: Keep) -> Vec<u64> {
        match puzzles {
            Puzzles::Grids(grids) => self.run(grids, quota, keep),
            Puzzles::Marks(marks) => self.run(marks, quota, keep),
        }
    }

    fn ask(&mut self, questions: &[Question], keep: Option<Keep>) -> Vec<bool> {
        let quota = Quota { count: 1, keep: keep.is_some().into() };
        let counts = self.run(questions, quota, keep.unwrap_or(&mut |_, _| ()));
        counts.into_iter().map(|count| count > 0).collect()
    }

    fn try_smallest(&mut self, puzzles: &Puzzles, keep: Keep) {
        match puzzles {
            Puzzles::Grids(grids) => self.search_in_order(grids),
            Puzzles::Marks(marks) => self.search_in_order(marks),
        }
        self.hand_over_kept(keep);
    }

    fn limit_guesses(&mut self, most: u64) {
        self.most_guesses = most;
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.guesses)
    }
}

impl<L: Lanes> Solver<L> {
    fn run<P: Puzzle>(&mut self, puzzles: &[P], quota: Quota, keep: Keep) -> Vec<u64> {
        self.counts.start(puzzles.len(), quota);
        self.rescue = Rescue::NONE;
        self.stack.clear();
        for (index, chunk) in puzzles.chunks(L::COUNT).enumerate() {
            self.boards[Child::Placed].load_puzzles(chunk, index * L::COUNT, &mut self.stack.transposer);
            self.admit(chunk.len(), index * L::COUNT, keep);
        }
        self.search(None);
        self.hand_over_kept(keep);
        std::mem::take(&mut self.counts.found)
    }

    /// Sweeps so many new puzzles, numbered from `first`. That settles most; the others await the search.
    fn admit(&mut self, puzzles: usize, first: usize, keep: Keep) {
        L::kernel(
            #[inline(always)]
            || {
                let planes = &mut self.boards[Child::Placed];
                self.summaries.describe(planes.candidates());
                let sweep =
                    propagate(planes.candidates(), &mut self.summaries, L::first(puzzles), MOVING_AT_FIRST);
                let solved = sweep.alive & !sweep.open;
                let open = sweep.alive & sweep.open;
                solved.for_each(|lane| self.counts.found[first + lane] = 1);

                let kept = if self.counts.keeps_solutions() { solved } else { L::NONE };
                if kept.count() > 0 {
                    planes.candidates_to_grids(kept);
                }
                if (kept | open).count() > 0 {
                    let boards = self.stack.unload(planes);
                    kept.for_each(|lane| keep(first + lane, &boards[lane].grid()));
                    self.stack.push_unstarted(open);
                }
            },
        );
    }

    fn hand_over_kept(&mut self, keep: Keep) {
        let planes = &mut self.boards[Child::Placed];
        for boards in self.counts.kept.chunks(L::COUNT) {
            self.stack.transposer.packed[..boards.len()].copy_from_slice(boards);
            self.stack.transposer.load(&mut planes.0, L::ALL);
            planes.candidates_to_grids(L::ALL);
            for board in &self.stack.unload(planes)[..boards.len()] {
                keep(board.puzzle(), &board.grid());
            }
        }
        self.counts.kept.clear();
    }
}
