//! Techniques that count: when n things have only n options between them, they use them all up.

use std::array::from_fn;

use crate::grid::Unit;
use crate::logic::patterns::lock::LockedSet;
use crate::logic::position::geometry::{ROWS, cell_at, cells_at, cells_of, units_meeting};
use crate::logic::position::sets::{Candidate, Digits, Marks, Set, Spot, Spots, Units};
use crate::logic::position::{Changes, Position};
use crate::logic::step::technique::Technique;
use crate::logic::step::{Pattern, Step, Subset};

/// If `N` cells of a unit have only `N` digits between them, they take all of those, and the rest
/// of the unit takes none.
pub fn naked<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][N - 2];
    // With fewer blanks, the others form a smaller hidden subset, which does the same.
    units_with(2 * N, position, changes).iter().find_map(|unit| {
        let digits = from_fn(|spot| position.digits(cell_at(unit, Spot(spot))));
        LockedSet::find::<N>(digits, |LockedSet { members, options: digits }| {
            let cells = cells_at(unit, members);
            let marks = Marks::of(digits, cells_of(unit) - cells);
            Step::removing(technique, Pattern::Naked(Subset { unit, digits, cells }), marks, position)
        })
    })
}

/// If `N` digits have only `N` cells of a unit between them, they fill all of those, and leave no
/// room there for another digit.
pub fn hidden<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][N - 2];
    // With fewer blanks, the others form a naked subset that is no larger.
    units_with(2 * N + 1, position, changes).iter().find_map(|unit| {
        LockedSet::find::<N>(position.spots_by_digit(unit), |lock| {
            let (digits, cells) = (lock.members, cells_at(unit, lock.options));
            let marks = Marks::of(Digits::FULL - digits, cells);
            Step::removing(technique, Pattern::Hidden(Subset { unit, digits, cells }), marks, position)
        })
    })
}

/// A hidden subset that leaves another digit one place in the same unit.
pub fn direct_hidden<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][N - 2];
    units_with(N + 1, position, changes).iter().find_map(|unit| {
        LockedSet::find::<N>(position.spots_by_digit(unit), |lock| {
            (Digits::FULL - lock.members).iter().find_map(|digit| {
                let cell = cell_at(unit, (position.spots(unit, digit) - lock.options).sole()?);
                let subset = Subset { unit, digits: lock.members, cells: cells_at(unit, lock.options) };
                Some(Step::placing(technique, Pattern::Hidden(subset), Candidate { cell, digit }))
            })
        })
    })
}

/// If in `N` rows a digit has only `N` columns to go to, those rows give it to all of the columns,
/// and no other row does. Rows and columns may change roles.
pub fn fish<const N: usize>(position: &Position, changes: Changes) -> Option<Step> {
    type Direction = fn(usize) -> Unit;
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][N - 2];
    let lines =
        |line: Direction, spots: Spots| spots.iter().map(|Spot(index)| line(index)).collect::<Units>();
    let look = |digit, base: Direction, cover: Direction| {
        LockedSet::find::<N>(
            from_fn(|index| position.spots(base(index), digit)),
            |LockedSet { members, options }| {
                let (bases, covers) = (lines(base, members), lines(cover, options));
                let marks = Marks::of(Set::of(digit), covers.union(cells_of) - bases.union(cells_of));
                Step::removing(technique, Pattern::Fish { digit, bases, covers }, marks, position)
            },
        )
    };
    // With fewer rows, the others form a smaller fish, which does the same.
    let has_rows = |digit| (units_meeting(position.places(digit)) & ROWS).len() >= 2 * N;
    changes.digits.filter(has_rows).iter().find_map(|digit| {
        look(digit, Unit::Column, Unit::Row).or_else(|| look(digit, Unit::Row, Unit::Column))
    })
}

/// The changed units with at least so many blanks.
fn units_with(blanks: usize, position: &Position, changes: Changes) -> Units {
    changes.units() & position.units_with(blanks)
}
