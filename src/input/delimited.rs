//! Rule 2, the delimited and fixed-column shapes: a line's cells are its fields, or its positions.

use std::borrow::Cow;
use std::ops::Range;

use super::characters::{UNWRITTEN, bare, count, has, is_blank, is_cell, is_separator, whole_cell};
use super::fault::{Fault, printable};
use super::plain::cell_delimiter;
use super::record::Needs;
use super::roles::Role;
use crate::grid::{CELLS, Grid};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

/// Stands among the cells for a field that is none.
pub const TEXT: u8 = b'T';

/// The fields of a line, with their quotes. As in RFC 4180, a quoted field may hold the delimiter.
pub fn split(line: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let quoted = text.trim_ascii_start().strip_prefix(b"\"").filter(|_| text[0] != delimiter);
        let skip = quoted
            .and_then(|inside| Some(text.len() - inside.len() + closing_quote(inside, delimiter)?))
            .unwrap_or(0);
        let end = text[skip..].iter().position(|&byte| byte == delimiter).map(|offset| skip + offset);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// Where the text of a quoted field ends: at the first quote that is not doubled, if the field ends there.
pub fn closing_quote(inside: &[u8], delimiter: u8) -> Option<usize> {
    let mut at = 0;
    loop {
        at += inside[at..].iter().position(|&byte| byte == b'"')?;
        match inside[at + 1..].iter().find(|&&byte| byte != b' ') {
            _ if inside.get(at + 1) == Some(&b'"') => at += 2,
            next => return next.is_none_or(|&next| next == delimiter).then_some(at),
        }
    }
}

/// The start of a quoted field that goes on in the next line, and the delimiter before it.
pub fn open_quote(line: &[u8]) -> Option<(u8, &[u8])> {
    if count(line, |byte| byte == b'"').is_multiple_of(2) {
        return None;
    }
    let delimiter = line.iter().copied().find(|byte| DELIMITERS[..3].contains(byte)).unwrap_or(b',');
    let mut start = split(line, delimiter)
        .scan(0, |at, field| Some((std::mem::replace(at, *at + field.len() + 1), field)));
    let (at, _) =
        start.find(|(_, field)| field.starts_with(b"\"") && count(field, |byte| byte == b'"') % 2 == 1)?;
    Some((delimiter, &line[at + 1..]))
}

/// A line of names, and the fields of the lines under it that each one stands for.
pub struct Header {
    pub delimiter: u8,
    pub width: usize,
    pub columns: Vec<(Range<usize>, Role)>,
    /// It says where the grids are.
    pub names_grids: bool,
}

impl Header {
    /// Reads any title as a header. The lines under it show whether it is one.
    pub fn new(line: &[u8], needs: &Needs) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().max_by_key(|&delimiter| count(line, |byte| byte == delimiter));
        let delimiter = delimiter.filter(|delimiter| line.contains(delimiter)).unwrap_or(b'\t');
        let names: Vec<&[u8]> = split(line, delimiter).take(1000).map(bare).collect();
        // 81 names that differ only in their numbers, such as `c0` to `c80`, are one column.
        let stem =
            |name: &&[u8]| name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect::<Vec<_>>();
        let (mut columns, mut at) = (Vec::new(), 0);
        for alike in names.chunk_by(|a, b| a != b && !a.is_empty() && stem(a) == stem(b)) {
            for names in alike.chunks(if alike.len().is_multiple_of(CELLS) { CELLS } else { 1 }) {
                let name = if names.len() == 1 { names[0].to_vec() } else { stem(&names[0]) };
                columns.push((
                    at..at + names.len(),
                    Role::named(name.strip_suffix(b"_").unwrap_or(&name), needs),
                ));
                at += names.len();
            }
        }
        let names_grids = columns
            .iter()
            .any(|(range, role)| range.len() > 1 || role.is_puzzle() || needs.attempts && role.is_attempt());
        let is_padded = 2 * names.iter().filter(|name| name.is_empty()).count() > names.len();
        (!is_padded).then_some(Self { delimiter, width: names.len(), columns, names_grids })
    }
}

/// Whether a line has a different name or number for each of 81 columns, which cells cannot be.
pub fn names_cells(line: &[u8]) -> bool {
    DELIMITERS.into_iter().filter(|&delimiter| count(line, |byte| byte == delimiter) >= CELLS - 1).any(
        |delimiter| {
            let mut names: Vec<&[u8]> = split(line, delimiter).take(2 * CELLS).collect();
            names.sort_unstable();
            names.dedup();
            names.len() >= CELLS && names.iter().all(|name| name.len() < 27)
        },
    )
}

/// The text of a field.
pub fn unquote(field: &[u8]) -> Cow<'_, [u8]> {
    match field.trim_ascii() {
        [b'"', inside @ .., b'"'] if inside.contains(&b'"') => {
            String::from_utf8_lossy(inside).replace("\"\"", "\"").into_bytes().into()
        }
        [b'"', inside @ .., b'"'] => inside.into(),
        field => field.into(),
    }
}

/// The grid in 81 fields.
pub fn grid(fields: &[&[u8]]) -> Result<Grid, Fault> {
    match cells(fields.iter().copied()) {
        (_, Some(fault)) => Err(fault),
        (cells, None) => cells
            .first_chunk()
            .filter(|cells| has(*cells, is_cell))
            .map(Grid::from_text)
            .ok_or(Fault::MissingField),
    }
}

/// One cell for each field, and what is wrong with the first that is none.
pub fn cells<'a>(fields: impl Iterator<Item = &'a [u8]>) -> (Vec<u8>, Option<Fault>) {
    let mut fault = None;
    let cell = |field| {
        whole_cell(field).unwrap_or_else(|| {
            let is_pencilled = bare(field).is_sorted_by(|a, b| a < b)
                && bare(field).iter().all(|byte| matches!(byte, b'1'..=b'9'));
            fault.get_or_insert_with(|| {
                if is_pencilled { Fault::PencilMarks } else { Fault::NotACell(printable(bare(field), 20)) }
            });
            TEXT
        })
    };
    (fields.map(cell).collect(), fault)
}

/// The cells of a line in a spreadsheet or a table, which has a delimiter between any two.
pub fn sheet_cells(line: &[u8]) -> Option<(Vec<u8>, Option<Fault>)> {
    let delimiter = cell_delimiter(line)?;
    let mut fields: Vec<&[u8]> = match (delimiter, line.iter().position(|&byte| byte == b'[')) {
        // Commas outside an array's brackets stand between rows.
        (b',', Some(start)) => {
            line[start..].split(|&byte| byte == b']').next()?.split(|&byte| byte == b',').take(1000).collect()
        }
        (b'&', _) => line.split(|&byte| byte == b'&').take(1000).map(without_commands).collect(),
        _ => line.split(|&byte| byte == delimiter).take(1000).collect(),
    };
    if delimiter == b'|' && fields.len() > 10 {
        // The outer bars are a frame, and a double bar is one.
        fields.pop_if(|last| bare(last).is_empty());
        fields.drain(..usize::from(bare(fields[0]).is_empty()));
        if fields.iter().filter(|field| !field.is_empty()).count() == 9 {
            fields.retain(|field| !field.is_empty());
        }
    }
    Some(cells(fields.into_iter())).filter(|(cells, _)| cells.len() >= 9)
}

/// A LaTeX cell without `\\`, `\hline` or `\textbf`.
fn without_commands(cell: &[u8]) -> &[u8] {
    let cell = &cell[..cell.windows(2).position(|pair| pair == b"\\\\").unwrap_or(cell.len())];
    let Some(command) = cell.iter().rposition(|&byte| byte == b'\\') else { return cell };
    let end = cell[command + 1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    if has(&cell[..command], |byte| byte.is_ascii_digit()) {
        &cell[..command]
    } else {
        &cell[command + 1 + end..]
    }
}

/// The cells of a row such as `| 5 3   |   7   |       |`: each is a third of the width of its box.
pub fn framed_cells(line: &[u8]) -> Option<Vec<u8>> {
    let parts: Vec<&[u8]> = line.split(|byte| b"|!".contains(byte)).take(6).collect();
    let (left, middle, right) = match parts[..] {
        [label, left, middle, right, rest]
            if bare(label).len() <= 2
                && bare(rest).len() <= 2
                && left.len() == middle.len()
                && right.len() == middle.len() =>
        {
            (left, middle, right)
        }
        [left, middle, right] if left.len() + 1 >= middle.len() => (left, middle, right),
        _ => return None,
    };
    let (width, mut cells) = (middle.len(), vec![UNWRITTEN; 9]);
    // Without a frame around them, the outer boxes are measured from the middle one.
    let start = left.len() as isize - width as isize;
    let places = [(left, -start), (middle, width as isize), (right, 2 * width as isize)]
        .into_iter()
        .flat_map(|(part, first)| part.iter().zip(first..));
    for (&byte, place) in places.filter(|&(&byte, _)| !is_separator(byte)) {
        let cell = cells.get_mut((6 * usize::try_from(place).ok()? + 3) / (2 * width).max(1))?;
        if is_blank(byte) || !byte.is_ascii_digit() || std::mem::replace(cell, byte) != UNWRITTEN {
            return None;
        }
    }
    (3..=12).contains(&width).then_some(cells)
}
