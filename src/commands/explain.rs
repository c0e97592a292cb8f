//! `sudoku explain`.

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::grid::Grid;
use crate::grid::plural::counted;
use crate::input::{Batch, Companion};
use crate::logic::{self, Deduction, Grade, Technique};
use crate::output::format::Frame;
use crate::output::illustration::Subject;
use crate::output::lesson;
use crate::output::marked::Marked;
use crate::output::prose::{Detail, Prose};
use crate::output::steps::{AssessmentKeys, CellJson, RatingKeys, StepJson, json_line, wrong_cells};
use crate::run::command::{Command, Plan};
use crate::run::depth::Depth;
use crate::run::options::{Attempts, Common};
use crate::run::reply::{Replies, Reply};
use crate::run::standings;
use crate::search::Search;
use crate::search::verdict::Status;
use crate::tools::standing::{Assessment, Standing};

const HELP: &str = "\
Each step is the easiest there is. r2c5 is the cell in row 2 and column 5, and boxes are
numbered in reading order. Where logic runs out, a `reveal` step takes one digit from the
solution. At a terminal a chain is told a link a line, as by `hint`. So is a nested chain
anywhere: the steps that it takes within a supposition stand further in, and hold only there.

The steps go on from pencil marks and from an attempt, and the rating is of what is left to do.
Mistakes in the attempt are pointed out instead. For a puzzle with no solution or several, the
edits of one cell that would make it unique are listed.

Examples:
  sudoku explain puzzle.txt | less
  sudoku explain --answers my-marks.txt puzzle.txt
  sudoku explain --format html puzzle.txt > steps.html
  sudoku explain --format json list.txt | jq -r '.steps[].technique' | sort | uniq -c

Exit codes:
  0  Every puzzle is explained, be it that a cell is wrong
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
    attempts: Attempts,

    #[command(flatten)]
    depth: Depth,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ExplanationFormat {
    /// A line with the rating, then an indented line for each step
    #[value(alias = "line")]
    Text,
    /// One page with a picture of each step, which needs no script and no other file
    Html,
    /// One object a line, with the keys puzzle, status, rating and steps
    Json,
}

impl Command for Explain {
    fn common(&self) -> &Common {
        &self.common
    }

    fn depth(&self) -> Option<&Depth> {
        Some(&self.depth)
    }

    fn plan(&self) -> Plan {
        let frame = if self.format == ExplanationFormat::Html { lesson::frame() } else { Frame::default() };
        Plan { frame, batch_sizes: 1..=32, ..Plan::with(Companion::Played, &self.attempts) }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let is_terminal = io::stdout().is_terminal();
        standings::each(batch, search, replies, |standing, reply| {
            let course = Course::of(standing, &self.depth);
            let (course, number, out) = (course.as_ref(), reply.number(), reply.out());
            match self.format {
                ExplanationFormat::Text => out.extend(text(standing, course, is_terminal).bytes()),
                ExplanationFormat::Html => out.extend(html(standing, course, number).bytes()),
                ExplanationFormat::Json => json_line(
                    Some(standing.posed()),
                    standing.status,
                    ExplanationKeys::of(standing, course),
                    out,
                ),
            }
            if course.is_some_and(|course| course.grade.is_floor()) {
                self.depth.report_floor(reply);
            }
            // A deep batch ends here, and a thread that spills must wait for its turn.
            if !self.depth.is_deep {
                reply.spill();
            }
        });
    }

    fn malformed(&self, reply: &mut Reply) {
        match self.format {
            ExplanationFormat::Text => reply.result(Status::Malformed.word()),
            ExplanationFormat::Html => reply.out().extend(lesson::malformed().bytes()),
            ExplanationFormat::Json => {
                json_line(None, Status::Malformed, ExplanationKeys::default(), reply.out())
            }
        }
    }
}

/// The way from where a player stands to the solution.
struct Course {
    steps: Vec<Deduction>,
    grade: Grade,
    solution: Grid,
}

impl Course {
    fn of(standing: &Standing, depth: &Depth) -> Option<Self> {
        let Assessment::Sound { solution } = standing.assessment else { return None };
        let steps: Vec<Deduction> = logic::explain(depth.ladder(standing.position()), &solution).collect();
        let mut grade = Grade::NO_STEPS;
        steps.iter().for_each(|Deduction { step, .. }| grade.add(step.technique, step.rating));
        Some(Self { steps, grade, solution })
    }

    fn summary(&self) -> String {
        format!(
            "{} {}, in {}",
            self.grade,
            self.grade.rating.level().word(),
            counted(self.steps.len(), "step")
        )
    }
}

fn text(standing: &Standing, course: Option<&Course>, is_terminal: bool) -> String {
    let prose = Prose::for_stdout(is_terminal);
    let Some(course) = course else { return prose.assessment(standing, Detail::All) };
    let told = |(deduction, number): (&Deduction, u32)| {
        prose.step(&format!("{number:5}. {} ", deduction.step.rating), deduction)
    };
    let steps: String = course.steps.iter().zip(1..).map(told).collect();
    let solution = match is_terminal {
        true => format!("\n{}", Marked::plain(&course.solution).draw(false)),
        false => format!(" {}\n", course.solution.text().escape_ascii()),
    };
    format!("{}:\n{steps}  solution:{solution}", course.summary())
}

fn html(standing: &Standing, course: Option<&Course>, number: u64) -> String {
    let prose = Prose { spells_out_chains: true, ..Prose::TERSE };
    let Some(course) = course else {
        let figure = lesson::figure(standing, Subject::Standing, &prose.assessment(standing, Detail::All));
        return lesson::section(standing, &format!("Puzzle {number}"), &figure);
    };
    let figure = |(deduction, number): (&Deduction, u32)| {
        let words = format!("Step {number}, rated {}\n{}", deduction.step.rating, prose.step("", deduction));
        lesson::figure(standing, Subject::Step(deduction), &words)
    };
    let solution = lesson::figure(standing, Subject::Solution(&course.solution), "The solution");
    let figures: String = course.steps.iter().zip(1..).map(figure).chain([solution]).collect();
    lesson::section(standing, &format!("Puzzle {number}: {}", course.summary()), &figures)
}

#[derive(Default, Serialize)]
struct ExplanationKeys {
    #[serde(flatten)]
    rating: RatingKeys,
    steps: Vec<StepJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wrong: Vec<CellJson>,
    #[serde(flatten)]
    assessment: AssessmentKeys,
}

impl ExplanationKeys {
    fn of(standing: &Standing, course: Option<&Course>) -> Self {
        let steps = course.iter().flat_map(|course| &course.steps);
        Self {
            rating: course.map(|course| RatingKeys::of(&course.grade)).unwrap_or_default(),
            steps: steps.map(|step| StepJson::of(step, Detail::All)).collect(),
            wrong: wrong_cells(standing),
            assessment: AssessmentKeys::of(standing, Detail::All),
        }
    }
}

/// The techniques and their ratings, in two columns.
fn techniques() -> String {
    let entries = Technique::ALL.map(|technique| {
        let (least, most) = (technique.least(), technique.most());
        match technique.name() {
            name if technique.is_deep() => format!("{:8} {name} (--deep)", format!("{least} up")),
            name if least == most => format!("{:8} {name}", least.to_string()),
            name => format!("{:8} {name}", format!("{least}-{most}")),
        }
    });
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    let row = |(index, left): (usize, &String)| {
        format!("  {left:34}{}\n", right.get(index).map_or("", String::as_str))
    };
    format!("Techniques:\n{}", left.iter().enumerate().map(row).collect::<String>())
}
