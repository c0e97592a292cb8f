//! `sudoku hint`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::ArgPredicate;
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::grid::plural::counted;
use crate::input::{Batch, Companion};
use crate::logic::{self, Deduction, Technique};
use crate::output::candidates;
use crate::output::format::Frame;
use crate::output::illustration::{self, Subject};
use crate::output::marked::Marked;
use crate::output::pictures::Pictures;
use crate::output::prose::{Detail, Prose, nudge};
use crate::output::steps::{AssessmentKeys, CellJson, StepJson, json_line, wrong_cells};
use crate::run::command::{Command, Plan};
use crate::run::depth::Depth;
use crate::run::options::{Attempts, Colour, Common};
use crate::run::reply::{Replies, Reply};
use crate::run::standings;
use crate::search::Search;
use crate::search::verdict::Status;
use crate::tools::standing::{Assessment, Standing};

const HELP: &str = "\
The hint is the easiest digit to place next. If candidates must be removed first, the steps that
do so follow on indented lines. r2c5 is the cell in row 2 and column 5, and boxes are numbered in
reading order. Where logic runs out, the hint says so and reveals one cell.

At a terminal a chain is told a link a line, and then in Eureka notation unless it branches. In
`(7)r1c7=r6c7-r5c8=r5c5 => r1c5<>7`, = joins two candidates of which one is true, and - two that
are not both true.

The hint goes on from pencil marks. A mark that a filled cell rules out is no mistake, and a cell
with one mark counts as filled. If the record also holds an attempt, as for `verify`, its wrong
digits and erased true candidates are pointed out first. For a puzzle with no solution or several,
the hint lists the edits of one cell that would make it unique, or for pencil marks with no
solution the candidates to put back.

Examples:
  sudoku hint puzzle.txt
  sudoku hint --detail where puzzle.txt
  sudoku hint --answers my-marks.txt puzzle.txt
  sudoku hint --format marks puzzle.txt | sudoku hint --format marks
  sudoku hint --format svg my-marks.txt > hint.svg

Exit codes:
  0  Every puzzle has its hint, be it that a cell is wrong
  1  A puzzle has no solution or several
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// What opens each line of words above a grid of pencil marks.
const COMMENT: &str = "# ";

/// Print the easiest next digit of each puzzle and the reason for it, or find its typo
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Hint {
    /// How much to tell; short of all, it is of the first step only, and no cell's digit is given away
    #[arg(long, default_value = "all")]
    detail: Detail,

    /// How to print the hint
    #[arg(long, default_value = "text", default_value_if("out_dir", ArgPredicate::IsPresent, "svg"))]
    format: HintFormat,

    /// Write each hint as SVG to this folder: 0001.svg, 0002.svg and so on; no file is overwritten
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out_dir: Option<PathBuf>,

    #[command(flatten)]
    attempts: Attempts,

    #[command(flatten)]
    colour: Colour,

    #[command(flatten)]
    depth: Depth,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HintFormat {
    /// A line, and indented lines for any steps before it
    #[value(alias = "line")]
    Text,
    /// The same, with chains a link a line, and a grid for each step that marks its candidates
    Grid,
    /// The one easiest step as a # comment, then the pencil marks after it, which read back as input
    Marks,
    /// A picture of each step, with its links as arrows; several puzzles need --out-dir
    Svg,
    /// One object a line, with the keys puzzle, status, wrong and steps
    Json,
}

impl Command for Hint {
    fn common(&self) -> &Common {
        &self.common
    }

    fn check_usage(&self) -> Result<()> {
        ensure!(self.out_dir.is_none() || self.format == HintFormat::Svg, "--out-dir needs --format svg");
        ensure!(
            self.detail == Detail::All || self.format != HintFormat::Marks,
            "--format marks takes the step, and so needs --detail all"
        );
        Ok(())
    }

    fn depth(&self) -> Option<&Depth> {
        Some(&self.depth)
    }

    fn plan(&self) -> Plan {
        let frame = Frame {
            separator: if self.format == HintFormat::Marks { "\n" } else { "" },
            pictures: (self.format == HintFormat::Svg).then(|| Pictures::new(self.out_dir.clone())),
            ..Frame::default()
        };
        Plan { frame, batch_sizes: 1..=256, ..Plan::with(Companion::Played, &self.attempts) }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let (prose, has_colour) = (Prose::for_stdout(io::stdout().is_terminal()), self.colour.is_on());
        standings::each(batch, search, replies, |standing, reply| {
            let hint = Advice { steps: self.steps(standing), standing, detail: self.detail };
            let out = reply.out();
            match self.format {
                HintFormat::Text => {
                    out.extend(hint.panels(prose).iter().flat_map(|(words, _)| words.bytes()))
                }
                HintFormat::Grid => out.extend(hint.with_grids(prose, has_colour).bytes()),
                HintFormat::Marks => out.extend(hint.with_marks(prose).bytes()),
                HintFormat::Svg => out.extend(hint.pictured().bytes()),
                HintFormat::Json => json_line(Some(standing.posed()), standing.status, hint.keys(), out),
            }
            if hint.steps.iter().any(|deduction| deduction.step.technique == Technique::Reveal) {
                self.depth.report_floor(reply);
            }
        });
    }

    fn malformed(&self, reply: &mut Reply) {
        let word = Status::Malformed.word();
        match self.format {
            HintFormat::Text | HintFormat::Grid => reply.result(word),
            HintFormat::Marks => reply.result(format!("\n{word}")),
            HintFormat::Svg => reply.result(""),
            HintFormat::Json => json_line(None, Status::Malformed, HintKeys::default(), reply.out()),
        }
    }
}

impl Hint {
    /// There are none if the grid is finished, or the player cannot go on from it.
    fn steps(&self, standing: &Standing) -> Vec<Deduction> {
        let Assessment::Sound { solution } = &standing.assessment else { return Vec::new() };
        let ladder = self.depth.ladder(standing.position());
        if self.format == HintFormat::Marks {
            return logic::explain(ladder, solution).take(1).collect();
        }
        let mut steps = logic::hint(ladder, solution);
        if self.detail != Detail::All {
            steps.truncate(1);
        }
        steps
    }
}

/// What there is to tell one player.
struct Advice<'a> {
    standing: &'a Standing<'a>,
    steps: Vec<Deduction>,
    detail: Detail,
}

#[derive(Default, Serialize)]
struct HintKeys {
    wrong: Vec<CellJson>,
    steps: Vec<StepJson>,
    #[serde(flatten)]
    assessment: AssessmentKeys,
}

impl Advice<'_> {
    /// Each thing said, with what a picture of it shows. Only the first line starts at the margin.
    fn panels(&self, prose: Prose) -> Vec<(String, Subject<'_>)> {
        match self.steps.as_slice() {
            [] => vec![(prose.assessment(self.standing, self.detail), Subject::Standing)],
            [first] if self.detail != Detail::All => {
                vec![(nudge(first, self.detail) + "\n", Subject::Focus(first.focus()))]
            }
            [only] => vec![(prose.step("", only), Subject::Step(only))],
            steps @ [.., last] => {
                let panel = |(step, number): (_, u32)| {
                    (prose.step(&format!("{number:3}. "), step), Subject::Step(step))
                };
                let mut panels: Vec<_> = steps.iter().zip(1..).map(panel).collect();
                panels[0]
                    .0
                    .insert_str(0, &format!("{}, in {}:\n", last.action(), counted(steps.len(), "step")));
                panels
            }
        }
    }

    fn with_grids(&self, prose: Prose, has_colour: bool) -> String {
        let with_grid =
            |(words, subject): (String, _)| words + &Marked::of(self.standing, subject).draw(has_colour);
        self.panels(Prose { spells_out_chains: true, ..prose }).into_iter().map(with_grid).collect()
    }

    /// Where no step can be taken, the marks stay as they were written.
    fn with_marks(&self, prose: Prose) -> String {
        let panels = self.panels(Prose { width: prose.width - COMMENT.len(), ..prose });
        let comments: String = panels
            .iter()
            .flat_map(|(words, _)| words.lines())
            .map(|line| format!("{COMMENT}{line}\n"))
            .collect();
        let mut position = self.standing.position();
        for Deduction { step, .. } in &self.steps {
            step.apply(&mut position);
        }
        let unchanged = self.standing.written_marks().filter(|_| self.steps.is_empty());
        let marks = unchanged.unwrap_or_else(|| position.pencil_marks());
        format!("\n{comments}{}\n", candidates::framed(&marks))
    }

    fn pictured(&self) -> String {
        illustration::stack(self.standing, self.panels(illustration::CAPTION))
    }

    fn keys(&self) -> HintKeys {
        HintKeys {
            wrong: wrong_cells(self.standing),
            steps: self.steps.iter().map(|step| StepJson::of(step, self.detail)).collect(),
            assessment: AssessmentKeys::of(self.standing, self.detail),
        }
    }
}
