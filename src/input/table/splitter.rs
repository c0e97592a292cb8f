//! Where the fields of a row start and end, by RFC 4180.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::input::record::{Original, RecordKind};
use crate::input::stream::{LONGEST_LINE, LineSpan, Stream};

/// The last field of a row with more takes the rest of it, so that a row takes little memory.
const MOST_FIELDS: usize = 100_000;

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
        if memchr::memchr(b'"', &stream.unread()[line.start..line.end]).is_some() {
            match self.parse(stream, line, limit) {
                Ok(last) => return last,
                Err(last) => self.unclosed_until = self.unclosed_until.max(stream.place(last.end).0),
            }
        }
        let row = &stream.unread()[line.start..line.end];
        self.values.clear();
        self.ends.clear();
        self.places.clear();
        let mut start = 0;
        for end in memchr::memchr_iter(self.delimiter, row).take(MOST_FIELDS).chain([row.len()]) {
            self.places.push(line.start + start..line.start + end);
            self.values.extend_from_slice(&row[start..end]);
            self.ends.push(self.values.len());
            start = end + 1;
        }
        line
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
                _ if count > MOST_FIELDS => return Err(line),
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
        Original::new(end, row.to_vec(), RecordKind::Row { delimiter: self.delimiter, missing })
    }
}

fn ranges(ends: &[usize]) -> impl Iterator<Item = Range<usize>> {
    (0..ends.len()).map(|index| index.checked_sub(1).map_or(0, |before| ends[before])..ends[index])
}
