//! The solver's count of solutions, and of the rounds that each puzzle has taken.

use super::board::Board;
use crate::lanes::Lanes;

/// The rounds that one puzzle may take before it counts as stuck. The hardest proper puzzles need
/// fewer, and are better served by the usual guess.
const STUCK: u64 = 32;

/// How far to go with each puzzle.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    /// Stop when this many solutions are found. At least 1.
    pub count: u64,
    /// Hand over this many of them, in any order.
    pub keep: u64,
}

/// The solutions found so far, and what they have cost.
#[derive(Default)]
pub struct SolutionCounts {
    quota: Quota,
    pub found: Vec<u64>,
    rounds: Vec<u32>,
    pub kept: Vec<Board>,
    /// Some puzzle has filled its quota, so its other boards need no search.
    pub any_finished: bool,
    /// Some puzzle has done so since this was last cleared.
    pub has_just_finished: bool,
    /// The puzzle that was charged last has had many rounds and few solutions.
    pub is_stuck: bool,
}

impl SolutionCounts {
    /// Begins a run. `kept` is empty by then, and its memory is used again.
    pub fn start(&mut self, puzzles: usize, quota: Quota) {
        let kept = std::mem::take(&mut self.kept);
        *self = Self { quota, found: vec![0; puzzles], rounds: vec![0; puzzles], kept, ..Self::default() };
    }

    pub fn keeps_solutions(&self) -> bool {
        self.quota.keep > 0
    }

    /// Whether several solutions of a puzzle are to be counted, and none kept.
    pub fn only_counts(&self) -> bool {
        self.quota.keep == 0 && self.quota.count > 1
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
        self.any_finished |= self.has_just_finished;
    }

    /// One board pays for a whole round. Over many rounds, that gives each puzzle its share.
    pub fn charge_round(&mut self, board: &Board) {
        let puzzle = board.puzzle();
        self.rounds[puzzle] = self.rounds[puzzle].saturating_add(1);
        self.is_stuck = u64::from(self.rounds[puzzle]) > STUCK + self.found[puzzle];
    }

    pub fn is_finished(&self, board: &Board) -> bool {
        self.found[board.puzzle()] == self.quota.count
    }
}
