//! How far the value reaches that a stream starts with, unless it turns out to be a list of records.

use std::ops::Range;

use memchr::memchr;

use super::member::without_nan;
use super::scan::{Event, Scan};
use super::{HELD, chat, fields, is_valid, keys};
use crate::input::characters::solid_grid;
use crate::input::fault::Fault;
use crate::input::field::Field;
use crate::input::record::Needs;
use crate::input::roles::Role;
use crate::input::stream::{LONGEST, Stop, Stream};

pub enum Extent {
    Whole(usize),
    /// Its members are to be taken one by one, so that it need not be held.
    List,
    /// A record starts again at this place, if at any.
    Broken(Option<usize>),
    TooLarge(Fault),
}

/// What a value with long members is.
#[derive(PartialEq)]
enum Kind {
    Record,
    List,
    /// Its records come only with its last column, so it is held whole.
    Table,
}

/// The value starts after `indent` bytes. `scan` is left where it has stopped.
pub fn find(scan: &mut Scan, stream: &mut Stream, indent: usize, needs: &Needs) -> Result<Extent, Stop> {
    let (mut kind, mut again) = (None, None);
    let starts_line = stream.column == 0 && stream.unread()[indent] == b'{';
    scan.restart(indent);
    loop {
        match scan.next(stream.unread()) {
            _ if scan.at > LONGEST && kind != Some(Kind::Table) => {
                return Ok(Extent::TooLarge(Fault::TooLong));
            }
            Event::TooDeep => return Ok(Extent::TooLarge(Fault::TooDeep)),
            Event::Broken => return Ok(Extent::Broken(again)),
            Event::Dry if stream.read_more()? => {}
            Event::Dry if !scan.is_word() => return Ok(Extent::Broken(again)),
            // A word is checked at once, so that text after a cut document is read as text.
            Event::Dry | Event::End => {
                let value = &stream.unread()[indent..scan.at];
                let is_junk = scan.is_word() && value != b"NaN" && !is_valid(value);
                return Ok(if is_junk { Extent::Broken(None) } else { Extent::Whole(scan.at) });
            }
            Event::Member(member) if kind.is_none() => {
                kind = kind_by(member, scan, stream.unread(), needs);
                if kind == Some(Kind::List) {
                    return Ok(Extent::List);
                }
            }
            // A line that starts as the first did shows that the first was cut, unless that opens a list.
            Event::LineBreak if starts_line && again.is_none() => {
                let next = stream.pass(scan.at, b" \t")?;
                again = (next - scan.at == indent && stream.byte(next)? == Some(b'{')).then_some(scan.at);
                if again.is_some() && (scan.last != b'[' || has_same_key(stream, indent, next)?) {
                    return Ok(Extent::Broken(again));
                }
            }
            Event::Member(_) | Event::LineBreak => {}
        }
    }
}

/// What the value is, if this member of one of its arrays or objects shows it.
fn kind_by(member: Range<usize>, scan: &Scan, bytes: &[u8], needs: &Needs) -> Option<Kind> {
    let container = scan.containers.last()?;
    let is_object = bytes[member.start] == b'{';
    let is_many = member.end > HELD && container.long_members >= 8;
    if !(is_many || is_object && container.opener == b'[') {
        return None;
    }
    let (before, member) = (&bytes[..container.start], &bytes[member]);
    let is_in_record = starts_record(before, needs);
    if is_object && is_in_record {
        return Some(Kind::Record);
    } else if is_object {
        return is_record(member, needs, is_many).then_some(Kind::List);
    }
    // The other columns of a table may hold the attempts, and are to be printed.
    let needs_columns = scan.containers[0].opener == b'{' && (needs.originals || needs.has_attempts());
    let has_columns = keys(before).any(|key| key == b"columns")
        || keys(before).last().is_some_and(|key| Role::named(key, needs).promises_grid());
    let kind = if is_in_record || has_columns || needs_columns { Kind::Table } else { Kind::List };
    is_record(member, needs, true).then_some(kind)
}

/// Whether the start of a value shows that it is one record, whatever lists follow in it.
fn starts_record(start: &[u8], needs: &Needs) -> bool {
    keys(start).any(|key| Role::named(key, needs).is_surely_puzzle() || key == b"messages")
        || start.split(|&byte| byte == b'"').any(|text| solid_grid(text).is_some())
}

/// Whether a member is a record by itself. Unless it is one of many, that takes a puzzle.
fn is_record(member: &[u8], needs: &Needs, is_one_of_many: bool) -> bool {
    let text = without_nan(&String::from_utf8_lossy(member));
    let is_puzzle =
        |field: &Field| field.role.is_surely_puzzle() || field.is_open() && !field.role.is_answer();
    !chat::is_message(&text)
        && fields::of(&text, needs)
            .iter()
            .any(|field| is_puzzle(field) || is_one_of_many && field.reading.is_ok())
}

/// Whether the objects at two places start with the same key.
fn has_same_key(stream: &mut Stream, first: usize, second: usize) -> Result<bool, Stop> {
    let length = memchr(b':', &stream.unread()[first..second]).unwrap_or(0);
    stream.byte(second + length)?;
    Ok(stream.unread()[second..].starts_with(&stream.unread()[first..first + length]))
}
