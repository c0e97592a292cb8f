//! What a rule finds within a trial, in the one form in which the trial takes it over.

use std::collections::HashMap;
use std::rc::Rc;

use crate::logic::explainer::chains::{Claim, Length, Path, TracedChain, Vertex, Vertices};
use crate::logic::explainer::forcing::{Argument, Trials};
use crate::logic::explainer::inner::Confinement;
use crate::logic::explainer::tier::{Rule, Tier};
use crate::logic::explainer::trial::Surcharge;

pub struct Finding {
    /// The candidates that it rules out, of which some may be gone already.
    denies: Vertices,
    /// The candidates whose absence this finding rests on. Its parents are the ones that the trial removed.
    pub grounds: Vertices,
    pub surcharge: Surcharge,
    pub reason: Reason,
}

/// Enough to tell a finding later.
pub enum Reason {
    Pattern(Confinement),
    Chain(TracedChain),
    /// Its trials are of that tier.
    Argument(Argument, &'static Tier),
}

impl Finding {
    pub fn of_pattern(pattern: Confinement) -> Self {
        let surcharge = Surcharge { fingerprint: 0, length: Length::ZERO };
        let reason = Reason::Pattern(pattern);
        Self { denies: pattern.denies(), grounds: pattern.grounds(), surcharge, reason }
    }

    pub fn of_chain(chain: TracedChain) -> Self {
        let claims = chain.paths().iter().flat_map(Path::claims).map(number);
        let surcharge = Surcharge { fingerprint: fingerprint(claims), length: chain.length() };
        Self { denies: chain.denies(), grounds: chain.grounds(), surcharge, reason: Reason::Chain(chain) }
    }

    pub fn of_argument(argument: Argument, trials: &Trials, tier: &'static Tier) -> Self {
        let ends = trials.ends(argument);
        let cases = argument.cost.basis.choice().map_or(Vertices::EMPTY, |choice| *choice.members());
        let proofs = ends
            .iter()
            .flat_map(|&(trial, end)| trial.proof(end).words().chain([trial.start(), end.claim].map(number)));
        Self {
            denies: argument.conclusion.denies(),
            grounds: ends.iter().fold(cases, |all, &(trial, end)| all | trial.grounds(end)),
            surcharge: Surcharge { fingerprint: fingerprint(proofs), length: argument.cost.length },
            reason: Reason::Argument(argument, tier),
        }
    }

    /// In the order of the Explainer, which keeps them by cell in a hash table of sixteen slots.
    pub fn removals(&self, left: Vertices) -> Vec<Vertex> {
        let mut removals: Vec<Vertex> = (self.denies & left).iter().collect();
        removals.sort_by_key(|vertex| vertex.candidate().cell.0 % 16);
        removals
    }
}

fn number(claim: Claim) -> u64 {
    claim.index() as u64
}

fn fingerprint(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(1, |print: u64, number| (print.rotate_left(29) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// All that one rule finds when just these vertices are left.
pub struct Round {
    pub left: Vertices,
    pub findings: Vec<Finding>,
}

/// The rounds that were made lately. Many trials come to the same vertices, within one step and
/// in the next.
#[derive(Default)]
pub struct Recent {
    rounds: HashMap<(Rule, Vertices), Rc<Round>>,
    /// The number of rounds and their findings.
    weight: usize,
}

impl Recent {
    /// About 40 MB.
    const MOST_WEIGHT: usize = 80_000;

    pub fn get(&self, rule: Rule, left: Vertices) -> Option<Rc<Round>> {
        self.rounds.get(&(rule, left)).cloned()
    }

    pub fn insert(&mut self, rule: Rule, round: Rc<Round>) {
        if self.weight > Self::MOST_WEIGHT {
            *self = Self::default();
        }
        self.weight += 1 + round.findings.len();
        self.rounds.insert((rule, round.left), round);
    }
}
