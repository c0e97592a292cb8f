//! Lines whose cells are whole fields, or have fixed places: sheets, tables, arrays and frames.

use super::row::TEXT;
use super::words::cell_delimiter;
use crate::input::characters::{UNWRITTEN, bare, has, is_given, is_separator, simplify, whole_cell};
use crate::input::fault::{Fault, printable};

/// Only so many fields of a line are looked at.
const MOST: usize = 1000;

/// One cell for each field, and what is wrong with the first that is none.
pub fn cells<'a>(fields: impl Iterator<Item = &'a [u8]>) -> (Vec<u8>, Option<Fault>) {
    let mut fault = None;
    let mut text = |field: &[u8]| {
        fault.get_or_insert_with(|| Fault::NotACell(printable(field, 20)));
        TEXT
    };
    let cell = |field: &[u8]| whole_cell(field).or_else(|| whole_cell(&simplify(field)));
    (fields.map(|field| cell(field).unwrap_or_else(|| text(bare(field)))).collect(), fault)
}

/// The cells of a line that has a delimiter between any two.
pub fn delimited_cells(line: &[u8]) -> Option<(Vec<u8>, Option<Fault>)> {
    let Some(delimiter) = cell_delimiter(line) else {
        // NumPy writes `5.` and `-1` with only spaces between.
        let words = || {
            inside_brackets(line, b' ').split(u8::is_ascii_whitespace).filter(|word| !bare(word).is_empty())
        };
        let is_numbers =
            words().any(|word| bare(word).len() > 1) && words().all(|word| whole_cell(word).is_some());
        return is_numbers
            .then(|| cells(words().take(MOST)))
            .filter(|(cells, _)| matches!(cells.len(), 9 | 81));
    };
    let line = if delimiter == b',' { inside_brackets(line, b',') } else { line };
    // LaTeX's `sudoku` ends a row in a full stop.
    let line = line
        .trim_ascii_end()
        .strip_suffix(b".")
        .filter(|row| row.starts_with(b"|") && row.ends_with(b"|") && row.len() > 18)
        .unwrap_or(line);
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

/// What the brackets of an array in source code hold, without its name and the comma after it.
fn inside_brackets(line: &[u8], delimiter: u8) -> &[u8] {
    let first = line.iter().position(|&byte| byte == delimiter && delimiter == b',').unwrap_or(line.len());
    let value = line[..first].iter().rposition(|&byte| byte == b'=').map_or(0, |at| at + 1);
    let Some(start) = line[value..first].iter().position(|byte| b"[{(".contains(byte)) else { return line };
    let inside = &line[value + start..];
    let inside = &inside[inside
        .iter()
        .take(first - value - start)
        .rposition(|byte| b"[{(".contains(byte))
        .filter(|_| delimiter == b',')
        .unwrap_or(0)..];
    let closers = |closers: &[u8]| inside.iter().rposition(|byte| closers.contains(byte));
    &inside[..closers(b"]}").or_else(|| closers(b")")).unwrap_or(inside.len())]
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

/// The cells of a row with a space for a blank: nine places between quotes or bars, or a frame such
/// as `| 5 3   |   7   |       |`, in which each cell is a third of the width of its box.
pub fn placed_cells(line: &[u8]) -> Option<Vec<u8>> {
    if let [before, row, after] = line.split(|byte| b"\"'|".contains(byte)).take(4).collect::<Vec<_>>()[..]
        && row.len() == 9
        && row.iter().all(|&byte| is_given(byte) || byte == UNWRITTEN)
        && ![before, after].iter().any(|text| has(text, is_given))
    {
        return Some(row.to_vec());
    }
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
