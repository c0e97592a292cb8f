//! Cuts a stream into lines that end in LF, CRLF or CR, and stops at what is not text.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::characters::{count, has, solid_grid};
use super::fault::Notice;
use super::record::{Joint, Original};
use crate::grid::{CELLS, Grid};
use crate::pipeline::lock;

const LONGEST_LINE: usize = 64 << 20;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
    pub ends_in_crlf: bool,
}

impl Line<'_> {
    /// As it was written, but for the LF.
    pub fn with_cr(&self) -> Vec<u8> {
        [self.text, &b"\r"[..self.ends_in_crlf.into()]].concat()
    }

    pub fn original(&self, delimiter: u8) -> Box<Original> {
        Box::new(Original { text: self.with_cr(), joint: Joint::Delimiter(delimiter) })
    }

    pub fn keep(&self) -> KeptLine {
        KeptLine(self.number, self.with_cr())
    }
}

/// A line's number, and its text with any CR.
pub struct KeptLine(u64, Vec<u8>);

impl KeptLine {
    pub fn line(&self) -> Line<'_> {
        let text = self.1.strip_suffix(b"\r");
        Line { number: self.0, text: text.unwrap_or(&self.1), ends_in_crlf: text.is_some() }
    }

    pub fn extend(&mut self, next: Line) {
        self.1.push(b'\n');
        self.1.extend(next.with_cr());
    }
}

pub struct Lines {
    /// Shared with the thread that [`Self::is_silent_for`] may leave waiting.
    reader: Arc<Mutex<BufReader<Box<dyn Read + Send>>>>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread, and its first `scanned` bytes hold no line end.
    start: usize,
    end: usize,
    scanned: usize,
    /// The last line ended in a CR, and its LF may be yet to arrive.
    after_cr: bool,
    /// Hold back such a line, so that `ends_in_crlf` is sure.
    await_lf: bool,
    at_end: bool,
    pub number: u64,
}

impl Lines {
    pub fn new(text: Box<dyn Read + Send>, await_lf: bool) -> Self {
        let (reader, buffer) = (Arc::new(Mutex::new(BufReader::new(text))), vec![0; 1 << 17]);
        Self {
            reader,
            buffer,
            start: 0,
            end: 0,
            scanned: 0,
            after_cr: false,
            await_lf,
            at_end: false,
            number: 0,
        }
    }

    pub fn buffered(&self) -> usize {
        self.end - self.start
    }

    pub fn is_finished(&self) -> bool {
        self.at_end && self.buffered() == 0
    }

    /// Waits for more bytes, or for the end of the stream.
    pub fn read_more(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.buffered());
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        let count = lock(&self.reader).read(&mut self.buffer[self.end..])?;
        (self.end, self.at_end) = (self.end + count, count == 0);
        Ok(())
    }

    /// Whether nothing arrives for so long. A failed read is left for `read_more` to find.
    pub fn is_silent_for(&self, time: Duration) -> bool {
        let (reader, (sender, receiver)) = (self.reader.clone(), mpsc::channel());
        let listen = move || sender.send(lock(&reader).fill_buf().is_ok());
        time.is_zero()
            || thread::Builder::new().spawn(listen).is_err()
            || receiver.recv_timeout(time).is_err()
    }

    /// The next line, if it has arrived and is 81 cells and nothing else, as most are.
    #[inline]
    pub fn next_plain(&mut self) -> Option<Grid> {
        let unread = &self.buffer[self.start..self.end];
        let ending = match unread.get(CELLS..)? {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        let grid = solid_grid(unread)?;
        (self.start, self.number) = (self.start + CELLS + ending, self.number + 1);
        (self.scanned, self.after_cr) = (0, false);
        Some(grid)
    }

    /// The next line, if all of it has arrived.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, Notice> {
        if self.buffered() > 0 && std::mem::take(&mut self.after_cr) && self.buffer[self.start] == b'\n' {
            self.start += 1;
        }
        let unread = &self.buffer[self.start..self.end];
        self.scanned += until_line_end(&unread[self.scanned..]);
        let (mut text, rest) = unread.split_at(self.scanned);
        let ending = match rest {
            _ if text.len() > LONGEST_LINE => {
                return Err(if is_binary(text) { Notice::Binary } else { Notice::LongLine });
            }
            [] if text.is_empty() || !self.at_end => return Ok(None),
            [] => 0,
            [b'\r'] if self.await_lf && !self.at_end => return Ok(None),
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        self.start += std::mem::take(&mut self.scanned) + ending;
        self.after_cr = rest == b"\r";
        // `cat` leaves byte-order marks where it joins files.
        while let Some(rest) = text.strip_prefix("\u{feff}".as_bytes()) {
            text = rest;
        }
        if is_binary(text) {
            return Err(Notice::Binary);
        }
        self.number += 1;
        Ok(Some(Line { number: self.number, text, ends_in_crlf: ending == 2 }))
    }
}

/// A NUL alone is a damaged character, and a comment may hold anything.
fn is_binary(line: &[u8]) -> bool {
    has(line, |byte| byte == 0)
        && count(line, |byte| byte < b'\t') > 1
        && !line.trim_ascii_start().starts_with(b"#")
}

fn until_line_end(bytes: &[u8]) -> usize {
    let is_end = |byte| (byte == b'\n') | (byte == b'\r');
    let clear = 32 * bytes.as_chunks::<32>().0.iter().take_while(|chunk| !has(*chunk, is_end)).count();
    bytes[clear..].iter().position(|&byte| is_end(byte)).map_or(bytes.len(), |offset| clear + offset)
}
