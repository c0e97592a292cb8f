//! What the reader hands to a command.

use std::sync::Arc;

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::attempt::Attempt;
use super::cells::Parsed;
use super::fault::{Fault, Notice};
use super::names::Columns;
use crate::grid::{Grid, PencilMarks};
use crate::search::Puzzles;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum InputFormat {
    /// Whichever of the next three fits the start of each file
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
pub struct ReadOptions {
    pub format: InputFormat,
    /// Each record keeps its [`Original`], and headers are records.
    pub keeps_text: bool,
    /// The output replaces the input, so a document that would lose a part of itself is refused.
    pub keeps_all: bool,
    pub second_grid: SecondGrid,
    pub columns: Columns,
    /// The records are the answers to the puzzles of other files.
    pub are_answers: bool,
    /// The name of the field whose values are wanted, as [`Batch::groups`].
    pub group_by: Option<String>,
}

impl ReadOptions {
    /// Whether other fields than the puzzle matter.
    pub fn wants_fields(&self) -> bool {
        self.second_grid != SecondGrid::None || self.group_by.is_some()
    }
}

/// Which other grid of a record is wanted, as its [`Attempt`].
#[derive(Clone, Copy, Default, PartialEq)]
pub enum SecondGrid {
    #[default]
    None,
    /// The attempt, or else the solution: the same field throughout a file.
    Graded,
    /// The attempt, or else a solution that is not full and right.
    Played,
    /// The solution, or else the attempt.
    Solution,
}

/// The value of a record in the field that `group_by` names, if it has that field.
pub type Group = Option<String>;

/// Consecutive records of one file.
#[derive(Default)]
pub struct Batch {
    pub file: Arc<str>,
    /// Lines of the record before this batch, which came after it was answered. They go where it went.
    pub late_lines: Vec<u8>,
    pub records: Vec<Record>,
    /// One for each record that is a puzzle.
    pub puzzles: Vec<Grid>,
    /// The puzzles that were posed as pencil marks, by ascending index. Their grids hold the filled cells.
    pub marks: Vec<(usize, PencilMarks)>,
    /// One for each puzzle, if they are needed.
    pub attempts: Vec<Attempt>,
    /// The names of the fields that are graded.
    pub attempt_fields: Vec<String>,
    /// One for each record that is answered, if they are needed.
    pub groups: Vec<Group>,
    /// How many puzzles of the run, whole or malformed, came before.
    pub start: u64,
    pub skipped_lines: u64,
    /// The bytes of the named files that are done after this batch.
    pub position: u64,
}

impl Batch {
    /// The group of the record at this place among those that are answered.
    pub fn group_of(&self, place: usize) -> Option<&str> {
        self.groups.get(place)?.as_deref()
    }

    /// The pencil marks of the puzzle at this index, if it has any.
    pub fn marks_of(&self, index: usize) -> Option<&PencilMarks> {
        let place = self.marks.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(&self.marks[place].1)
    }
}

/// The puzzles as they were posed, with their pencil marks.
impl<'a> From<&'a Batch> for Puzzles<'a> {
    fn from(batch: &'a Batch) -> Self {
        if batch.marks.is_empty() {
            return Self::from(&batch.puzzles);
        }
        let marks = |(index, grid)| batch.marks_of(index).copied().unwrap_or_else(|| PencilMarks::of(grid));
        Self::Marks(batch.puzzles.iter().enumerate().map(marks).collect())
    }
}

#[derive(Debug)]
pub struct Record {
    /// Counted from 1. A notice about the whole file has 0.
    pub line: u64,
    pub content: Content,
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
    /// Whether it has a place in the output.
    pub fn is_answered(&self) -> bool {
        matches!(self.content, Content::Puzzle | Content::Malformed(_))
    }

    /// For commands that cannot go on past damage: a malformed record or an unreadable file is an error.
    pub fn ensure_readable(&self, file: &str) -> Result<()> {
        match &self.content {
            Content::Malformed(fault) => bail!("{file}:{}: malformed: {fault}", self.line),
            Content::Notice(notice) if !notice.is_warning() => bail!("{file}: {notice}"),
            _ => Ok(()),
        }
    }
}

/// A record as it was written.
#[derive(Debug)]
pub struct Original {
    /// With a line ending.
    pub text: Vec<u8>,
    /// The place in the text where new fields go.
    pub end: usize,
    pub kind: RecordKind,
    /// It is a part of a JSON document, and is printed on one line.
    pub is_part: bool,
    /// Each copy of the puzzle and of its answers, if they are to be moved.
    pub grids: Vec<Parsed>,
}

/// What a record is like, and so how a field is added to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordKind {
    /// It has so many fields fewer than its header.
    Row {
        delimiter: u8,
        missing: usize,
    },
    Markdown,
    Object,
    /// Several lines of text.
    Lines,
}

impl RecordKind {
    pub const TAB: Self = Self::Row { delimiter: b'\t', missing: 0 };
}

impl Original {
    pub fn new(end: usize, text: Vec<u8>, kind: RecordKind) -> Self {
        Self { text, end, kind, is_part: false, grids: Vec::new() }
    }

    /// A JSON object, and what follows it on its line. New members come after the last.
    pub fn object(text: Vec<u8>) -> Self {
        let brace = memchr::memrchr(b'}', &text).unwrap_or(0);
        Self::new(text[..brace].trim_ascii_end().len(), text, RecordKind::Object)
    }

    /// A new field follows the line's delimiter. After a grid whose cells are spaced out, it follows a tab.
    pub fn line(text: Vec<u8>) -> Self {
        let line = without_ending(&text);
        let unquoted = || line.split(|&byte| byte == b'"').step_by(2);
        let is_used =
            |delimiter: &u8| line.contains(delimiter) && unquoted().any(|part| part.contains(delimiter));
        let kind = match b"\t;,|".iter().copied().find(is_used) {
            Some(delimiter) if memchr::memchr_iter(delimiter, line).count() >= 72 => RecordKind::TAB,
            Some(_) if line.starts_with(b"|") && line.ends_with(b"|") => RecordKind::Markdown,
            Some(delimiter) if !line.ends_with(b"]") => RecordKind::Row { delimiter, missing: 0 },
            _ => RecordKind::TAB,
        };
        Self::new(line.len(), text, kind)
    }
}

pub fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}
