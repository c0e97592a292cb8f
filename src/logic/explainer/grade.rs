//! A puzzle's rating: that of the hardest step, when the easiest is always taken.

use std::fmt;

use crate::logic::ladder::Ladder;
use crate::logic::step::{Difficulty, Rating, Stuck, Technique};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    pub rating: Rating,
    /// The technique of the first step with this rating, or `Reveal` if logic ran out.
    /// A full grid has none.
    pub hardest: Option<Technique>,
    /// By technique.
    counts: [u16; Technique::ALL.len()],
}

impl Grade {
    pub const NO_STEPS: Self = Self { rating: Rating(0), hardest: None, counts: [0; Technique::ALL.len()] };

    /// The puzzle must have exactly one solution.
    pub fn of(puzzle: impl Into<Ladder>) -> Self {
        Self::NO_STEPS.finish(&mut puzzle.into(), Rating::ENDLESS)
    }

    /// As [`Self::of`], but gives up as soon as the puzzle is known to rate above the `ceiling`.
    pub fn within(puzzle: impl Into<Ladder>, ceiling: Rating) -> Option<Self> {
        Some(Self::NO_STEPS.finish(&mut puzzle.into(), ceiling)).filter(|grade| grade.rating <= ceiling)
    }

    /// Takes the easiest step and counts it. Returns false if the puzzle is solved or logic has run out.
    fn take_step(&mut self, ladder: &mut Ladder, ceiling: Rating) -> bool {
        if ladder.position().is_solved() || self.is_floor() {
            return false;
        }
        match &ladder.easiest(ceiling) {
            Ok(step) => {
                self.add(step.technique, step.rating);
                ladder.take(step);
            }
            Err(Stuck { floor }) => self.add(Technique::Reveal, *floor),
        }
        true
    }

    /// Rates the puzzle up to its first placed digit, and leaves the ladder there. Returns the grade of the
    /// first step and that of all so far, which forums call the diamond and the pearl.
    pub fn of_opening(ladder: &mut Ladder) -> [Self; 2] {
        let digits = ladder.position().grid().givens();
        let mut diamond = Self::NO_STEPS;
        diamond.take_step(ladder, Rating::ENDLESS);
        let mut pearl = diamond;
        while ladder.position().grid().givens() == digits && pearl.take_step(ladder, Rating::ENDLESS) {}
        [diamond, pearl]
    }

    /// Goes on from the grade of the steps that the ladder has taken, to the end or past the `ceiling`.
    /// A rating above the ceiling tells only that the true one is above it too.
    pub fn finish(mut self, ladder: &mut Ladder, ceiling: Rating) -> Self {
        while self.rating <= ceiling && self.take_step(ladder, ceiling) {}
        self
    }

    /// Counts a step. Those after a revealed cell say nothing of the puzzle.
    pub fn add(&mut self, technique: Technique, rating: Rating) {
        if self.is_floor() {
            return;
        }
        if rating > self.rating || technique == Technique::Reveal {
            self.rating = rating.max(self.rating);
            self.hardest = Some(technique);
        }
        self.counts[technique as usize] += 1;
    }

    /// Whether logic ran out, so that the puzzle is only known to rate this much or more.
    pub fn is_floor(&self) -> bool {
        self.hardest == Some(Technique::Reveal)
    }

    /// Whether the puzzle is sure to be of that difficulty.
    pub fn is_in(&self, difficulty: Difficulty) -> bool {
        self.possible_ratings().all(|rating| difficulty.contains(rating))
    }

    /// Whether the puzzle may be of that difficulty.
    pub fn may_be_in(&self, difficulty: Difficulty) -> bool {
        self.possible_ratings().any(|rating| difficulty.contains(rating))
    }

    /// Behind a floor is taken to be nothing harder than the hardest puzzles known.
    fn possible_ratings(&self) -> impl Iterator<Item = Rating> {
        let most = if self.is_floor() { self.rating.max(Rating::TOP) } else { self.rating };
        (self.rating.0..=most.0).map(Rating)
    }

    /// The techniques used, from the easiest, and the steps of each.
    pub fn counts(&self) -> impl Iterator<Item = (Technique, u16)> {
        Technique::ALL.into_iter().zip(self.counts).filter(|&(_, count)| count > 0)
    }
}

/// As in `2.6`, or `9.0+` for a floor.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.rating, if self.is_floor() { "+" } else { "" })
    }
}
