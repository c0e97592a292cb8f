//! The options that several commands share, and with them their help text.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::{ArgPredicate, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgGroup, Args, ColorChoice, ValueEnum};

use super::pipeline::Workers;
use crate::grid::Symmetry;
use crate::input::{self, Input, ReadOptions, SecondGrid};
use crate::lanes::InstructionSet;
use crate::logic::{Difficulty, Level, Technique};
use crate::output::html::PerPage;
use crate::output::pictures::Pictures;
use crate::output::{Echo, Exit, Filter, Frame, GridFormat, Output, Style, Summary, Totals, stdio};
use crate::search::{Status, Wide};

const MACHINE: &str = "Speed and statistics";

// What every command that reads puzzles takes.
#[derive(Args)]
pub struct Common {
    /// Files of puzzles, or puzzles themselves; none or `-` is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// The format of the input
    #[arg(long, value_name = "FORMAT", default_value = "auto", display_order = 99)]
    from: input::InputFormat,

    /// Take the puzzle from this field: a name, a column's number from 1, or a path such as `doc.quiz`
    #[arg(long, value_name = "FIELD", display_order = 99)]
    pub puzzle_column: Option<String>,

    #[command(flatten)]
    pub machine: Machine,
}

impl Common {
    pub fn input(&self, output: &Output) -> Result<Input> {
        self.input_with(ReadOptions::default(), &Attempts::default(), output)
    }

    pub fn input_with(
        &self,
        mut options: ReadOptions,
        attempts: &Attempts,
        output: &Output,
    ) -> Result<Input> {
        options.format = self.from;
        options.columns.puzzle = self.puzzle_column.clone();
        options.columns.attempt = attempts.column.clone();
        options.keeps_all |= output.echo.has_header();
        options.keeps_text = options.keeps_all || output.echo.is_on;
        let input = Input::new(&self.files, attempts.answers.clone(), options)?;
        // A run that read its own answers would never end.
        if !output.is_quiet
            && let Some(name) = input.find(stdio::is_output)
        {
            bail!("{name}: the input file is also the output");
        }
        Ok(input)
    }

    /// Each puzzle comes with what a player has made of it.
    pub fn input_as_played(&self, attempts: &Attempts, output: &Output) -> Result<Input> {
        let options = ReadOptions { second_grid: SecondGrid::Played, ..ReadOptions::default() };
        self.input_with(options, attempts, output)
    }
}

// How a command uses the computer.
#[derive(Args)]
pub struct Machine {
    /// Work on at most N threads [default: all cores]
    ///
    /// At most 4 threads for each core are used. Up to two more only read the input.
    #[arg(short = 'j', long, value_name = "N", help_heading = MACHINE)]
    threads: Option<NonZeroUsize>,

    /// Print counts and the time taken to stderr
    #[arg(long, help_heading = MACHINE)]
    pub stats: bool,

    /// Use at most this instruction set; one that the CPU lacks is never used
    #[arg(long, value_name = "SET", default_value = "avx512", help_heading = MACHINE, hide_short_help = true)]
    simd: InstructionSet,
}

impl Machine {
    pub fn workers(&self, batch_sizes: RangeInclusive<usize>) -> Workers {
        Workers {
            most_threads: self.threads,
            batch_sizes,
            is_slow: false,
            instruction_set: self.instruction_set(),
            new_search: InstructionSet::build::<Wide>,
        }
    }

    /// Ends a run, with its statistics if they are asked for.
    pub fn conclude(&self, totals: &Totals, summary: Summary) -> Exit {
        if self.stats {
            stdio::tell(&summary.with_totals(totals));
        }
        totals.exit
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
    format: Option<GridFormat>,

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
}

impl Presentation {
    /// `title` is that of an HTML page.
    pub fn style_and_frame(&self, title: &str) -> Result<(Style, Frame)> {
        let usual = if io::stdout().is_terminal() { GridFormat::Grid } else { GridFormat::Line };
        let format = self.format.unwrap_or(usual);
        let style = Style { format, color: self.colour.is_on(), per_page: self.per_page };
        let pictures = Pictures::if_wanted(format == GridFormat::Svg, self.out_dir.clone())?;
        Ok((style, Frame { pictures, ..style.frame(title) }))
    }
}

// Where the attempt at each puzzle is, if it is not simply the record's other grid.
#[derive(Args, Default)]
pub struct Attempts {
    /// Take the attempt from this field: a name, a column's number from 1, or a path such as `resps.0.0`
    #[arg(long, value_name = "FIELD")]
    pub column: Option<String>,

    /// Take the attempt from the record at the same position in this file
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub answers: Option<OsString>,
}

#[derive(Args)]
pub struct Append {
    /// Print each record unchanged, with the result as one more field
    ///
    /// The field follows the line's delimiter, or else a tab. In a table it is a new column, and in a JSON
    /// object the last key. If its name is taken, `_2` is added. Under a grid of several lines it is a
    /// comment that starts with #. The records of a JSON document are printed one a line.
    #[arg(long)]
    append: bool,
}

impl Append {
    /// `columns` are the names of the fields.
    pub fn echo(&self, columns: &[&str]) -> Echo {
        let columns = if self.append { columns } else { &[] };
        Echo {
            columns: columns.iter().map(|&name| name.to_owned()).collect(),
            is_on: self.append,
            ..Echo::default()
        }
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
    pub fn echo(&self, columns: &[&str], filter: Option<Filter>) -> Echo {
        let is_on = self.append.append || filter.is_some();
        Echo { filter, keeps_header: self.header, is_on, ..self.append.echo(columns) }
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
        let name = name.to_lowercase();
        Technique::ALL
            .into_iter()
            .find(|technique| technique.name() == name || technique.alias() == Some(&name))
    };
    let value = |technique: Technique| PossibleValue::new(technique.name()).aliases(technique.alias());
    PossibleValuesParser::new(techniques.into_iter().map(value))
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
