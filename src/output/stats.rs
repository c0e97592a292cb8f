//! What `--stats` prints.

use super::page::Totals;
use crate::search::Status;

/// What a command has counted, in words.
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

    pub fn of_statuses(totals: &Totals) -> Self {
        Self::of(totals.statuses.into_iter().zip(Status::ALL.map(Status::word)), totals)
    }

    /// For a command to which all well-formed puzzles are alike.
    pub fn of_read(totals: &Totals) -> Self {
        Self::of([(totals.puzzles - totals.malformed, "read")], totals)
    }

    /// The summary among the figures of every run.
    pub fn with_totals(self, totals: &Totals) -> String {
        let &Totals { puzzles, guesses, skipped_lines, instruction_set, .. } = totals;
        let seconds = totals.time.as_secs_f64();
        let mut lines = vec![format!("puzzles: {puzzles} ({})", self.kinds)];
        lines.extend(self.lines);
        if instruction_set.is_some() {
            lines
                .push(format!("guesses: {guesses} ({:.2} a puzzle)", guesses as f64 / puzzles.max(1) as f64));
        }
        lines.push(format!("time: {seconds:.6} s"));
        lines.push(format!("rate: {:.0} puzzles/s", puzzles as f64 / seconds));
        lines.extend(instruction_set.map(|set| format!("instruction set: {}", set.name())));
        if skipped_lines > 0 {
            lines.push(format!("skipped lines: {skipped_lines}"));
        }
        lines.join("\n") + "\n"
    }
}
