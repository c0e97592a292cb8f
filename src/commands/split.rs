//! `sudoku split`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::{mem, process};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use crate::input::{Batch, Content};
use crate::output::{Page, Totals, stdio};
use crate::run::copies::{self, Copies};
use crate::run::{Command, Common, Plan, Replies, Reply};
use crate::search::Search;

const HELP: &str = "\
Each file gets the header, and whole records in their order. The records of a
JSON document are written one a line. A malformed record goes to the first file
and is reported. --stats says how many puzzles each file got.

Where a record goes depends only on its puzzle's canonical form, the seed, and
the shares in their order. So disguised copies land together, in any run and on
any computer, and the sizes come near the shares without meeting them exactly.

No file is overwritten. Until all the input is read, the files have names that
end in .partial, and only those are left if the run is interrupted.

Examples:
  sudoku split all.csv --out train.csv:90 --out test.csv:10
  sudoku dedupe all.jsonl | sudoku split --out a.jsonl:1 --out b.jsonl:1

Exit codes:
  0  Every record was read and written
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// Deal the records into files, with all disguises of a puzzle in the same one
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Split {
    /// A file to write and its share, as in train.csv:90; give one for each file
    #[arg(long, value_name = "FILE:SHARE", required = true, value_parser = share)]
    out: Vec<(PathBuf, f64)>,

    /// The number that decides the deal
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    common: Common,

    /// One for each of `out`, or else why they cannot be completed.
    #[arg(skip = Mutex::new(Ok(Vec::new())))]
    drafts: Mutex<Result<Vec<PartialFile>>>,
}

fn share(text: &str) -> Result<(PathBuf, f64), &'static str> {
    let (path, share) = text.rsplit_once(':').unwrap_or_default();
    let share =
        share.parse().ok().filter(|share: &f64| share.is_normal() && *share > 0.0 && !path.is_empty());
    Ok((path.into(), share.ok_or("expected a file and a share above 0, as in train.csv:90")?))
}

/// A file under a name of its own, which is removed in the end.
struct PartialFile {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Split {
    fn drafts(&self) -> MutexGuard<'_, Result<Vec<PartialFile>>> {
        self.drafts.lock().expect("no other thread has panicked")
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

    fn deal(&self, text: &[u8], copies: &mut Copies, drafts: &mut [PartialFile]) -> Result<()> {
        let write = |draft: &mut PartialFile, bytes| {
            draft.file.write_all(bytes).with_context(|| format!("cannot write {}", draft.path.display()))
        };
        copies.counts = self.out.iter().map(|(path, _)| (0, format!("to {}", path.display()))).collect();
        let mut start = 0;
        for (place, form) in copies.records.drain(..).chain([(text.len()..text.len(), None)]) {
            drafts.iter_mut().try_for_each(|draft| write(draft, &text[start..place.start]))?;
            start = place.end;
            let index = form.as_ref().map_or(0, |form| self.file_for(form.lot(self.seed)));
            copies.counts[index].0 += u64::from(form.is_some());
            write(&mut drafts[index], &text[place])?;
        }
        Ok(())
    }
}

impl Command<Copies> for Split {
    fn common(&self) -> &Common {
        &self.common
    }

    fn prepare(&self) -> Result<()> {
        let mut drafts = Vec::new();
        for (index, (target, _)) in self.out.iter().enumerate() {
            let name = target.display();
            ensure!(target.symlink_metadata().is_err(), "{name} exists already, and is not overwritten");
            ensure!(self.out[..index].iter().all(|(earlier, _)| earlier != target), "{name} is named twice");
            let path = PathBuf::from(format!("{name}.{}.partial", process::id()));
            let file = File::create_new(&path).with_context(|| format!("cannot create {name}"))?;
            drafts.push(PartialFile { path, file: BufWriter::with_capacity(1 << 16, file) });
        }
        *self.drafts() = Ok(drafts);
        Ok(())
    }

    fn plan(&self) -> Plan {
        Copies::plan()
    }

    fn answer(&self, batch: &Batch, _: &mut dyn Search, replies: Replies<Copies>) {
        if batch
            .records
            .iter()
            .any(|record| matches!(&record.content, Content::Notice(notice) if !notice.is_warning()))
        {
            *self.drafts() = Err(anyhow!("no file is written, since not all of the input could be read"));
        }
        Copies::print_all(copies::forms(batch, false, self.instruction_set()), replies);
    }

    fn malformed(&self, reply: &mut Reply<Copies>) {
        Copies::print(None, reply);
    }

    fn in_turn(&self, page: &mut Page, copies: &mut Copies) {
        let mut drafts = self.drafts();
        if let Ok(Err(error)) = drafts.as_mut().map(|drafts| self.deal(&page.out, copies, drafts)) {
            *drafts = Err(error);
        }
        page.out.clear();
    }

    fn finish(&self, _: &Totals, _: &Copies) -> Result<()> {
        let mut drafts = mem::replace(&mut *self.drafts(), Ok(Vec::new()))?;
        for PartialFile { path, file } in &mut drafts {
            file.flush().with_context(|| format!("cannot write {}", path.display()))?;
        }
        // An empty file claims each name first, because renaming would overwrite one that has appeared since.
        stdio::uninterrupted(|| {
            for (draft, (target, _)) in drafts.iter().zip(&self.out) {
                let renamed = File::create_new(target).and_then(|_| fs::rename(&draft.path, target));
                renamed.with_context(|| format!("cannot create {}", target.display()))?;
            }
            Ok(())
        })
    }
}
