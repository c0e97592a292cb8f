//! A value with a syntax error: where it ends, and what is left of it. Nothing is mended.

use memchr::memrchr;

use super::{Place, is_object, keys};
use crate::input::block::Source;
use crate::input::fault::Fault;
use crate::input::field::Field;
use crate::input::pose::{Poser, follows};
use crate::input::record::{Format, Shape};
use crate::input::roles::Role;
use crate::input::stream::{LONGEST, Stop, Stream};
use crate::input::text;

/// The end of the value that has `indent` bytes before it and an error `at` that place: that of its
/// line, or of the last line that is indented as a part of it. In a list the next brace starts anew.
pub fn end(stream: &mut Stream, indent: usize, at: usize, is_in_list: bool) -> Result<usize, Stop> {
    let Some(mut end) = memrchr(b'\n', &stream.unread()[..at]) else {
        return stream.line_end_or(if is_in_list && at > indent { b'{' } else { b'\n' }, at);
    };
    loop {
        let line = stream.pass(end, b"\r\n")?;
        let first = stream.pass(line, b" \t")?;
        let (is_inside, byte) = (first - line > indent || first < at, stream.byte(first)?);
        let is_closing = first - line == indent && matches!(byte, Some(b']' | b'}'));
        if byte.is_none() || first > LONGEST / 2 || !(is_inside || is_closing) {
            return Ok(end);
        }
        end = stream.line_end(first)?;
        if is_closing && end - first <= "},".len() {
            return Ok(end);
        }
    }
}

/// The error is one `malformed`, and the puzzles of a list are read as text. An array with no keys
/// may be sound source code, so there the error counts only if it is cut short or holds no grid.
pub fn pose(source: &Source, place: Place, error: &serde_json::Error, poser: &mut Poser) {
    let (text, line) = (&source.text[..], source.line + error.line().saturating_sub(1) as u64);
    let has_keys = keys(text).next().is_some() || is_object(text);
    let mut fields = text::read(text, poser.needs);
    fields.iter_mut().for_each(|field| field.line += source.line - 1);
    if has_keys {
        keep_other_puzzles(&mut fields, text);
    }
    let counts = has_keys || fields.is_empty() || error.is_eof() || poser.needs.format == Format::Json;
    if counts && fields.iter().all(|field| field.reading.is_ok()) {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned();
        let column = error.column() + if line == source.line { place.column } else { 0 };
        let fault = Field::missing(line, "", Role::Unnamed).with(Err(Fault::Json { column, cause }));
        fields.insert(fields.partition_point(|field| field.line <= line), fault);
    }
    let has_line = poser.needs.originals && fields.len() == 1 && !text.contains(&b'\n');
    for field in fields {
        let original = has_line.then(|| source.original(Shape::of_line(text)));
        poser.pose(&[Field { role: field.role.max(place.label), ..field }], original);
    }
}

/// Without their keys, solutions and attempts must not be taken for puzzles.
fn keep_other_puzzles(fields: &mut Vec<Field>, text: &[u8]) {
    fields.retain(|field| field.is_open() && !field.role.is_answer());
    fields.dedup_by(|later, earlier| later.grid().zip(earlier.grid()).is_some_and(|(a, b)| follows(a, b)));
    // The only puzzle of an object is the damaged record itself.
    if fields.len() == 1 && text.trim_ascii_start().starts_with(b"{") {
        fields.clear();
    }
}
