//! The options that several commands share, and with them their help text.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::thread;

use anyhow::{Result, ensure};
use clap::builder::{ArgPredicate, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgGroup, Args, ColorChoice, ValueEnum};

use crate::grid::Symmetry;
use crate::input;
use crate::lanes::InstructionSet;
use crate::logic::{Difficulty, Level, Technique};
use crate::output::html::PerPage;
use crate::output::pictures::Pictures;
use crate::output::{Echo, Filter, Format, Frame, Style, stdio};
use crate::search::Status;

/// More threads than this for each core gain nothing, and each costs memory.
const THREADS_PER_CORE: NonZeroUsize = NonZeroUsize::new(4).unwrap();

// What every command that reads puzzles takes.
#[derive(Args)]
pub struct Common {
    /// Files of puzzles, or puzzles themselves; none or `-` is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// The format of the input
    #[arg(long, value_name = "FORMAT", default_value = "auto", display_order = 99)]
    pub from: input::Format,

    #[command(flatten)]
    pub machine: Machine,
}

// How a command uses the computer.
#[derive(Args)]
pub struct Machine {
    /// Work on at most N threads [default: all cores]
    ///
    /// There are never over 4 a core. With more than one, another thread reads the input.
    #[arg(short = 'j', long, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,

    /// Print counts, guesses, time, rate and instruction set to stderr
    ///
    /// Lines of input that were skipped, such as titles and comments, are counted too.
    #[arg(long, display_order = 101)]
    pub stats: bool,

    /// Use at most this instruction set; one that the CPU lacks is never used
    #[arg(long, value_name = "SET", default_value = "avx512", display_order = 102, hide_short_help = true)]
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
    /// When to colour grids
    ///
    /// `auto` heeds the terminal, NO_COLOR, CLICOLOR, CLICOLOR_FORCE and TERM=dumb.
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl Colour {
    pub fn is_on(&self) -> bool {
        stdio::has_colour(self.color)
    }
}

// How grids are printed.
#[derive(Args)]
pub struct Presentation {
    /// How to print [default: grid on a terminal, line elsewhere]
    #[arg(long, default_value_if("out_dir", ArgPredicate::IsPresent, "svg"))]
    format: Option<Format>,

    /// With --format html, the grids on each sheet of paper
    #[arg(long, value_name = "N", default_value = "4")]
    per_page: PerPage,

    /// Write each grid as SVG to this folder: 0001.svg, 0002.svg and so on
    ///
    /// The folder is made if need be. No file is overwritten: one that is in the way ends the run.
    /// An answer that is no grid leaves its number out.
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out_dir: Option<PathBuf>,

    #[command(flatten)]
    colour: Colour,

    #[arg(skip)]
    style: OnceLock<Style>,
}

impl Presentation {
    pub fn check(&self) -> Result<()> {
        ensure!(self.out_dir.is_none() || self.style().format == Format::Svg, "--out-dir needs --format svg");
        Ok(())
    }

    /// `title` is that of an HTML page.
    pub fn frame(&self, title: &str) -> Frame {
        let pictures = (self.style().format == Format::Svg).then(|| Pictures::new(self.out_dir.clone()));
        Frame { pictures, ..self.style().frame(title) }
    }

    pub fn style(&self) -> Style {
        *self.style.get_or_init(|| {
            let usual = if io::stdout().is_terminal() { Format::Grid } else { Format::Line };
            Style {
                format: self.format.unwrap_or(usual),
                color: self.colour.is_on(),
                per_page: self.per_page,
            }
        })
    }
}

// Where the attempt at each puzzle is, if it is not simply the record's other grid.
#[derive(Args)]
pub struct Attempts {
    /// Take the attempt from the column or key of this name
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    /// Take the attempt from the record at the same position in this file
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub answers: Option<OsString>,
}

#[derive(Args)]
pub struct Append {
    /// Print each record unchanged, with the result as one more field
    ///
    /// The field follows the line's delimiter, or else a tab. In a table it stands under a heading
    /// named after the command (`solve`, then `solve_2`). In a JSON object it is the last key, with a
    /// string value; the records of a JSON document are printed one a line. Under a grid of several
    /// lines it is a comment, such as `# check: unique`. `rate` adds the number without its level.
    /// `info` and `verify --fields` add each of their fields under its own name, in JSON with its own type,
    /// and `explain` adds its `steps`.
    #[arg(long)]
    append: bool,
}

impl Append {
    /// `columns` are the names of the fields.
    pub fn echo(&self, columns: &[&'static str]) -> Echo {
        Echo { columns: if self.append { columns.to_vec() } else { Vec::new() }, ..Echo::default() }
    }
}

// What goes with a command's `--only`.
#[derive(Args)]
#[command(group = ArgGroup::new("echo").args(["only", "append"]).multiple(true))]
pub struct Selection {
    /// With --only, print the header line too
    #[arg(long, requires = "echo")]
    header: bool,

    #[command(flatten)]
    append: Append,
}

impl Selection {
    pub fn appends(&self) -> bool {
        self.append.append
    }

    pub fn echo(&self, columns: &[&'static str], filter: Option<Filter>) -> Echo {
        Echo { filter, keeps_header: self.header, ..self.append.echo(columns) }
    }
}

#[derive(Args)]
pub struct Quiet {
    /// Print nothing about the puzzles, and only set the exit status
    #[arg(short = 'q', long = "quiet")]
    pub is_on: bool,
}

/// Reads a [`Difficulty`], and offers the levels to a shell that completes it.
#[derive(Clone)]
pub struct DifficultyParser;

impl TypedValueParser for DifficultyParser {
    type Value = Difficulty;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Difficulty, clap::Error> {
        str::parse::<Difficulty>.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(Level::ALL.into_iter().map(|level| PossibleValue::new(level.word()))))
    }
}

/// Reads the name of one of these techniques.
pub fn technique_among(
    techniques: impl IntoIterator<Item = Technique>,
) -> impl TypedValueParser<Value = Technique> {
    let named = |name: String| {
        Technique::ALL.into_iter().find(|technique| technique.name().eq_ignore_ascii_case(&name))
    };
    PossibleValuesParser::new(techniques.into_iter().map(Technique::name))
        .map(move |name| named(name).expect("it is listed"))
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

impl ValueEnum for Symmetry {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::None => "Givens stand anywhere",
            Self::Rotate180 => "The same after a half turn, as in newspapers",
            Self::Rotate90 => "The same after a quarter turn",
            Self::Mirror => "The same from left to right",
            Self::Flip => "The same from top to bottom",
            Self::Diagonal => "The same across the diagonal from r1c1 to r9c9",
            Self::Antidiagonal => "The same across the diagonal from r1c9 to r9c1",
        }))
    }
}
