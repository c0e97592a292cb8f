//! From the command's arguments to batches of records, each with its file and line.
//!
//! Answer N must belong to puzzle N. So one rule outranks the others: nothing that holds givens is
//! dropped in silence, and nothing is answered that the user did not pose.
//!
//! 1. Each character is a given, a blank, a separator or text: [`characters`].
//! 2. Text has one of four shapes: [`bracketed`], [`delimited`] or fixed-column, and [`plain`].
//!    Each yields grids, or rows, which [`rows`] puts together.
//! 3. Names decide which grid is the puzzle: [`roles`] within a record, [`queue`] from one to the next.
//! 4. Only gaps and titles are skipped: [`layout`] for a line alone, [`list`] for one among puzzles.
//! 5. The same bytes give the same records: [`reader`].
//!
//! [`lines`] cuts the bytes into lines, and [`parser`] takes each line through the rules.

mod answers;
mod bracketed;
mod characters;
mod delimited;
mod fault;
mod files;
mod layout;
mod lines;
mod list;
mod parser;
mod plain;
mod queue;
mod reader;
mod record;
mod roles;
mod row;
mod rows;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use crate::pipeline::Source;
use answers::Answers;
use files::Files;
pub use files::is_meant_as_puzzle;
pub use record::{Attempt, Batch, Content, Joint, Needs, Original, Record};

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
            if answers.is_some() { Needs { originals: needs.originals, ..Needs::default() } } else { needs },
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

impl Source for Input {
    type Batch = Batch;

    fn is_finished(&self) -> bool {
        self.answers.as_ref().map_or(self.puzzles.is_finished(), |answers| answers.is_settled)
    }

    fn fill(&mut self, batch: &mut Batch, limit: usize) {
        match &mut self.answers {
            Some(answers) => answers.fill(&mut self.puzzles, batch, limit),
            None => self.puzzles.fill(batch, limit),
        }
    }
}
