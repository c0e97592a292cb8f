//! All JSON is written here: by serde, but for flat results and grids, which must be quick.

use serde::{Serialize, Serializer};

use super::value::Value;
use crate::grid::{Grid, Posed};
use crate::search::Status;

/// Appends a value, with no line end.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("memory takes any write, and every key is a string");
}

impl Serialize for Posed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

/// Appends nine arrays of nine numbers. Formatting each cell would double the time of `solve`.
pub fn write_rows(grid: &Grid, out: &mut Vec<u8>) {
    for (digits, before) in grid.0.chunks(9).zip(b"[,,,,,,,,") {
        let mut row = *b"[0,0,0,0,0,0,0,0,0]";
        row[1..].iter_mut().step_by(2).zip(digits).for_each(|(zero, digit)| *zero += digit);
        out.push(*before);
        out.extend_from_slice(&row);
    }
    out.push(b']');
}

/// Appends an object of fields, for results that come by the million.
///
/// Its keys, words and cells are our own, so they are not searched for characters to escape. That
/// search takes longer than solving an easy puzzle.
#[inline]
pub fn write_object<'a>(fields: impl IntoIterator<Item = (&'a str, Value<'a>)>, out: &mut Vec<u8>) {
    let mut before = b'{';
    for (key, value) in fields.into_iter().filter(|(_, value)| !matches!(value, Value::Absent)) {
        write_member(before, key, value, out);
        before = b',';
        if let Some((key, flag)) = floor_member(key, value) {
            write_member(before, key, flag, out);
        }
    }
    out.extend_from_slice(if before == b'{' { b"{}" } else { b"}" });
}

#[inline(always)]
fn write_member(before: u8, key: &str, value: Value, out: &mut Vec<u8>) {
    out.push(before);
    write_unescaped(key.as_bytes(), out);
    out.push(b':');
    match value {
        Value::Word(word) => write_unescaped(word.as_bytes(), out),
        Value::Grid(grid) => write_unescaped(&grid.text(), out),
        _ => write(&value, out),
    }
}

#[inline(always)]
fn write_unescaped(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    out.extend_from_slice(text);
    out.push(b'"');
}

/// The key and value that follow a rating if it is only a lower bound.
#[inline]
pub fn floor_member<'a>(key: &str, value: Value) -> Option<(&'a str, Value<'a>)> {
    let floor_key = || match key {
        "pearl" => "pearl_at_least",
        "diamond" => "diamond_at_least",
        _ => "at_least",
    };
    matches!(value, Value::Rating(grade) if grade.is_floor()).then(|| (floor_key(), Value::Flag(true)))
}
