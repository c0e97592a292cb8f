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

#[derive(Clone, Default)]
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
#[derive(Clone, Default)]
pub struct Totals {
    pub exit: Exit,
    /// The records, the malformed ones among them.
    pub puzzles: u64,
    pub malformed: u64,
    /// The lines that a filter let through.
    pub results: u64,
    pub warned: Option<Warned>,
    pub guesses: u64,
    pub skipped_lines: u64,
    /// How much is done: bytes of input, or puzzles generated.
    pub position: u64,
    /// The puzzles that were made so far, to pick from.
    pub candidates: u64,
}

/// The puzzles whose warning waits for the end of the run.
#[derive(Clone)]
pub struct Warned {
    pub count: u64,
    /// The file and line of the first.
    pub first: String,
}

impl Totals {
    /// Holds back a warning about so many puzzles. `first` is asked for the place of the earliest.
    pub fn warn(&mut self, count: u64, first: impl FnOnce() -> String) {
        self.warned.get_or_insert_with(|| Warned { count: 0, first: first() }).count += count;
    }

    pub fn add(&mut self, later: &Self) {
        self.exit = self.exit.max(later.exit);
        self.puzzles += later.puzzles;
        self.malformed += later.malformed;
        self.results += later.results;
        if let Some(Warned { count, first }) = &later.warned {
            self.warn(*count, || first.clone());
        }
        self.skipped_lines += later.skipped_lines;
        self.guesses += later.guesses;
        self.position = self.position.max(later.position);
        self.candidates = self.candidates.max(later.candidates);
    }
}
