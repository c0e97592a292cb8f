//! The order in which a player looks for a step, and which of equal steps they take.

use crate::logic::chains::shapes;
use crate::logic::explainer::{forcing, multiple, simple};
use crate::logic::ladder::{Ladder, StepOrder};
use crate::logic::patterns::{deadly, fish, locked, rectangles, singles, subsets, sue_de_coq, wings};
use crate::logic::position::Position;
use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Deduction, Finder, Rating, Scan, Step};

/// The first so many rungs are singles, locked candidates and subsets.
const BASIC_RUNGS: usize = 11;
/// The last so many rungs are forcing chains.
const FORCING_RUNGS: usize = 4;

const RUNGS: &[(Technique, Finder)] = &[
    (FullHouse, singles::full_house),
    (HiddenSingle, singles::hidden_single),
    (NakedSingle, singles::naked_single),
    (Pointing, locked::candidates),
    (Claiming, locked::candidates),
    (NakedPair, subsets::naked::<2>),
    (HiddenPair, subsets::hidden::<2>),
    (NakedTriple, subsets::naked::<3>),
    (HiddenTriple, subsets::hidden::<3>),
    (NakedQuad, subsets::naked::<4>),
    (HiddenQuad, subsets::hidden::<4>),
    (XWing, fish::plain::<2>),
    (Swordfish, fish::plain::<3>),
    (Jellyfish, fish::plain::<4>),
    (RemotePairs, shapes::named),
    (Skyscraper, shapes::named),
    (TwoStringKite, shapes::named),
    (TurbotFish, shapes::named),
    (EmptyRectangle, shapes::named),
    (XyWing, wings::wing),
    (XyzWing, wings::wing),
    (WWing, shapes::named),
    (UniqueRectangle, unique_rectangle),
    (HiddenRectangle, rectangles::confined_rectangle),
    (UniqueLoop, deadly::unique_loop),
    (BivalueGrave, deadly::bivalue_grave),
    (FinnedXWing, fish::finned::<2>),
    (FinnedSwordfish, fish::finned::<3>),
    (FinnedJellyfish, fish::finned::<4>),
    (SueDeCoq, sue_de_coq::sue_de_coq),
    (XChain, shapes::named),
    (XyChain, shapes::named),
    (Aic, shapes::named),
    (GroupedAic, shapes::named),
    (AlsXz, shapes::named),
    (AlsXyWing, shapes::named),
    (AlsChain, shapes::named),
    (ForcingChain, simple::mixed_chain),
    (Nishio, forcing::nishio),
    (MultipleChains, multiple::multiple_chains),
    (DynamicChains, forcing::dynamic_chains),
];

impl StepOrder {
    pub const PLAYER: Self = Self {
        rungs: RUNGS,
        techniques: &Technique::PLAYERS,
        choose: Some(soonest_digit),
        is_explainers: false,
    };
    /// Only singles, locked candidates and subsets, each as it is first found.
    pub const BASIC: Self = Self { rungs: RUNGS.split_at(BASIC_RUNGS).0, choose: None, ..Self::PLAYER };
}

impl Technique {
    /// The techniques of a player's steps, without the forcing chains, from the easiest.
    pub const PLAYERS: [Self; RUNGS.len() - FORCING_RUNGS] = {
        let mut all = [FullHouse; RUNGS.len() - FORCING_RUNGS];
        let mut index = 0;
        while index < all.len() {
            all[index] = RUNGS[index].0;
            index += 1;
        }
        all
    };

    /// The techniques that a player tries before this one, without the forcing chains.
    pub fn easier(self) -> &'static [Self] {
        &Self::PLAYERS[..Self::PLAYERS.iter().take_while(|&&other| other != self).count()]
    }
}

/// A step that is easier than one of a player's `steps`, and was open when that was taken. A hint leaves
/// out such steps if they lead to no digit.
pub fn passed_over(steps: &[Deduction]) -> Option<Deduction> {
    steps.iter().find_map(|Deduction { step, position }| {
        let order = StepOrder { rungs: &RUNGS[..step.technique.easier().len()], ..StepOrder::PLAYER };
        let open = Ladder::new(position.clone(), order).easiest(Rating::ENDLESS).ok()?;
        Some(Deduction::new(open, position.clone()))
    })
}

/// The types that the Explainer knows, and type 6.
fn unique_rectangle(position: &Position, scan: &Scan) -> Option<Step> {
    deadly::unique_loop(position, scan).or_else(|| rectangles::confined_rectangle(position, scan))
}

/// The step after which the fewest basic steps lead to a digit. Of those, it is the one after which
/// they leave the fewest candidates, and then the first.
fn soonest_digit(position: &Position, mut steps: Vec<Step>) -> Option<Step> {
    if steps.len() < 2 {
        return steps.pop();
    }
    steps.into_iter().min_by_key(|step| {
        let mut ladder = Ladder::new(position.clone(), StepOrder::BASIC);
        ladder.take(step);
        let (mut count, mut first_digit) = (0, None);
        while let Ok(next) = ladder.easiest(Rating::ENDLESS) {
            first_digit = first_digit.or(next.placed().map(|_| count));
            count += 1;
            ladder.take(&next);
        }
        (first_digit.unwrap_or(usize::MAX), ladder.position().marks().iter().count())
    })
}
