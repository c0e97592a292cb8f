//! `sudoku generate`.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, value_parser};

use crate::grid::random;
use crate::grid::{CELLS, Grid, Symmetry};
use crate::input::read_pattern;
use crate::logic::{Difficulty, Technique, practice};
use crate::output::stdio::{self, tell};
use crate::output::{Answer, Exit, GridFormat, Output, Page, Progress, Style, Summary};
use crate::run::options::technique_among;
use crate::run::{DifficultyParser, HandOver, Machine, Presentation, pipeline};
use crate::search::{Search, Status};
use crate::tools::generate::order::{Hardness, Order};
use crate::tools::generate::picker::Picker;
use crate::tools::generate::shape::Shape;
use crate::tools::generate::{Judged, Series, SolvedPuzzle};

const HELP: &str = "\
Each candidate is a random solved grid, thinned out until no given can go.
--difficulty and --technique pick from the candidates, which are rated on the
scale of Sudoku Explainer. The same seed and options give the same puzzles on
any computer and in any release, and -n 10 is the start of -n 1000. Only what
--practice picks may change with a release. One seed draws on the same solved
grids whatever the other options, so use a different seed for each run.

With --clues or --pattern, a puzzle is minimal only if --minimal asks for it.
For a pattern or few clues, each candidate starts a walk that changes its
givens until they suit the options. No two puzzles share a walk. Each clue fewer
takes several times as long, and 17 are seldom reached.

Random puzzles hardly ever rate over 9.0. With --deep and such a difficulty,
each candidate starts a climb through puzzles that differ in a given or two,
always on from the hardest. That takes seconds to minutes for a puzzle.

Examples:
  sudoku generate
  sudoku generate -n 1000 --seed 1 --format csv > puzzles.csv
  sudoku generate --difficulty easy --min-clues 36 --symmetry rotate180
  sudoku generate --difficulty easy --clues 36-40 --every-unit
  sudoku generate -n 10 --clues 19
  sudoku generate --pattern heart.txt --minimal
  sudoku generate --deep --difficulty 9.5+
  sudoku generate -n 5 --practice skyscraper --at-step
  sudoku generate -n 12 --difficulty 3.0-4.4 | sudoku book > book.html
  sudoku generate -n 12 --format svg --out-dir pictures

Exit codes:
  0  All the puzzles are printed
  1  Too many candidates in a row did not match; those found so far are printed
  2  Impossible options, a bad pattern, a failed write, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP, mut_arg("format", |format| format.default_value_if("at_step", "true", "marks")))]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The number that decides the puzzles [default: a new one, which --stats shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Only these levels or ratings, as in `hard`, `easy,medium`, `3.0-4.4` or `7.0+`
    #[arg(long, value_name = "DIFFICULTY", value_parser = DifficultyParser, hide_possible_values = true)]
    difficulty: Option<Difficulty>,

    /// Rate with nested chains too, which a difficulty from 9.5 on needs
    #[arg(long)]
    deep: bool,

    /// Only puzzles whose hardest step on the Explainer's scale is this technique
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// Only puzzles that need this technique, and otherwise just singles, locked candidates and subsets
    ///
    /// For grouped-aic and the almost locked sets, the puzzle may need any easier technique too.
    #[arg(long, value_name = "NAME", value_parser = technique_among(Technique::PLAYERS))]
    #[arg(conflicts_with_all = ["technique", "deep"])]
    practice: Option<Technique>,

    /// With --practice, print the pencil marks in which that technique is the next step
    #[arg(long, requires = "practice")]
    at_step: bool,

    /// The shape of the givens, which then go in symmetric sets
    #[arg(long, value_name = "SHAPE", default_value = "none")]
    symmetry: Symmetry,

    /// Stop removing at N givens; a puzzle has more if no more can go
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=81))]
    min_clues: Option<u8>,

    /// Exactly N givens, or from N to M
    #[arg(long, value_name = "N|N-M", value_parser = parse_clues, conflicts_with = "min_clues")]
    clues: Option<RangeInclusive<usize>>,

    /// Givens just where the grid in this file has a digit or an x
    #[arg(long, value_name = "FILE", conflicts_with_all = ["symmetry", "min_clues", "clues"])]
    pattern: Option<PathBuf>,

    /// Only puzzles from which no single given can go
    #[arg(long, conflicts_with = "min_clues")]
    minimal: bool,

    /// Leave no row, column or box empty
    #[arg(long)]
    every_unit: bool,

    /// Give up after N candidates in a row without a match
    ///
    /// The default is 100000. It is 25000 if they are steps of a walk or rated as far as chains,
    /// 200000 on climbs, and 2000000 for --practice.
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    attempts: Option<u64>,

    #[command(flatten)]
    presentation: Presentation,

    #[command(flatten)]
    machine: Machine,
}

impl Generate {
    pub fn run(&self) -> Result<Exit> {
        if let Some(path) = &self.pattern {
            let is_output = path.metadata().is_ok_and(|file| stdio::is_output(&file));
            ensure!(!is_output, "{}: the pattern's file is also the output", path.display());
        }
        let pattern = self.pattern.as_deref().map(read_pattern).transpose()?;
        let order = self.order(pattern).context("impossible order")?;
        let (style, frame) = self.presentation.style_and_frame("Sudoku puzzles")?;
        let is_array = style.format == GridFormat::Array;
        ensure!(!(self.at_step && is_array), "an array cannot hold the pencil marks of --at-step");
        frame.pictures.iter().try_for_each(|pictures| pictures.ensure_room(self.count))?;
        let seed = self.seed.unwrap_or_else(random::new_seed);
        let mut picker = Picker::new(self.count, self.attempts.unwrap_or(order.usual_patience()));
        let series = Series::new(seed, order, self.count, self.machine.instruction_set());

        let produce = |size, hand_over: HandOver<Range<u64>>| {
            series.deal_numbers(size, &mut |numbers| hand_over(numbers.clone().count(), numbers));
        };
        let work = |numbers: &Range<u64>, search: &mut dyn Search, _: &mut Page| {
            series.make(numbers.clone(), search)
        };
        let mut pick = |_: &Range<u64>, candidates: Vec<Judged>, Page { buffer, .. }: &mut Page| {
            for candidate in candidates {
                if let Some(picked) = picker.take(candidate) {
                    self.write(style, picker.found, &picked, &mut buffer.out);
                    buffer.totals.puzzles += 1;
                }
            }
            if picker.is_over() {
                series.end();
            }
            buffer.totals.position = picker.found;
            buffer.totals.candidates = picker.tried;
        };
        let workers = self.machine.workers(series.batch_sizes());
        let output = Output { frame, ..Output::default() };
        let progress = Progress::start(Some(self.count));
        let mut totals = pipeline::run(Box::new(produce), workers, output, progress, &work, &mut pick);
        totals.exit = self.tell_failure(&picker);
        let kinds = format!("of {} candidates", totals.candidates);
        Ok(self.machine.conclude(&totals, Summary { kinds, lines: vec![format!("seed: {seed}")] }))
    }

    /// Says so if too many candidates in a row have missed.
    fn tell_failure(&self, picker: &Picker) -> Exit {
        let Some(misses) = picker.failure() else { return Exit::Success };
        let is_beyond_usual = self.difficulty.is_some_and(|it| it.least() > Technique::Reveal.least());
        let remedy =
            if is_beyond_usual && !self.deep { "--deep goes further" } else { "--attempts allows more" };
        tell(&format!(
            "sudoku: found {} of {}, then gave up: no match in {} candidates ({misses}); {remedy}\n",
            picker.found, picker.wanted, misses.count
        ));
        Exit::Failure
    }

    fn order(&self, pattern: Option<Grid>) -> Result<Order> {
        let shape = match (pattern, &self.clues) {
            (Some(pattern), _) => Shape::patterned(&pattern)?,
            (_, Some(clues)) => Shape::counted(self.symmetry, clues.clone())?,
            _ => Shape::thinned(self.symmetry, self.min_clues.unwrap_or(0).into()),
        };
        let shape = if self.every_unit { shape.in_every_unit()? } else { shape };
        let shape = if self.minimal { shape.minimal() } else { shape };
        let difficulty = self.difficulty.unwrap_or(Difficulty::ANY);
        let hardness =
            Hardness { difficulty, technique: self.technique, practice: self.practice, is_deep: self.deep };
        Ok(Order::new(shape, hardness)?)
    }

    /// Formats with room for two grids carry the solution too.
    fn write(&self, style: Style, number: u64, picked: &SolvedPuzzle, out: &mut Vec<u8>) {
        let SolvedPuzzle { puzzle, solution } = picked;
        let position = match self.practice {
            Some(technique) if self.at_step => practice(technique, puzzle, solution),
            _ => None,
        };
        let marks = position.map(|position| position.pencil_marks());
        let puzzle = marks.map_or(*puzzle, |marks| marks.filled());
        let marks = marks.as_ref();
        if matches!(style.format, GridFormat::Csv | GridFormat::Json) {
            let status = Status::Unique;
            style.write(
                &Answer { number, puzzle: Some(&puzzle), marks, solution: Some(solution), status },
                out,
            );
        } else {
            style.write_puzzle(number, &puzzle, marks, out);
        }
    }
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    match (fewest.parse(), most.parse()) {
        (Ok(fewest), Ok(most)) if fewest <= most && most <= CELLS => Ok(fewest..=most),
        _ => Err("expected a number up to 81, or a rising range such as 36-40"),
    }
}

impl ValueEnum for Technique {
    fn value_variants<'a>() -> &'a [Self] {
        Self::USUAL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).aliases(self.alias()).hide(!self.can_rate(Difficulty::ANY)))
    }
}
