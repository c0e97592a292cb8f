//! `sudoku dedupe`.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::Args;

use crate::input::{Batch, Input, ReadOptions};
use crate::output::{Echo, Exit, Output, Page, Reply, Summary, Totals};
use crate::run::forms::{Compared, forms};
use crate::run::{Common, run};
use crate::search::Search;
use crate::tools::forms::{Form, FormSet, Novelty};

const HELP: &str = "\
A record is printed as it was read, under its header, unless an earlier one has
the same puzzle in any disguise: with its lines reordered, transposed, or with
its digits renamed. A malformed record is kept and reported. The records of a
JSON document are printed one a line. --stats says how many were dropped.

With --by solution, two puzzles count as the same if their solved grids are, in
any disguise. A model could learn such a grid from one and recall it for the
other.

The result is exact. Memory grows by at most 64 bytes for each distinct puzzle,
and by about 200 for pencil marks, which are compared candidate by candidate.

Examples:
  sudoku dedupe --stats all.csv > distinct.csv
  sudoku dedupe --against train.csv test.csv > unseen.csv

Exit codes:
  0  Every record was read
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Dedupe {
    /// Also drop the puzzles that are in this file, which must have no malformed record; may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    against: Vec<OsString>,

    /// What two records must share to count as the same
    #[arg(long, value_name = "WHAT", default_value = "puzzle")]
    by: Compared,

    /// Compare the grids as they stand, so that a disguised copy is kept
    #[arg(long)]
    exact: bool,

    #[command(flatten)]
    common: Common,
}

impl Dedupe {
    pub fn run(&self) -> Result<Exit> {
        let output = Output { echo: Echo::of_all(), ..Output::default() };
        let input = self.common.input(&output)?;
        let workers = self.common.machine.workers(64..=4096);
        let mut seen = self.excluded(&mut *workers.search())?;
        let mut counts = [0; 3];
        let keep_new = |batch: &Batch, forms: Vec<Form>, page: &mut Page| {
            let mut forms = forms.into_iter();
            let malformed = |reply: &mut Reply| reply.echo();
            page.reply_or(batch, malformed, |_, _, reply| {
                let novelty = seen.insert(forms.next().expect("each puzzle has a form"));
                if matches!(novelty, Novelty::New) {
                    reply.echo();
                }
                counts[novelty as usize] += 1;
            });
        };
        let totals = run(input, workers, output, |batch, search, _| self.forms(batch, search), keep_new);

        let kinds = counts.into_iter().zip(["kept", "dropped as duplicates", "dropped by --against"]);
        let summary = Summary::of(kinds.take(if self.against.is_empty() { 2 } else { 3 }), &totals);
        Ok(self.common.machine.conclude(&Totals { instruction_set: None, ..totals }, summary))
    }

    fn forms(&self, batch: &Batch, search: &mut dyn Search) -> Vec<Form> {
        forms(batch, self.by, self.exact, search, self.common.machine.instruction_set())
    }

    /// The forms of `--against`. A puzzle that cannot be read could not be kept out, so it is an error.
    fn excluded(&self, search: &mut dyn Search) -> Result<FormSet> {
        let mut seen = FormSet::default();
        if self.against.is_empty() {
            return Ok(seen);
        }
        let has_stdin = |files: &[OsString]| files.iter().any(|file| file == "-");
        let reads_stdin = self.common.files.is_empty() || has_stdin(&self.common.files);
        ensure!(
            !reads_stdin || !has_stdin(&self.against),
            "the puzzles and --against cannot both come from stdin"
        );
        let mut outcome = Ok(());
        let mut options = ReadOptions::default();
        options.columns.puzzle = self.common.puzzle_column.clone();
        Input::new(&self.against, None, options)?.read(4096, &mut |batch| {
            if outcome.is_ok() {
                outcome = batch.records.iter().try_for_each(|record| record.ensure_readable(&batch.file));
                for form in self.forms(batch, search) {
                    seen.insert(form);
                }
            }
            4096
        });
        seen.end_prelude();
        outcome.map(|()| seen)
    }
}
