//! `sudoku generate`. It reads no puzzles, so it does without the driver.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, value_parser};

use crate::generate::Specimen;
use crate::generate::harvest::Harvest;
use crate::generate::order::Order;
use crate::generate::series::Series;
use crate::logic::{Difficulty, Technique};
use crate::minimize::Shape;
use crate::options::{Machine, Presentation};
use crate::output::format::{Answer, Format};
use crate::output::page::{Exit, Page};
use crate::output::progress::Progress;
use crate::output::report::Report;
use crate::search::verdict::Status;
use crate::stdio::tell;
use crate::symmetry::Symmetry;

const HELP: &str = "\
Each candidate is a random solved grid, thinned out until no given can go. --difficulty and
--technique pick from the candidates, as `sudoku rate` rates them. A seed gives the same puzzles
on any computer, and -n 10 is the start of -n 1000.

Examples:
  sudoku generate
  sudoku generate -n 1000 --seed 1 --format csv > puzzles.csv
  sudoku generate --difficulty easy --min-clues 36 --symmetry rotate180
  sudoku generate -n 5 --technique x-wing
  sudoku generate -n 12 --difficulty 3.0-4.4 --format html > booklet.html
  sudoku solve --format html --per-page 6 booklet.html > solutions.html

Exit codes:
  0  All the puzzles are printed
  1  Too many candidates in a row did not match; the puzzles found so far are printed
  2  An impossible order, output that cannot be written, or wrong usage";

/// Print new puzzles, each with exactly one solution
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The number that decides the puzzles [default: a new one, which --stats shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Only these levels or ratings, as in `hard`, `easy,medium`, `3.0-4.4` or `7.0+`
    #[arg(long, value_name = "DIFFICULTY")]
    difficulty: Option<Difficulty>,

    /// Only puzzles whose hardest step is this technique
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// The shape of the givens, which then go in symmetric sets
    #[arg(long, value_name = "SHAPE", default_value = "none")]
    symmetry: Symmetry,

    /// Stop removing at N givens; a puzzle has more if no more can go
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=81))]
    min_clues: Option<u8>,

    /// Give up after N candidates in a row without a match [default: 100000, or 25000 if they are
    /// rated as far as chains]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    attempts: Option<u64>,

    #[command(flatten)]
    presentation: Presentation,

    #[command(flatten)]
    machine: Machine,
}

impl Generate {
    pub fn run(&self) -> Result<Exit> {
        let series = self.series()?;
        let mut harvest = Harvest::new(self.count, self.attempts.unwrap_or(series.order.usual_patience()));
        let frame = self.presentation.style().frame("Sudoku puzzles");
        let mut report = Report::begin(frame, Progress::start_among_answers(Some(self.count)));
        let mut page = Page::default();
        series.reap(&mut harvest, |specimens, guesses, harvest| {
            page.clear();
            let puzzles = specimens.len() as u64;
            for (earlier, specimen) in (harvest.found - puzzles..).zip(specimens) {
                self.write(earlier + 1, specimen, &mut page.out);
            }
            let totals = &mut page.totals;
            (totals.puzzles, totals.guesses) = (puzzles, guesses);
            (totals.position, totals.candidates) = (harvest.found, harvest.tried);
            report.add(&page);
        });
        report.finish();

        let Harvest { wanted, found, tried, .. } = harvest;
        if let Some(drought) = harvest.failure() {
            tell(&format!(
                "sudoku: found {found} of {wanted}, then gave up: no match in {} candidates ({drought}); \
                 --attempts allows more\n",
                drought.misses
            ));
        }
        if self.machine.stats {
            report.print_stats(
                &format!("(of {tried} candidates)\nseed: {}", series.seed),
                series.instructions.name(),
            );
        }
        Ok(if found == wanted { Exit::Success } else { Exit::Failure })
    }

    fn series(&self) -> Result<Series> {
        let shape = Shape { symmetry: self.symmetry, min_givens: self.min_clues.unwrap_or(0).into() };
        let order = Order::new(shape, self.difficulty.unwrap_or(Difficulty::ANY), self.technique);
        Ok(Series {
            // Below 2^53, so that it survives JSON and other tools that count in floating point.
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11),
            order: order.context("impossible order")?,
            threads: self.machine.threads(),
            instructions: self.machine.instruction_set(),
        })
    }

    /// Formats with room for two grids carry the solution too.
    fn write(&self, number: u64, Specimen { puzzle, solution }: &Specimen, out: &mut Vec<u8>) {
        let style = self.presentation.style();
        if matches!(style.format, Format::Csv | Format::Json) {
            let (puzzle, solution) = (Some(puzzle), Some(solution));
            style.write(&Answer { number, puzzle, solution, status: Status::Unique }, out);
        } else {
            style.write_puzzle(number, puzzle, out);
        }
    }
}

impl ValueEnum for Technique {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).hide(!self.can_rate(Difficulty::ANY)))
    }
}
