//! The steps that lead from a puzzle to its next digit, or to its solution.

use crate::grid::{Cell, Grid};
use crate::logic::ladder::Ladder;

use crate::logic::position::sets::{Candidate, Digit, Marks};
use crate::logic::step::scale::Rating;
use crate::logic::step::technique::Technique;
use crate::logic::step::{Deduction, Effect, Pattern, Step, Stuck};

/// Every step to the puzzle's only solution. Where logic runs out, a cell is revealed.
pub fn explain(puzzle: impl Into<Ladder>, solution: &Grid) -> impl Iterator<Item = Deduction> {
    let mut ladder = puzzle.into();
    std::iter::from_fn(move || {
        let position = ladder.position().clone();
        // The fewer candidates a cell has, the less it gives away.
        let cell = position.marks().cells().iter().min_by_key(|&cell| position.digits(cell).len())?;
        let step = ladder
            .easiest(Rating::ENDLESS)
            .unwrap_or_else(|Stuck { floor }| reveal(cell, solution).rated(floor));
        ladder.take(&step);
        Some(Deduction { step, position })
    })
}

fn reveal(cell: Cell, solution: &Grid) -> Step {
    Step::placing(
        Technique::Reveal,
        Pattern::Revealed,
        Candidate { cell, digit: Digit::of(solution.0[cell.0]) },
    )
}

/// The next step that places a digit, and before it only the removals that it needs.
pub fn hint(puzzle: impl Into<Ladder>, solution: &Grid) -> Vec<Deduction> {
    let ladder = puzzle.into();
    let (mut position, mut steps) = (ladder.position().clone(), Vec::new());
    for Deduction { step, .. } in explain(ladder, solution) {
        let is_last = step.placed().is_some();
        steps.push(step);
        if is_last {
            break;
        }
    }
    let take = |step: Step| {
        let before = position.clone();
        step.apply(&mut position);
        Deduction { step, position: before }
    };
    needed(steps).into_iter().map(take).collect()
}

/// Going back from the last step, keeps a removal only if a step that is kept relies on it.
fn needed(mut steps: Vec<Step>) -> Vec<Step> {
    let mut grounds = Marks::EMPTY;
    steps.reverse();
    steps.retain_mut(|step| {
        if let Effect::Remove(marks) = &mut step.effect {
            *marks = *marks & grounds;
            if marks.is_empty() {
                return false;
            }
        }
        grounds = grounds | step.grounds();
        true
    });
    steps.reverse();
    steps
}
