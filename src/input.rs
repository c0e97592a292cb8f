//! From the command's arguments to batches of records, each with its file and line.
//!
//! Answer N must belong to puzzle N. So one rule outranks the others: exit 0 means that every puzzle was
//! answered, and none that the user did not pose. Three decisions keep it:
//!
//! 1. A file has one format, which [`formats`] tells from its start.
//! 2. A file has one puzzle field and one graded field, which [`choice`] picks.
//! 3. Text is passed over only if [`skipped`] finds no grid in it.
//!
//! ```text
//! bytes    ->  a format  ->  named fields  ->  the chosen fields  ->  batches
//! files        text          fields            choice                 batches
//! stream       table         names             builder
//!              json
//! ```

mod arrays;
mod attempt;
mod batches;
mod builder;
mod cells;
mod choice;
mod fault;
mod fields;
mod files;
mod formats;
mod json;
mod names;
mod reader;
mod record;
mod skipped;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod typing;

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::Metadata;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc;
use std::{mem, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::grid::Grid;
pub use attempt::Attempt;
use batches::{Answers, Batches, HandOver};
use builder::RecordBuilder;
pub use cells::{Reading, is_blank};
use files::Source;
pub use files::{Waiting, is_meant_as_puzzle};
pub use json::has_key;
use names::Columns;
use reader::Reader;
pub use record::{Batch, Content, InputFormat, Original, ReadOptions, Record, RecordKind, SecondGrid};
use stream::Stream;
pub use typing::Keyboard;

/// All that a run reads.
pub struct Input {
    arguments: Vec<OsString>,
    /// The file whose records are the attempts.
    answers: Option<OsString>,
    options: ReadOptions,
}

impl Input {
    pub fn new(arguments: &[OsString], answers: Option<OsString>, options: ReadOptions) -> Result<Self> {
        let arguments = if arguments.is_empty() { vec!["-".into()] } else { arguments.to_vec() };
        let is_shared = answers.as_ref().is_some_and(|file| file == "-" && arguments.contains(file));
        ensure!(!is_shared, "the puzzles and the answers cannot both come from stdin");
        Ok(Self { arguments, answers, options })
    }

    /// Whether a person is going to type or paste grids.
    pub fn is_typed(&self) -> bool {
        self.arguments.iter().chain(&self.answers).any(|file| file == "-") && io::stdin().is_terminal()
    }

    /// The name of the first file of a kind.
    pub fn find(&self, kind: impl Fn(&Metadata) -> bool) -> Option<String> {
        let mut all = self.answers.iter().chain(&self.arguments);
        all.find(|file| files::metadata(file).is_some_and(|file| kind(&file))).map(|file| files::name(file))
    }

    /// The size in bytes, if all arguments are regular files.
    pub fn size(&self) -> Option<u64> {
        self.arguments.iter().map(|file| Some(files::metadata(file).filter(Metadata::is_file)?.len())).sum()
    }

    /// Reads all records, in batches of which the first has at most `size`.
    pub fn read(mut self, size: usize, hand_over: HandOver) {
        let mut batches = Batches::new(size, hand_over, &self.options);
        if let Some(file) = self.answers {
            let (sender, receiver) = mpsc::sync_channel(1);
            let name = files::name(&file).into();
            batches.answers = Some(Answers { batches: receiver, file: name, waiting: [].into(), count: 0 });
            let columns = Columns { puzzle: None, attempt: self.options.columns.attempt.take() };
            let ReadOptions { format, second_grid, .. } = self.options;
            let options =
                ReadOptions { format, second_grid, columns, are_answers: true, ..ReadOptions::default() };
            let answers = Self { arguments: vec![file], answers: None, options };
            thread::spawn(move || {
                answers.read(size, &mut |batch| sender.send(mem::take(batch)).map_or(size, |()| size))
            });
            self.options.second_grid = SecondGrid::None;
        }
        let batches = RefCell::new(batches);
        for (argument, number) in self.arguments.iter().zip(1..) {
            match Source::open(argument, number, self.options.format) {
                Ok(source) => {
                    if !read_file(source, &self.options, &batches) {
                        break;
                    }
                }
                Err(error) => {
                    let mut batches = batches.borrow_mut();
                    batches.batch.file = files::name(argument).into();
                    batches.notice(0, error.into());
                }
            }
            batches.borrow_mut().flush();
        }
        batches.borrow_mut().finish();
    }
}

/// Returns whether the run goes on.
fn read_file<'a>(source: Source, options: &'a ReadOptions, batches: &'a RefCell<Batches<'a>>) -> bool {
    batches.borrow_mut().batch.file = source.name.into();
    let flush = move || batches.borrow_mut().flush();
    let stream = Stream::new(source.text, source.kind, Box::new(flush));
    formats::read(Reader { stream, records: RecordBuilder::new(options, batches) })
}

/// All the records of a short text, in one batch.
fn read_text(name: &str, text: Vec<u8>, options: &ReadOptions) -> Batch {
    let hand_over = &mut |_: &mut Batch| usize::MAX;
    let batches = RefCell::new(Batches::new(usize::MAX, hand_over, options));
    read_file(Source::in_memory(name.to_owned(), text), options, &batches);
    mem::take(&mut batches.borrow_mut().batch)
}

/// The file of `generate --pattern`: one grid in any layout, in which an `x` is a given and no blank.
pub fn read_pattern(path: &Path) -> Result<Grid> {
    let name = files::name(path.as_os_str());
    let mut text = Vec::new();
    // The file may be endless.
    Source::open(path.as_os_str(), 1, InputFormat::Auto)
        .and_then(|file| file.text.take(1 << 20).read_to_end(&mut text))
        .context(name.clone())?;
    let text = text.iter().map(|&byte| if b"xX".contains(&byte) { b'1' } else { byte }).collect();
    let batch = read_text(&name, text, &ReadOptions::default());
    for record in &batch.records {
        record.ensure_readable(&name)?;
    }
    ensure!(batch.marks.is_empty(), "{name}: a pattern cannot be pencil marks");
    let [grid] = batch.puzzles[..] else {
        bail!("{name}: a pattern is one grid, not {}", batch.puzzles.len())
    };
    Ok(grid)
}
