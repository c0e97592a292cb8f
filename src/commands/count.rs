//! `sudoku count`.

use clap::Args;

use crate::input::Batch;
use crate::run::{Append, Command, Common, Plan, Replies};
use crate::search::{Search, Status, verdict};

const HELP: &str = "\
Pencil marks are constraints: a solution uses only the candidates that are
marked.

Examples:
  sudoku count puzzle.txt
  sudoku count --limit 10 list.txt

Exit codes:
  0  Every puzzle is counted, even if it has no solution
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// Print the number of solutions of each puzzle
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

impl Command for Count {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan { batch_sizes: 1..=4096, echo: self.append.echo(&["count"]), ..Plan::default() }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let counts = verdict::count(search, batch, self.limit.max(1));
        replies.each(|index, puzzle, reply| {
            let count = counts[index];
            reply.count(Status::of(puzzle, count));
            reply.result(if count > self.limit { format!("{}+", self.limit) } else { count.to_string() });
        });
    }
}
