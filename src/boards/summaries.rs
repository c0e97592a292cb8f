//! What the solver remembers of each box, for the sweeps of its neighbours.

use super::planes::{Candidates, Cells};
use crate::lanes::{Lanes, each, kernel};

/// Where in a box a digit may still go. A triad is the three cells that a box shares with a line.
///
/// ```text
///              columns[0] [1] [2]
///     rows[0]          0   1   2
///     rows[1]          3   4   5
///     rows[2]          6   7   8
/// ```
#[derive(Clone, Copy)]
pub struct Triads<L> {
    pub rows: [L; 3],
    pub columns: [L; 3],
}

impl<L: Lanes> Triads<L> {
    pub const NONE: Self = Self { rows: [L::NONE; 3], columns: [L::NONE; 3] };

    #[inline(always)]
    pub fn of(places: [L; 9]) -> Self {
        Self {
            rows: each(|row| places[3 * row] | places[3 * row + 1] | places[3 * row + 2]),
            columns: each(|column| places[column] | places[column + 3] | places[column + 6]),
        }
    }

    /// The triads with two or three of the `places`.
    #[inline(always)]
    pub fn with_several(places: [L; 9]) -> Self {
        Self {
            rows: each(|row| L::majority(each(|step| places[3 * row + step]))),
            columns: each(|column| L::majority(each(|step| places[column + 3 * step]))),
        }
    }
}

/// What the last sweep of each box left in it.
///
/// The boxes of a band are swept in turn, so the last two are just those that the next must heed.
/// Only their triads are kept, which spares the cache a third of the triads. Stacks work alike.
pub struct BoxSummaries<L> {
    /// By band and digit: the row triads of two boxes.
    pub rows: [[[[L; 3]; 2]; 9]; 3],
    /// By stack and digit: the column triads of two boxes.
    pub columns: [[[[L; 3]; 2]; 9]; 3],
    /// The cell has more than one candidate.
    pub open: Cells<L>,
}

impl<L: Lanes> BoxSummaries<L> {
    pub const EMPTY: Self = {
        let triads = [[[[L::NONE; 3]; 2]; 9]; 3];
        Self { rows: triads, columns: triads, open: [[L::NONE; 9]; 9] }
    };

    /// Sums up the boxes before their first sweep.
    pub fn describe(&mut self, candidates: &Candidates<L>) {
        kernel!(L, {
            for (box_index, cells) in candidates.iter().enumerate().rev() {
                #[allow(clippy::needless_range_loop, reason = "the digit is the inner coordinate")]
                for digit in 0..9 {
                    self.write_before_sweeps(box_index, digit, Triads::of(each(|cell| cells[cell][digit])));
                }
            }
        });
    }

    /// Writes the triads of a box over the older of the two. `pass` counts the sweeps from 1.
    #[inline(always)]
    pub fn write(&mut self, pass: usize, box_index: usize, digit: usize, triads: Triads<L>) {
        let (band, stack) = (box_index / 3, box_index % 3);
        self.rows[band][digit][(3 * pass + stack) % 2] = triads.rows;
        self.columns[stack][digit][(3 * pass + band) % 2] = triads.columns;
    }

    /// As [`Self::write`], in any order of the boxes. The first box of a band or a stack needs no summary,
    /// since it is swept before the other two.
    #[inline(always)]
    pub fn write_before_sweeps(&mut self, box_index: usize, digit: usize, triads: Triads<L>) {
        let (band, stack) = (box_index / 3, box_index % 3);
        if stack > 0 {
            self.rows[band][digit][stack % 2] = triads.rows;
        }
        if band > 0 {
            self.columns[stack][digit][band % 2] = triads.columns;
        }
    }
}
