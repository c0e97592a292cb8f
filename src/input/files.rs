//! Opens the files, streams and puzzles that the arguments name.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, IsTerminal, Read};
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::cells::{count, is_cell, plain};
use super::fault::{Fault, printable};
use super::record::InputFormat;
use super::stream::InputKind;
use super::text::words::stand_in;
use super::typing::Keyboard;
use crate::grid::CELLS;
use crate::platform;

pub struct Source {
    pub name: String,
    pub text: Box<dyn Read + Send>,
    pub kind: InputKind,
}

impl Source {
    /// `number` is the argument's place, from 1.
    pub fn open(argument: &OsStr, number: usize, format: InputFormat) -> io::Result<Self> {
        if argument == "-" {
            return Self::of(argument, platform::stdin()?, format);
        }
        match File::open(argument) {
            Ok(file) => Self::of(argument, file, format),
            Err(_) if is_meant_as_puzzle(argument.as_encoded_bytes()) => {
                Ok(Self::in_memory(format!("<argument {number}>"), argument.as_encoded_bytes().to_vec()))
            }
            Err(error) => Err(error),
        }
    }

    fn of(
        argument: &OsStr,
        file: impl Read + IsTerminal + Send + 'static,
        from: InputFormat,
    ) -> io::Result<Self> {
        let name = name(argument);
        let kind = if file.is_terminal() { InputKind::Terminal } else { InputKind::Pipe };
        if kind == InputKind::Pipe && metadata(argument).is_some_and(|file| file.is_file()) {
            return Ok(Self { name, text: decode(file), kind: InputKind::File });
        }
        let mut bytes = Waiting::buffered(file);
        if kind == InputKind::Terminal && matches!(from, InputFormat::Auto | InputFormat::Text) {
            return Ok(Self { name, text: Box::new(Keyboard::new(bytes)), kind });
        }
        // The decoder waits for three bytes. A writer that waits too may have sent only a line end.
        let is_short = bytes.fill_buf()?.ends_with(b"\n") && bytes.buffer().len() < 3;
        Ok(Self { name, text: if is_short { Box::new(bytes) } else { decode(bytes) }, kind })
    }

    pub fn in_memory(name: String, text: Vec<u8>) -> Self {
        Self { name, text: Box::new(Cursor::new(text)), kind: InputKind::File }
    }
}

pub fn decode(bytes: impl Read + Send + 'static) -> Box<dyn Read + Send> {
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes))
}

/// A stream that waits, even if another program has left it in non-blocking mode.
pub struct Waiting<F> {
    is_terminal: bool,
    has_ended: bool,
    file: F,
}

impl<F: Read + IsTerminal> Waiting<F> {
    pub fn buffered(file: F) -> BufReader<Self> {
        BufReader::new(Self { is_terminal: file.is_terminal(), has_ended: false, file })
    }
}

impl<F: Read> Read for Waiting<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended {
            match self.file.read(buffer) {
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    thread::sleep(Duration::from_millis(1));
                }
                Err(error) => return Err(error),
                Ok(count) => {
                    // At a terminal, a read that ends in no line end is ended by Ctrl-D. One is enough.
                    self.has_ended = self.is_terminal && !matches!(buffer[..count], [.., b'\n' | b'\r']);
                    return Ok(count);
                }
            }
        }
        Ok(0)
    }
}

/// Whether a command-line argument that names no file should be read as input.
pub fn is_meant_as_puzzle(argument: &[u8]) -> bool {
    let text = plain(&String::from_utf8_lossy(argument)).replace(' ', "");
    let cells = count(&text, is_cell);
    cells >= CELLS
        || cells > 16 && cells * 10 >= text.len() * 9
        || matches!(stand_in(&text), Some(Fault::Foreign(_)))
}

pub fn metadata(argument: &OsStr) -> Option<Metadata> {
    if argument == "-" { platform::stdin_metadata() } else { fs::metadata(argument).ok() }
}

pub fn name(argument: &OsStr) -> String {
    if argument == "-" { "<stdin>".into() } else { printable(argument.as_encoded_bytes(), 200) }
}
