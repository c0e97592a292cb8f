//! Decides what a line is meant to be, from its own text.
//!
//! The rules, in order: a field of 81 cells is a puzzle; nine cells are a row; whatever else is
//! mostly cells is a damaged puzzle or row; and only what remains is a title.

use super::Fault;
use super::fault::printable;
use super::fields::{self, DELIMITERS, Field, cells_of, count, is_blank, is_cell, is_given, is_null};
use super::rows::Row;
use super::shapes::{has_exponent, is_hash, is_number, is_pencilled, is_rule, is_stroke, is_wreck};
use crate::grid::{CELLS, Grid};
use crate::search::verdict::Status;

/// More cells than this on a line were meant as a puzzle, not as a row.
const WIDEST_ROW: usize = 16;

pub enum Layout {
    /// Empty, a lone blank, or a rule such as `---+---+---`.
    Gap,
    Title,
    /// A count, a date or a short id. Among the rows of a grid it is a damaged row.
    Number(Row),
    Row(Row),
    /// Puzzles, whole or damaged, which are in [`Scanner::puzzles`].
    Puzzles,
    Damaged(Fault),
}

pub struct Found {
    /// The offset in the line.
    pub start: usize,
    pub puzzle: Result<Grid, Fault>,
}

/// Working space that is kept from line to line.
#[derive(Default)]
pub struct Scanner {
    words: Vec<Field>,
    fields: Vec<Field>,
    pub puzzles: Vec<Found>,
}

impl Scanner {
    pub fn scan(&mut self, line: &[u8]) -> Layout {
        fields::find_words(line, &mut self.words);
        fields::join_words(line, &self.words, &mut self.fields);
        self.find_open_puzzles(line);
        if self.puzzles.iter().any(|found| found.puzzle.is_ok()) {
            Layout::Puzzles
        } else if has_exponent(line) {
            Layout::Damaged(Fault::Spreadsheet)
        } else if self.fields.iter().any(|field| field.is_cells(CELLS) && is_given(line[field.start])) {
            self.complete_grids(line)
        } else {
            self.sheet(line).unwrap_or_else(|| self.without_puzzle(line))
        }
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Every field that has blanks is a puzzle. A complete grid beside it is its solution.
    fn find_open_puzzles(&mut self, line: &[u8]) {
        self.puzzles.clear();
        for field in self.fields.iter().filter(|field| field.cells >= CELLS / 3) {
            let (start, text) = (field.start, field.text(line));
            if field.is_cells(CELLS) {
                let grid = field.grid(line);
                let is_underline = is_stroke(text[0]) && grid == Grid::EMPTY && text != line.trim_ascii();
                if !grid.is_complete() && !is_underline {
                    self.puzzles.push(Found { start, puzzle: Ok(grid) });
                }
            } else if count(text, is_blank) * 3 > field.len() && is_wreck(field, line) {
                self.puzzles.push(Found { start, puzzle: Err(field.fault(line)) });
            }
        }
    }

    /// A complete grid is a puzzle too, unless the remains of another puzzle stand beside it.
    fn complete_grids(&mut self, line: &[u8]) -> Layout {
        self.puzzles.clear();
        for field in &self.fields {
            if field.is_cells(CELLS) {
                let grid = field.grid(line);
                let resembles =
                    |other: &Grid| other.0.iter().zip(grid.0).filter(|&(&a, b)| a == b).count() > CELLS / 2;
                if !self.puzzles.last().is_some_and(|last| last.puzzle.as_ref().is_ok_and(resembles)) {
                    self.puzzles.push(Found { start: field.start, puzzle: Ok(grid) });
                }
            } else if is_wreck(field, line)
                || field.strays == 0 && field.cells > 2 && !is_number(field.text(line), 13)
            {
                return Layout::Damaged(field.fault(line));
            }
        }
        let before = line[..self.puzzles[0].start].to_ascii_lowercase();
        let names = |key: &[u8]| before.windows(key.len()).any(|text| text == key);
        let mut earlier = before.split(|byte| b",;".contains(byte)).rev().skip(1);
        if earlier.any(|field| !field.iter().any(u8::is_ascii_alphanumeric))
            || names(b"puzzle") && names(b"solution")
        {
            return Layout::Damaged(Fault::MissingField);
        }
        Layout::Puzzles
    }

    /// A line with a delimiter between all its cells, where an empty cell is a blank.
    fn sheet(&mut self, line: &[u8]) -> Option<Layout> {
        let cells = fields::sheet_cells(line)?;
        let odd: Vec<_> =
            cells.iter().filter(|cell| cell.len() > 1 || !cell.iter().all(|&byte| is_cell(byte))).collect();
        if let Some(first) = odd.first() {
            let has_digits =
                cells.iter().filter(|cell| matches!(cell, [byte] if is_cell(*byte))).count() >= 2;
            let is_row = cells.len() == 9
                && (odd.len() <= 2 && (has_digits || !self.has_prose()) || self.is_mostly_cells());
            let is_pencilled = odd.iter().all(|cell| is_pencilled(cell));
            let fault = if is_pencilled { Fault::PencilMarks } else { Fault::NotACell(printable(first, 20)) };
            return is_row.then(|| Layout::Row(Row::damaged(9, fault)));
        }

        // Where the blanks are written out, an empty cell may be only a spare delimiter.
        let mut text: Vec<u8> = cells.iter().map(|cell| *cell.first().unwrap_or(&b' ')).collect();
        if count(&text, is_cell) == 9 && text.len() <= WIDEST_ROW {
            text.retain(|&byte| is_cell(byte));
        } else if count(&text, is_blank) > 0 {
            text = text.trim_ascii().to_vec();
        }

        Some(if let Ok(row) = text[..].try_into() {
            Layout::Row(Row::new(row))
        } else if let Ok(grid) = text[..].try_into() {
            self.puzzles = vec![Found { start: 0, puzzle: Ok(Grid::from_text(grid)) }];
            Layout::Puzzles
        } else if self.words.is_empty() {
            Layout::Gap
        } else {
            miscounted(text.len())
        })
    }

    fn without_puzzle(&self, line: &[u8]) -> Layout {
        let Some(all) = Field::spanning(&self.words) else { return Layout::Gap };
        let is_even = self.words.iter().all(|word| word.len() == self.words[0].len());
        if all.strays == 0 && is_rule(line, all.cells) || is_null(all.text(line)) {
            Layout::Gap
        } else if all.is_cells(9) && is_even {
            Layout::Row(Row::new(cells_of(all.text(line))))
        } else if let Some(row) = self.labelled_row(line) {
            Layout::Row(row)
        } else if !self.is_mostly_cells() || is_hash(all.text(line)) {
            self.title(line)
        } else {
            self.damaged(line, all)
        }
    }

    /// Nine cells beside a label: `A | 5 3 . | …`, `board = [[5, 3, …],`, `<row>530070000</row>`.
    fn labelled_row(&self, line: &[u8]) -> Option<Row> {
        let row = self.fields.iter().find(|field| field.is_cells(9))?;
        let text = row.text(line);
        let cells: [u8; 9] = cells_of(text);
        let repeats = (1..9).any(|index| is_given(cells[index]) && cells[..index].contains(&cells[index]));
        let is_id = repeats && text.iter().all(u8::is_ascii_digit);
        let is_ornament = text.iter().all(|&byte| is_stroke(byte));
        let is_row_number = |field: &Field| {
            field.is_cells(1) && matches!(line[field.end..].trim_ascii_start(), [b'|' | b':' | b')', _, ..])
        };
        let is_label = |field: &Field| {
            field.end < row.start && is_row_number(field) || field.strays > 0 && field.len() <= WIDEST_ROW
        };
        let is_alone =
            self.fields.len() <= 4 && self.fields.iter().filter(|field| !is_label(field)).count() == 1;
        (is_alone && !is_id && !is_ornament).then(|| Row::new(cells))
    }

    /// A line with words in it is a title, unless the remains of a puzzle are among them.
    fn title(&self, line: &[u8]) -> Layout {
        let wrecks = self.fields.iter().filter(|field| is_wreck(field, line));
        if let Some(wreck) = wrecks.max_by_key(|field| field.len()) {
            return Layout::Damaged(wreck.fault(line));
        }
        // What this program prints in place of a grid keeps that place when it is read back.
        let last_word = self.words.last().map(|word| word.text(line));
        if let Some(status) =
            Status::ALL.into_iter().find(|status| last_word == Some(status.word().as_bytes()))
            && (last_word == Some(line.trim_ascii()) || status == Status::Malformed && line.contains(&b','))
        {
            return Layout::Damaged(Fault::Status(status.word()));
        }
        match self.words.iter().filter(|word| word.is_cells(1)).count() {
            0..7 => Layout::Title,
            cells => miscounted(cells),
        }
    }

    /// A line that is mostly cells, but neither nine nor 81 of them in order.
    fn damaged(&self, line: &[u8], all: Field) -> Layout {
        let has_marks = self.words.iter().any(|word| word.len() > 1)
            && self.words.iter().all(|word| is_pencilled(word.text(line)));
        // In a grid of another size a cell may have two digits, and in a spreadsheet none.
        let columns = self.words.len().max(1 + count(line, |byte| DELIMITERS.contains(&byte)));
        let is_spread = columns > 3 && self.words.iter().all(|word| word.len() <= 2) && columns != 9;
        let width = if is_spread && columns > all.len().min(9) { columns } else { all.len() };
        let layout = match (self.words.len(), width) {
            (9, _) if has_marks => return Layout::Row(Row::damaged(9, Fault::PencilMarks)),
            (CELLS, _) if has_marks => return Layout::Damaged(Fault::PencilMarks),
            (_, ..=WIDEST_ROW) if all.strays > 0 => Layout::Row(Row::damaged(width, all.fault(line))),
            _ if all.strays > 0 => Layout::Damaged(all.fault(line)),
            _ if all.cells == 9 * CELLS => Layout::Damaged(Fault::PencilMarks),
            _ => miscounted(width),
        };
        match layout {
            Layout::Row(row) if is_label(line, all) => Layout::Number(row),
            Layout::Damaged(fault) if is_label(line, all) => Layout::Number(Row::damaged(width, fault)),
            layout => layout,
        }
    }

    fn has_prose(&self) -> bool {
        self.words.iter().any(|word| word.strays > word.cells.max(1))
    }

    fn is_mostly_cells(&self) -> bool {
        Field::spanning(&self.words).is_some_and(|all| all.cells >= 2 * all.strays) && !self.has_prose()
    }
}

/// `49151`, `2024-03-09 10:30`, `(3)`, `--- 12 ---` or `S2024-01`.
fn is_label(line: &[u8], all: Field) -> bool {
    let text = all.text(line);
    let is_ornament = |part: &[u8]| part.len() > 1 && part.iter().all(|&byte| is_stroke(byte));
    let parts: Vec<_> =
        text.split(u8::is_ascii_whitespace).filter(|part| !part.is_empty() && !is_ornament(part)).collect();
    let is_numeric = |part: &&[u8]| is_number(part.strip_suffix(b".").unwrap_or(part), 8);
    parts.len() <= 2 && parts.iter().all(is_numeric) && !line.contains(&b'|')
        || text[0].is_ascii_alphabetic() && !is_cell(text[0]) && all.len() <= WIDEST_ROW && all.len() != 9
}

fn miscounted(cells: usize) -> Layout {
    match cells {
        9 => Layout::Row(Row::damaged(9, Fault::Ragged)),
        CELLS => Layout::Damaged(Fault::Ragged),
        ..=WIDEST_ROW => Layout::Row(Row::damaged(cells, Fault::RowCells(cells))),
        _ => Layout::Damaged(Fault::Cells(cells)),
    }
}
