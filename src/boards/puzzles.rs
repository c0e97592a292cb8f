//! The puzzles that a search is given at one time.

use std::borrow::Cow;

use crate::grid::{Grid, PencilMarks};

/// Pencil marks can say all that a grid can, but grids are smaller and quicker to take up.
pub enum Puzzles<'a> {
    Grids(Cow<'a, [Grid]>),
    Marks(Vec<PencilMarks>),
}

impl Puzzles<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
        }
    }

    pub fn marks(&self, index: usize) -> PencilMarks {
        match self {
            Self::Grids(grids) => PencilMarks::of(&grids[index]),
            Self::Marks(marks) => marks[index],
        }
    }

    pub fn select(&self, indices: &[usize]) -> Self {
        match self {
            Self::Grids(grids) => Self::Grids(indices.iter().map(|&index| grids[index]).collect()),
            Self::Marks(marks) => Self::Marks(indices.iter().map(|&index| marks[index]).collect()),
        }
    }
}

impl<'a, G: AsRef<[Grid]> + ?Sized> From<&'a G> for Puzzles<'a> {
    fn from(grids: &'a G) -> Self {
        Self::Grids(grids.as_ref().into())
    }
}

impl From<Vec<PencilMarks>> for Puzzles<'_> {
    fn from(marks: Vec<PencilMarks>) -> Self {
        Self::Marks(marks)
    }
}
