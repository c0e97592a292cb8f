//! Values as compact JSON.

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
        match self {
            Self::Givens(grid) => {
                serializer.serialize_str(str::from_utf8(&grid.text()).expect("cells are ASCII"))
            }
            Self::Marks(_) => serializer.collect_str(self),
        }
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
    out.push(b'{');
    let start = out.len();
    fields.into_iter().flat_map(members).for_each(|(key, value)| {
        if out.len() > start {
            out.push(b',');
        }
        write_unescaped(key.as_bytes(), out);
        out.push(b':');
        match value {
            Value::Word(word) => write_unescaped(word.as_bytes(), out),
            Value::Grid(grid) => write_unescaped(&grid.text(), out),
            _ => write(&value, out),
        }
    });
    out.push(b'}');
}

#[inline(always)]
fn write_unescaped(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    out.extend_from_slice(text);
    out.push(b'"');
}

/// The members of an object that stand for a field: none if it is absent, and two for a floor.
#[inline]
pub fn members<'a>((name, value): (&'a str, Value<'a>)) -> impl Iterator<Item = (&'a str, Value<'a>)> {
    let member = (!matches!(value, Value::Absent)).then_some((name, value));
    let is_floor = matches!(value, Value::Rating(grade) if grade.is_floor());
    let floor_key = || match name {
        "pearl" => "pearl_at_least",
        "diamond" => "diamond_at_least",
        _ => "at_least",
    };
    member.into_iter().chain(is_floor.then(|| (floor_key(), Value::Flag(true))))
}
