//! From the command's arguments to batches of puzzles, each with its file and line.
//!
//! Bytes become lines in [`lines`], a line's words and fields are found in [`fields`], what the
//! line is meant to be is decided in [`layout`] with the help of [`shapes`], and rows are put
//! together in [`rows`]. [`parser`] runs those steps over one file, or takes a [`shortcut`].

mod fault;
mod fields;
mod layout;
mod lines;
mod parser;
mod rows;
mod shapes;
mod shortcut;
#[cfg(test)]
mod tests;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek};
use std::sync::Arc;

use crate::grid::Grid;
use crate::pipeline::Source;
use crate::stdio;
pub use fault::{Fault, FileFault};
pub use fields::is_meant_as_puzzle;
use parser::Parser;
use rows::Pace;

/// Where a puzzle stood, and why it could not be read if so.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub line: u64,
    pub fault: Option<Box<Fault>>,
    /// The line as it was written, if that was asked for and the line is this record's alone.
    pub text: Option<Box<[u8]>>,
}

/// Consecutive puzzles of one file.
#[derive(Default)]
pub struct Batch {
    pub file: Arc<str>,
    pub records: Vec<Record>,
    /// One for each record that has no fault.
    pub puzzles: Vec<Grid>,
    /// What ended the file after these records, unless it ended well or goes on.
    pub ending: Option<FileFault>,
    /// The bytes of the named files that are done after this batch.
    pub position: u64,
}

impl Batch {
    fn push(&mut self, line: u64, puzzle: Result<Grid, Fault>, text: Option<Box<[u8]>>) {
        self.puzzles.extend(puzzle.as_ref().ok());
        self.records.push(Record { line, fault: puzzle.err().map(Box::new), text });
    }

    #[inline]
    fn push_cells(&mut self, line: u64, cells: &[u8; 81]) {
        self.puzzles.push(Grid::from_text(cells));
        self.records.push(Record { line, fault: None, text: None });
    }

    /// Moves some records to the end of `other`.
    fn hand_over(&mut self, range: std::ops::Range<usize>, other: &mut Self) {
        let puzzles =
            |end| self.records[..end].iter().filter(|record: &&Record| record.fault.is_none()).count();
        if !range.is_empty() {
            other.puzzles.extend(self.puzzles.drain(puzzles(range.start)..puzzles(range.end)));
            other.records.extend(self.records.drain(range));
        }
    }
}

/// What a command needs besides the puzzles.
#[derive(Clone, Default)]
pub struct Needs {
    /// The text of each record.
    pub originals: bool,
}

/// The files of one run, in order.
pub struct Input {
    arguments: std::vec::IntoIter<OsString>,
    opened: usize,
    current: Option<OpenFile>,
    keep_text: bool,
    /// The size of the files that are finished.
    position: u64,
}

struct OpenFile {
    name: Arc<str>,
    parser: Parser,
    /// Another handle on a regular file, to ask how far it is read.
    file: Option<Arc<File>>,
}

impl Input {
    pub fn new(arguments: &[OsString], needs: Needs) -> Self {
        let arguments = if arguments.is_empty() { vec!["-".into()] } else { arguments.to_vec() };
        Self {
            arguments: arguments.into_iter(),
            opened: 0,
            current: None,
            keep_text: needs.originals,
            position: 0,
        }
    }

    /// Whether a person is going to type or paste puzzles.
    pub fn is_typed(&self) -> bool {
        self.arguments.as_slice().iter().any(|argument| argument == "-") && io::stdin().is_terminal()
    }

    /// A run that read its own answers would never end.
    pub fn refuse_output(&self) -> anyhow::Result<()> {
        for argument in self.arguments.as_slice() {
            let file = if argument == "-" {
                stdio::as_file(io::stdin()).and_then(|file| file.metadata())
            } else {
                fs::metadata(argument)
            };
            let name = if argument == "-" { "<stdin>".into() } else { file_name(argument) };
            anyhow::ensure!(
                !file.is_ok_and(|file| stdio::is_output(&file)),
                "{name}: the input file is also the output"
            );
        }
        Ok(())
    }

    /// The size in bytes, if all arguments are regular files.
    pub fn size(&self) -> Option<u64> {
        let size = |path| {
            fs::metadata(path).ok().filter(|file| path != "-" && file.is_file()).map(|file| file.len())
        };
        self.arguments.as_slice().iter().map(size).sum()
    }

    fn open(&self, argument: &OsStr) -> io::Result<OpenFile> {
        let source = |name, bytes: Box<dyn Read + Send>, pace, file| OpenFile {
            name,
            parser: Parser::new(bytes, pace, self.keep_text),
            file,
        };
        if argument == "-" {
            let pace = if io::stdin().is_terminal() { Pace::Terminal } else { Pace::Pipe };
            return Ok(source("<stdin>".into(), Box::new(stdio::Blocking(io::stdin())), pace, None));
        }
        match File::open(argument).map(Arc::new) {
            Ok(file) if file.metadata()?.is_file() => {
                Ok(source(file_name(argument), Box::new(file.clone()), Pace::File, Some(file)))
            }
            Ok(stream) => Ok(source(file_name(argument), Box::new(stream), Pace::Pipe, None)),
            Err(_) if is_meant_as_puzzle(argument.as_encoded_bytes()) => {
                let text = io::Cursor::new(argument.as_encoded_bytes().to_vec());
                Ok(source(format!("<argument {}>", self.opened).into(), Box::new(text), Pace::File, None))
            }
            Err(error) => Err(error),
        }
    }
}

impl Source for Input {
    type Batch = Batch;

    fn is_finished(&self) -> bool {
        self.current.is_none() && self.arguments.len() == 0
    }

    /// Refills `batch` with at most `limit` puzzles. Waits for input only while it has none.
    fn fill(&mut self, batch: &mut Batch, limit: usize) {
        batch.records.clear();
        batch.puzzles.clear();
        batch.ending = None;
        if self.current.is_none()
            && let Some(argument) = self.arguments.next()
        {
            self.opened += 1;
            match self.open(&argument) {
                Ok(source) => self.current = Some(source),
                Err(error) => (batch.file, batch.ending) = (file_name(&argument), Some(error.into())),
            }
        }
        let Some(source) = &mut self.current else { return };
        batch.file = source.name.clone();
        let goes_on = source.parser.fill(batch, limit);
        let read = source.file.as_mut().and_then(|file| file.stream_position().ok()).unwrap_or(0);
        batch.position = self.position + read.saturating_sub(source.parser.unparsed_bytes() as u64);
        if !goes_on {
            self.position += read;
            self.current = None;
        }
    }
}

fn file_name(argument: &OsStr) -> Arc<str> {
    fault::printable(argument.as_encoded_bytes(), 200).into()
}
