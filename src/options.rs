//! The options that several commands share, and with them their help text.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::thread;

use clap::builder::PossibleValue;
use clap::{Args, ColorChoice, ValueEnum};

use crate::lanes::InstructionSet;
use crate::search::verdict::Status;
use crate::stdio;

/// More threads than this for each core gain nothing, and each costs memory.
const THREADS_PER_CORE: NonZeroUsize = NonZeroUsize::new(4).unwrap();

// What every command that reads puzzles takes.
#[derive(Args)]
pub struct Common {
    /// Files of puzzles, or puzzles themselves; none or `-` is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<OsString>,

    #[command(flatten)]
    pub machine: Machine,
}

// How a command uses the computer.
#[derive(Args)]
pub struct Machine {
    /// Use at most N threads, and never over 4 a core [default: all cores]
    #[arg(short = 'j', long, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,

    /// Print counts, guesses, time, rate and instruction set to stderr
    #[arg(long, display_order = 101)]
    pub stats: bool,

    /// Use at most this instruction set; one that the CPU lacks is never used
    #[arg(long, value_name = "SET", default_value = "avx512", display_order = 102)]
    simd: InstructionSet,
}

impl Machine {
    pub fn threads(&self) -> NonZeroUsize {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        match self.threads {
            Some(few) if few <= THREADS_PER_CORE => few,
            Some(many) => many.min(cores().saturating_mul(THREADS_PER_CORE)),
            None => cores(),
        }
    }

    pub fn instruction_set(&self) -> InstructionSet {
        self.simd.available()
    }
}

#[derive(Args)]
pub struct Colour {
    /// When to colour grids; auto heeds the terminal, NO_COLOR, CLICOLOR and CLICOLOR_FORCE
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl Colour {
    pub fn is_on(&self) -> bool {
        stdio::has_colour(self.color)
    }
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
