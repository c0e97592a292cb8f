//! `sudoku verify`.

use clap::{Args, ValueEnum};

use super::{Command, Plan};
use crate::echo::Filter;
use crate::grid::{Cell, Grid};
use crate::input::{Attempt, Batch};
use crate::options::{Attempts, Common, Quiet, Selection};
use crate::output::page::Totals;
use crate::output::stats::{Summary, Tally};
use crate::reply::Replies;
use crate::search::Search;
use crate::search::verdict;

const HELP: &str = "\
The attempt is the record's other grid: a field such as `solution` or `answer`, or a grid under
a label such as `Solution:`. A lone grid is an attempt with no givens. It is judged by the rules
and the givens, so any solution of an ambiguous puzzle is correct. For `wrong`, stderr names
the cause and the cells.

Examples:
  sudoku verify puzzles-and-solutions.csv
  sudoku verify --column model_output --stats results.jsonl
  other-solver < list.txt | sudoku verify --answers - list.txt
  sudoku verify --only wrong,missing --header results.csv

Exit codes:
  0  Every attempt is correct. With --only: a record matched
  1  An attempt is incomplete, wrong or missing. With --only: no record matched
  2  Malformed input (unless --only asks for it), files of different lengths, a file that
     cannot be read or written, or wrong usage";

/// Judge each attempt: correct, incomplete, wrong, missing or malformed
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Verify {
    #[command(flatten)]
    attempts: Attempts,

    /// Print the input lines that get one of these words instead, like grep
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    only: Vec<Judgement>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    quiet: Quiet,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Judgement {
    /// Full, by the rules, and with every given
    Correct,
    /// Blanks remain, and it can still be finished
    Incomplete,
    /// A given is changed, digits clash, or it cannot be finished
    Wrong,
    /// No attempt, an empty one, or a status word in its place
    Missing,
    /// The puzzle or the attempt is not readable as a 9x9 grid
    Malformed,
}

/// The words of all but the last judgement.
const WORDS: [&str; 4] = ["correct", "incomplete", "wrong", "missing"];

impl Command<Verdicts> for Verify {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan {
            echo: self.selection.echo("verify", Filter::of(&self.only, &Judgement::Malformed)),
            is_quiet: self.quiet.is_on,
            ..Plan::with(&self.attempts)
        }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies<Verdicts>) {
        let mut cases: Vec<Case> = batch.puzzles.iter().zip(&batch.attempts).map(Case::new).collect();
        find_dead_ends(&mut cases, search);
        replies.each(|index, _, reply| {
            if let Attempt::Damaged(fault) = &batch.attempts[index] {
                return reply.reject(format_args!("in the attempt, {fault}"));
            }
            let Case { judgement, cause, .. } = &cases[index];
            reply.tally().0[*judgement as usize] += 1;
            if self.only.is_empty() || self.only.contains(judgement) {
                let word = WORDS[*judgement as usize];
                reply.result(word);
                match cause {
                    Some(cause) => reply.fail_with(word, cause),
                    None if *judgement == Judgement::Correct => {}
                    None => reply.fail(),
                }
            }
        });
    }

    fn last_word(&self, totals: &Totals, verdicts: &Verdicts) -> Option<String> {
        let missing = verdicts.0[Judgement::Missing as usize];
        let column = self
            .attempts
            .column
            .as_ref()
            .filter(|_| missing > 0 && missing + totals.malformed == totals.puzzles)?;
        Some(format!("no record has an attempt named '{}'", column.escape_debug()))
    }
}

#[derive(Default)]
pub struct Verdicts([u64; WORDS.len()]);

impl Tally for Verdicts {
    fn add(&mut self, later: &Self) {
        self.0.iter_mut().zip(later.0).for_each(|(count, more)| *count += more);
    }

    fn summary(&self, totals: &Totals) -> Summary {
        Summary::of(self.0.into_iter().zip(WORDS), totals)
    }
}

struct Case {
    puzzle: Grid,
    /// The attempt, with any givens that it leaves out.
    grid: Grid,
    judgement: Judgement,
    cause: Option<String>,
}

impl Case {
    /// Judges what can be seen without a search.
    fn new((record, attempt): (&Grid, &Attempt)) -> Self {
        let (puzzle, attempt) = match attempt {
            Attempt::Lone => (Grid::EMPTY, *record),
            Attempt::Grid(attempt) if *attempt != Grid::EMPTY => (*record, *attempt),
            _ => return Self { puzzle: *record, grid: *record, judgement: Judgement::Missing, cause: None },
        };
        let grid = attempt.over(&puzzle);
        let change = |cell: Cell| format!("{cell} from {} to {}", puzzle.0[cell.0], grid.0[cell.0]);
        let cause = match grid.keeps(&puzzle) {
            true => grid.clash().map(|clash| {
                format!(
                    "{} stands twice in {}, at {} and {}",
                    clash.digit, clash.unit, clash.cells[0], clash.cells[1]
                )
            }),
            false => Some(format!(
                "a given is changed: {}",
                differences(&puzzle, &grid).map(change).collect::<Vec<_>>().join(", ")
            )),
        };
        let judgement = match cause {
            Some(_) => Judgement::Wrong,
            None if attempt.is_complete() => Judgement::Correct,
            None => Judgement::Incomplete,
        };
        Self { puzzle, grid, judgement, cause }
    }
}

/// An unfinished attempt that breaks no rule is wrong all the same if nothing completes it.
fn find_dead_ends(cases: &mut [Case], search: &mut dyn Search) {
    let unfinished: Vec<&mut Case> =
        cases.iter_mut().filter(|case| case.judgement == Judgement::Incomplete).collect();
    let counts = verdict::count(search, &unfinished.iter().map(|case| case.grid).collect::<Vec<_>>(), 0);
    let dead: Vec<&mut Case> =
        unfinished.into_iter().zip(counts).filter_map(|(case, count)| (count == 0).then_some(case)).collect();

    let mut solutions = Vec::new();
    let counts =
        verdict::solve(search, &dead.iter().map(|case| case.puzzle).collect::<Vec<_>>(), &mut solutions);
    for ((case, count), solution) in dead.into_iter().zip(counts).zip(&solutions) {
        let cells =
            || differences(&case.grid, solution).map(|cell| cell.to_string()).collect::<Vec<_>>().join(", ");
        case.cause = Some(match count {
            0 => "the puzzle has no solution".to_owned(),
            1 => format!("it differs from the solution at {}", cells()),
            _ => "no digits clash yet, but it cannot be finished".to_owned(),
        });
        case.judgement = Judgement::Wrong;
    }
}

/// The filled cells of `grid` that hold another digit in `other`.
fn differences(grid: &Grid, other: &Grid) -> impl Iterator<Item = Cell> {
    Cell::all().filter(|cell| grid.0[cell.0] != 0 && grid.0[cell.0] != other.0[cell.0])
}
