//! A grid as an array: of 81 cells, of nine rows, or of nine strings.

use super::cells::{Parsed, Token, grid_of};
use super::fault::Fault;
use super::json::values::{elements, string};
use crate::grid::{CELLS, Grid};

/// The grid of a text that is one array, or a fault if it is nearly a grid.
pub fn array_grid(text: &str) -> Option<Parsed> {
    if let Some(grid) = usual_grid(text.as_bytes()) {
        return Some(Ok(grid.into()));
    }
    let inner = text.strip_prefix('[')?.strip_suffix(']').filter(|inner| inner.len() < 1 << 14)?.trim();
    if inner.contains('{') {
        let mut objects = inner.split('{').skip(1);
        let is_small = |object: &str| object.split_whitespace().map(str::len).sum::<usize>() < CELLS;
        let is_scattered = objects.clone().count() == CELLS && objects.all(is_small);
        return is_scattered.then_some(Err(Fault::Scattered));
    }
    let (tokens, row_ends) = if inner.starts_with('[') { nested_cells(inner)? } else { flat_cells(text) };
    let is_square = row_ends.len() >= 4 && tokens.len() == row_ends.len().pow(2);
    let is_text = |word: &&[u8]| word.len() > 2 || word[0].is_ascii_alphabetic();
    let texts = tokens.iter().filter_map(Token::word).filter(is_text).count();
    if !is_square && !(72..=90).contains(&tokens.len()) || texts > tokens.len() / 9 {
        return None;
    }
    let mut widths = row_ends.iter().zip(0..).map(|(end, above)| end - 9 * above);
    Some(match widths.find(|&width| width != 9).filter(|_| row_ends.len() > 1) {
        Some(width) if is_square && row_ends.len() != 9 => Err(Fault::Size(width)),
        Some(width) => Err(Fault::RowCells(width)),
        None => grid_of(&tokens),
    })
}

/// Nine lists of nine digits as programs write them, with a space after each comma or after none.
fn usual_grid(text: &[u8]) -> Option<Grid> {
    let (cell_width, row_width) = match text.len() {
        181 => (2, 20),
        261 => (3, 29),
        _ => return None,
    };
    let mut grid = Grid::EMPTY;
    for (digits, row) in grid.0.chunks_mut(9).zip(text[1..].chunks(row_width)) {
        for (digit, cell) in digits.iter_mut().zip(row[1..].iter().step_by(cell_width)) {
            *digit = cell.wrapping_sub(b'0');
        }
    }
    let count = |mark: u8| memchr::memchr_iter(mark, text).count();
    let is_framed = [b'[', b']', b',', b' '].map(count) == [10, 10, 80, text.len() - 181];
    (is_framed && grid.0.iter().fold(true, |all, &digit| all & (digit <= 9))).then_some(grid)
}

/// The cells of lists that hold no others, and the number of cells at the end of each list.
fn nested_cells(rows: &str) -> Option<(Vec<Token>, Vec<usize>)> {
    let mut tokens = Vec::with_capacity(CELLS);
    let mut ends = Vec::with_capacity(9);
    let mut rest = rows;
    while let Some(open) = rest.bytes().position(|byte| byte == b'[') {
        rest = &rest[open..];
        while !rest.starts_with(']') {
            let end = 1 + rest[1..].find([',', ']', '[']).filter(|&end| !rest[1 + end..].starts_with('['))?;
            tokens.push(Token::of_word(&rest[1..end]));
            rest = &rest[end..];
        }
        ends.push(tokens.len());
    }
    Some((tokens, ends))
}

/// The same for a list of cells, which has no ends, or of rows as strings.
fn flat_cells(list: &str) -> (Vec<Token>, Vec<usize>) {
    let mut tokens = Vec::new();
    let mut ends = Vec::new();
    for element in elements(list) {
        let text = string(element);
        if element.starts_with('"') && (8..20).contains(&text.len()) {
            let row = text.replace(' ', if text.len() == 9 { "." } else { "" }).replace([',', '|'], "");
            tokens.extend(row.chars().map(Token::of_character));
            ends.push(tokens.len());
        } else {
            tokens.push(Token::of_word(&text));
        }
    }
    (tokens, ends)
}
