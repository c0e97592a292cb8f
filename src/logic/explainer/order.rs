//! The order in which Sudoku Explainer looks for a step.

use crate::logic::explainer::{forcing, multiple, simple};
use crate::logic::ladder::{Ladder, StepOrder};
use crate::logic::patterns::{aligned, deadly, fish, locked, singles, subsets, wings};
use crate::logic::position::Position;
use crate::logic::step::Technique;

impl StepOrder {
    pub const EXPLAINER: Self = Self {
        techniques: Technique::ALL.split_at(Technique::Nishio as usize).0,
        choose: None,
        is_explainers: true,
        rungs: &[
            (Technique::FullHouse, singles::full_house),
            (Technique::HiddenSingle, singles::hidden_single),
            (Technique::DirectPointing, locked::candidates),
            (Technique::DirectHiddenPair, subsets::direct_hidden::<2>),
            (Technique::NakedSingle, singles::naked_single),
            (Technique::DirectHiddenTriple, subsets::direct_hidden::<3>),
            (Technique::Pointing, locked::candidates),
            (Technique::Claiming, locked::candidates),
            (Technique::NakedPair, subsets::naked::<2>),
            (Technique::XWing, fish::plain::<2>),
            (Technique::HiddenPair, subsets::hidden::<2>),
            (Technique::NakedTriple, subsets::naked::<3>),
            (Technique::Swordfish, fish::plain::<3>),
            (Technique::HiddenTriple, subsets::hidden::<3>),
            (Technique::XyWing, wings::wing),
            (Technique::XyzWing, wings::wing),
            (Technique::UniqueRectangle, deadly::unique_loop),
            (Technique::NakedQuad, subsets::naked::<4>),
            (Technique::Jellyfish, fish::plain::<4>),
            (Technique::HiddenQuad, subsets::hidden::<4>),
            (Technique::BivalueGrave, deadly::bivalue_grave),
            (Technique::AlignedPair, aligned::aligned_pair),
            (Technique::XCycle, simple::plain_chain),
            (Technique::MixedCycle, simple::mixed_chain),
            (Technique::AlignedTriple, aligned::aligned_triple),
            (Technique::Nishio, forcing::nishio),
            (Technique::MultipleChains, multiple::multiple_chains),
            (Technique::DynamicChains, forcing::dynamic_chains),
        ],
    };
}

/// A ladder in the Explainer's order, which gives the puzzle its rating.
impl<P: Into<Position>> From<P> for Ladder {
    fn from(puzzle: P) -> Self {
        Self::new(puzzle.into(), StepOrder::EXPLAINER)
    }
}
