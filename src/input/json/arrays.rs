//! Grids that are written as arrays: of 81 cells, or of nine rows.

use memchr::memmem;

use super::member::{Member, members, unquote};
use crate::grid::{CELLS, Grid};
use crate::input::characters::{count, has, is_given, solid_grid, whole_cell};

/// Whether a value has bytes enough for a grid.
pub fn is_roomy(value: &[u8]) -> bool {
    value.len() >= CELLS && count(value, |byte| byte > b' ') >= CELLS
}

/// Whether an array holds cells or rows, rather than objects or grids.
pub fn is_one_grid(elements: &[Member]) -> bool {
    elements.iter().all(|element| !element.value.starts_with('{') && !is_roomy(element.value.as_bytes()))
}

/// Such an array as a sheet would have it: one line of cells, or a line for each row.
pub fn as_text(elements: &[Member]) -> String {
    let cell = |cell: &Member| match whole_cell(cell.value.as_bytes()) {
        Some(blank) if !is_given(blank) => ".".to_owned(),
        _ => unquote(cell.value).into_owned(),
    };
    let line = |&Member { value, .. }: &Member| match value.starts_with('[') {
        true => Vec::from_iter(members(value).iter().map(cell)).join(","),
        false => format!("\"{}\"", unquote(value)),
    };
    let is_row = |element: &Member| element.value.starts_with('[') || element.value.len() >= 9 + "\"\"".len();
    Vec::from_iter(elements.iter().map(line)).join(if elements.iter().any(is_row) { "\n" } else { "," })
}

/// The first row that is an array, but not of nine cells.
pub fn odd_row<'a>(elements: &[Member<'a>]) -> Option<&'a str> {
    elements.iter().map(|row| row.value).find(|row| row.starts_with('[') && members(row).len() != 9)
}

/// The short way for nine arrays of nine digits, quoted or not.
pub fn nine_by_nine(value: &str) -> Option<Grid> {
    const ROW: usize = "[0,0,0,0,0,0,0,0,0],".len();
    let is_token = |byte: u8| (byte > b' ') & (byte != b'"');
    let rows = value.as_bytes().strip_prefix(b"[").filter(|rows| count(rows, is_token) == 9 * ROW)?;
    let (mut tokens, mut length) = ([0; 256], 0_u8);
    for &byte in rows {
        tokens[usize::from(length)] = byte;
        length += u8::from(is_token(byte));
    }
    let cells: [u8; CELLS] = std::array::from_fn(|cell| tokens[cell / 9 * ROW + cell % 9 * 2 + 1]);
    let is_row = |row: &[u8; ROW]| std::array::from_fn(|place| row[2 * place]) == *b"[,,,,,,,,]";
    solid_grid(&cells).filter(|_| tokens[..9 * ROW].as_chunks().0.iter().all(is_row))
}

/// The line with each nine arrays of nine digits as one string, which parses far faster than 81
/// numbers. If they stood within a string, the result is no JSON.
pub fn condense(line: &str) -> Option<String> {
    let (mut condensed, mut rest) = (String::new(), line);
    let is_foreign = |byte: u8| !(byte.is_ascii_digit() | matches!(byte, b'[' | b']' | b',' | b' '));
    while let Some(start) = memmem::find(rest.as_bytes(), b"[[") {
        let (arrays, after) = rest[start..].split_at(memmem::find(&rest.as_bytes()[start..], b"]]")? + 2);
        let cells = nine_by_nine(arrays).filter(|_| !has(arrays.as_bytes(), is_foreign))?.text();
        condensed.extend([&rest[..start], "\"", str::from_utf8(&cells).ok()?, "\""]);
        rest = after;
    }
    (!condensed.is_empty()).then(|| condensed + rest)
}
