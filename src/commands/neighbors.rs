//! `sudoku neighbors`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use crate::grid::Grid;
use crate::input::{Batch, Input, ReadOptions};
use crate::output::{Echo, Exit, Frame, Page, Read, Summary, Totals};
use crate::run::command::{greet, refuse_output};
use crate::run::driver::{Driver, InTurn, Job, PrintEarly};
use crate::run::pipeline::HandOver;
use crate::run::{Common, Replies};
use crate::search::{Search, Wide};
use crate::tools::minimize::are_minimal;
use crate::tools::neighbors::{Distance, Stem, neighbors};

const HELP: &str = "\
A given that is taken out may be put back, so --remove 2 --add 2 includes all
that --remove 1 --add 1 prints. Each neighbour is printed once for its source,
always in the same order, and the source itself is left out. Two sources may
share a neighbour: `sudoku dedupe` drops such copies. A source need not have
one solution itself. Pencil marks are refused.

Examples:
  sudoku neighbors puzzle.txt
  sudoku neighbors --remove 2 --add 1 low.txt            One clue fewer
  sudoku neighbors --same-cells --remove 2 entry.txt     The same pattern
  sudoku neighbors --minimal hard.txt | sudoku dedupe | sudoku rate --only 9.0+

Exit codes:
  0  Every source is searched, whether it has neighbours or not
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// The stems of a task. Fewer leave lanes empty, and more crowd the cache.
const STEMS: usize = 256;

/// Print the unique puzzles that differ from each by a few givens
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Neighbors {
    /// How many givens to take out, from 0 to 2 [default: 1]
    #[arg(long, value_name = "M", value_parser = value_parser!(u8).range(..=2))]
    remove: Option<u8>,

    /// How many givens to put in, from 0 to 2 [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=2))]
    add: Option<u8>,

    /// Only puzzles from which no given can go
    #[arg(long)]
    minimal: bool,

    /// Change digits only, so the pattern stays; --remove or --add says how many
    #[arg(long)]
    same_cells: bool,

    /// How to print each neighbour
    #[arg(long, default_value = "line")]
    format: NeighborFormat,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum NeighborFormat {
    /// 81 cells, with `.` for a blank
    Line,
    /// The columns source (the record's number, from 1) and puzzle, under a header
    Csv,
    /// One object a line, with the keys source and puzzle
    Json,
}

/// A share of the work. One source may make many tasks, so that all threads work on it.
#[derive(Default)]
struct Task {
    /// What there is to say about the input that was read since the last task, and how far the run has come.
    page: Page,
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

        let reading = ReadOptions { format: self.common.from, ..ReadOptions::default() };
        let input = Input::new(&self.common.files, None, reading)?;
        refuse_output(&input)?;
        let header = if self.format == NeighborFormat::Csv { "source,puzzle\n" } else { "" };
        let driver = Driver {
            machine: &self.common.machine,
            batch_sizes: STEMS..=STEMS,
            frame: Frame { header: header.to_owned(), ..Frame::default() },
            progress: greet(&input, true),
            instruction_set: self.common.machine.instruction_set(),
            seed: None,
        };
        let mut position = 0;
        let produce = |size, hand_over: HandOver<Task>| {
            input.read(size, &mut |batch| {
                deal_tasks(batch, distance, std::mem::replace(&mut position, batch.position), hand_over);
                size
            })
        };
        Ok(driver.run(self, Box::new(produce)))
    }

    fn write(&self, source: u64, puzzle: &Grid, out: &mut Vec<u8>) {
        let (before, after) = match self.format {
            NeighborFormat::Line => (String::new(), "\n"),
            NeighborFormat::Csv => (format!("{source},"), "\n"),
            NeighborFormat::Json => (format!("{{\"source\":{source},\"puzzle\":\""), "\"}\n"),
        };
        out.extend(before.bytes());
        puzzle.write(out);
        out.extend(after.bytes());
    }
}

/// Cuts the work on a batch into tasks. The batch starts at the byte `start` of the input.
fn deal_tasks(batch: &Batch, distance: Distance, start: u64, hand_over: HandOver<Task>) {
    let mut task = Task::default();
    let mut sources = Vec::new();
    let replies = Replies {
        batch,
        page: &mut task.page,
        tally: &mut Read,
        echo: &Echo::default(),
        is_attended: false,
        is_quiet: false,
        malformed: &|_| (),
        print_early: &mut |_| (),
    };
    replies.each(|_, puzzle, reply| match reply.marks() {
        Some(_) => reply.refuse_marks("neighbors"),
        None => sources.push((reply.number(), *puzzle)),
    });
    // The run counts neighbours as its puzzles.
    task.page.totals.puzzles = 0;

    let bytes_each = batch.position.saturating_sub(start) as f64 / sources.len() as f64;
    for (index, (number, source)) in sources.into_iter().enumerate() {
        let stems = distance.stems(source).count() as f64;
        for (done, stem) in distance.stems(source).enumerate() {
            if task.stems.len() == STEMS {
                task.page.totals.position =
                    start + (bytes_each * (index as f64 + done as f64 / stems)) as u64;
                hand_over(&mut std::mem::take(&mut task));
            }
            task.stems.push(stem);
            task.sources.push(number);
        }
    }
    task.page.totals.position = batch.position;
    hand_over(&mut task);
}

impl Job<Task> for Neighbors {
    fn new_search(&self) -> Box<dyn Search> {
        self.common.machine.instruction_set().build::<Wide>()
    }

    fn work(&self, task: &Task, search: &mut dyn Search, page: &mut Page, _: PrintEarly) -> InTurn<'_> {
        page.clone_from(&task.page);
        let (stems, puzzles): (Vec<_>, Vec<_>) = neighbors(search, &task.stems).into_iter().unzip();
        let is_minimal = self.minimal.then(|| are_minimal(search, &puzzles, |_| true));
        for (index, puzzle) in puzzles.iter().enumerate() {
            if is_minimal.as_ref().is_none_or(|is_minimal| is_minimal[index]) {
                self.write(task.sources[stems[index]], puzzle, &mut page.out);
                page.totals.puzzles += 1;
            }
        }
        Box::new(|_| ())
    }

    fn conclude(&self, totals: &Totals) -> Exit {
        totals.exit
    }

    fn summary(&self, totals: &Totals) -> Summary {
        Summary::of([(totals.puzzles, "neighbours")], totals)
    }
}
