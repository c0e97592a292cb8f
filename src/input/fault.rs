//! What can be wrong with input, in the words that the user reads.

use std::io;

use thiserror::Error;

use crate::grid::Cell;
use crate::grid::plural::{agreeing, counted};

/// Why one record is malformed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error("{}, expected 81{}", counted(*.0, "cell"), other_size(*.0))]
    Cells(usize),
    #[error("{} in a row, expected 9", counted(*.0, "cell"))]
    RowCells(usize),
    #[error("the grid has {}, expected 9", counted(*.0, "row"))]
    Rows(usize),
    #[error("rows of {0} cells; only 9x9 grids are supported")]
    Size(usize),
    #[error("these rows may belong to two grids")]
    Unclear,
    #[error("the cells are in uneven groups, so some may belong to another field")]
    Ragged,
    #[error("a column of numbers, not the rows of a 9x9 grid")]
    Column,
    #[error("each cell has a tag or a key of its own; give the grid as rows or as one line")]
    Scattered,
    #[error("'{stray}' in cell {cell} is neither a digit nor a blank")]
    Stray { stray: String, cell: usize },
    #[error("\"{0}\" is neither a digit nor a blank")]
    NotACell(String),
    #[error("the line has a character that cannot be decoded")]
    Undecodable,
    #[error("the line has the escape code of a key, such as an arrow; correct with Backspace")]
    Key,
    #[error("729 cells are pencil marks, but the {digit} of {cell} stands in the place of another digit")]
    MisplacedMark { digit: char, cell: Cell },
    #[error("a row of pencil marks needs nine groups of digits, and has no blanks")]
    MarksRow,
    #[error("\"{0}\" is no struck candidate, which is a digit, a row and a column")]
    NotStruck(String),
    #[error("a spreadsheet turned the puzzle into a number and lost its digits; store the column as text")]
    Spreadsheet,
    #[error("the puzzle field is missing or damaged")]
    MissingField,
    #[error("a quoted field does not close")]
    Quote,
    #[error("invalid JSON at column {column}: {cause}")]
    Json { column: usize, cause: String },
    #[error("the record is longer than 64 MiB")]
    TooLong,
    #[error("the record is nested deeper than 128")]
    TooDeep,
    #[error("the line has {0} puzzles, expected one")]
    Several(usize),
    #[error("text stands where a grid should be")]
    Text,
    #[error("the status '{0}' stands where a puzzle should be")]
    Status(&'static str),
    #[error("{0}; finish the grid, or enter an empty line to start again")]
    Typed(Box<Fault>),
    #[error("{0}: {1}")]
    At(String, Box<Fault>),
}

/// What is said of a file rather than of a record.
#[derive(Debug, Error)]
pub enum Notice {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("binary data, not text; the rest of the file is skipped")]
    Binary,
    #[error("the line is longer than 64 MiB; the rest of the file is skipped")]
    LongLine,
    #[error("no puzzle in the last {0} lines; the rest of the file is skipped")]
    Barren(u64),
    #[error("no puzzle found; expected a 9x9 grid, as one line of 81 cells or as nine rows")]
    NoPuzzle,
    #[error("the file ends after {}, but there {}", counted(*.0, "answer"), are(*.1))]
    FewerAnswers(u64, u64),
    #[error("the file has more answers, but there {}", are(*.0))]
    MoreAnswers(u64),
    #[error("warning: no puzzles: the input is empty")]
    Empty,
    #[error(
        "warning: this full grid completes the puzzle before it, and is answered too; \
         put such a grid on the puzzle's line or under 'Solution:'"
    )]
    Unlabelled,
    #[error("warning: {graded} is graded, but there is a grid in {others} too; choose with --column")]
    Ungraded { graded: String, others: String },
}

impl Notice {
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::Empty | Self::Unlabelled | Self::Ungraded { .. })
    }
}

fn are(puzzles: u64) -> String {
    format!("{} {}", agreeing(puzzles, "is", "are"), counted(puzzles, "puzzle"))
}

fn other_size(cells: usize) -> &'static str {
    if [16, 36, 144, 256, 625].contains(&cells) { "; only 9x9 grids are supported" } else { "" }
}

/// Input made fit for a message: at most `limit` characters, and none that a terminal acts on.
pub fn printable(bytes: &[u8], limit: usize) -> String {
    let mut text = String::new();
    for (index, character) in String::from_utf8_lossy(bytes).chars().enumerate() {
        match character {
            _ if index == limit => return text + "…",
            '\\' | '\'' | '"' => text.push(character),
            _ => text.extend(character.escape_debug()),
        }
    }
    text
}
