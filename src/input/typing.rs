//! What a person types. A grid is held back from the reader until its rows are right.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use super::cells::has_words;
use super::fault::Fault;
use super::text::lines::{Line, classify};
use super::text::passages::grids_in;
use crate::grid::counted;

/// The lines of a paste come sooner than this after each other, and typed lines do not.
const PAUSE: Duration = Duration::from_millis(100);

/// The lines up to `quit`.
pub struct Keyboard {
    lines: Receiver<String>,
    /// Setting this ends the lines.
    pub is_interrupted: Arc<AtomicBool>,
    unread: VecDeque<u8>,
}

impl Keyboard {
    pub fn new(bytes: impl BufRead + Send + 'static) -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let lines = bytes.split(b'\n').map_while(Result::ok);
            let lines = lines.map(|line| String::from_utf8_lossy(&line).replace('\r', ""));
            let is_quit = |line: &str| matches!(&*line.trim().to_lowercase(), "quit" | "q" | "exit");
            lines.take_while(|line| !is_quit(line)).try_for_each(|line| sender.send(line))
        });
        Self { lines, is_interrupted: Arc::default(), unread: VecDeque::new() }
    }

    pub fn line(&self) -> Option<String> {
        let waits = iter::repeat_with(|| self.lines.recv_timeout(PAUSE));
        let mut waits = waits.take_while(|_| !self.is_interrupted.load(Relaxed));
        waits.find(|outcome| *outcome != Err(RecvTimeoutError::Timeout))?.ok()
    }

    /// A typed line, or all that are pasted. A puzzle on one line comes alone, as moves may follow it.
    fn paste(&self) -> Option<Vec<String>> {
        let mut lines = vec![self.line()?];
        if !matches!(classify(&lines[0]), Line::Grids(_)) {
            lines.extend(iter::from_fn(|| self.lines.recv_timeout(PAUSE).ok()));
        }
        Some(lines)
    }

    /// The next lines that are fit for the reader. A bad row is asked for again.
    pub fn text(&self) -> Option<String> {
        let (mut held, mut asked) = (Vec::new(), None);
        while let Some(mut arrived) = self.paste() {
            let is_paste = arrived.len() > 1;
            match asked {
                _ if grids_in(&arrived.join("\n")).iter().any(Result::is_ok) => held = arrived,
                _ if !is_paste && spoils_grid(&arrived[0], !held.is_empty()) => {
                    say("That is no row, and is left out. Go on with the grid, or type `quit`.");
                }
                // A paste in place of a row within the grid starts the grid again.
                Some(index) if is_paste && index + 1 < held.len() => held = arrived,
                Some(index) => drop(held.splice(index..=index, arrived)),
                None => held.append(&mut arrived),
            }
            let is_row = |&index: &usize| matches!(classify(&held[index]), Line::Row(_));
            let rows = Vec::from_iter((0..held.len()).filter(is_row));
            let mut last_nine = rows[rows.len().saturating_sub(9)..].iter().zip(1..);
            let bad_row = last_nine.find_map(|(&index, row)| Some((index, row, flaw(&held[index])?)));
            asked = None;
            match (&grids_in(&held.join("\n"))[..], bad_row) {
                // The paste may lack its last line end. The ninth row then comes next, and replaces none.
                ([.., Err(_)], _) if is_paste && rows.len() % 9 == 8 => {}
                ([] | [Err(_)], Some((index, row, flaw))) => {
                    say(&format!("Row {row} has {flaw}. Type it again:"));
                    asked = Some(index);
                }
                ([] | [Err(Fault::Rows(_))], None) if (1..9).contains(&rows.len()) => {}
                _ if held.is_empty() => {}
                _ => break,
            }
        }
        (!held.is_empty()).then(|| held.join("\n") + "\n")
    }
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread = self.text().unwrap_or_default().into_bytes().into();
        }
        self.unread.read(buffer)
    }
}

/// Whether a typed line is a garbled row, or would cut a grid in two.
fn spoils_grid(line: &str, is_under_way: bool) -> bool {
    match classify(line) {
        Line::Row(_) => false,
        Line::Title => is_under_way || !has_words(line),
        Line::Gap | Line::Grids(_) => is_under_way,
    }
}

/// What a row has in place of nine cells.
fn flaw(line: &str) -> Option<String> {
    let Line::Row(row) = classify(line) else { return None };
    if row.tokens.len() != 9 {
        return Some(format!("{}, not 9", counted(row.tokens.len(), "cell")));
    }
    let stray =
        row.tokens.iter().filter_map(|token| token.word()).flatten().find(|byte| !byte.is_ascii_digit());
    stray.map(|_| "something other than digits and blanks".to_owned())
}

fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}
