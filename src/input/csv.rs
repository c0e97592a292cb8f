//! Tables by RFC 4180: which lines are their rows, and where a row ends.

mod table;

use std::sync::Arc;

use memchr::memchr;

use super::block::{Block, Blocks};
use super::characters::{count, has, is_cell, is_given, is_void, simplify};
use super::fault::Fault;
use super::json;
use super::record::{Format, Needs};
use super::roles::Role;
use super::stream::{Line, Stop, Stream};
use super::text::{FEWEST_GIVENS, Layout, Text};
use crate::grid::CELLS;
pub use table::{Splitter, Table};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

/// A quoted field may span lines if it closes within so many bytes.
const LONGEST_QUOTED: usize = 1 << 20;

/// The table that the rows so far belong to.
#[derive(Default)]
pub struct Tables {
    current: Option<Arc<Table>>,
    /// A header that no row has borne out yet.
    next: Option<Table>,
}

/// How far a row reaches, and how many fields it has.
#[derive(Clone, Copy)]
struct Extent {
    length: usize,
    fields: usize,
    /// A quote in its first line is not closed properly, so that line is all of it.
    is_unclosed: bool,
}

impl Tables {
    pub fn is_open(&self) -> bool {
        self.current.is_some() || self.next.as_ref().is_some_and(Table::names_grids)
    }

    pub fn is_empty(&self) -> bool {
        self.current.is_none() && self.next.is_none()
    }

    /// Takes the next row, if it fits the table or the header above it.
    pub fn take_row(
        &mut self,
        stream: &mut Stream,
        needs: &Needs,
        text: &mut Text,
        blocks: &mut Blocks,
    ) -> Result<bool, Stop> {
        let mut row = None;
        for (is_next, table) in [(true, self.next.as_ref()), (false, self.current.as_deref())] {
            if let Some(table) = table.filter(|_| row.is_none()) {
                let extent = extent(stream, table.delimiter)?;
                row = fits(table, &stream.unread()[..extent.length], extent, needs)
                    .then_some((is_next, extent));
            }
        }
        let Some((is_next, extent)) = row else { return Ok(false) };
        let line = stream.take_line(extent.length)?;
        text.other_record(blocks);
        if let Some(table) = self.next.take().filter(|_| is_next) {
            self.open(table, line, needs, blocks);
        }
        blocks.push_back(if extent.is_unclosed {
            unclosed(line, self.current.as_deref(), needs)
        } else {
            Block::Row(line.into())
        });
        Ok(true)
    }

    /// The short way for the next row, if it has a grid's worth of cells and no quotes.
    #[inline]
    pub fn plain_row(&self, stream: &mut Stream) -> Option<Block> {
        let table = self.current.as_ref().filter(|table| self.next.is_none() && table.expects_grids())?;
        let is_plain = |row: &[u8]| {
            row.first().is_some_and(|&first| first.is_ascii_alphanumeric() || first == b'.')
                && count(row, |byte| byte == table.delimiter) + 1 == table.width
                && digits(row) >= CELLS
                && !has(row, |byte| byte == b'"')
                && !table.has_header(row)
        };
        stream.take_line_if(is_plain).map(|row| Block::Row(row.into()))
    }

    /// Takes a header that names a role, or a row that has fields around a grid.
    pub fn start(
        &mut self,
        stream: &mut Stream,
        needs: &Needs,
        text: &mut Text,
        blocks: &mut Blocks,
    ) -> Result<bool, Stop> {
        let length = stream.line_end(0)?;
        let line = &stream.unread()[..length];
        let is_forced = needs.format == Format::Csv && !line.trim_ascii().is_empty();
        if !is_forced && (!has_delimiter(line) || line.starts_with(b"# ")) {
            return Ok(false);
        }
        let may_be_row = count(line, is_cell) >= CELLS || count(line, |byte| byte == b'"') % 2 == 1;
        let is_named = self.current.as_ref().is_some_and(|table| table.names_grids());
        for delimiter in DELIMITERS.into_iter().filter(|_| may_be_row && !is_named) {
            let extent = extent(stream, delimiter)?;
            let row = &stream.unread()[..extent.length];
            if (extent.fields > 1 || is_forced && extent.length > length)
                && !extent.is_unclosed
                && !row.starts_with(b"[\"")
            {
                let table = Table::nameless(delimiter, extent.fields);
                if table.has_bare_puzzle(row, needs) {
                    let line = stream.take_line(extent.length)?;
                    text.other_record(blocks);
                    self.open(table, line, needs, blocks);
                    blocks.push_back(Block::Row(line.into()));
                    return Ok(true);
                }
            }
        }
        let line = &stream.unread()[..length];
        let Some(table) = Table::under(line, needs).filter(|table| is_forced || table.is_surely_header)
        else {
            return Ok(false);
        };
        let line = stream.take_line(length)?;
        text.title(Role::Unnamed, blocks);
        (self.current, self.next) = (None, Some(table.at(line)));
        Ok(true)
    }

    /// A title may turn out to be a header. It ends a table whose columns have no known names.
    pub fn note_title(&mut self, line: Line, needs: &Needs) {
        self.current.take_if(|table| !table.names_grids());
        if has_delimiter(line.text)
            && let Some(table) = Table::under(line.text, needs).filter(|table| table.width > 1)
        {
            self.next = Some(table.at(line));
        }
    }

    fn open(&mut self, mut table: Table, first_row: Line, needs: &Needs, blocks: &mut Blocks) {
        let is_header = table.learn(first_row.text, needs);
        let table = Arc::new(table);
        blocks.push_back(Block::Table(table.clone()));
        blocks.extend(table.header_block(is_header, needs));
        (self.current, self.next) = (Some(table), None);
    }
}

fn unclosed(line: Line, table: Option<&Table>, needs: &Needs) -> Block {
    let original = table.filter(|_| needs.originals).map(|table| table.original(&line.into(), table.width));
    Block::grid(line.number, Role::Unnamed, Err(Fault::Quote), original)
}

/// Whether a line is a row of this table. A file may have comments, and other files after it.
fn fits(table: &Table, row: &[u8], extent: Extent, needs: &Needs) -> bool {
    let is_whole =
        extent.fields == table.width || extent.fields == table.width + 1 && row.ends_with(&[table.delimiter]);
    let digits = digits(row);
    if needs.format == Format::Csv {
        return !row.trim_ascii().is_empty() && !table.has_header(row);
    } else if row.first().is_some_and(|first| b"[{".contains(first)) && json::is_value(row)
        || table.has_header(row)
    {
        return false;
    } else if is_whole && digits >= CELLS && row[0] != b'#' && table.expects_grids() {
        return true;
    }
    let is_comment = row.starts_with(b"#")
        && (table.starts_with_grid() || !is_whole || row[1..].starts_with(b" ") && digits < FEWEST_GIVENS);
    if is_comment || extent.fields > table.width && !is_whole {
        return false;
    } else if table.has_puzzle(row, needs) {
        return is_whole || table.names_grids();
    }
    let is_other = match Layout::of(&simplify(row)) {
        Layout::Gap => true,
        Layout::Row(row) => !row.is_damaged(),
        Layout::Grids(_) | Layout::Sheet(_) => !is_whole && !extent.is_unclosed || is_void(row),
        Layout::Title => {
            extent.fields == 1 && !extent.is_unclosed || !table.names_grids() && !has(row, is_given)
        }
        Layout::Damaged(_) => extent.fields == 1 && !extent.is_unclosed,
    };
    !is_other && table.expects_grids() && Table::under(row, needs).is_none_or(|other| !other.is_surely_header)
}

fn has_delimiter(line: &[u8]) -> bool {
    DELIMITERS.iter().any(|&delimiter| has(line, |byte| byte == delimiter))
}

fn digits(row: &[u8]) -> usize {
    count(row, |byte| byte.is_ascii_digit() | (byte == b'.'))
}

/// The extent of the row that the stream starts with.
fn extent(stream: &mut Stream, delimiter: u8) -> Result<Extent, Stop> {
    let first_line = stream.line_end(0)?;
    let (mut at, mut length, mut fields) = (0, first_line, 1);
    let unclosed = |fields| Extent { length: first_line, fields, is_unclosed: true };
    loop {
        let row = &stream.unread()[..length];
        let quote = memchr(b'"', &row[at..]).map_or(length, |offset| at + offset);
        fields += count(&row[at..quote], |byte| byte == delimiter);
        if quote == length {
            return Ok(Extent { length, fields, is_unclosed: false });
        }
        at = quote + 1;
        // A quote within a field is just a character.
        if quote > 0 && row[quote - 1] != delimiter {
            continue;
        }
        let Some(end) = closing_quote(stream, at, length.max(LONGEST_QUOTED))? else {
            return Ok(unclosed(fields));
        };
        at = stream.pass(end + 1, b" ")?;
        if end > length && stream.byte(at)?.is_some_and(|next| ![delimiter, b'\n', b'\r'].contains(&next)) {
            return Ok(unclosed(fields));
        } else if end > length {
            length = stream.line_end(at)?;
        }
    }
}

/// The first quote from `at` on that is not doubled.
fn closing_quote(stream: &mut Stream, mut at: usize, limit: usize) -> Result<Option<usize>, Stop> {
    while at <= limit && stream.byte(at)?.is_some() {
        match memchr(b'"', &stream.unread()[at..]) {
            None => at = stream.unread().len(),
            Some(offset) if stream.byte(at + offset + 1)? == Some(b'"') => at += offset + 2,
            Some(offset) => return Ok(Some(at + offset).filter(|&end| end <= limit)),
        }
    }
    Ok(None)
}
