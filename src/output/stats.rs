//! What is counted in a run, and how `--stats` shows it.

use std::fmt;
use std::time::Duration;

use super::page::Totals;
use crate::lanes::InstructionSet;
use crate::output::stdio::tell;
use crate::search::Status;

/// What a command counts of its puzzles, beyond the [`Totals`] of every run.
pub trait Tally: Default + Send {
    fn add(&mut self, later: &Self);

    fn summary(&self, totals: &Totals) -> Summary;
}

/// A tally in words.
pub struct Summary {
    /// What the puzzles were, as in `3 unique, 1 malformed`.
    pub kinds: String,
    pub lines: Vec<String>,
}

impl Summary {
    /// The count of each kind with its word, then that of the malformed records.
    pub fn of<'a>(kinds: impl IntoIterator<Item = (u64, &'a str)>, totals: &Totals) -> Self {
        let kinds = kinds.into_iter().chain([(totals.malformed, Status::Malformed.word())]);
        let kinds: Vec<String> = kinds.map(|(count, word)| format!("{count} {word}")).collect();
        Self { kinds: kinds.join(", "), lines: Vec::new() }
    }
}

/// The tally of a command to which all well-formed puzzles are alike.
#[derive(Default)]
pub struct Read;

impl Tally for Read {
    fn add(&mut self, _: &Self) {}

    fn summary(&self, totals: &Totals) -> Summary {
        Summary::of([(totals.puzzles - totals.malformed, "read")], totals)
    }
}

/// The well-formed puzzles of each status.
#[derive(Default)]
pub struct Statuses([u64; Status::Malformed as usize]);

impl Statuses {
    #[inline]
    pub fn count(&mut self, status: Status) {
        self.count_many(status, 1);
    }

    #[inline]
    pub fn count_many(&mut self, status: Status, puzzles: u64) {
        self.0[status as usize] += puzzles;
    }
}

impl Tally for Statuses {
    fn add(&mut self, later: &Self) {
        self.0.iter_mut().zip(later.0).for_each(|(count, more)| *count += more);
    }

    fn summary(&self, totals: &Totals) -> Summary {
        Summary::of(self.0.into_iter().zip(Status::ALL.map(Status::word)), totals)
    }
}

/// All that `--stats` tells.
pub struct Stats {
    pub totals: Totals,
    pub summary: Summary,
    pub seed: Option<u64>,
    pub time: Duration,
    pub instruction_set: InstructionSet,
}

impl Stats {
    pub fn tell(&self) {
        tell(&self.to_string());
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Totals { puzzles, guesses, skipped_lines, .. } = self.totals;
        let seconds = self.time.as_secs_f64();
        writeln!(f, "puzzles: {puzzles} ({})", self.summary.kinds)?;
        self.summary.lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        if let Some(seed) = self.seed {
            writeln!(f, "seed: {seed}")?;
        }
        writeln!(f, "guesses: {guesses} ({:.2} a puzzle)", guesses as f64 / puzzles.max(1) as f64)?;
        writeln!(f, "time: {seconds:.6} s")?;
        writeln!(f, "rate: {:.0} puzzles/s", puzzles as f64 / seconds)?;
        writeln!(f, "instruction set: {}", self.instruction_set.name())?;
        if skipped_lines > 0 {
            writeln!(f, "skipped lines: {skipped_lines}")?;
        }
        Ok(())
    }
}
