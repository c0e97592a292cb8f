//! Techniques that look at one digit where a box and a line cross.

use crate::logic::position::*;
use crate::logic::step::{Pattern, Scan, Step, Technique};

/// Pointing: if a digit's places in a box all lie on one line, the line gets the digit inside that
/// box, and so nowhere else. Claiming is the same, with the line as the base and the box as the cover.
///
/// Direct pointing leaves the digit one place in another box along the line. The scale has direct
/// claiming too, but wherever that places a digit, a single or direct pointing does.
pub fn candidates(position: &Position, scan: &Scan) -> Option<Step> {
    let bases = if scan.technique == Technique::Claiming { LINES } else { BOXES };
    scan.changes.digits.iter().find_map(|digit| {
        let places = position.places(digit);
        (bases & position.confined(digit)).iter().find_map(|base| {
            let cover = (places & cells_of(base)).common(units_of).without(base).first()?;
            let rest = cells_of(cover) - cells_of(base);
            let pattern = |other| Pattern::Locked { digit, base, cover, other };
            if scan.technique != Technique::DirectPointing && places.meets(rest) {
                return scan.remove(pattern(None), Marks::of(Set::of(digit), rest), position);
            }
            ((places & rest).union(units_of) & BOXES).iter().find_map(|other| {
                let cell = (places & (cells_of(other) - rest)).sole()?;
                scan.place(pattern(Some(other)), Candidate { cell, digit })
            })
        })
    })
}
