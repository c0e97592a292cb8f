//! `sudoku canonical`.

use anyhow::Result;
use clap::Args;

use crate::input::Batch;
use crate::output::{Exit, Output, Page, Summary};
use crate::run::{Append, Common, run};
use crate::search::Search;
use crate::tools::canonical;

const HELP: &str = "\
The form is the row-minlex one: the smallest 81-character string over all
arrangements of bands, rows, stacks and columns, transposed or not, with the
digits renamed in order of first appearance and the blank (`.`) lowest. Any
grid has one, whatever its solutions. Pencil marks have none, and are refused.

`sudoku dedupe` drops the records whose form has come before.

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
        let work = |batch: &Batch, _: &mut dyn Search, page: &mut Page| {
            let forms = canonical::forms(&batch.puzzles, self.common.machine.instruction_set());
            page.reply(batch, |index, _, reply| match reply.marks() {
                Some(_) => reply.refuse_marks("canonical"),
                None => reply.result(forms[index].text()),
            });
        };
        let totals = run(self.common.input(&output)?, workers, output, work, |_, (), _| ());
        Ok(self.common.machine.conclude(&totals, Summary::of_read(&totals)))
    }
}
