//! The bytes of one file that are not yet taken. It knows where lines end, and nothing of Sudoku.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use memchr::{memchr_iter, memchr2, memrchr2};

use super::fault::Notice;

pub const LONGEST_LINE: usize = 64 << 20;

/// A writer that sends nothing for so long is taken to wait for its answer.
const PATIENCE: Duration = Duration::from_millis(250);
const NO_PANIC: &str = "reading does not panic";

#[derive(Clone, Copy, PartialEq)]
pub enum InputKind {
    File,
    Pipe,
    Terminal,
}

/// Where a line starts and ends among the unread bytes, and where the next starts.
#[derive(Clone, Copy)]
pub struct LineSpan {
    pub start: usize,
    pub end: usize,
    pub next: usize,
}

pub struct Stream<'a> {
    /// Shared with the thread that [`Self::is_silent`] may leave waiting.
    source: Arc<Mutex<BufReader<Box<dyn Read + Send>>>>,
    pub kind: InputKind,
    before_waiting: &'a dyn Fn(),
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread.
    start: usize,
    end: usize,
    is_at_end: bool,
    was_silent: bool,
    is_after_cr: bool,
    /// Why the file ends early.
    pub failure: Option<Notice>,
    /// The line of the first unread byte, from 1, and how many bytes of the line and of the file are taken.
    pub line: u64,
    pub column: usize,
    pub position: u64,
}

impl<'a> Stream<'a> {
    pub fn new(source: Box<dyn Read + Send>, kind: InputKind, before_waiting: &'a dyn Fn()) -> Self {
        Self {
            source: Arc::new(Mutex::new(BufReader::new(source))),
            kind,
            before_waiting,
            buffer: vec![0; 1 << 17],
            start: 0,
            end: 0,
            is_at_end: false,
            was_silent: false,
            is_after_cr: false,
            failure: None,
            line: 1,
            column: 0,
            position: 0,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Some unread bytes as text.
    #[inline]
    pub fn text(&self, place: Range<usize>) -> Cow<'_, str> {
        let bytes = &self.unread()[place];
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    /// Waits for more bytes. Returns false at the end of the file.
    fn read_more(&mut self) -> bool {
        if self.is_at_end {
            return false;
        } else if self.kind != InputKind::File {
            (self.before_waiting)();
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        } else if self.end == self.buffer.len() {
            self.buffer.resize(self.end + self.end.min(8 << 20), 0);
        }
        let outcome = self.source.lock().expect(NO_PANIC).read(&mut self.buffer[self.end..]);
        let count = outcome.map_err(|error| self.failure = Some(error.into())).unwrap_or(0);
        self.end += count;
        self.is_at_end = count == 0;
        self.was_silent = false;
        count > 0
    }

    /// Whether the writer sends nothing more for a while.
    pub fn is_silent(&mut self) -> bool {
        if self.kind != InputKind::File && !self.is_at_end && !self.was_silent {
            (self.before_waiting)();
            let source = self.source.clone();
            let (sender, receiver) = mpsc::channel();
            let listen = move || sender.send(source.lock().expect(NO_PANIC).fill_buf().is_ok());
            self.was_silent =
                thread::Builder::new().spawn(listen).is_err() || receiver.recv_timeout(PATIENCE).is_err();
        }
        self.was_silent
    }

    /// An unread byte, unless the file ends before it.
    #[inline]
    pub fn byte(&mut self, at: usize) -> Option<u8> {
        while at >= self.end - self.start && self.read_more() {}
        self.unread().get(at).copied()
    }

    /// The first place from `at` on that holds none of these bytes.
    #[inline]
    pub fn pass(&mut self, mut at: usize, bytes: &[u8]) -> usize {
        while at <= LONGEST_LINE && self.byte(at).is_some_and(|byte| bytes.contains(&byte)) {
            at += 1;
        }
        at
    }

    /// The line that starts at `start`, unless the file ends before it.
    #[inline]
    pub fn line_at(&mut self, start: usize) -> Option<LineSpan> {
        let mut end = start;
        loop {
            let found = memchr2(b'\n', b'\r', &self.unread()[end..]);
            end = found.map_or(self.unread().len(), |offset| end + offset);
            if end - start > LONGEST_LINE {
                self.failure =
                    Some(if self.unread().contains(&0) { Notice::Binary } else { Notice::LongLine });
                self.is_at_end = true;
                return None;
            } else if found.is_some() {
                break;
            } else if !self.read_more() {
                return (end > start).then_some(LineSpan { start, end, next: end });
            }
        }
        if self.unread()[end..] == *b"\r" && !self.is_silent() {
            self.read_more();
        }
        Some(LineSpan {
            start,
            end,
            next: end + if self.unread()[end..].starts_with(b"\r\n") { 2 } else { 1 },
        })
    }

    /// Takes the LF of a CRLF that came late, and a byte-order mark, which `cat` leaves wherever it joins
    /// files. Returns whether there was a mark.
    #[inline]
    pub fn start_line(&mut self) -> bool {
        if self.is_after_cr && self.byte(0) == Some(b'\n') {
            self.take_lines(1, 0);
        }
        let is_mark = "\u{feff}".bytes().enumerate().all(|(at, byte)| self.byte(at) == Some(byte));
        if is_mark {
            self.take_lines(3, 0);
        }
        is_mark
    }

    /// The line of an unread byte, and how many bytes of that line come before it.
    pub fn place(&self, at: usize) -> (u64, usize) {
        let before = &self.unread()[..at];
        let Some(last) = memrchr2(b'\n', b'\r', before) else { return (self.line, self.column + at) };
        (self.line + memchr_iter(before[last], before).count() as u64, at - last - 1)
    }

    pub fn take(&mut self, length: usize) {
        let (line, column) = self.place(length);
        self.take_lines(length, line - self.line);
        self.column = column;
    }

    /// Takes so many bytes, which are so many whole lines.
    #[inline]
    pub fn take_lines(&mut self, length: usize, lines: u64) {
        self.is_after_cr = self.unread()[..length].last().map_or(self.is_after_cr, |&last| last == b'\r');
        self.start += length;
        self.position += length as u64;
        self.line += lines;
        self.column = 0;
    }
}
