//! Times whole processes, file to file. Commands take turns, so that noise hits them alike.

#[path = "../cli/disguise.rs"]
mod disguise;
mod job;
mod layout;
mod stage;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use job::Job;
use stage::Stage;

const HELP: &str = "\
Commands are split at spaces; there is no shell. In a command:
  {sudoku}  this project's binary
  {in}      the file of puzzles, which is also stdin
  {solved}  the file of their solutions
  {csv}, {jsonl}    the puzzles with ids and solutions, as CSV and as JSON lines
  {arrays}, {rows}  the puzzles as JSON lines with nine arrays, and as nine rows of text
  {n}       the number of puzzles
  {out}     the file to write; without it, that is stdout
  {stem}    for skfr: {in} is {stem}.txt, and {out} is {stem}_rat.txt

Examples:
  cargo bench -- list.txt --peer 'other-solver {in} {out}'
  cargo bench -- --job generate --peer 'other-generator {n}'
  cargo bench -- --job rate --first 200";

/// Time a job of sudoku, and compare other commands with it
#[derive(Parser)]
#[command(bin_name = "cargo bench --", after_help = HELP)]
struct Options {
    /// Files whose lines start with a puzzle: 81 cells, or 729 pencil marks
    #[arg(default_value = "puzzles/sample.txt")]
    lists: Vec<PathBuf>,
    /// What to time
    #[arg(long, default_value = "solve")]
    job: Job,
    /// The command that the others are compared with [default: the job's]
    #[arg(long)]
    ours: Option<String>,
    /// A command to compare; may be repeated [default: those of the job that are on the PATH]
    #[arg(long)]
    peer: Vec<String>,
    /// How often each command runs
    #[arg(long, default_value = "7")]
    runs: NonZeroUsize,
    /// Take only the first N puzzles of a list
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Repeat a list until our command takes this long [default: 0.2, or 0 for rate, dedupe and neighbors]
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
    options.lists.iter().try_for_each(|list| options.compare(list))
}

impl Options {
    /// Ours, then the peers.
    fn commands(&self) -> Vec<&str> {
        let mut commands = vec![self.ours.as_deref().unwrap_or(self.job.ours())];
        commands.extend(self.peer.iter().map(String::as_str));
        if self.peer.is_empty() {
            commands.extend(self.job.peers());
        }
        commands
    }

    fn compare(&self, list: &Path) -> Result<()> {
        let text = fs::read_to_string(list).with_context(|| format!("cannot read {}", list.display()))?;
        let puzzles = text.lines().filter(|line| !line.starts_with('#')).filter_map(puzzle_of);
        let puzzles: Vec<&str> = puzzles.take(self.first.unwrap_or(usize::MAX)).collect();
        ensure!(!puzzles.is_empty(), "no puzzles in {}", list.display());
        ensure!(
            !self.shuffle || puzzles.iter().all(|puzzle| puzzle.len() == 81),
            "cannot shuffle pencil marks"
        );

        let commands = self.commands();
        let stage = self.long_enough(&puzzles, &commands)?;
        let round = |_| commands.iter().map(|command| stage.time(command)).collect();
        let runs: Vec<Vec<f64>> = (0..self.runs.get()).map(round).collect::<Result<_>>()?;

        println!("{}: {} puzzles x {}", list.display(), puzzles.len(), stage.puzzles / puzzles.len());
        for (index, command) in commands.iter().enumerate() {
            let [_, seconds, _] = spread(runs.iter().map(|run| run[index]));
            let [least, ratio, most] = spread(runs.iter().map(|run| run[index] / run[0]));
            let micros = 1e6 * seconds / stage.puzzles as f64;
            println!("{micros:10.3} µs a puzzle {ratio:8.2} x ours ({least:.2} to {most:.2})  {command}");
        }
        Ok(())
    }

    /// A stage with so many copies of the puzzles that the first command takes long enough.
    fn long_enough(&self, puzzles: &[&str], commands: &[&str]) -> Result<Stage> {
        let (goal, mut copies) = (self.seconds.unwrap_or(self.job.seconds()), 1);
        loop {
            let mut rng = fastrand::Rng::with_seed(1);
            let copy = |puzzle: &&str| match self.shuffle {
                true => disguise::disguised(puzzle, &mut rng),
                false => puzzle.replace('0', "."),
            };
            let stage = Stage::new(puzzles.iter().cycle().take(puzzles.len() * copies).map(copy), commands)?;
            let seconds = stage.time(commands[0])?;
            if seconds >= goal {
                return Ok(stage);
            }
            copies = (copies as f64 * 1.3 * goal / seconds).ceil() as usize;
        }
    }
}

/// The 729 pencil marks that a line starts with, or else its first 81 cells.
fn puzzle_of(line: &str) -> Option<&str> {
    let is_marks = |text: &&str| text.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'));
    line.get(..729).filter(is_marks).or(line.get(..81))
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
}
