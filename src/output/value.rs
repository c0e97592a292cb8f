//! A field of a result, with its type.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::grid::{Grid, PencilMarks, Posed};
use crate::logic::Grade;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// The field does not apply.
    Null,
    /// As `Null`, but JSON leaves out the key too.
    Absent,
    Flag(bool),
    Number(u64),
    /// A rating that is only a lower bound ends in `+` as text. In JSON, a key such as `at_least` follows it.
    Rating(&'a Grade),
    /// One of our own words, which no format has to quote or escape.
    Word(&'a str),
    Text(&'a str),
    Grid(&'a Grid),
    Marks(&'a PencilMarks),
}

impl<'a> Value<'a> {
    /// A grid, or the pencil marks that it was taken from.
    pub fn posed(grid: &'a Grid, marks: Option<&'a PencilMarks>) -> Self {
        marks.map_or(Self::Grid(grid), Self::Marks)
    }

    #[inline]
    pub fn write_text(self, out: &mut Vec<u8>) {
        match self {
            Self::Null | Self::Absent => {}
            Self::Flag(_) | Self::Number(_) => {
                serde_json::to_writer(out, &self).expect("memory takes any write")
            }
            Self::Rating(grade) => out.extend(grade.to_string().bytes()),
            Self::Word(text) | Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            Self::Grid(grid) => out.extend_from_slice(&grid.text()),
            Self::Marks(marks) => out.extend(Posed::Marks(marks).to_string().bytes()),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.write_text(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null | Self::Absent => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(flag),
            Self::Number(number) => serializer.serialize_u64(number),
            Self::Rating(grade) => serializer.serialize_f64(f64::from(grade.rating.0) / 10.0),
            Self::Word(text) | Self::Text(text) => serializer.serialize_str(text),
            Self::Grid(grid) => Posed::Givens(grid).serialize(serializer),
            Self::Marks(marks) => Posed::Marks(marks).serialize(serializer),
        }
    }
}
