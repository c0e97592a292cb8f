//! The series of a seed, in batches that threads can work on, until enough of it is picked.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::order::Order;
use super::{Judged, judged_puzzles};
use crate::lanes::InstructionSet;
use crate::search::Search;

/// Batches double from the first size, which gets a puzzle out at once, to the last, which keeps the
/// lanes full.
const FIRST_BATCH: u64 = 64;
const FULL_BATCH: usize = 2048;

pub struct Series {
    seed: u64,
    order: Order,
    wanted: u64,
    instruction_set: InstructionSet,
    is_over: AtomicBool,
}

impl Series {
    /// No more than `wanted` puzzles will be picked from it.
    pub fn new(seed: u64, order: Order, wanted: u64, instruction_set: InstructionSet) -> Self {
        Self { seed, order, wanted, instruction_set, is_over: AtomicBool::new(wanted == 0) }
    }

    pub fn batch_sizes(&self) -> RangeInclusive<usize> {
        if self.order.needs_climb() {
            1..=1
        } else if self.order.shape.needs_walk() {
            // A walk fills the lanes by itself, and may take long enough to be a batch of its own.
            1..=FULL_BATCH
        } else if self.order.is_easy() {
            // Most candidates are dropped early, and the few that are left have to fill the lanes.
            4 * FULL_BATCH..=4 * FULL_BATCH
        } else if self.order.takes_all() {
            // No candidate is made in vain, however large the last batch is.
            2 * FULL_BATCH..=2 * FULL_BATCH
        } else {
            FULL_BATCH..=FULL_BATCH
        }
    }

    /// Hands over the numbers of the puzzles that may yet be needed, a batch at a time.
    pub fn deal_numbers(&self, mut size: usize, hand_over: &mut dyn FnMut(&mut Range<u64>) -> usize) {
        let end = if self.order.takes_all() { self.wanted } else { u64::MAX };
        let mut start = 0;
        while start < end && !self.is_over.load(Relaxed) {
            let next = end.min(start + start.max(FIRST_BATCH).min(size as u64));
            size = hand_over(&mut (start..next));
            start = next;
        }
    }

    /// The puzzles of these numbers. Rating can take long, so it stops once the rest cannot matter.
    pub fn make(&self, numbers: Range<u64>, search: &mut dyn Search) -> Vec<Judged> {
        let mut judged = Vec::new();
        if self.is_over.load(Relaxed) {
            return judged;
        }
        let mut puzzles =
            judged_puzzles(search, self.instruction_set, self.seed, numbers, &self.order, &self.is_over);
        let mut matches = 0;
        while matches < self.wanted && !self.is_over.load(Relaxed) {
            let Some(puzzle) = puzzles.next() else { break };
            matches += u64::from(puzzle.is_ok());
            judged.push(puzzle);
        }
        judged
    }

    /// Tells every thread that no more puzzles are needed.
    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }
}
