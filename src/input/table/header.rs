//! The names of a table's columns, and what they make of a row.

use std::borrow::Cow;

use crate::grid::CELLS;
use crate::input::cells::{Parsed, Token, grid_of, is_cell};
use crate::input::fault::{FEWEST_CELLS, Fault};
use crate::input::fields::Field;
use crate::input::names::{Name, Role};
use crate::input::record::ReadOptions;
use crate::input::skipped::{belongs_to, grid_in};
use crate::input::text::lines::{Line, classify};

/// Beyond these columns, and those of its header, a row has no fields that count.
const NUMBERED_COLUMNS: usize = 100;

pub struct Header {
    /// The names as they are written.
    written: Vec<String>,
    /// A column without a name is known by its number.
    names: Vec<Name<'static>>,
    /// The columns that the command needs. One that is surely the puzzle makes most others needless.
    needed: Vec<usize>,
    wants_answers: bool,
    /// The columns in the order of their cells, if the table has one for each cell.
    cell_columns: Option<Vec<usize>>,
}

impl Header {
    /// The header, if the values of this line could be names.
    pub fn of(values: &[Cow<str>], line: &str, options: &ReadOptions) -> Option<Self> {
        let is_name =
            |name: &Cow<str>| name.len() <= 80 && !name.contains(['=', '{']) && !name.starts_with("[[");
        if values.len() < 2
            || !values.iter().all(is_name)
            || !line.contains(|mark: char| mark.is_alphabetic())
        {
            return None;
        }
        let header = Self::new(values, options);
        let has_cells = match classify(line) {
            Line::Grids(_) => !header.has_cell_columns(),
            Line::Row(row) => row.tokens.len() == 9 && !header.names_role(),
            Line::Gap | Line::Title => values.iter().any(|name| name.len() >= 8 && name.chars().all(is_cell)),
        };
        // A spreadsheet pads a title with empty fields.
        let is_title = !header.names_role() && header.written[1..].iter().all(String::is_empty);
        (!has_cells && !is_title).then_some(header)
    }

    /// For a table that has no header.
    pub fn numbered(options: &ReadOptions) -> Self {
        Self::new(&[], options)
    }

    fn new(values: &[Cow<str>], options: &ReadOptions) -> Self {
        let written: Vec<String> =
            values.iter().map(|name| name.trim_matches([' ', '"', '\'']).to_owned()).collect();
        let has_chosen_name = |column: &str| written.iter().any(|name| name.eq_ignore_ascii_case(column));
        let name = |index: usize| {
            let number = (index + 1).to_string();
            let text = written.get(index).filter(|name| !name.is_empty()).unwrap_or(&number);
            let chosen = options.columns.role(text, if has_chosen_name(&number) { text } else { &number });
            Name::new(text.clone()).or_chosen(chosen)
        };
        let names: Vec<Name> = (0..written.len().max(NUMBERED_COLUMNS)).map(name).collect();
        let is_sure = |name: &&Name| name.is_puzzle() && name.promises_grid();
        let puzzle = names.iter().find(is_sure).filter(|_| !options.wants_fields());
        let is_needed = |&index: &usize| {
            puzzle.is_none_or(|puzzle| names[index].is_puzzle() || names[index].starts_like(puzzle))
        };
        let needed = (0..names.len()).filter(is_needed).collect();
        let cell_columns = cell_columns(&written);
        Self { written, names, needed, wants_answers: options.wants_fields(), cell_columns }
    }

    pub fn width(&self) -> usize {
        self.written.len()
    }

    pub fn names_role(&self) -> bool {
        self.names.iter().any(|name| name.has_role() && name.text.parse::<usize>().is_err())
    }

    pub fn promises_grid(&self) -> bool {
        self.names_role() && self.names.iter().any(Name::promises_grid)
    }

    pub fn starts_with_puzzle(&self) -> bool {
        self.names[0].is_puzzle()
    }

    pub fn has_cell_columns(&self) -> bool {
        self.cell_columns.is_some()
    }

    /// Files that are joined repeat their header.
    #[inline]
    pub fn is_repeated_by(&self, values: &[Cow<str>]) -> bool {
        values.iter().map(|value| value.trim_matches([' ', '"', '\''])).eq(&self.written)
    }

    pub fn all_fields<'a>(&'a self, values: &'a [Cow<str>]) -> Vec<Field<'a>> {
        self.names.iter().zip(values).map(|(name, value)| Field::of_text(name.borrowed(), value)).collect()
    }

    /// The fields that the command needs.
    #[inline]
    pub fn fields<'a>(&'a self, values: &'a [Cow<str>]) -> Vec<Field<'a>> {
        let value = |index: usize| values.get(index).map_or("", |value| value);
        let needed = self.needed.iter().take_while(|&&index| index < values.len().max(self.width()));
        let mut fields: Vec<Field> =
            needed.map(|&index| Field::of_text(self.names[index].borrowed(), value(index))).collect();
        if let Some(columns) = &self.cell_columns {
            let tokens: Vec<Token> = columns.iter().map(|&index| Token::of_word(value(index))).collect();
            let written = values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1);
            let grid = if (written..=values.len()).contains(&self.width()) {
                grid_of(&tokens)
            } else {
                Err(Fault::Cells((CELLS + values.len()).saturating_sub(self.width())))
            };
            fields.push(Field::of_text(Name::new("puzzle"), "").with_grid(grid));
        }
        fields
    }

    /// Why a row cannot be taken as its header says.
    #[inline]
    pub fn fault_of(&self, values: &[Cow<str>]) -> Option<Fault> {
        let is_nameless = |index: usize| self.written.get(index).is_none_or(String::is_empty);
        let has_surplus =
            values.len() > self.width() && values[self.width()..].iter().any(|value| !value.is_empty());
        let has_nameless =
            values.iter().enumerate().any(|(index, value)| value.len() >= FEWEST_CELLS && is_nameless(index));
        let is_solved = |(name, value): (&Name, &Cow<str>)| {
            matches!(name.role, Role::Puzzle(_))
                && value.len() == CELLS
                && value.bytes().all(|cell| matches!(cell, b'1'..=b'9'))
        };
        let has_solved_puzzle = self.names.iter().zip(values).any(is_solved);
        if self.written.is_empty() || !has_surplus && !has_nameless && !has_solved_puzzle {
            return None;
        }
        // Two rows may have been joined.
        let is_full = |grid: &Parsed| grid.as_ref().is_ok_and(|reading| reading.grid.is_complete());
        let mut puzzles = values.iter().filter_map(|value| grid_in(value)).filter(|grid| !is_full(grid));
        let first = puzzles.next();
        let has_second = puzzles.any(|other| match (&first, other) {
            (Some(Ok(first)), Ok(other)) => !belongs_to(&first.grid, &other.grid),
            _ => true,
        });
        // A delimiter without quotes moves the fields after it, maybe the solution into the attempt's column.
        let is_moved = |field: &Field| match field.name.role {
            Role::Unnamed if has_solved_puzzle => field.is_open(),
            Role::Unnamed => self.wants_answers && has_surplus && field.grid().is_some(),
            Role::Solution(_) => {
                self.wants_answers && has_surplus && field.cells().is_none() && !field.text().is_empty()
            }
            _ => false,
        };
        (has_second || self.all_fields(values).iter().any(is_moved)).then_some(Fault::Shifted)
    }
}

/// The columns in the order of the numbers in their names, if 81 names have numbers.
fn cell_columns(names: &[String]) -> Option<Vec<usize>> {
    let numbers = |name: &String| -> Vec<u64> {
        name.split(|mark: char| !mark.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
    };
    let mut numbered = Vec::from_iter(names.iter().map(numbers).zip(0..));
    numbered.retain(|(numbers, _)| !numbers.is_empty());
    numbered.sort();
    (numbered.len() == CELLS).then(|| numbered.into_iter().map(|(_, index)| index).collect())
}
