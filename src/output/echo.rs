//! Prints a record as it came, with or without its results as more fields.

use std::fmt::Display;
use std::io::Write;

use memchr::memmem;
use serde::Serialize;

use crate::input::{Content, Original, Record, RecordKind, has_key};
use crate::output::{csv, json};

pub const NO_FIELDS: &[(&str, &str)] = &[];

/// Whether a command prints its input lines, and which.
#[derive(Default)]
pub struct Echo {
    pub filter: Option<Filter>,
    /// The names of the fields to append.
    pub columns: Vec<String>,
    pub keeps_header: bool,
    /// Input lines are printed, and not results alone.
    pub is_on: bool,
}

/// Like grep, a filter prints the lines that match, and fails only if there is none.
#[derive(Clone, Copy)]
pub struct Filter {
    pub keeps_malformed: bool,
}

impl Filter {
    /// The filter of an `--only` list, if there is one.
    pub fn of<T: PartialEq>(only: &[T], malformed: &T) -> Option<Self> {
        (!only.is_empty()).then(|| Self { keeps_malformed: only.contains(malformed) })
    }
}

impl Echo {
    pub fn of_all() -> Self {
        Self { is_on: true, keeps_header: true, ..Self::default() }
    }

    pub fn appends(&self) -> bool {
        !self.columns.is_empty()
    }

    pub fn has_header(&self) -> bool {
        self.keeps_header || self.appends()
    }

    /// Prints a record or a header as it was read. `fields` are the names and values that a record may gain.
    pub fn write(&self, record: &Record, fields: &[(&str, impl Serialize + Display)], out: &mut Vec<u8>) {
        match (&record.content, &record.original) {
            (Content::ByteOrderMark | Content::Header, _) if !self.has_header() => {}
            (Content::ByteOrderMark, _) => out.extend("\u{feff}".bytes()),
            (Content::Header, Some(header)) => self.write_header(header, out),
            (_, Some(original)) => self.write_with(original, fields, out),
            (_, None) => {}
        }
    }

    fn write_header(&self, header: &Original, out: &mut Vec<u8>) {
        let names = || header.text.split(|byte| b",;\t|\"".contains(byte)).map(<[u8]>::trim_ascii);
        let is_taken = |name: &str| names().any(|taken| taken.eq_ignore_ascii_case(name.as_bytes()));
        let fields: Vec<_> =
            self.columns.iter().map(|name| (name.as_str(), free_name(name, is_taken))).collect();
        self.write_with(header, &fields, out);
        // In Markdown, the rule under the names gets as many columns.
        if header.kind == RecordKind::Markdown && header.text[header.end..].contains(&b'|') {
            let end = out.trim_ascii_end().len();
            out.splice(end..end, "---|".repeat(fields.len()).bytes());
        }
    }

    fn write_with(
        &self,
        original: &Original,
        fields: &[(&str, impl Serialize + Display)],
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        let (before, after) = original.text.split_at(original.end);
        out.extend_from_slice(before);
        match original.kind {
            _ if !self.appends() => {}
            RecordKind::Row { delimiter, missing } => append_to_row(delimiter, missing, fields, out),
            RecordKind::Markdown => {
                fields.iter().for_each(|(_, value)| out.extend(format!(" {value} |").bytes()))
            }
            RecordKind::Object => append_to_object(&original.text, fields, out),
            RecordKind::Lines => append_to_lines(after, fields, out),
        }
        out.extend_from_slice(after);
        if original.is_part {
            join_lines(start, out);
        }
    }
}

fn append_to_row(delimiter: u8, missing: usize, fields: &[(&str, impl Display)], out: &mut Vec<u8>) {
    out.extend(std::iter::repeat_n(delimiter, missing));
    for (_, value) in fields {
        out.push(delimiter);
        let start = out.len();
        write!(out, "{value}").expect("memory takes any write");
        csv::quote(start, delimiter, out);
    }
}

/// The new keys come last, spaced as the others are.
fn append_to_object(object: &[u8], fields: &[(&str, impl Serialize)], out: &mut Vec<u8>) {
    let space: &[u8] = if memmem::find(object, b"\": ").is_some() { b" " } else { b"" };
    for (name, value) in fields {
        if !out.ends_with(b"{") {
            out.push(b',');
        }
        out.extend_from_slice(space);
        json::write(&free_name(name, |name| has_key(object, name)), out);
        out.push(b':');
        out.extend_from_slice(space);
        json::write(value, out);
    }
}

/// Each field is a comment on a line of its own. An empty line parts them from the next record.
fn append_to_lines(endings: &[u8], fields: &[(&str, impl Display)], out: &mut Vec<u8>) {
    let ending = &endings[..if endings.starts_with(b"\r\n") { 2 } else { 1 }];
    for (name, value) in fields {
        out.extend_from_slice(ending);
        write!(out, "# {name}: {value}").expect("memory takes any write");
    }
    if endings == ending {
        out.extend_from_slice(ending);
    }
}

/// Puts the JSON value at the end of `out` on one line. No string has a raw line break.
pub fn join_lines(start: usize, out: &mut Vec<u8>) {
    for line in out.split_off(start).split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii) {
        if out.ends_with(b",") && !line.is_empty() {
            out.push(b' ');
        }
        out.extend_from_slice(line);
    }
    out.push(b'\n');
}

/// `name`, or else `name_2`, `name_3` and so on.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut free, mut suffix) = (name.to_owned(), 1);
    while is_taken(&free) {
        suffix += 1;
        free = format!("{name}_{suffix}");
    }
    free
}
