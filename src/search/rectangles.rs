//! A short cut for counting: most last guesses of a puzzle with many solutions need not be made.

use crate::boards::planes::{Candidates, Cells};
use crate::lanes::{Counter, Lanes, each};

/// The `stalled` boards that have just four open cells, and so exactly two solutions.
///
/// Unless a box holds a digit twice, the last sweep has checked every candidate against every filled
/// cell. Then no open cell is alone in its row or column, so the four are the corners of a rectangle
/// with the same two candidates, which fit either way round.
#[inline(always)]
pub fn rectangles<L: Lanes>(stalled: L, candidates: &Candidates<L>, open: &Cells<L>) -> L {
    let mut rectangles = stalled & !Counter::<L, 5>::of(open.as_flattened()).at_least(5);
    if rectangles.count() > 0 {
        for (cells, open) in candidates.iter().zip(open) {
            #[expect(clippy::needless_range_loop, reason = "the digit is the inner coordinate")]
            for digit in 0..9 {
                let placed: [L; 9] = each(|cell| cells[cell][digit] & !open[cell]);
                rectangles &= !Counter::of_nine(placed).at_least(2);
            }
        }
    }
    rectangles
}
