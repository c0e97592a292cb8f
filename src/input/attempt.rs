//! Somebody's solution to a record's puzzle, finished or not.

use std::borrow::Cow;

use super::cells::{Parsed, has_words};
use super::fault::Fault;
use super::text::passages::grids_in;
use crate::grid::{Grid, PencilMarks};
use crate::tools::replies::{self, Unreadable};

/// The rows of a reply take many times the memory of its text.
const LONGEST_REPLY: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Attempt {
    /// The record is one grid, and nothing says that it should have another.
    Lone,
    Missing,
    Grid(Grid),
    /// The filled cells, and the candidates of all cells.
    Marks(Grid, Box<PencilMarks>),
    Damaged(Box<Fault>),
    /// A field in which [`Self::at`] has yet to find the grid.
    Text(String),
}

impl Attempt {
    /// The attempt at this puzzle, which is never `Text`.
    #[inline]
    pub fn at(&self, puzzle: &Grid) -> Cow<'_, Self> {
        match self {
            Self::Text(text) => Cow::Owned(Self::in_text(text, puzzle)),
            _ => Cow::Borrowed(self),
        }
    }

    /// A text without words may be a grid in any layout. All else is a reply.
    fn in_text(text: &str, puzzle: &Grid) -> Self {
        if text.len() > LONGEST_REPLY {
            return Self::Damaged(Fault::LongReply.into());
        }
        let mut grids = if has_words(text) { Vec::new() } else { grids_in(text) };
        let only_grid = grids.pop().filter(|_| grids.is_empty());
        if let Some(Ok(reading)) = only_grid {
            return Ok(reading).into();
        }
        match replies::attempt(text, puzzle) {
            Some(Ok(grid)) => Self::Grid(grid),
            Some(Err(Unreadable::Several)) => Self::Damaged(Fault::SeveralAttempts.into()),
            Some(Err(Unreadable::Rows(rows))) => only_grid.unwrap_or(Err(Fault::Rows(rows))).into(),
            Some(Err(Unreadable::Cells(cells))) => only_grid.unwrap_or(Err(Fault::Cells(cells))).into(),
            None => only_grid.map_or(Self::Missing, Self::from),
        }
    }
}

impl From<Parsed> for Attempt {
    fn from(parsed: Parsed) -> Self {
        match parsed {
            Ok(reading) => {
                reading.marks.map_or(Self::Grid(reading.grid), |marks| Self::Marks(reading.grid, marks))
            }
            Err(Fault::Missing | Fault::Status(_)) => Self::Missing,
            Err(fault) => Self::Damaged(fault.into()),
        }
    }
}
