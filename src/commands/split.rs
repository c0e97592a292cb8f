//! `sudoku split`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::input::{Batch, Content, ReadOptions};
use crate::output::echo::NO_FIELDS;
use crate::output::partial::PartialFile;
use crate::output::{Echo, Exit, Output, Page, Summary};
use crate::run::forms::{Compared, forms};
use crate::run::{Attempts, Common, run};
use crate::search::Search;

const HELP: &str = "\
Each file gets the header, and whole records in their order. The records of a
JSON document are written one a line. A malformed record goes to the first file
and is reported. --stats says how many puzzles each file got.

All copies of a puzzle go to the same file, however they are disguised. With
--by solution, so do all puzzles that have the same solved grid. The file
depends only on that puzzle or grid, the seed, and the shares in their order, so
it is the same in any run and on any computer. The sizes of the files come near
the shares without meeting them exactly.

No file is overwritten. Until all the input is read, the files have names that
end in .partial, and only those are left if the run is interrupted.

Examples:
  sudoku split all.csv --out train.csv:90 --out test.csv:10
  sudoku dedupe all.jsonl | sudoku split --out a.jsonl:1 --out b.jsonl:1

Exit codes:
  0  Every record was read and written
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Split {
    /// A file to write and its share, as in train.csv:90; give one for each file
    #[arg(long, value_name = "FILE:SHARE", required = true, value_parser = share)]
    out: Vec<(PathBuf, f64)>,

    /// What two records must share to be sure of the same file
    #[arg(long, value_name = "WHAT", default_value = "puzzle")]
    by: Compared,

    /// The number that decides which file each puzzle goes to
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    common: Common,
}

fn share(text: &str) -> Result<(PathBuf, f64), &'static str> {
    let (path, share) = text.rsplit_once(':').unwrap_or_default();
    let share =
        share.parse().ok().filter(|share: &f64| share.is_normal() && *share > 0.0 && !path.is_empty());
    Ok((path.into(), share.ok_or("expected a file and a share above 0, as in train.csv:90")?))
}

impl Split {
    pub fn run(&self) -> Result<Exit> {
        let machine = &self.common.machine;
        let output = Output::default();
        let options = ReadOptions { keeps_all: true, ..ReadOptions::default() };
        let input = self.common.input_with(options, &Attempts::default(), &output)?;
        let mut files = self.create_files()?;
        let mut counts = vec![0; files.len()];
        let mut last_choice = 0;
        let work = |batch: &Batch, search: &mut dyn Search, page: &mut Page| {
            page.reply_or(batch, |_| (), |_, _, _| ());
            let forms = forms(batch, self.by, false, search, machine.instruction_set());
            Vec::from_iter(forms.iter().map(|form| self.file_for(form.lot(self.seed))))
        };
        let write = |batch: &Batch, choices: Vec<usize>, page: &mut Page| {
            choices.iter().for_each(|&choice| counts[choice] += 1);
            if let Err(error) = deal(batch, &choices, &mut last_choice, &mut files) {
                files.clear();
                page.buffer.fatal = Some(error);
            }
        };
        let totals = run(input, machine.workers(64..=4096), output, work, write);
        ensure!(!totals.is_partial, "no file is written, since not all of the input could be read");
        PartialFile::finish(files)?;

        let words = Vec::from_iter(self.out.iter().map(|(path, _)| format!("to {}", path.display())));
        let summary = Summary::of(counts.into_iter().zip(words.iter().map(String::as_str)), &totals);
        Ok(machine.conclude(&totals, summary))
    }

    fn create_files(&self) -> Result<Vec<PartialFile>> {
        let mut files = Vec::new();
        for (index, (target, _)) in self.out.iter().enumerate() {
            let is_new = self.out[..index].iter().all(|(earlier, _)| earlier != target);
            ensure!(is_new, "{} is named twice", target.display());
            files.push(PartialFile::create(target)?);
        }
        Ok(files)
    }

    /// The index of the file in whose share a lot falls.
    fn file_for(&self, lot: f64) -> usize {
        let mut rest = lot * self.out.iter().map(|(_, share)| share).sum::<f64>();
        let is_reached = |(_, share): &(PathBuf, f64)| {
            rest -= share;
            rest < 0.0
        };
        self.out.iter().position(is_reached).unwrap_or(self.out.len() - 1)
    }
}

/// Writes each puzzle to the file of its choice, a malformed record to the first, and a header to all.
/// `last_choice` is the file of the previous record, whose late lines follow it.
fn deal(batch: &Batch, choices: &[usize], last_choice: &mut usize, files: &mut [PartialFile]) -> Result<()> {
    let echo = Echo::of_all();
    let mut texts = vec![Vec::new(); files.len()];
    texts[*last_choice].extend(&batch.late_lines);
    let mut choices = choices.iter();
    for record in &batch.records {
        *last_choice = match record.content {
            Content::Puzzle => *choices.next().expect("each puzzle has a choice"),
            Content::Malformed(_) => 0,
            _ => {
                texts.iter_mut().for_each(|text| echo.write(record, NO_FIELDS, text));
                continue;
            }
        };
        echo.write(record, NO_FIELDS, &mut texts[*last_choice]);
    }
    files.iter_mut().zip(texts).try_for_each(|(file, text)| file.write(&text))
}
