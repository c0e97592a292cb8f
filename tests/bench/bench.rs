//! Times whole processes, file to file. Commands take turns, so that noise hits them alike.

#[path = "../cli/shuffle.rs"]
mod shuffle;

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// In a command, {sudoku} is this project's binary, and {in} and {out} are the files. Without
/// them, the files are its stdin and stdout. Commands are split at spaces; there is no shell.
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Options {
    /// Files whose lines start with a puzzle
    #[arg(default_value = "puzzles/sample.txt")]
    lists: Vec<PathBuf>,
    /// The command that the others are compared with
    #[arg(long, default_value = "{sudoku} solve -j1 {in}")]
    ours: String,
    /// A command to compare; may be repeated
    #[arg(long, default_value = "{sudoku} solve -j1 --simd portable {in}")]
    peer: Vec<String>,
    /// How often each command runs
    #[arg(long, default_value = "7")]
    runs: NonZeroUsize,
    /// Repeat a list until our command takes this long
    #[arg(long, default_value_t = 0.2)]
    seconds: f64,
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
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("in.txt"), folder.path().join("out.txt"));
    for list in &options.lists {
        let text = fs::read_to_string(list).with_context(|| format!("cannot read {}", list.display()))?;
        let puzzles: Vec<&str> =
            text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.get(..81)).collect();
        ensure!(!puzzles.is_empty(), "no puzzles in {}", list.display());

        let mut copies = 1;
        loop {
            write_copies(&puzzles, copies, options.shuffle, &input)?;
            let seconds = time(&options.ours, &input, &output)?;
            if seconds >= options.seconds {
                break;
            }
            copies = (copies as f64 * 1.3 * options.seconds / seconds).ceil() as usize;
        }

        let commands: Vec<_> = [&options.ours].into_iter().chain(&options.peer).collect();
        let mut runs = Vec::new();
        for _ in 0..options.runs.get() {
            runs.push(
                commands.iter().map(|command| time(command, &input, &output)).collect::<Result<Vec<_>>>()?,
            );
        }
        println!("{}: {} puzzles x {copies}", list.display(), puzzles.len());
        for (index, command) in commands.iter().enumerate() {
            let [_, seconds, _] = spread(runs.iter().map(|run| run[index]));
            let [least, ratio, most] = spread(runs.iter().map(|run| run[index] / run[0]));
            let micros = 1e6 * seconds / (puzzles.len() * copies) as f64;
            println!("{micros:10.3} µs a puzzle {ratio:8.2} x ours ({least:.2} to {most:.2})  {command}");
        }
    }
    Ok(())
}

fn write_copies(puzzles: &[&str], copies: usize, shuffled: bool, path: &Path) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let line = |puzzle: &&str| if shuffled { shuffle::shuffle(puzzle, &mut rng) } else { puzzle.replace('0', ".") } + "\n";
    fs::write(path, puzzles.iter().cycle().take(puzzles.len() * copies).map(line).collect::<String>())?;
    // Otherwise the system would write the file out during the measurement.
    Ok(File::options().append(true).open(path)?.sync_all()?)
}

fn time(template: &str, input: &Path, output: &Path) -> Result<f64> {
    let mut words = template.split_whitespace().map(|word| {
        word.replace("{sudoku}", env!("CARGO_BIN_EXE_sudoku"))
            .replace("{in}", &input.to_string_lossy())
            .replace("{out}", &output.to_string_lossy())
    });
    let mut command = Command::new(words.next().context("a command is empty")?);
    let stdout = if template.contains("{out}") { Stdio::null() } else { File::create(output)?.into() };
    command.args(words).stdin(File::open(input)?).stdout(stdout).stderr(Stdio::null());

    let start = Instant::now();
    let status = command.status().with_context(|| format!("cannot run `{template}`"))?;
    let seconds = start.elapsed().as_secs_f64();

    // Exit 1 is a verdict on the puzzles.
    ensure!(matches!(status.code(), Some(0 | 1)), "`{template}` failed: {status}");
    ensure!(fs::metadata(output)?.len() > 0, "`{template}` wrote nothing");
    fs::remove_file(output)?;
    Ok(seconds)
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
}
