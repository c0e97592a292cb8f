//! Takes the puzzle out of a line of a list without looking at each of its words.
//!
//! This is for speed alone. It declines any line in which `layout` might see something else.

use super::fields::{are_cells, count, is_blank, is_given, is_separator};
use super::shapes::is_stroke;
use crate::grid::{CELLS, Grid};

/// The puzzle, if it is written solid, and all that stands beside it is a solution or short fields.
#[inline]
pub fn lone_puzzle(line: &[u8]) -> Option<&[u8; CELLS]> {
    let (before, puzzle, after) = split_at_cells(line)?;
    let is_alone = is_minor(before)
        && (is_minor(after)
            || split_at_cells(after).is_some_and(|(between, solution, rest)| {
                is_complete(solution) && is_minor(between) && is_minor(rest)
            }));
    let may_be_hidden = count(before, |byte| (byte == b'#') | (byte == 0x1b)) > 0;
    let may_be_underline = is_stroke(puzzle[0]) && Grid::from_text(puzzle) == Grid::EMPTY;
    (is_alone && !may_be_hidden && !may_be_underline && !is_complete(puzzle)).then_some(puzzle)
}

/// A word of 81 cells near the start of a text, with what is before and after it.
#[inline]
fn split_at_cells(text: &[u8]) -> Option<(&[u8], &[u8; CELLS], &[u8])> {
    (0..CELLS.min(text.len())).find_map(|start| {
        let (before, rest) = text.split_at(start);
        let (cells, after) = rest.split_first_chunk()?;
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| is_separator(byte));
        (is_edge(after.first()) && is_edge(before.last()) && are_cells(cells))
            .then_some((before, cells, after))
    })
}

fn is_complete(cells: &[u8; CELLS]) -> bool {
    let [most @ .., last] = cells;
    most.iter().fold(is_given(*last), |all, &byte| all & is_given(byte))
}

/// Too short for a second puzzle, and with too few cells or blanks for the remains of one.
fn is_minor(text: &[u8]) -> bool {
    text.len() < CELLS / 3 || text.len() < CELLS && count(text, is_blank) <= CELLS / 9
}
