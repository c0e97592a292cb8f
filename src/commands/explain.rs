//! `sudoku explain`.

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Command, Plan};
use crate::grid::Grid;
use crate::input::Batch;
use crate::logic::{self, Deduction, Grade, Technique};
use crate::options::Common;
use crate::output::steps::{DiagnosisKeys, RatingKeys, StepJson, counted, diagnosis_text, json_line};
use crate::repair::Diagnosis;
use crate::reply::{Replies, Reply};
use crate::search::Search;
use crate::search::verdict::{self, Status};

const HELP: &str = "\
Each step is the easiest there is. r2c5 is the cell in row 2 and column 5, and boxes are
numbered in reading order. Where logic runs out, a `reveal` step takes one digit from the
solution. For a puzzle with no solution or several, the edits of one cell that would make it
unique are listed instead.

Examples:
  sudoku explain puzzle.txt | less
  sudoku explain --format json list.txt | jq -r '.steps[].technique' | sort | uniq -c

Exit codes:
  0  Every puzzle is explained
  1  A puzzle has no solution or several
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// Print every step that a person would take to the solution, or find the typo in a puzzle
#[derive(Args)]
#[command(after_help = format!("{}\n{HELP}", techniques()))]
pub struct Explain {
    /// How to print the steps
    #[arg(long, default_value = "text")]
    format: ExplanationFormat,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExplanationFormat {
    /// A line with the rating, then an indented line for each step
    #[value(alias = "line")]
    Text,
    /// One object a line, with the keys puzzle, status, rating and steps
    Json,
}

impl Command for Explain {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan { batch_sizes: 1..=32, ..Plan::default() }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let mut solutions = Vec::new();
        let counts = verdict::solve(search, &batch.puzzles, &mut solutions);
        replies.each(|index, puzzle, reply| {
            let (status, solution) = (Status::of(puzzle, counts[index]), &solutions[index]);
            reply.count(status);
            if status == Status::Unique {
                self.explain(puzzle, solution, reply.out());
            } else {
                self.diagnose(puzzle, &Diagnosis::new(search, puzzle, status, solution), reply.out());
                reply.fail_as_improper(status);
            }
            reply.spill();
        });
    }

    fn malformed(&self, reply: &mut Reply) {
        match self.format {
            ExplanationFormat::Text => reply.result(Status::Malformed.word()),
            ExplanationFormat::Json => {
                json_line(None, Status::Malformed, ExplanationKeys::default(), reply.out())
            }
        }
    }
}

impl Explain {
    fn explain(&self, puzzle: &Grid, solution: &Grid, out: &mut Vec<u8>) {
        let deductions: Vec<Deduction> = logic::explain(puzzle, solution).collect();
        let mut grade = Grade::NO_STEPS;
        deductions.iter().for_each(|Deduction { step, .. }| grade.add(step.technique, step.rating));
        match self.format {
            ExplanationFormat::Text => {
                let line = |(deduction, number): (&Deduction, u32)| {
                    format!("{number:5}. {} {deduction}\n", deduction.step.rating)
                };
                let lines: String = deductions.iter().zip(1..).map(line).collect();
                let (level, steps) = (grade.rating.level().word(), counted(deductions.len(), "step"));
                out.extend(
                    format!(
                        "{grade} {level}, in {steps}:\n{lines}  solution: {}\n",
                        solution.text().escape_ascii()
                    )
                    .bytes(),
                )
            }
            ExplanationFormat::Json => {
                let steps = deductions.iter().map(StepJson::of).collect();
                let keys = ExplanationKeys { rating: RatingKeys::of(&grade), steps, diagnosis: None };
                json_line(Some(puzzle), Status::Unique, keys, out)
            }
        }
    }

    fn diagnose(&self, puzzle: &Grid, diagnosis: &Diagnosis, out: &mut Vec<u8>) {
        match self.format {
            ExplanationFormat::Text => out.extend(diagnosis_text(puzzle, diagnosis).bytes()),
            ExplanationFormat::Json => {
                let keys = ExplanationKeys {
                    diagnosis: Some(DiagnosisKeys::of(puzzle, diagnosis)),
                    ..Default::default()
                };
                json_line(Some(puzzle), diagnosis.status, keys, out)
            }
        }
    }
}

#[derive(Default, Serialize)]
struct ExplanationKeys {
    #[serde(flatten)]
    rating: RatingKeys,
    steps: Vec<StepJson>,
    #[serde(flatten)]
    diagnosis: Option<DiagnosisKeys>,
}

/// The techniques and their ratings, in two columns.
fn techniques() -> String {
    let entries = Technique::ALL.map(|technique| {
        let (least, most) = (technique.least(), technique.most());
        let ratings = if least == most { least.to_string() } else { format!("{least}-{most}") };
        format!("{ratings:8} {}", technique.name())
    });
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    let row = |(index, left): (usize, &String)| {
        format!("  {left:34}{}\n", right.get(index).map_or("", String::as_str))
    };
    format!("Techniques:\n{}", left.iter().enumerate().map(row).collect::<String>())
}
