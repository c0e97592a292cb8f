//! Joins the lines of an array in source code that has a cell a line, or more than a row.

use memchr::memrchr2;

use super::row::WIDEST;
use crate::grid::CELLS;
use crate::input::block::Source;
use crate::input::characters::{bare, count, has, is_cell, whole_cell};
use crate::input::stream::Line;

/// No grid needs more bytes.
const LONGEST: usize = 1 << 12;

#[derive(Default)]
pub struct Wrapped {
    /// The lines so far, as one.
    lines: Option<Source>,
    is_in_bracket: bool,
}

impl Wrapped {
    pub fn is_empty(&self) -> bool {
        self.lines.is_none()
    }

    pub fn take(&mut self) -> Option<Source> {
        self.lines.take()
    }

    /// The array so far, unless it goes on in this line.
    pub fn take_before(&mut self, text: &[u8]) -> Option<Source> {
        self.lines.take_if(|lines| lines.text.len() >= LONGEST || opening(text).is_some() || cells(text) == 0)
    }

    /// The array, if its bracket is closed.
    pub fn take_closed(&mut self) -> Option<Source> {
        self.lines.take_if(|_| !self.is_in_bracket)
    }

    /// Keeps the line if it starts or goes on with such an array, and tells whether it did.
    pub fn add(&mut self, line: Line) -> bool {
        self.is_in_bracket =
            last_bracket(line.text).map_or(self.is_in_bracket, |at| b"[{".contains(&line.text[at]));
        match &mut self.lines {
            Some(lines) => lines.text.extend([b" ", line.text].concat()),
            None if self.is_in_bracket && starts_array(line.text) => self.lines = Some(line.into()),
            None => return false,
        }
        true
    }
}

fn starts_array(text: &[u8]) -> bool {
    let (before, inside) = text.split_at(opening(text).map_or(0, |at| at + 1));
    match cells(inside) {
        1 => {
            text.trim_ascii_end().ends_with(b",")
                && (!bare(text).is_empty() || has(text, |byte| b"\"'".contains(&byte)))
        }
        // A bracket after a row's worth of cells is a typo, and opens nothing.
        cells => (WIDEST + 1..CELLS - 9).contains(&cells) && count(before, is_cell) < 9,
    }
}

fn last_bracket(text: &[u8]) -> Option<usize> {
    memrchr2(b'[', b']', text).or_else(|| memrchr2(b'{', b'}', text))
}

/// The place of the last bracket, if it opens.
fn opening(text: &[u8]) -> Option<usize> {
    last_bracket(text).filter(|&at| b"[{".contains(&text[at]))
}

/// How many elements a text has, or 0 if one of them is no cell.
fn cells(text: &[u8]) -> usize {
    let words = || text.split(|byte| b", \t".contains(byte)).filter(|word| !word.is_empty());
    if words().all(|word| word != b"|" && whole_cell(word).is_some()) { words().count() } else { 0 }
}
