//! Finds the cells in a line.
//!
//! A word is a stretch of letters, digits and blanks. Punctuation and spaces separate words.
//! A field is one word, or several that spell out cells in even groups: `5 3 . . 7`, `53. .7.`.

use std::borrow::Cow;

use super::Fault;
use super::fault::printable;
use crate::grid::{CELLS, Grid};

/// What separates the fields of a list, or the cells of a spreadsheet.
pub const DELIMITERS: [u8; 3] = *b",;\t";

/// `.`, `0`, `-`, `_`, `*`, `x` or `X`. Like [`is_cell`] it has no branches, so that loops vectorise.
pub const fn is_blank(byte: u8) -> bool {
    (byte == b'0') | (byte.wrapping_sub(b'-') < 2) | (byte == b'_') | (byte == b'*') | (byte | 0x20 == b'x')
}

pub const fn is_given(byte: u8) -> bool {
    byte.wrapping_sub(b'1') < 9
}

pub const fn is_cell(byte: u8) -> bool {
    is_given(byte) | is_blank(byte)
}

#[inline(always)]
pub fn are_all(text: &[u8; CELLS], kind: impl Fn(u8) -> bool) -> bool {
    let [most @ .., last] = text;
    most.iter().fold(true, |all, &byte| all & kind(byte)) & kind(*last)
}

#[inline(always)]
pub fn are_cells(text: &[u8; CELLS]) -> bool {
    // The usual blanks are quicker to test for.
    are_all(text, |byte| byte.is_ascii_digit() | (byte == b'.')) || are_all(text, is_cell)
}

/// An empty cell in JSON or Python.
pub fn is_null(text: &[u8]) -> bool {
    matches!(text, b"null" | b"None")
}

pub fn count(text: &[u8], kind: impl Fn(u8) -> bool) -> usize {
    text.iter().filter(|&&byte| kind(byte)).count()
}

/// Whether a command-line argument that names no file should be read as input.
pub fn is_meant_as_puzzle(argument: &[u8]) -> bool {
    let cells = count(argument, is_cell);
    cells >= CELLS || cells > 16 && cells * 10 >= argument.len() * 9
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Cell,
    Stray,
    Separator,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Stray; 256];
    let mut byte = 0u8;
    while byte < 128 {
        if is_cell(byte) {
            classes[byte as usize] = Class::Cell;
        } else if byte.is_ascii_whitespace()
            || byte.is_ascii_punctuation() && !matches!(byte, b'?' | b'$' | b'@')
        {
            classes[byte as usize] = Class::Separator;
        }
        byte += 1;
    }
    classes
};

fn class(byte: u8) -> Class {
    CLASSES[usize::from(byte)]
}

pub fn is_separator(byte: u8) -> bool {
    class(byte) == Class::Separator
}

/// Drops terminal colours, and turns box drawing and unusual spaces into ASCII.
pub fn simplify(line: &[u8]) -> Cow<'_, [u8]> {
    if !line.iter().fold(false, |found, &byte| found | (byte >= 0x80) | (byte == 0x1b)) {
        return Cow::Borrowed(line);
    }
    let mut simple = String::new();
    let text = String::from_utf8_lossy(line);
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let after_colour = || {
            let codes = characters.as_str().strip_prefix('[')?;
            codes.trim_start_matches(|code| matches!(code, '0'..='9' | ';')).strip_prefix('m')
        };
        match character {
            '\x1b' if after_colour().is_some() => characters = after_colour().unwrap_or_default().chars(),
            '─'..='╿' => simple.push('|'),
            '“' | '”' => simple.push('"'),
            '\u{a0}' | '\u{feff}' => simple.push(' '),
            _ => simple.push(character),
        }
    }
    Cow::Owned(simple.into_bytes())
}

/// A word or a field, as a place in its line.
#[derive(Clone, Copy)]
pub struct Field {
    pub start: usize,
    pub end: usize,
    pub cells: usize,
    /// Bytes that are no cells, such as letters.
    pub strays: usize,
}

impl Field {
    /// All the words as one.
    pub fn spanning(words: &[Self]) -> Option<Self> {
        words.iter().copied().reduce(|a, b| Self {
            end: b.end,
            cells: a.cells + b.cells,
            strays: a.strays + b.strays,
            ..a
        })
    }

    pub fn len(&self) -> usize {
        self.cells + self.strays
    }

    pub fn text<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        &line[self.start..self.end]
    }

    pub fn is_cells(&self, cells: usize) -> bool {
        self.cells == cells && self.strays == 0
    }

    /// The field must be 81 cells.
    pub fn grid(&self, line: &[u8]) -> Grid {
        match self.text(line).try_into() {
            Ok(solid) => Grid::from_text(solid),
            Err(_) => Grid::from_text(&cells_of(self.text(line))),
        }
    }

    /// Why this is not a puzzle.
    pub fn fault(&self, line: &[u8]) -> Fault {
        let text = self.text(line);
        match text.iter().position(|&byte| class(byte) == Class::Stray) {
            Some(at) if !matches!(self.len(), 144 | 256 | 625) => {
                let stray = String::from_utf8_lossy(&text[at..]).chars().take(1).collect::<String>();
                Fault::Stray { stray: printable(stray.as_bytes(), 1), cell: 1 + count(&text[..at], is_cell) }
            }
            _ if self.cells == 9 * CELLS => Fault::PencilMarks,
            _ => Fault::Cells(self.len()),
        }
    }
}

/// The first `N` cells of a text.
pub fn cells_of<const N: usize>(text: &[u8]) -> [u8; N] {
    let mut cells = text.iter().copied().filter(|&byte| is_cell(byte));
    std::array::from_fn(|_| cells.next().unwrap_or(b'.'))
}

/// Finds the words of a line, up to a comment that follows a row or a puzzle.
pub fn find_words(line: &[u8], words: &mut Vec<Field>) {
    words.clear();
    let (mut at, mut cells) = (0, 0);
    while let Some(&byte) = line.get(at) {
        if class(byte) != Class::Separator {
            let word = word_at(line, at);
            cells += if word.strays == 0 { word.cells } else { 0 };
            at = word.end;
            words.push(word);
        } else if byte == b'#'
            && at > 0
            && line[at - 1].is_ascii_whitespace()
            && (cells == 9 || cells >= CELLS)
        {
            break;
        } else {
            at += 1;
        }
    }
}

fn word_at(line: &[u8], start: usize) -> Field {
    let mut end = start;
    let mut strays = 0;
    // Most of a list's bytes are in puzzles, which are passed in one leap.
    if let Some(text) = line[start..].first_chunk::<CELLS>()
        && [1, 2, 8, 40, 80].iter().all(|&probe| class(text[probe]) == Class::Cell)
        && are_cells(text)
    {
        end += CELLS;
    }
    while let Some(&byte) = line.get(end).filter(|&&byte| class(byte) != Class::Separator) {
        strays += usize::from(class(byte) == Class::Stray);
        end += 1;
        // In `play?53..7` or `/?53..7` the question mark opens a URL's query.
        if byte == b'?' && end > 1 && matches!(line[end - 2], b'/' | b'a'..=b'z') {
            break;
        }
    }
    Field { start, end, cells: end - start - strays, strays }
}

/// The delimiter that is frequent enough to stand between cells, not between fields.
pub fn cell_delimiter(line: &[u8]) -> Option<u8> {
    DELIMITERS.into_iter().find(|&delimiter| count(line, |byte| byte == delimiter) >= 8)
}

/// Joins words of one width into fields. Uneven words stay apart, so that an id or a rating never
/// makes up for a missing cell.
pub fn join_words(line: &[u8], words: &[Field], fields: &mut Vec<Field>) {
    fields.clear();
    let is_group = |word: &Field| word.strays == 0 && matches!(word.cells, 1 | 3 | 9 | 27);
    if words.iter().filter(|word| is_group(word)).map(|word| word.cells).sum::<usize>() < 9 {
        return fields.extend(words);
    }
    let between_cells = cell_delimiter(line);
    let ends_field = |gap: &[u8], cells: usize| {
        let has = |wanted: u8| count(gap, |byte| byte == wanted);
        let allowed = |delimiter| usize::from(between_cells == Some(delimiter));
        DELIMITERS.into_iter().any(|delimiter| has(delimiter) > allowed(delimiter))
            || has(b':') + has(b'=') > 0
            || has(b']') > usize::from(cells.is_multiple_of(9))
            || has(b'/') > 0 && !cells.is_multiple_of(9)
    };
    let mut width = 0;
    for word in words {
        match fields.last_mut() {
            Some(field)
                if is_group(word)
                    && word.cells == width
                    && !ends_field(&line[field.end..word.start], field.cells) =>
            {
                field.end = word.end;
                field.cells += word.cells;
            }
            _ => fields.push(*word),
        }
        width = if is_group(word) { word.cells } else { 0 };
    }
}

/// The cells of a spreadsheet row or an array, bare of quotes and brackets. Some may be empty.
pub fn sheet_cells(line: &[u8]) -> Option<Vec<&[u8]>> {
    let delimiter = cell_delimiter(line)?;
    // Commas outside an array's brackets stand between rows.
    let start = line.iter().position(|&byte| byte == b'[').unwrap_or(0);
    let end = line.iter().rposition(|&byte| byte == b']').unwrap_or(line.len());
    let array_rows =
        line.split(|&byte| byte == b']').filter_map(|text| text.split(|&byte| byte == b'[').skip(1).last());
    if array_rows.clone().nth(1).is_some()
        && array_rows.into_iter().any(|row| count(row, |byte| byte == delimiter) != 8)
    {
        return None;
    }
    let is_content = |byte: &u8| class(*byte) != Class::Separator;
    let cells = line.get(start..end)?.split(|&byte| byte == delimiter).map(|cell| {
        let first = cell.iter().position(is_content).unwrap_or(0);
        let end = cell.iter().rposition(is_content).map_or(0, |last| last + 1);
        match &cell[first..end] {
            cell if is_null(cell) => &[],
            [digit, b'.', b'0'] => std::slice::from_ref(digit),
            cell => cell,
        }
    });
    Some(cells.collect())
}
