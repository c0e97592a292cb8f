//! What a finder is asked for, and where it hands in the steps that it finds.

use std::cell::RefCell;

use crate::logic::position::{Candidate, Changes, Marks, Position};
use crate::logic::step::technique::Technique;
use crate::logic::step::{Effect, Pattern, Step};

/// Offers its steps to the scan, and returns the one that ends the search, if one does.
pub type Finder = fn(&Position, &Scan) -> Option<Step>;

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// The first step. No easier technique has one.
    First,
    /// The steps that are equally easy. No easier technique has one.
    Easiest,
    /// Every step, whatever else is open.
    All,
}

pub struct Scan<'a> {
    /// The technique to look for. If the first step will do, some finders offer a related one too.
    pub technique: Technique,
    pub extent: Extent,
    /// The finder had no step before these.
    pub changes: Changes,
    /// The candidates as they were before any was erased, if a deadly pattern may use those.
    pub unerased: Option<&'a Position>,
    found: RefCell<Vec<Step>>,
}

impl Scan<'_> {
    pub fn new(technique: Technique, extent: Extent, changes: Changes) -> Self {
        Self { technique, extent, changes, unerased: None, found: RefCell::default() }
    }

    /// Hands the step back if it ends the search.
    pub fn offer(&self, step: Step) -> Option<Step> {
        if self.extent == Extent::First {
            return Some(step);
        }
        self.found.borrow_mut().push(step);
        None
    }

    /// Offers a step that places the candidate.
    pub fn place(&self, pattern: Pattern, candidate: Candidate) -> Option<Step> {
        self.offer(Step::placing(self.technique, pattern, candidate))
    }

    /// Offers a step that removes the `marks`, if any of them is still there.
    pub fn remove(&self, pattern: Pattern, marks: Marks, position: &Position) -> Option<Step> {
        if (marks & position.marks()).is_empty() {
            return None;
        }
        self.offer(Step::new(self.technique, pattern, Effect::Remove(marks)))
    }

    /// The steps that a finder comes up with. Of those that do the same, the first is kept.
    pub fn steps(self, find: Finder, position: &Position) -> Vec<Step> {
        let last = find(position, &self);
        let (mut steps, mut effects) = (Vec::new(), Vec::new());
        for step in self.found.into_inner().into_iter().chain(last) {
            let effect = step.effect_in(position);
            if !effects.contains(&effect) {
                effects.push(effect);
                steps.push(step);
            }
        }
        steps
    }
}
