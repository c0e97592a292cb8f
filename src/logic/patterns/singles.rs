//! Techniques that look at one unit or one cell.

use crate::grid::Unit;
use crate::logic::position::geometry::cell_at;
use crate::logic::position::sets::Candidate;
use crate::logic::position::{Changes, Position};
use crate::logic::step::technique::Technique;
use crate::logic::step::{Choice, Pattern, Step};

/// A unit with one blank lacks one digit, which must go there.
pub fn full_house(position: &Position, _: Changes) -> Option<Step> {
    let unit = position.nearly_full()?;
    let cell = cell_at(unit, position.blanks(unit).first()?);
    let digit = position.digits(cell).first()?;
    Some(Step::placing(
        Technique::FullHouse,
        Pattern::Single(Choice::Unit(unit, digit)),
        Candidate { cell, digit },
    ))
}

/// Every unit holds every digit, so a digit with one place left in a unit goes there. That is
/// easier to see in a box than along a line.
pub fn hidden_single(position: &Position, _: Changes) -> Option<Step> {
    let technique = Technique::HiddenSingle;
    let (unit, digit) = position.hidden_singles()?;
    let cell = cell_at(unit, position.spots(unit, digit).first()?);
    let step =
        Step::placing(technique, Pattern::Single(Choice::Unit(unit, digit)), Candidate { cell, digit });
    Some(if matches!(unit, Unit::Box(_)) { step } else { step.rated(technique.most()) })
}

/// Every cell holds a digit, so a cell with one candidate left holds that.
pub fn naked_single(position: &Position, _: Changes) -> Option<Step> {
    let [singles, ..] = position.cells_by_count();
    let cell = singles.first()?;
    let digit = position.digits(cell).first()?;
    Some(Step::placing(
        Technique::NakedSingle,
        Pattern::Single(Choice::Cell(cell)),
        Candidate { cell, digit },
    ))
}
