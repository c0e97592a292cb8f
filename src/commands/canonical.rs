//! `sudoku canonical`.

use anyhow::Result;
use clap::Args;

use crate::output::{Exit, Output, Summary};
use crate::run::{Append, Common, answer};
use crate::tools::canonical;

const HELP: &str = "\
A disguise of a puzzle renames its digits, reorders its rows and columns in ways
that keep each box together, or swaps the rows with the columns. The canonical
form is the disguise whose 81 characters sort first, with `.` for a blank before
any digit. It is also known as the row-minlex form.

Two puzzles have the same form only if one is a disguise of the other. A puzzle
need not have a solution to have a form. Pencil marks are refused.

Examples:
  sudoku canonical list.txt | sort -u | wc -l
  sudoku canonical --append list.csv

Exit codes:
  0  Every puzzle has its form
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Canonical {
    #[command(flatten)]
    append: Append,

    #[command(flatten)]
    common: Common,
}

impl Canonical {
    pub fn run(&self) -> Result<Exit> {
        let output = Output { echo: self.append.echo(&["canonical"]), ..Output::default() };
        let workers = self.common.machine.workers(64..=4096);
        let totals = answer(self.common.input(&output)?, workers, output, |batch, _, page| {
            let forms = canonical::forms(&batch.puzzles, self.common.machine.instruction_set());
            page.reply(batch, |index, _, reply| match reply.marks() {
                Some(_) => reply.refuse_marks("canonical"),
                None => reply.result(forms[index].text()),
            });
        });
        Ok(self.common.machine.conclude(&totals, Summary::of_read(&totals)))
    }
}
