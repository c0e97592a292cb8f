//! `sudoku trace`.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::grid::{Cell, Grid, PencilMarks, Unit, counted};
use crate::lanes::InstructionSet;
use crate::output::{Exit, Output, Reply, Style, Summary, TableFormat, Value};
use crate::run::solutions::{Solutions, warn_of_ambiguity};
use crate::run::{Common, Workers, answer};
use crate::search::Status;
use crate::search::textbook::{Move, backtrack};

const HELP: &str = "\
The textbook algorithm tries each digit in the first empty cell, and undoes it
if the rest of the grid cannot be filled. Each step is a line, indented by the
number of digits that are placed. The trace stops at the first solution, and its
last line is that solution, or else `unsolvable`, `conflict` or `malformed`.
Pencil marks are refused.

In JSON, each line has the key `event`:
  place, undo  With the keys depth, digit, row and column
  reject       The same, and `unit`: the row, column or box that has the digit
  limit        With the number of `steps`, if --limit ended the trace
  result       The last of each puzzle, with its puzzle, solution and status

Examples:
  sudoku trace puzzle.txt | less
  sudoku trace --format json --limit 1000 list.txt > events.jsonl

Exit codes:
  0  Every puzzle is solved
  1  A puzzle has no solution
  2  Malformed input, a file that cannot be read or written, or wrong usage";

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

impl Trace {
    pub fn run(&self) -> Result<Exit> {
        let output = Output::default();
        let workers =
            Workers { instruction_set: InstructionSet::Portable, ..self.common.machine.workers(1..=512) };
        let print = |solution: Option<&Grid>, status, reply: &mut Reply| match self.format {
            TraceFormat::Text => reply.solution(Style::LINE, solution, status),
            TraceFormat::Json => write_event("result", reply.answer(solution, status).fields(), reply.out()),
        };
        let malformed = |reply: &mut Reply| print(None, Status::Malformed, reply);
        let totals = answer(self.common.input(&output)?, workers, output, |batch, search, page| {
            let solutions = Solutions::find(batch, false, search);
            // The statistics are those of the textbook algorithm.
            search.take_guesses();
            page.reply_or(batch, malformed, |index, puzzle, reply| {
                if reply.marks().is_some() {
                    return reply.refuse_marks("trace");
                }
                if puzzle.clash().is_none() {
                    self.trace(puzzle, reply);
                }
                solutions.reply(index, puzzle, reply, print);
            });
        });
        warn_of_ambiguity(&totals);
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }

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
                match self.format {
                    TraceFormat::Text => {
                        reply.result(format!("stopped by --limit after {}", counted(steps, "step")))
                    }
                    TraceFormat::Json => write_event("limit", [("steps", Value::Number(steps))], reply.out()),
                }
                return ControlFlow::Break(());
            }
            steps += 1;
            depth -= usize::from(matches!(step, Move::Undo(..)));
            let unit = matches!(step, Move::Reject(..)).then(|| grid.unit_with(digit, cell)).flatten();
            match self.format {
                TraceFormat::Text => write_line(event, depth, digit, cell, unit, reply.out()),
                TraceFormat::Json => write_step(event, depth, digit, cell, unit, reply.out()),
            }
            if matches!(step, Move::Place(..)) {
                depth += 1;
                reply.totals().guesses += 1;
            }
            reply.spill();
            ControlFlow::Continue(())
        });
    }
}

fn write_line(event: &str, depth: usize, digit: u8, cell: Cell, unit: Option<Unit>, out: &mut Vec<u8>) {
    out.resize(out.len() + 2 * depth, b' ');
    let written = match unit {
        Some(unit) => writeln!(out, "{event} {digit} at {cell}: already in {unit}"),
        None => writeln!(out, "{event} {digit} at {cell}"),
    };
    written.expect("memory takes any write");
}

fn write_step(event: &str, depth: usize, digit: u8, cell: Cell, unit: Option<Unit>, out: &mut Vec<u8>) {
    let numbers =
        [("depth", depth), ("digit", digit.into()), ("row", cell.0 / 9 + 1), ("column", cell.0 % 9 + 1)];
    let numbers = numbers.into_iter().map(|(key, number)| (key, Value::Number(number as u64)));
    let unit = unit.map(|unit| unit.to_string());
    write_event(event, numbers.chain(unit.as_deref().map(|unit| ("unit", Value::Text(unit)))), out);
}

fn write_event<'a>(
    event: &'a str,
    fields: impl IntoIterator<Item = (&'a str, Value<'a>)>,
    out: &mut Vec<u8>,
) {
    TableFormat::Json.write([("event", Value::Word(event))].into_iter().chain(fields), out);
}
