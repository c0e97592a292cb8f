//! Everything that comes of one batch, held until its turn to be printed.

use std::fmt::Display;
use std::time::Duration;

use super::echo::Echo;
use super::format::Frame;
use crate::lanes::InstructionSet;
use crate::search::Status;

/// A run exits with the highest that occurs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    Failure = 1,
    Error = 2,
}

/// How a run prints.
#[derive(Default)]
pub struct Output {
    pub frame: Frame,
    pub echo: Echo,
    /// Nothing is printed about the records, and only an error with a file is told.
    pub is_quiet: bool,
    /// A person sees each answer as it comes. The run finds this out for itself.
    pub is_interactive: bool,
}

/// Where the results of one batch are written.
pub struct Page<'a> {
    pub buffer: &'a mut Buffer,
    pub output: &'a Output,
    /// Waits until the batch is next in line, then prints the buffer and empties it.
    pub print_early: &'a mut dyn FnMut(&mut Buffer),
}

/// What is written and not yet printed.
#[derive(Default)]
pub struct Buffer {
    /// For stdout.
    pub out: Vec<u8>,
    /// For stderr, each with the length of `out` when it was said.
    pub messages: Vec<(usize, String)>,
    pub totals: Totals,
    /// Whether the last record of the batch was printed, if it has any.
    pub has_printed_last: Option<bool>,
    /// This error ends the run.
    pub fatal: Option<anyhow::Error>,
}

impl Buffer {
    pub fn say(&mut self, exit: Exit, message: impl Display) {
        self.messages.push((self.out.len(), format!("sudoku: {message}\n")));
        self.totals.exit = self.totals.exit.max(exit);
    }
}

/// What adds up over the pages of a run.
#[derive(Default)]
pub struct Totals {
    pub exit: Exit,
    /// The records, the malformed ones among them.
    pub puzzles: u64,
    pub malformed: u64,
    /// Some file was not read to its end.
    pub is_partial: bool,
    /// The well-formed puzzles of each status.
    pub statuses: [u64; Status::Malformed as usize],
    /// The lines that a filter let through.
    pub results: u64,
    pub warned: Option<Warned>,
    pub guesses: u64,
    pub skipped_lines: u64,
    /// How much is done: bytes of input, or puzzles generated.
    pub position: u64,
    /// The puzzles that were made so far, to pick from.
    pub candidates: u64,
    pub time: Duration,
    /// Without it, `--stats` says nothing of the solver.
    pub instruction_set: Option<InstructionSet>,
}

/// The puzzles whose warning waits for the end of the run.
pub struct Warned {
    pub count: u64,
    /// The file and line of the first.
    first: String,
}

impl Warned {
    pub fn place(&self) -> String {
        format!("{} {}", if self.count == 1 { "at" } else { "the first at" }, self.first)
    }
}

impl Totals {
    /// Holds back a warning about so many puzzles. `first` is asked for the place of the earliest.
    pub fn warn(&mut self, count: u64, first: impl FnOnce() -> String) {
        self.warned.get_or_insert_with(|| Warned { count: 0, first: first() }).count += count;
    }

    /// For a run whose success would vouch for records that never came.
    pub fn ensure_records(&self) -> anyhow::Result<()> {
        anyhow::ensure!(self.puzzles > 0 || self.exit == Exit::Error, "the input has no record to judge");
        Ok(())
    }

    pub fn add(&mut self, later: &Self) {
        self.exit = self.exit.max(later.exit);
        self.puzzles += later.puzzles;
        self.malformed += later.malformed;
        self.is_partial |= later.is_partial;
        self.statuses.iter_mut().zip(later.statuses).for_each(|(count, more)| *count += more);
        self.results += later.results;
        if let Some(Warned { count, first }) = &later.warned {
            self.warn(*count, || first.clone());
        }
        self.skipped_lines += later.skipped_lines;
        self.guesses += later.guesses;
        self.position = self.position.max(later.position);
        self.candidates = self.candidates.max(later.candidates);
    }
}
