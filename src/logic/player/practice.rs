//! Whether a puzzle is good for practising one technique.

use crate::grid::Grid;
use crate::logic::course::{explain, hint};
use crate::logic::ladder::{Ladder, StepOrder};
use crate::logic::position::{Changes, Position};
use crate::logic::step::Deduction;
use crate::logic::step::scale::Rating;
use crate::logic::step::scan::{Extent, Scan};
use crate::logic::step::technique::Technique;

/// If a player's steps use this technique, and otherwise only singles, locked candidates and subsets:
/// a position on their way whose hint starts with that technique.
pub fn practice(technique: Technique, puzzle: &Grid, solution: &Grid) -> Option<Position> {
    if !may_suit(technique, puzzle) {
        return None;
    }
    let ladder = |position| Ladder::new(position, StepOrder::PLAYER);
    let mut steps: Vec<Deduction> = explain(ladder(Position::new(puzzle)), solution).collect();
    steps.retain(|Deduction { step, .. }| step.technique == technique || !step.technique.is_basic());
    if steps.iter().any(|Deduction { step, .. }| step.technique != technique) {
        return None;
    }
    // Pencil marks cannot show a naked single, so the hint is asked of the position as it reads back.
    steps.into_iter().map(|deduction| deduction.position).find(|position| {
        let marks = position.pencil_marks();
        let written = Position::new(&marks.filled()).within(Some(&marks));
        hint(ladder(written), solution).first().is_some_and(|first| first.step.technique == technique)
    })
}

/// A quick test that nearly all other puzzles fail: basic steps and this technique solve the puzzle,
/// and the technique is taken on the way.
fn may_suit(technique: Technique, puzzle: &Grid) -> bool {
    let (mut ladder, mut is_taken) = (Ladder::new(Position::new(puzzle), StepOrder::BASIC), false);
    while !ladder.position().grid().is_complete() {
        let scan = Scan::new(technique, Extent::First, Changes::ALL);
        let basic = ladder.easiest(Rating::ENDLESS).ok();
        let Some(step) = basic.or_else(|| technique.finder()?(ladder.position(), &scan)) else {
            return false;
        };
        is_taken |= step.technique == technique;
        ladder.take(&step);
    }
    is_taken
}
