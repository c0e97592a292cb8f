//! `sudoku hint`.

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Command, Plan};
use crate::grid::{Cell, Grid};
use crate::input::{Attempt, Batch};
use crate::logic::{self, Deduction, list};
use crate::options::{Attempts, Colour, Common};
use crate::output::marked::Marked;
use crate::output::steps::{CellJson, DiagnosisKeys, StepJson, counted, diagnosis_text, json_line};
use crate::repair::Diagnosis;
use crate::reply::{Replies, Reply};
use crate::search::Search;
use crate::search::verdict::{self, Status};

const HELP: &str = "\
The hint is the easiest digit to place next. If candidates must be removed first, the steps that
do so follow on indented lines. r2c5 is the cell in row 2 and column 5, and boxes are numbered in
reading order. Where logic runs out, the hint says so and reveals one cell.

If the record also holds an attempt, as for `verify`, the hint points out its wrong cells, or
else goes on from it. For a puzzle with no solution or several, the hint lists the edits of one
cell that would make it unique.

Examples:
  sudoku hint puzzle.txt
  sudoku hint --format grid puzzle.txt
  sudoku hint --answers my-attempt.txt puzzle.txt

Exit codes:
  0  Every puzzle has its hint, be it that a cell is wrong
  1  A puzzle has no solution or several
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// Print the easiest next digit of each puzzle and the reason for it, or find its typo
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Hint {
    /// How to print the hint
    #[arg(long, default_value = "text")]
    format: HintFormat,

    #[command(flatten)]
    attempts: Attempts,

    #[command(flatten)]
    colour: Colour,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HintFormat {
    /// A line, and indented lines for any steps before it
    #[value(alias = "line")]
    Text,
    /// The same, with a grid for each step that marks its cells and candidates
    Grid,
    /// One object a line, with the keys puzzle, status, wrong and steps
    Json,
}

/// What there is to tell of a puzzle.
enum Advice {
    Improper(Diagnosis),
    /// These cells of the attempt differ from the solution.
    Wrong(Vec<Cell>),
    /// The last step places a digit. A finished grid has none.
    Steps(Vec<Deduction>),
}

impl Command for Hint {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan { batch_sizes: 1..=256, ..Plan::with(&self.attempts) }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let mut solutions = Vec::new();
        let counts = verdict::solve(search, &batch.puzzles, &mut solutions);
        let has_colour = self.colour.is_on();
        replies.each(|index, puzzle, reply| {
            let attempt = match &batch.attempts[index] {
                Attempt::Grid(attempt) | Attempt::Marks(attempt, _) => attempt,
                Attempt::Lone | Attempt::Missing => &Grid::EMPTY,
                Attempt::Damaged(fault) => return reply.reject(format_args!("in the attempt, {fault}")),
            };
            let (status, solution) = (Status::of(puzzle, counts[index]), &solutions[index]);
            let (played, advice) = match status {
                Status::Unique => advise(puzzle, attempt, solution),
                _ => (*puzzle, Advice::Improper(Diagnosis::new(search, puzzle, status, solution))),
            };
            match self.format {
                HintFormat::Text => reply.out().extend(text(&played, &advice, |_| String::new()).bytes()),
                HintFormat::Grid => {
                    reply.out().extend(text(&played, &advice, |marked| marked().draw(has_colour)).bytes())
                }
                HintFormat::Json => {
                    json_line(Some(puzzle), status, HintKeys::of(&played, &advice), reply.out())
                }
            }
            reply.count(status);
            if status != Status::Unique {
                reply.fail_as_improper(status);
            }
        });
    }

    fn malformed(&self, reply: &mut Reply) {
        if self.format == HintFormat::Json {
            return json_line(None, Status::Malformed, HintKeys::default(), reply.out());
        }
        reply.result(Status::Malformed.word());
    }
}

/// The attempt laid over the givens, and what to tell its player.
fn advise(puzzle: &Grid, attempt: &Grid, solution: &Grid) -> (Grid, Advice) {
    let played = attempt.over(puzzle);
    let wrong: Vec<Cell> =
        Cell::all().filter(|cell| ![0, solution.0[cell.0]].contains(&played.0[cell.0])).collect();
    (
        played,
        if wrong.is_empty() { Advice::Steps(logic::hint(&played, solution)) } else { Advice::Wrong(wrong) },
    )
}

/// Only the first line starts at the margin. `picture` may draw a grid under each thing said.
fn text(played: &Grid, advice: &Advice, picture: impl Fn(&dyn Fn() -> Marked) -> String) -> String {
    match advice {
        Advice::Improper(diagnosis) => {
            diagnosis_text(played, diagnosis) + &picture(&|| Marked::faults(played, &diagnosis.cells))
        }
        Advice::Wrong(cells) => {
            let faults = list(cells.iter().map(|cell| format!("{cell} is not {}", played.0[cell.0])), "and");
            format!("wrong: {faults}\n{}", picture(&|| Marked::faults(played, cells)))
        }
        Advice::Steps(steps) => match steps.as_slice() {
            [] => format!("solved: every cell is filled and right\n{}", picture(&|| Marked::plain(played))),
            [only] => format!("{only}\n{}", picture(&|| Marked::step(only))),
            [.., last] => {
                let line = |(step, number): (&Deduction, u32)| {
                    format!("{number:3}. {step}\n{}", picture(&|| Marked::step(step)))
                };
                let placed = last.step.placed().expect("a hint ends by placing a digit");
                let lines: String = steps.iter().zip(1..).map(line).collect();
                format!("{placed}, in {}:\n{lines}", counted(steps.len(), "step"))
            }
        },
    }
}

#[derive(Default, Serialize)]
struct HintKeys {
    wrong: Vec<CellJson>,
    steps: Vec<StepJson>,
    #[serde(flatten)]
    diagnosis: Option<DiagnosisKeys>,
}

impl HintKeys {
    fn of(played: &Grid, advice: &Advice) -> Self {
        match advice {
            Advice::Improper(diagnosis) => {
                Self { diagnosis: Some(DiagnosisKeys::of(played, diagnosis)), ..Self::default() }
            }
            Advice::Wrong(cells) => Self { wrong: CellJson::held(played, cells), ..Self::default() },
            Advice::Steps(steps) => {
                Self { steps: steps.iter().map(StepJson::of).collect(), ..Self::default() }
            }
        }
    }
}
