//! Takes the puzzle out of a line of a list without looking at each of its words.
//!
//! This is for speed alone. It declines any line in which `layout` might see something else.

use super::fields::{are_all, are_cells, count, is_blank, is_given, is_separator};
use super::shapes::is_stroke;
use crate::grid::{CELLS, Grid};

type Cells = [u8; CELLS];

/// The puzzle, if it is written solid, and all that stands beside it is a solution or short fields.
#[inline]
pub fn lone_puzzle(line: &[u8]) -> Option<&Cells> {
    let is_complete = |cells: &Cells| are_all(cells, is_given);
    let (puzzle, mut rest) = find_word(line, are_cells)?;
    if !is_minor(rest) {
        (_, rest) = find_word(rest, is_complete)?;
    }
    let may_be_underline = is_stroke(puzzle[0]) && Grid::from_text(puzzle) == Grid::EMPTY;
    (is_minor(rest) && !may_be_underline && !is_complete(puzzle)).then_some(puzzle)
}

/// The first wanted word of 81 bytes and the text after it, if nothing of note comes before it.
#[inline(always)]
fn find_word(text: &[u8], is_wanted: impl Fn(&Cells) -> bool) -> Option<(&Cells, &[u8])> {
    let mut start = 0;
    loop {
        let (word, rest) = text[start..].split_first_chunk()?;
        if rest.first().is_none_or(|&byte| is_separator(byte)) && !is_separator(word[0]) && is_wanted(word) {
            return is_minor(&text[..start]).then_some((word, rest));
        }
        let length = word.iter().position(|&byte| is_separator(byte) || byte == 0x1b)?;
        // A comment or a colour code may hide what follows.
        if matches!(word[length], b'#' | 0x1b) {
            return None;
        }
        start += length + 1;
    }
}

/// Too short for a second puzzle, and with too few cells or blanks for the remains of one.
#[inline(always)]
fn is_minor(text: &[u8]) -> bool {
    text.len() < CELLS / 3 || text.len() < CELLS && count(text, is_blank) <= CELLS / 9
}
