//! The files that the commands read and write, and one timed run of a command.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::layout::LAYOUTS;

const STEM: &str = "list";
const INPUT: &str = "list.txt";
const OUTPUT: &str = "list_rat.txt";

pub struct Stage {
    folder: TempDir,
    pub puzzles: usize,
}

impl Stage {
    /// Writes the puzzles, also in each layout that one of the commands reads.
    pub fn new(puzzles: impl Iterator<Item = String>, commands: &[&str]) -> Result<Self> {
        let text: String = puzzles.map(|puzzle| puzzle + "\n").collect();
        let stage = Self { folder: tempfile::tempdir()?, puzzles: text.lines().count() };
        stage.write(INPUT, &text)?;
        for layout in LAYOUTS.iter().filter(|layout| commands.iter().any(|it| it.contains(layout.mark))) {
            stage.run("{sudoku} solve {in}")?;
            let solutions = fs::read_to_string(stage.path(OUTPUT))?;
            let records = text.lines().zip(solutions.lines()).enumerate();
            let records = records.map(|(id, (puzzle, solution))| (layout.write)(id, puzzle, solution));
            stage.write(layout.mark, &(layout.header.to_owned() + &records.collect::<String>()))?;
        }
        Ok(stage)
    }

    /// Waits for the disk, or the system would write the file out during the measurement.
    fn write(&self, name: &str, text: &str) -> Result<()> {
        let mut file = File::create(self.path(name))?;
        file.write_all(text.as_bytes())?;
        Ok(file.sync_all()?)
    }

    /// In seconds.
    pub fn time(&self, template: &str) -> Result<f64> {
        let seconds = self.run(template)?;
        fs::remove_file(self.path(OUTPUT))?;
        Ok(seconds)
    }

    fn run(&self, template: &str) -> Result<f64> {
        let mut words = template.split_whitespace().map(|word| self.fill_in(word));
        let mut command = Command::new(words.next().context("a command is empty")?);
        let writes_file = template.contains("{out}") || template.contains("{stem}");
        let stdout = if writes_file { Stdio::null() } else { File::create(self.path(OUTPUT))?.into() };
        // skfr and gridchecker would take every core.
        command.env("OMP_NUM_THREADS", "1");
        command.args(words).stdin(File::open(self.path(INPUT))?).stdout(stdout).stderr(Stdio::null());

        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run `{template}`"))?;
        let seconds = start.elapsed().as_secs_f64();

        // Exit 1 is a verdict on the puzzles.
        ensure!(matches!(status.code(), Some(0 | 1)), "`{template}` failed: {status}");
        ensure!(
            fs::metadata(self.path(OUTPUT)).is_ok_and(|file| file.len() > 0),
            "`{template}` wrote nothing"
        );
        Ok(seconds)
    }

    fn fill_in(&self, word: &str) -> String {
        let word =
            word.replace("{sudoku}", env!("CARGO_BIN_EXE_sudoku")).replace("{n}", &self.puzzles.to_string());
        let files = [("{in}", INPUT), ("{out}", OUTPUT), ("{stem}", STEM)];
        let layouts = LAYOUTS.iter().map(|layout| (layout.mark, layout.mark));
        files
            .into_iter()
            .chain(layouts)
            .fold(word, |word, (mark, name)| word.replace(mark, &self.path(name).to_string_lossy()))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
