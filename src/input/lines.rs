//! Cuts a stream into lines that end in LF, CRLF or CR, and stops at what is not text.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::FileFault;
use super::fields::are_cells;
use crate::grid::CELLS;

pub const LONGEST_LINE: usize = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
    pub ends_in_crlf: bool,
}

pub struct Lines {
    reader: DecodeReaderBytes<Box<dyn Read + Send>, Vec<u8>>,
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
    number: u64,
}

impl Lines {
    pub fn new(bytes: Box<dyn Read + Send>, await_lf: bool) -> Self {
        let reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let buffer = vec![0; 1 << 17];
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
    pub fn read_more(&mut self) -> Result<(), FileFault> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.buffered());
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.at_end = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// The next line, if it has arrived and is 81 cells and nothing else, as most are.
    #[inline]
    pub fn next_plain(&mut self) -> Option<(u64, &[u8; CELLS])> {
        let (cells, rest) = self.buffer[self.start..self.end].split_first_chunk()?;
        let ending = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        if !are_cells(cells) {
            return None;
        }
        self.start += CELLS + ending;
        self.number += 1;
        (self.scanned, self.after_cr) = (0, false);
        Some((self.number, cells))
    }

    /// The next line, if all of it has arrived.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, FileFault> {
        if self.buffered() > 0 && std::mem::take(&mut self.after_cr) && self.buffer[self.start] == b'\n' {
            self.start += 1;
        }
        let unread = &self.buffer[self.start..self.end];
        let line = self.number + 1;
        let length = loop {
            self.scanned += until_control(&unread[self.scanned..]);
            match unread.get(self.scanned) {
                _ if self.scanned > LONGEST_LINE => return Err(FileFault::LongLine { line }),
                Some(b'\n' | b'\r') | None => break self.scanned,
                Some(0) if !is_comment(&unread[..self.scanned]) => return Err(FileFault::Binary { line }),
                Some(_) => self.scanned += 1,
            }
        };
        let ending = match &unread[length..] {
            [] if length == 0 || !self.at_end => return Ok(None),
            [] => 0,
            [b'\r'] if self.await_lf && !self.at_end => return Ok(None),
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        self.after_cr = unread[length..] == *b"\r";
        self.start += length + ending;
        (self.number, self.scanned) = (line, 0);
        Ok(Some(Line { number: line, text: without_marks(&unread[..length]), ends_in_crlf: ending == 2 }))
    }
}

pub fn is_comment(line: &[u8]) -> bool {
    without_marks(line).trim_ascii_start().starts_with(b"#")
}

/// Strips the byte-order marks that `cat` leaves where it joins files.
fn without_marks(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix(BYTE_ORDER_MARK) {
        line = rest;
    }
    line
}

/// The number of bytes before the first that may be a NUL, LF or CR.
fn until_control(bytes: &[u8]) -> usize {
    let is_control = |byte: &u8| *byte <= b'\r';
    // A chunk is tested without branches, which lets the compiler use vector instructions.
    let is_clear = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |found, byte| found | is_control(byte));
    let clear = 16 * bytes.as_chunks().0.iter().take_while(is_clear).count();
    bytes[clear..].iter().position(is_control).map_or(bytes.len(), |offset| clear + offset)
}
