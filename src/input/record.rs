//! What the reader hands to a command.

use std::ops::Range;
use std::sync::Arc;

use super::fault::{Fault, Notice};
use crate::grid::Grid;
use crate::pencil::PencilMarks;
use crate::search::Puzzles;

/// What a command needs besides the puzzles.
#[derive(Clone, Default)]
pub struct Needs {
    /// The text of each record, and the header.
    pub originals: bool,
    pub attempts: bool,
    /// The name of the field that holds the attempt.
    pub column: Option<String>,
}

/// Consecutive records of one file.
#[derive(Default)]
pub struct Batch {
    pub file: Arc<str>,
    pub records: Vec<Record>,
    /// One for each record that is a puzzle.
    pub puzzles: Vec<Grid>,
    /// The puzzles that were posed as pencil marks, by ascending index. Their grids hold the filled cells.
    pub marks: Vec<(usize, PencilMarks)>,
    /// One for each puzzle, if they are needed.
    pub attempts: Vec<Attempt>,
    /// How many puzzles of the run, whole or malformed, came before.
    pub start: u64,
    pub skipped_lines: u64,
    /// The bytes of the named files that are done after this batch.
    pub position: u64,
}

impl Batch {
    pub fn clear(&mut self, start: u64) {
        self.records.clear();
        self.puzzles.clear();
        self.marks.clear();
        self.attempts.clear();
        (self.start, self.skipped_lines) = (start, 0);
    }

    /// The pencil marks of the puzzle at this index, if it has any.
    pub fn marks_of(&self, index: usize) -> Option<&PencilMarks> {
        let place = self.marks.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(&self.marks[place].1)
    }

    pub fn answered(&self) -> usize {
        let has_others = self.records.len() > self.puzzles.len();
        if has_others {
            self.records.iter().filter(|record| record.is_answered()).count()
        } else {
            self.puzzles.len()
        }
    }
}

/// The puzzles as they were posed, with their pencil marks.
impl<'a> From<&'a Batch> for Puzzles<'a> {
    fn from(batch: &'a Batch) -> Self {
        if batch.marks.is_empty() {
            return Self::from(&batch.puzzles);
        }
        let mut all: Vec<_> = batch.puzzles.iter().map(PencilMarks::of).collect();
        batch.marks.iter().for_each(|&(index, marks)| all[index] = marks);
        Self::Marks(all)
    }
}

#[derive(Debug)]
pub struct Record {
    /// Counted from 1. A notice about the whole file has 0.
    pub line: u64,
    pub content: Content,
    /// Set if it is needed, and the record has a line or an object to itself.
    pub original: Option<Box<Original>>,
}

#[derive(Debug)]
pub enum Content {
    Puzzle,
    Malformed(Box<Fault>),
    Header,
    Notice(Box<Notice>),
}

impl Record {
    pub fn notice(line: u64, notice: Notice) -> Self {
        Self { line, content: Content::Notice(notice.into()), original: None }
    }

    /// Whether it has a place in the output.
    pub fn is_answered(&self) -> bool {
        matches!(self.content, Content::Puzzle | Content::Malformed(_))
    }
}

/// A record as it was written, with the CR of a CRLF.
#[derive(Clone, Debug, PartialEq)]
pub struct Original {
    pub text: Vec<u8>,
    pub joint: Joint,
}

/// How one more field is joined to a record.
#[derive(Clone, Debug, PartialEq)]
pub enum Joint {
    Delimiter(u8),
    /// As a key of the object in this part of the text.
    Object(Range<usize>),
}

/// The other grid of a record: somebody's solution to its puzzle, finished or not.
#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    /// The record is one grid, and nothing says that it should have another.
    Lone,
    Missing,
    Grid(Grid),
    /// The filled cells, and the candidates of all cells.
    Marks(Grid, Box<PencilMarks>),
    Damaged(Box<Fault>),
}

impl From<Result<Grid, Fault>> for Attempt {
    fn from(field: Result<Grid, Fault>) -> Self {
        match field {
            Ok(grid) => Self::Grid(grid),
            Err(Fault::MissingField | Fault::Status(_)) => Self::Missing,
            Err(fault) => Self::Damaged(fault.into()),
        }
    }
}
