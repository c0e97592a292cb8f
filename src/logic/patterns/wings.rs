//! Techniques that try each digit of one cell on two of its peers.

use crate::grid::Cell;
use crate::logic::position::{Cells, Changes, Digits, Marks, Position, peers};
use crate::logic::step::{Pattern, Scan, Step, Technique};

/// A pivot that is x or y has one peer that is x or z, and one that is y or z. Either way one of
/// these two tips is z, so no peer of both is.
pub fn xy_wing(position: &Position, scan: &Scan) -> Option<Step> {
    let [_, pairs, _] = position.cells_by_count();
    (pairs & near(scan.changes, pairs)).iter().find_map(|pivot| {
        let tips =
            (pairs & peers(pivot)).filter(|tip| (position.digits(tip) & position.digits(pivot)).len() == 1);
        wing(Technique::XyWing, position, pivot, tips, scan)
    })
}

/// As the XY-wing, but the pivot may be z itself, so z goes only from the peers of all three.
pub fn xyz_wing(position: &Position, scan: &Scan) -> Option<Step> {
    let [_, pairs, triples] = position.cells_by_count();
    (triples & near(scan.changes, pairs)).iter().find_map(|pivot| {
        let tips =
            (pairs & peers(pivot)).filter(|tip| position.digits(tip).is_within(position.digits(pivot)));
        wing(Technique::XyzWing, position, pivot, tips, scan)
    })
}

/// The cells that have changed, or see a tip that has. Only these can be the pivot of a new wing.
fn near(changes: Changes, tips: Cells) -> Cells {
    changes.cells | (changes.cells & tips).union(peers)
}

fn wing(
    technique: Technique,
    position: &Position,
    pivot: Cell,
    mut tips: Cells,
    scan: &Scan,
) -> Option<Step> {
    while let Some(first) = tips.pop() {
        for second in tips.iter() {
            let (xz, yz) = (position.digits(first), position.digits(second));
            let Some(digit) = (xz & yz).sole() else { continue };
            if position.digits(pivot).with(digit) != xz | yz {
                continue;
            }
            let holders = Cells::from_iter([pivot, first, second]) & position.places(digit);
            let marks = Marks::of(Digits::of(digit), holders.common(peers));
            let pattern = Pattern::Wing { digit, pivot, tips: [first, second] };
            if let Some(step) = scan.remove(technique, pattern, marks, position) {
                return Some(step);
            }
        }
    }
    None
}
