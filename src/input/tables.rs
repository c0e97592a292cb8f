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
use super::stream::{LONGEST_LINE, LineEnd, Stream};
use crate::grid::CELLS;

pub const DELIMITERS: [u8; 3] = *b"\t;,";

/// Splits rows into values, in buffers that are reused.
#[derive(Default)]
pub struct Splitter {
    /// That of the last row.
    delimiter: u8,
    /// One for each delimiter, made when it is first needed.
    parsers: [Option<Reader>; DELIMITERS.len()],
    values: Vec<u8>,
    ends: Vec<usize>,
    /// Where each value stands among the unread bytes, with its quotes.
    pub places: Vec<Range<usize>>,
    /// The quotes of the last row did not close properly, and were taken as characters.
    pub has_stray_quote: bool,
    /// For each delimiter: a quote did not close before this line, so no row above it has several lines.
    unclosed_until: [u64; DELIMITERS.len()],
}

impl Splitter {
    /// Splits the row whose first line is at `start`, and returns the end of its last. A quote that does
    /// not close properly within `limit` bytes is a character.
    pub fn split(
        &mut self,
        stream: &mut Stream,
        delimiter: u8,
        start: usize,
        first: LineEnd,
        limit: usize,
    ) -> LineEnd {
        self.delimiter = delimiter;
        let kind = DELIMITERS.iter().position(|&other| other == delimiter).unwrap_or(0);
        let limit = if stream.line < self.unclosed_until[kind] { 0 } else { limit };
        let (last, is_closed) = self.parse(stream, kind, start, first, limit);
        self.has_stray_quote = !is_closed || !self.locate(&stream.unread()[..last.end], start);
        if !self.has_stray_quote {
            return last;
        } else if limit == LONGEST_LINE {
            self.unclosed_until[kind] = stream.place(last.end).0;
        }
        self.values.clear();
        self.ends.clear();
        self.places.clear();
        for value in stream.unread()[start..first.end].split(|&byte| byte == self.delimiter) {
            let place = start + self.values.len() + self.ends.len();
            self.places.push(place..place + value.len());
            self.values.extend(value);
            self.ends.push(self.values.len());
        }
        first
    }

    /// Returns the last line that it has read, and whether the row ends there.
    fn parse(
        &mut self,
        stream: &mut Stream,
        kind: usize,
        mut at: usize,
        mut line: LineEnd,
        limit: usize,
    ) -> (LineEnd, bool) {
        let parser =
            self.parsers[kind].get_or_insert_with(|| ReaderBuilder::new().delimiter(self.delimiter).build());
        parser.reset();
        let (mut written, mut count) = (0, 0);
        loop {
            self.values.resize(written + line.next - at + 1, 0);
            self.ends.resize(2 * count + 16, 0);
            // The last line of a file may lack its ending.
            let input = if at < line.next { &stream.unread()[at..line.next] } else { b"\n" };
            let (outcome, read, bytes, ends) =
                parser.read_record(input, &mut self.values[written..], &mut self.ends[count..]);
            at += read;
            written += bytes;
            count += ends;
            match outcome {
                ReadRecordResult::Record => break,
                ReadRecordResult::InputEmpty if at == line.end => {}
                ReadRecordResult::InputEmpty if at > line.next || at > limit => return (line, false),
                ReadRecordResult::InputEmpty => match stream.line_end(at) {
                    Some(next) => line = next,
                    None => return (line, false),
                },
                _ => {}
            }
        }
        self.values.truncate(written);
        self.ends.truncate(count);
        (line, true)
    }

    /// Finds the place of each value. The parser forgives stray quotes; with those, the lengths do not add up.
    fn locate(&mut self, row: &[u8], mut at: usize) -> bool {
        self.places.clear();
        for index in 0..self.ends.len() {
            let value = &self.values[self.range(index)];
            let is_quoted = row.get(at) == Some(&b'"');
            let end =
                at + value.len() + if is_quoted { 2 + memchr::memchr_iter(b'"', value).count() } else { 0 };
            if is_quoted && row.get(end - 1) != Some(&b'"') {
                return false;
            }
            self.places.push(at..end);
            at = end + 1;
        }
        at == row.len() + 1
    }

    fn range(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    /// The values of the last row.
    pub fn values(&self) -> Vec<Cow<'_, str>> {
        let all = str::from_utf8(&self.values).unwrap_or_default();
        let value = |range: Range<usize>| match all.get(range.clone()) {
            Some(value) => value.into(),
            None => String::from_utf8_lossy(&self.values[range]),
        };
        (0..self.ends.len()).map(|index| value(self.range(index))).collect()
    }

    /// The last row as it was written. A new field goes under the last of `width` names, or else at the end.
    pub fn original(&self, row: &[u8], width: usize) -> Original {
        let shape =
            Shape::Row { delimiter: self.delimiter, missing: width.saturating_sub(self.places.len()) };
        let last = self.places.get(width.wrapping_sub(1)).or(self.places.last());
        Original::new(last.map_or(0, |place| place.end), row.to_vec(), shape)
    }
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

    /// Unless the command `wants_answers`, a column that is surely the puzzle makes the others needless.
    pub fn fields<'a>(
        &'a self,
        values: &'a [Cow<str>],
        places: &[Range<usize>],
        wants_answers: bool,
    ) -> Vec<Field<'a>> {
        let value = |index: usize| values.get(index).map_or("", |value| value);
        let mut fields = Vec::with_capacity(self.names.len() + 1);
        if let Some(columns) = &self.cell_columns {
            let tokens: Vec<Token> = columns.iter().map(|&index| Token::of_word(value(index))).collect();
            let is_short = values.len() < self.names.len() && values.iter().all(|value| !value.is_empty());
            let grid = if is_short { Err(Fault::Cells(values.len())) } else { grid_of(&tokens) };
            fields.push(Field::new(Name::new("puzzle", None), "", Some(grid)));
        }
        let is_settled = !wants_answers && self.names.iter().any(|name| name.is_puzzle() && !name.is_common);
        let is_needed = |&index: &usize| !is_settled || self.names.get(index).is_some_and(Name::is_puzzle);
        for index in (0..self.names.len().max(values.len())).filter(is_needed) {
            let name = self.names.get(index).map(|name| Name { text: Cow::Borrowed(&name.text), ..*name });
            let name = name.unwrap_or_default();
            let grid = grid_in_field(&name, value(index));
            let place = places.get(index).cloned().unwrap_or_default();
            fields.push(Field { place, ..Field::new(name, value(index), grid) });
        }
        if wants_answers
            && values.len() > self.names.len()
            && !self.names.is_empty()
            && self.has_shifted(&fields)
        {
            for answer in fields.iter_mut().filter(|field| field.name.is_answer()) {
                answer.grid = Some(Err(Fault::Shifted));
            }
        }
        fields
    }

    /// A delimiter without quotes moves the fields after it, and so maybe the solution into the attempt's column.
    fn has_shifted(&self, fields: &[Field]) -> bool {
        let has_surplus = fields.iter().skip(self.names.len()).any(|field| !field.text.is_empty());
        fields.iter().any(|field| match field.name.role {
            Role::Unnamed => has_surplus && field.grid.is_some(),
            Role::Solution(_) => field.cells().is_none() && !field.text.is_empty(),
            _ => false,
        })
    }
}
