//! A short cut to the smallest solution of a puzzle that has several: the search in reading order.

use crate::grid::CELLS;
use crate::lanes::Lanes;
use crate::search::board::{Board, Guesses, Load, box_order, split_last};
use crate::solver::{Solver, Sweep};

/// The guesses after which the search in order gives a puzzle up. It has only one lane for it, so
/// going on would take longer than putting questions to the usual search.
const MOST_GUESSES: u32 = 256;

impl<L: Lanes> Solver<L> {
    /// The smallest solutions of `puzzles`, but for those that take too many guesses.
    ///
    /// A board gets one lane and a stack of its own. It guesses the lowest digit of its first open
    /// cell, so the first solution that it meets is the smallest.
    pub(super) fn search_in_order<P>(&mut self, puzzles: &[P], load: Load<L, P>) -> Vec<Board> {
        for (index, chunk) in puzzles.chunks(L::COUNT).enumerate() {
            load(&mut self.hand, chunk, index * L::COUNT);
            self.waiting.extend(&self.hand.unload()[..chunk.len()]);
        }
        let mut guesses = vec![0; self.waiting.len()];
        let mut stacks = vec![Vec::new(); L::COUNT.min(self.waiting.len())];
        let (mut tops, mut smallest) = (Vec::new(), Vec::new());
        loop {
            tops.clear();
            stacks.retain_mut(|stack| {
                stack.pop().or_else(|| self.waiting.pop()).map(|top| tops.push(top)).is_some()
            });
            if tops.is_empty() {
                return smallest;
            }
            self.hand.load(&tops);
            let Sweep { alive, open, .. } = self.examine(tops.len());
            L::kernel(
                #[inline(always)]
                || self.hand.set_guesses(open, choose_first(&self.notes.open)),
            );
            self.guesses += (alive & open).count() as u64;

            let boards = self.hand.unload();
            alive.for_each(|lane| {
                let (board, stack) = (&boards[lane], &mut stacks[lane]);
                guesses[board.puzzle()] += 1;
                if guesses[board.puzzle()] > MOST_GUESSES {
                    return stack.clear();
                }
                stack.push(*board);
                split_last(stack, 1);
            });
            (alive & !open).for_each(|lane| {
                smallest.push(boards[lane]);
                stacks[lane].clear();
            });
        }
    }
}

/// The first open cell in reading order.
#[inline(always)]
pub fn choose_first<L: Lanes>(open: &[[L; 9]; 9]) -> Guesses<L> {
    let mut choice = Guesses::ZERO;
    for cell in (0..CELLS).rev().map(box_order) {
        choice.set(open.as_flattened()[cell], cell);
    }
    choice
}
