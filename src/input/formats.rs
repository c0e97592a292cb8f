//! The loop over one file, and which format each line belongs to.

mod table;
mod values;

use memchr::memchr2;

use super::fault::{Fault, Notice};
use super::json::Excerpt;
use super::prose::grids_in;
use super::record::{Companion, Format, Original, ReadOptions};
use super::roles::{Field, Name};
use super::sequence::Sequence;
use super::stream::{InputKind, LineSpan, Stream};
use super::tables::Splitter;
use super::text::{Passage, Text};
use crate::grid::Grid;
use table::OpenTable;

/// A stream with no puzzle in so many bytes may be endless.
const BARREN: u64 = 32 << 20;

pub struct Reader<'a, 'b> {
    options: &'a ReadOptions,
    stream: Stream<'a>,
    sequence: Sequence<'a, 'b>,
    text: Text<'a>,
    /// One for each delimiter that has been tried.
    splitters: Vec<Splitter>,
    table: Option<OpenTable>,
    has_json_records: bool,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(stream: Stream<'a>, sequence: Sequence<'a, 'b>) -> Self {
        let options = sequence.options;
        let text = Text::new(options.column.as_deref());
        Self { options, stream, sequence, text, splitters: Vec::new(), table: None, has_json_records: false }
    }

    /// Reads the whole file. Returns whether the run goes on.
    pub fn read(mut self) -> bool {
        while !self.sequence.chooser.has_given_up && self.read_next() {
            if self.table.is_none() && self.text.is_in_bare_list() {
                let (length, lines) = self.sequence.add_bare_lines(self.stream.unread(), self.stream.line);
                self.stream.take_lines(length, lines);
            }
            if self.sequence.advance(self.stream.position) > BARREN && self.stream.kind != InputKind::File {
                self.stream.failure = Some(Notice::Barren);
                break;
            }
            self.answer_if_awaited(0);
        }
        self.end_text();
        self.sequence.release();
        if let Some(line) = self.text.long_rule.filter(|_| !self.sequence.has_records) {
            self.add_lines(line, line, Field::new(Name::default(), "", Some(Ok(Grid::EMPTY.into()))));
            self.sequence.release();
        }
        let mut batches = self.sequence.batches.borrow_mut();
        batches.batch.skipped_lines += self.text.skipped_lines;
        match self.stream.failure {
            Some(failure @ Notice::Unreadable(_)) => batches.notice(0, failure),
            Some(failure) => batches.notice(self.stream.line, failure),
            None if self.sequence.has_records => {}
            None => batches.notice(0, if self.text.has_content { Notice::NoPuzzle } else { Notice::Empty }),
        }
        !self.sequence.chooser.has_given_up
    }

    /// Reads a line, a row or a value. Returns false where the file ends.
    fn read_next(&mut self) -> bool {
        if self.stream.start_line() && self.options.keeps_text {
            self.sequence.batches.borrow_mut().byte_order_mark();
        }
        let format = self.options.format;
        if matches!(format, Format::Auto | Format::Json) && self.read_json() {
            return true;
        }
        let Some(line) = self.stream.line_at(0) else { return false };
        match format {
            Format::Lines => self.read_line_alone(line),
            Format::Auto | Format::Csv if self.read_header(line) || self.read_row(line) => {}
            _ => {
                let bytes = &self.stream.unread()[..line.end];
                if bytes.contains(&0) && !bytes.starts_with(b"#") {
                    self.stream.failure = Some(Notice::Binary);
                    return false;
                }
                self.text.add(self.stream.line, &self.stream.text(0..line.end));
                self.take_line(line);
                self.add_passages();
            }
        }
        true
    }

    /// With `--from lines`, a line is a record whatever it holds.
    fn read_line_alone(&mut self, line: LineSpan) {
        let excerpt = Excerpt::new(&self.stream.unread()[..line.next]);
        let text = self.stream.text(0..line.end);
        let (mut fields, original) = if excerpt.is_object() {
            let entries = excerpt.entries(0..line.end, &Name::default(), self.options).into_iter();
            (entries.flat_map(|entry| entry.fields).collect(), Original::object(excerpt.bytes.to_vec()))
        } else {
            (grids_in(&text), Original::line(excerpt.bytes.to_vec()))
        };
        self.sequence.add_fields(self.stream.line, &mut fields, self.options.keeps_text.then_some(original));
        self.stream.take_lines(line.next, 1);
    }

    /// Answers what only waits for the line at `start`, if the writer waits too.
    fn answer_if_awaited(&mut self, start: usize) {
        let is_pending = !self.text.is_idle() || self.sequence.held.is_some();
        if self.stream.kind == InputKind::File
            || !is_pending
            || memchr2(b'\n', b'\r', &self.stream.unread()[start..]).is_some()
        {
            return;
        }
        // In a list with no titles, a labelled answer is not waited for only to be printed.
        let is_plain = self.text.is_in_bare_list() && self.text.skipped_lines == 0;
        if is_plain && self.options.companion == Companion::None || self.stream.is_silent() {
            self.text.pause(self.stream.kind == InputKind::Terminal);
            self.add_passages();
            if self.text.is_idle() {
                self.sequence.release();
            }
        }
    }

    /// Takes a line of text, and keeps it if the command prints its input.
    fn take_line(&mut self, line: LineSpan) {
        if self.options.keeps_text {
            self.sequence.transcript.add(self.stream.line, &self.stream.unread()[..line.next]);
        }
        self.stream.take_lines(line.next, 1);
    }

    fn add_lines(&mut self, first: u64, last: u64, field: Field<'static>) {
        self.sequence.add_passage(Passage { fields: vec![field], lines: first..=last, line: first });
    }

    fn add_fault(&mut self, first: u64, fault: Fault) {
        self.add_lines(first, first.max(self.stream.line - 1), Field::damaged(fault));
    }

    #[inline]
    fn add_passages(&mut self) {
        while let Some(passage) = self.text.passages.pop_front() {
            self.sequence.add_passage(passage);
        }
    }

    #[inline]
    fn end_text(&mut self) {
        self.text.end();
        self.add_passages();
    }
}
