//! Techniques that look at one unit or one cell.

use crate::grid::Unit;
use crate::logic::position::{Candidate, Position, cell_at};
use crate::logic::step::{Choice, Pattern, Scan, Step, Technique};

/// A unit with one blank lacks one digit, which must go there.
pub fn full_house(position: &Position, scan: &Scan) -> Option<Step> {
    position.nearly_full().iter().find_map(|unit| {
        let cell = cell_at(unit, position.blanks(unit).first()?);
        let digit = position.digits(cell).first()?;
        scan.place(Pattern::Single(Choice::Unit(unit, digit)), Candidate { cell, digit })
    })
}

/// Every unit holds every digit, so a digit with one place left in a unit goes there. That is
/// easier to see in a box than along a line.
pub fn hidden_single(position: &Position, scan: &Scan) -> Option<Step> {
    let technique = Technique::HiddenSingle;
    position.hidden_singles().find_map(|(unit, digits)| {
        let rating = if matches!(unit, Unit::Box(_)) { technique.least() } else { technique.most() };
        digits.iter().find_map(|digit| {
            let cell = cell_at(unit, position.spots(unit, digit).first()?);
            let pattern = Pattern::Single(Choice::Unit(unit, digit));
            scan.offer(Step::placing(technique, pattern, Candidate { cell, digit }).rated(rating))
        })
    })
}

/// Every cell holds a digit, so a cell with one candidate left holds that.
pub fn naked_single(position: &Position, scan: &Scan) -> Option<Step> {
    let [singles, ..] = position.cells_by_count();
    singles.iter().find_map(|cell| {
        let digit = position.digits(cell).first()?;
        scan.place(Pattern::Single(Choice::Cell(cell)), Candidate { cell, digit })
    })
}
