//! The words of a line, and the runs of cells that they spell.

use std::ops::Range;

use crate::grid::CELLS;
use crate::input::characters::{
    count, ends_word, has, is_blank, is_cell, is_given, is_separator, is_stroke, solid_grid,
};
use crate::input::fault::{Fault, printable};
use crate::input::field::Position;
use crate::input::marks;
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
        // A word such as `0.5` is a number: no grid writes its blanks in two ways.
        let is_decimal = |word: &Run| matches!(word.text(line), [b'0', b'.', _] | [_, b'.', b'0']);
        let is_group = |word: &Run| {
            word.strays == 0 && word.cells == width && matches!(width, 1 | 3 | 9 | 27) && !is_decimal(word)
        };
        let mut ends_field = |gap: &[u8], cells: usize| {
            let is_spare = |&delimiter: &u8| {
                gap.contains(&delimiter)
                    && (count(gap, |byte| byte == delimiter) > 1
                        || Some(delimiter) != *between_cells.get_or_insert_with(|| cell_delimiter(line)))
            };
            let ends_array = gap.windows(2).any(|end| matches!(end, [b']' | b'}', b',']));
            b",;\t".iter().any(is_spare)
                || count(gap, |byte| byte == b']') > 1
                || ends_array && (cells == CELLS || !cells.is_multiple_of(9))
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

    /// Its grid or pencil marks, if it has as many cells.
    pub fn position(&self, line: &[u8]) -> Option<Result<Position, Fault>> {
        let text = Some(self.text(line)).filter(|_| self.strays == 0)?;
        match self.cells {
            CELLS => solid_grid(text).or_else(|| solid_grid(&cells(text))).map(|grid| Ok(grid.into())),
            cells if cells == 9 * CELLS && has(text, is_given) => Some(marks::from_line(&self::cells(text))),
            _ => None,
        }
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
    let stray = text.iter().position(|&byte| !is_cell(byte) && !is_separator(byte));
    match stray {
        _ if has_exponent(text) => Fault::Spreadsheet,
        Some(at) if !matches!(length, 144 | 256 | 625) => {
            let stray: String =
                String::from_utf8_lossy(&text[at..text.len().min(at + 4)]).chars().take(1).collect();
            Fault::Stray { stray: printable(stray.as_bytes(), 1), cell: 1 + count(&text[..at], is_cell) }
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
        let is_mid_array = count(text, |byte| byte == b'[') > count(text, |byte| byte == b']');
        (cells == 9 || cells >= CELLS && !is_mid_array) && count(text, |byte| byte == b'"').is_multiple_of(2)
    };
    let end = if has(line, |byte| byte == b'#') { line.len() } else { 0 };
    let starts = (1..end).filter(|&at| line[at] == b'#' && line[at - 1].is_ascii_whitespace());
    starts.take(3).map(|at| &line[..at]).find(is_whole).unwrap_or(line)
}

/// In prose, a dot after a full row or grid ends the sentence.
pub fn without_full_stops(text: &[u8]) -> Vec<u8> {
    let mut plain = text.to_vec();
    for word in words(text).filter(|word| word.len() == 9 + 1 || word.len() == CELLS + 1) {
        if word.text(text).strip_suffix(b".").is_some_and(|cells| cells.iter().all(|&cell| is_given(cell))) {
            plain[word.span.end - 1] = b' ';
        }
    }
    plain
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

pub fn is_date(text: &[u8]) -> bool {
    let groups = || text.split(|byte| !byte.is_ascii_digit());
    let is_year = |group: &[u8]| matches!(group, [b'2', b'0', _, _] | [b'1', b'9', _, _]);
    text.first().is_some_and(u8::is_ascii_digit)
        && groups().any(is_year)
        && groups().count() >= 3
        && is_number(text, 4)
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
