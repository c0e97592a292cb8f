//! Everything that comes of one batch, held until its turn to be printed.

use std::fmt::Display;

/// A run exits with the highest that occurs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    Failure = 1,
    Trouble = 2,
}

#[derive(Default)]
pub struct Page {
    /// For stdout.
    pub out: Vec<u8>,
    /// For stderr, each with the length of `out` when it was said.
    pub messages: Vec<(usize, String)>,
    pub totals: Totals,
}

impl Page {
    pub fn clear(&mut self) {
        self.out.clear();
        self.messages.clear();
        self.totals = Totals::default();
    }

    pub fn say(&mut self, exit: Exit, message: impl Display) {
        self.messages.push((self.out.len(), format!("sudoku: {message}\n")));
        self.totals.exit = self.totals.exit.max(exit);
    }
}

/// What adds up over the pages of a run.
#[derive(Default)]
pub struct Totals {
    pub exit: Exit,
    /// The records, the malformed ones among them.
    pub puzzles: u64,
    pub malformed: u64,
    /// The other puzzles, by an index whose meaning is up to the command.
    kinds: Vec<u64>,
    /// The lines that a filter let through.
    pub results: u64,
    /// The file and line of the first puzzle whose warning waits for the end of the run.
    pub first_warned: Option<String>,
    pub guesses: u64,
    pub skipped_lines: u64,
    /// How much is done: bytes of input, or puzzles generated.
    pub position: u64,
    /// The puzzles that were made so far, to pick from.
    pub candidates: u64,
}

impl Totals {
    #[inline]
    pub fn count(&mut self, kind: usize, puzzles: u64) {
        if self.kinds.len() <= kind {
            self.kinds.resize(kind + 1, 0);
        }
        self.kinds[kind] += puzzles;
    }

    pub fn of_kind(&self, kind: usize) -> u64 {
        self.kinds.get(kind).copied().unwrap_or(0)
    }

    /// The count of each kind with its word, then that of the malformed records.
    pub fn list(&self, words: &[&str]) -> String {
        let count = |(kind, word)| format!("{} {word}, ", self.of_kind(kind));
        format!("({}{} malformed)", words.iter().enumerate().map(count).collect::<String>(), self.malformed)
    }

    pub fn add(&mut self, later: &Self) {
        self.exit = self.exit.max(later.exit);
        self.puzzles += later.puzzles;
        self.malformed += later.malformed;
        later.kinds.iter().enumerate().for_each(|(kind, &puzzles)| self.count(kind, puzzles));
        self.results += later.results;
        self.first_warned = self.first_warned.take().or_else(|| later.first_warned.clone());
        self.skipped_lines += later.skipped_lines;
        self.guesses += later.guesses;
        self.position = self.position.max(later.position);
        self.candidates = self.candidates.max(later.candidates);
    }
}
