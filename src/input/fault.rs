//! What can be wrong with input, in the words that the user reads.

use std::io;

use thiserror::Error;

use crate::grid::{Cell, agreeing, counted};

/// Fewer cells than this are no attempt at writing a grid.
pub const FEWEST_CELLS: usize = 40;

/// Why one record is malformed.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Fault {
    #[error("{}, expected 81{}", counted(*.0, "cell"), other_size(*.0))]
    Cells(usize),
    #[error("{} in a row, expected 9", counted(*.0, "cell"))]
    RowCells(usize),
    #[error("the grid has {}, expected 9", counted(*.0, "row"))]
    Rows(usize),
    #[error("rows of {0} cells; only 9x9 grids are supported")]
    Size(usize),
    #[error("empty rows or columns around the grid leave its place in doubt; write 0 for its blanks")]
    Margins,
    #[error("a space is no blank; write . or 0 for each empty cell")]
    Spaces,
    #[error("the line has many givens, but is neither a row nor a grid")]
    Givens,
    #[error("each cell is an object of its own; give the grid as rows or as one line")]
    Scattered,
    #[error("'{0}' in {1} is neither a digit nor a blank")]
    Stray(String, Cell),
    #[error("729 cells are pencil marks, but one in {0} stands in the place of another digit")]
    MisplacedMark(Cell),
    #[error("'{0}' is no struck candidate, which is a digit, a row and a column")]
    NotStruck(String),
    #[error("a spreadsheet turned the puzzle into a number and lost its digits; store the column as text")]
    Spreadsheet,
    #[error("this is {0}, which is not read; export the puzzle as text, with 81 cells")]
    Foreign(&'static str),
    #[error("the puzzle is missing")]
    Missing,
    #[error("the record has no puzzle under '{0}'")]
    NoField(String),
    #[error("an answer without its puzzle; give a list of answers its own file, and see --answers")]
    StrayAnswer,
    #[error(
        "the grids of the row are not where the header says; quote any field with a delimiter, and pass files with different headers separately"
    )]
    Shifted,
    #[error("invalid JSON at line {line}, column {column}: {cause}")]
    Json { line: u64, column: usize, cause: String },
    #[error("the record is nested deeper than 128")]
    TooDeep,
    #[error("the record has {0} puzzles but gets one result; name one of them `puzzle`")]
    Several(usize),
    #[error("the status '{0}' stands where a puzzle should be")]
    Status(&'static str),
    #[error("the record is longer than 1 GiB, or has over 100,000 fields")]
    TooLong,
    #[error("the text is longer than 4 MiB")]
    LongReply,
    #[error("this is {0}; a file has one format, so pass the files separately")]
    OtherFormat(&'static str),
    #[error("the puzzles above are under {0}, but this one is not; pass the files separately")]
    OtherField(String),
    #[error("a quote has swallowed the next row; close it, or write it twice within quotes")]
    Swallowed,
    #[error("beside the puzzle stands a damaged one: {0}")]
    Beside(Box<Fault>),
    #[error("the answer has several different grids")]
    SeveralAttempts,
    #[error("{0}: {1}")]
    At(String, Box<Fault>),
}

impl Fault {
    /// Whether it is a few rows or cells, as reasoning quotes them.
    pub fn is_fragment(&self) -> bool {
        matches!(self, Self::Rows(..=4) | Self::Size(_) | Self::Cells(..FEWEST_CELLS))
    }

    /// Whether the text can only have been meant as a grid.
    pub fn is_nearly_grid(&self) -> bool {
        matches!(self, Self::Rows(5..) | Self::Cells(FEWEST_CELLS..) | Self::RowCells(8 | 10))
            || matches!(self, Self::Stray(..) | Self::Several(_) | Self::SeveralAttempts | Self::Spreadsheet)
    }
}

/// What is said of a file rather than of a record.
#[derive(Debug, Error)]
pub enum Notice {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("binary data, not text; the rest of the file is skipped. If it is compressed, pipe it from zcat")]
    Binary,
    #[error("the line is longer than 64 MiB; the rest of the file is skipped")]
    LongLine,
    #[error("no puzzle in the last 32 MiB; the rest of the file is skipped")]
    LongWait,
    #[error("no puzzle found; expected a 9x9 grid, as one line of 81 cells or as nine rows")]
    NoPuzzle,
    #[error("the file ends after {}, but there {}", counted(*.0, "answer"), are(*.1))]
    FewerAnswers(u64, u64),
    #[error("the file has more answers, but there {}", are(*.0))]
    MoreAnswers(u64),
    #[error(
        "{attempt} turns up only now, so the verdicts above are those of {graded} and not of an attempt; \
         choose with --column"
    )]
    LateAttempt { graded: String, attempt: String },
    #[error("the puzzle could be {0}; choose with --puzzle-column")]
    WhichPuzzle(String),
    #[error("the attempt could be {0}; choose with --column")]
    WhichAttempt(String),
    #[error(
        "only the list of puzzles can be printed, and {0} would be lost; take the list out first, as with jq"
    )]
    OtherMember(String),
    #[error("warning: no puzzles: the input is empty")]
    Empty,
    #[error(
        "warning: this full grid completes the puzzle before it, and is answered too; \
         put such a grid on the puzzle's line or under 'Solution:'"
    )]
    Unlabelled,
    #[error("warning: {graded} is graded, not {others}; choose with --column")]
    Ungraded { graded: String, others: String },
    #[error("note: the puzzle has no attempt beside it; if the attempts are in another file, use --answers")]
    Unanswered,
}

impl Notice {
    /// Whether the user must choose before any more is read.
    pub fn ends_run(&self) -> bool {
        matches!(self, Self::LateAttempt { .. } | Self::WhichPuzzle(_) | Self::WhichAttempt(_))
    }

    pub fn is_warning(&self) -> bool {
        matches!(self, Self::Empty | Self::Unlabelled | Self::Ungraded { .. } | Self::Unanswered)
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
