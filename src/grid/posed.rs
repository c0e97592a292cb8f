//! A puzzle as it was posed, and the one line that reads back as it.

use std::fmt::{self, Display, Formatter};

use crate::grid::pencil::PencilMarks;
use crate::grid::{Cell, Grid};

#[derive(Clone, Copy)]
pub enum Posed<'a> {
    Givens(&'a Grid),
    Marks(&'a PencilMarks),
}

impl<'a> Posed<'a> {
    pub fn new(givens: &'a Grid, marks: Option<&'a PencilMarks>) -> Self {
        marks.map_or(Self::Givens(givens), Self::Marks)
    }
}

/// As 81 cells, or as nine places for each cell.
impl Display for Posed<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Givens(grid) => grid.text().escape_ascii().fmt(f),
            Self::Marks(marks) => Cell::all().try_for_each(|cell| {
                let place = |digit| if marks.allows(cell, digit) { char::from(b'0' + digit) } else { '.' };
                (1..=9).try_for_each(|digit| place(digit).fmt(f))
            }),
        }
    }
}
