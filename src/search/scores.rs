//! The solver's count of solutions, and of the rounds that each puzzle has taken.

use crate::search::Quota;
use crate::search::board::Board;

/// The rounds that one puzzle may take before it counts as stuck. The hardest proper puzzles need
/// fewer, and are better served by the usual guess.
const STUCK: u64 = 64;

/// The solutions found so far, and what they have cost.
#[derive(Default)]
pub struct Scores {
    pub quota: Quota,
    pub counts: Vec<u64>,
    rounds: Vec<u64>,
    pub kept: Vec<Board>,
    pub any_finished: bool,
    /// The puzzle that was charged last has had many rounds and few solutions.
    pub is_stuck: bool,
}

impl Scores {
    pub fn new(puzzles: usize, quota: Quota) -> Self {
        Self { quota, counts: vec![0; puzzles], rounds: vec![0; puzzles], ..Self::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, board: &Board, solutions: u64) {
        let count = &mut self.counts[board.puzzle()];
        if *count < self.quota.keep {
            self.kept.push(*board);
        }
        *count = self.quota.count.min(*count + solutions);
        self.any_finished |= *count == self.quota.count;
    }

    /// One board pays for a whole round. Over many rounds, that gives each puzzle its share.
    pub fn charge_round(&mut self, board: &Board) {
        let puzzle = board.puzzle();
        self.rounds[puzzle] += 1;
        self.is_stuck = self.rounds[puzzle] > STUCK + self.counts[puzzle];
    }

    pub fn is_finished(&self, board: &Board) -> bool {
        self.counts[board.puzzle()] == self.quota.count
    }
}
