//! `sudoku explain`.

mod course;

use std::io::{self, IsTerminal};

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::input::Batch;
use crate::logic::{Cells, Deduction, Technique};
use crate::output::illustration::Subject;
use crate::output::prose::glossary;
use crate::output::steps::{AdviceKeys, StepsField, json_line};
use crate::output::{Detail, Exit, Frame, Marked, Output, Page, Prose, Reply, Summary, lesson};
use crate::run::{Append, Attempts, Common, Depth, WhoseSteps, answer, standings};
use crate::search::{Search, Status};
use crate::tools::standing::Standing;
use course::{Course, StepGroup};

const HELP: &str = "\
The steps are a good player's: singles first, then locked candidates and
subsets, and then named patterns. Chains come next, from the easiest family that
has one: X-chains and XY-chains, other chains, chains through groups, and chains
through sets. Forcing chains come last. The steps that matter are listed first,
and a run of singles is one line or one picture. JSON has every step.

A step's rating is the weight of its technique. The puzzle's rating comes from
the steps of Sudoku Explainer, which --steps explainer tells.

r2c5 is the cell in row 2 and column 5, and boxes are numbered in reading order.
A cell sees the others of its row, column and box. An almost locked set (ALS) is
some cells of a unit with one digit more than cells. At a terminal a chain is
told a link a line. So is a nested chain anywhere: the steps that it takes
within a supposition stand further in, and hold only there. Nested chains and
the others rated \"up\" need --deep.

The steps go on from pencil marks and from an attempt, and the rating is of what
is left to do. Mistakes in the attempt are pointed out instead. For a puzzle
with no solution or several, the likely typos are listed.

JSON has the keys puzzle, status, rating and steps, and \"at_least\":true if the
rating is a floor. A step has technique, name, rating, text, placed and removed.
A cell is {\"row\", \"column\", \"digit\"}, counted from 1. An improper puzzle has
`meant`, the puzzles that it may be a typo for, and `repairs`, the edits of one
cell that make it unique, where digit 0 removes a given. It also has
`contradiction`, a minimal set of givens that cannot stand together, or
`undetermined`, the cells in which its solutions differ.

--append adds the key `steps` to a JSON record, as in --format json. Any other
record gets the same JSON as one more field. It is null if no step can be taken.

Examples:
  sudoku explain puzzle.txt | less
  sudoku explain --answers my-marks.txt puzzle.txt
  sudoku explain --format html puzzle.txt > steps.html
  sudoku explain --format json list.txt | jq -r '.steps[].technique'
  sudoku explain --append train.jsonl > reasoned.jsonl

Exit codes:
  0  Every puzzle is explained, or its wrong cells are named
  1  A puzzle has no solution or several
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = format!("{}\n{HELP}", techniques()))]
pub struct Explain {
    /// How to print the steps
    #[arg(long, default_value = "text", conflicts_with = "append")]
    format: ExplanationFormat,

    /// Whose steps to take
    #[arg(long, value_name = "ORDER", default_value = "player")]
    steps: WhoseSteps,

    #[command(flatten)]
    append: Append,

    #[command(flatten)]
    attempts: Attempts,

    #[command(flatten)]
    depth: Depth,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ExplanationFormat {
    /// A line with the rating, then an indented line for each step or run of singles
    Text,
    /// One page with a picture of each step, which needs no script and no other file
    Html,
    /// One object a line, with the keys puzzle, status, rating and steps
    Json,
}

impl Explain {
    pub fn run(&self) -> Result<Exit> {
        let frame = if self.format == ExplanationFormat::Html { lesson::frame() } else { Frame::default() };
        let output = Output { frame, echo: self.append.echo(&["steps"]), ..Output::default() };
        let input = self.common.input_as_played(&self.attempts, &output)?;
        let workers = self.depth.workers(&self.common.machine, 2..=32);
        let totals = answer(input, workers, output, |batch, search, page| self.explain(batch, search, page));
        self.depth.note_floors(&totals);
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }

    fn explain(&self, batch: &Batch, search: &mut dyn Search, page: &mut Page) {
        let malformed = |reply: &mut Reply| self.malformed(reply);
        let is_terminal = io::stdout().is_terminal();
        standings::each(batch, search, page, malformed, |standing, reply| {
            let course = Course::of(standing, &self.depth, self.steps);
            let course = course.as_ref();
            let steps = course.map(|course| &course.steps[..]);
            let number = reply.number;
            match self.format {
                _ if reply.appends() => reply.echo_with(&[("steps", StepsField::of(steps))]),
                ExplanationFormat::Text => reply.out().extend(text(standing, course, is_terminal).bytes()),
                ExplanationFormat::Html => reply.out().extend(html(standing, course, number).bytes()),
                ExplanationFormat::Json => {
                    let keys = AdviceKeys::of_explanation(course.map(|course| &course.grade));
                    keys.write(standing, steps.unwrap_or_default(), Detail::All, reply.out())
                }
            }
            if reply.appends() && course.is_none() && standing.status == Status::Unique {
                reply.warn_now("the attempt has a mistake, so there are no steps");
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
            _ if reply.appends() => reply.echo_with(&[("steps", StepsField::of(None))]),
            ExplanationFormat::Text => reply.result(Status::Malformed.word()),
            ExplanationFormat::Html => reply.out().extend(lesson::malformed().bytes()),
            ExplanationFormat::Json => {
                json_line(None, Status::Malformed, AdviceKeys::of_explanation(None), reply.out())
            }
        }
    }
}

fn text(standing: &Standing, course: Option<&Course>, is_terminal: bool) -> String {
    let prose = Prose::for_stdout(is_terminal);
    let Some(course) = course else { return prose.assessment(standing, Detail::All) };
    let mut text = format!("{}:\n", course.summary());
    for (index, line) in course.overview().iter().enumerate() {
        text += &prose.line(if index == 0 { "  " } else { "    " }, line);
    }
    text.extend(glossary(&course.steps).map(|note| prose.line("  ", note)));
    for StepGroup { numbers, steps, .. } in course.groups() {
        text += &match steps {
            [one] => prose.step(&format!("{numbers:>5}. {} ", one.step.rating), one),
            _ => prose.line(&format!("{numbers:>5}. "), &format!("singles: {}", placements(steps))),
        };
    }
    let solution = match is_terminal {
        true => format!("\n{}", Marked::plain(&course.solution).draw(false)),
        false => format!(" {}\n", course.solution.text().escape_ascii()),
    };
    format!("{text}  solution:{solution}")
}

fn html(standing: &Standing, course: Option<&Course>, number: u64) -> String {
    let prose = Prose { spells_out_chains: true, ..Prose::TERSE };
    let Some(course) = course else {
        let figure = lesson::figure(standing, Subject::Standing, &prose.assessment(standing, Detail::All));
        return lesson::section(standing, &format!("Puzzle {number}"), &figure);
    };
    let mut content = lesson::list(&course.overview());
    content.extend(glossary(&course.steps).map(|note| format!("<p>{note}</p>")));
    for StepGroup { numbers, steps, grid_after } in course.groups() {
        content += &if let [one] = steps {
            let words = format!("Step {numbers}, rated {}\n{}", one.step.rating, prose.step("", one));
            lesson::figure(standing, Subject::Step(one), &words)
        } else {
            let cells = steps.iter().filter_map(|single| single.step.placed()).map(|placed| placed.cell);
            let words = format!("Steps {numbers}, singles\n{}", placements(steps));
            lesson::figure(standing, Subject::Filled(grid_after, cells.collect()), &words)
        };
    }
    content += &lesson::figure(standing, Subject::Filled(&course.solution, Cells::EMPTY), "The solution");
    lesson::section(standing, &format!("Puzzle {number}: {}", course.summary()), &content)
}

/// As in `r1c6=8, r2c3=2`.
fn placements(singles: &[Deduction]) -> String {
    Vec::from_iter(singles.iter().map(|single| single.action().replace(' ', ""))).join(", ")
}

/// A line for each technique, with its ratings.
fn techniques() -> String {
    let mut techniques = Technique::ALL;
    techniques.sort_by_key(|technique| technique.least());
    let line = |technique: Technique| {
        let ratings = match (technique.least(), technique.most()) {
            (least, _) if technique.is_deep() => format!("{least} up"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        };
        format!("  {ratings:8} {:24} {}\n", technique.name(), technique.summary())
    };
    format!("Techniques:\n{}", techniques.map(line).concat())
}
