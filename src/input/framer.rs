//! Finds where the records of one stream end. Its blocks depend on the bytes, not on how they arrive.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use super::block::{Block, Entry};
use super::characters::{count, has};
use super::csv::Tables;
use super::fault::Notice;
use super::json::Document;
use super::record::{Batch, Content, Format, Needs, Record};
use super::roles::Role;
use super::stream::{Stop, Stream};
use super::text::{Text, plain};

/// A batch ends after this much text, so that long records do not add up in memory.
const BATCH_BYTES: usize = 1 << 20;

/// A stream with so much text and no record is taken to be endless. A line counts as 16 bytes more
/// than it has, but as half of this at most.
const BARREN_BYTES: usize = 32 << 20;

/// The lines of a paste come faster than this.
const PASTE: Duration = Duration::from_millis(20);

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

pub struct Framer {
    pub stream: Stream,
    writer: Writer,
    needs: Arc<Needs>,
    json: Document,
    csv: Tables,
    text: Text,
    blocks: VecDeque<Block>,
    /// The line of the last record, and the text since.
    last_record: (u64, usize),
    /// A puzzle may be held back until it is known whether an attempt follows.
    is_holding: bool,
    is_ended: bool,
}

impl Framer {
    pub fn new(text: Box<dyn Read + Send>, writer: Writer, needs: Arc<Needs>) -> Self {
        Self {
            stream: Stream::new(text, needs.originals),
            json: Document::default(),
            csv: Tables::default(),
            text: Text::new(needs.originals, writer == Writer::Person),
            writer,
            needs,
            blocks: VecDeque::new(),
            last_record: (1, 0),
            is_holding: false,
            is_ended: false,
        }
    }

    /// Fills an empty batch with at most `limit` records and blocks. Tells whether the stream goes on.
    pub fn fill(&mut self, batch: &mut Batch, limit: usize) -> bool {
        let mut bytes = 0;
        self.stream.may_wait = self.writer == Writer::File;
        while !self.is_ended && bytes < BATCH_BYTES {
            if let Err(Stop::Failed(notice)) = self.take_plain_grids(batch, limit) {
                self.end(Some(notice));
                break;
            }
            let (before, line, unread) = (self.blocks.len(), self.stream.line, self.stream.unread().len());
            let is_empty = before + batch.records.len() == 0;
            if before + batch.records.len() >= limit {
                break;
            }
            let outcome = self.step(limit - batch.records.len());
            self.stream.may_wait = self.writer == Writer::File;
            match outcome {
                Ok(true) => {}
                Ok(false) => self.end(None),
                Err(Stop::Failed(notice)) => self.end(Some(notice)),
                Err(Stop::Dry) if !is_empty => break,
                Err(Stop::Dry) => self.stream.may_wait = !self.pause(),
            }
            let size: usize = self.blocks.range(before..).map(Block::size).sum();
            bytes += size;
            if size > 0 {
                (self.last_record, self.is_holding) = ((self.stream.line, 0), self.needs.has_attempts());
            } else if self.writer != Writer::File && self.stream.line > line {
                self.last_record.1 +=
                    (unread.saturating_sub(self.stream.unread().len()) + 16).min(BARREN_BYTES / 2);
                if self.last_record.1 > BARREN_BYTES {
                    self.end(Some(Notice::Barren(self.stream.line - self.last_record.0)));
                }
            }
        }
        batch.blocks.extend(self.blocks.drain(..self.blocks.len().min(limit - batch.records.len())));
        batch.skipped_lines += std::mem::take(&mut self.text.skipped);
        !self.is_ended || !self.blocks.is_empty()
    }

    /// The short way for the usual lists, of lines or grids with nothing else in them.
    fn take_plain_grids(&mut self, batch: &mut Batch, limit: usize) -> Result<(), Stop> {
        let is_text = matches!(self.needs.format, Format::Auto | Format::Text) && self.stream.column == 0;
        let is_idle = self.text.is_idle() && !self.json.is_open() && !self.csv.is_open();
        if !is_text || !is_idle || self.needs.originals {
            return Ok(());
        }
        let has_attempts = self.needs.has_attempts();
        loop {
            let (mut unread, mut lines, mut last) = (self.stream.unread(), 0, None);
            let mut room = limit.saturating_sub(batch.records.len() + self.blocks.len());
            while room > 0
                && let Some(plain) = plain::read(unread, !has_attempts, &mut batch.puzzles)
            {
                let line = self.stream.line + lines;
                // It is a record at once, unless that would put it before a block or part it from its attempt.
                if self.blocks.is_empty() && !has_attempts {
                    batch.records.push(Record { line, content: Content::Puzzle, original: None });
                } else if let Some(grid) = batch.puzzles.pop() {
                    self.blocks.push_back(Block::grid(line, Role::Unnamed, Ok(grid.into()), None));
                }
                batch.skipped_lines += u64::from(plain.lines > 1);
                last = Some((plain.lines == 1).then_some(&unread[..plain.length]));
                (unread, lines, room) = (&unread[plain.length..], lines + plain.lines, room - 1);
            }
            let is_used_up = room > 0 && unread.len() < plain::LONGEST;
            if let Some(line) = last {
                self.text.note_record(line.map(<[u8]>::trim_ascii_end));
                self.stream.take_lines(self.stream.unread().len() - unread.len(), lines);
                (self.last_record, self.is_holding) = ((self.stream.line, 0), has_attempts);
            }
            if !is_used_up || !self.stream.read_more()? {
                return Ok(());
            }
            self.stream.may_wait = self.writer == Writer::File;
        }
    }

    /// Takes the next line or value, in the first format that it fits. Returns false at the end.
    fn step(&mut self, limit: usize) -> Result<bool, Stop> {
        let Self { stream, needs, json, csv, text, blocks, .. } = self;
        while stream.tidy()? {
            blocks.extend((stream.line == 1).then(|| Block::other(1, Content::ByteOrderMark)));
        }
        let format = needs.format;
        if stream.byte(0)?.is_none() {
            return Ok(false);
        } else if format == Format::Lines {
            let length = stream.line_end(0)?;
            blocks.push_back(Block::Alone(stream.take_line(length)?.into()));
            return Ok(true);
        }
        let (may_be_json, may_be_csv) =
            (matches!(format, Format::Auto | Format::Json), matches!(format, Format::Auto | Format::Csv));
        let is_taken = !json.is_open() && csv.take_row(stream, needs, text, blocks)?
            || may_be_json && json.take(stream, needs, text, blocks)?
            || may_be_csv && csv.start(stream, needs, text, blocks)?;
        if is_taken {
            // Most lines of a dataset are like the one before.
            while blocks.len() < limit && text.is_idle() && !json.is_open() {
                let is_json = may_be_json && csv.is_empty();
                let block = if is_json { json.flat_object(stream, needs) } else { csv.plain_row(stream) };
                let Some(block) = block else { break };
                blocks.push_back(block);
            }
            return Ok(true);
        }
        let length = stream.line_end(0)?;
        if is_binary(&stream.unread()[..length]) {
            return Err(Stop::Failed(Notice::Binary));
        }
        let line = stream.take_line(length)?;
        if text.line(line, needs, blocks) && may_be_csv {
            csv.note_title(line, needs);
        }
        while blocks.len() < limit && csv.is_empty() && text.take_plain_row(stream, blocks) {}
        Ok(true)
    }

    /// A ninth row may be followed by a tenth, or a puzzle by its solution. But a writer that stops
    /// there wants its answer, and is never kept waiting again. Returns whether it has stopped.
    fn pause(&mut self) -> bool {
        let patience = if let Writer::Pipe(patience) = self.writer { patience } else { PASTE };
        let may_end = self.text.may_end(self.is_holding) && self.stream.unread().is_empty();
        let is_silent = may_end && self.stream.is_silent_for(patience);
        if is_silent {
            self.text.end(&mut self.blocks);
            self.blocks.push_back(Block::Ready(Entry::Pause.into()));
            self.is_holding = false;
            if self.writer != Writer::Person {
                self.writer = Writer::Pipe(Duration::ZERO);
            }
        }
        is_silent
    }

    fn end(&mut self, notice: Option<Notice>) {
        self.text.end(&mut self.blocks);
        let notice = notice.map(|notice| match notice {
            Notice::LongLine if is_binary(self.stream.unread()) => (self.stream.line, Notice::Binary),
            Notice::LongLine | Notice::Binary => (self.stream.line, notice),
            notice => (0, notice),
        });
        if notice.is_none() {
            self.json.end(&self.stream, &mut self.blocks);
        }
        let end = Entry::End { notice, has_text: self.text.has_text };
        self.blocks.push_back(Block::Ready(end.into()));
        self.is_ended = true;
    }
}

/// A NUL alone is a damaged character, and a comment may hold anything.
fn is_binary(line: &[u8]) -> bool {
    has(line, |byte| byte == 0)
        && count(line, |byte| byte < b'\t') > 1
        && !line.trim_ascii_start().starts_with(b"#")
}
