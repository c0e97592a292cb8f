//! The command line, and with it the help text.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::builder::PossibleValue;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use clap_complete::Shell;

use crate::lanes::InstructionSet;
use crate::output::Format;
use crate::search::verdict::Status;

const OVERVIEW: &str = "\
Examples:
  sudoku solve puzzle.txt                 Solve a file of lines or grids
  sudoku solve                            Paste a puzzle into the terminal
  sudoku solve < list.txt > answers.txt   One line of output for each puzzle
  sudoku check --only unique list.txt     Keep the proper puzzles
  sudoku count puzzle.txt                 How many solutions are there?
  sudoku trace puzzle.txt | less          Watch backtracking at work

Exit codes:
  0  Success
  1  A puzzle failed; each command's --help says when
  2  Malformed input, a file that cannot be read or written, or wrong usage";

const SOLVE: &str = "\
Each puzzle gets one answer, in input order: its solution, or `unsolvable`, `conflict` or
`malformed`, with the cause on stderr. A puzzle with several solutions gets the smallest,
as an 81-digit number, and a warning.

Examples:
  sudoku solve puzzle.txt
  sudoku solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  cat lists/*.txt | sudoku solve --unique --format csv > answers.csv
  sudoku solve --all --limit 100 puzzle.txt

Exit codes:
  0  Every puzzle is solved
  1  A puzzle is unsolvable or has a conflict, or has too many solutions for --unique or --all
  2  Malformed input, a file that cannot be read or written, or wrong usage";

const CHECK: &str = "\
Examples:
  sudoku check list.txt | sort | uniq -c
  sudoku check --only unique list.txt > proper.txt

Exit codes:
  0  Every puzzle is unique. With --only: a puzzle matched
  1  Not so
  2  Malformed input (unless --only asks for it), a file that cannot be read or written,
     or wrong usage";

const COUNT: &str = "\
Examples:
  sudoku count puzzle.txt
  sudoku count --limit 10 list.txt

Exit codes:
  0  Every puzzle is counted, be it as 0
  2  Malformed input, a file that cannot be read or written, or wrong usage";

const TRACE: &str = "\
Each step is a line, indented by its depth. The trace stops at the first solution, and ends
with the line that `solve` prints. Exit codes are those of `solve`.

Example:
  sudoku trace puzzle.txt | less";

/// Solve, check and count 9x9 Sudoku puzzles
#[derive(Parser)]
#[command(version, after_help = OVERVIEW)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the solution of each puzzle, and prove it the only one
    #[command(after_help = SOLVE)]
    Solve(Solve),

    /// Print the status of each puzzle: unique, multiple, unsolvable, conflict or malformed
    #[command(after_help = CHECK)]
    Check {
        /// Print the input lines that have this status instead, like grep
        #[arg(long, value_name = "STATUS")]
        only: Option<Status>,
        #[command(flatten)]
        common: Common,
    },

    /// Print the number of solutions of each puzzle
    #[command(after_help = COUNT)]
    Count {
        /// Print `N+` for a puzzle with more than N solutions
        #[arg(long, value_name = "N", default_value_t = 1_000_000)]
        limit: u64,
        #[command(flatten)]
        common: Common,
    },

    /// Print every step of the textbook algorithm
    #[command(after_help = TRACE)]
    Trace(Common),

    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(Args)]
pub struct Solve {
    /// Fail a puzzle that has several solutions
    #[arg(long)]
    pub unique: bool,

    /// Print every solution, in ascending order
    #[arg(long, conflicts_with = "unique")]
    pub all: bool,

    /// With --all, fail a puzzle that has more than N solutions
    #[arg(long, value_name = "N", requires = "all", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    pub limit: u64,

    /// How to print solutions [default: grid on a terminal, line elsewhere]
    #[arg(long)]
    pub format: Option<Format>,

    /// When to colour grids; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: Color,

    /// How to search; all three print the same
    #[arg(long, default_value = "wide")]
    pub algorithm: Algorithm,

    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Common {
    /// Files of puzzles, or puzzles themselves; none or `-` is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// Use at most N threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Print statuses, guesses, time, rate and instruction set to stderr
    #[arg(long)]
    pub stats: bool,

    /// Use at most this instruction set; one that the CPU lacks is never used
    #[arg(long, value_name = "SET", default_value = "avx512")]
    pub simd: InstructionSet,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Algorithm {
    /// Backtracking on 256 boards at once
    Wide,
    /// Backtracking cell by cell; can take minutes or more on sparse grids
    Textbook,
    /// Knuth's Dancing Links
    Dlx,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Color {
    Auto,
    Always,
    Never,
}

impl ValueEnum for InstructionSet {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Portable, Self::Avx2, Self::Avx512]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }))
    }
}

impl ValueEnum for Status {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()).help(match self {
            Self::Unique => "Exactly one solution",
            Self::Multiple => "Several solutions",
            Self::Unsolvable => "No solution, though no givens clash",
            Self::Conflict => "A digit is given twice in a row, column or box",
            Self::Malformed => "Not readable as a 9x9 puzzle",
        }))
    }
}
