//! Techniques that try each digit of one cell on two of its peers.

use crate::logic::position::{Cells, Digits, Marks, Position, peers};
use crate::logic::step::{Pattern, Scan, Step, Technique};

/// In an XY-wing, a pivot that is x or y has one peer that is x or z, and one that is y or z. Either
/// way one of these two tips is z, so no peer of both is.
///
/// In an XYZ-wing the pivot may be z itself, so z goes only from the peers of all three.
pub fn wing(position: &Position, scan: &Scan) -> Option<Step> {
    let [_, pairs, triples] = position.cells_by_count();
    let pivots = if scan.technique == Technique::XyWing { pairs } else { triples };
    // The pivot of a new wing has changed, or sees a tip that has.
    let near = scan.changes.cells | (scan.changes.cells & pairs).union(peers);
    (pivots & near).iter().find_map(|pivot| {
        let digits = position.digits(pivot);
        let mut tips = (pairs & peers(pivot)).filter(|tip| (position.digits(tip) | digits).len() == 3);
        while let Some(first) = tips.pop() {
            for second in tips.iter() {
                let (xz, yz) = (position.digits(first), position.digits(second));
                let Some(digit) = (xz & yz).sole().filter(|&z| digits.with(z) == xz | yz) else { continue };
                let holders = Cells::from_iter([pivot, first, second]) & position.places(digit);
                let marks = Marks::of(Digits::of(digit), holders.common(peers));
                let pattern = Pattern::Wing { digit, pivot, tips: [first, second] };
                if let Some(step) = scan.remove(pattern, marks, position) {
                    return Some(step);
                }
            }
        }
        None
    })
}
