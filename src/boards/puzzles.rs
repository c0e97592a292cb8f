//! The puzzles that a search is given at one time.

use std::borrow::Cow;

use crate::grid::{Cell, Grid, PencilMarks};

/// Pencil marks can say all that the other two can, but those are smaller and quicker to load.
pub enum Puzzles<'a> {
    Grids(Cow<'a, [Grid]>),
    Marks(Vec<PencilMarks>),
    Questions(&'a [Question]),
}

impl Puzzles<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
            Self::Questions(questions) => questions.len(),
        }
    }

    pub fn marks(&self, index: usize) -> PencilMarks {
        match self {
            Self::Grids(grids) => PencilMarks::of(&grids[index]),
            Self::Marks(marks) => marks[index],
            Self::Questions(questions) => questions[index].marks(),
        }
    }

    pub fn select(&self, indices: &[usize]) -> Self {
        match self {
            Self::Grids(grids) => Self::Grids(indices.iter().map(|&index| grids[index]).collect()),
            _ => Self::Marks(indices.iter().map(|&index| self.marks(index)).collect()),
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

/// A grid in which one blank cell may hold only some digits. It is cheaper to ask than a puzzle for each.
#[derive(Clone, Copy)]
pub struct Question {
    pub grid: Grid,
    pub cell: Cell,
    /// Bit 0 allows the digit 1, and so on.
    pub digits: u16,
}

impl Question {
    /// Whether another digit could stand in the place of one given of a puzzle.
    pub fn without(puzzle: &Grid, cell: Cell) -> Self {
        Self {
            grid: puzzle.with(cell, 0),
            cell,
            digits: PencilMarks::ALL_DIGITS ^ 1 << (puzzle.0[cell.0] - 1),
        }
    }

    fn marks(&self) -> PencilMarks {
        PencilMarks::of(&self.grid).with(self.cell, self.digits)
    }
}
