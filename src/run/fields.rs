//! Results that consist of named, typed fields: as CSV, as JSON, as a labelled list, or appended.

use std::fmt;
use std::io::{self, IsTerminal};

use clap::ValueEnum;
use serde::{Serialize, Serializer};

use crate::grid::{Grid, PencilMarks, Posed};
use crate::logic::Grade;
use crate::output::json::{self, Object};
use crate::output::{Frame, Tally};
use crate::run::reply::Reply;

/// One of the things that a command can tell of a record.
pub trait ResultField: Copy + PartialEq {
    fn name(self) -> &'static str;
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// The field does not apply.
    Null,
    /// As `Null`, but JSON does without the key too.
    Absent,
    Flag(bool),
    Number(u64),
    /// As text, a floor has its plus. In JSON it is a number, and a key such as `at_least` follows.
    Rating(&'a Grade),
    Text(&'a str),
    Grid(&'a Grid),
    Marks(&'a PencilMarks),
}

impl<'a> Value<'a> {
    /// A grid, or the pencil marks that it was taken from.
    pub fn posed(grid: &'a Grid, marks: Option<&'a PencilMarks>) -> Self {
        marks.map_or(Self::Grid(grid), Self::Marks)
    }

    pub fn write_text(self, out: &mut Vec<u8>) {
        match self {
            Self::Null | Self::Absent => {}
            Self::Flag(_) | Self::Number(_) => json::write(&self, out),
            Self::Rating(grade) => out.extend(grade.to_string().bytes()),
            Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            Self::Grid(grid) => out.extend_from_slice(&grid.text()),
            Self::Marks(marks) => out.extend(Posed::Marks(marks).to_string().bytes()),
        }
    }

    /// The members of a JSON object that stand for a field with this value.
    fn members(self, name: &'static str) -> impl Iterator<Item = (&'static str, Self)> {
        let member = (!matches!(self, Self::Absent)).then_some((name, self));
        let is_floor = matches!(self, Self::Rating(grade) if grade.is_floor());
        let floor_key = match name {
            "pearl" => "pearl_at_least",
            "diamond" => "diamond_at_least",
            _ => "at_least",
        };
        member.into_iter().chain(is_floor.then_some((floor_key, Self::Flag(true))))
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
            Self::Text(text) => serializer.serialize_str(text),
            Self::Grid(grid) => grid.serialize(serializer),
            Self::Marks(marks) => Posed::Marks(marks).serialize(serializer),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Layout {
    /// A row for each record, under a header
    Csv,
    /// One object a line, with numbers, booleans and null as such
    Json,
    /// A line for each field, after its name
    List,
}

impl Layout {
    pub fn usual() -> Self {
        if io::stdout().is_terminal() { Self::List } else { Self::Csv }
    }
}

/// The fields that a run prints, and how.
pub struct Table<F> {
    fields: Vec<F>,
    layout: Layout,
}

impl<F: ResultField> Table<F> {
    /// A field that is named twice is printed once.
    pub fn new(chosen: &[F], layout: Layout) -> Self {
        let firsts = chosen.iter().enumerate().filter(|&(place, field)| !chosen[..place].contains(field));
        Self { fields: firsts.map(|(_, &field)| field).collect(), layout }
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.fields.iter().map(|field| field.name()).collect()
    }

    pub fn frame(&self) -> Frame {
        match self.layout {
            Layout::Csv => Frame { header: self.names().join(",") + "\n", ..Frame::default() },
            Layout::Json => Frame::default(),
            Layout::List => Frame { separator: "\n", ..Frame::default() },
        }
    }

    /// Prints the fields of one record.
    pub fn reply<'a>(&self, reply: &mut Reply<impl Tally>, value: impl Fn(F) -> Value<'a>) {
        let fields = self.fields.iter().map(|&field| (field.name(), value(field)));
        match self.layout {
            _ if reply.appends() && reply.is_in_object() => {
                return reply.fields(&Vec::from_iter(fields.flat_map(|(name, value)| value.members(name))));
            }
            _ if reply.appends() => return reply.fields(&Vec::from_iter(fields)),
            Layout::Csv => write_row(fields.map(|(_, value)| value), reply.new_result()),
            Layout::Json => write_object(fields, reply.new_result()),
            Layout::List => write_list(fields, reply.new_result()),
        }
        reply.out().push(b'\n');
    }
}

fn write_row<'a>(values: impl Iterator<Item = Value<'a>>, out: &mut Vec<u8>) {
    let start = out.len();
    for (place, value) in values.enumerate() {
        if place > 0 {
            out.push(b',');
        }
        match value {
            Value::Text(text) if text.contains([',', '"', '\r', '\n']) => {
                out.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes())
            }
            _ => value.write_text(out),
        }
    }
    // Readers of CSV skip an empty line, which would shift every later row.
    if out.len() == start {
        out.extend(b"\"\"");
    }
}

/// Each line starts with a line end, the first of which is the separator of the records.
fn write_list<'a>(fields: impl Iterator<Item = (&'static str, Value<'a>)> + Clone, out: &mut Vec<u8>) {
    let width = fields.clone().map(|(name, _)| name.len() + ": ".len()).max().unwrap_or(0);
    for (name, value) in fields {
        out.extend(format!("\n{:width$}", format!("{name}:")).bytes());
        match value {
            Value::Null | Value::Absent => out.push(b'-'),
            _ => value.write_text(out),
        }
    }
}

fn write_object<'a>(fields: impl Iterator<Item = (&'static str, Value<'a>)>, out: &mut Vec<u8>) {
    let mut object = Object::begin(out);
    fields.flat_map(|(name, value)| value.members(name)).for_each(|(key, value)| match value {
        Value::Grid(grid) => object.cells(key, Some(Posed::Givens(grid))),
        _ => object.member(key, &value),
    });
    object.end();
}
