//! Results that consist of named fields: as CSV, as JSON, as a labelled list, or appended to a record.

use std::io::{self, IsTerminal};

use clap::ValueEnum;

use super::format::Frame;
use super::reply::Reply;
use super::value::Value;
use super::{csv, json};

#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    /// A row for each record, under a header
    Csv,
    /// One object a line, with numbers, booleans and null as such
    Json,
    /// A line for each field, after its name
    List,
}

impl TableFormat {
    pub fn frame(self, names: &[&str]) -> Frame {
        match self {
            Self::Csv => Frame { header: csv::header(names), ..Frame::default() },
            Self::Json => Frame::default(),
            Self::List => Frame { separator: "\n", ..Frame::default() },
        }
    }

    /// Appends the fields of one result, and a line end.
    #[inline]
    pub fn write<'a>(self, fields: impl IntoIterator<Item = (&'a str, Value<'a>)>, out: &mut Vec<u8>) {
        match self {
            Self::Csv => csv::write_row(fields.into_iter().map(|(_, value)| value), out),
            Self::Json => json::write_object(fields, out),
            Self::List => write_list(&Vec::from_iter(fields), out),
        }
        out.push(b'\n');
    }
}

/// For the commands that make many new puzzles from each record.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DerivedFormat {
    /// Just the cells, with `.` for a blank
    Line,
    /// A row under a header, whose first column `source` is the record's number, from 1
    Csv,
    /// One object a line, whose first key `source` is the record's number, from 1
    Json,
}

impl DerivedFormat {
    /// `names` are those of the grids.
    pub fn frame(self, names: &[&str]) -> Frame {
        match self {
            Self::Csv => TableFormat::Csv.frame(&[&["source"], names].concat()),
            Self::Line | Self::Json => Frame::default(),
        }
    }

    /// Appends a puzzle and any solution, with the number of the record that they come from.
    pub fn write(self, source: u64, grids: &[(&str, Value)], out: &mut Vec<u8>) {
        let fields = [("source", Value::Number(source))].into_iter().chain(grids.iter().copied());
        match self {
            Self::Csv => TableFormat::Csv.write(fields, out),
            Self::Json => TableFormat::Json.write(fields, out),
            Self::Line => {
                for (_, grid) in grids.iter().filter(|(_, grid)| !matches!(grid, Value::Absent)) {
                    grid.write_text(out);
                    out.push(b'\t');
                }
                out.pop();
                out.push(b'\n');
            }
        }
    }
}

/// The fields that the user has chosen, and how they are printed.
pub struct Table<F> {
    /// Each with its name on the command line.
    fields: Vec<(F, String)>,
    format: TableFormat,
}

impl<F: ValueEnum + Copy + PartialEq> Table<F> {
    /// A field that is named twice is printed once.
    pub fn new(chosen: &[F], format: Option<TableFormat>) -> Self {
        let firsts = chosen.iter().enumerate().filter(|&(place, field)| !chosen[..place].contains(field));
        let name = |field: &F| field.to_possible_value().expect("no field is skipped").get_name().to_owned();
        let usual = if io::stdout().is_terminal() { TableFormat::List } else { TableFormat::Csv };
        Self {
            fields: firsts.map(|(_, field)| (*field, name(field))).collect(),
            format: format.unwrap_or(usual),
        }
    }

    pub fn names(&self) -> Vec<&str> {
        self.fields.iter().map(|(_, name)| name.as_str()).collect()
    }

    pub fn frame(&self) -> Frame {
        self.format.frame(&self.names())
    }

    /// Prints the fields of one record.
    pub fn reply<'a>(&'a self, reply: &mut Reply, value: impl Fn(F) -> Value<'a>) {
        let fields = self.fields.iter().map(|(field, name)| (name.as_str(), value(*field)));
        if !reply.appends() {
            self.format.write(fields, reply.new_result());
        } else if reply.is_in_object() {
            let members =
                fields.flat_map(|(key, value)| [Some((key, value)), json::floor_member(key, value)]);
            reply.echo_with(&Vec::from_iter(members.flatten()));
        } else {
            reply.echo_with(&Vec::from_iter(fields));
        }
    }
}

/// Each line starts with a line end, the first of which is the separator of the records.
fn write_list(fields: &[(&str, Value)], out: &mut Vec<u8>) {
    let width = fields.iter().map(|(name, _)| name.len() + ": ".len()).max().unwrap_or(0);
    for (name, value) in fields {
        out.extend(format!("\n{:width$}", format!("{name}:")).bytes());
        match value {
            Value::Null | Value::Absent => out.push(b'-'),
            _ => value.write_text(out),
        }
    }
}
