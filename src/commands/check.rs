//! `sudoku check`.

use anyhow::Result;
use clap::Args;

use crate::output::{Exit, Filter, Output, Summary};
use crate::run::{Common, Quiet, Selection, answer};
use crate::search::{Status, verdict};

const HELP: &str = "\
If a puzzle is given as pencil marks, a solution may use only the marked
candidates.

Examples:
  sudoku check list.txt | sort | uniq -c
  sudoku check --only unique list.txt > proper.txt
  sudoku check --only multiple,unsolvable --header --append list.csv
  sudoku check -q puzzle.txt && echo proper

Exit codes:
  0  Every puzzle is unique. With --only: a puzzle matched
  1  A puzzle has no solution or several. With --only: no puzzle matched
  2  Malformed input (unless --only asks for it), no puzzle at all with -q, a
     file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Check {
    /// Print only the records that have one of these statuses, unchanged, like grep
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',')]
    only: Vec<Status>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    quiet: Quiet,

    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(&self) -> Result<Exit> {
        let echo = self.selection.echo(&["check"], Filter::of(&self.only, &Status::Malformed));
        let output = Output { echo, is_quiet: self.quiet.is_on, ..Output::default() };
        let workers = self.common.machine.workers(512..=4096);
        let totals = answer(self.common.input(&output)?, workers, output, |batch, search, page| {
            let counts = verdict::count(search, batch, 1);
            page.reply(batch, |index, puzzle, reply| {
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
        });
        if self.quiet.is_on {
            totals.ensure_records()?;
        }
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }
}
