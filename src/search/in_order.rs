//! A short cut to the smallest solution of a puzzle that has several: the search in reading order.
//!
//! A puzzle gets one lane and a stack of its own. It guesses the lowest digit of its first open cell,
//! and tries the placed child first, so the first solution that it meets is the smallest.

use crate::boards::board::Board;
use crate::boards::planes::{Child, Puzzle};
use crate::lanes::Lanes;
use crate::solver::{MOVING_AFTER_GUESS, Solver, make_child, propagate};

/// The guesses after which the search in order gives a puzzle up. It has only one lane for it, so
/// going on would take longer than putting questions to the usual search.
const MOST_GUESSES: u32 = 256;

impl<L: Lanes> Solver<L> {
    /// Keeps the smallest solutions of `puzzles`, but for the puzzles that take too many guesses.
    pub(super) fn search_in_order<P: Puzzle>(&mut self, puzzles: &[P]) {
        let mut unstarted = Vec::new();
        for (index, chunk) in puzzles.chunks(L::COUNT).enumerate() {
            let planes = &mut self.boards[Child::Placed];
            planes.load_puzzles(chunk, index * L::COUNT, &mut self.stack.transposer);
            unstarted.extend(&self.stack.unload(planes)[..chunk.len()]);
        }
        L::kernel(
            #[inline(always)]
            || self.search_boards_in_order(unstarted),
        );
    }

    #[inline(always)]
    fn search_boards_in_order(&mut self, mut unstarted: Vec<Board>) {
        let mut guesses = vec![0; unstarted.len()];
        let mut stacks: Vec<Vec<Board>> = vec![Vec::new(); L::COUNT.min(unstarted.len())];
        let mut staying = L::NONE;
        loop {
            let arriving = (L::first(stacks.len()) & !staying).filter(|lane| {
                let Some(board) = stacks[lane].pop().or_else(|| unstarted.pop()) else { return false };
                self.stack.transposer.packed[lane] = board;
                true
            });
            if (staying | arriving).count() == 0 {
                return;
            }
            self.stack.transposer.load(&mut self.boards[Child::Placed].0, arriving);
            let candidates = self.boards[Child::Placed].candidates();
            self.summaries.describe(candidates);
            let sweep = propagate(candidates, &mut self.summaries, staying | arriving, MOVING_AFTER_GUESS);
            let alive = self.rescue.survivors(candidates, sweep.alive, sweep.open);
            self.guess.take_first_open(candidates, &self.summaries.open);
            self.guesses += (alive & sweep.open).count() as u64;
            for child in [Child::Struck, Child::Placed] {
                make_child(&self.guess, child, &mut self.boards, &mut self.summaries);
            }

            // A solved board has no guess, so it is its own struck child.
            let struck = self.stack.unload(&self.boards[Child::Struck]);
            (alive & !sweep.open).for_each(|lane| self.counts.kept.push(struck[lane]));
            staying = (alive & sweep.open).filter(|lane| {
                stacks[lane].push(struck[lane]);
                guesses[struck[lane].puzzle()] += 1;
                guesses[struck[lane].puzzle()] <= MOST_GUESSES
            });
            (alive & !staying).for_each(|lane| stacks[lane].clear());
        }
    }
}
