//! Tables by RFC 4180: their rows, their headers, and the fields of a row.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::cells::{Token, grid_of};
use super::fault::Fault;
use super::lines::{Line, classify};
use super::prose::grid_in_field;
use super::record::{Original, Shape};
use super::roles::{Field, Name, Role};
use super::stream::{LONGEST_LINE, LineSpan, Stream};
use crate::grid::CELLS;

pub const DELIMITERS: [u8; 3] = *b"\t;,";

/// Splits rows into values, in buffers that are reused.
pub struct Splitter {
    pub delimiter: u8,
    parser: Reader,
    /// The values of the last row, and where each ends.
    values: Vec<u8>,
    ends: Vec<usize>,
    /// Where each value stands among the unread bytes, with its quotes.
    places: Vec<Range<usize>>,
    /// A quote did not close before this line, so no row above it has several lines.
    unclosed_until: u64,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, parser, values: vec![], ends: vec![], places: vec![], unclosed_until: 0 }
    }

    /// Splits the row whose first line is `line`, and returns its last. A quote that does not close properly
    /// is a character.
    pub fn split(&mut self, stream: &mut Stream, line: LineSpan) -> LineSpan {
        let limit = if stream.line < self.unclosed_until { 0 } else { LONGEST_LINE };
        self.parse(stream, line, limit).unwrap_or_else(|last| {
            self.unclosed_until = self.unclosed_until.max(stream.place(last.end).0);
            let values = stream.unread()[line.start..line.end].split(|&byte| byte == self.delimiter);
            self.values.clear();
            self.ends.clear();
            self.places.clear();
            for value in values {
                let start = line.start + self.values.len() + self.ends.len();
                self.places.push(start..start + value.len());
                self.values.extend(value);
                self.ends.push(self.values.len());
            }
            line
        })
    }

    /// Returns the last line that it has read, as an error unless the quotes close properly before `limit`.
    pub fn parse(
        &mut self,
        stream: &mut Stream,
        first: LineSpan,
        limit: usize,
    ) -> Result<LineSpan, LineSpan> {
        self.parser.reset();
        let mut line = first;
        let mut at = first.start;
        let (mut written, mut count) = (0, 0);
        loop {
            self.values.resize(written + line.next - at + 1, 0);
            self.ends.resize(2 * count + 16, 0);
            // The last line of a file may lack its ending.
            let input = if at < line.next { &stream.unread()[at..line.next] } else { b"\n" };
            let (outcome, read, bytes, ends) =
                self.parser.read_record(input, &mut self.values[written..], &mut self.ends[count..]);
            at += read;
            written += bytes;
            count += ends;
            match outcome {
                ReadRecordResult::Record => break,
                ReadRecordResult::InputEmpty if at == line.end => {}
                ReadRecordResult::InputEmpty if at > line.next || at > limit => return Err(line),
                ReadRecordResult::InputEmpty => line = stream.line_at(at).ok_or(line)?,
                _ => {}
            }
        }
        self.values.truncate(written);
        self.ends.truncate(count);
        if self.locate(&stream.unread()[..line.end], first.start) { Ok(line) } else { Err(line) }
    }

    /// Finds the place of each value. The parser forgives stray quotes, but then the lengths do not add up.
    fn locate(&mut self, row: &[u8], mut at: usize) -> bool {
        self.places.clear();
        for value in ranges(&self.ends).map(|range| &self.values[range]) {
            let is_quoted = row.get(at) == Some(&b'"');
            let quotes = if is_quoted { 2 + memchr::memchr_iter(b'"', value).count() } else { 0 };
            let end = at + value.len() + quotes;
            if is_quoted && row.get(end - 1) != Some(&b'"') {
                return false;
            }
            self.places.push(at..end);
            at = end + 1;
        }
        at == row.len() + 1
    }

    pub fn values(&self) -> Vec<Cow<'_, str>> {
        let all = str::from_utf8(&self.values).unwrap_or_default();
        let lossy = |range| String::from_utf8_lossy(&self.values[range]);
        ranges(&self.ends)
            .map(|range| all.get(range.clone()).map_or_else(|| lossy(range), Cow::from))
            .collect()
    }

    /// The last row as it was written. A new field goes under the last of `width` names, or else at the end.
    pub fn original(&self, row: &[u8], width: usize) -> Original {
        let missing = width.saturating_sub(self.places.len());
        let last = self.places.get(width.wrapping_sub(1)).or(self.places.last());
        let end = last.map_or(0, |place| place.end);
        Original::new(end, row.to_vec(), Shape::Row { delimiter: self.delimiter, missing })
    }
}

fn ranges(ends: &[usize]) -> impl Iterator<Item = Range<usize>> {
    (0..ends.len()).map(|index| index.checked_sub(1).map_or(0, |before| ends[before])..ends[index])
}

pub struct Header {
    pub names: Vec<Name<'static>>,
    /// The columns in the order of their cells, if the table has one for each cell.
    cell_columns: Option<Vec<usize>>,
}

impl Header {
    pub fn new(names: &[Cow<str>], column: Option<&str>) -> Self {
        let numbers = |name: &str| {
            name.split(|mark: char| !mark.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
        };
        let mut numbered: Vec<(Vec<u64>, usize)> = names.iter().map(|name| numbers(name)).zip(0..).collect();
        numbered.retain(|(numbers, _)| !numbers.is_empty());
        numbered.sort();
        let cell_columns =
            (numbered.len() == CELLS).then(|| numbered.iter().map(|&(_, index)| index).collect());
        Self { names: names.iter().map(|name| Name::new(name.to_string(), column)).collect(), cell_columns }
    }

    /// Whether the values of a row could be names.
    pub fn may_be(names: &[Cow<str>]) -> bool {
        names.len() > 1 && names.iter().all(|name| name.len() <= 80 && !name.starts_with(['[', '{']))
    }

    pub fn names_role(&self) -> bool {
        self.names.iter().any(Name::has_role)
    }

    /// A header names a role, has 81 numbered columns, or has as many fields as the line of grids under it.
    pub fn stands_above(&self, line: &str, values: &[Cow<str>]) -> bool {
        let has_grid = values.iter().any(|value| matches!(classify(value), Line::Grids(_)));
        let is_sheet = values.len() >= 9 && !has_grid && matches!(classify(line), Line::Row(_));
        self.names_role() && !is_sheet && (values.len() > 1 || has_grid && self.names[0].is_puzzle())
            || has_grid && values.len() == self.names.len()
            || self.cell_columns.is_some() && values.len() > 1
    }

    /// Unless the command `wants_all`, a column that is surely the puzzle makes the others needless.
    pub fn fields<'a>(&'a self, values: &'a [Cow<str>], row: &Splitter, wants_all: bool) -> Vec<Field<'a>> {
        let value = |index: usize| values.get(index).map_or("", |value| value);
        let mut fields = Vec::with_capacity(self.names.len() + 1);
        if let Some(columns) = &self.cell_columns {
            let tokens: Vec<Token> = columns.iter().map(|&index| Token::of_word(value(index))).collect();
            let is_short = values.len() < self.names.len() && values.iter().all(|value| !value.is_empty());
            let grid = if is_short { Err(Fault::Cells(values.len())) } else { grid_of(&tokens) };
            fields.push(Field::new(Name::new("puzzle", None), "", Some(grid)));
        }
        let is_settled = !wants_all && self.names.iter().any(|name| name.is_puzzle() && !name.is_common);
        let is_needed = |&index: &usize| !is_settled || self.names.get(index).is_some_and(Name::is_puzzle);
        for index in (0..self.names.len().max(values.len())).filter(is_needed) {
            let name = self.names.get(index).map(|name| Name { text: Cow::Borrowed(&name.text), ..*name });
            let name = name.unwrap_or_default();
            let grid = grid_in_field(&name, value(index));
            let place = row.places.get(index).cloned().unwrap_or_default();
            fields.push(Field { place, ..Field::new(name, value(index), grid) });
        }
        if wants_all && (1..values.len()).contains(&self.names.len()) && self.has_shifted(&fields) {
            for answer in fields.iter_mut().filter(|field| field.name.is_answer()) {
                answer.grid = Some(Err(Fault::Shifted));
            }
        }
        fields
    }

    /// A delimiter without quotes moves the fields after it, maybe the solution into the attempt's column.
    fn has_shifted(&self, fields: &[Field]) -> bool {
        let has_surplus = fields.iter().skip(self.names.len()).any(|field| !field.text.is_empty());
        fields.iter().any(|field| match field.name.role {
            Role::Unnamed => has_surplus && field.grid.is_some(),
            Role::Solution(_) => field.cells().is_none() && !field.text.is_empty(),
            _ => false,
        })
    }
}
