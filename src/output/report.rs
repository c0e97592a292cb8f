//! Prints the pages of a run, and adds them up.

use std::io::{self, IsTerminal};
use std::time::Instant;
use std::{mem, process};

use anyhow::Context;

use super::format::Frame;
use super::page::{Buffer, Exit, Totals};
use super::progress::Progress;
use super::stdio::{self, tell};

pub struct Report {
    start: Instant,
    progress: Progress,
    frame: Frame,
    /// Stdout and stderr are both terminals, so each message is printed right after its puzzle.
    is_interleaved: bool,
    totals: Totals,
}

impl Report {
    pub fn begin(mut frame: Frame, progress: Progress) -> Self {
        let start = Instant::now();
        let is_interleaved = is_watched();
        let header = mem::take(&mut frame.header);
        let mut report = Self { start, progress, frame, is_interleaved, totals: Totals::default() };
        report.print(header.as_bytes(), &[]);
        report
    }

    /// Prints the buffer, and empties it.
    pub fn add(&mut self, buffer: &mut Buffer) {
        self.totals.add(&mem::take(&mut buffer.totals));
        // The first answer of the run is printed without its separator.
        let mut printed = if buffer.out.is_empty() { 0 } else { mem::take(&mut self.frame.separator).len() };
        if self.is_interleaved {
            for message @ &(place, _) in &buffer.messages {
                self.print(&buffer.out[printed..place.max(printed)], std::slice::from_ref(message));
                printed = place.max(printed);
            }
        }
        self.print(&buffer.out[printed..], if self.is_interleaved { &[] } else { &buffer.messages });
        self.progress.advance(&self.totals);
        buffer.out.clear();
        buffer.messages.clear();
        if let Some(error) = &buffer.fatal {
            self.abort(error);
        }
    }

    /// Ends the process, since other threads may be blocked on input.
    fn abort(&self, error: &anyhow::Error) {
        self.progress.stop();
        process::exit(give_up(error).max(self.totals.exit) as i32);
    }

    fn print(&mut self, text: &[u8], messages: &[(usize, String)]) {
        let outcome = match &mut self.frame.pictures {
            _ if text.is_empty() => Ok(()),
            Some(pictures) => pictures.add(text),
            _ if self.is_interleaved => self.progress.interrupt(|| print(text)),
            _ => print(text),
        };
        if !messages.is_empty() {
            let text: String = messages.iter().map(|(_, message)| message.as_str()).collect();
            self.progress.interrupt(|| tell(&text));
        }
        if let Err(error) = outcome {
            self.abort(&error);
        }
    }

    pub fn finish(mut self) -> Totals {
        self.progress.stop();
        if let Some(pictures) = self.frame.pictures.take() {
            self.print(&pictures.finish(), &[]);
        }
        self.print(self.frame.footer.as_bytes(), &[]);
        Totals { time: self.start.elapsed(), ..self.totals }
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
    Exit::Error
}
