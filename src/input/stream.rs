//! The bytes of one file that are not yet taken. It knows where lines end, and nothing of Sudoku.

use std::borrow::Cow;
use std::io::{self, Read};
use std::mem;
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use memchr::{memchr_iter, memchr2, memrchr2};

use super::fault::Notice;

pub const LONGEST_LINE: usize = 64 << 20;

/// A writer that sends nothing for so long is taken to wait for its answer.
pub const PATIENCE: Duration = Duration::from_millis(250);

/// A pipe holds about so many bytes.
const CHUNK: usize = 1 << 16;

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
    source: Box<dyn Read + Send>,
    /// What a thread has read ahead from the source. Only so can a pipe be asked what has arrived.
    chunks: Option<Receiver<io::Result<Vec<u8>>>>,
    pub kind: InputKind,
    before_waiting: Box<dyn Fn() + 'a>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread.
    start: usize,
    end: usize,
    is_at_end: bool,
    is_after_cr: bool,
    /// Why the file ends early.
    pub failure: Option<Notice>,
    /// The line of the first unread byte, from 1, and how many bytes of the line and of the file are taken.
    pub line: u64,
    pub column: usize,
    pub position: u64,
}

impl<'a> Stream<'a> {
    pub fn new(source: Box<dyn Read + Send>, kind: InputKind, before_waiting: Box<dyn Fn() + 'a>) -> Self {
        Self {
            source,
            chunks: None,
            kind,
            before_waiting,
            buffer: vec![0; 2 * CHUNK],
            start: 0,
            end: 0,
            is_at_end: false,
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
        self.read_within(Duration::MAX) && !self.is_at_end
    }

    /// Takes in more bytes, or the end of the file. Returns false if the writer sends nothing in this time.
    fn read_within(&mut self, patience: Duration) -> bool {
        if self.is_at_end {
            return true;
        }
        self.make_room();
        // A short input is not worth a thread.
        let is_short = self.chunks.is_none() && self.position + (self.end as u64) < 4096;
        let outcome = if self.kind == InputKind::File {
            self.source.read(&mut self.buffer[self.end..])
        } else if is_short && patience == Duration::MAX {
            (self.before_waiting)();
            self.source.read(&mut self.buffer[self.end..])
        } else if is_short && patience.is_zero() {
            return false;
        } else if let Some(outcome) = self.receive(patience) {
            outcome
        } else {
            return false;
        };
        let count = outcome.map_err(|error| self.failure = Some(error.into())).unwrap_or(0);
        self.end += count;
        self.is_at_end = count == 0;
        true
    }

    fn make_room(&mut self) {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.buffer.len() < self.end + CHUNK {
            let more = CHUNK.max(self.end / 4);
            self.buffer.reserve_exact(more);
            self.buffer.resize(self.buffer.len() + more, 0);
        }
    }

    /// Copies the next chunk to the buffer. What has been read so far is handed over only before a wait.
    fn receive(&mut self, patience: Duration) -> Option<io::Result<usize>> {
        let source = &mut self.source;
        let chunks =
            self.chunks.get_or_insert_with(|| read_ahead(mem::replace(source, Box::new(io::empty()))));
        let wait = |_| {
            (self.before_waiting)();
            chunks.recv_timeout(patience)
        };
        let chunk = match chunks.try_recv().or_else(wait) {
            Ok(chunk) => chunk,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => {
                Err(io::Error::other("no thread could be started to read it"))
            }
        };
        Some(chunk.and_then(|chunk| chunk.as_slice().read(&mut self.buffer[self.end..])))
    }

    /// Whether the writer falls silent for this long before it has sent a whole line.
    pub fn is_silent(&mut self, patience: Duration) -> bool {
        let mut at = 0;
        while !self.is_at_end && at < LONGEST_LINE && memchr2(b'\n', b'\r', &self.unread()[at..]).is_none() {
            at = self.unread().len();
            if !self.read_within(patience) {
                return true;
            }
        }
        false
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
        if self.unread()[end..] == *b"\r" {
            self.read_within(PATIENCE);
        }
        let ending = if self.unread()[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(LineSpan { start, end, next: end + ending })
    }

    /// The next line with its ending, if that is an LF which is at hand.
    pub fn arrived_line(&self) -> Option<&[u8]> {
        let end = memchr2(b'\n', b'\r', self.unread())?;
        let last = end + usize::from(self.unread()[end] == b'\r');
        self.unread().get(..=last).filter(|line| line.ends_with(b"\n"))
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

/// Reads on another thread, up to a mebibyte ahead. The last chunk is empty or an error.
fn read_ahead(mut source: Box<dyn Read + Send>) -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    let mut buffer = vec![0; CHUNK];
    // If the thread cannot start, the channel is closed, and its reader reports that.
    let _ = thread::Builder::new().spawn(move || {
        loop {
            let chunk = source.read(&mut buffer).map(|count| buffer[..count].to_vec());
            let is_last = !chunk.as_ref().is_ok_and(|chunk| !chunk.is_empty());
            if sender.send(chunk).is_err() || is_last {
                break;
            }
        }
    });
    receiver
}
