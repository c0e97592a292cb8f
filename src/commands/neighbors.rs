//! `sudoku neighbors`.

use std::mem;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use crate::input::{Batch, Content};
use crate::output::{Buffer, DerivedFormat, Exit, Output, Page, Reply, Summary, Value};
use crate::run::{Common, HandOver, greet, pipeline};
use crate::search::Search;
use crate::tools::neighbors::{Distance, Stem, neighbors};

const HELP: &str = "\
A neighbour is a puzzle with one solution that is made from a source puzzle by
taking some givens out and putting others in. A given that is taken out may be
put back, so --remove 2 --add 2 includes all that --remove 1 --add 1 prints.

Each neighbour is printed once for its source, always in the same order, and the
source itself is left out. A neighbour of two sources is printed twice. A source
need not have one solution itself. Pencil marks are refused.

Examples:
  sudoku neighbors puzzle.txt
  sudoku neighbors --remove 2 --add 1 low.txt            One clue fewer
  sudoku neighbors --same-cells --remove 2 entry.txt     The same pattern
  sudoku neighbors --minimal hard.txt | sudoku dedupe | sudoku rate --only 9.0+

Exit codes:
  0  Every source is searched, whether it has neighbours or not
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// The most [`Stem`]s in a task. Fewer leave lanes empty, and more crowd the cache.
const STEMS: usize = 256;

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Neighbors {
    /// How many givens to take out, from 0 to 2 [default: 1]
    #[arg(long, value_name = "M", value_parser = value_parser!(u8).range(..=2))]
    remove: Option<u8>,

    /// How many givens to put in, from 0 to 2 [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=2))]
    add: Option<u8>,

    /// Only puzzles that need every one of their givens
    #[arg(long)]
    minimal: bool,

    /// Keep the givens in their cells and change only digits; --remove or --add says how many
    #[arg(long)]
    same_cells: bool,

    /// How to print each neighbour
    #[arg(long, default_value = "line")]
    format: DerivedFormat,

    #[command(flatten)]
    common: Common,
}

/// A share of the work. One source may make many tasks, so that all threads work on it.
#[derive(Default)]
struct Task {
    /// Only the first task of a batch holds the batch, so that its malformed records are reported once.
    batch: Batch,
    /// How many bytes of the input count as done after this task.
    position: u64,
    stems: Vec<Stem>,
    /// For each stem, the number of its source's record.
    sources: Vec<u64>,
}

impl Neighbors {
    pub fn run(&self) -> Result<Exit> {
        let usual = if self.same_cells { self.remove.or(self.add).unwrap_or(1) } else { 1 };
        let remove = self.remove.unwrap_or(usual).into();
        let add = self.add.unwrap_or(usual).into();
        ensure!(
            !self.same_cells || remove == add,
            "--same-cells needs the same number for --remove and --add"
        );
        let distance = Distance { remove, add, keeps_cells: self.same_cells };

        let output = Output { frame: self.format.frame(&["puzzle"]), ..Output::default() };
        let input = self.common.input(&output)?;
        let progress = greet(&input, true);
        let workers = self.common.machine.workers(STEMS..=STEMS);
        let mut position = 0;
        let produce = |size, hand_over: HandOver<Task>| {
            input.read(size, &mut |batch| {
                let start = mem::replace(&mut position, batch.position);
                split_into_tasks(mem::take(batch), distance, start, hand_over);
                size
            })
        };
        let work = |task: &Task, search: &mut dyn Search, page: &mut Page| self.search(task, search, page);
        let totals = pipeline::run(Box::new(produce), workers, output, progress, &work, &mut |_, (), _| ());
        Ok(self.common.machine.conclude(&totals, Summary::of([(totals.puzzles, "neighbours")], &totals)))
    }

    fn search(&self, task: &Task, search: &mut dyn Search, page: &mut Page) {
        let malformed = |_: &mut Reply| ();
        page.reply_or(&task.batch, malformed, |_, _, reply| {
            if reply.marks().is_some() {
                reply.refuse_marks("neighbors");
            }
        });
        let found = neighbors(search, &task.stems, self.minimal);
        let Buffer { out, totals, .. } = page.buffer;
        totals.position = task.position;
        // The run counts neighbours as its puzzles, and not their sources.
        totals.puzzles = found.len() as u64;
        for (stem, puzzle) in &found {
            self.format.write(task.sources[*stem], &[("puzzle", Value::Grid(puzzle))], out);
        }
    }
}

/// Cuts the work on a batch into tasks. The batch starts at the byte `start` of the input.
fn split_into_tasks(batch: Batch, distance: Distance, start: u64, hand_over: HandOver<Task>) {
    let answered = batch.records.iter().filter(|record| record.is_answered()).zip(batch.start + 1..);
    let numbers = answered.filter(|(record, _)| matches!(record.content, Content::Puzzle));
    let unmarked = numbers.enumerate().filter(|&(index, _)| batch.marks_of(index).is_none());
    let sources = Vec::from_iter(unmarked.map(|(index, (_, number))| (number, batch.puzzles[index])));
    let end = batch.position;
    let bytes_each = end.saturating_sub(start) as f64 / sources.len() as f64;
    let mut task = Task { batch, ..Task::default() };
    for (index, (number, source)) in sources.into_iter().enumerate() {
        let stems = distance.stems(source).count() as f64;
        for (done, stem) in distance.stems(source).enumerate() {
            if task.stems.len() == STEMS {
                task.position = start + (bytes_each * (index as f64 + done as f64 / stems)) as u64;
                hand_over(STEMS, &mut mem::take(&mut task));
            }
            task.stems.push(stem);
            task.sources.push(number);
        }
    }
    task.position = end;
    hand_over(task.stems.len(), &mut task);
}
