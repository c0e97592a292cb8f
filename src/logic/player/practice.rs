//! Whether a puzzle is good for practising one technique.

use crate::grid::Grid;
use crate::logic::course::{explain, hint};
use crate::logic::ladder::{Ladder, StepOrder};
use crate::logic::position::{Changes, Position};
use crate::logic::step::{Deduction, Extent, Rating, Scan, Technique};

/// If a player's steps use this technique, and otherwise only singles, locked candidates and subsets:
/// a position on their way whose hint starts with that technique.
///
/// Groups and sets are next to never the only hard steps of a puzzle, so they may come with any easier ones.
pub fn practice(technique: Technique, puzzle: &Grid, solution: &Grid) -> Option<Position> {
    let ladder = |position| Ladder::new(position, StepOrder::PLAYER);
    let comes_alone = technique < Technique::GroupedAic;
    let is_allowed = |Deduction { step, .. }: &Deduction| {
        let is_easier = || technique.easier().contains(&step.technique);
        step.technique == technique || if comes_alone { step.technique.is_basic() } else { is_easier() }
    };
    // One hint takes less time than all the steps, and most often decides.
    if comes_alone && !hint(ladder(first_use(technique, puzzle)?), solution).iter().all(is_allowed) {
        return None;
    }
    let steps: Vec<Deduction> = explain(ladder(Position::new(puzzle)), solution).collect();
    if !steps.iter().all(is_allowed) {
        return None;
    }
    // Pencil marks cannot show a naked single, so the hint is asked of the position as it reads back.
    let uses = steps.into_iter().filter(|deduction| deduction.step.technique == technique);
    uses.map(|deduction| deduction.position).find(|position| {
        let marks = position.pencil_marks();
        let written = Position::new(&marks.filled()).within(Some(&marks));
        hint(ladder(written), solution).first().is_some_and(|first| first.step.technique == technique)
    })
}

/// If basic steps and this technique solve the puzzle: where it is first taken. The test is quick.
fn first_use(technique: Technique, puzzle: &Grid) -> Option<Position> {
    let (mut ladder, mut first_use) = (Ladder::new(Position::new(puzzle), StepOrder::BASIC), None);
    while !ladder.position().is_solved() {
        let scan = Scan::new(technique, Extent::First, Changes::ALL);
        let basic = ladder.easiest(Rating::ENDLESS).ok();
        let step = basic.or_else(|| technique.finder()?(ladder.position(), &scan))?;
        if step.technique == technique {
            first_use.get_or_insert_with(|| ladder.position().clone());
        }
        ladder.take(&step);
    }
    first_use
}
