//! Techniques that look at one unit or one cell.

use crate::grid::{Grid, Unit};
use crate::logic::geometry::{alone_in_box, cell_at, cells_of, peers};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{Candidate, Cells, Digit, Digits, Marks, Units};
use crate::logic::step::{Choice, Pattern, Step};
use crate::logic::technique::Technique;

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
    let (unit, digit) = position.cornered()?;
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

/// Whether full houses and hidden singles in boxes solve a unique puzzle, which makes it easy.
/// This is far quicker than a rating, for it keeps no pencil marks and takes the steps in any order.
pub fn is_easy(puzzle: &Grid) -> bool {
    let (mut blanks, mut barred) = (Cells::FULL.filter(|cell| puzzle.0[cell.0] == 0), Marks::EMPTY);
    (Cells::FULL - blanks).iter().for_each(|cell| barred[Digit::of(puzzle.0[cell.0])] |= peers(cell));
    loop {
        let before = blanks;
        for digit in Digit::all() {
            let singles = alone_in_box(blanks - barred[digit]);
            barred[digit] |= singles.union(peers);
            blanks = blanks - singles;
        }
        if blanks == before {
            let last_blank = |unit| (blanks & cells_of(unit)).sole();
            let Some(cell) = Units::FULL.iter().find_map(last_blank) else { return blanks.is_empty() };
            let digit = (Digits::FULL - barred.digits(cell)).first().expect("the puzzle has a solution");
            barred[digit] |= peers(cell);
            blanks = blanks.without(cell);
        }
    }
}
