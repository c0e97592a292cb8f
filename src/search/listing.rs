//! All solutions of a puzzle in ascending order, with few of them in memory at a time.

use super::{Puzzles, Quota, Search, verdict};
use crate::grid::{Cell, Grid, PencilMarks};
use crate::lanes::ones;

/// The most solutions of one puzzle that are held and sorted.
pub const HELD: u64 = 1 << 14;

/// The solutions of each puzzle that has at most `limit`, and none for the others.
pub fn collect<'a>(
    search: &mut dyn Search,
    puzzles: impl Into<Puzzles<'a>>,
    counts: &[u64],
    limit: u64,
) -> Vec<Vec<Grid>> {
    let listed: Vec<usize> =
        (0..counts.len()).filter(|&index| (1..=limit).contains(&counts[index])).collect();
    let mut lists = vec![Vec::new(); counts.len()];
    let mut keep = |index: usize, solution: &Grid| lists[listed[index]].push(*solution);
    search.count(&puzzles.into().select(&listed), Quota { count: limit, keep: limit }, &mut keep);
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists
}

/// Visits the solutions of a puzzle that has several. Those with a lower digit in the first
/// open cell are smaller, so the puzzle is split there until each part has few enough to sort.
pub fn stream(search: &mut dyn Search, marks: &PencilMarks, visit: &mut dyn FnMut(&Grid)) {
    let open = Cell::all().find(|cell| marks.0[cell.0].count_ones() > 1).expect("solutions differ somewhere");
    let parts: Vec<_> = ones(marks.0[open.0].into()).map(|digit| marks.with(open, 1 << digit)).collect();
    for (part, count) in parts.iter().zip(verdict::count(search, parts.clone(), HELD)) {
        match count {
            ..=HELD => collect(search, vec![*part], &[count], HELD)[0].iter().for_each(&mut *visit),
            _ => stream(search, part, visit),
        }
    }
}
