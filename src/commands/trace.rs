//! `sudoku trace`.

use std::io::Write;
use std::ops::ControlFlow;

use clap::Args;

use crate::grid::Grid;
use crate::grid::pencil::PencilMarks;
use crate::input::Batch;
use crate::lanes::InstructionSet;
use crate::output::format::Style;
use crate::output::page::Totals;
use crate::output::stats::Statuses;
use crate::run::command::{Command, Plan};
use crate::run::options::Common;
use crate::run::reply::{Replies, Reply};
use crate::run::solutions::{Solutions, ambiguity_warning};
use crate::search::Search;
use crate::search::textbook::{Move, backtrack};

const HELP: &str = "\
Each step is a line, indented by its depth. The trace stops at the first solution, and ends
with the line that `solve` prints. Exit codes are those of `solve`. Pencil marks are refused.

Example:
  sudoku trace puzzle.txt | less";

/// Print every step of the textbook algorithm
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Trace {
    #[command(flatten)]
    common: Common,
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
                trace(puzzle, reply);
            }
            solutions.reply(index, puzzle, Style::LINE, reply);
        });
    }

    fn instruction_set(&self) -> InstructionSet {
        InstructionSet::Portable
    }

    fn last_word(&self, totals: &Totals, _: &Statuses) -> Option<String> {
        ambiguity_warning(totals)
    }
}

/// Prints the steps up to the first solution.
fn trace(puzzle: &Grid, reply: &mut Reply) {
    let (mut depth, mut places) = (0, 0);
    let _ = backtrack(&mut puzzle.clone(), &PencilMarks::of(puzzle), &mut |step, grid| {
        depth -= usize::from(matches!(step, Move::Undo(..)));
        let (text, indent) = (reply.out(), 2 * depth);
        // Writing to memory cannot fail.
        let _ = match step {
            Move::Place(digit, cell) => {
                (depth, places) = (depth + 1, places + 1);
                writeln!(text, "{:indent$}place {digit} at {cell}", "")
            }
            Move::Reject(digit, cell) => {
                let unit = grid.unit_with(digit, cell).expect("a peer holds a rejected digit");
                writeln!(text, "{:indent$}reject {digit} at {cell}: already in {unit}", "")
            }
            Move::Undo(digit, cell) => writeln!(text, "{:indent$}undo {digit} at {cell}", ""),
            Move::Solved => return ControlFlow::Break(()),
        };
        reply.spill();
        ControlFlow::Continue(())
    });
    reply.count_guesses(places);
}
