//! The strong links of a position, in one direction each.

use crate::grid::Unit;
use crate::logic::position::{Cells, Digit, Digits, Position, Set, Units, peers, units_of};
use crate::logic::step::{Node, StrongLink, Subset, Within};

/// The links of these digits between their only two places in a unit. With `has_groups`, a place
/// may be a group: the cells that a box shares with a line.
pub fn in_units(position: &Position, digits: Digits, has_groups: bool) -> Vec<StrongLink> {
    let mut links = Vec::new();
    for (digit, unit) in digits.iter().flat_map(|digit| Unit::all().map(move |unit| (digit, unit))) {
        let count = position.spots(unit, digit).len();
        if count == 2 || (has_groups && count > 2) {
            add_halves(position, unit, digit, &mut links);
        }
    }
    links
}

/// Each way to cover the digit's places in a unit with two other units. The two may share a cell.
fn add_halves(position: &Position, unit: Unit, digit: Digit, links: &mut Vec<StrongLink>) {
    let (places, known) = (position.places_in(unit, digit), links.len());
    let parts_with = |cells: Cells| {
        let crossing = cells.common(units_of).iter().map(|other| places & position.places_in(other, digit));
        crossing.filter(|&part| part != places).map(|cells| Node { digit, cells })
    };
    for from in places.first().into_iter().flat_map(|first| parts_with(Set::of(first))) {
        for to in parts_with(places - from.cells) {
            let link = StrongLink { from, to, within: Within::Unit(unit) };
            if !links[known..].contains(&link) {
                links.push(link);
            }
        }
    }
}

/// The links within those of the cells that have two candidates.
pub fn in_cells(position: &Position, cells: Cells) -> Vec<StrongLink> {
    let link = |cell| {
        let [from, to] = position.digits(cell).pair()?.map(|digit| Node { digit, cells: Set::of(cell) });
        Some(StrongLink { from, to, within: Within::Cells(from.cells) })
    };
    cells.iter().filter_map(link).collect()
}

/// The links within the almost locked sets and the cells with two candidates, the smallest first.
pub fn in_sets(position: &Position) -> Vec<StrongLink> {
    let mut sets: Vec<Subset> = Units::FULL.iter().flat_map(|unit| Subset::all(position, unit, 1)).collect();
    sets.retain(|set| set.cells.has_several());
    sets.sort_by_key(|set| (set.cells.len(), set.cells.0));
    sets.dedup_by_key(|set| set.cells);
    let mut links = in_cells(position, Cells::FULL);
    for Subset { digits, cells, .. } in sets {
        let node = |digit| Node { digit, cells: position.places(digit) & cells };
        // A digit that rules out nothing leads nowhere.
        let mut digits = digits.filter(|digit| node(digit).cells.common(peers).meets(position.places(digit)));
        while let Some(from) = digits.pop().map(node) {
            links.extend(digits.iter().map(|to| StrongLink {
                from,
                to: node(to),
                within: Within::Cells(cells),
            }));
        }
    }
    links
}
