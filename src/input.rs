//! From the command's arguments to batches of records, each with its file and line.
//!
//! Answer N must belong to puzzle N. So one rule outranks the others: nothing that holds givens is
//! dropped in silence, and nothing is answered that the user did not pose.
//!
//! What has a grammar is parsed, by its library. Only plain text is guessed at.
//!
//! ```text
//! files -> stream -> framer -> blocks -> fields -> pose -> sequence -> records
//!          one thread at a time        | in the workers  | in turn
//! ```
//!
//! The [`framer`] finds where records end, in [`json`], [`csv`] or [`text`]. Each format makes
//! [`field`]s of a [`block`], by the table of [`characters`] and the forms of pencil [`marks`]. Their
//! [`roles`] let [`pose`] say which grid is which. [`sequence`] has the few rules that span records.

mod answers;
mod block;
mod characters;
mod csv;
mod fault;
mod field;
mod files;
mod framer;
mod json;
mod marks;
mod pattern;
mod pose;
mod record;
mod relay;
mod roles;
mod sequence;
mod stream;
#[cfg(test)]
mod tests;
mod text;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use answers::Answers;
use files::Files;
pub use files::is_meant_as_puzzle;
pub use pattern::read_pattern;
pub use record::{Attempt, Batch, Companion, Content, Format, Needs, Original, Record, Shape};

/// All that a run reads.
pub struct Input {
    puzzles: Files,
    answers: Option<Answers>,
}

impl Input {
    /// With a file of `answers`, the attempts are its records.
    pub fn new(arguments: &[OsString], answers: Option<OsString>, needs: Needs) -> Result<Self> {
        let answers = answers.map(|file| Answers::new(file, needs.clone()));
        let puzzles = Files::new(
            arguments,
            if answers.is_some() {
                Needs { companion: Companion::None, column: None, ..needs }
            } else {
                needs
            },
        );
        let input = Self { puzzles, answers };
        ensure!(
            input.files().filter(|files| files.has_stdin()).count() < 2,
            "the puzzles and the answers cannot both come from stdin"
        );
        Ok(input)
    }

    fn files(&self) -> impl Iterator<Item = &Files> {
        self.answers.iter().map(|answers| &answers.file).chain([&self.puzzles])
    }

    /// Whether a person is going to type or paste grids.
    pub fn is_typed(&self) -> bool {
        self.files().any(Files::has_stdin) && io::stdin().is_terminal()
    }

    pub fn refuse_output(&self) -> Result<()> {
        self.files().try_for_each(Files::refuse_output)
    }

    pub fn size(&self) -> Option<u64> {
        self.puzzles.size()
    }
}

impl Input {
    /// Reads all records. `hand_over` takes a batch, leaves a used one in its place, and returns the
    /// size that the next should have.
    pub fn read(mut self, mut size: usize, hand_over: &mut dyn FnMut(&mut Batch) -> usize) {
        let mut batch = Batch::default();
        while !self.answers.as_ref().map_or(self.puzzles.is_finished(), |answers| answers.is_settled) {
            match &mut self.answers {
                Some(answers) => answers.fill(&mut self.puzzles, &mut batch, size),
                None => self.puzzles.fill(&mut batch, size),
            }
            batch.parse();
            size = hand_over(&mut batch);
        }
    }
}
