//! Prints the pages of a run, and sums it up.

use std::io::{self, IsTerminal};
use std::process;
use std::time::Instant;

use anyhow::Context;

use super::format::Frame;
use super::page::{Exit, Page, Totals};
use super::progress::Progress;
use crate::stdio::{self, tell};

pub struct Report {
    start: Instant,
    progress: Progress,
    frame: Frame,
    /// A person reads both streams, so each message stands beside its puzzle.
    is_interleaved: bool,
    totals: Totals,
}

impl Report {
    pub fn begin(frame: Frame, progress: Progress) -> Self {
        let is_interleaved = is_watched();
        let report =
            Self { start: Instant::now(), progress, frame, is_interleaved, totals: Totals::default() };
        report.print(report.frame.header.as_bytes(), &[]);
        report
    }

    pub fn add(&mut self, page: &Page) {
        self.totals.add(&page.totals);
        // The first answer does without the separator.
        let mut printed =
            if page.out.is_empty() { 0 } else { std::mem::take(&mut self.frame.separator).len() };
        if self.is_interleaved {
            for message @ &(place, _) in &page.messages {
                self.print(&page.out[printed..place.max(printed)], std::slice::from_ref(message));
                printed = place.max(printed);
            }
        }
        self.print(&page.out[printed..], if self.is_interleaved { &[] } else { &page.messages });
        self.progress.advance(&self.totals);
    }

    /// Ends the process if stdout takes no more, since other threads may be blocked on input.
    fn print(&self, text: &[u8], messages: &[(usize, String)]) {
        let outcome = match text {
            [] => Ok(()),
            _ if self.is_interleaved => self.progress.interrupt(|| print(text)),
            _ => print(text),
        };
        if !messages.is_empty() {
            let text: String = messages.iter().map(|(_, message)| message.as_str()).collect();
            self.progress.interrupt(|| tell(&text));
        }
        if let Err(error) = outcome {
            self.progress.stop();
            process::exit(give_up(&error).max(self.totals.exit) as i32);
        }
    }

    pub fn finish(&self) -> &Totals {
        self.progress.stop();
        self.print(self.frame.footer.as_bytes(), &[]);
        &self.totals
    }

    /// `kinds` says what the puzzles were, and may go on for more lines.
    pub fn print_stats(&self, kinds: &str, instruction_set: &str) {
        let (Totals { puzzles, guesses, .. }, seconds) = (&self.totals, self.start.elapsed().as_secs_f64());
        tell(&format!(
            "puzzles: {puzzles} {kinds}\n\
             guesses: {guesses} ({:.2} a puzzle)\n\
             time: {seconds:.6} s\n\
             rate: {:.0} puzzles/s\n\
             instruction set: {instruction_set}\n",
            *guesses as f64 / (*puzzles).max(1) as f64,
            *puzzles as f64 / seconds,
        ));
        if self.totals.skipped_lines > 0 {
            tell(&format!("skipped lines: {}\n", self.totals.skipped_lines));
        }
    }
}

/// Whether both answers and messages go to a terminal.
pub fn is_watched() -> bool {
    io::stdout().is_terminal() && io::stderr().is_terminal()
}

pub fn print(text: &[u8]) -> anyhow::Result<()> {
    stdio::print(text).context("cannot write the output")
}

/// Says why the run ends. A reader that has closed the pipe has all it wants, so that is no error.
pub fn give_up(error: &anyhow::Error) -> Exit {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Success;
    }
    tell(&format!("sudoku: {error:#}\n"));
    Exit::Trouble
}
