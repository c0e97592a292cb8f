//! Reads one file. Its start decides its format, after any titles, and no format hands over to another.

use super::fault::{Fault, Notice};
use super::record::{Format, Original};
use super::records::RecordBuilder;
use super::stream::{InputKind, Stream};
use super::text::TextReader;
use super::text::passages::fields_in;
use super::{json, table};

/// A stream with no puzzle in so many bytes may be endless.
const MOST_BYTES_WITHOUT_PUZZLE: u64 = 32 << 20;

pub struct Reader<'a> {
    pub stream: Stream<'a>,
    pub records: RecordBuilder<'a>,
}

impl Reader<'_> {
    /// Reads the whole file. Returns whether the run goes on.
    pub fn read(mut self) -> bool {
        let outcome = match self.records.options.format {
            Format::Lines => self.read_lines(),
            Format::Json => json::read(&mut self),
            Format::Auto | Format::Csv | Format::Text => self.read_as_it_starts(),
        };
        let notice = self.stream.failure.or(outcome.err());
        let goes_on = !notice.as_ref().is_some_and(Notice::ends_run);
        match notice {
            Some(notice @ (Notice::Unreadable(_) | Notice::NoPuzzle)) => self.records.notice(0, notice),
            Some(notice) => self.records.notice(self.stream.line, notice),
            None if self.records.has_records => {}
            None => self.records.notice(0, Notice::Empty),
        }
        goes_on
    }

    fn read_as_it_starts(&mut self) -> Result<(), Notice> {
        let format = self.records.options.format;
        let mut text = TextReader::new(self.records.options);
        while format != Format::Text && text.has_only_titles(self) && self.start_line()? {
            if format == Format::Auto && json::starts(self, text.has_titles()) {
                return json::read(self);
            } else if let Some(table) = table::starts(self) {
                return table.read(self);
            }
            text.read_line(self)?;
        }
        text.read(self)
    }

    /// With `--from lines`, a line is a record whatever it holds.
    fn read_lines(&mut self) -> Result<(), Notice> {
        while self.start_line()?
            && let Some(line) = self.stream.line_at(0)
        {
            let options = self.records.options;
            let bytes = &self.stream.unread()[..line.next];
            let value = json::readable(bytes);
            let (fields, original): (_, fn(_) -> _) = match json::fields_of_line(&value, &options.columns) {
                Some(fields) => (fields, Original::object),
                None => (fields_in(&self.stream.text(0..line.end), &options.columns), Original::line),
            };
            let original = options.keeps_text.then(|| original(bytes.to_vec()));
            self.records.add_alone(self.stream.line, &fields, original)?;
            self.stream.take_lines(line.next, 1);
        }
        Ok(())
    }

    /// Returns whether the file has another line.
    #[inline]
    pub fn start_line(&mut self) -> Result<bool, Notice> {
        if self.records.advance(self.stream.position) > MOST_BYTES_WITHOUT_PUZZLE
            && self.stream.kind != InputKind::File
        {
            return Err(Notice::LongWait);
        }
        if self.stream.start_line() {
            self.records.byte_order_mark();
        }
        Ok(self.stream.failure.is_none() && self.stream.byte(0).is_some())
    }

    /// Takes so many bytes, which are whole lines, as one malformed record.
    pub fn reject_lines(&mut self, length: usize, fault: Fault) -> Result<(), Notice> {
        let bytes = &self.stream.unread()[..length];
        if bytes.contains(&0) {
            return Err(Notice::Binary);
        }
        let original = self.records.options.keeps_text.then(|| Original::line(bytes.to_vec()));
        self.records.reject(self.stream.line, fault, original);
        self.stream.take(length);
        Ok(())
    }
}
