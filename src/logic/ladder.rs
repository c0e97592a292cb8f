//! Solving by always taking the easiest step there is.

use std::time::Duration;

use crate::logic::explainer::nested::Nesting;
use crate::logic::explainer::{forcing, multiple, simple};
use crate::logic::patterns::{aligned, deadly, locked, singles, subsets, wings};
use crate::logic::position::{Changes, Position};
use crate::logic::step::scale::Rating;
use crate::logic::step::technique::Technique;
use crate::logic::step::{Step, Stuck};

/// Looks for a step, knowing that there was none before the changes.
pub type Finder = fn(&Position, Changes) -> Option<Step>;

/// The order in which to look, and the easiest technique that each finder can come back with.
pub const RUNGS: [(Technique, Finder); 28] = [
    (Technique::FullHouse, singles::full_house),
    (Technique::HiddenSingle, singles::hidden_single),
    (Technique::DirectPointing, locked::direct_pointing),
    (Technique::DirectHiddenPair, subsets::direct_hidden::<2>),
    (Technique::NakedSingle, singles::naked_single),
    (Technique::DirectHiddenTriple, subsets::direct_hidden::<3>),
    (Technique::Pointing, locked::pointing),
    (Technique::Claiming, locked::claiming),
    (Technique::NakedPair, subsets::naked::<2>),
    (Technique::XWing, subsets::fish::<2>),
    (Technique::HiddenPair, subsets::hidden::<2>),
    (Technique::NakedTriple, subsets::naked::<3>),
    (Technique::Swordfish, subsets::fish::<3>),
    (Technique::HiddenTriple, subsets::hidden::<3>),
    (Technique::XyWing, wings::xy_wing),
    (Technique::XyzWing, wings::xyz_wing),
    (Technique::UniqueRectangle, deadly::unique_loop),
    (Technique::NakedQuad, subsets::naked::<4>),
    (Technique::Jellyfish, subsets::fish::<4>),
    (Technique::HiddenQuad, subsets::hidden::<4>),
    (Technique::Grave, deadly::grave),
    (Technique::AlignedPair, aligned::aligned_pair),
    (Technique::XCycle, simple::plain_chain),
    (Technique::MixedCycle, simple::mixed_chain),
    (Technique::AlignedTriple, aligned::aligned_triple),
    (Technique::Nishio, forcing::nishio),
    (Technique::MultipleChains, multiple::multiple_chains),
    (Technique::DynamicChains, forcing::dynamic_chains),
];

pub struct Ladder {
    position: Position,
    /// By rung: what has changed between its last look and the last look of the rung below.
    unseen: [Changes; RUNGS.len() + 1],
    /// For the deep techniques, if they are wanted.
    nesting: Option<Nesting>,
}

/// The puzzle must have exactly one solution.
impl<P: Into<Position>> From<P> for Ladder {
    fn from(puzzle: P) -> Self {
        let mut unseen = [Changes::NONE; RUNGS.len() + 1];
        unseen[0] = Changes::ALL;
        Self { position: puzzle.into(), unseen, nesting: None }
    }
}

impl Ladder {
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
            RUNGS.iter().enumerate().take_while(|(_, (easiest, _))| easiest.least() <= ceiling)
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
