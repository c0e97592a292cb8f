//! JSON. The framer follows a document from value to value, by the [`extent`] that a [`scan`] finds.
//! A worker parses a value into its [`member`]s, reads their [`fields`] and makes [`records`] of them.

mod arrays;
mod broken;
mod chat;
mod extent;
mod fields;
mod member;
mod records;
mod scan;
mod table;

use serde::de::IgnoredAny;

use super::block::{Block, Blocks, Source};
use super::characters::count;
use super::fault::Fault;
use super::record::{Format, Needs};
use super::roles::Role;
use super::stream::{Line, Stop, Stream};
use super::text::Text;
use crate::grid::CELLS;
use extent::Extent;
pub use records::pose;
use scan::{DEEPEST, Event, Scan};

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

impl Place {
    const ROW: Self = Self { column: 0, label: Role::Unnamed, is_element: true, is_row: true };
}

/// Whether a text is an array or an object.
pub fn is_value(text: &[u8]) -> bool {
    matches!(text.trim_ascii().first(), Some(b'[' | b'{')) && is_valid(text)
}

fn is_valid(text: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(text).is_ok()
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
        indent: usize,
        needs: &Needs,
        text: &mut Text,
        blocks: &mut Blocks,
    ) -> Result<bool, Stop> {
        let extent = extent::find(&mut self.scan, stream, indent, needs)?;
        let (first, is_in_list) = (stream.unread()[indent], !self.lists.is_empty());
        let is_listed = is_in_list || needs.format == Format::Json;
        let is_sure = is_listed || self.scan.has_keys || is_object(stream.unread());
        let place = Place {
            column: stream.column,
            label: self.key.or(self.lists.last().copied()).unwrap_or_default(),
            is_element: is_listed && self.key.is_none(),
            is_row: self.follows_array
                && matches!(extent, Extent::Whole(end) if is_value(&stream.unread()[..end])),
        };
        if let Extent::Whole(length) = extent
            && is_in_list
            && self.key.is_none()
            && first == b'"'
            && self.take_key(stream, length, needs)?
        {
            return Ok(true);
        }
        let length = match extent {
            Extent::Whole(length) if is_sure || place.is_row || is_array_of_cells(stream, length)? => length,
            Extent::Broken(again) if is_sure || self.scan.is_cut_list(stream.unread()) => {
                let is_in_list = is_in_list || self.is_mid_line || first == b'[';
                let end = again.map_or_else(|| broken::end(stream, indent, self.scan.at, is_in_list), Ok)?;
                self.lists.clear();
                stream.unread()[..end].trim_ascii_end().len().max(indent + 1)
            }
            Extent::Whole(_) | Extent::Broken(_) => {
                (self.is_mid_line, self.follows_array) = (false, false);
                return Ok(false);
            }
            Extent::List => {
                text.other_record(blocks);
                stream.take(indent + 1);
                self.lists.push(place.label);
                self.key = None;
                return Ok(true);
            }
            Extent::TooLarge(fault) => {
                text.other_record(blocks);
                blocks.push_back(Block::malformed(stream.line, fault));
                (self.skipping, self.key) = (Some(stream.unread()[..self.scan.at].contains(&b'\n')), None);
                return Ok(true);
            }
        };
        let source = self.take_source(stream, length, needs)?;
        let label = text.other_record(blocks).max(place.label);
        (self.key, self.follows_array) = (None, !is_sure && !self.is_mid_line);
        match (length > HELD).then(|| records::rows(&source, needs)).flatten() {
            Some(rows) => blocks.extend(rows.into_iter().map(|row| Block::Json(row, Place::ROW))),
            None => blocks.push_back(Block::Json(source, Place { label, ..place })),
        }
        Ok(true)
    }

    /// Takes a string of this length if a colon follows it.
    fn take_key(&mut self, stream: &mut Stream, length: usize, needs: &Needs) -> Result<bool, Stop> {
        let after = stream.pass(length, b" \t")?;
        if stream.byte(after)? == Some(b':') {
            self.key = Some(Role::named(&stream.take(after + 1).text[..length], needs));
        }
        Ok(self.key.is_some())
    }

    fn take_source(&mut self, stream: &mut Stream, length: usize, needs: &Needs) -> Result<Source, Stop> {
        let after = if needs.originals { stream.pass(length, b" \t,]")? } else { length };
        let ending = stream.ending_at(after)?;
        self.is_mid_line = stream.unread().get(length) != Some(&b'\n');
        let value = if self.is_mid_line { stream.take(length) } else { stream.take_line(length)? };
        Ok(Line { ending, ..value }.into())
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

/// Whether a value with no keys has room for a grid, and ends its line. If not, it may be a row or a title.
fn is_array_of_cells(stream: &mut Stream, length: usize) -> Result<bool, Stop> {
    let after = stream.pass(length, b" \t,")?;
    Ok(matches!(stream.byte(after)?, None | Some(b'\n' | b'\r'))
        && arrays::is_roomy(&stream.unread()[..length]))
}

/// The keys of a text that may be cut short or broken.
fn keys(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let parts = || text.split(|&byte| byte == b'"');
    parts()
        .zip(parts().skip(1))
        .filter(|(_, after)| after.trim_ascii_start().starts_with(b":"))
        .map(|(key, _)| key)
}
