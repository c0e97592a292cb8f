//! Rule 5: reads one stream into batches that depend on its bytes, not on how they arrive.

use std::io::Read;
use std::time::Duration;

use super::fault::Notice;
use super::lines::Lines;
use super::parser::Parser;
use super::record::{Batch, Content, Needs, Record};

/// A batch ends after this much text, so that long lines do not add up in memory.
const BATCH_BYTES: usize = 2 << 20;

/// A stream with so much text and no record is taken to be endless. A line counts as 16 bytes more
/// than it has, but as half of this at most.
const BARREN_BYTES: usize = 32 << 20;

/// Who is at the other end of a stream.
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    File,
    /// It may be a script that waits for an answer. Silence for so long shows that it is.
    Pipe(Duration),
    Person,
}

impl Writer {
    pub const PIPE: Self = Self::Pipe(Duration::from_millis(250));
}

/// The lines of a paste come faster than this.
const PASTE: Duration = Duration::from_millis(20);

pub struct Reader {
    lines: Lines,
    parser: Parser,
    writer: Writer,
    /// The line of the last record, and the text since.
    last_record: (u64, usize),
    is_ended: bool,
}

impl Reader {
    pub fn new(text: Box<dyn Read + Send>, writer: Writer, needs: Needs) -> Self {
        let lines = Lines::new(text, needs.originals);
        Self {
            lines,
            parser: Parser::new(needs, writer == Writer::Person),
            writer,
            last_record: (0, 0),
            is_ended: false,
        }
    }

    pub fn unparsed_bytes(&self) -> usize {
        self.lines.buffered()
    }

    /// Fills an empty batch with at most `limit` records, and tells whether the stream goes on.
    pub fn fill(&mut self, batch: &mut Batch, limit: usize) -> bool {
        self.parser.queue.hand_over(batch, limit);
        if !self.is_ended {
            let outcome = self.parse(batch, limit);
            if outcome.is_err() || self.lines.is_finished() {
                self.end(outcome.err());
                self.parser.queue.hand_over(batch, limit);
            }
        }
        batch.skipped_lines += std::mem::take(&mut self.parser.queue.skipped);
        !self.is_ended || !self.parser.queue.entries.is_empty()
    }

    fn parse(&mut self, batch: &mut Batch, limit: usize) -> Result<(), Notice> {
        let mut bytes = 0;
        while batch.records.len() < limit && bytes < BATCH_BYTES {
            let answered = self.parser.queue.answered;
            if self.parser.is_in_bare_list() && self.take_plain_lines(batch, limit) {
            } else if let Some(line) = self.lines.next()? {
                bytes += line.text.len();
                self.last_record.1 += (line.text.len() + 16).min(BARREN_BYTES / 2);
                self.parser.line(line);
            } else if self.lines.is_finished() || !batch.records.is_empty() && self.writer != Writer::File {
                break;
            } else if self.is_waited_for() {
                self.parser.pause();
            } else {
                self.lines.read_more()?;
            }
            if self.parser.queue.answered > answered {
                self.last_record = (self.lines.number, 0);
            } else if self.last_record.1 > BARREN_BYTES && self.writer != Writer::File {
                return Err(Notice::Barren(self.lines.number - self.last_record.0));
            }
            self.parser.queue.hand_over(batch, limit);
        }
        Ok(())
    }

    /// The short way for lines of 81 cells and nothing else. Returns whether there was one.
    fn take_plain_lines(&mut self, batch: &mut Batch, limit: usize) -> bool {
        let (queue, before) = (&mut self.parser.queue, batch.puzzles.len());
        while batch.records.len() < limit
            && queue.entries.is_empty()
            && let Some(grid) = self.lines.next_plain()
        {
            let line = self.lines.number;
            batch.puzzles.push(grid);
            batch.records.push(Record { line, content: Content::Puzzle, original: None });
            queue.pose(line, &grid);
        }
        queue.answered += (batch.puzzles.len() - before) as u64;
        batch.puzzles.len() > before
    }

    /// A ninth row may be followed by a tenth, or a puzzle by its solution. But a writer that stops
    /// there wants its answer, and is never kept waiting again.
    fn is_waited_for(&mut self) -> bool {
        let patience = match self.writer {
            Writer::File => return false,
            Writer::Pipe(patience) => patience,
            Writer::Person => PASTE,
        };
        let is_silent =
            self.lines.buffered() == 0 && self.parser.may_end() && self.lines.is_silent_for(patience);
        if is_silent && self.writer != Writer::Person {
            self.writer = Writer::Pipe(Duration::ZERO);
        }
        is_silent
    }

    fn end(&mut self, fault: Option<Notice>) {
        self.parser.end();
        self.is_ended = true;
        let nothing = if self.parser.has_text { Notice::NoPuzzle } else { Notice::Empty };
        let line =
            if matches!(fault, Some(Notice::Binary | Notice::LongLine)) { self.lines.number + 1 } else { 0 };
        if let Some(notice) = fault.or((self.parser.queue.answered == 0).then_some(nothing)) {
            self.parser.queue.add(Record::notice(line, notice));
        }
    }
}
