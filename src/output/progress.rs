//! The line on stderr that shows how far a long run has come.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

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
    /// The length of the line on the screen.
    shown: usize,
    is_stopped: bool,
}

impl State {
    fn clear(&mut self) {
        if self.shown > 0 {
            tell(&format!("\r{:1$}\r", "", std::mem::take(&mut self.shown)));
        }
    }
}

impl Progress {
    /// Shows only if stderr is a terminal and stdout is not. `size` is the position at the end.
    pub fn start(size: Option<u64>) -> Self {
        let progress = Self::default();
        if !io::stderr().is_terminal() || io::stdout().is_terminal() {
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
                let rate = state.puzzles as f64 / start.elapsed().as_secs_f64();
                let share = size.and_then(|size| (100 * state.position.min(size)).checked_div(size));
                let share = share.map(|percent| format!(", {percent}% done")).unwrap_or_default();
                let line = format!("{} puzzles, {rate:.0}/s{share}", state.puzzles);
                state.shown = state.shown.max(line.len());
                tell(&format!("\r{line:0$}", state.shown));
                drop(state);
                thread::sleep(INTERVAL);
            }
        });
        progress
    }

    pub fn advance(&self, puzzles: u64, position: u64) {
        let mut state = lock(&self.0);
        (state.puzzles, state.position) = (puzzles, state.position.max(position));
    }

    /// Takes the line away while `write` uses stderr.
    pub fn interrupt(&self, write: impl FnOnce()) {
        let mut state = lock(&self.0);
        state.clear();
        write();
    }

    pub fn stop(&self) {
        let mut state = lock(&self.0);
        state.clear();
        state.is_stopped = true;
    }
}
