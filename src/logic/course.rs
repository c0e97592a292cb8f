//! The steps that lead from a puzzle to its next digit, to one cell, or to its solution.

use crate::grid::{Cell, Grid};
use crate::logic::ladder::Ladder;
use crate::logic::player::listing::steps_of;
use crate::logic::position::{Candidate, Digit, Marks, Position};
use crate::logic::step::{Deduction, Effect, Pattern, Rating, Step, Stuck, Technique};

/// The steps to the puzzle's only solution. Where logic runs out, a cell is revealed.
pub fn explain(puzzle: impl Into<Ladder>, solution: &Grid) -> Box<dyn Iterator<Item = Deduction> + '_> {
    let mut ladder = puzzle.into();
    let keeps_all = ladder.order().is_explainers;
    let taken = std::iter::from_fn(move || take_next(&mut ladder, solution));
    if keeps_all {
        return Box::new(taken.map(|(step, position)| Deduction::new(step, position)));
    }
    Box::new(needed(taken.collect(), |_| true, false).into_iter())
}

/// The next step that places a digit, and before it only the steps that it needs.
pub fn hint(puzzle: impl Into<Ladder>, solution: &Grid) -> Vec<Deduction> {
    let (mut ladder, mut taken) = (puzzle.into(), Vec::<(Step, Position)>::new());
    while taken.last().is_none_or(|(step, _)| step.placed().is_none())
        && let Some(next) = take_next(&mut ladder, solution)
    {
        taken.push(next);
    }
    needed(taken, |_| true, ladder.order().is_explainers)
}

/// The step that fills this cell, and before it only the steps that it needs.
pub fn settle(puzzle: impl Into<Ladder>, solution: &Grid, cell: Cell) -> Vec<Deduction> {
    let (mut ladder, mut taken) = (puzzle.into(), Vec::new());
    while ladder.position().grid().0[cell.0] == 0 {
        let singles = [Technique::HiddenSingle, Technique::NakedSingle];
        let singles = singles.map(|single| steps_of(single, ladder.position()));
        if singles.iter().all(Vec::is_empty) {
            taken.extend(take_next(&mut ladder, solution));
        }
        // Taking all open singles at once keeps the line of steps to each cell short.
        for Deduction { step, position } in singles.into_iter().flatten() {
            if step.placed().is_some_and(|placed| ladder.position().grid().0[placed.cell.0] == 0) {
                ladder.take(&step);
                taken.push((step, position));
            }
        }
    }
    needed(taken, |placed| placed == cell, ladder.order().is_explainers)
}

/// Takes the easiest step, and returns it with the position before it.
fn take_next(ladder: &mut Ladder, solution: &Grid) -> Option<(Step, Position)> {
    let position = ladder.position().clone();
    // The fewer candidates a cell has, the less it gives away.
    let cell = position.marks().cells().iter().min_by_key(|&cell| position.digits(cell).len())?;
    let step = ladder.easiest(Rating::ENDLESS).unwrap_or_else(|Stuck { floor }| {
        let revealed = Candidate { cell, digit: Digit::of(solution.0[cell.0]) };
        Step::placing(Technique::Reveal, Pattern::Revealed, revealed).rated(floor)
    });
    ladder.take(&step);
    Some((step, position))
}

/// Going back from the last step, keeps a step only if it fills a cell that is a goal, or if a step
/// that is kept relies on it. With `trims`, a removal is also cut down to what is relied on.
fn needed(taken: Vec<(Step, Position)>, is_goal: impl Fn(Cell) -> bool, trims: bool) -> Vec<Deduction> {
    let Some(mut position) = taken.first().map(|(_, start)| start.clone()) else { return Vec::new() };
    // The candidates that must be gone at this point.
    let (mut wanted, mut kept) = (Marks::EMPTY, Vec::new());
    for (mut step, before) in taken.into_iter().rev() {
        let served = step.rules_out() & before.marks() & wanted;
        if served.is_empty() && !step.placed().is_some_and(|placed| is_goal(placed.cell)) {
            continue;
        }
        if trims && step.placed().is_none() {
            step.effect = Effect::Remove(served);
        }
        wanted = (wanted - step.rules_out()) | (step.grounds() - before.marks());
        kept.push(step);
    }
    let take = |step: Step| {
        let before = position.clone();
        step.apply(&mut position);
        Deduction::new(step, before)
    };
    kept.into_iter().rev().map(take).collect()
}
