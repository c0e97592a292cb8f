//! `sudoku dedupe`.

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, ensure};
use clap::Args;

use crate::input::{Batch, Input, ReadOptions};
use crate::output::Page;
use crate::run::copies::{self, Copies};
use crate::run::{Command, Common, Plan, Replies, Reply};
use crate::search::Search;
use crate::tools::forms::{FormSet, Novelty};

const HELP: &str = "\
A record is printed as it was read, under its header, unless an earlier one has
the same puzzle in any disguise: with its lines reordered, transposed, or with
its digits renamed. A malformed record is kept and reported. The records of a
JSON document are printed one a line. --stats says how many were dropped.

The result is exact. Memory grows by at most 64 bytes for each distinct puzzle,
and by about 200 for pencil marks, which are compared candidate by candidate.

Examples:
  sudoku dedupe --stats all.csv > distinct.csv
  sudoku dedupe --against train.csv test.csv > unseen.csv

Exit codes:
  0  Every record was read
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// Print each record unless an earlier one has the same puzzle, in any disguise
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Dedupe {
    /// Also drop the puzzles that are in this file, which must have no malformed record; may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    against: Vec<OsString>,

    /// Compare the grids as they stand, so that a disguised copy is kept
    #[arg(long)]
    exact: bool,

    #[command(flatten)]
    common: Common,

    #[arg(skip)]
    seen: Mutex<FormSet>,
}

impl Dedupe {
    fn seen(&self) -> MutexGuard<'_, FormSet> {
        self.seen.lock().expect("no other thread has panicked")
    }

    /// A puzzle that cannot be read could not be kept out, so it ends the run.
    fn exclude(&self, batch: &Batch) -> Result<()> {
        for record in &batch.records {
            record.ensure_readable(&batch.file)?;
        }
        let mut seen = self.seen();
        for form in copies::forms(batch, self.exact, self.instruction_set()) {
            seen.insert(form);
        }
        seen.end_prelude();
        Ok(())
    }
}

impl Command<Copies> for Dedupe {
    fn common(&self) -> &Common {
        &self.common
    }

    fn prepare(&self) -> Result<()> {
        let has_stdin = |files: &[OsString]| files.iter().any(|file| file == "-");
        let reads_stdin = self.common.files.is_empty() || has_stdin(&self.common.files);
        ensure!(
            !reads_stdin || !has_stdin(&self.against),
            "the puzzles and --against cannot both come from stdin"
        );
        let mut outcome = Ok(());
        if !self.against.is_empty() {
            Input::new(&self.against, None, ReadOptions::default())?.read(4096, &mut |batch| {
                if outcome.is_ok() {
                    outcome = self.exclude(batch);
                }
                4096
            });
        }
        outcome
    }

    fn plan(&self) -> Plan {
        Copies::plan()
    }

    fn answer(&self, batch: &Batch, _: &mut dyn Search, replies: Replies<Copies>) {
        Copies::print_all(copies::forms(batch, self.exact, self.instruction_set()), replies);
    }

    fn malformed(&self, reply: &mut Reply<Copies>) {
        Copies::print(None, reply);
    }

    fn in_turn(&self, page: &mut Page, copies: &mut Copies) {
        let mut seen = self.seen();
        let mut counts = [0; 3];
        // The text from `start` on is still to be moved up to `kept`.
        let mut kept = 0;
        let mut start = 0;
        for (place, form) in copies.records.drain(..) {
            let Some(novelty) = form.map(|form| seen.insert(form)) else { continue };
            if !matches!(novelty, Novelty::New) {
                page.out.copy_within(start..place.start, kept);
                kept += place.start - start;
                start = place.end;
            }
            counts[novelty as usize] += 1;
        }
        page.out.drain(kept..start);
        let words = ["kept", "dropped as duplicates", "dropped by --against"].map(str::to_owned);
        copies.counts =
            counts.into_iter().zip(words).take(if self.against.is_empty() { 2 } else { 3 }).collect();
    }
}
