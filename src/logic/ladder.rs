//! Solving by always taking the easiest step there is.

use std::time::Duration;

use crate::logic::explainer::nested::Nesting;

use crate::logic::position::{Changes, Position};
use crate::logic::step::scale::Rating;
use crate::logic::step::technique::Technique;
use crate::logic::step::{Step, Stuck};

/// Looks for a step, knowing that there was none before the changes.
pub type Finder = fn(&Position, Changes) -> Option<Step>;

const MOST_RUNGS: usize = 36;

/// The order in which to look for a step.
#[derive(Clone, Copy)]
pub struct StepOrder {
    /// Each finder, with the easiest technique that it can come back with.
    pub rungs: &'static [(Technique, Finder)],
}

pub struct Ladder {
    position: Position,
    order: StepOrder,
    /// By rung: what has changed between its last look and the last look of the rung below.
    unseen: [Changes; MOST_RUNGS + 1],
    /// For the deep techniques, if they are wanted.
    nesting: Option<Nesting>,
}

impl Ladder {
    /// The puzzle must have exactly one solution.
    pub fn new(position: Position, order: StepOrder) -> Self {
        let mut unseen = [Changes::NONE; MOST_RUNGS + 1];
        unseen[0] = Changes::ALL;
        Self { position, order, unseen, nesting: None }
    }

    /// Adds the deep techniques, until the `timeout` has passed.
    pub fn deep(self, timeout: Option<Duration>) -> Self {
        Self { nesting: Some(Nesting::new(timeout)), ..self }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The easiest step. Techniques that start above the `ceiling` are not tried.
    pub fn easiest(&mut self, ceiling: Rating) -> Result<Step, Stuck> {
        for (rung, (_, find)) in
            self.order.rungs.iter().enumerate().take_while(|(_, (easiest, _))| easiest.least() <= ceiling)
        {
            let changes = self.unseen[rung];
            if let Some(step) = find(&self.position, changes) {
                return Ok(step);
            }
            self.unseen[rung] = Changes::NONE;
            self.unseen[rung + 1].add(changes);
        }
        let nesting = self.nesting.as_mut().ok_or(Stuck { floor: Technique::Reveal.least() })?;
        nesting.easiest(&self.position, ceiling)
    }

    pub fn take(&mut self, step: &Step) {
        self.unseen[0].add(step.apply(&mut self.position));
    }
}
