//! Techniques that try every way to fill two or three cells.
//!
//! A way is barred if it gives two peers the same digit, or takes all the digits of a witness: a
//! cell that is a peer of each of them. A candidate that is in no way left can go.

use crate::grid::Cell;
use crate::logic::position::*;
use crate::logic::step::{Pattern, Scan, Step};

/// Placing a digit x turns each peer that is x or y into a y. If these and x itself take every
/// digit from some other cell, x is wrong.
pub fn aligned_pair(position: &Position, scan: &Scan) -> Option<Step> {
    let [_, pairs, _] = position.cells_by_count();
    let blanks = position.marks().cells();
    Digit::all().find_map(|digit| {
        let places = position.places(digit);
        places.iter().find_map(|cell| {
            // With one witness the pattern is a naked pair.
            let witnesses = Some(pairs & places & peers(cell)).filter(|witnesses| witnesses.has_several())?;
            let mut left = position.marks();
            left[digit] = places - peers(cell);
            for witness in witnesses.iter() {
                let other = position.digits(witness).without(digit).first()?;
                left[other] = left[other] - peers(witness);
            }
            let emptied = (blanks - left.cells()).without(cell).first()?;
            let witnesses = (witnesses & peers(emptied))
                .filter(|witness| position.digits(witness).without(digit).meets(position.digits(emptied)));
            let trial = Candidate { cell, digit };
            let pattern = Pattern::Aligned { trial, cells: Set::of(emptied), witnesses };
            scan.remove(pattern, trial.into(), position)
        })
    })
}

/// Aligned exclusion with three cells, whose witnesses may have three digits. The scale asks for two
/// witnesses, and that one of the three is a peer of another and has at most three digits.
pub fn aligned_triple(position: &Position, scan: &Scan) -> Option<Step> {
    let [_, pairs, triples] = position.cells_by_count();
    let small = pairs | triples;
    let mut firsts = position.marks().cells();
    while let Some(first) = firsts.pop() {
        let mut seconds = firsts & seeing_several(small & peers(first));
        while let Some(second) = seconds.pop() {
            let shared = small & peers(first) & peers(second);
            for third in (seconds & seeing_several(shared)).iter() {
                let (cells, witnesses) = ([first, second, third], shared & peers(third));
                if is_worth_trying(cells, witnesses, small, scan.changes)
                    && let Some(trial) = barred(position, cells, witnesses)
                {
                    let witnesses =
                        fewest_witnesses(witnesses, |fewer| barred(position, cells, fewer) == Some(trial));
                    let cells = Cells::from_iter(cells).without(trial.cell);
                    let pattern = Pattern::Aligned { trial, cells, witnesses };
                    if let Some(step) = scan.remove(pattern, trial.into(), position) {
                        return Some(step);
                    }
                }
            }
        }
    }
    None
}

fn is_worth_trying(cells @ [a, b, c]: [Cell; 3], witnesses: Cells, small: Cells, changes: Changes) -> bool {
    let all = Cells::from_iter(cells) | witnesses;
    // Within one unit the pattern is a subset.
    let is_subset = || (units_of(a) & units_of(b)).iter().any(|unit| all.is_within(cells_of(unit)));
    all.meets(changes.cells)
        && !is_subset()
        && (peers(a) | peers(b) | peers(c)).meets(small & (all - witnesses))
}

/// Leaves out each witness without which the others are enough.
fn fewest_witnesses(witnesses: Cells, are_enough: impl Fn(Cells) -> bool) -> Cells {
    let drop = |kept: Cells, one| if are_enough(kept.without(one)) { kept.without(one) } else { kept };
    witnesses.iter().fold(witnesses, drop)
}

/// The peers of two or more of the cells.
fn seeing_several(cells: Cells) -> Cells {
    let (mut once, mut twice) = (Cells::EMPTY, Cells::EMPTY);
    for cell in cells.iter() {
        twice |= once & peers(cell);
        once |= peers(cell);
    }
    twice
}

/// A candidate of the three cells that is in no way to fill them.
fn barred(position: &Position, cells @ [a, b, c]: [Cell; 3], witnesses: Cells) -> Option<Candidate> {
    let taken =
        |from: Cell, by: Cell, digit| if peers(from).contains(by) { Set::of(digit) } else { Digits::EMPTY };
    let mut unused = cells.map(|cell| position.digits(cell));
    for x in position.digits(a).iter() {
        for y in (position.digits(b) - taken(b, a, x)).iter() {
            let mut zs = position.digits(c) - taken(c, a, x) - taken(c, b, y);
            for witness in witnesses.iter() {
                let left = position.digits(witness).without(x).without(y);
                zs = if left.is_empty() {
                    left
                } else if left.has_several() {
                    zs
                } else {
                    zs - left
                };
            }
            if !zs.is_empty() {
                unused = [unused[0].without(x), unused[1].without(y), unused[2] - zs];
                if unused == [Set::EMPTY; 3] {
                    return None;
                }
            }
        }
    }
    cells.into_iter().zip(unused).find_map(|(cell, digits)| Some(Candidate { cell, digit: digits.first()? }))
}
