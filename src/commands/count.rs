//! `sudoku count`.

use anyhow::Result;
use clap::Args;

use crate::output::{Exit, Output, Summary};
use crate::run::{Append, Common, answer};
use crate::search::{Status, verdict};

const HELP: &str = "\
If a puzzle is given as pencil marks, a solution may use only the marked
candidates.

Examples:
  sudoku count puzzle.txt
  sudoku count --limit 10 list.txt

Exit codes:
  0  Every puzzle is counted, even if it has no solution
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Count {
    /// Print `N+` for a puzzle with more than N solutions
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,

    #[command(flatten)]
    append: Append,

    #[command(flatten)]
    common: Common,
}

impl Count {
    pub fn run(&self) -> Result<Exit> {
        let output = Output { echo: self.append.echo(&["count"]), ..Output::default() };
        let workers = self.common.machine.workers(1..=4096);
        let totals = answer(self.common.input(&output)?, workers, output, |batch, search, page| {
            let counts = verdict::count(search, batch, self.limit.max(1));
            page.reply(batch, |index, puzzle, reply| {
                let count = counts[index];
                reply.count(Status::of(puzzle, count));
                reply.result(if count > self.limit { format!("{}+", self.limit) } else { count.to_string() });
            });
        });
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }
}
