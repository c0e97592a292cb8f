//! What the reader hands to a command.

use std::collections::BTreeSet;
use std::sync::Arc;

use clap::ValueEnum;

use super::block::Block;
use super::fault::{Fault, Notice};
use super::field::Position;
use super::relay::Turn;
use crate::grid::Grid;
use crate::grid::pencil::PencilMarks;
use crate::search::Puzzles;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    /// Whichever of the next three fits, so that files may be joined
    #[default]
    Auto,
    /// JSON or JSON lines: an object that holds a grid, or an element of an array of grids
    Json,
    /// Rows by RFC 4180, with commas, semicolons or tabs
    Csv,
    /// A line with 81 cells or nine rows of nine, with any titles and labels between
    Text,
    /// Each line gets exactly one reply, at once, even if it is empty or junk
    Lines,
}

/// How a command wants its input read, and what it needs besides the puzzles.
#[derive(Clone, Default)]
pub struct Needs {
    pub format: Format,
    /// The text of each record, and the header.
    pub originals: bool,
    pub companion: Companion,
    /// The name of the field that holds the attempt.
    pub column: Option<String>,
}

/// Which other grid of a record is wanted, as its [`Attempt`].
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Companion {
    #[default]
    None,
    /// The attempt, or else the solution.
    Graded,
    /// The same, but never a solution that is full and right.
    Played,
    /// The solution, or else the attempt.
    Solution,
}

impl Needs {
    pub fn has_attempts(&self) -> bool {
        self.companion != Companion::None
    }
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
    /// The names of the fields that they came from.
    pub attempt_fields: BTreeSet<String>,
    /// How many puzzles of the run, whole or malformed, came before.
    pub start: u64,
    pub skipped_lines: u64,
    /// The bytes of the named files that are done after this batch.
    pub position: u64,
    /// What the framer has left for a worker to parse.
    pub(super) blocks: Vec<Block>,
    pub(super) turn: Option<Turn>,
}

impl Batch {
    pub(super) fn clear(&mut self) {
        self.records.clear();
        self.puzzles.clear();
        self.marks.clear();
        self.attempts.clear();
        self.attempt_fields.clear();
        self.skipped_lines = 0;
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
    /// The run starts with a byte-order mark.
    ByteOrderMark,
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

/// A record as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Original {
    pub text: Vec<u8>,
    pub shape: Shape,
    /// That of its line.
    pub ending: &'static str,
}

/// What a record is like, and so how a field is added to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// It has so many fields fewer than its header.
    Fields {
        delimiter: u8,
        missing: usize,
    },
    Object,
}

impl Shape {
    pub const TAB: Self = Self::Fields { delimiter: b'\t', missing: 0 };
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

impl Attempt {
    pub(super) fn is_absent(&self) -> bool {
        matches!(self, Self::Lone | Self::Missing)
    }
}

impl From<Result<Position, Fault>> for Attempt {
    fn from(field: Result<Position, Fault>) -> Self {
        match field {
            Ok(Position { grid, marks: None }) => Self::Grid(grid),
            Ok(Position { grid, marks: Some(marks) }) => Self::Marks(grid, marks),
            Err(Fault::MissingField | Fault::Status(_)) => Self::Missing,
            Err(fault) => Self::Damaged(fault.into()),
        }
    }
}
