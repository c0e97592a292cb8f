//! The files that the commands read and write, and the timed runs of those commands.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::layout::LAYOUTS;
use crate::list::List;

const STEM: &str = "list";
const INPUT: &str = "list.txt";
const OUTPUT: &str = "list_rat.txt";

pub struct Stage {
    folder: TempDir,
    pub puzzles: usize,
}

impl Stage {
    /// Writes so many puzzles of the list to `{in}`.
    pub fn new(list: &List, puzzles: usize) -> Result<Self> {
        let stage = Self { folder: tempfile::tempdir()?, puzzles };
        stage.write(INPUT, &list.lines(puzzles))?;
        Ok(stage)
    }

    /// With so many puzzles, a multiple of `step`, that the command takes `goal` seconds or more.
    pub fn long_enough(list: &List, step: usize, command: &str, goal: f64) -> Result<Self> {
        let mut steps = 1;
        loop {
            let stage = Self::new(list, steps * step)?;
            // One slow run must not leave the list too short.
            let seconds = stage.time(command)?.min(stage.time(command)?);
            if seconds >= goal {
                return Ok(stage);
            }
            steps = (steps as f64 * 1.3 * goal / seconds).ceil() as usize;
        }
    }

    /// For each round, the seconds of each command.
    pub fn time_in_turns(&self, commands: &[impl AsRef<str>], rounds: usize) -> Result<Vec<Vec<f64>>> {
        let round = |_| commands.iter().map(|command| self.time(command.as_ref())).collect();
        (0..rounds).map(round).collect()
    }

    /// Writes the files that the command reads, unless they are there.
    fn write_layouts(&self, template: &str) -> Result<()> {
        for layout in LAYOUTS {
            if template.contains(layout.mark) && !self.path(layout.mark).exists() {
                self.run("{sudoku} solve {in}")?;
                let puzzles = fs::read_to_string(self.path(INPUT))?;
                let solutions = fs::read_to_string(self.path(OUTPUT))?;
                fs::remove_file(self.path(OUTPUT))?;
                let records = puzzles.lines().zip(solutions.lines()).enumerate();
                let records = records.map(|(id, (puzzle, solution))| (layout.write)(id, puzzle, solution));
                self.write(layout.mark, &(layout.header.to_owned() + &records.collect::<String>()))?;
            }
        }
        Ok(())
    }

    /// Waits for the disk, or the system would write the file out during the measurement.
    fn write(&self, name: &str, text: &str) -> Result<()> {
        let mut file = File::create(self.path(name))?;
        file.write_all(text.as_bytes())?;
        Ok(file.sync_all()?)
    }

    /// In seconds.
    fn time(&self, template: &str) -> Result<f64> {
        self.write_layouts(template)?;
        let seconds = self.run(template)?;
        fs::remove_file(self.path(OUTPUT))?;
        Ok(seconds)
    }

    fn run(&self, template: &str) -> Result<f64> {
        let (source, sink) = template.split_once('|').unzip();
        let mut source = source.map(|source| self.command(source)).transpose()?;
        let mut command = self.command(sink.unwrap_or(template))?;
        let writes_file = template.contains("{out}") || template.contains("{stem}");
        command.stdout(if writes_file { Stdio::null() } else { File::create(self.path(OUTPUT))?.into() });

        let start = Instant::now();
        let mut source = source.as_mut().map(|source| source.stdout(Stdio::piped()).spawn()).transpose()?;
        if let Some(pipe) = source.as_mut().and_then(|source| source.stdout.take()) {
            command.stdin(pipe);
        }
        let status = command.status().with_context(|| format!("cannot run `{template}`"))?;
        let seconds = start.elapsed().as_secs_f64();
        // Our end of the pipe must close, or a source whose reader has failed would wait for ever.
        drop(command);
        let source_status = source.as_mut().map(Child::wait).transpose()?;

        // Exit 1 is a verdict on the puzzles.
        ensure!(matches!(status.code(), Some(0 | 1)), "`{template}` failed: {status}");
        ensure!(source_status.is_none_or(|status| status.success()), "the start of `{template}` failed");
        ensure!(
            fs::metadata(self.path(OUTPUT)).is_ok_and(|file| file.len() > 0),
            "`{template}` wrote nothing"
        );
        Ok(seconds)
    }

    fn command(&self, template: &str) -> Result<Command> {
        let mut words = template.split_whitespace().map(|word| self.fill_in(word));
        let mut command = Command::new(words.next().context("a command is empty")?);
        // skfr and gridchecker would take every core.
        command.env("OMP_NUM_THREADS", "1");
        command.args(words).stdin(File::open(self.path(INPUT))?).stderr(Stdio::null());
        Ok(command)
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

/// The least, the median and the greatest.
pub fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
}
