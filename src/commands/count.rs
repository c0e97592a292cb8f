//! `sudoku count`.

use anyhow::Result;
use clap::Args;

use crate::input::Batch;
use crate::output::{Exit, Output, Page, Summary};
use crate::run::{Append, Common, run};
use crate::search::{Search, Status, verdict};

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
        let work = |batch: &Batch, search: &mut dyn Search, page: &mut Page| {
            let counts = verdict::count(search, batch, self.limit.max(1));
            page.reply(batch, |index, puzzle, reply| {
                let count = counts[index];
                reply.count(Status::of(puzzle, count));
                reply.result(if count > self.limit { format!("{}+", self.limit) } else { count.to_string() });
            });
        };
        let totals = run(self.common.input(&output)?, workers, output, work, |_, (), _| ());
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }
}
