//! The solver as a [`Search`]: it chooses the lanes, and starts a stuck puzzle again in a disguise.
//!
//! Any fixed rule for the guess has puzzles on which it tries every way to fill the cells that do not
//! matter. Another rule, or a disguise in which the ties fall differently, settles most of them quickly.

use super::{Keep, Puzzles, Quota, Search};
use crate::grid::disguise::Disguise;
use crate::grid::random::Random;
use crate::grid::{Grid, PencilMarks};
use crate::lanes::{Build, Lanes, Portable};
use crate::solver::{Outcome, Rule, Settings, Solver};

/// The rounds that a puzzle gets before its first restart. The hardest proper grids need far fewer.
const PATIENCE: u64 = 128;

/// The restarts take these rules in turn. Each time round, their patience doubles.
const RULES: [Rule; 3] = [Rule::Bands, Rule::Digits, Rule::Cells];

/// So few grids leave most lanes empty, and the narrowest lanes have the least memory to set up.
const FEW: usize = 8;

/// Builds the solver for an instruction set.
pub struct Wide;

impl Build for Wide {
    type Output = Box<dyn Search>;

    fn build<L: Lanes>() -> Self::Output {
        Box::new(WideSearch::<L> { wide: None, narrow: None, guesses: 0, most_guesses: u64::MAX })
    }
}

/// Each solver is made when it is first needed.
struct WideSearch<L> {
    wide: Option<Box<Solver<L>>>,
    narrow: Option<Box<Solver<Portable>>>,
    guesses: u64,
    most_guesses: u64,
}

impl<L: Lanes> WideSearch<L> {
    fn run(&mut self, puzzles: &Puzzles, quota: Quota, rule: Rule, patience: u64, keep: Keep) -> Outcome {
        let most_guesses = self.most_guesses.saturating_sub(self.guesses);
        let settings = Settings { quota, rule, patience, most_guesses };
        // Even one puzzle can fill all lanes if it is pencil marks, a restart, or has many solutions.
        let is_small = puzzles.len() <= FEW && rule == Rule::ByDepth && quota.count <= 2;
        let outcome = if is_small && self.wide.is_none() {
            self.narrow.get_or_insert_with(Solver::new).count(puzzles, settings, keep)
        } else {
            self.wide.get_or_insert_with(Solver::new).count(puzzles, settings, keep)
        };
        self.guesses += outcome.guesses;
        outcome
    }

    /// Counts the solutions of a puzzle that got stuck.
    fn restart(&mut self, marks: &PencilMarks, quota: Quota, keep: &mut dyn FnMut(&Grid)) -> u64 {
        let mut random = Random::new(0);
        let mut patience = PATIENCE / 2;
        loop {
            for rule in RULES {
                let disguise = Disguise::random(&mut random).rarest_first(marks);
                let copy = Puzzles::Marks(vec![disguise.marks(marks)]);
                let mut keep_original = |_, solution: &Grid| keep(&disguise.undo(solution));
                let outcome = self.run(&copy, quota, rule, patience, &mut keep_original);
                if outcome.stuck.is_empty() {
                    return outcome.counts[0];
                }
            }
            patience *= 2;
        }
    }
}

impl<L: Lanes> Search for WideSearch<L> {
    fn count(&mut self, puzzles: &Puzzles, quota: Quota, keep: Keep) -> Vec<u64> {
        // Sparse pencil marks take four times the guesses in bands that they take in cells.
        let rule = if matches!(puzzles, Puzzles::Marks(_)) { Rule::Cells } else { Rule::ByDepth };
        let Outcome { mut counts, stuck, .. } = self.run(puzzles, quota, rule, PATIENCE, keep);
        for index in stuck {
            counts[index] = self.restart(&puzzles.marks(index), quota, &mut |solution| keep(index, solution));
        }
        counts
    }

    fn try_smallest(&mut self, puzzles: &Puzzles, keep: Keep) {
        self.guesses += match &mut self.wide {
            Some(wide) => wide.search_in_order(puzzles, keep),
            None => self.narrow.get_or_insert_with(Solver::new).search_in_order(puzzles, keep),
        };
    }

    fn limit_guesses(&mut self, most: u64) {
        self.most_guesses = most;
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.guesses)
    }
}
