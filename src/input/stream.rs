//! The bytes of one stream that are not yet taken. It knows where lines end, and nothing of Sudoku.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use memchr::{memchr2, memchr3, memrchr2};

use super::characters::count;
use super::fault::Notice;

/// The most bytes that a line or a JSON record may have.
pub const LONGEST: usize = 64 << 20;

/// Why no more bytes can be looked at.
pub enum Stop {
    /// They have not arrived, and may not be waited for. Nothing is taken, so the step can be repeated.
    Dry,
    Failed(Notice),
}

/// A line, or the lines of one record.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
    pub ending: &'static str,
}

pub struct Stream {
    /// Shared with the thread that [`Self::is_silent_for`] may leave waiting.
    reader: Arc<Mutex<BufReader<Box<dyn Read + Send>>>>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread.
    start: usize,
    end: usize,
    is_at_end: bool,
    pub may_wait: bool,
    /// Wait for the byte after a CR, so that a line's ending is sure.
    awaits_lf: bool,
    /// The line of the first unread byte, from 1, and how many bytes of that line are taken.
    pub line: u64,
    pub column: usize,
    /// That of the last line. An unfinished line is taken to end so too.
    ending: &'static str,
}

impl Stream {
    pub fn new(text: Box<dyn Read + Send>, awaits_lf: bool) -> Self {
        let (reader, buffer) = (Arc::new(Mutex::new(BufReader::new(text))), vec![0; 1 << 17]);
        let (start, end, line, column) = (0, 0, 1, 0);
        Self {
            reader,
            buffer,
            start,
            end,
            is_at_end: false,
            may_wait: true,
            awaits_lf,
            line,
            column,
            ending: "\n",
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Adds to the unread bytes. Returns false at the end of the stream.
    pub fn read_more(&mut self) -> Result<bool, Stop> {
        if self.is_at_end || !self.may_wait {
            return if self.is_at_end { Ok(false) } else { Err(Stop::Dry) };
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end + self.end.min(LONGEST / 8), 0);
        }
        let count = self.reader.lock().expect("no thread has panicked").read(&mut self.buffer[self.end..])?;
        (self.end, self.is_at_end) = (self.end + count, count == 0);
        Ok(count > 0)
    }

    /// Whether nothing arrives for so long. A failed read is left for `read_more` to find.
    pub fn is_silent_for(&self, time: Duration) -> bool {
        let (reader, (sender, receiver)) = (self.reader.clone(), mpsc::channel());
        let listen = move || sender.send(reader.lock().expect("no thread has panicked").fill_buf().is_ok());
        time.is_zero()
            || thread::Builder::new().spawn(listen).is_err()
            || receiver.recv_timeout(time).is_err()
    }

    /// An unread byte, unless the stream ends before it.
    #[inline]
    pub fn byte(&mut self, at: usize) -> Result<Option<u8>, Stop> {
        while at >= self.end - self.start && self.read_more()? {}
        Ok(self.unread().get(at).copied())
    }

    /// The first place from `at` on that holds none of these bytes.
    #[inline]
    pub fn pass(&mut self, mut at: usize, bytes: &[u8]) -> Result<usize, Stop> {
        while at <= LONGEST && self.byte(at)?.is_some_and(|byte| bytes.contains(&byte)) {
            at += 1;
        }
        Ok(at)
    }

    /// Where the line ends that the byte at `at` is in.
    #[inline]
    pub fn line_end(&mut self, at: usize) -> Result<usize, Stop> {
        self.line_end_or(b'\n', at)
    }

    /// Where that line ends, or has this byte.
    #[inline]
    pub fn line_end_or(&mut self, byte: u8, mut at: usize) -> Result<usize, Stop> {
        loop {
            let found = memchr3(b'\n', b'\r', byte, &self.unread()[at..]);
            at = found.map_or(self.unread().len(), |offset| at + offset);
            if at > LONGEST {
                return Err(Stop::Failed(Notice::LongLine));
            } else if found.is_some() || !self.read_more()? {
                return Ok(at);
            }
        }
    }

    /// The line ending at this place, or else that of the last line.
    #[inline]
    pub fn ending_at(&mut self, at: usize) -> Result<&'static str, Stop> {
        if self.awaits_lf && self.byte(at)? == Some(b'\r') {
            self.byte(at + 1)?;
        }
        Ok(match self.unread().get(at..) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            Some([b'\n', ..]) => "\n",
            _ => self.ending,
        })
    }

    /// Takes the LF of a CRLF that came late, and a byte-order mark, which `cat` leaves wherever it
    /// joins files. Returns whether there was a mark.
    #[inline]
    pub fn tidy(&mut self) -> Result<bool, Stop> {
        if self.ending == "\r" && self.column == 0 && self.byte(0)? == Some(b'\n') {
            (self.start, self.ending) = (self.start + 1, "\r\n");
        }
        let is_mark =
            self.byte(0)? == Some(0xef) && self.byte(1)? == Some(0xbb) && self.byte(2)? == Some(0xbf);
        self.start += 3 * usize::from(is_mark);
        Ok(is_mark)
    }

    /// Takes so many bytes, and the line ending after them.
    #[inline]
    pub fn take_line(&mut self, length: usize) -> Result<Line<'_>, Stop> {
        self.ending = self.ending_at(length)?;
        let (start, Line { number, ending, .. }) = (self.start, self.take(length));
        self.start = self.end.min(self.start + ending.len());
        (self.line, self.column) = (self.line + 1, 0);
        Ok(Line { number, text: &self.buffer[start..start + length], ending })
    }

    /// Takes so many bytes.
    #[inline]
    pub fn take(&mut self, length: usize) -> Line<'_> {
        let (text, number) = (&self.buffer[self.start..self.start + length], self.line);
        (self.start, self.column) = (self.start + length, self.column + length);
        if let Some(last) = memrchr2(b'\n', b'\r', text) {
            self.line += count(text, |byte| byte == text[last]) as u64;
            self.column = length - last - 1;
        }
        Line { number, text, ending: self.ending }
    }

    /// Takes the next line, if all of it has arrived and it is `wanted`.
    #[inline]
    pub fn take_line_if(&mut self, wanted: impl FnOnce(&[u8]) -> bool) -> Option<Line<'_>> {
        let unread = &self.buffer[self.start..self.end];
        let (text, rest) = unread.split_at(memchr2(b'\n', b'\r', unread)?);
        let ending = ["\n", "\r\n"].into_iter().find(|ending| rest.starts_with(ending.as_bytes()))?;
        if self.column > 0 || !wanted(text) {
            return None;
        }
        (self.start, self.line, self.ending) =
            (self.start + text.len() + ending.len(), self.line + 1, ending);
        Some(Line { number: self.line - 1, text, ending })
    }

    /// Takes so many bytes, which are so many whole lines.
    #[inline]
    pub fn take_lines(&mut self, length: usize, lines: u64) {
        (self.start, self.line) = (self.start + length, self.line + lines);
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.into())
    }
}
