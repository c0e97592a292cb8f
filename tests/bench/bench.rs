//! Times whole processes, file to file. Commands take turns, so that noise hits them alike.

#[path = "../cli/disguise.rs"]
mod disguise;
mod job;
mod layout;
mod list;
mod stage;
mod survey;

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Parser;

use job::Job;
use list::List;
use stage::{Stage, spread};

const HELP: &str = "\
There is no shell: a command is split at spaces, and | makes a pipe. In it:
  {sudoku}          this project's binary
  {in}              the file of puzzles, which is also stdin
  {solved}          the file of their solutions
  {csv}, {jsonl}    the puzzles with ids and solutions, as CSV and as JSON lines
  {rows}            the puzzles as nine rows of text
  {arrays}          the puzzles as nine arrays on a line
  {keyed}           those arrays under the key puzzle
  {keyed-with-id}   the same with an id
  {n}               the number of puzzles
  {out}             the file to write; without it, that is stdout
  {stem}            for skfr: {in} is {stem}.txt, and {out} is {stem}_rat.txt

Examples:
  cargo bench -- list.txt --peer 'other-solver {in} {out}'
  cargo bench -- --job generate --peer 'other-generator {n}'
  cargo bench -- --job rate --first 200
  cargo bench -- --job commands --ours '{sudoku} rate {in}'";

/// Time a job of sudoku, and compare other commands with it
#[derive(Parser)]
#[command(bin_name = "cargo bench --", after_help = HELP)]
struct Options {
    /// `easy`, `typical`, or files whose lines start with 81 cells or 729 pencil marks [default: the job's]
    lists: Vec<String>,
    /// What to time
    #[arg(long, default_value = "solve")]
    job: Job,
    /// The command that the others are compared with [default: the job's]
    #[arg(long)]
    ours: Option<String>,
    /// A command to compare; may be repeated [default: those of the job that are on the PATH]
    #[arg(long)]
    peer: Vec<String>,
    /// The seed of `easy` and `typical` [default: 1, or a new one for the job `commands`]
    #[arg(long)]
    seed: Option<u32>,
    /// How often each command runs [default: the job's]
    #[arg(long)]
    runs: Option<NonZeroUsize>,
    /// Take only the first N puzzles of a list [default: the job's]
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Repeat a list until our command takes this long [default: the job's]
    #[arg(long)]
    seconds: Option<f64>,
    /// Shuffle the rows, columns and digits of each copy of a puzzle
    #[arg(long)]
    shuffle: bool,
    /// Passed by `cargo bench`, but not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let options = Options::parse();
    let usual = options.job.settings();
    let seed = options.seed.unwrap_or(usual.seed);
    let first = options.first.unwrap_or(usual.first);
    let seconds = options.seconds.unwrap_or(usual.seconds);
    let runs = options.runs.map_or(usual.runs, NonZeroUsize::get);
    let given = Vec::from_iter(options.lists.iter().map(String::as_str));
    for name in if given.is_empty() { usual.lists } else { &given } {
        let list = List::load(name, seed, first, options.shuffle)?;
        match options.job {
            Job::Commands => survey::print(&list, &options.commands(), seconds, runs)?,
            _ => compare(&list, &options.commands(), seconds, runs)?,
        }
    }
    Ok(())
}

impl Options {
    /// Ours, then the peers.
    fn commands(&self) -> Vec<&str> {
        let mut commands: Vec<&str> = self.job.commands();
        if let Some(ours) = &self.ours {
            commands[0] = ours;
        }
        if !self.peer.is_empty() || self.ours.is_some() && self.job == Job::Commands {
            commands.truncate(1);
        }
        commands.extend(self.peer.iter().map(String::as_str));
        commands
    }
}

/// Prints each command's time, and its ratio to the first one's.
fn compare(list: &List, commands: &[&str], seconds: f64, runs: usize) -> Result<()> {
    let stage = Stage::long_enough(list, list.len(), commands[0], seconds)?;
    let rounds = stage.time_in_turns(commands, runs)?;
    println!("{}: {} puzzles x {}", list.name, list.len(), stage.puzzles / list.len());
    for (index, command) in commands.iter().enumerate() {
        let [_, seconds, _] = spread(rounds.iter().map(|round| round[index]));
        let [least, ratio, most] = spread(rounds.iter().map(|round| round[index] / round[0]));
        let micros = 1e6 * seconds / stage.puzzles as f64;
        println!("{micros:10.3} µs a puzzle {ratio:8.2} x ours ({least:.2} to {most:.2})  {command}");
    }
    Ok(())
}
