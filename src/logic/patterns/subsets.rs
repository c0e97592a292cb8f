//! Techniques that count: when n things have only n options between them, they use them all up.

use std::array::from_fn;

use crate::logic::patterns::lock::LockedSet;
use crate::logic::position::*;
use crate::logic::step::{Extent, Pattern, Scan, Step, Subset};

/// If `N` cells of a unit have only `N` digits between them, they take all of those, and the rest
/// of the unit takes none.
pub fn naked<const N: usize>(position: &Position, scan: &Scan) -> Option<Step> {
    // With fewer blanks, the others form a smaller hidden subset, which does the same.
    units_with(2 * N, position, scan).iter().find_map(|unit| {
        let digits = from_fn(|spot| position.digits(cell_at(unit, Spot(spot))));
        LockedSet::find::<N>(digits, |LockedSet { members, options: digits }| {
            let cells = cells_at(unit, members);
            let marks = Marks::of(digits, cells_of(unit) - cells);
            scan.remove(Pattern::Naked(Subset { unit, digits, cells }), marks, position)
        })
    })
}

/// If `N` digits have only `N` cells of a unit between them, they fill all of those, and leave no
/// room there for another digit.
pub fn hidden<const N: usize>(position: &Position, scan: &Scan) -> Option<Step> {
    // With fewer blanks, the others form a naked subset that is no larger.
    units_with(2 * N + 1, position, scan).iter().find_map(|unit| {
        LockedSet::find::<N>(position.spots_by_digit(unit), |lock| {
            let (digits, cells) = (lock.members, cells_at(unit, lock.options));
            let marks = Marks::of(Digits::FULL - digits, cells);
            scan.remove(Pattern::Hidden(Subset { unit, digits, cells }), marks, position)
        })
    })
}

/// A hidden subset that leaves another digit one place in the same unit.
pub fn direct_hidden<const N: usize>(position: &Position, scan: &Scan) -> Option<Step> {
    units_with(N + 1, position, scan).iter().find_map(|unit| {
        LockedSet::find::<N>(position.spots_by_digit(unit), |lock| {
            (Digits::FULL - lock.members).iter().find_map(|digit| {
                let cell = cell_at(unit, (position.spots(unit, digit) - lock.options).sole()?);
                let subset = Subset { unit, digits: lock.members, cells: cells_at(unit, lock.options) };
                scan.place(Pattern::Hidden(subset), Candidate { cell, digit })
            })
        })
    })
}

/// The changed units with at least so many blanks, unless an easier step is no reason to skip any.
fn units_with(blanks: usize, position: &Position, scan: &Scan) -> Units {
    if scan.extent == Extent::All {
        Units::FULL
    } else {
        units_meeting(scan.changes.cells) & position.units_with(blanks)
    }
}
