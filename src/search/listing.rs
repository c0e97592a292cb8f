//! All solutions of a puzzle in ascending order, with few of them in memory at a time.

use super::{Quota, Search};
use crate::grid::{Cell, Grid};

/// The most solutions of one puzzle that are held and sorted.
pub const HELD: u64 = 1 << 14;

/// The solutions of each puzzle that has at most `limit`, and none for the others.
pub fn collect(search: &mut dyn Search, puzzles: &[Grid], counts: &[u64], limit: u64) -> Vec<Vec<Grid>> {
    let (indices, listed): (Vec<usize>, Vec<Grid>) =
        puzzles.iter().enumerate().filter(|&(index, _)| (1..=limit).contains(&counts[index])).unzip();
    let mut lists = vec![Vec::new(); puzzles.len()];
    search.count(&listed, Quota { count: limit, keep: limit }, &mut |index, solution| {
        lists[indices[index]].push(*solution);
    });
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists
}

/// Visits any number of solutions. Those with a lower digit in the first blank are smaller, so the
/// puzzle is split there until each part has few enough to sort.
pub fn stream(search: &mut dyn Search, puzzle: &Grid, visit: &mut dyn FnMut(&Grid)) {
    let Some(blank) = Cell::all().find(|cell| puzzle.0[cell.0] == 0) else { return visit(puzzle) };
    let with_digit = |digit| {
        let mut part = *puzzle;
        part.0[blank.0] = digit;
        part
    };
    let parts: Vec<Grid> = (1..=9).map(with_digit).collect();
    let counts = search.count(&parts, Quota { count: HELD + 1, keep: 0 }, &mut |_, _| ());
    for (part, count) in parts.iter().zip(counts) {
        match count {
            ..=HELD => collect(search, &[*part], &[count], HELD)[0].iter().for_each(&mut *visit),
            _ => stream(search, part, visit),
        }
    }
}
