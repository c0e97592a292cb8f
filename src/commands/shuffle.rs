//! `sudoku shuffle`.

use anyhow::Result;
use clap::Args;

use crate::grid::disguise::Disguise;
use crate::grid::random::{self, Random};
use crate::input::{Attempt, Batch, Original, ReadOptions, SecondGrid};
use crate::output::spelling::Spelling;
use crate::output::{DerivedFormat, Echo, Exit, Output, Page, Reply, Summary, Value, echo};
use crate::run::{Attempts, Common, answer};
use crate::search::Status;

const HELP: &str = "\
A copy has its bands, rows, stacks and columns reordered, may be transposed, and
has its digits renamed. All 1,218,998,108,160 such maps are as likely. The
record's solution, or else its attempt, is moved by the same map, and so are
pencil marks. Nothing is solved or checked. On a line, a tab comes before the
solution.

--keep-fields prints the records themselves, under their header. Every copy of
the puzzle and of its answers is moved, in prompts and references too, and keeps
its spelling. Nothing else changes: not even reasoning that names their cells. A
record is malformed if one of those grids is damaged or cannot be moved.

A record's copies depend only on the seed and on its position, on any computer,
and -n 10 gives the first of the copies of -n 1000. A malformed record stands in
the place of each of its copies.

Examples:
  sudoku shuffle puzzle.txt
  sudoku shuffle -n 100 --seed 1 --keep-fields train.csv > augmented.csv
  sudoku solve --format csv list.txt | sudoku shuffle -n 10 --format json

Exit codes:
  0  Every puzzle has its copies
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// About so many copies are held before they are printed.
const COPIES_HELD: u64 = 4096;

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Shuffle {
    /// How many copies of each
    #[arg(short = 'n', long, value_name = "K", default_value_t = 1)]
    count: u64,

    /// The number that decides the copies [default: a new one, which --stats shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How to print each copy: its `puzzle`, and its `solution` if the record has one
    #[arg(long, default_value = "line")]
    format: DerivedFormat,

    /// Print each copy as its own row or object, with only the grids replaced
    #[arg(long, conflicts_with = "format")]
    keep_fields: bool,

    /// Move the grid in this field, in place of the solution: a name, a column's number or a path
    #[arg(long, value_name = "FIELD")]
    column: Option<String>,

    #[command(flatten)]
    common: Common,
}

impl Shuffle {
    pub fn run(&self) -> Result<Exit> {
        let seed = self.seed.unwrap_or_else(random::new_seed);
        let output = Output {
            frame: self.format.frame(&["puzzle", "solution"]),
            echo: if self.keep_fields { Echo::of_all() } else { Echo::default() },
            ..Output::default()
        };
        let options = ReadOptions { second_grid: SecondGrid::Solution, ..ReadOptions::default() };
        let attempts = Attempts { column: self.column.clone(), answers: None };
        let input = self.common.input_with(options, &attempts, &output)?;
        let records = (COPIES_HELD / self.count.max(1)).max(1) as usize;
        let workers = self.common.machine.workers(records..=records);
        let totals = answer(input, workers, output, |batch, _, page| self.copy(seed, batch, page));
        let summary = Summary { lines: vec![format!("seed: {seed}")], ..Summary::of_read(&totals) };
        Ok(self.common.machine.conclude(&totals, summary))
    }

    fn copy(&self, seed: u64, batch: &Batch, page: &mut Page) {
        let streams = Random::new(seed);
        let malformed = |reply: &mut Reply| self.malformed(reply);
        page.reply_or(batch, malformed, |index, puzzle, reply| {
            let mut random = streams.fork(reply.number);
            if let Some(original) = reply.original() {
                return self.copy_record(original, &mut random, reply);
            }
            let other = match &batch.attempts[index] {
                Attempt::Grid(grid) => Value::Grid(grid),
                Attempt::Marks(_, marks) => Value::Marks(marks),
                Attempt::Lone | Attempt::Missing | Attempt::Text(_) => Value::Absent,
                Attempt::Damaged(fault) => return reply.reject(format_args!("in the solution, {fault}")),
            };
            let puzzle = Value::posed(puzzle, batch.marks_of(index));
            self.for_each_copy(reply, |reply| {
                let disguise = Disguise::random(&mut random);
                with_copy(puzzle, &disguise, |puzzle| {
                    with_copy(other, &disguise, |other| self.print(puzzle, other, reply))
                })
            });
        });
    }

    fn malformed(&self, reply: &mut Reply) {
        if self.keep_fields {
            return self.for_each_copy(reply, |reply| reply.echo());
        }
        let puzzle = if self.format == DerivedFormat::Line {
            Value::Word(Status::Malformed.word())
        } else {
            Value::Null
        };
        self.for_each_copy(reply, |reply| self.print(puzzle, Value::Absent, reply));
    }

    fn print(&self, puzzle: Value, solution: Value, reply: &mut Reply) {
        self.format.write(reply.number, &[("puzzle", puzzle), ("solution", solution)], reply.out());
    }

    fn copy_record(&self, original: &Original, random: &mut Random, reply: &mut Reply) {
        let spelling = match Spelling::of(original) {
            Ok(spelling) => spelling,
            Err(cause) => return reply.reject(cause),
        };
        self.for_each_copy(reply, |reply| {
            let start = reply.out().len();
            spelling.write(&original.text, &Disguise::random(random), reply.out());
            if original.is_part {
                echo::join_lines(start, reply.out());
            }
        });
    }

    fn for_each_copy(&self, reply: &mut Reply, mut print: impl FnMut(&mut Reply)) {
        for copy in 1..=self.count {
            print(reply);
            if copy % COPIES_HELD == 0 {
                reply.spill();
            }
        }
    }
}

/// Lends `take` the disguised copy of a grid or of pencil marks.
fn with_copy(original: Value, disguise: &Disguise, take: impl FnOnce(Value)) {
    match original {
        Value::Grid(grid) => take(Value::Grid(&disguise.grid(grid))),
        Value::Marks(marks) => take(Value::Marks(&disguise.marks(marks))),
        _ => take(original),
    }
}
