//! `sudoku book`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use encoding_rs_io::DecodeReaderBytes;

use crate::grid::Grid;
use crate::input::Batch;
use crate::logic::{Grade, Level};
use crate::output::book::language::Language;
use crate::output::book::layout::{LARGE_PRINT_POINTS, PageSetup, Paper};
use crate::output::book::{BookPuzzle, Document, Title};
use crate::output::stdio::{self, tell};
use crate::output::{Exit, Output, Page, Reply, Summary, Totals, report};
use crate::run::{Common, run};
use crate::search::{Search, Status, verdict};
use crate::tools::canonical;

const HELP: &str = "\
Open the HTML file in a browser, and print it to PDF or on both sides of the
paper. Set the scale to 100% and the margins to none.

Each puzzle has its number, its level and the page of its solution. Each part of
the book starts on a right-hand page, and the wider margin is at the spine. No
line is thinner than 0.75 pt, as printers ask.

Every puzzle must have exactly one solution and an empty cell. If any does not,
it is reported and no book is written. A puzzle gets a warning if an earlier one
is the same puzzle or has the same solved grid, even in disguise.

Examples:
  sudoku generate -n 24 | sudoku book > book.html
  sudoku book --title 'Rainy Days' --paper 6x9 --sort level list.txt > book.html
  sudoku book --sheet --title 'Club Night' --no-solutions four.txt > sheet.html
  chromium --headless --print-to-pdf=book.pdf book.html

Exit codes:
  0  The book is written
  1  A puzzle has no solution, several, or no empty cell
  2  Malformed input, pencil marks, a file that cannot be read or written, or
     wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Book {
    /// Start with a title page, and make the number of pages even
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = not_blank)]
    title: Option<String>,

    /// A smaller line under the title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = not_blank)]
    subtitle: Option<String>,

    /// The name under the title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = not_blank)]
    author: Option<String>,

    /// The lines on the back of the title page, such as copyright and ISBN
    #[arg(long, value_name = "TEXT", requires = "title")]
    imprint: Option<String>,

    /// Pages of plain text after the title, such as the rules
    ///
    /// An empty line ends a paragraph, and a line that starts with # is a heading. A line that
    /// starts with -, * or a number such as 1. is an item of a list.
    #[arg(long, value_name = "FILE", value_parser = read_text)]
    front: Option<String>,

    /// Loose pages: the title heads the first, with no front matter, sections or blank pages
    #[arg(long, conflicts_with_all = ["front", "imprint"])]
    sheet: bool,

    /// The language of the headings and labels
    #[arg(long, default_value = "en", ignore_case = true)]
    lang: Language,

    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    paper: Paper,

    /// One puzzle fills each page of a book, and no text is under 16 pt
    #[arg(long)]
    large_print: bool,

    /// The puzzles on each page [default: 4; in a book, 2 on a5 or 6x9 and 1 in large print]
    #[arg(long, value_name = "N", value_parser = one_of(&["1", "2", "4", "6"]))]
    per_page: Option<usize>,

    /// The solutions on each page [default: 12, or 6 on a5 and 6x9; in large print 4, or 2]
    #[arg(long, value_name = "N", value_parser = one_of(&["1", "2", "4", "6", "12"]))]
    solutions_per_page: Option<usize>,

    /// The number of the first puzzle, to carry on from an earlier volume
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    first_number: u32,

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
    /// In a section for each level, the easiest first, with a contents page
    Level,
    /// In the same sections, and by rating within each
    Rating,
}

fn not_blank(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("the text is empty") } else { Ok(text.to_owned()) }
}

fn read_text(path: &str) -> io::Result<String> {
    io::read_to_string(DecodeReaderBytes::new(File::open(path)?))
}

fn one_of(counts: &'static [&'static str]) -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(counts).try_map(|count| count.parse())
}

impl Book {
    pub fn run(&self) -> Result<Exit> {
        let output = Output::default();
        let workers = self.common.machine.workers(8..=256);
        let mut accepted = Vec::new();
        let work = |batch: &Batch, search: &mut dyn Search, page: &mut Page| self.accept(batch, search, page);
        let totals =
            run(self.common.input(&output)?, workers, output, work, |_, more, _| accepted.extend(more));
        warn_of_copies(&accepted);
        if totals.exit != Exit::Success || accepted.is_empty() {
            tell("sudoku: no book was written\n");
        } else {
            report::print(self.document(&self.entries(&accepted))?.to_string().as_bytes())?;
        }
        Ok(self.common.machine.conclude(&totals, summary(&accepted, &totals)))
    }

    fn entries(&self, accepted: &[AcceptedPuzzle]) -> Vec<BookPuzzle> {
        let mut entries = Vec::from_iter(accepted.iter().map(|puzzle| puzzle.entry));
        match self.sort {
            Sort::Input => {}
            Sort::Level => entries.sort_by_key(BookPuzzle::level),
            Sort::Rating => entries.sort_by_key(|entry| (entry.grade.rating, entry.grade.is_floor())),
        }
        for (entry, number) in entries.iter_mut().zip(self.first_number.into()..) {
            entry.number = number;
        }
        entries
    }

    fn document<'a>(&'a self, entries: &'a [BookPuzzle]) -> Result<Document<'a>> {
        let setup = PageSetup { paper: self.paper, is_large_print: self.large_print, is_sheet: self.sheet };
        let texts = [&self.title, &self.subtitle, &self.author].map(Option::as_deref);
        let title = match texts {
            [None, None, None] => None,
            [title, subtitle, author] => {
                let title = title.unwrap_or("Sudoku");
                Some(Title::new(title, subtitle.unwrap_or(""), author.unwrap_or(""), setup)?)
            }
        };
        let title_height = title.as_ref().map_or(0.0, Title::height);
        let [puzzles, solutions] = setup.arrange(self.per_page, self.solutions_per_page, title_height);
        let smallest = puzzles.digit_points().min(solutions.digit_points());
        if self.large_print && smallest < LARGE_PRINT_POINTS {
            stdio::warn(&format!("with so many grids on a page, digits are {smallest:.1} pt"));
        }
        Ok(Document {
            setup,
            words: self.lang.words(),
            title,
            imprint: self.imprint.as_deref().unwrap_or(""),
            front: self.front.as_deref().unwrap_or(""),
            has_sections: self.sort != Sort::Input && !self.sheet,
            has_solutions: !self.no_solutions,
            puzzles,
            solutions,
            entries,
        })
    }

    /// The puzzles of a batch that have one solution and an empty cell. Any other fails the run.
    fn accept(&self, batch: &Batch, search: &mut dyn Search, page: &mut Page) -> Vec<AcceptedPuzzle> {
        let mut solutions = Vec::new();
        let counts = verdict::solve(search, &batch.puzzles, &mut solutions);
        let forms = canonical::forms(&batch.puzzles, self.common.machine.instruction_set());
        let solved_forms = canonical::forms(&solutions, self.common.machine.instruction_set());
        let mut accepted = Vec::new();
        let malformed = |_: &mut Reply| ();
        page.reply_or(batch, malformed, |index, &puzzle, reply| match Status::of(&puzzle, counts[index]) {
            _ if reply.marks().is_some() => reply.refuse_marks("book"),
            Status::Unique if puzzle.is_complete() => reply.fail_with("solved", "the grid has no empty cell"),
            Status::Unique => {
                let entry =
                    BookPuzzle { number: 0, puzzle, solution: solutions[index], grade: Grade::of(&puzzle) };
                let place = reply.place();
                accepted.push(AcceptedPuzzle {
                    entry,
                    form: forms[index],
                    solved_form: solved_forms[index],
                    place,
                });
            }
            status => reply.fail_as_improper(status),
        });
        accepted
    }
}

/// A puzzle that goes into the book, with what is needed to warn of its copies.
struct AcceptedPuzzle {
    entry: BookPuzzle,
    /// The canonical forms of the givens and of the solution.
    form: Grid,
    solved_form: Grid,
    /// The file and line.
    place: String,
}

fn warn_of_copies(accepted: &[AcceptedPuzzle]) {
    let mut firsts = BTreeMap::new();
    for later in accepted {
        let same_puzzle = *firsts.entry(later.form).or_insert(later);
        let same_solution = *firsts.entry(later.solved_form).or_insert(later);
        let (likeness, first) = match (std::ptr::eq(same_puzzle, later), std::ptr::eq(same_solution, later)) {
            (false, _) if same_puzzle.entry.puzzle == later.entry.puzzle => ("a copy of", same_puzzle),
            (false, _) => ("a disguised copy of", same_puzzle),
            (true, false) => ("the same solved grid, perhaps disguised, as", same_solution),
            (true, true) => continue,
        };
        tell(&format!("sudoku: {}: warning: {likeness} the puzzle at {}\n", later.place, first.place));
    }
}

fn summary(accepted: &[AcceptedPuzzle], totals: &Totals) -> Summary {
    let count =
        |level| accepted.iter().filter(|puzzle| puzzle.entry.grade.rating.level() == level).count() as u64;
    let refused = totals.puzzles - totals.malformed - accepted.len() as u64;
    let levels = Level::ALL.map(|level| (count(level), level.word()));
    Summary::of(levels.into_iter().chain([(refused, "refused")]), totals)
}
