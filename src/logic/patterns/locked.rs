//! Techniques that look at one digit where a box and a line cross.

use crate::grid::Unit;
use crate::logic::position::{
    BOXES, Candidate, Digit, LINES, Marks, Position, Set, Units, cells_of, units_of,
};
use crate::logic::step::{Pattern, Scan, Step, Technique};

/// If a digit's places in a box all lie on one line, the line gets the digit inside that box, and
/// so nowhere else.
pub fn pointing(position: &Position, scan: &Scan) -> Option<Step> {
    find(position, scan, BOXES, |crossing| crossing.remove(Technique::Pointing, position, scan))
}

/// If a digit's places on a line all lie in one box, the box gets the digit on that line, and so
/// nowhere else.
pub fn claiming(position: &Position, scan: &Scan) -> Option<Step> {
    find(position, scan, LINES, |crossing| crossing.remove(Technique::Claiming, position, scan))
}

/// Pointing that leaves the digit one place in another box along the line.
///
/// The scale has direct claiming too, but wherever that places a digit, a single or this does.
pub fn direct_pointing(position: &Position, scan: &Scan) -> Option<Step> {
    find(position, scan, BOXES, |crossing| crossing.place(position, scan))
}

/// In `base`, the digit lies within `cover`.
struct Crossing {
    digit: Digit,
    base: Unit,
    cover: Unit,
}

impl Crossing {
    fn remove(self, technique: Technique, position: &Position, scan: &Scan) -> Option<Step> {
        let Self { digit, base, cover } = self;
        let marks = Marks::of(Set::of(digit), cells_of(cover) - cells_of(base));
        scan.offer_removal(technique, Pattern::Locked { digit, base, cover, other: None }, marks, position)
    }

    fn place(self, position: &Position, scan: &Scan) -> Option<Step> {
        let Self { digit, base, cover } = self;
        let ruled_out = position.places(digit) & (cells_of(cover) - cells_of(base));
        (ruled_out.union(units_of) & BOXES).iter().find_map(|other| {
            let cell = (position.places(digit) & (cells_of(other) - ruled_out)).sole()?;
            let pattern = Pattern::Locked { digit, base, cover, other: Some(other) };
            scan.offer(Step::placing(Technique::DirectPointing, pattern, Candidate { cell, digit }))
        })
    }
}

/// Offers each crossing that rules something out, until one makes a step.
fn find(
    position: &Position,
    scan: &Scan,
    bases: Units,
    step: impl Fn(Crossing) -> Option<Step>,
) -> Option<Step> {
    scan.changes.digits.iter().find_map(|digit| {
        let places = position.places(digit);
        (bases & position.confined(digit)).iter().find_map(|base| {
            let cover = (places & cells_of(base)).common(units_of).without(base).first()?;
            places.meets(cells_of(cover) - cells_of(base)).then(|| step(Crossing { digit, base, cover }))?
        })
    })
}
