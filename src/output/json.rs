//! Values as compact JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use crate::grid::{Grid, Posed};
use crate::search::Status;

/// Appends a value, with no line end.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("memory takes any write, and every key is a string");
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

/// Appends nine arrays of nine numbers.
pub fn write_rows(grid: &Grid, out: &mut Vec<u8>) {
    /// Formatting each cell as a number of any length would double the time of `solve`.
    struct OneDigit;

    impl Formatter for OneDigit {
        #[inline]
        fn write_u8<W: ?Sized + Write>(&mut self, out: &mut W, digit: u8) -> io::Result<()> {
            out.write_all(&[b'0' + digit])
        }
    }

    let mut serializer = serde_json::Serializer::with_formatter(out, OneDigit);
    grid.0.as_chunks::<9>().0.serialize(&mut serializer).expect("memory takes any write");
}

/// An object that is written member by member, for rows that come by the million.
///
/// Its keys, words and cells are our own, so they are not searched for characters to escape. That
/// search takes longer than solving an easy puzzle.
pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

// Writing to memory cannot fail.
impl<'a> Object<'a> {
    #[inline]
    pub fn begin(out: &'a mut Vec<u8>) -> Self {
        let _ = CompactFormatter.begin_object(out);
        Self { out, is_empty: true }
    }

    #[inline]
    pub fn member(&mut self, key: &'static str, value: &impl Serialize) {
        self.key(key);
        write(value, self.out);
    }

    #[inline]
    pub fn word(&mut self, key: &'static str, word: &'static str) {
        self.key(key);
        self.string(word.as_bytes());
    }

    #[inline]
    pub fn cells(&mut self, key: &'static str, cells: Option<Posed>) {
        let Some(Posed::Givens(grid)) = cells else { return self.member(key, &cells) };
        self.key(key);
        self.string(&grid.text());
    }

    #[inline]
    pub fn end(self) {
        let _ = CompactFormatter.end_object(self.out);
    }

    #[inline(always)]
    fn key(&mut self, key: &str) {
        let _ = CompactFormatter.begin_object_key(self.out, std::mem::take(&mut self.is_empty));
        self.string(key.as_bytes());
        let _ = CompactFormatter.begin_object_value(self.out);
    }

    #[inline(always)]
    fn string(&mut self, text: &[u8]) {
        let _ = CompactFormatter.begin_string(self.out);
        self.out.extend_from_slice(text);
        let _ = CompactFormatter.end_string(self.out);
    }
}
