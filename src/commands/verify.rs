//! `sudoku verify`.

use std::collections::BTreeSet;

use clap::{Args, ValueEnum};

use crate::grid::plural::counted;
use crate::input::{Attempt, Batch, Companion};
use crate::output::echo::{Echo, Filter};
use crate::output::page::Totals;
use crate::output::stats::{Summary, Tally};
use crate::run::command::{Command, Plan};
use crate::run::fields::{Field, Layout, Table, Value};
use crate::run::options::{Attempts, Common, Quiet, Selection};
use crate::run::reply::{Replies, Reply};
use crate::search::Search;
use crate::tools::verify::{self, Case, Judgement, Sheet};

const HELP: &str = "\
One field is graded throughout a file: the one that --column names, else an
attempt such as `prediction` or `response`, else the solution. A record without
it is `missing`. In text it is the other grid on the line, or the one under a
label such as `Solution:`. A lone grid is an attempt with no givens.

In a model's reply only the last <answer>, <solution>, \\boxed or \"Final answer\"
counts, or else what follows </think>. The attempt is the last grid there, even
a damaged one, unless it only repeats the puzzle.

An attempt is judged by the rules, the givens and any pencil marks, so any
solution of an ambiguous puzzle is correct. It may itself be pencil marks, which
are wrong once a true candidate is erased. For `wrong`, stderr or the field
`cause` names the cause and the cells.

--stats names the graded field, and adds the share of correct records among all
and of right cells among the blanks. A missing or malformed attempt has no right
cell, and a record whose `right` is null is left out.

Examples:
  sudoku verify puzzles-and-solutions.csv
  sudoku verify --column model_output --stats results.jsonl
  sudoku verify --fields verdict,blanks,right --append results.jsonl
  other-solver < list.txt | sudoku verify --answers - list.txt
  sudoku verify --only wrong,missing --header results.csv

Exit codes:
  0  Every attempt is correct. With --only: a record matched
  1  An attempt is incomplete, wrong or missing. With --only: no record matched
  2  Malformed input (unless --only asks for it), files of different lengths,
     an attempt's field that first turns up after a solution was graded, a file
     that cannot be read or written, or wrong usage";

/// Judge each attempt: correct, incomplete, wrong, missing or malformed
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Verify {
    #[command(flatten)]
    attempts: Attempts,

    /// Print these fields, in this order, in place of the one word [default with --format: all]
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    fields: Vec<Finding>,

    /// How to print the fields [default with --fields: list on a terminal, csv elsewhere]
    #[arg(long, conflicts_with_all = ["append", "header"])]
    format: Option<Layout>,

    /// Print the input lines that get one of these words instead, like grep; or else their fields
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    only: Vec<Verdict>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    quiet: Quiet,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Verdict {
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

impl Verdict {
    const OF_READABLE: [Self; 4] = [Self::Correct, Self::Incomplete, Self::Wrong, Self::Missing];

    fn of(case: &Case) -> Self {
        match case.judgement {
            Judgement::Correct => Self::Correct,
            Judgement::Incomplete => Self::Incomplete,
            Judgement::Wrong(_) => Self::Wrong,
            Judgement::Missing => Self::Missing,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Incomplete => "incomplete",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
            Self::Malformed => "malformed",
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Finding {
    /// The word for the attempt
    Verdict,
    /// The attempt as it was read from its field: 81 cells, or 729 characters of pencil marks
    Attempt,
    /// The cells that the puzzle leaves to fill
    Blanks,
    /// How many of those the attempt fills
    Filled,
    /// How many of those agree with the solution; with none or several, null unless it is correct
    Right,
    /// Why it is wrong or malformed
    Cause,
}

impl Field for Finding {
    fn name(self) -> &'static str {
        match self {
            Self::Verdict => "verdict",
            Self::Attempt => "attempt",
            Self::Blanks => "blanks",
            Self::Filled => "filled",
            Self::Right => "right",
            Self::Cause => "cause",
        }
    }
}

impl Command<Scores> for Verify {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        let (table, filter) = (self.table(), Filter::of(&self.only, &Verdict::Malformed));
        let columns = table.as_ref().map_or(vec!["verify"], Table::names);
        Plan {
            frame: table.as_ref().filter(|_| !self.quiet.is_on).map(Table::frame).unwrap_or_default(),
            echo: Echo { filters_results: table.is_some(), ..self.selection.echo(&columns, filter) },
            is_quiet: self.quiet.is_on,
            ..Plan::with(Companion::Graded, &self.attempts)
        }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies<Scores>) {
        let table = self.table();
        let mut cases: Vec<Case> = (0..batch.puzzles.len()).map(|index| case(batch, index)).collect();
        verify::find_dead_ends(&mut cases, search);
        if self.common.machine.stats || self.findings().contains(&Finding::Right) {
            verify::score(&mut cases, search);
        }
        let shows_cause = self.findings().contains(&Finding::Cause);
        replies.tally.fields.extend(batch.attempt_fields.iter().cloned());
        replies.each(|index, _, reply| {
            let case = &cases[index];
            reply.tally().count_cells(case);
            if let Attempt::Damaged(fault) = &batch.attempts[index] {
                let cause = format!("in the attempt, {fault}");
                return reply.reject_with(&cause, |reply| {
                    print(table.as_ref(), Verdict::Malformed, Some(case), Some(&cause), reply)
                });
            }
            let verdict = Verdict::of(case);
            reply.tally().verdicts[verdict as usize] += 1;
            if self.only.is_empty() || self.only.contains(&verdict) {
                print(table.as_ref(), verdict, Some(case), case.judgement.cause(), reply);
                match case.judgement.cause() {
                    Some(cause) if !shows_cause => reply.fail_with(verdict.word(), cause),
                    _ if verdict == Verdict::Correct => {}
                    _ => reply.fail(),
                }
            }
        });
    }

    fn malformed(&self, reply: &mut Reply<Scores>) {
        print(self.table().as_ref(), Verdict::Malformed, None, reply.fault().as_deref(), reply);
    }

    fn last_word(&self, totals: &Totals, scores: &Scores) -> Option<String> {
        let missing = scores.verdicts[Verdict::Missing as usize];
        let column = self.attempts.column.as_ref()?;
        (missing > 0 && missing + totals.malformed == totals.puzzles)
            .then(|| format!("no record has an attempt named '{}'", column.escape_debug()))
    }
}

impl Verify {
    /// None are asked for if the result is the one word.
    fn findings(&self) -> &[Finding] {
        if self.fields.is_empty() && self.format.is_some() { Finding::value_variants() } else { &self.fields }
    }

    fn table(&self) -> Option<Table<Finding>> {
        let findings = self.findings();
        (!findings.is_empty()).then(|| Table::new(findings, self.format.unwrap_or_else(Layout::usual)))
    }
}

fn case(batch: &Batch, index: usize) -> Case<'_> {
    let record = Sheet { grid: &batch.puzzles[index], marks: batch.marks_of(index) };
    match &batch.attempts[index] {
        Attempt::Lone => Case::new(Sheet::EMPTY, Some(record)),
        Attempt::Grid(grid) => Case::new(record, Some(Sheet { grid, marks: None })),
        Attempt::Marks(grid, marks) => Case::new(record, Some(Sheet { grid, marks: Some(marks) })),
        Attempt::Missing | Attempt::Damaged(_) => Case::new(record, None),
    }
}

/// There is no case if the puzzle is malformed.
fn print(
    table: Option<&Table<Finding>>,
    verdict: Verdict,
    case: Option<&Case>,
    cause: Option<&str>,
    reply: &mut Reply<Scores>,
) {
    let Some(table) = table else { return reply.result(verdict.word()) };
    let value = |finding| match finding {
        Finding::Verdict => Some(Value::Text(verdict.word())),
        Finding::Attempt => case?.attempt.map(|attempt| Value::posed(attempt.grid, attempt.marks)),
        Finding::Blanks => Some(Value::Number(case?.blanks())),
        Finding::Filled => Some(Value::Number(case?.filled())),
        Finding::Right => case?.right.map(Value::Number),
        Finding::Cause => cause.map(Value::Text),
    };
    table.reply(reply, |finding| value(finding).unwrap_or(Value::Null));
}

/// How well the attempts of a run did.
#[derive(Default)]
pub struct Scores {
    verdicts: [u64; Verdict::OF_READABLE.len()],
    /// The records whose right cells could be counted, their blanks, and those cells.
    scored: u64,
    blanks: u64,
    right: u64,
    /// The names of the fields that held the attempts.
    fields: BTreeSet<String>,
}

impl Scores {
    fn count_cells(&mut self, case: &Case) {
        if let Some(right) = case.right {
            self.scored += 1;
            self.blanks += case.blanks();
            self.right += right;
        }
    }
}

impl Tally for Scores {
    fn add(&mut self, later: &Self) {
        self.verdicts.iter_mut().zip(later.verdicts).for_each(|(count, more)| *count += more);
        self.scored += later.scored;
        self.blanks += later.blanks;
        self.right += later.right;
        self.fields.extend(later.fields.iter().cloned());
    }

    fn summary(&self, totals: &Totals) -> Summary {
        let correct = share(self.verdicts[Verdict::Correct as usize], totals.puzzles);
        let left_out = match totals.puzzles - self.scored {
            0 => String::new(),
            count => {
                format!(", leaving out {} with no one solution to count against", counted(count, "record"))
            }
        };
        let mut lines = vec![
            format!("correct puzzles: {correct}"),
            format!("right cells: {}{left_out}", share(self.right, self.blanks)),
        ];
        let names = Vec::from_iter(self.fields.iter().take(10).map(|name| name.escape_debug().to_string()));
        lines.extend((!names.is_empty()).then(|| format!("graded field: {}", names.join(", "))));
        let kinds = self.verdicts.into_iter().zip(Verdict::OF_READABLE.map(Verdict::word));
        Summary { lines, ..Summary::of(kinds, totals) }
    }
}

/// As in `66.67% (2 of 3)`.
fn share(part: u64, whole: u64) -> String {
    match whole {
        0 => "0 of 0".to_owned(),
        _ => format!("{:.2}% ({part} of {whole})", 100.0 * part as f64 / whole as f64),
    }
}
