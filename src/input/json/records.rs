//! The records in a JSON value: it is one itself, or a table or a list of them.

use std::borrow::Cow;

use super::fields::{self, Found, Reader};
use super::member::{self, Member, unquote, without_nan};
use super::{Place, arrays, broken, chat, table};
use crate::input::block::Source;
use crate::input::fault::Fault;
use crate::input::field::Field;
use crate::input::pose::{Poser, puzzles};
use crate::input::record::{Needs, Original, Shape};
use crate::input::roles::Role;

pub fn pose(source: &Source, place: Place, poser: &mut Poser) {
    // The lossy way is the slower, even where nothing is lost.
    let text = str::from_utf8(&source.text).map_or_else(|_| String::from_utf8_lossy(&source.text), Cow::from);
    let needs = poser.needs;
    let mut pose = |text: &str| {
        Records { reader: Reader::new(text, source.line, needs), source }.pose(text, place, poser)
    };
    if !needs.originals && arrays::condense(&text).is_some_and(|text| pose(&text).is_ok()) {
        return;
    }
    if let Err(error) = pose(&text)
        && pose(&without_nan(&text)).is_err()
    {
        broken::pose(source, place, &error, poser);
    }
}

struct Records<'a> {
    reader: Reader<'a>,
    source: &'a Source,
}

impl<'a> Records<'a> {
    /// `text` is the whole value, or a member of it. With a syntax error, nothing is posed.
    fn pose(&self, text: &'a str, place: Place, poser: &mut Poser) -> serde_json::Result<()> {
        let (reader, value, mut found) = (&self.reader, text.trim(), Found::default());
        let is_object = value.starts_with('{');
        let label = if place.label.is_answer() && !is_object { place.label } else { Role::Unnamed };
        let like = Field::missing(reader.line_of(value), "", label);
        let members = if arrays::nine_by_nine(value).is_some() { Vec::new() } else { member::parse(text)? };
        if is_object {
            reader.object(&members, &like, &mut found)
        } else {
            reader.value(value, &like, &mut found)
        }

        if place.is_element && !is_object && found.fields.iter().filter(|field| field.is_open()).count() == 1
        {
            // In a list of lists, one with a single puzzle is a row: its other elements are ids and notes.
            let others = found.fields.iter_mut().filter(|field| field.reading.is_err());
            others.for_each(|field| field.role = Role::Remains);
        } else if found.is_nested
            && let Some(rows) = table::rows(&members, reader)
        {
            rows.iter().for_each(|row| pose(row, Place::ROW, poser));
            return Ok(());
        } else if found.is_nested && is_list(&members, &found.fields, reader.needs) {
            return members.iter().try_for_each(|member| {
                let label = member.role(reader.needs).max(place.label);
                self.pose(
                    member.value,
                    Place { label, is_element: !is_object, is_row: false, ..place },
                    poser,
                )
            });
        }
        self.pose_one(text, place, &like, found, poser);
        Ok(())
    }

    fn pose_one(&self, text: &str, place: Place, like: &Field<'a>, found: Found<'a>, poser: &mut Poser) {
        let (value, is_scattered, mut fields) = (text.trim(), found.is_scattered(), found.fields);
        let (is_whole, is_object) = (text.len() == self.reader.text.len(), value.starts_with('{'));
        let stands_alone = is_whole && place.column == 0 && !place.is_element;
        if !place.is_element && !stands_alone {
            // The metadata of a document may have a word under `task`, or `puzzle`.
            fields.retain(|field| field.reading != Err(Fault::Text));
        }
        if fields.is_empty() && is_scattered {
            fields.push(like.with(Err(Fault::Scattered)));
        } else if fields.is_empty() && (place.is_row || place.is_element && fields::is_lost(value)) {
            fields.push(like.with(Err(Field::unreadable(unquote(value).as_bytes(), poser.needs))));
        }
        poser.skipped += u64::from(fields.is_empty() && is_whole && is_object);
        let is_kept = poser.needs.originals && (is_object || stands_alone && self.reader.is_one_line());
        let written = if is_whole { &self.source.text } else { text.as_bytes() };
        poser.pose(&fields, is_kept.then(|| self.original(written, is_object)));
    }

    /// An object of several lines comes out as one.
    fn original(&self, written: &[u8], is_object: bool) -> Box<Original> {
        let lines = || written.split(|&byte| byte == b'\n').flat_map(<[u8]>::trim_ascii).copied().collect();
        Box::new(Original {
            text: if self.reader.is_one_line() { written.to_vec() } else { lines() },
            shape: if is_object { Shape::Object } else { Shape::TAB },
            ending: self.source.ending,
        })
    }
}

/// Whether the members are records of their own, rather than the fields of one.
fn is_list(members: &[Member], fields: &[Field], needs: &Needs) -> bool {
    let (puzzles, values) = (puzzles(fields, needs).len(), || members.iter().map(|member| member.value));
    if !members[0].key.is_empty() {
        let has_records = puzzles > 1 || puzzles == 0 && values().any(|value| value.starts_with("[{"));
        has_records && !values().any(|value| fields::is_grid(value, needs))
    } else if values().any(|value| value.starts_with('{')) {
        puzzles > 1 || puzzles == 1 && !values().any(chat::is_message)
    } else {
        // A puzzle may share a line with its solution and an attempt.
        puzzles != 1 || fields.len() > 3 || fields.iter().any(|field| field.line != fields[0].line)
    }
}

/// The rows of a value, if it is a table.
pub fn rows(source: &Source, needs: &Needs) -> Option<Vec<Source>> {
    let mut text = String::from_utf8_lossy(&source.text);
    if text.contains("NaN") && member::parse(&text).is_err() {
        text = without_nan(&text).into();
    }
    table::rows(&member::parse(&text).ok()?, &Reader::new(&text, source.line, needs))
}
