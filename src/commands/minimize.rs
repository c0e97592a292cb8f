//! `sudoku minimize`.

use anyhow::Result;
use clap::Args;

use crate::grid::{Symmetry, counted};
use crate::input::Batch;
use crate::output::{Exit, Output, Page, Summary, stdio};
use crate::run::{Append, Common, answer};
use crate::search::{Search, Status, verdict};
use crate::tools::minimize::minimal_puzzles;

const HELP: &str = "\
Each puzzle with one solution, and each solved grid, gets one line: a minimal
puzzle with the same solution. Minimal means that removing any given would allow
a second solution. There are many such puzzles, and this one seldom has the
fewest givens. The same puzzle and seed always give the same line.

Any other puzzle gets its status, such as `multiple`, with the cause on stderr.
Pencil marks are refused.

With --symmetry, givens are removed in symmetric sets. None is ever added, so
the result may not be symmetric, and then there is a warning. A solved grid
always gives a symmetric puzzle.

Examples:
  sudoku minimize puzzle.txt
  sudoku minimize --seed 7 --append list.csv
  sudoku solve puzzle.txt | sudoku minimize --symmetry rotate180

Exit codes:
  0  Every puzzle is minimized
  1  A puzzle has no solution or several
  2  Malformed input, a file that cannot be read or written, or wrong usage";

const NOT_SYMMETRIC: &str = "cannot be made symmetric by removing givens";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Minimize {
    /// Decides the order in which givens are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Remove givens in sets of this shape
    #[arg(long, value_name = "SHAPE", default_value = "none")]
    symmetry: Symmetry,

    #[command(flatten)]
    append: Append,

    #[command(flatten)]
    common: Common,
}

impl Minimize {
    pub fn run(&self) -> Result<Exit> {
        let output = Output { echo: self.append.echo(&["minimize"]), ..Output::default() };
        let workers = self.common.machine.workers(2048..=2048);
        let input = self.common.input(&output)?;
        let totals = answer(input, workers, output, |batch, search, page| self.minimize(batch, search, page));
        if let Some(warned) = &totals.warned {
            stdio::warn(&format!("{} {NOT_SYMMETRIC}, {}", counted(warned.count, "puzzle"), warned.place()));
        }
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }

    fn minimize(&self, batch: &Batch, search: &mut dyn Search, page: &mut Page) {
        let counts = verdict::count(search, &batch.puzzles, 1);
        let unique = (0..counts.len()).filter(|&index| counts[index] == 1 && batch.marks_of(index).is_none());
        let unique: Vec<_> = unique.map(|index| batch.puzzles[index]).collect();
        let mut results = minimal_puzzles(search, &unique, self.seed, self.symmetry).into_iter();
        page.reply(batch, |index, puzzle, reply| {
            if reply.marks().is_some() {
                return reply.refuse_marks("minimize");
            }
            let status = Status::of(puzzle, counts[index]);
            reply.count(status);
            if status != Status::Unique {
                reply.result(status.word());
                return reply.fail_as_improper(status);
            }
            let minimal = results.next().expect("each unique puzzle has a result");
            reply.result(minimal.text());
            if !self.symmetry.shapes(&minimal) {
                reply.warn(&format!("the puzzle {NOT_SYMMETRIC}"));
            }
        });
    }
}
