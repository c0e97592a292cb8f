//! Tests that run the real binary.

mod book;
mod canonical;
#[cfg(unix)]
mod coach;
mod copies;
mod datasets;
mod deep;
mod disguise;
mod echo;
mod explain;
mod formats;
mod generate;
mod generate_options;
mod hint;
mod info;
mod inputs;
mod minimize;
mod neighbors;
mod pencilled;
mod picture_reader;
mod pictures;
mod player_steps;
mod properties;
mod rate;
#[cfg(unix)]
mod readme;
mod referee;
mod show;
mod shuffle;
mod slow_grids;
mod solve;
mod streams;
mod teaching;
#[cfg(unix)]
mod terminal;
mod trace;
mod verdicts;
mod verify;

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const CLASSIC: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SIX: &str = "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
const UNSOLVABLE: &str = "531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const CONFLICT: &str = "535.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SHORT: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..7";
const EMPTY: &str = ".................................................................................";

#[derive(Debug, PartialEq)]
struct Run {
    out: String,
    err: String,
    exit: i32,
}

impl Run {
    #[track_caller]
    fn is(&self, out: &[&str], err: &[&str], exit: i32) {
        assert_eq!(*self, Self { out: lines(out), err: lines(err), exit });
    }
}

/// The binary with these arguments, and pipes for all three streams.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn sudoku(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { out: text(&output.stdout), err: text(&output.stderr), exit: output.status.code().unwrap() }
}

fn lines(items: &[impl AsRef<str>]) -> String {
    items.iter().map(|item| format!("{}\n", item.as_ref())).collect()
}

/// What is said when logic runs out on just the puzzle on this line.
fn floor_note(line: usize) -> String {
    format!("sudoku: note: logic ran out on 1 puzzle, at <stdin>:{line}; --deep goes further")
}

fn nine_rows(puzzle: &str) -> String {
    lines(&(0..9).map(|row| &puzzle[9 * row..][..9]).collect::<Vec<_>>())
}

fn sample() -> Vec<&'static str> {
    include_str!("../../puzzles/sample.txt").lines().filter(|line| !line.starts_with('#')).collect()
}

/// Turns a deadlock into a failure. The wait is no measure of speed.
fn without_hanging<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(Duration::from_secs(120)).expect("it hung or failed")
}
