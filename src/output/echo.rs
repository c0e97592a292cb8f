//! Prints a record as it came, with or without its results as more fields.

use std::fmt::Display;
use std::io::Write;

use memchr::memmem;
use serde::Serialize;

use crate::input::{Original, Shape};
use crate::output::json;

/// Whether a command prints its input lines, and which.
#[derive(Default)]
pub struct Echo {
    pub filter: Option<Filter>,
    /// The names of the fields to append.
    pub columns: Vec<&'static str>,
    pub keeps_header: bool,
    /// The filter picks results, and not input lines.
    pub filters_results: bool,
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
    pub fn is_on(&self) -> bool {
        self.filter.is_some() && !self.filters_results || self.appends()
    }

    pub fn appends(&self) -> bool {
        !self.columns.is_empty()
    }

    pub fn header(&self, header: &Original, out: &mut Vec<u8>) {
        if self.keeps_header || self.appends() {
            let names = || header.text.split(|byte| b",;\t|\"".contains(byte)).map(<[u8]>::trim_ascii);
            let is_taken = |name: &str| names().any(|taken| taken.eq_ignore_ascii_case(name.as_bytes()));
            let fields: Vec<_> = self.columns.iter().map(|&name| (name, free_name(name, is_taken))).collect();
            self.record(header, &fields, out);
        }
    }

    /// `fields` are the names and values to append, if any are.
    pub fn record(
        &self,
        original: &Original,
        fields: &[(&str, impl Serialize + Display)],
        out: &mut Vec<u8>,
    ) {
        match original.shape {
            _ if !self.appends() => out.extend_from_slice(&original.text),
            Shape::Fields { delimiter, missing } => {
                append_to_row(&original.text, delimiter, missing, fields, out)
            }
            Shape::Object => append_to_object(&original.text, fields, out),
        }
        out.extend_from_slice(original.ending.as_bytes());
    }
}

fn append_to_row(
    row: &[u8],
    delimiter: u8,
    missing: usize,
    fields: &[(&str, impl Display)],
    out: &mut Vec<u8>,
) {
    let is_markdown = delimiter == b'|' && row.ends_with(b"|");
    out.extend_from_slice(row);
    out.extend(std::iter::repeat_n(delimiter, missing));
    for (_, value) in fields {
        out.push(if is_markdown { b' ' } else { delimiter });
        let start = out.len();
        write!(out, "{value}").expect("memory takes any write");
        if !is_markdown && memchr::memchr3(delimiter, b'"', b'\n', &out[start..]).is_some() {
            let text = String::from_utf8_lossy(&out.split_off(start)).replace('"', "\"\"");
            write!(out, "\"{text}\"").expect("memory takes any write");
        }
        out.extend_from_slice(if is_markdown { b" |" } else { b"" });
    }
}

/// The new keys come last, spaced as the others are.
fn append_to_object(object: &[u8], fields: &[(&str, impl Serialize)], out: &mut Vec<u8>) {
    let members = object.trim_ascii_end().strip_suffix(b"}").unwrap_or(object).trim_ascii_end();
    let space: &[u8] = if memmem::find(members, b"\": ").is_some() { b" " } else { b"" };
    out.extend_from_slice(members);
    for (name, value) in fields {
        out.extend_from_slice(if out.ends_with(b",") || out.ends_with(b"{") { b"" } else { b"," });
        out.extend_from_slice(space);
        json::write(&free_name(name, |name| has_key(members, name)), out);
        out.push(b':');
        out.extend_from_slice(space);
        json::write(value, out);
    }
    out.extend_from_slice(&object[members.len()..]);
}

fn has_key(object: &[u8], name: &str) -> bool {
    let is_key = |at: usize| {
        object[..at].ends_with(b"\"")
            && object[at + name.len()..]
                .strip_prefix(b"\"")
                .is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
    };
    memmem::find_iter(object, name).any(is_key)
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
