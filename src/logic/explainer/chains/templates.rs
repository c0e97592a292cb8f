//! A quick bound on what can be shown with one digit alone.
//!
//! A template is a way to put a digit once in every unit that lacks it. No argument about that digit
//! alone can rule out a cell that is in some template.

use std::hint::select_unpredictable;

use crate::logic::position::{Cells, ROWS, Units, cells_of, peers, units_meeting};

/// The places of a digit that are in no template.
pub fn strays(places: Cells) -> Cells {
    let rows = units_meeting(places) & ROWS;
    let (mut doubtful, mut strays) = (places, Cells::EMPTY);
    while let Some(cell) = doubtful.pop() {
        match template(places - peers(cell), rows, doubtful) {
            Some(cells) => doubtful = doubtful - cells,
            None => strays = strays.with(cell),
        }
    }
    strays
}

/// One of the places in each of the rows, and no two of them peers. The `favoured` are tried first.
fn template(places: Cells, mut rows: Units, favoured: Cells) -> Option<Cells> {
    let Some(row) = rows.pop() else { return Some(Cells::EMPTY) };
    let mut options = places & cells_of(row);
    while let Some(cell) = select_unpredictable(options.meets(favoured), options & favoured, options).first()
    {
        if let Some(rest) = template(places - peers(cell), rows, favoured) {
            return Some(rest.with(cell));
        }
        options = options.without(cell);
    }
    None
}
