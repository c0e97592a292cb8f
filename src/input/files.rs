//! Opens the files, streams and puzzles that the arguments name, one after the other.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek};
use std::sync::Arc;

use anyhow::ensure;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::block::{Block, Entry};
use super::framer::{Framer, Writer};
use super::record::{Batch, Needs};
use super::relay::Relay;
use super::{characters, fault};
use crate::output::stdio::{self, Typed};

/// The files of one run, in order.
pub struct Files {
    arguments: Vec<OsString>,
    opened: usize,
    current: Option<OpenFile>,
    relay: Relay,
    /// The size of the files that are finished.
    position: u64,
}

struct OpenFile {
    name: Arc<str>,
    framer: Framer,
    /// Another handle on a regular file, to ask how far it is read.
    file: Option<Arc<File>>,
}

impl Files {
    pub fn new(arguments: &[OsString], needs: Needs) -> Self {
        let arguments = if arguments.is_empty() { vec!["-".into()] } else { arguments.to_vec() };
        Self { arguments, opened: 0, current: None, relay: Relay::new(needs), position: 0 }
    }

    pub fn has_stdin(&self) -> bool {
        self.arguments.iter().any(|argument| argument == "-")
    }

    /// A run that read its own answers would never end.
    pub fn refuse_output(&self) -> anyhow::Result<()> {
        for argument in &self.arguments {
            let is_output = metadata(argument).is_some_and(|file| stdio::is_output(&file));
            ensure!(!is_output, "{}: the input file is also the output", name(argument));
        }
        Ok(())
    }

    /// The size in bytes, if all arguments are regular files.
    pub fn size(&self) -> Option<u64> {
        self.arguments
            .iter()
            .map(|argument| metadata(argument).filter(Metadata::is_file).map(|file| file.len()))
            .sum()
    }

    fn open(&self, argument: &OsStr) -> io::Result<OpenFile> {
        let source = |name, text, writer, file| OpenFile {
            name,
            framer: Framer::new(text, writer, self.relay.needs.clone()),
            file,
        };
        if argument == "-" && io::stdin().is_terminal() {
            return Ok(source(name(argument), Box::<Typed>::default(), Writer::Person, None));
        }
        match if argument == "-" { stdio::as_file(io::stdin()) } else { File::open(argument) }.map(Arc::new) {
            Ok(file) if file.metadata().is_ok_and(|file| file.is_file()) => {
                Ok(source(name(argument), decode(file.clone()), Writer::File, Some(file)))
            }
            Ok(stream) => {
                // The decoder waits for three bytes. A writer that waits too may have sent only a line end.
                let mut bytes = BufReader::new(stdio::Blocking(stream));
                let is_short = bytes.fill_buf()?.ends_with(b"\n") && bytes.buffer().len() < 3;
                Ok(source(
                    name(argument),
                    if is_short { Box::new(bytes) } else { decode(bytes) },
                    Writer::PIPE,
                    None,
                ))
            }
            Err(_) if is_meant_as_puzzle(argument.as_encoded_bytes()) => {
                let text = Box::new(io::Cursor::new(argument.as_encoded_bytes().to_vec()));
                Ok(source(format!("<argument {}>", self.opened).into(), text, Writer::File, None))
            }
            Err(error) => Err(error),
        }
    }
}

impl Files {
    pub fn is_finished(&self) -> bool {
        self.current.is_none() && self.opened == self.arguments.len()
    }

    /// Refills `batch` with at most `limit` blocks. Waits for input only while it has none.
    pub fn fill(&mut self, batch: &mut Batch, limit: usize) {
        batch.clear();
        if self.current.is_none()
            && let Some(argument) = self.arguments.get(self.opened)
        {
            self.opened += 1;
            match self.open(argument) {
                Ok(source) => self.current = Some(source),
                Err(error) => {
                    batch.file = name(argument);
                    batch.blocks.push(Block::Ready(
                        Entry::End { notice: Some((0, error.into())), has_text: false }.into(),
                    ));
                }
            }
        }
        if let Some(source) = &mut self.current {
            batch.file = source.name.clone();
            let goes_on = source.framer.fill(batch, limit);
            let read = source.file.as_mut().and_then(|file| file.stream_position().ok()).unwrap_or(0);
            batch.position = self.position + read.saturating_sub(source.framer.stream.unread().len() as u64);
            if !goes_on {
                (self.position, self.current) = (self.position + read, None);
            }
        }
        self.relay.enlist(batch);
    }
}

/// Whether a command-line argument that names no file should be read as input.
pub fn is_meant_as_puzzle(argument: &[u8]) -> bool {
    let text = characters::simplify(argument);
    let cells = characters::count(&text, characters::is_cell);
    cells >= crate::grid::CELLS || cells > 16 && cells * 10 >= text.len() * 9
}

pub fn decode(bytes: impl Read + Send + 'static) -> Box<dyn Read + Send> {
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes))
}

fn metadata(argument: &OsStr) -> Option<Metadata> {
    if argument == "-" {
        stdio::as_file(io::stdin()).ok()?.metadata().ok()
    } else {
        fs::metadata(argument).ok()
    }
}

fn name(argument: &OsStr) -> Arc<str> {
    if argument == "-" { "<stdin>".into() } else { fault::printable(argument.as_encoded_bytes(), 200).into() }
}
