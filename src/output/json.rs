//! Values as compact JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::grid::Grid;
use crate::posed::Posed;
use crate::search::verdict::Status;

/// Appends a value, with no line end.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    let mut serializer = serde_json::Serializer::with_formatter(out, Compact);
    value.serialize(&mut serializer).expect("memory takes any write, and every key is a string");
}

/// A grid's 81 cells as a string.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(&self.text()).expect("cells are ASCII"))
    }
}

impl Serialize for Posed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Givens(grid) => grid.serialize(serializer),
            Self::Marks(_) => serializer.collect_str(self),
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

/// A grid that [`write`] prints as the same string, but does not search for characters to escape.
/// That search takes about as long as solving an easy puzzle.
pub struct Cells<'a>(pub Posed<'a>);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Posed::Givens(grid) => serializer.serialize_bytes(&grid.text()),
            marks => marks.serialize(serializer),
        }
    }
}

/// The usual compact form, in which bytes are the text of [`Cells`].
struct Compact;

impl Formatter for Compact {
    #[inline]
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, cells: &[u8]) -> io::Result<()> {
        self.begin_string(out)?;
        out.write_all(cells)?;
        self.end_string(out)
    }
}
