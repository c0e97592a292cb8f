//! `sudoku verify`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::grid::counted;
use crate::input::{Attempt, Batch, Companion, ReadOptions};
use crate::logic::{Grade, Level, Position};
use crate::output::{
    Echo, Exit, Filter, Output, Page, Reply, Summary, Table, TableFormat, Totals, Value, stdio,
};
use crate::run::{Attempts, Common, Quiet, Selection, run};
use crate::search::{Search, Status, verdict};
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

--append adds the word under the name `verify`. With --fields it adds each field
under its own name, and in JSON with its own type.

--stats names the graded field, and adds the share of correct records among all
and of right cells among the blanks. A missing or malformed attempt has no right
cell, and a record whose `right` is null is left out. With --by it adds them
for each value of a field. If a record has no field called `level`, that is the
level that `rate` gives its puzzle.

Examples:
  sudoku verify puzzles-and-solutions.csv
  sudoku verify --column model_output --stats results.jsonl
  sudoku verify --stats --by level results.jsonl
  sudoku verify --fields verdict,blanks,right --append results.jsonl
  other-solver < list.txt | sudoku verify --answers - list.txt
  sudoku verify --only wrong,missing --header results.csv

Exit codes:
  0  Every attempt is correct. With --only: a record matched
  1  An attempt is incomplete, wrong or missing. With --only: no record matched
  2  Malformed input (unless --only asks for it), files of different lengths,
     an attempt's field that first turns up after a solution was graded, a file
     that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Verify {
    #[command(flatten)]
    attempts: Attempts,

    /// Print these fields, in this order, in place of the one word [default with --format: all]
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    fields: Vec<GradingField>,

    /// How to print the fields [default with --fields: list on a terminal, csv elsewhere]
    #[arg(long, conflicts_with_all = ["append", "header"])]
    format: Option<TableFormat>,

    /// Print the input lines that get one of these words instead, like grep; or else their fields
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    only: Vec<Verdict>,

    /// With --stats, give the shares for each value of this column or key, or for each `level` of difficulty
    #[arg(long, value_name = "NAME", requires = "stats")]
    by: Option<String>,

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
enum GradingField {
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

impl Verify {
    pub fn run(&self) -> Result<Exit> {
        let table = (!self.findings().is_empty()).then(|| Table::new(self.findings(), self.format));
        let table = table.as_ref();
        let columns = table.map_or(vec!["verify"], Table::names);
        let echo = self.selection.echo(&columns, Filter::of(&self.only, &Verdict::Malformed));
        let output = Output {
            frame: table.filter(|_| !self.quiet.is_on).map(Table::frame).unwrap_or_default(),
            // With fields, `--only` chooses among the results, and not among the input lines.
            echo: Echo { is_on: echo.appends() || echo.is_on && table.is_none(), ..echo },
            is_quiet: self.quiet.is_on,
            ..Output::default()
        };
        let options = ReadOptions {
            companion: Companion::Graded,
            column: self.attempts.column.clone(),
            group_by: self.by.clone(),
            ..ReadOptions::default()
        };
        let input = self.common.input_with(options, self.attempts.answers.clone(), &output)?;
        let workers = self.common.machine.workers(512..=4096);
        let mut gradings = Gradings::default();
        let work =
            |batch: &Batch, search: &mut dyn Search, page: &mut Page| self.grade(table, batch, search, page);
        let totals = run(input, workers, output, work, |_, more, _| gradings.add(&more));
        if !self.quiet.is_on
            && let Some(warning) = self.final_warning(&totals, &gradings)
        {
            stdio::warn(&warning);
        }
        let summary = gradings.summary(&totals);
        Ok(self.common.machine.conclude(&Totals { instruction_set: None, ..totals }, summary))
    }

    fn grade(
        &self,
        table: Option<&Table<GradingField>>,
        batch: &Batch,
        search: &mut dyn Search,
        page: &mut Page,
    ) -> Gradings {
        let mut cases: Vec<Case> = (0..batch.puzzles.len()).map(|index| case(batch, index)).collect();
        verify::find_dead_ends(&mut cases, search);
        if self.common.machine.stats || self.findings().contains(&GradingField::Right) {
            verify::score(&mut cases, search);
        }
        let shows_cause = self.findings().contains(&GradingField::Cause);
        let fields = batch.attempt_fields.iter().cloned().collect();
        let gradings = RefCell::new(Gradings { fields, ..Gradings::default() });
        let is_by_level = self.by.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("level"));
        let counts = is_by_level.then(|| verdict::count(search, batch, 1));
        let malformed = |reply: &mut Reply| {
            self.count(None, reply.group(), &mut gradings.borrow_mut());
            print(table, Verdict::Malformed, None, reply.fault().as_deref(), reply);
        };
        page.reply_or(batch, malformed, |index, puzzle, reply| {
            let case = &cases[index];
            let level = counts.as_ref().filter(|_| reply.group().is_none()).map(|counts| {
                match Status::of(puzzle, counts[index]) {
                    Status::Unique => {
                        Grade::of(Position::new(puzzle).within(reply.marks())).rating.level().word()
                    }
                    status => status.word(),
                }
            });
            self.count(Some(case), reply.group().or(level), &mut gradings.borrow_mut());
            if let Attempt::Damaged(fault) = &batch.attempts[index] {
                let cause = format!("in the attempt, {fault}");
                return reply.reject_with(&cause, |reply| {
                    print(table, Verdict::Malformed, Some(case), Some(&cause), reply)
                });
            }
            let verdict = Verdict::of(case);
            gradings.borrow_mut().verdicts[verdict as usize] += 1;
            if self.only.is_empty() || self.only.contains(&verdict) {
                print(table, verdict, Some(case), case.judgement.cause(), reply);
                match case.judgement.cause() {
                    Some(cause) if !shows_cause => reply.fail_with(verdict.word(), cause),
                    _ if verdict == Verdict::Correct => {}
                    _ => reply.fail(),
                }
            }
        });
        gradings.into_inner()
    }

    fn final_warning(&self, totals: &Totals, scores: &Gradings) -> Option<String> {
        let missing = scores.verdicts[Verdict::Missing as usize];
        if let Some(name) = self.by.as_ref().filter(|_| scores.groups.keys().eq([&None])) {
            return Some(format!("no record has a field named '{}'", name.escape_debug()));
        }
        let column = self.attempts.column.as_ref()?;
        (missing > 0 && missing + totals.malformed == totals.puzzles)
            .then(|| format!("no record has an attempt named '{}'", column.escape_debug()))
    }

    /// Counts a record for `--stats`, also in its group. There is no case if the puzzle is malformed.
    fn count(&self, case: Option<&Case>, group: Option<&str>, gradings: &mut Gradings) {
        let shares = Shares::of(case);
        gradings.all.add(&shares);
        if self.by.is_some() {
            gradings.groups.entry(group.map(str::to_owned)).or_default().add(&shares);
        }
    }

    /// None are asked for if the result is the one word.
    fn findings(&self) -> &[GradingField] {
        if self.fields.is_empty() && self.format.is_some() {
            GradingField::value_variants()
        } else {
            &self.fields
        }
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
    table: Option<&Table<GradingField>>,
    verdict: Verdict,
    case: Option<&Case>,
    cause: Option<&str>,
    reply: &mut Reply,
) {
    let Some(table) = table else { return reply.result(verdict.word()) };
    let value = |finding| match finding {
        GradingField::Verdict => Some(Value::Word(verdict.word())),
        GradingField::Attempt => case?.attempt.map(|attempt| Value::posed(attempt.grid, attempt.marks)),
        GradingField::Blanks => Some(Value::Number(case?.blanks())),
        GradingField::Filled => Some(Value::Number(case?.filled())),
        GradingField::Right => case?.right.map(Value::Number),
        GradingField::Cause => cause.map(Value::Text),
    };
    table.reply(reply, |finding| value(finding).unwrap_or(Value::Null));
}

/// How well the attempts of a run did.
#[derive(Default)]
struct Gradings {
    verdicts: [u64; Verdict::OF_READABLE.len()],
    all: Shares,
    /// For each value of the field that `--by` names.
    groups: BTreeMap<Option<String>, Shares>,
    /// The names of the fields that held the attempts.
    fields: BTreeSet<String>,
}

#[derive(Default)]
struct Shares {
    records: u64,
    correct: u64,
    /// The records whose right cells could be counted, their blanks, and those cells.
    scored: u64,
    blanks: u64,
    right: u64,
}

impl Shares {
    fn of(case: Option<&Case>) -> Self {
        let correct = case.is_some_and(|case| case.judgement == Judgement::Correct).into();
        let cells = case.and_then(|case| Some((1, case.blanks(), case.right?)));
        let (scored, blanks, right) = cells.unwrap_or_default();
        Self { records: 1, correct, scored, blanks, right }
    }

    fn add(&mut self, more: &Self) {
        self.records += more.records;
        self.correct += more.correct;
        self.scored += more.scored;
        self.blanks += more.blanks;
        self.right += more.right;
    }
}

impl Gradings {
    fn add(&mut self, later: &Self) {
        self.verdicts.iter_mut().zip(later.verdicts).for_each(|(count, more)| *count += more);
        self.all.add(&later.all);
        for (value, shares) in &later.groups {
            self.groups.entry(value.clone()).or_default().add(shares);
        }
        self.fields.extend(later.fields.iter().cloned());
    }

    fn summary(&self, totals: &Totals) -> Summary {
        let Shares { records, correct, scored, blanks, right } = self.all;
        let left_out = match records - scored {
            0 => String::new(),
            count => {
                format!(", leaving out {} with no one solution to count against", counted(count, "record"))
            }
        };
        let mut lines = vec![
            format!("correct puzzles: {}", share(correct, records)),
            format!("right cells: {}{left_out}", share(right, blanks)),
        ];
        let mut groups = Vec::from_iter(&self.groups);
        groups.sort_by(|(one, _), (other, _)| rank(one).total_cmp(&rank(other)));
        for (value, Shares { records, correct, blanks, right, .. }) in groups {
            let value = value
                .as_ref()
                .filter(|value| !value.is_empty())
                .map_or("(none)", |value| value)
                .escape_debug();
            lines.push(format!(
                "  {value}: correct puzzles {}, right cells {}",
                share(*correct, *records),
                share(*right, *blanks)
            ));
        }
        if !self.fields.is_empty() {
            let names =
                Vec::from_iter(self.fields.iter().take(10).map(|name| name.escape_debug().to_string()));
            lines.push(format!("graded field: {}", names.join(", ")));
        }
        let kinds = self.verdicts.into_iter().zip(Verdict::OF_READABLE.map(Verdict::word));
        Summary { lines, ..Summary::of(kinds, totals) }
    }
}

/// Numbers and levels come in their order, and before all other values.
fn rank(value: &Option<String>) -> f64 {
    let value = value.as_deref().unwrap_or_default();
    let level = Level::ALL.iter().position(|level| level.word() == value);
    level.map(|level| level as f64).or(value.parse().ok()).unwrap_or(f64::INFINITY)
}

/// As in `66.67% (2 of 3)`.
fn share(part: u64, whole: u64) -> String {
    match whole {
        0 => "0 of 0".to_owned(),
        _ => format!("{:.2}% ({part} of {whole})", 100.0 * part as f64 / whole as f64),
    }
}
