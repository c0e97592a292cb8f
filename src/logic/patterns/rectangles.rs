//! Deadly rectangles that are found by the places of a digit, and not by their spare digits.

use crate::logic::patterns::deadly::corners;
use crate::logic::position::{COLUMNS, LINES, Marks, Position, ROWS, Set, cells_of, peers, units_of};
use crate::logic::step::{Escape, Pattern, Scan, Step, Technique};

/// Rectangles that one candidate would force as a whole, since lines have a digit only at their
/// corners. One corner has just the two digits.
///
/// In a hidden rectangle the opposite corner's row and column are such lines, and that corner loses
/// the other digit. In a unique rectangle of type 6 it has just the two digits as well, two parallel
/// sides are such lines, and the remaining corners lose the digit.
pub fn confined_rectangle(position: &Position, scan: &Scan) -> Option<Step> {
    let [_, pairs, _] = position.cells_by_count();
    pairs.iter().find_map(|start| {
        let pair = position.digits(start);
        let pool = corners(position, pair, scan);
        (pool - peers(start)).without(start).iter().find_map(|opposite| {
            let lines = |cell| units_of(cell) & LINES;
            let others = lines(start).union(cells_of) & lines(opposite).union(cells_of);
            let cells = others.with(start).with(opposite);
            if !others.is_within(pool) || (cells.union(units_of) - LINES).len() != 2 {
                return None;
            }
            let exits = cells.filter(|cell| !position.digits(cell).is_within(pair));
            let spare = position.digits_in(cells) - pair;
            pair.iter().find_map(|digit| {
                let confined =
                    cells.union(lines).filter(|line| position.places_in(line, digit).is_within(cells));
                let (needed, marks) = if scan.technique == Technique::HiddenRectangle {
                    (lines(opposite), Marks::of(pair.without(digit), Set::of(opposite)))
                } else if position.digits(opposite) == pair {
                    let sides = if (confined & ROWS).has_several() { ROWS } else { COLUMNS };
                    (cells.union(lines) & sides, Marks::of(Set::of(digit), others))
                } else {
                    return None;
                };
                if !needed.is_within(confined) {
                    return None;
                }
                let escape = Escape::Confined(needed, digit);
                scan.remove(Pattern::Deadly { cells, exits, spare, escape }, marks, position)
            })
        })
    })
}
