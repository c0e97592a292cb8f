//! `sudoku canonical`.

use clap::Args;

use crate::input::Batch;
use crate::output::Read;
use crate::run::{Append, Command, Common, Plan, Replies};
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

/// Print the form of each puzzle that all its disguised copies share
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Canonical {
    #[command(flatten)]
    append: Append,

    #[command(flatten)]
    common: Common,
}

impl Command<Read> for Canonical {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan { batch_sizes: 64..=4096, echo: self.append.echo(&["canonical"]), ..Plan::default() }
    }

    fn answer(&self, batch: &Batch, _: &mut dyn Search, replies: Replies<Read>) {
        let forms = canonical::forms(&batch.puzzles, self.instruction_set());
        replies.each(|index, _, reply| match reply.marks() {
            Some(_) => reply.refuse_marks("canonical"),
            None => reply.result(forms[index].text()),
        });
    }
}
