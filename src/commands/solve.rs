//! `sudoku solve`.

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};

use crate::grid::{Grid, PencilMarks};
use crate::input::Batch;
use crate::lanes::InstructionSet;
use crate::output::prose::guesses;
use crate::output::{Buffer, Detail, Exit, GridFormat, Output, Page, Reply, Style, Summary};
use crate::run::solutions::{Solutions, warn_of_ambiguity};
use crate::run::{Append, Common, Presentation, Workers, answer};
use crate::search::dlx::Dlx;
use crate::search::textbook::Textbook;
use crate::search::{Search, Status, listing, verdict};
use crate::tools::repair::Diagnosis;

const HELP: &str = "\
Each puzzle gets one answer, in input order. That is its solution, or else the
word `unsolvable`, `conflict` or `malformed`, with the cause on stderr. A puzzle
with several solutions gets a warning, and the solution that is smallest when
read as a number of 81 digits. At a terminal, a lone puzzle with no solution or
several also gets its likely typos.

If a puzzle is given as pencil marks, its solution uses only the marked
candidates. In csv and json, such a `puzzle` is printed as 729 characters, nine
for each cell.

Examples:
  sudoku solve puzzle.txt
  sudoku solve                          Then paste a puzzle
  sudoku solve --unique --format csv lists/*.txt > answers.csv
  sudoku solve --append list.csv > solved.csv
  sudoku solve --all --limit 100 puzzle.txt

Exit codes:
  0  Every puzzle is solved
  1  A puzzle has no solution, or too many for --unique or --all
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// The most solutions of a batch that `--all` holds at once.
const MOST_SOLUTIONS_HELD: u64 = 1 << 18;

#[derive(Args)]
#[command(after_help = HELP, mut_arg("append", |append| append.conflicts_with_all(["all", "format", "out_dir"])))]
pub struct Solve {
    /// Fail a puzzle that has several solutions
    #[arg(long)]
    unique: bool,

    /// Print every solution, in ascending order; in the format `line`, an empty line ends each list
    #[arg(long, conflicts_with = "unique")]
    all: bool,

    /// With --all, fail a puzzle that has more than N solutions
    #[arg(long, value_name = "N", requires = "all", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    #[command(flatten)]
    presentation: Presentation,

    #[command(flatten)]
    append: Append,

    /// How to search; all three give the same answers
    #[arg(long, default_value = "wide")]
    algorithm: Algorithm,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Algorithm {
    /// Backtracking on hundreds of boards at once
    Wide,
    /// Backtracking cell by cell; can take minutes or more on sparse grids or marks
    Textbook,
    /// Knuth's Dancing Links
    Dlx,
}

impl Solve {
    pub fn run(&self) -> Result<Exit> {
        let (style, frame) = self.presentation.style_and_frame("Sudoku solutions")?;
        let output = Output { frame, echo: self.append.echo(&["solve"]), ..Output::default() };
        let print =
            |solution: Option<&Grid>, status, reply: &mut Reply| reply.solution(style, solution, status);
        let input = self.common.input(&output)?;
        let totals = answer(input, self.workers(style), output, |batch, search, page| {
            if self.all {
                list_solutions(batch, self.limit, style, search, page);
            } else if style.format == GridFormat::Line && !page.output.echo.is_on {
                Solutions::reply_in_lines(batch, self.unique, search, page);
            } else {
                let solutions = Solutions::find(batch, self.unique, search);
                let malformed = |reply: &mut Reply| print(None, Status::Malformed, reply);
                page.reply_or(batch, malformed, |index, puzzle, reply| {
                    solutions.reply(index, puzzle, reply, print)
                });
            }
            if page.output.is_interactive {
                suggest_typos(batch, page);
            }
        });
        warn_of_ambiguity(&totals);
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }

    fn workers(&self, style: Style) -> Workers {
        let is_bulky = matches!(style.format, GridFormat::Grid | GridFormat::Html | GridFormat::Svg);
        let most = if is_bulky { 1024 } else { 8192 };
        let wide = self.common.machine.workers(match self.algorithm {
            _ if self.all => 1..=512,
            Algorithm::Wide => 512..=most,
            Algorithm::Textbook | Algorithm::Dlx => 1..=most,
        });
        let new_search: fn(InstructionSet) -> Box<dyn Search> = match self.algorithm {
            Algorithm::Wide => return wide,
            Algorithm::Textbook => |_| Box::new(Textbook::default()),
            Algorithm::Dlx => |_| Box::new(Dlx::new()),
        };
        Workers { new_search, instruction_set: InstructionSet::Portable, ..wide }
    }
}

/// Tells the likely typos of an improper puzzle that came alone, and not in a list.
fn suggest_typos(batch: &Batch, page: &mut Page) {
    let ([puzzle], []) = (&batch.puzzles[..], &batch.marks[..]) else { return };
    let improper = [Status::Multiple, Status::Unsolvable, Status::Conflict];
    let Buffer { out, messages, totals, .. } = &mut *page.buffer;
    if let Some(status) = improper.into_iter().find(|&status| totals.statuses[status as usize] > 0) {
        let typos = Diagnosis::new(puzzle, None, status).typos(puzzle);
        messages.push((out.len(), guesses(&typos, Detail::All).join("\n") + "\n"));
    }
}

/// Replies to each puzzle with all of its solutions, for `--all`.
fn list_solutions(batch: &Batch, limit: u64, style: Style, search: &mut dyn Search, page: &mut Page) {
    let counts = verdict::count(search, batch, limit);
    let longest_held = (MOST_SOLUTIONS_HELD / counts.len().max(1) as u64).clamp(1, listing::HELD);
    let short_lists = listing::collect(search, batch, &counts, limit.min(longest_held));
    let malformed = |reply: &mut Reply| {
        reply.solution(style, None, Status::Malformed);
        end_list(style, reply);
    };
    page.reply_or(batch, malformed, |index, puzzle, reply| {
        let (count, status) = (counts[index], Status::of(puzzle, counts[index]));
        reply.count(status);
        let mut print = |solution: Option<&Grid>| {
            reply.solution(style, solution, status);
            reply.spill();
        };
        if count == 0 {
            print(None);
            reply.fail_as_improper(status);
        } else if count > limit {
            print(None);
            reply.fail_with(status.word(), format_args!("more than {limit} solutions; --limit allows more"));
        } else if count > longest_held {
            let marks = batch.marks_of(index).copied().unwrap_or_else(|| PencilMarks::of(puzzle));
            listing::stream(search, &marks, &mut |solution| print(Some(solution)));
        } else {
            short_lists[index].iter().for_each(|solution| print(Some(solution)));
        }
        end_list(style, reply);
    });
}

fn end_list(style: Style, reply: &mut Reply) {
    if style.format == GridFormat::Line {
        reply.out().push(b'\n');
    }
}
