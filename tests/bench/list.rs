//! The puzzles to time: those of a file, or those that a seed gives.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::disguise::disguised;

pub struct List {
    pub name: String,
    puzzles: Vec<String>,
    is_shuffled: bool,
}

impl List {
    /// The `first` puzzles of `easy`, of `typical`, or of the file with this name.
    pub fn load(name: &str, seed: u32, first: usize, is_shuffled: bool) -> Result<Self> {
        let (name, text) = match name {
            "easy" => generate(format!("generate -n {first} --seed {seed} --clues 36"))?,
            "typical" => generate(format!("generate -n {first} --seed {seed}"))?,
            _ => (name.to_owned(), fs::read_to_string(name).with_context(|| format!("cannot read {name}"))?),
        };
        let puzzles = text.lines().filter(|line| !line.starts_with('#')).filter_map(puzzle_of);
        let puzzles = Vec::from_iter(puzzles.take(first).map(|puzzle| puzzle.replace('0', ".")));
        ensure!(!puzzles.is_empty(), "no puzzles in {name}");
        let has_marks = puzzles.iter().any(|puzzle| puzzle.len() > 81);
        ensure!(!(is_shuffled && has_marks), "cannot shuffle pencil marks");
        Ok(Self { name, puzzles, is_shuffled })
    }

    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    /// So many puzzles, one a line. The list starts again when it ends.
    pub fn lines(&self, count: usize) -> String {
        let mut rng = fastrand::Rng::with_seed(1);
        let copy = |puzzle: &String| match self.is_shuffled {
            true => disguised(puzzle, &mut rng) + "\n",
            false => format!("{puzzle}\n"),
        };
        self.puzzles.iter().cycle().take(count).map(copy).collect()
    }
}

/// The arguments, which name the list, and the puzzles that `sudoku` prints for them.
fn generate(arguments: String) -> Result<(String, String)> {
    let output = Command::new(env!("CARGO_BIN_EXE_sudoku")).args(arguments.split(' ')).output()?;
    ensure!(output.status.success(), "`{arguments}` failed");
    Ok((arguments, String::from_utf8(output.stdout)?))
}

/// The 729 pencil marks that a line starts with, or else its first 81 cells.
fn puzzle_of(line: &str) -> Option<&str> {
    let is_marks = |text: &&str| text.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'));
    line.get(..729).filter(is_marks).or(line.get(..81))
}
