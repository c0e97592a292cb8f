//! A puzzle as it was posed, and the one line that reads back as it.

use std::fmt::{self, Display, Formatter};

use crate::grid::Grid;
use crate::grid::pencil::PencilMarks;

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
            Self::Givens(grid) => f.write_str(str::from_utf8(&grid.text()).expect("cells are ASCII")),
            Self::Marks(marks) => {
                let places = |set: u16| {
                    b"123456789".map(|digit| if set >> (digit - b'1') & 1 == 1 { digit } else { b'.' })
                };
                f.write_str(str::from_utf8(marks.0.map(places).as_flattened()).expect("cells are ASCII"))
            }
        }
    }
}
