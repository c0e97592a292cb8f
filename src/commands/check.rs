//! `sudoku check`.

use clap::Args;

use crate::input::Batch;
use crate::output::Filter;
use crate::run::{Command, Common, Plan, Quiet, Replies, Selection};
use crate::search::{Search, Status, verdict};

const HELP: &str = "\
Pencil marks are constraints: a solution uses only the candidates that are
marked.

Examples:
  sudoku check list.txt | sort | uniq -c
  sudoku check --only unique list.txt > proper.txt
  sudoku check --only multiple,unsolvable --header --append list.csv
  sudoku check -q puzzle.txt && echo proper

Exit codes:
  0  Every puzzle is unique. With --only: a puzzle matched
  1  A puzzle has no solution or several. With --only: no puzzle matched
  2  Malformed input (unless --only asks for it), a file that cannot be read or
     written, or wrong usage";

/// Print the status of each puzzle: unique, multiple, unsolvable, conflict or malformed
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Check {
    /// Print the input lines that have one of these statuses instead, like grep
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',')]
    only: Vec<Status>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    quiet: Quiet,

    #[command(flatten)]
    common: Common,
}

impl Command for Check {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        let echo = self.selection.echo(&["check"], Filter::of(&self.only, &Status::Malformed));
        Plan { echo, is_quiet: self.quiet.is_on, ..Plan::default() }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let counts = verdict::count(search, batch, 1);
        replies.each(|index, puzzle, reply| {
            let status = Status::of(puzzle, counts[index]);
            reply.count(status);
            if self.only.is_empty() || self.only.contains(&status) {
                reply.result(status.word());
                match status {
                    Status::Unique => {}
                    Status::Conflict => reply.fail_as_improper(status),
                    _ => reply.fail(),
                }
            }
        });
    }
}
