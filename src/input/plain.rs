//! Rule 2, the plain shape: a line's cells are its givens and blanks, wherever they stand.

use std::ops::Range;

use super::characters::{
    count, ends_word, has, is_blank, is_cell, is_given, is_separator, is_stroke, solid_grid,
};
use super::fault::{Fault, printable};
use crate::grid::{CELLS, Grid};
use crate::search::verdict::Status;

/// A word, or words that spell out cells in even groups: `5 3 . . 7`, `53. .7.`.
#[derive(Clone)]
pub struct Run {
    pub span: Range<usize>,
    pub cells: usize,
    /// Characters that are no cells, such as letters.
    pub strays: usize,
}

pub fn words(line: &[u8]) -> impl Iterator<Item = Run> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].iter().position(|&byte| !ends_word(byte))?;
        // Most of a list's bytes are in puzzles, which are passed in one leap.
        let leap = if is_cell(line[start]) && solid_grid(&line[start..]).is_some() { CELLS } else { 0 };
        let rest = line[start + leap..].split(|&byte| ends_word(byte)).next()?;
        end = start + leap + rest.len();
        let strays = count(rest, |byte| !is_cell(byte) && starts_character(byte));
        Some(Run { span: start..end, cells: leap + count(rest, is_cell), strays })
    })
}

fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// Joins words of one width. Uneven words stay apart, so that an id never makes up for a lost cell.
pub fn runs(line: &[u8]) -> impl Iterator<Item = Run> {
    let (mut words, mut between_cells) = (words(line).peekable(), None);
    std::iter::from_fn(move || {
        let mut run = words.next()?;
        let width = run.cells;
        let is_group =
            |word: &Run| word.strays == 0 && word.cells == width && matches!(width, 1 | 3 | 9 | 27);
        let mut ends_field = |gap: &[u8], cells: usize| {
            let is_spare = |&delimiter: &u8| {
                gap.contains(&delimiter)
                    && (count(gap, |byte| byte == delimiter) > 1
                        || Some(delimiter) != *between_cells.get_or_insert_with(|| cell_delimiter(line)))
            };
            b",;\t".iter().any(is_spare)
                || has(gap, |byte| byte == b'=' || byte == b':' || byte == b'/' && !cells.is_multiple_of(9))
        };
        let is_start = is_group(&run);
        while let Some(word) = words.next_if(|word| {
            is_start && is_group(word) && !ends_field(&line[run.span.end..word.span.start], run.cells)
        }) {
            (run.span.end, run.cells) = (word.span.end, run.cells + word.cells);
        }
        Some(run)
    })
}

/// The delimiter that is frequent enough to stand between cells, not between fields.
pub fn cell_delimiter(line: &[u8]) -> Option<u8> {
    b",;\t&|".iter().copied().find(|&delimiter| count(line, |byte| byte == delimiter) >= 8)
}

impl Run {
    pub fn len(&self) -> usize {
        self.cells + self.strays
    }

    pub fn text<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        &line[self.span.clone()]
    }

    pub fn grid(&self, line: &[u8]) -> Option<Grid> {
        let text = Some(self.text(line)).filter(|_| self.cells == CELLS && self.strays == 0)?;
        solid_grid(text).or_else(|| solid_grid(&cells(text)))
    }

    /// Whether this is left of a grid after a cut or a typo. The shorter, the more it must look so.
    pub fn is_remains(&self, line: &[u8]) -> bool {
        let text = self.text(line);
        match self.len() {
            0..9 => false,
            9..27 => {
                self.strays == 0
                    && 3 * count(text, is_blank) > self.cells
                    && has(text, is_given)
                    && !is_number(text, 19)
            }
            72..=90 => has(text, |byte| !is_stroke(byte)) && self.cells >= 9,
            length => {
                self.strays * if length < CELLS { 10 } else { 2 } <= length
                    && has(text, is_given)
                    && !is_hash(text)
            }
        }
    }

    /// Why this is no grid. Punctuation in a cell's place belongs to it.
    pub fn fault(&self, line: &[u8]) -> Fault {
        let is_end = |byte: &u8| is_separator(*byte) || b"=/".contains(byte);
        let before =
            line[..self.span.start].iter().rev().take(CELLS).take_while(|byte| !is_end(byte)).count();
        let after = line[self.span.end..].iter().take(CELLS).take_while(|byte| !is_end(byte)).count();
        fault(&line[self.span.start - before..self.span.end + after], CELLS)
    }
}

pub fn cells(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|&byte| is_cell(byte)).collect()
}

/// Why a text is not the `expected` number of cells.
pub fn fault(text: &[u8], expected: usize) -> Fault {
    let length = count(text, |byte| !is_separator(byte) && starts_character(byte));
    let is_pencilled =
        |word: Run| word.len() == 1 || word.strays == 0 && word.text(text).is_sorted_by(|a, b| a < b);
    let stray = text.iter().position(|&byte| !is_cell(byte) && !is_separator(byte));
    match stray {
        _ if has_exponent(text) => Fault::Spreadsheet,
        _ if length == 9 * CELLS => Fault::PencilMarks,
        Some(at) if !matches!(length, 144 | 256 | 625) => {
            let stray: String =
                String::from_utf8_lossy(&text[at..text.len().min(at + 4)]).chars().take(1).collect();
            Fault::Stray { stray: printable(stray.as_bytes(), 1), cell: 1 + count(&text[..at], is_cell) }
        }
        _ if length > expected && words(text).count() == expected && words(text).all(is_pencilled) => {
            Fault::PencilMarks
        }
        _ if length == expected => Fault::Ragged,
        _ if expected == CELLS => Fault::Cells(length),
        _ => Fault::RowCells(length),
    }
}

/// A `#` after a row or a puzzle starts a comment, unless it stands in quotes.
pub fn without_comment(line: &[u8]) -> &[u8] {
    let is_whole = |text: &&[u8]| {
        let cells: usize = words(text).filter(|word| word.strays == 0).map(|word| word.cells).sum();
        (cells == 9 || cells >= CELLS) && count(text, |byte| byte == b'"').is_multiple_of(2)
    };
    let end = if has(line, |byte| byte == b'#') { line.len() } else { 0 };
    let starts = (1..end).filter(|&at| line[at] == b'#' && line[at - 1].is_ascii_whitespace());
    starts.take(3).map(|at| &line[..at]).find(is_whole).unwrap_or(line)
}

/// What this program prints in place of a grid keeps that place when it is read back.
pub fn status(text: &[u8]) -> Option<Fault> {
    Status::ALL.into_iter().map(Status::word).find(|word| word.as_bytes() == text).map(Fault::Status)
}

/// A count, a rating, a date or a time, with at most `digits` digits in a row.
pub fn is_number(text: &[u8], digits: usize) -> bool {
    let groups = || text.split(|byte| b".,-_:/T".contains(byte));
    let is_group = |group: &[u8]| (1..=digits).contains(&group.len()) && group.iter().all(u8::is_ascii_digit);
    let is_likely = match groups().count() {
        1 => text.len() <= 4 || text[0] != b'0',
        2 | 3 => true,
        _ => groups().all(|group| group.len() > 1),
    };
    is_likely && groups().all(is_group)
}

/// Hexadecimal of a usual length, or a UUID.
pub fn is_hash(text: &[u8]) -> bool {
    (matches!(text.len(), 7..=64 | 128))
        && text.iter().all(|&byte| byte.is_ascii_hexdigit() || byte == b'-')
        && count(text, |byte| byte.is_ascii_alphabetic()) >= 2
}

/// A number such as `4.3E+78`.
pub fn has_exponent(line: &[u8]) -> bool {
    line.windows(5).any(|text| matches!(text, [b'0'..=b'9', b'E' | b'e', b'+', b'1'..=b'9', b'0'..=b'9']))
}
