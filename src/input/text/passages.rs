//! Plain text: lines with a grid, rows of nine, and the titles between them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::lines::{Line, classify, is_count};
use super::rows::{LOOK_AHEAD, Row, RowBlock, are_enough, body, take_block};
use crate::grid::CELLS;
use crate::input::cells::{Parsed, is_blank, is_cell, plain};
use crate::input::fault::Fault;
use crate::input::names::{Columns, Name};
use crate::tools::replies::with_arrays_on_one_line;

/// The sections of SudoCue's files that have nine rows, but no grid.
const OTHER_SECTIONS: [&str; 2] = ["[Colours]", "[PencilMarks]"];

/// A grid under the name of its label, which may be empty.
pub type NamedGrid = (Name<'static>, Parsed);

/// The grids in a text that is not a file of its own.
pub fn named_grids_in(prose: &str, columns: &Columns) -> Vec<NamedGrid> {
    let mut finder = PassageFinder::new(columns);
    let mut grids = Vec::new();
    for line in with_arrays_on_one_line(prose).lines().flat_map(|line| line.split('\r')) {
        finder.add(0, line);
        // Only the last grids of a very long text matter.
        grids.extend(finder.passages.drain(..).flat_map(|passage| passage.grids));
        if grids.len() > 2000 {
            grids.drain(..1000);
        }
    }
    finder.end();
    grids.extend(finder.passages.into_iter().flat_map(|passage| passage.grids));
    grids
}

pub fn grids_in(prose: &str) -> Vec<Parsed> {
    named_grids_in(prose, &Columns::default()).into_iter().map(|(_, grid)| grid).collect()
}

/// The grids of one line, or the one grid of several rows.
pub struct Passage {
    pub grids: Vec<NamedGrid>,
    pub lines: RangeInclusive<u64>,
    /// The line that a message names.
    pub line: u64,
}

/// Turns lines into passages.
#[derive(Default)]
pub struct PassageFinder {
    columns: Columns,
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
    list_delimiters: usize,
    /// Before any list: where the lines start that would be its records, and whether a Markdown table has begun.
    first_without_puzzle: Option<u64>,
    is_under_table_rule: bool,
    /// So many more lines belong to one of the [`OTHER_SECTIONS`].
    lines_to_skip: usize,
}

impl PassageFinder {
    pub fn new(columns: &Columns) -> Self {
        Self { columns: columns.clone(), ..Self::default() }
    }

    pub fn add(&mut self, number: u64, text: &str) {
        if self.lines_to_skip > 0 && !text.starts_with('[') {
            self.lines_to_skip -= 1;
            self.skipped_lines += 1;
            return;
        }
        self.lines_to_skip = 0;
        let is_in_list = self.list_width > 0 || self.label.as_ref().is_some_and(Name::is_puzzle);
        if is_in_list && is_placeholder(text) {
            return self.damaged(number, Fault::Missing);
        }
        let line = classify(text);
        self.has_content |= !matches!(line, Line::Gap);
        if self.list_start.is_none() {
            self.track_lines_above_list(number, text, &line);
        }
        match line {
            Line::Gap => {
                if text.len() == CELLS && text.chars().all(is_cell) {
                    self.long_rule = Some(number);
                }
                self.skipped_lines += u64::from(!text.trim().is_empty());
                self.is_after_gap = true;
                // Nothing that follows can change these nine.
                if body(&self.rows).len() == 9 {
                    self.take_one();
                }
            }
            Line::Title if self.continues_list(text) => self.damaged(number, Fault::Missing),
            Line::Title => self.title(&plain(text)),
            Line::Grids(grids) => self.grids(number, text, grids),
            Line::Row(row) if self.list_width > 0 && is_cut(&row, text) => {
                let fault = if row.has_spaces { Fault::Spaces } else { Fault::Cells(row.tokens.len()) };
                self.damaged(number, fault);
            }
            Line::Row(row) => self.add_row(number, row),
        }
    }

    /// A list may start with records that lack their puzzle. They are known as such once its first grid comes.
    fn track_lines_above_list(&mut self, number: u64, text: &str, line: &Line) {
        let is_table_line = text.starts_with('|');
        match line {
            Line::Grids(_) => {
                for above in self.first_without_puzzle.take().unwrap_or(number)..number {
                    self.damaged(above, Fault::Missing);
                }
            }
            Line::Gap if is_table_line && text.contains('-') => {
                self.is_under_table_rule = true;
                self.first_without_puzzle = None;
            }
            Line::Gap | Line::Title if is_placeholder(text) || is_table_line && self.is_under_table_rule => {
                self.first_without_puzzle.get_or_insert(number);
            }
            _ => {
                self.is_under_table_rule = false;
                self.first_without_puzzle = None;
            }
        }
    }

    /// Whether a line without a grid is a record of the list above it all the same.
    fn continues_list(&self, text: &str) -> bool {
        let starts_alike = self.list_start.is_some_and(|start| text.as_bytes().starts_with(&start));
        let has_fields = self.list_delimiters > 0
            && self.list_delimiters == count_delimiters(text)
            && text.contains(|mark: char| mark.is_ascii_digit());
        let is_markdown_row =
            text.starts_with('|') && matches!(self.list_start, Some([b'|', ..])) && !self.is_after_gap;
        let is_alike = starts_alike || has_fields || is_markdown_row || is_blank(text);
        self.list_width > 0 && is_alike && !text.trim_start().starts_with('<')
    }

    fn title(&mut self, text: &str) {
        self.end();
        self.skipped_lines += 1;
        self.label = Name::of_label(text, &self.columns);
        if OTHER_SECTIONS.contains(&text.trim()) {
            self.lines_to_skip = 9;
        }
    }

    fn grids(&mut self, number: u64, text: &str, grids: Vec<(String, Parsed)>) {
        self.take_all();
        let mut title = self.label.take().filter(|_| grids.len() == 1);
        let name = |(label, grid): (String, Parsed)| {
            (Name::of_label(&label, &self.columns).or(title.take()).unwrap_or_default(), grid)
        };
        let grids: Vec<NamedGrid> = grids.into_iter().map(name).collect();
        let is_full = || grids[0].1.as_ref().is_ok_and(|reading| reading.grid.is_complete());
        if self.list_width > grids.len() && is_full() && text.contains([',', ';', '\t']) {
            // Only the solution is left of a pair.
            return self.damaged(number, Fault::Missing);
        }
        self.is_after_gap = false;
        self.list_width = grids.len();
        self.list_delimiters = count_delimiters(text);
        self.list_start = text.as_bytes().first_chunk().copied();
        self.passages.push_back(Passage { grids, lines: number..=number, line: number });
    }

    /// Whether the last line that held anything had one grid.
    pub fn is_in_bare_list(&self) -> bool {
        self.list_width == 1
    }

    pub fn damaged(&mut self, line: u64, fault: Fault) {
        self.take_all();
        let grids = vec![(Name::default(), Err(fault))];
        self.passages.push_back(Passage { grids, lines: line..=line, line });
    }

    pub fn add_row(&mut self, line: u64, row: Row) {
        if !row.label.is_empty()
            && let Some(label) = Name::of_label(&row.label, &self.columns)
        {
            self.take_all();
            self.label = Some(label);
        }
        self.rows.push(Row { line, is_after_gap: self.is_after_gap, ..row });
        self.is_after_gap = false;
        self.list_width = 0;
        if self.rows.len() > LOOK_AHEAD {
            self.take_one();
        }
    }

    fn take_one(&mut self) {
        if let Some(RowBlock { lines, line, grid }) = take_block(&mut self.rows) {
            let grids = vec![(self.label.take().unwrap_or_default(), grid)];
            self.passages.push_back(Passage { grids, lines, line });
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

    /// Whether a line has come that can only be a row.
    pub fn has_rows(&self) -> bool {
        !body(&self.rows).is_empty()
    }

    /// The writer waits for its answers.
    pub fn pause(&mut self) {
        while are_enough(&self.rows) {
            self.take_one();
        }
    }
}

/// A table of one column has such a line for a missing puzzle: `""`, or a word such as `null` or `N/A`.
fn is_placeholder(line: &str) -> bool {
    line == "\"\"" || line.len() < 8 && line.contains(['n', 'N']) && is_blank(line)
}

/// Commas and tabs, as a table without a header has them. A sentence has a space after its commas.
fn count_delimiters(line: &str) -> usize {
    if line.contains(' ') { 0 } else { memchr::memchr2_iter(b',', b'\t', line.as_bytes()).count() }
}

/// In a list, a line of cells is a cut puzzle, unless it can start a grid or is a count.
fn is_cut(row: &Row, text: &str) -> bool {
    let is_count = is_count(text.trim()) && text.trim().len() < 7 && !text.trim().starts_with('0');
    !(9..=11).contains(&row.tokens.len()) && !row.is_empty() && !is_count && !text.starts_with('<')
}
