//! The short way through the usual lists. What it takes, the long way would read the same.

use memchr::memchr;

use super::layout::plain_row;
use super::row::is_decoration;
use crate::grid::{CELLS, Grid};
use crate::input::characters::solid_cells;
use crate::input::field::is_open;

/// A row, or what follows a puzzle on its line, has fewer bytes. That is too few for a second puzzle.
const SHORT: usize = CELLS / 3;

/// No plain grid has more bytes.
pub const LONGEST: usize = 10 * SHORT;

/// How much text a grid has.
pub struct Plain {
    pub length: usize,
    pub lines: u64,
}

/// Adds the grid that `bytes` start with: a line of 81 cells, or nine even rows and an empty line.
#[inline(always)]
pub fn read(bytes: &[u8], may_have_note: bool, grids: &mut Vec<Grid>) -> Option<Plain> {
    let Some(cells) = solid_cells(bytes) else { return rows(bytes, grids) };
    let rest = match &bytes[CELLS..] {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        rest @ [b' ', ..] if may_have_note && is_open(&Grid::from_text(cells)) => note(rest)?,
        _ => return None,
    };
    grids.extend(std::iter::once(cells).map(Grid::from_text));
    Some(Plain { length: CELLS + rest, lines: 1 })
}

/// The length of a rating or a name, with its line ending.
fn note(bytes: &[u8]) -> Option<usize> {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b" ./=".contains(byte);
    let length = bytes.iter().take(SHORT).position(|byte| !is_plain(byte))?;
    match bytes[length..] {
        [b'\n', ..] => Some(length + 1),
        [b'\r', b'\n', ..] => Some(length + 2),
        _ => None,
    }
}

fn rows(bytes: &[u8], grids: &mut Vec<Grid>) -> Option<Plain> {
    let width = memchr(b'\n', bytes.get(..SHORT)?)? + 1;
    let ending: &[u8] = if bytes[..width].ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
    let (lines, after) = bytes.split_at_checked(9 * width).filter(|(_, after)| after.starts_with(ending))?;
    let mut cells = [0; CELLS];
    for (row, line) in cells.as_chunks_mut::<9>().0.iter_mut().zip(lines.chunks(width)) {
        *row = plain_row(line.strip_suffix(ending)?)?;
    }
    let length = bytes.len() - after.len() + ending.len();
    if is_decoration(&cells[..9]) {
        return None;
    }
    grids.push(Grid::from_text(&cells));
    Some(Plain { length, lines: 10 })
}
