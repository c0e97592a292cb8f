//! A table of commands in each format of input, from a file and from a pipe, on one puzzle and on many.

use anyhow::Result;

use crate::list::List;
use crate::stage::{Stage, spread};

const FORMATS: [&str; 3] = ["{in}", "{csv}", "{jsonl}"];

const HEADER: &str = "\
One puzzle, in ms                           Many, in µs a puzzle
From a file           From a pipe           From a file                From a pipe
  lines    CSV   JSON   lines    CSV   JSON     lines      CSV     JSON     lines      CSV     JSON";

/// Many puzzles are as many as take `seconds` from a file of lines.
pub fn print(list: &List, commands: &[&str], seconds: f64, runs: usize) -> Result<()> {
    println!("{}\n{HEADER}", list.name);
    let one = Stage::new(list, 1)?;
    for command in commands {
        let many = Stage::long_enough(list, 1, command, seconds)?;
        let millis = row(&one, command, runs, 1e3, 7)?;
        let micros = row(&many, command, runs, 1e6, 9)?;
        println!("{millis} {micros}  {}", command.trim_start_matches("{sudoku} ").trim_end_matches(" {in}"));
    }
    Ok(())
}

/// The median time for a puzzle in each format, from a file and then from a pipe.
fn row(stage: &Stage, command: &str, runs: usize, units_in_second: f64, width: usize) -> Result<String> {
    let from_file = FORMATS.map(|file| command.replace("{in}", file));
    let from_pipe = FORMATS.map(|file| format!("cat {file} | {}", command.replace("{in}", "")));
    let rounds = stage.time_in_turns(&[from_file, from_pipe].concat(), runs)?;
    let cell = |index: usize| {
        let [_, seconds, _] = spread(rounds.iter().map(|round| round[index]));
        format!("{:width$.2}", units_in_second * seconds / stage.puzzles as f64)
    };
    Ok([[0, 1, 2], [3, 4, 5]].map(|group| group.map(cell).concat()).join(" "))
}
