//! `sudoku verify`.

mod scores;

use anyhow::Result;
use clap::{ArgGroup, Args, ValueEnum};

use crate::input::{Attempt, Batch, Content, ReadOptions, SecondGrid};
use crate::logic::{Grade, Position};
use crate::output::{
    Echo, Exit, Filter, Output, Page, Reply, Table, TableFormat, Totals, Value, report, stdio,
};
use crate::run::{Attempts, Common, Quiet, Selection, run};
use crate::search::{Search, Status, verdict};
use crate::tools::verify::{self, Case, Sheet};
use scores::{Score, Scores, Verdict};

const HELP: &str = "\
One field is graded throughout a file: the one that --column names, else an
attempt such as `prediction` or `response`, else the solution. A record without
it is `missing`. If another field holds a different attempt, or the field is a
list of attempts, the run stops and lists the fields to choose from. In text,
the attempt is the other grid on the line, or the one under a label such as
`Solution:`. A lone grid is an attempt with no givens.

In a model's reply, the attempt is the last grid that keeps most of the givens
and fills cells in, even a cut one. Thinking is no answer. The last <answer> or
<solution> counts alone. \"Final answer\" and \\boxed count if a grid follows. A
reply is malformed if two different attempts stand in one such tag, or are
joined by \"or\". These forms are not read, and get no credit: a list of moves,
two grids side by side, a grid given by columns or boxes, and digits as words.

An attempt is judged by the rules, the givens and any pencil marks, so any
solution of an ambiguous puzzle is correct. It may itself be pencil marks, which
are wrong once a true candidate is erased. For `wrong`, stderr or the field
`cause` names the cause and the cells.

--append adds the word under the name `verify`. With --fields it adds each field
under its own name, and in JSON with its own type.

--summary has the keys `records`, a count for each word, `correct_share`,
`blanks`, `right`, `right_share` and `field`, which names the graded field. With
--by, `group` has the value. --stats gives the same scores in words. A missing
or malformed attempt has no right cell. A record whose `right` is null is left
out of the cells. If a record has no field called `level`, --by level takes the
level that `rate` gives its puzzle.

Examples:
  sudoku verify puzzles-and-solutions.csv
  sudoku verify --column resps.0.0 --summary log.jsonl
  sudoku verify --summary --by level results.jsonl
  sudoku verify --fields verdict,blanks,right --append results.jsonl
  other-solver < list.txt | sudoku verify --answers - list.txt
  sudoku verify --only wrong,missing --header results.csv

Exit codes:
  0  Every attempt is correct. With --only: a record matched
  1  An attempt is incomplete, wrong or missing. With --only: no record matched
  2  Malformed input (unless --only asks for it), no record at all, several
     fields that could be the attempt, files of different lengths, a file that
     cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP, group = ArgGroup::new("scores").args(["summary", "stats"]).multiple(true))]
pub struct Verify {
    #[command(flatten)]
    attempts: Attempts,

    /// Print these fields, in this order, in place of the one word [default with --format: all]
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    fields: Vec<GradingField>,

    /// How to print the fields [default with --fields: list on a terminal, csv elsewhere]
    #[arg(long, conflicts_with_all = ["append", "header"])]
    format: Option<TableFormat>,

    /// Print only the records that get one of these words: unchanged, like grep, or as their --fields
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    only: Vec<Verdict>,

    /// Print the scores as one JSON object, in place of the words
    #[arg(long, conflicts_with_all = ["fields", "format", "only", "append", "header", "is_on"])]
    summary: bool,

    /// With --summary or --stats, give the scores for each value of this name or path, or for each `level`
    #[arg(long, value_name = "FIELD", requires = "scores")]
    by: Option<String>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    quiet: Quiet,

    #[command(flatten)]
    common: Common,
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
        let table = (!self.chosen_fields().is_empty()).then(|| Table::new(self.chosen_fields(), self.format));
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
            second_grid: SecondGrid::Graded,
            group_by: self.by.clone(),
            ..ReadOptions::default()
        };
        let input = self.common.input_with(options, &self.attempts, &output)?;
        let workers = self.common.machine.workers(512..=4096);
        let mut scores = Scores::default();
        let work =
            |batch: &Batch, search: &mut dyn Search, page: &mut Page| self.grade(table, batch, search, page);
        let totals = run(input, workers, output, work, |_, more, _| scores.add(more));
        totals.ensure_records()?;
        if let Some(warning) = self.final_warning(&totals, &scores).filter(|_| !self.quiet.is_on) {
            stdio::warn(&warning);
        }
        // The scores of a part would pass for those of the whole.
        if self.summary && !totals.is_partial {
            report::print(&scores.as_json())?;
        }
        let summary = scores.in_words(&totals);
        Ok(self.common.machine.conclude(&Totals { instruction_set: None, ..totals }, summary))
    }

    fn grade(
        &self,
        table: Option<&Table<GradingField>>,
        batch: &Batch,
        search: &mut dyn Search,
        page: &mut Page,
    ) -> Scores {
        let attempts = batch.attempts.iter().zip(&batch.puzzles).map(|(attempt, puzzle)| attempt.at(puzzle));
        let attempts = Vec::from_iter(attempts);
        let mut cases = Vec::from_iter((0..attempts.len()).map(|index| case(batch, index, &attempts[index])));
        verify::find_dead_ends(&mut cases, search);
        if self.summary || self.common.machine.stats || self.chosen_fields().contains(&GradingField::Right) {
            verify::score(&mut cases, search);
        }
        let tells_cause = !self.summary && !self.chosen_fields().contains(&GradingField::Cause);
        let fields = batch.attempt_fields.iter().cloned().collect();
        let mut scores = Scores { fields, ..Scores::default() };
        for (place, record) in batch.records.iter().filter(|record| record.is_answered()).enumerate() {
            if let Content::Malformed(_) = record.content {
                self.count(Score::of(Verdict::Malformed, None), batch.group_of(place), &mut scores);
            }
        }
        let is_by_level = self.by.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("level"));
        let counts = is_by_level.then(|| verdict::count(search, batch, 1));
        let malformed = |reply: &mut Reply| {
            self.print(table, Verdict::Malformed, None, reply.fault().as_deref(), reply);
        };
        page.reply_or(batch, malformed, |index, puzzle, reply| {
            let case = &cases[index];
            let level = || match Status::of(puzzle, counts.as_ref()?[index]) {
                Status::Unique => {
                    Some(Grade::of(Position::new(puzzle).within(reply.marks())).rating.level().word())
                }
                status => Some(status.word()),
            };
            let group = reply.group().or_else(level);
            if let Attempt::Damaged(fault) = &*attempts[index] {
                self.count(Score::of(Verdict::Malformed, Some(case)), group, &mut scores);
                let cause = format!("in the attempt, {fault}");
                return reply.reject_with(&cause, |reply| {
                    self.print(table, Verdict::Malformed, Some(case), Some(&cause), reply)
                });
            }
            let verdict = Verdict::of(case);
            self.count(Score::of(verdict, Some(case)), group, &mut scores);
            if self.only.is_empty() || self.only.contains(&verdict) {
                self.print(table, verdict, Some(case), case.judgement.cause(), reply);
                match case.judgement.cause() {
                    Some(cause) if tells_cause => reply.fail_with(verdict.word(), cause),
                    _ if verdict == Verdict::Correct => {}
                    _ => reply.fail(),
                }
            }
        });
        scores
    }

    fn final_warning(&self, totals: &Totals, scores: &Scores) -> Option<String> {
        let missing = scores.all.verdicts[Verdict::Missing as usize];
        if let Some(name) = self.by.as_ref().filter(|_| scores.groups.keys().eq([&None])) {
            return Some(format!("no record has a field named '{}'", name.escape_debug()));
        }
        let column = self.attempts.column.as_ref()?;
        (missing > 0 && missing + totals.malformed == totals.puzzles)
            .then(|| format!("no record has an attempt named '{}'", column.escape_debug()))
    }

    /// Counts a record, also in its group.
    fn count(&self, score: Score, group: Option<&str>, scores: &mut Scores) {
        scores.all.add(&score);
        if self.by.is_some() {
            scores.groups.entry(group.map(str::to_owned)).or_default().add(&score);
        }
    }

    /// There is no case if the puzzle is malformed.
    fn print(
        &self,
        table: Option<&Table<GradingField>>,
        verdict: Verdict,
        case: Option<&Case>,
        cause: Option<&str>,
        reply: &mut Reply,
    ) {
        let value = |field| match field {
            GradingField::Verdict => Some(Value::Word(verdict.word())),
            GradingField::Attempt => case?.attempt.map(|attempt| Value::posed(attempt.grid, attempt.marks)),
            GradingField::Blanks => Some(Value::Number(case?.blanks())),
            GradingField::Filled => Some(Value::Number(case?.filled())),
            GradingField::Right => case?.right.map(Value::Number),
            GradingField::Cause => cause.map(Value::Text),
        };
        match table {
            Some(table) => table.reply(reply, |field| value(field).unwrap_or(Value::Null)),
            None if self.summary => {}
            None => reply.result(verdict.word()),
        }
    }

    /// None are asked for if the result is the one word.
    fn chosen_fields(&self) -> &[GradingField] {
        if self.fields.is_empty() && self.format.is_some() {
            GradingField::value_variants()
        } else {
            &self.fields
        }
    }
}

fn case<'a>(batch: &'a Batch, index: usize, attempt: &'a Attempt) -> Case<'a> {
    let record = Sheet { grid: &batch.puzzles[index], marks: batch.marks_of(index) };
    match attempt {
        Attempt::Lone => Case::new(Sheet::EMPTY, Some(record)),
        Attempt::Grid(grid) => Case::new(record, Some(Sheet { grid, marks: None })),
        Attempt::Marks(grid, marks) => Case::new(record, Some(Sheet { grid, marks: Some(marks) })),
        Attempt::Missing | Attempt::Damaged(_) | Attempt::Text(_) => Case::new(record, None),
    }
}
