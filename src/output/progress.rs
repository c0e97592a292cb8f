//! The line on stderr that shows how far a long run has come.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use terminal_size::{Width, terminal_size_of};

use super::page::Totals;
use crate::grid::counted;
use crate::output::stdio::tell;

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
    /// At most `room` characters. What tells least is the first to be left out.
    fn line(&self, size: Option<u64>, elapsed: Duration, room: usize) -> String {
        let rate = self.puzzles as f64 / elapsed.as_secs_f64();
        let percent = size.and_then(|size| (100 * self.position).checked_div(size));
        let mut details = vec![format!(", {rate:.0}/s")];
        details.extend(percent.map(|percent| format!(", {}% done", percent.min(99))));
        if self.candidates > self.puzzles {
            details.push(format!(", {} tried", counted(self.candidates, "candidate")));
        }
        let puzzles = counted(self.puzzles, "puzzle");
        while !details.is_empty() && puzzles.len() + details.concat().len() > room {
            details.remove(0);
        }
        format!("{:.room$}", puzzles + &details.concat())
    }

    fn clear(&mut self) {
        if self.shown > 0 {
            tell(&format!("\r{:1$}\r", "", std::mem::take(&mut self.shown)));
        }
    }
}

impl Progress {
    /// Shows only if stderr is a terminal. `size` is the position at the end.
    pub fn start(size: Option<u64>) -> Self {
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
                let room = room();
                let line = state.line(size, start.elapsed(), room);
                state.shown = state.shown.clamp(line.len(), room);
                tell(&format!("\r{line:0$}", state.shown));
                drop(state);
                thread::sleep(INTERVAL);
            }
        });
        progress
    }

    pub fn advance(&self, totals: &Totals) {
        let mut state = lock(&self.0);
        state.puzzles = totals.puzzles;
        state.position = totals.position;
        state.candidates = totals.candidates;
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

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no other thread has panicked")
}

/// The columns of the terminal but the last, where some terminals wrap.
fn room() -> usize {
    terminal_size_of(io::stderr()).map_or(80, |(Width(columns), _)| usize::from(columns)) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_line_loses_whole_details() {
        let state = State { puzzles: 3, position: 3, candidates: 123_456, ..State::default() };
        let line = |room| state.line(Some(10), Duration::from_secs(1), room);
        assert_eq!(line(49), "3 puzzles, 3/s, 30% done, 123456 candidates tried");
        assert_eq!(line(48), "3 puzzles, 30% done, 123456 candidates tried");
        assert_eq!(line(39), "3 puzzles, 123456 candidates tried");
        assert_eq!([19, 5, 0].map(line), ["3 puzzles", "3 puz", ""]);
    }

    #[test]
    fn a_run_that_goes_on_is_not_all_done() {
        let state = State { puzzles: 3, position: 10, ..State::default() };
        assert_eq!(state.line(Some(10), Duration::from_secs(1), 80), "3 puzzles, 3/s, 99% done");
    }
}
