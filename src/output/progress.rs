//! The line on stderr that shows how far a long run has come.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::page::Totals;
use crate::pipeline::lock;
use crate::stdio::tell;

const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);

/// Shows nothing unless it is made with [`Progress::start`].
#[derive(Default)]
pub struct Progress(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    puzzles: u64,
    position: u64,
    candidates: u64,
    /// The length of the line on the screen.
    shown: usize,
    is_stopped: bool,
}

impl State {
    fn line(&self, size: Option<u64>, elapsed: Duration) -> String {
        let mut line =
            format!("{} puzzles, {:.0}/s", self.puzzles, self.puzzles as f64 / elapsed.as_secs_f64());
        if let Some(percent) = size.and_then(|size| (100 * self.position.min(size)).checked_div(size)) {
            line += &format!(", {percent}% done");
        }
        if self.candidates > self.puzzles {
            line += &format!(", {} candidates tried", self.candidates);
        }
        line
    }

    fn clear(&mut self) {
        if self.shown > 0 {
            tell(&format!("\r{:1$}\r", "", std::mem::take(&mut self.shown)));
        }
    }
}

impl Progress {
    /// Shows only if stderr is a terminal and stdout is not. `size` is the position at the end.
    pub fn start(size: Option<u64>) -> Self {
        if io::stdout().is_terminal() { Self::default() } else { Self::start_among_answers(size) }
    }

    /// Shows even if stdout is a terminal, for a run whose answers may be far between.
    pub fn start_among_answers(size: Option<u64>) -> Self {
        let progress = Self::default();
        if !io::stderr().is_terminal() {
            return progress;
        }
        let (state, start) = (progress.0.clone(), Instant::now());
        // Without a thread for it, the run only lacks its progress line.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(DELAY);
            loop {
                let mut state = lock(&state);
                if state.is_stopped {
                    return;
                }
                let line = state.line(size, start.elapsed());
                state.shown = state.shown.max(line.len());
                tell(&format!("\r{line:0$}", state.shown));
                drop(state);
                thread::sleep(INTERVAL);
            }
        });
        progress
    }

    pub fn advance(&self, totals: &Totals) {
        let mut state = lock(&self.0);
        (state.puzzles, state.position, state.candidates) =
            (totals.puzzles, totals.position, totals.candidates);
    }

    /// Takes the line away while `write` uses the terminal.
    pub fn interrupt<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut state = lock(&self.0);
        state.clear();
        write()
    }

    pub fn stop(&self) {
        let mut state = lock(&self.0);
        state.clear();
        state.is_stopped = true;
    }
}
