//! Plain text: lines with a grid, rows of nine, and the titles between them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::cells::{Parsed, is_cell, plain};
use super::fault::Fault;
use super::lines::{Line, classify, is_count};
use super::roles::{Field, Name};
use super::rows::{Block, LOOK_AHEAD, Row, are_enough, body, take_block};
use crate::grid::CELLS;

/// The fields of one record.
pub struct Passage {
    pub fields: Vec<Field<'static>>,
    pub lines: RangeInclusive<u64>,
    /// The line that a message names.
    pub line: u64,
}

/// Turns lines into passages.
#[derive(Default)]
pub struct Text<'a> {
    column: Option<&'a str>,
    pub passages: VecDeque<Passage>,
    pub skipped_lines: u64,
    /// Some line has been more than a gap.
    pub has_content: bool,
    /// A line of 81 dashes, which is the empty grid if the file has no other.
    pub long_rule: Option<u64>,
    /// What the last title calls the next grid.
    pub label: Option<Name<'static>>,
    rows: Vec<Row>,
    is_after_gap: bool,
    /// How many grids the last line had and how it began, while the lines are a list.
    list_width: usize,
    list_start: Option<[u8; 10]>,
    /// A file with the section `[Puzzle]` may have others, like `[Colours]`, that hold no grid.
    has_sections: bool,
    is_in_other_section: bool,
    /// A mistyped row has been reported, and the rest of its grid is passed over.
    is_after_typo: bool,
}

impl<'a> Text<'a> {
    pub fn new(column: Option<&'a str>) -> Self {
        Self { column, ..Self::default() }
    }

    pub fn add(&mut self, number: u64, text: &str) {
        let line = classify(text);
        self.has_content |= !matches!(line, Line::Gap);
        match line {
            Line::Gap => {
                if text.len() == CELLS && text.chars().all(is_cell) {
                    self.long_rule = Some(number);
                }
                self.skipped_lines += u64::from(!text.trim().is_empty());
                self.is_after_gap = true;
                self.is_after_typo &= !text.is_empty();
                // Nothing that follows can change these nine.
                if body(&self.rows).len() == 9 {
                    self.take_one();
                }
            }
            Line::Title if self.continues_list(text) => self.damaged(number, Fault::Missing),
            Line::Title => self.title(&plain(text)),
            Line::Grids(grids) => self.grids(number, text, grids),
            Line::Row(row) if self.list_width > 0 && is_cut(&row, text) => {
                self.damaged(
                    number,
                    if row.has_spaces { Fault::Spaces } else { Fault::Cells(row.tokens.len()) },
                );
            }
            Line::Row(_) if self.is_in_other_section || self.is_after_typo => self.skipped_lines += 1,
            Line::Row(row) => self.row(Row { line: number, is_after_gap: self.is_after_gap, ..row }),
        }
    }

    fn continues_list(&self, text: &str) -> bool {
        let starts_alike = self.list_start.is_some_and(|start| text.as_bytes().starts_with(&start));
        self.list_width > 0 && starts_alike && !text.trim_start().starts_with('<')
    }

    fn title(&mut self, text: &str) {
        self.end();
        self.skipped_lines += 1;
        self.label = Name::of_label(text, self.column);
        let section = text.trim().strip_prefix('[').and_then(|name| name.strip_suffix(']'));
        if section
            .is_some_and(|name| name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == ' '))
        {
            self.has_sections |= self.label.is_some();
            self.is_in_other_section = self.has_sections && self.label.is_none();
        }
    }

    fn grids(&mut self, number: u64, text: &str, grids: Vec<(String, Parsed)>) {
        self.take_all();
        let mut title = self.label.take().filter(|_| grids.len() == 1);
        let field = |(label, grid): (String, Parsed)| {
            Field::new(
                Name::of_label(&label, self.column).or(title.take()).unwrap_or_default(),
                "",
                Some(grid),
            )
        };
        let fields: Vec<Field> = grids.into_iter().map(field).collect();
        if self.list_width > fields.len() && fields[0].is_full() && text.contains([',', ';', '\t']) {
            // Only the solution is left of a pair.
            return self.damaged(number, Fault::Missing);
        }
        self.list_width = fields.len();
        self.list_start = text.as_bytes().first_chunk().copied();
        self.passages.push_back(Passage { fields, lines: number..=number, line: number });
    }

    /// Whether the last line that held anything had one grid.
    pub fn is_in_bare_list(&self) -> bool {
        self.list_width == 1
    }

    fn damaged(&mut self, line: u64, fault: Fault) {
        self.passages.push_back(Passage { fields: vec![Field::damaged(fault)], lines: line..=line, line });
    }

    fn row(&mut self, row: Row) {
        if !row.label.is_empty()
            && let Some(label) = Name::of_label(&row.label, self.column)
        {
            self.take_all();
            self.label = Some(label);
        }
        self.rows.push(row);
        self.is_after_gap = false;
        self.list_width = 0;
        if self.rows.len() > LOOK_AHEAD {
            self.take_one();
        }
    }

    fn take_one(&mut self) {
        if let Some(Block { lines, line, grid }) = take_block(&mut self.rows) {
            let fields = vec![Field::new(self.label.take().unwrap_or_default(), "", Some(grid))];
            self.passages.push_back(Passage { fields, lines, line });
        }
    }

    fn take_all(&mut self) {
        while !self.rows.is_empty() {
            self.take_one();
        }
    }

    /// No more rows follow those so far.
    pub fn end(&mut self) {
        self.take_all();
        self.list_width = 0;
    }

    /// Whether no grid has been begun or announced.
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.label.is_none()
    }

    /// The writer waits for its answers. A person who types is also told of a short or long row.
    pub fn pause(&mut self, is_typed: bool) {
        while are_enough(&self.rows) {
            self.take_one();
        }
        if let Some(row) = body(&self.rows).iter().find(|row| is_typed && row.tokens.len() != 9) {
            self.damaged(row.line, Fault::Typed(Fault::RowCells(row.tokens.len()).into()));
            self.rows.clear();
            self.is_after_typo = !self.is_after_gap;
        }
    }
}

/// In a list, a line of cells is a cut puzzle, unless it can start a grid or is a count.
fn is_cut(row: &Row, text: &str) -> bool {
    let is_count = is_count(text.trim()) && text.trim().len() < 7 && !text.trim().starts_with('0');
    !(9..=11).contains(&row.tokens.len()) && !row.is_empty() && !is_count && !text.starts_with('<')
}
