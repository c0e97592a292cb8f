//! Solving by always taking the easiest step there is.

use std::time::Duration;

use crate::logic::explainer::nested::Nesting;
use crate::logic::position::{Changes, Position};
use crate::logic::step::{Extent, Finder, Rating, Scan, Step, Stuck, Technique};

const MOST_RUNGS: usize = 41;

/// Takes one of the steps that are equally easy.
pub type Chooser = fn(&Position, Vec<Step>) -> Option<Step>;

/// The order in which to look for a step.
#[derive(Clone, Copy)]
pub struct StepOrder {
    /// Each finder, with the easiest technique that it can come back with.
    pub rungs: &'static [(Technique, Finder)],
    /// The techniques of the rungs without the forcing chains, from the easiest.
    pub techniques: &'static [Technique],
    /// An order without this takes the first step that it finds.
    pub choose: Option<Chooser>,
    /// The steps are those that a rating comes from, so an explanation keeps them all.
    pub is_explainers: bool,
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

    pub fn in_order(self, order: StepOrder) -> Self {
        Self { nesting: self.nesting, ..Self::new(self.position, order) }
    }

    pub fn order(&self) -> StepOrder {
        self.order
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
        let rungs = self.order.rungs.iter().take_while(|(easiest, _)| easiest.least() <= ceiling);
        let (position, choose) = (&self.position, self.order.choose);
        for (rung, &(technique, find)) in rungs.enumerate() {
            let changes = self.unseen[rung];
            let found = match choose {
                Some(choose) if !technique.is_single() => {
                    choose(position, Scan::new(technique, Extent::Easiest, changes).steps(find, position))
                }
                _ => find(position, &Scan::new(technique, Extent::First, changes)),
            };
            if let Some(step) = found {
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
