//! Which rows make a grid.

use std::ops::RangeInclusive;

use crate::grid::{CELLS, PencilMarks};
use crate::input::cells::{Parsed, Token, givens, grid_of};
use crate::input::fault::Fault;

/// So many rows are seen before the first grid is taken off them.
pub const LOOK_AHEAD: usize = 40;

#[derive(Default)]
pub struct Row {
    pub tokens: Vec<Token>,
    pub line: u64,
    pub label: String,
    pub is_after_gap: bool,
    pub may_be_title: bool,
    /// It has only givens and spaces, which may stand for its blanks.
    pub has_spaces: bool,
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.tokens.iter().all(|&token| token == Token::Empty)
    }

    /// It is a row only if a grid needs it.
    pub fn is_unsure(&self) -> bool {
        self.may_be_title || self.is_empty()
    }
}

/// The rows of one record.
pub struct RowBlock {
    pub lines: RangeInclusive<u64>,
    /// The line that a message names.
    pub line: u64,
    pub grid: Parsed,
}

/// Whether the tokens number the rows or columns, from 1, 0 or A.
pub fn is_heading(tokens: impl Iterator<Item = Token> + Clone) -> bool {
    let written = tokens.filter(|&token| token != Token::Empty);
    ["123456789", "012345678", "ABCDEFGHI"]
        .iter()
        .any(|names| written.clone().eq(names.chars().map(Token::of_character)))
}

/// The rows from the first that can be nothing else.
pub fn body(rows: &[Row]) -> &[Row] {
    &rows[rows.iter().take_while(|row| row.is_unsure()).count()..]
}

/// Whether the rows start with a grid that a pause in the input may end. A few rows too many, with no gap
/// among them, may be the start of the next.
pub fn are_enough(rows: &[Row]) -> bool {
    match body(rows) {
        [] => false,
        few if few.len() < 9 => rows.last_chunk::<9>().is_some_and(|nine| is_sound(&block(nine).grid)),
        [_, rest @ ..] if (9..17).contains(&rest.len()) => {
            rest.iter().any(|row| row.is_after_gap) || rest.len() == 10 && rest[2].is_empty()
        }
        _ => true,
    }
}

/// Takes the first grid off the rows, which are [`LOOK_AHEAD`] or all that there are.
pub fn take_block(rows: &mut Vec<Row>) -> Option<RowBlock> {
    let lead = rows.len() - body(rows).len();
    if lead == rows.len() {
        let is_lost = lead >= 4 && rows.iter().map(|row| givens(&row.tokens)).sum::<usize>() >= 8;
        let taken = (is_lost || lead == 9 && rows.iter().all(Row::is_empty)).then(|| block(rows));
        rows.clear();
        return taken;
    }
    // A sheet may have an empty row between its bands.
    if let Some(sheet) = rows[lead..].first_chunk::<11>()
        && sheet[3].is_empty()
        && sheet[7].is_empty()
        && !sheet[9].is_empty()
        && !sheet[1..].iter().any(|row| row.is_after_gap)
    {
        rows.remove(lead + 7);
        rows.remove(lead + 3);
    }
    let end = lead + length(&rows[lead..], lead);
    let start = end.checked_sub(9).map_or(lead, |start| start.min(lead));
    let mut taken = block(&rows[start..end]);
    if lead > 0
        && end == lead + 9
        && rows[lead - 1].is_empty()
        && rows[end - 1].is_empty()
        && !rows[lead].is_after_gap
    {
        taken.grid = only_sound(vec![taken.grid, block(&rows[lead - 1..end - 1]).grid]);
    }
    rows.drain(..end);
    Some(taken)
}

/// Gaps lie between all rows, between bands, or nowhere. Any other gap parts a short grid from the next.
fn length(body: &[Row], unsure_above: usize) -> usize {
    let (nine, below) = body.split_at(body.len().min(9));
    let gaps: Vec<usize> = (1..nine.len()).filter(|&index| nine[index].is_after_gap).collect();
    let rest = &below[..below.iter().take_while(|row| !row.is_after_gap).count()];
    let goes_on = rest.first().is_some_and(|row| !row.is_unsure());
    match gaps[..] {
        [first, ..] if first == body[0].tokens.len() => first,
        [3, 6] | [1, 2, 3, 4, 5, 6, 7, 8] => nine.len(),
        [.., last] if goes_on || last + unsure_above >= 9 => last,
        [] if rest.len() < 9 && !rest.iter().any(Row::is_unsure) => nine.len() + rest.len(),
        _ => nine.len(),
    }
}

fn block(rows: &[Row]) -> RowBlock {
    let mut line = rows[0].line;
    let width = rows[0].tokens.len();
    let grid = if rows.iter().any(|row| row.has_spaces) && rows.iter().all(|row| row.tokens.len() != 9) {
        Err(Fault::Spaces)
    } else if rows.len() == width && width != 9 && width >= 4
        || [12, 16, 25].contains(&width) && rows.len() > 1
    {
        Err(Fault::Size(width))
    } else if rows.len() != 9 {
        Err(Fault::Rows(rows.len()))
    } else if rows.iter().any(|row| row.tokens.len() != width) {
        let odd = rows.iter().find(|row| row.tokens.len() != 9).unwrap_or(&rows[0]);
        line = odd.line;
        Err(Fault::RowCells(odd.tokens.len()))
    } else {
        grid_of_sheet(rows, width)
    };
    RowBlock { lines: rows[0].line..=rows[rows.len() - 1].line, line, grid }
}

/// A sheet may have a column of row numbers, empty columns around the grid, and one between boxes.
fn grid_of_sheet(rows: &[Row], width: usize) -> Parsed {
    let column = |index: usize| rows.iter().map(move |row| row.tokens[index]);
    let first = usize::from(width > 9 && is_heading(column(0)));
    let mut options = Vec::new();
    for shape in [[0, 1, 2, 3, 4, 5, 6, 7, 8], [0, 1, 2, 4, 5, 6, 8, 9, 10]] {
        for start in first..width.saturating_sub(shape[8]) {
            let columns = shape.map(|offset| start + offset);
            let others = (first..width).filter(|index| !columns.contains(index));
            if others.flat_map(column).all(|token| token == Token::Empty) {
                let mut tokens = [Token::Empty; CELLS];
                for (cells, row) in tokens.as_chunks_mut::<9>().0.iter_mut().zip(rows) {
                    for (cell, index) in cells.iter_mut().zip(columns) {
                        *cell = row.tokens[index];
                    }
                }
                let as_marks = |fault| pencil_marks(&tokens).map(Into::into).ok_or(fault);
                options.push(grid_of(&tokens).or_else(as_marks));
            }
        }
    }
    if options.is_empty() { Err(Fault::RowCells(width - first)) } else { only_sound(options) }
}

/// A blank among pencil marks may hold any digit. One group of digits among blanks is a typo.
fn pencil_marks(tokens: &[Token; CELLS]) -> Option<PencilMarks> {
    let mut marks = PencilMarks([PencilMarks::ALL_DIGITS; CELLS]);
    for (digits, token) in marks.0.iter_mut().zip(tokens) {
        if let Some(group) = token.word() {
            let add = |set: u16, digit: &u8| matches!(digit, b'1'..=b'9').then(|| set | 1 << (digit - b'1'));
            *digits = group.iter().try_fold(0, add)?;
        } else if token.digit() != 0 {
            *digits = 1 << (token.digit() - 1);
        }
    }
    let groups = tokens.iter().filter_map(Token::word).count();
    (groups > 1 || givens(tokens) > 72).then_some(marks)
}

fn is_sound(grid: &Parsed) -> bool {
    grid.as_ref().is_ok_and(|reading| reading.grid.clash().is_none())
}

/// Where empty rows or columns leave a choice, the grid is the one in which no givens clash.
fn only_sound(mut options: Vec<Parsed>) -> Parsed {
    options.dedup();
    if options.len() > 1 {
        options.retain(is_sound);
    }
    options.pop().filter(|_| options.is_empty()).unwrap_or(Err(Fault::Margins))
}
