//! What can be wrong with input, in the words that the user reads.

use std::io;

use thiserror::Error;

/// Why one puzzle is malformed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error("{}, expected 81{}", plural(*.0, "cell"), other_size(*.0))]
    Cells(usize),
    #[error("{} in a row, expected 9", plural(*.0, "cell"))]
    RowCells(usize),
    #[error("the grid has {}, expected 9", plural(*.0, "row"))]
    Rows(usize),
    #[error("{0} rows without a break do not divide into grids of 9")]
    Unbroken(usize),
    #[error("rows of {0} cells; only 9x9 grids are supported")]
    Size(usize),
    #[error("the grid's rows are not evenly spaced, so they may belong to two grids")]
    Uneven,
    #[error("the cells are in uneven groups, so some may belong to another field")]
    Ragged,
    #[error("a column of numbers, not the rows of a 9x9 grid")]
    Numbers,
    #[error("'{stray}' in cell {cell} is neither a digit nor a blank")]
    Stray { stray: String, cell: usize },
    #[error("\"{0}\" is neither a digit nor a blank")]
    NotACell(String),
    #[error("pencil marks are not supported; give one digit or a blank for each cell")]
    PencilMarks,
    #[error("a spreadsheet turned the puzzle into a number and lost its digits; store the column as text")]
    Spreadsheet,
    #[error("the puzzle field is missing or damaged")]
    MissingField,
    #[error("the status '{0}' stands where a puzzle should be")]
    Status(&'static str),
}

/// Why a file ended early, or gave nothing.
#[derive(Debug, Error)]
pub enum FileFault {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("binary data, not text; the rest of the file is skipped")]
    Binary { line: u64 },
    #[error("the line is longer than 1 MiB; the rest of the file is skipped")]
    LongLine { line: u64 },
    #[error("no puzzle found; expected a 9x9 grid, as one line of 81 cells or as nine rows")]
    NoPuzzle,
    /// Only a warning.
    #[error("no puzzles: the input is empty")]
    Empty,
}

impl FileFault {
    pub fn line(&self) -> Option<u64> {
        match self {
            Self::Binary { line } | Self::LongLine { line } => Some(*line),
            _ => None,
        }
    }
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn other_size(cells: usize) -> &'static str {
    if [4, 6, 12, 16, 25].contains(&cells.isqrt()) && cells.isqrt().pow(2) == cells {
        "; only 9x9 grids are supported"
    } else {
        ""
    }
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
