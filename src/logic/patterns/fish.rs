//! Techniques that count the places of one digit in some rows, or in some columns.

use std::array::from_fn;

use crate::grid::Unit;
use crate::logic::patterns::lock::LockedSet;
use crate::logic::position::*;
use crate::logic::step::{Extent, Pattern, Scan, Step};

/// The row or the column with an index.
type Direction = fn(usize) -> Unit;

/// If in `N` rows a digit has only `N` columns to go to, those rows give it to all of the columns,
/// and no other row does. Rows and columns may change roles.
pub fn plain<const N: usize>(position: &Position, scan: &Scan) -> Option<Step> {
    let look = |digit, base: Direction, cover: Direction| {
        let spots = from_fn(|index| position.spots(base(index), digit));
        LockedSet::find::<N>(spots, |LockedSet { members, options }| {
            offer(position, digit, lines(base, members), lines(cover, options), scan)
        })
    };
    // With fewer rows, the others form a smaller fish, which does the same.
    let has_rows =
        |digit| scan.extent == Extent::All || (units_meeting(position.places(digit)) & ROWS).len() >= 2 * N;
    scan.changes.digits.filter(has_rows).iter().find_map(|digit| {
        look(digit, Unit::Column, Unit::Row).or_else(|| look(digit, Unit::Row, Unit::Column))
    })
}

/// A fish but for some places in one box, its fins. Either a fin is true or the fish is, so the
/// fish removes only what sees all the fins.
pub fn finned<const N: usize>(position: &Position, scan: &Scan) -> Option<Step> {
    let look = |digit: Digit, base: Direction, cover: Direction| {
        let spots = |Spot(index)| position.spots(base(index), digit);
        let open_lines = Spots::FULL.filter(|line| spots(line).has_several());
        open_lines.subsets().filter(|members| members.len() == N).find_map(|members| {
            let mut boxes = THIRDS.into_iter().flat_map(|band| THIRDS.map(|stack| (band, stack)));
            boxes.find_map(|(band, stack)| {
                let options = (members - band).union(spots) | ((members & band).union(spots) - stack);
                let has_fins = (members & band).union(spots).meets(stack - options);
                if options.len() != N || !has_fins {
                    return None;
                }
                offer(position, digit, lines(base, members), lines(cover, options), scan)
            })
        })
    };
    scan.changes.digits.iter().find_map(|digit| {
        look(digit, Unit::Row, Unit::Column).or_else(|| look(digit, Unit::Column, Unit::Row))
    })
}

fn offer(position: &Position, digit: Digit, bases: Units, covers: Units, scan: &Scan) -> Option<Step> {
    let (in_bases, in_covers) = (bases.union(cells_of), covers.union(cells_of));
    let fins = position.places(digit) & (in_bases - in_covers);
    let marks = Marks::of(Set::of(digit), (in_covers - in_bases) & fins.common(peers));
    scan.remove(Pattern::Fish { digit, bases, covers, fins }, marks, position)
}

fn lines(direction: Direction, indices: Spots) -> Units {
    indices.iter().map(|Spot(index)| direction(index)).collect()
}
