//! Techniques that look at one digit where a box and a line cross.

use crate::logic::position::*;
use crate::logic::step::{Pattern, Scan, Step, Technique};

/// If a digit's places in a box all lie on one line, the line gets the digit inside that box, and
/// so nowhere else.
pub fn pointing(position: &Position, scan: &Scan) -> Option<Step> {
    find(Technique::Pointing, BOXES, position, scan)
}

/// If a digit's places on a line all lie in one box, the box gets the digit on that line, and so
/// nowhere else.
pub fn claiming(position: &Position, scan: &Scan) -> Option<Step> {
    find(Technique::Claiming, LINES, position, scan)
}

/// Pointing that leaves the digit one place in another box along the line.
///
/// The scale has direct claiming too, but wherever that places a digit, a single or this does.
pub fn direct_pointing(position: &Position, scan: &Scan) -> Option<Step> {
    find(Technique::DirectPointing, BOXES, position, scan)
}

/// Looks at each of the `bases` in which a digit lies within another unit, the cover.
fn find(technique: Technique, bases: Units, position: &Position, scan: &Scan) -> Option<Step> {
    scan.changes.digits.iter().find_map(|digit| {
        let places = position.places(digit);
        (bases & position.confined(digit)).iter().find_map(|base| {
            let cover = (places & cells_of(base)).common(units_of).without(base).first()?;
            let rest = cells_of(cover) - cells_of(base);
            let pattern = |other| Pattern::Locked { digit, base, cover, other };
            if technique != Technique::DirectPointing && places.meets(rest) {
                return scan.remove(technique, pattern(None), Marks::of(Set::of(digit), rest), position);
            }
            ((places & rest).union(units_of) & BOXES).iter().find_map(|other| {
                let cell = (places & (cells_of(other) - rest)).sole()?;
                scan.offer(Step::placing(technique, pattern(Some(other)), Candidate { cell, digit }))
            })
        })
    })
}
