//! `sudoku trace`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::{Args, ValueEnum};

use crate::grid::{Cell, Grid, PencilMarks, Unit, counted};
use crate::input::Batch;
use crate::lanes::InstructionSet;
use crate::output::{Format, Statuses, Style, Totals};
use crate::run::solutions::{Solutions, ambiguity_warning};
use crate::run::{Command, Common, Plan, Replies, Reply};
use crate::search::textbook::{Move, backtrack};
use crate::search::{Search, Status};

const HELP: &str = "\
Each step is a line, indented by its depth. The trace stops at the first
solution, and ends with the line that `solve` prints. Exit codes are those of
`solve`. Pencil marks are refused.

In JSON, `event` is `place`, `reject` or `undo`, with the keys depth, digit, row
and column; a `reject` also has the `unit` that holds the digit already. A
`limit` has the number of `steps`. The last event of each puzzle is `result`,
with the keys of `solve --format json`.

Examples:
  sudoku trace puzzle.txt | less
  sudoku trace --format json --limit 1000 list.txt > events.jsonl";

/// Print every step of the textbook algorithm
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Trace {
    /// How to print each step
    #[arg(long, default_value = "text")]
    format: TraceFormat,

    /// End a puzzle's trace after N steps, and say so; its result still follows
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TraceFormat {
    /// A line in words
    Text,
    /// One event a line
    Json,
}

impl Command for Trace {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan { batch_sizes: 1..=1, ..Plan::default() }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let solutions = Solutions::find(batch, false, search);
        // The statistics are those of the textbook algorithm.
        search.take_guesses();
        replies.each(|index, puzzle, reply| {
            if reply.marks().is_some() {
                return reply.refuse_marks("trace");
            }
            if puzzle.clash().is_none() {
                self.trace(puzzle, reply);
            }
            self.conclude(reply, |style, reply| solutions.reply(index, puzzle, style, reply));
        });
    }

    fn malformed(&self, reply: &mut Reply) {
        self.conclude(reply, |style, reply| reply.solution(style, None, Status::Malformed));
    }

    fn instruction_set(&self) -> InstructionSet {
        InstructionSet::Portable
    }

    fn last_word(&self, totals: &Totals, _: &Statuses) -> Option<String> {
        ambiguity_warning(totals)
    }
}

impl Trace {
    /// Prints the steps up to the first solution.
    fn trace(&self, puzzle: &Grid, reply: &mut Reply) {
        let mut depth = 0;
        let mut steps = 0;
        let _ = backtrack(&mut puzzle.clone(), &PencilMarks::of(puzzle), &mut |step, grid| {
            let (event, digit, cell) = match step {
                Move::Place(digit, cell) => ("place", digit, cell),
                Move::Reject(digit, cell) => ("reject", digit, cell),
                Move::Undo(digit, cell) => ("undo", digit, cell),
                Move::Solved => return ControlFlow::Break(()),
            };
            if self.limit == Some(steps) {
                reply.result(match self.format {
                    TraceFormat::Text => format!("stopped by --limit after {}", counted(steps, "step")),
                    TraceFormat::Json => format!(r#"{{"event":"limit","steps":{steps}}}"#),
                });
                return ControlFlow::Break(());
            }
            steps += 1;
            depth -= usize::from(matches!(step, Move::Undo(..)));
            let unit = matches!(step, Move::Reject(..)).then(|| grid.unit_with(digit, cell)).flatten();
            self.write_step(event, depth, digit, cell, unit, reply.out()).expect("memory takes any write");
            if matches!(step, Move::Place(..)) {
                depth += 1;
                reply.count_guesses(1);
            }
            reply.spill();
            ControlFlow::Continue(())
        });
    }

    fn write_step(
        &self,
        event: &str,
        depth: usize,
        digit: u8,
        cell: Cell,
        unit: Option<Unit>,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        match self.format {
            TraceFormat::Text => write!(out, "{:1$}{event} {digit} at {cell}", "", 2 * depth)?,
            TraceFormat::Json => {
                let [row, column] = [cell.0 / 9 + 1, cell.0 % 9 + 1];
                write!(
                    out,
                    r#"{{"event":"{event}","depth":{depth},"digit":{digit},"row":{row},"column":{column}"#
                )?;
            }
        }
        match (self.format, unit) {
            (TraceFormat::Text, Some(unit)) => writeln!(out, ": already in {unit}"),
            (TraceFormat::Text, None) => writeln!(out),
            (TraceFormat::Json, Some(unit)) => writeln!(out, r#","unit":"{unit}"}}"#),
            (TraceFormat::Json, None) => writeln!(out, "}}"),
        }
    }

    /// Has `print` give the result as `solve` would. In JSON, that is an event too.
    fn conclude(&self, reply: &mut Reply, print: impl FnOnce(Style, &mut Reply)) {
        if self.format == TraceFormat::Text {
            return print(Style::LINE, reply);
        }
        let inside = reply.out().len() + 1;
        print(Style { format: Format::Json, ..Style::LINE }, reply);
        reply.out().splice(inside..inside, *br#""event":"result","#);
    }
}
