//! `sudoku book`.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::grid::Grid;
use crate::input::Batch;
use crate::logic::{Grade, Level, Rating};
use crate::output::book::{Document, Entry, Paper};
use crate::output::html::PerPage;
use crate::output::page::{Exit, Totals};
use crate::output::report;
use crate::output::stats::{Summary, Tally};
use crate::output::stdio::tell;
use crate::run::command::{Command, Plan};
use crate::run::options::Common;
use crate::run::reply::{Replies, Reply};
use crate::search::Search;
use crate::search::verdict::{self, Status};
use crate::tools::canonical;

const HELP: &str = "\
Puzzles are numbered and labelled with their level, and each names the page of its solution.
Odd pages are right-hand ones, with the wider margin at the left. Print the document from a
browser, to PDF or on both sides, at 100% and with no margins of the browser's own.

Every puzzle must have exactly one solution and an empty cell. Each that does not is named, and
then nothing is written. A copy of an earlier puzzle, however disguised, gets a warning.

Examples:
  sudoku generate -n 24 | sudoku book > book.html
  sudoku book --title 'Rainy Days' --paper 6x9 --sort level list.txt > book.html
  chromium --headless --print-to-pdf=book.pdf book.html

Exit codes:
  0  The book is written
  1  A puzzle has no solution, several, or no empty cell
  2  Malformed input, pencil marks, a file that cannot be read or written, or wrong usage";

/// Write a book of the puzzles and their solutions, as HTML to print
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Book {
    /// Start with a title page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = title)]
    title: Option<String>,

    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    paper: Paper,

    /// The puzzles on each page [default: 4, or 2 on a5 and 6x9]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,

    /// The order of the puzzles
    #[arg(long, value_name = "ORDER", default_value = "input")]
    sort: Sort,

    /// Leave out the solutions at the back
    #[arg(long)]
    no_solutions: bool,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Sort {
    /// As they are read
    Input,
    /// Under a heading for each level, the easiest first, and as they are read within it
    Level,
}

fn title(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("the title page would be empty") } else { Ok(text.to_owned()) }
}

impl Command<Accepted> for Book {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan { batch_sizes: 64..=1024, ..Plan::default() }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies<Accepted>) {
        let mut solutions = Vec::new();
        let counts = verdict::solve(search, &batch.puzzles, &mut solutions);
        let forms = canonical::forms(&batch.puzzles, self.instruction_set());
        replies.each(|index, &puzzle, reply| match Status::of(&puzzle, counts[index]) {
            _ if reply.marks().is_some() => reply.refuse_marks("book"),
            Status::Unique if puzzle.is_complete() => reply.fail_with("solved", "the grid has no empty cell"),
            Status::Unique => {
                let entry = Entry { puzzle, solution: solutions[index], level: level(&puzzle) };
                let place = reply.place();
                reply.tally().0.push(Placed { entry, form: forms[index], place });
            }
            status => reply.fail_as_improper(status),
        });
    }

    fn malformed(&self, _: &mut Reply<Accepted>) {}

    fn finish(&self, totals: &Totals, accepted: &Accepted) -> Result<()> {
        accepted.warn_of_copies();
        if totals.exit != Exit::Success || accepted.0.is_empty() {
            tell("sudoku: no book was written\n");
            return Ok(());
        }
        let mut entries: Vec<Entry> = accepted.0.iter().map(|placed| placed.entry).collect();
        if self.sort == Sort::Level {
            entries.sort_by_key(|entry| entry.level as usize);
        }
        let document = Document {
            title: self.title.as_deref(),
            paper: self.paper,
            per_page: self.per_page.unwrap_or(self.paper.usual_per_page()),
            has_chapters: self.sort == Sort::Level,
            has_solutions: !self.no_solutions,
            entries: &entries,
        };
        report::print(document.to_string().as_bytes())
    }
}

/// All that rates above `hard` is of one level, so the slow techniques need not be tried.
fn level(puzzle: &Grid) -> Level {
    let hardest = (0..Rating::TOP.0).map(Rating).rfind(|rating| rating.level() == Level::Hard);
    let grade = hardest.and_then(|ceiling| Grade::within(puzzle, ceiling));
    grade.map_or(Level::Diabolical, |grade| grade.rating.level())
}

/// The puzzles that are fit for the book, in input order.
#[derive(Default)]
pub struct Accepted(Vec<Placed>);

#[derive(Clone)]
struct Placed {
    entry: Entry,
    /// The canonical one.
    form: Grid,
    /// The file and line.
    place: String,
}

impl Accepted {
    fn warn_of_copies(&self) {
        let mut firsts = BTreeMap::new();
        for later in &self.0 {
            let Some(first) = firsts.get(&later.form) else {
                firsts.insert(later.form, later);
                continue;
            };
            let copy = if later.entry.puzzle == first.entry.puzzle { "copy" } else { "disguised copy" };
            tell(&format!("sudoku: {}: warning: a {copy} of the puzzle at {}\n", later.place, first.place));
        }
    }
}

impl Tally for Accepted {
    fn add(&mut self, later: &Self) {
        self.0.extend_from_slice(&later.0);
    }

    fn summary(&self, totals: &Totals) -> Summary {
        let count = |level| self.0.iter().filter(|placed| placed.entry.level == level).count() as u64;
        let refused = totals.puzzles - totals.malformed - self.0.len() as u64;
        let levels = Level::ALL.map(|level| (count(level), level.word()));
        Summary::of(levels.into_iter().chain([(refused, "refused")]), totals)
    }
}
