//! JSON: where a value ends, and which values are lists to be taken member by member.

mod scan;
mod table;
mod value;

use std::ops::Range;

use memchr::{memchr, memrchr};

use super::block::{Block, Blocks, Source};
use super::characters::{count, solid_grid};
use super::fault::Fault;
use super::record::{Format, Needs};
use super::roles::Role;
use super::stream::{LONGEST, Line, Stop, Stream};
use super::text::Text;
use crate::grid::CELLS;
use scan::{DEEPEST, Event, Scan};
pub use value::pose;

/// A list of bare grids is held whole up to this size. A larger table is cut into rows by the framer.
const HELD: usize = 1 << 16;

/// Where a value stands.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// How many bytes of its line come before it.
    column: usize,
    label: Role,
    is_element: bool,
    /// It is a row of a table, so it must make a record.
    is_row: bool,
}

pub fn is_value(text: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(text).is_ok()
        && matches!(text.trim_ascii().first(), Some(b'[' | b'{'))
}

/// Whether a text starts as only a JSON object does.
pub fn is_object(text: &[u8]) -> bool {
    let inside = text.trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    matches!(inside, Some([b'"', letter, ..]) if letter.is_ascii_alphabetic())
}

/// How far into a document the framer is.
#[derive(Default)]
pub struct Document {
    /// The lists that are open, each as the role of its key.
    lists: Vec<Role>,
    /// That of the key whose value comes next.
    key: Option<Role>,
    /// The line goes on after a value.
    is_mid_line: bool,
    /// The last line was a bare array, so one more is a record however little it holds.
    follows_array: bool,
    scan: Scan,
    /// The value in `scan` is too large, and is being passed over. Whether it has had a line break.
    skipping: Option<bool>,
}

enum Extent {
    Whole(usize),
    List,
    /// A record starts again at this place, if at any.
    Broken(Option<usize>),
    TooLarge(Fault),
}

impl Document {
    pub fn is_open(&self) -> bool {
        !self.lists.is_empty() || self.is_mid_line || self.skipping.is_some()
    }

    /// Takes the next value, or what stands between two. Returns false if the stream goes on as no JSON.
    pub fn take(
        &mut self,
        stream: &mut Stream,
        needs: &Needs,
        text: &mut Text,
        blocks: &mut Blocks,
    ) -> Result<bool, Stop> {
        if let Some(has_lines) = self.skipping {
            self.skip(stream, has_lines)?;
            return Ok(true);
        }
        let (is_open, is_sure) = (self.is_open(), needs.format == Format::Json || !self.lists.is_empty());
        let start = stream.pass(0, if is_open { b" \t," } else { b" \t" })?;
        self.follows_array &= stream.byte(start)? == Some(b'[');
        match stream.byte(start)? {
            None | Some(b'\n' | b'\r') if is_open || is_sure => {
                stream.take_line(start)?;
                self.is_mid_line = false;
            }
            Some(b']' | b'}') if is_open => {
                stream.take(start + 1);
                (_, self.is_mid_line) = (self.lists.pop(), true);
            }
            // A value keeps its indent, and nothing else that stands before it.
            _ if start > 0 && is_open && (stream.column > 0 || stream.unread()[..start].contains(&b',')) => {
                stream.take(start);
            }
            Some(first) if is_sure || b"[{".contains(&first) => {
                return self.take_value(stream, start, needs, text, blocks);
            }
            _ => self.is_mid_line = false,
        }
        Ok(is_open || is_sure)
    }

    /// The short way for the next line, if it is one object with none inside. That needs no scan.
    #[inline]
    pub fn flat_object(&mut self, stream: &mut Stream, needs: &Needs) -> Option<Block> {
        let is_flat = |line: &[u8]| {
            matches!(line, [b'{', b'"', letter, .., b'}'] if letter.is_ascii_alphabetic())
                && (CELLS..HELD).contains(&line.len())
                && count(line, |byte| (byte == b'{') | (byte == b'}')) == 2
                && count(line, |byte| byte == b'[') < DEEPEST
        };
        let line = stream.take_line_if(is_flat)?;
        self.follows_array = false;
        Some(Block::Json(line.into(), Place { is_element: needs.format == Format::Json, ..Place::default() }))
    }

    fn take_value(
        &mut self,
        stream: &mut Stream,
        start: usize,
        needs: &Needs,
        text: &mut Text,
        blocks: &mut Blocks,
    ) -> Result<bool, Stop> {
        let extent = self.extent(stream, start, needs)?;
        let is_sure = needs.format == Format::Json
            || !self.lists.is_empty()
            || self.scan.has_keys
            || is_object(stream.unread());
        let outer = self.key.or(self.lists.last().copied()).unwrap_or_default();
        let is_element = self.key.is_none() && (!self.lists.is_empty() || needs.format == Format::Json);
        let is_row =
            self.follows_array && matches!(extent, Extent::Whole(end) if is_value(&stream.unread()[..end]));
        let length = match extent {
            Extent::List => {
                text.other_record(blocks);
                stream.take(start + 1);
                self.lists.push(outer);
                self.key = None;
                return Ok(true);
            }
            Extent::TooLarge(fault) => {
                text.other_record(blocks);
                blocks.push_back(Block::malformed(stream.line, fault));
                (self.skipping, self.key) = (Some(stream.unread()[..self.scan.at].contains(&b'\n')), None);
                return Ok(true);
            }
            Extent::Whole(length)
                if !self.lists.is_empty() && stream.unread()[start] == b'"' && self.key.is_none() =>
            {
                let after = stream.pass(length, b" \t")?;
                if stream.byte(after)? == Some(b':') {
                    self.key = Some(Role::named(&stream.take(after + 1).text[..length], needs));
                    return Ok(true);
                }
                length
            }
            Extent::Whole(length) if is_sure || is_row || is_array_of_cells(stream, length)? => length,
            Extent::Broken(again) if is_sure || self.scan.is_cut_list(stream.unread()) => {
                let length = again.map_or_else(|| self.broken_end(stream, start), Ok)?;
                self.lists.clear();
                stream.unread()[..length].trim_ascii_end().len().max(start + 1)
            }
            _ => {
                (self.is_mid_line, self.follows_array) = (false, false);
                return Ok(false);
            }
        };
        let after = if needs.originals { stream.pass(length, b" \t,]")? } else { length };
        let (ending, column) = (stream.ending_at(after)?, stream.column);
        self.is_mid_line = stream.unread().get(length) != Some(&b'\n');
        let value = if self.is_mid_line { stream.take(length) } else { stream.take_line(length)? };
        let label = text.other_record(blocks).max(outer);
        (self.key, self.follows_array) = (None, !is_sure && !self.is_mid_line);
        if let Some(rows) = (length > HELD).then(|| value::rows(value, needs)).flatten() {
            blocks.extend(rows.into_iter().map(|row| Block::Json(row, Place::ROW)));
        } else {
            blocks.push_back(Block::Json(
                Source::from(Line { ending, ..value }),
                Place { column, label, is_element, is_row },
            ));
        }
        Ok(true)
    }

    fn extent(&mut self, stream: &mut Stream, start: usize, needs: &Needs) -> Result<Extent, Stop> {
        let (mut limit, mut again, mut may_be_list) = (LONGEST, None, true);
        let starts_line = stream.column == 0 && stream.unread()[start] == b'{';
        self.scan.restart(start);
        loop {
            let event = self.scan.next(stream.unread());
            match event {
                _ if self.scan.at > limit => return Ok(Extent::TooLarge(Fault::TooLong)),
                Event::TooDeep => return Ok(Extent::TooLarge(Fault::TooDeep)),
                Event::Broken => return Ok(Extent::Broken(again)),
                Event::Dry if stream.read_more()? => {}
                Event::Dry if !self.scan.is_word() => return Ok(Extent::Broken(again)),
                // A word is checked at once, so that text after a cut document is read as text.
                Event::Dry | Event::End => {
                    let value = &stream.unread()[start..self.scan.at];
                    let is_junk = self.scan.is_word()
                        && value != b"NaN"
                        && serde_json::from_slice::<serde::de::IgnoredAny>(value).is_err();
                    return Ok(if is_junk { Extent::Broken(None) } else { Extent::Whole(self.scan.at) });
                }
                Event::Member(member) if may_be_list => match self.judge(stream.unread(), member, needs) {
                    Some(Kind::List) => return Ok(Extent::List),
                    Some(kind) => {
                        (may_be_list, limit) = (false, if kind == Kind::Table { usize::MAX } else { limit })
                    }
                    None => {}
                },
                // A line that starts as the first did shows that the first was cut, unless it opens a list.
                Event::LineBreak if starts_line && again.is_none() => {
                    let next = stream.pass(self.scan.at, b" \t")?;
                    again = Some(self.scan.at)
                        .filter(|at| next - at == start && stream.unread().get(next) == Some(&b'{'));
                    if again.is_some() && (self.scan.last != b'[' || has_same_key(stream, start, next)?) {
                        return Ok(Extent::Broken(again));
                    }
                }
                Event::Member(_) | Event::LineBreak => {}
            }
        }
    }

    /// What the value is, if this member of one of its arrays or objects shows it.
    fn judge(&self, bytes: &[u8], member: Range<usize>, needs: &Needs) -> Option<Kind> {
        let container = self.scan.containers.last()?;
        let is_object = bytes[member.start] == b'{';
        let is_many = member.end > HELD && container.long_members >= 8;
        if !(is_many || is_object && container.opener == b'[') {
            return None;
        }
        let (before, member) = (&bytes[..container.start], &bytes[member]);
        let is_of_record = is_record(before, needs);
        if is_object {
            let is_list = || value::is_record(member, needs, is_many).then_some(Kind::List);
            return if is_of_record { Some(Kind::Record) } else { is_list() };
        }
        // The other columns of a table may hold the attempts, and are to be printed.
        let is_keyed = self.scan.containers[0].opener == b'{';
        let has_columns = keys(before).any(|key| key == b"columns")
            || keys(before).last().is_some_and(|key| Role::named(key, needs).promises_grid());
        let is_table = is_of_record || has_columns || is_keyed && (needs.originals || needs.has_attempts());
        value::is_record(member, needs, true).then_some(if is_table { Kind::Table } else { Kind::List })
    }

    /// Where a value ends that has a syntax error: before the next record, or with the last line that
    /// is indented as a part of it.
    fn broken_end(&self, stream: &mut Stream, start: usize) -> Result<usize, Stop> {
        let (at, bytes) = (self.scan.at, stream.unread());
        let Some(line) = memrchr(b'\n', &bytes[..at]) else {
            let is_in_list = !self.lists.is_empty() || self.is_mid_line || bytes[start] == b'[';
            return stream.line_end_or(if is_in_list && at > start { b'{' } else { b'\n' }, at);
        };
        let mut end = line;
        loop {
            let next = stream.pass(end, b"\r\n")?;
            let first = stream.pass(next, b" \t")?;
            let (is_inside, byte) = (first - next > start, stream.byte(first)?);
            let is_closing = first - next == start && matches!(byte, Some(b']' | b'}'));
            if byte.is_none() || first > LONGEST / 2 || !(is_inside || is_closing || first < at) {
                return Ok(end);
            }
            end = stream.line_end(first)?;
            if is_closing && end - first <= "},".len() {
                return Ok(end);
            }
        }
    }

    /// Passes over some more of a value that is too large. One that is all on a line ends with it.
    fn skip(&mut self, stream: &mut Stream, has_lines: bool) -> Result<(), Stop> {
        let is_over = self.scan.depth == 0 && !b"\"w".contains(&self.scan.last)
            || match self.scan.next(stream.unread()) {
                Event::End | Event::Broken => true,
                Event::LineBreak => !has_lines,
                Event::Member(_) | Event::TooDeep | Event::Dry => false,
            };
        stream.take(std::mem::take(&mut self.scan.at));
        if is_over {
            (self.skipping, self.is_mid_line) = (None, stream.column > 0);
        } else if stream.unread() == b"\\" && !stream.read_more()? {
            stream.take(1);
        }
        Ok(())
    }

    /// A document that ends between two records is cut all the same.
    pub fn end(&self, stream: &Stream, blocks: &mut Blocks) {
        if !self.lists.is_empty() {
            let fault =
                Fault::Json { column: stream.column + 1, cause: "the file ends before the list does".into() };
            blocks.push_back(Block::malformed(stream.line, fault));
        }
    }
}

impl Place {
    const ROW: Self = Self { column: 0, label: Role::Unnamed, is_element: true, is_row: true };
}

/// What a large value is.
#[derive(PartialEq)]
enum Kind {
    Record,
    List,
    /// Its records come only with its last column, so it is held whole.
    Table,
}

/// Whether a value with no keys has room for a grid, and ends its line. If not, it may be a row or a title.
fn is_array_of_cells(stream: &mut Stream, length: usize) -> Result<bool, Stop> {
    let after = stream.pass(length, b" \t,")?;
    Ok(matches!(stream.byte(after)?, None | Some(b'\n' | b'\r')) && is_roomy(&stream.unread()[..length]))
}

/// Whether the objects at two places start with the same key.
fn has_same_key(stream: &mut Stream, first: usize, second: usize) -> Result<bool, Stop> {
    let length = memchr(b':', &stream.unread()[first..second]).unwrap_or(0);
    stream.byte(second + length)?;
    Ok(stream.unread()[second..].starts_with(&stream.unread()[first..first + length]))
}

fn is_roomy(value: &[u8]) -> bool {
    value.len() >= CELLS && count(value, |byte| byte > b' ') >= CELLS
}

/// Whether the start of a value shows that it is one record, whatever lists follow in it.
fn is_record(start: &[u8], needs: &Needs) -> bool {
    keys(start).any(|key| Role::named(key, needs).is_surely_puzzle() || key == b"messages")
        || start.split(|&byte| byte == b'"').any(|text| solid_grid(text).is_some())
}

fn keys(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let parts = || text.split(|&byte| byte == b'"');
    parts()
        .zip(parts().skip(1))
        .filter(|(_, after)| after.trim_ascii_start().starts_with(b":"))
        .map(|(key, _)| key)
}
