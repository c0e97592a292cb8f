//! The steps that are open in a position, whether or not they are the next to take.

use crate::lanes::InstructionSet;
use crate::logic::chains::shapes;
use crate::logic::ladder::{Ladder, StepOrder};
use crate::logic::position::{Changes, Position};
use crate::logic::step::Technique::{self, *};
use crate::logic::step::{Deduction, Extent, Finder, Rating, Scan};
use crate::search::{Wide, verdict};

/// A list of all open steps has no more than these of one technique.
const MOST_OF_A_TECHNIQUE: usize = 20;

impl Technique {
    pub fn can_be_listed(self) -> bool {
        self.finder().is_some()
    }

    /// The finder that can list its steps.
    pub(super) fn finder(self) -> Option<Finder> {
        if matches!(self, XCycle | YCycle | MixedCycle | ForcingChain) {
            return Some(shapes::named);
        }
        let mut rungs = StepOrder::PLAYER.rungs.iter().chain(StepOrder::EXPLAINER.rungs);
        rungs.find(|&&(technique, _)| technique == self).map(|&(_, find)| find)
    }
}

/// The steps of one technique, each with an effect of its own. Of chains that remove a candidate,
/// only the shortest are listed.
pub fn steps_of(technique: Technique, position: &Position) -> Vec<Deduction> {
    let Some(find) = technique.finder() else { return Vec::new() };
    let mut scan = Scan::new(technique, Extent::All, Changes::ALL);
    let unerased = Position::new(position.grid());
    let is_deadly = matches!(technique, UniqueRectangle | HiddenRectangle | UniqueLoop);
    if is_deadly
        && verdict::count(&mut *InstructionSet::Portable.build::<Wide>(), &[*position.grid()], 1) == [1]
    {
        scan.unerased = Some(&unerased);
    }
    scan.steps(find, position).into_iter().map(|step| Deduction::new(step, position.clone())).collect()
}

/// The steps of every technique of the ladder's order, from the easiest. A result comes only with its
/// easiest step, and a forcing chain only if there is nothing else.
pub fn open_steps(mut ladder: Ladder) -> Vec<Deduction> {
    let (position, mut open) = (ladder.position().clone(), Vec::<Deduction>::new());
    for &technique in ladder.order().techniques {
        let mut steps = steps_of(technique, &position);
        steps.retain(|new| open.iter().all(|old| old.step.effect != new.step.effect));
        open.extend(steps.into_iter().take(MOST_OF_A_TECHNIQUE));
    }
    if open.is_empty() && !position.is_solved() {
        open.extend(ladder.easiest(Rating::ENDLESS).map(|step| Deduction::new(step, position)));
    }
    open
}
