//! Writes pages of answers to stdout and stderr, and sums up the run.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::process;
use std::time::Instant;

use anyhow::Context;

use crate::output::Style;
use crate::progress::Progress;
use crate::search::verdict::Status;

pub const WRITE_FAILED: &str = "cannot write the output";

/// A run exits with the highest that occurs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    Failure = 1,
    Trouble = 2,
}

/// Everything that comes of one batch.
#[derive(Default)]
pub struct Page {
    pub out: Vec<u8>,
    messages: String,
    pub exit: Exit,
    /// Puzzles by status.
    pub statuses: [u64; Status::ALL.len()],
    /// The file and line of the first puzzle that got one of its several solutions.
    pub first_ambiguous: Option<String>,
    pub guesses: u64,
    position: u64,
}

impl Page {
    pub fn reset(&mut self, position: u64) {
        self.out.clear();
        *self = Self { out: std::mem::take(&mut self.out), position, ..Self::default() };
    }

    pub fn say(&mut self, exit: Exit, message: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.messages, "sudoku: {message}");
        self.exit = self.exit.max(exit);
    }
}

pub struct Report {
    start: Instant,
    progress: Progress,
    /// The separator that the first answer must do without.
    leading: &'static [u8],
    /// The sum of all pages, but for their text.
    total: Page,
}

impl Report {
    pub fn begin(style: Style, progress: Progress) -> Self {
        let report = Self {
            start: Instant::now(),
            progress,
            leading: style.separator().as_bytes(),
            total: Page::default(),
        };
        report.print(style.header().as_bytes());
        report
    }

    pub fn add(&mut self, page: &Page) {
        if !page.out.is_empty() {
            let leading = std::mem::take(&mut self.leading);
            self.print(&page.out[leading.len()..]);
        }
        if !page.messages.is_empty() {
            self.progress.interrupt(|| tell(&page.messages));
        }
        let total = &mut self.total;
        total.exit = total.exit.max(page.exit);
        total.guesses += page.guesses;
        total.first_ambiguous = total.first_ambiguous.take().or_else(|| page.first_ambiguous.clone());
        total.statuses.iter_mut().zip(page.statuses).for_each(|(sum, count)| *sum += count);
        self.progress.advance(total.statuses.iter().sum(), page.position);
    }

    /// Ends the process if stdout takes no more, since other threads may be blocked on input.
    pub fn print(&self, text: &[u8]) {
        if let Err(error) = print(text) {
            self.progress.stop();
            process::exit(give_up(&error) as i32);
        }
    }

    pub fn count(&self, status: Status) -> u64 {
        self.total.statuses[status as usize]
    }

    pub fn finish(&self) -> Exit {
        self.progress.stop();
        match (&self.total.first_ambiguous, self.count(Status::Multiple)) {
            (None, _) => {}
            (Some(place), 1) => tell(&format!(
                "sudoku: warning: 1 puzzle has multiple solutions, at {place}; the smallest was printed\n"
            )),
            (Some(place), count) => tell(&format!(
                "sudoku: warning: {count} puzzles have multiple solutions, the first at {place}; \
                 the smallest of each was printed\n"
            )),
        }
        self.total.exit
    }

    pub fn print_stats(&self, instruction_set: &str) {
        let puzzles: u64 = self.total.statuses.iter().sum();
        let statuses =
            Status::ALL.map(|status| format!("{} {}", self.count(status), status.word())).join(", ");
        let (guesses, seconds) = (self.total.guesses, self.start.elapsed().as_secs_f64());
        tell(&format!(
            "puzzles: {puzzles} ({statuses})\n\
             guesses: {guesses} ({:.2} a puzzle)\n\
             time: {seconds:.6} s\n\
             rate: {:.0} puzzles/s\n\
             instruction set: {instruction_set}\n",
            guesses as f64 / puzzles.max(1) as f64,
            puzzles as f64 / seconds,
        ));
    }
}

pub fn print(text: &[u8]) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text).and_then(|()| stdout.flush()).context(WRITE_FAILED)
}

/// Says why the run ends. A reader that has closed the pipe has all it wants, so that is no error.
pub fn give_up(error: &anyhow::Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Success;
    }
    tell(&format!("sudoku: {error:#}\n"));
    Exit::Trouble
}

/// Writes to stderr. If that fails there is nobody left to tell.
pub fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
