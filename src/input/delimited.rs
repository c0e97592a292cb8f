//! Rule 2, the delimited and fixed-column shapes: a line's cells are its fields, or its positions.

use std::ops::Range;

use super::characters::{
    UNWRITTEN, bare, count, has, is_cell, is_given, is_separator, is_void, simplify, solid_grid, whole_cell,
};
use super::fault::{Fault, printable};
use super::lines::{KeptLine, Line};
use super::plain::cell_delimiter;
use super::queue::Queue;
use super::record::Needs;
use super::roles::{Field, Role};
use super::row::TEXT;
use crate::grid::{CELLS, Grid};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

/// Only so many fields of a line are looked at.
const MOST: usize = 1000;

/// The fields of a line, with their quotes. As in RFC 4180, a quoted field may hold the delimiter.
fn split(line: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(line);
    let next = move || {
        let text = rest?;
        let quoted = text.trim_ascii_start().strip_prefix(b"\"").filter(|_| text[0] != delimiter);
        let skip = quoted.and_then(|inside| {
            Some(
                text.len() - inside.len()
                    + closing_quote(inside, delimiter)
                        .or((!inside.contains(&b'"')).then_some(inside.len()))?,
            )
        });
        // Most of a list's bytes are in grids, which are passed in one leap.
        let leap = || {
            text.first_chunk::<CELLS>()
                .filter(|start| !has(*start, |byte| byte == delimiter))
                .map_or(0, |_| CELLS)
        };
        let end = (skip.unwrap_or_else(leap)..text.len()).find(|&at| text[at] == delimiter);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    };
    std::iter::from_fn(next).take(MOST)
}

/// Where the text of a quoted field ends: at the first quote that is not doubled, if the field ends there.
fn closing_quote(inside: &[u8], delimiter: u8) -> Option<usize> {
    let mut at = 0;
    loop {
        at += inside[at..].iter().position(|&byte| byte == b'"')?;
        match inside[at + 1..].iter().find(|&&byte| byte != b' ') {
            _ if inside.get(at + 1) == Some(&b'"') => at += 2,
            next => return next.is_none_or(|&next| next == delimiter).then_some(at),
        }
    }
}

/// Joins the lines of a record in which a quoted field has line breaks.
#[derive(Default)]
pub struct Quotes(Option<(KeptLine, u8)>);

impl Quotes {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Returns a record that is complete or cut, and whether `line` has become part of one.
    pub fn join(&mut self, line: Line, delimiter: Option<u8>) -> (Option<KeptLine>, bool) {
        let text = line.text;
        let has_odd_quotes = has(text, |byte| byte == b'"') && count(text, |byte| byte == b'"') % 2 == 1;
        let opens_field =
            |field: &[u8]| field.starts_with(b"\"") && count(field, |byte| byte == b'"') % 2 == 1;
        let Some((record, delimiter)) = &mut self.0 else {
            // With no header, only a row of a grid is taken to go on.
            let is_open = |field: &[u8]| {
                opens_field(field)
                    && (delimiter.is_some() || count(field, is_cell) == 9 && field.len() < text.len())
            };
            let delimiter = delimiter.unwrap_or(b',');
            if has_odd_quotes
                && !text.starts_with(b"#")
                && !text.starts_with(b"{")
                && split(text, delimiter).any(is_open)
            {
                self.0 = Some((line.keep(), delimiter));
            }
            return (None, self.is_open());
        };
        let closes = closing_quote(text, *delimiter).is_some();
        let is_new = |field: &[u8]| {
            matches!(field, [b'"', next, ..] if *next != b'"')
                || field.len() < text.len() && solid_grid(field).is_some()
        };
        if !closes && split(text, *delimiter).any(is_new) {
            let delimiter = *delimiter;
            return (self.end(), self.join(line, Some(delimiter)).1);
        }
        record.extend(line);
        (if closes && has_odd_quotes { self.end() } else { None }, true)
    }

    pub fn end(&mut self) -> Option<KeptLine> {
        self.0.take().map(|(record, _)| record)
    }
}

/// A title that may name the columns of the lines under it.
pub struct Header {
    /// Its text, until one of those lines bears it out.
    pub line: Option<KeptLine>,
    pub delimiter: u8,
    pub width: usize,
    columns: Vec<(Range<usize>, Role)>,
    /// The indices of the fields, with those of each grid in the order of the numbers in their names.
    order: Vec<usize>,
    /// It says where the grids are.
    pub names_grids: bool,
}

impl Header {
    pub fn new(line: Line, needs: &Needs) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().filter(|delimiter| line.text.contains(delimiter));
        let delimiter =
            delimiter.max_by_key(|&delimiter| split(line.text, delimiter).count()).unwrap_or(b'\t');
        let names: Vec<&[u8]> = split(line.text, delimiter).map(bare).collect();
        // 81 names that differ only in their numbers, such as `c0` to `c80`, are one column.
        let stem = |name: &[u8]| name.iter().copied().filter(u8::is_ascii_alphabetic).collect::<Vec<_>>();
        let (mut columns, mut width) = (Vec::new(), 0);
        for alike in names.chunk_by(|a, b| a != b && !a.is_empty() && stem(a) == stem(b)) {
            for names in alike.chunks(if alike.len().is_multiple_of(CELLS) { CELLS } else { 1 }) {
                let name = if names.len() == 1 { names[0].to_vec() } else { stem(names[0]) };
                columns.push((width..width + names.len(), Role::named(&name, needs)));
                width += names.len();
            }
        }
        let is_wanted = |role: &Role| role.is_puzzle() || needs.attempts && role.is_attempt();
        let names_grids = columns.len() < width || columns.iter().any(|(_, role)| is_wanted(role));
        let is_padded = 2 * names.iter().filter(|name| name.is_empty()).count() > width;
        let number = |name: &[u8]| -> Option<u32> {
            str::from_utf8(name).ok()?.trim_matches(|mark: char| !mark.is_ascii_digit()).parse().ok()
        };
        let mut order = Vec::from_iter(0..width);
        for (range, _) in &columns {
            order[range.clone()].sort_by_key(|&index| number(names[index]));
        }
        (!is_padded).then(|| Self { line: Some(line.keep()), delimiter, width, columns, order, names_grids })
    }

    /// Adds the grids of a line that has these columns. Returns where its puzzle is, if any grid is whole.
    pub fn read(&self, line: Line, queue: &Queue, fields: &mut Vec<Field>) -> Option<Range<usize>> {
        let mut texts: Vec<&[u8]> = split(line.text, self.delimiter).collect();
        let has_spare_delimiter = texts.len() > self.width;
        texts.pop_if(|last| has_spare_delimiter && last.is_empty());
        let offset = |index: usize| texts[..index].iter().map(|text| text.len() + 1).sum::<usize>();
        let mut puzzle = 0..0;
        for (range, role) in Some(&self.columns).filter(|_| texts.len() == self.width)? {
            let before = fields.len();
            match &texts[range.clone()] {
                [[b'"', inside @ .., b'"']] => queue.read_field(inside, line.number, *role, fields),
                [text] => queue.read_field(text, line.number, *role, fields),
                _ => {
                    let (cells, fault) = cells(self.order[range.clone()].iter().map(|&index| texts[index]));
                    let grid = cells.first_chunk().filter(|cells| !is_void(*cells)).map(Grid::from_text);
                    let grid = fault.map_or(grid.ok_or(Fault::MissingField), Err);
                    fields.push(Field { line: line.number, role: *role, grid });
                }
            }
            if fields[before..]
                .iter()
                .any(|field| field.grid.is_ok() && (puzzle.is_empty() || role.is_puzzle()))
            {
                puzzle = offset(range.start)..offset(range.end) - 1;
            }
        }
        Some(puzzle)
    }
}

/// Whether a line has a different name or number for each of 81 columns, which cells cannot be.
pub fn names_cells(line: &[u8]) -> bool {
    let Some(delimiter) = cell_delimiter(line).filter(|_| line.len() > 2 * CELLS) else { return false };
    split(line, delimiter)
        .filter(|name| name.len() < CELLS / 3)
        .collect::<std::collections::HashSet<_>>()
        .len()
        >= CELLS
}

/// One cell for each field, and what is wrong with the first that is none.
fn cells<'a>(fields: impl Iterator<Item = &'a [u8]>) -> (Vec<u8>, Option<Fault>) {
    let mut fault = None;
    let mut text = |field: &[u8]| {
        let is_pencilled = field.is_sorted_by(|a, b| a < b) && !has(field, |byte| !is_given(byte));
        fault.get_or_insert_with(|| {
            if is_pencilled { Fault::PencilMarks } else { Fault::NotACell(printable(field, 20)) }
        });
        TEXT
    };
    let cell = |field: &[u8]| whole_cell(field).or_else(|| whole_cell(&simplify(field)));
    (fields.map(|field| cell(field).unwrap_or_else(|| text(bare(field)))).collect(), fault)
}

/// The cells of a line in a spreadsheet or a table, which has a delimiter between any two.
pub fn sheet_cells(line: &[u8]) -> Option<(Vec<u8>, Option<Fault>)> {
    let delimiter = cell_delimiter(line)?;
    // Commas outside an array's brackets stand between rows.
    let array = line
        .iter()
        .position(|&byte| byte == b'[')
        .filter(|&start| delimiter == b',' && !line[..start].contains(&b','));
    let line = array.map_or(Some(line), |start| line[start..].split(|&byte| byte == b']').next())?;
    let mut fields: Vec<&[u8]> =
        line.split(|&byte| byte == delimiter).take(MOST).map(without_latex).collect();
    if delimiter == b'|' && fields.len() > 10 {
        // The outer bars are a frame, and a double bar is one.
        fields.pop_if(|last| bare(last).is_empty());
        fields.drain(..usize::from(bare(fields[0]).is_empty()));
        if fields.iter().filter(|field| !field.is_empty()).count() == 9 {
            fields.retain(|field| !field.is_empty());
        } else if fields.len() > 9 && fields.iter().filter(|field| field.is_empty()).count() > 8 {
            return None;
        }
    }
    Some(cells(fields.into_iter())).filter(|(cells, _)| cells.len() >= 9)
}

/// A cell without `\\`, `\hline` or `\textbf`.
fn without_latex(cell: &[u8]) -> &[u8] {
    let cell = &cell[..cell.windows(2).position(|pair| pair == b"\\\\").unwrap_or(cell.len())];
    let Some(command) =
        cell.iter().rposition(|&byte| byte == b'\\').filter(|&at| !has(&cell[..at], is_given))
    else {
        return cell;
    };
    &cell[command + 1 + cell[command + 1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count()..]
}

/// The cells of a row such as `| 5 3   |   7   |       |`: each is a third of the width of its box.
pub fn framed_cells(line: &[u8]) -> Option<Vec<u8>> {
    let parts: Vec<&[u8]> = line.split(|byte| b"|!".contains(byte)).take(6).collect();
    let is_label = |part| bare(part).len() <= 2;
    let [left, middle, right] = match parts[..] {
        [before, a, b, c, after]
            if is_label(before) && is_label(after) && [a.len(), c.len()] == [b.len(); 2] =>
        {
            [a, b, c]
        }
        // With no frame around them, the outer boxes are measured from the middle one.
        [a, b, c] if a.len() + 1 >= b.len() => [a, b, c],
        _ => return None,
    };
    let (width, mut cells) =
        (Some(middle.len()).filter(|width| (3..=12).contains(width))?, vec![UNWRITTEN; 9]);
    for (at, &byte) in
        [left, middle, right].concat().iter().enumerate().filter(|&(_, &byte)| !is_separator(byte))
    {
        let cell = cells.get_mut((6 * (at + width).checked_sub(left.len())? + 3) / (2 * width))?;
        if !is_given(byte) || std::mem::replace(cell, byte) != UNWRITTEN {
            return None;
        }
    }
    Some(cells)
}
