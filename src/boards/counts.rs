//! The solutions that each puzzle has had so far, and the rounds of guesses that they have cost.

use super::board::Board;
use crate::lanes::Lanes;

/// How far to go with each puzzle.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    /// Stop when this many solutions are found. At least 1.
    pub count: u64,
    /// Hand over this many of them, in any order.
    pub keep: u64,
}

#[derive(Default)]
pub struct SolutionCounts {
    pub quota: Quota,
    /// A puzzle is stuck once it has had so many more rounds than solutions.
    patience: u64,
    /// By puzzle. A stuck puzzle has its quota filled, which ends its search.
    pub found: Vec<u64>,
    rounds: Vec<u64>,
    /// The solutions of all puzzles that took a guess.
    pub solutions: u64,
    pub stuck: Vec<usize>,
    pub kept: Vec<Board>,
    /// Some puzzle has filled its quota, so its other boards need no search.
    pub any_finished: bool,
    /// Some puzzle has done so since this was last cleared.
    pub has_just_finished: bool,
}

impl SolutionCounts {
    /// Begins a run. `kept` is empty by then, and its memory is used again.
    pub fn start(&mut self, puzzles: usize, quota: Quota, patience: u64) {
        let kept = std::mem::take(&mut self.kept);
        let (found, rounds) = (vec![0; puzzles], vec![0; puzzles]);
        *self = Self { quota, patience, found, rounds, kept, ..Self::default() };
    }

    /// Counts so many solutions for the board in each of the `lanes`, and keeps the boards that are wanted.
    #[inline(always)]
    pub fn add<L: Lanes>(&mut self, boards: &[Board], lanes: L, solutions: u64) {
        lanes.for_each(|lane| {
            let count = &mut self.found[boards[lane].puzzle()];
            if *count < self.quota.keep {
                self.kept.push(boards[lane]);
            }
            *count = self.quota.count.min(*count + solutions);
            self.has_just_finished |= *count == self.quota.count;
        });
        self.solutions += solutions * lanes.count() as u64;
        self.any_finished |= self.has_just_finished;
    }

    /// One board's puzzle pays for a whole round. Over many rounds, each puzzle pays its share.
    pub fn charge_round(&mut self, board: &Board) {
        let puzzle = board.puzzle();
        self.rounds[puzzle] += 1;
        if self.rounds[puzzle] > self.patience + self.found[puzzle] && !self.is_finished(board) {
            self.stuck.push(puzzle);
            self.found[puzzle] = self.quota.count;
            self.has_just_finished = true;
            self.any_finished = true;
        }
    }

    pub fn is_finished(&self, board: &Board) -> bool {
        self.found[board.puzzle()] == self.quota.count
    }
}
