//! Goes through the judged puzzles in order, picks the matches, and knows when to stop.

use std::fmt;

use super::order::Miss;
use crate::logic::{Level, Rating};

pub struct Picker {
    pub wanted: u64,
    /// The misses in a row after which to give up.
    patience: u64,
    pub found: u64,
    pub tried: u64,
    misses: Misses,
}

impl Picker {
    pub fn new(wanted: u64, patience: u64) -> Self {
        Self { wanted, patience, found: 0, tried: 0, misses: Misses::default() }
    }

    pub fn is_over(&self) -> bool {
        self.found == self.wanted || self.misses.count >= self.patience
    }

    /// Counts the next puzzle, and hands it back if it is to be printed.
    pub fn take<T>(&mut self, judged: Result<T, Miss>) -> Option<T> {
        if self.is_over() {
            return None;
        }
        self.tried += if let Err(Miss::Lost(steps)) = judged { steps } else { 1 };
        let puzzle = judged.map_err(|miss| self.misses.add(miss)).ok()?;
        self.found += 1;
        self.misses = Misses::default();
        Some(puzzle)
    }

    /// What came instead, if it gave up.
    pub fn failure(&self) -> Option<&Misses> {
        (self.found < self.wanted).then_some(&self.misses)
    }
}

/// The misses since the last match.
#[derive(Default)]
pub struct Misses {
    pub count: u64,
    by_level: [u64; Level::ALL.len()],
    hardest: Option<Rating>,
    too_hard: u64,
    of_other_steps: u64,
    of_other_shape: u64,
    walked: u64,
}

impl Misses {
    fn add(&mut self, miss: Miss) {
        let (kind, candidates) = match miss {
            Miss::Rated(rating) => {
                self.hardest = self.hardest.max(Some(rating));
                (&mut self.by_level[rating.level() as usize], 1)
            }
            Miss::TooHard => (&mut self.too_hard, 1),
            Miss::OtherSteps => (&mut self.of_other_steps, 1),
            Miss::OtherShape => (&mut self.of_other_shape, 1),
            Miss::Lost(steps) => (&mut self.walked, steps),
        };
        *kind += candidates;
        self.count += candidates;
    }
}

/// As in `3 easy, 54 medium, 9 hard (up to 3.4), 34 too hard`.
impl fmt::Display for Misses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let levels = Level::ALL.iter().zip(self.by_level).filter(|&(_, count)| count > 0);
        let mut parts: Vec<_> = levels.map(|(level, count)| format!("{count} {}", level.word())).collect();
        if let (Some(last), Some(hardest)) = (parts.last_mut(), self.hardest) {
            *last += &format!(" (up to {hardest})");
        }
        let unrated = [
            (self.too_hard, "too hard"),
            (self.of_other_steps, "with other steps"),
            (self.of_other_shape, "of another shape"),
            (self.walked, "on walks"),
        ];
        let unrated = unrated.into_iter().filter(|&(count, _)| count > 0);
        parts.extend(unrated.map(|(count, kind)| format!("{count} {kind}")));
        f.write_str(&parts.join(", "))
    }
}
