//! `sudoku hint`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::ArgPredicate;
use clap::{Args, ValueEnum};

use crate::grid::{Cell, agreeing, counted};
use crate::input::Batch;
use crate::logic::{self, Deduction, Technique};
use crate::output::illustration::{self, CAPTION, Subject};
use crate::output::pictures::Pictures;
use crate::output::prose::{glossary, nudge, passed_over};
use crate::output::steps::{AdviceKeys, json_line};
use crate::output::{Detail, Exit, Frame, Marked, Output, Page, Prose, Reply, Summary, candidates};
use crate::run::options::technique_among;
use crate::run::{Attempts, Colour, Common, Depth, WhoseSteps, answer, standings};
use crate::search::{Search, Status};
use crate::tools::standing::{Assessment, Standing};

const HELP: &str = "\
The hint is the next digit that a good player would place. If candidates must be
removed first, the steps that do so follow on indented lines. Easier steps that
lead to no digit are passed over, and the hint then says so. r2c5 is the cell in
row 2 and column 5, and boxes are numbered in reading order. Where logic runs
out, the hint says so and reveals one cell.

Every --detail and --format tells the same first step. The one exception is
--format marks with --steps explainer, which takes each of the Explainer's steps
whether the next digit needs it or not.

At a terminal a chain is told a link a line, and then in Eureka notation unless
it branches. In `(7)r1c7=r6c7-r5c8=r5c5 => r1c5<>7`, = joins two candidates of
which one is true, and - two that are not both true.

The hint goes on from pencil marks. A mark that a filled cell rules out is no
mistake, and a cell with one mark counts as filled. If the record also holds an
attempt, its wrong digits and erased true candidates are pointed out first.

For a puzzle with no solution or several, the hint guesses at the typo: one
wrong cell, two neighbours swapped, or a blank moved within its row. Guesses
that make the givens symmetric come first, and then the smallest. In JSON,
`meant` lists the mended puzzles in that order, and `repairs` the edits of one
cell. For pencil marks with no solution, the hint lists candidates to put back.
A search that takes too long is cut short, and JSON then has \"cut_short\":true.

Examples:
  sudoku hint puzzle.txt
  sudoku hint --detail where puzzle.txt
  sudoku hint --all my-marks.txt
  sudoku hint --technique skyscraper --format grid my-marks.txt
  sudoku hint --cell r4c5 puzzle.txt
  sudoku hint --answers my-marks.txt puzzle.txt
  sudoku hint --format marks puzzle.txt | sudoku hint --format marks
  sudoku hint --format svg my-marks.txt > hint.svg

Exit codes:
  0  Every puzzle has its hint, which may be that a cell is wrong
  1  A puzzle has no solution or several
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// What opens each line of words above a grid of pencil marks.
const COMMENT: &str = "# ";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Hint {
    /// How much to tell; short of all, it is of the first step only, and no cell's digit is given away
    #[arg(long, default_value = "all")]
    detail: Detail,

    /// Whose steps to take
    #[arg(long, value_name = "ORDER", default_value = "player")]
    steps: WhoseSteps,

    /// List the steps that are open now, easiest first: one for each result, and at most 20 of a technique
    #[arg(long)]
    all: bool,

    /// List all open steps of one technique, such as x-wing or skyscraper; a wrong name lists them all
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = technique_among(Technique::ALL.into_iter().filter(|kind| kind.can_be_listed())))]
    technique: Option<Technique>,

    /// Give the steps that settle this cell, such as r4c5
    #[arg(long, conflicts_with_all = ["all", "technique"])]
    cell: Option<Cell>,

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
    Text,
    /// The same, with chains a link a line, and a grid for each step that marks its candidates
    Grid,
    /// The first step as a # comment, then the pencil marks after it, which read back as input
    Marks,
    /// A picture of each step, with its links as arrows; several puzzles need --out-dir
    Svg,
    /// One object a line, with the keys puzzle, status, wrong and steps
    Json,
}

impl Hint {
    pub fn run(&self) -> Result<Exit> {
        let pictures = Pictures::if_wanted(self.format == HintFormat::Svg, self.out_dir.clone())?;
        ensure!(
            self.detail == Detail::All && !self.is_list() || self.format != HintFormat::Marks,
            "--format marks takes one step, so it needs --detail all, and neither --all nor --technique"
        );
        let separator = if self.format == HintFormat::Marks { "\n" } else { "" };
        let output = Output { frame: Frame { separator, pictures, ..Frame::default() }, ..Output::default() };
        let input = self.common.input_as_played(&self.attempts, &output)?;
        let workers = self.depth.workers(&self.common.machine, 2..=256);
        let totals = answer(input, workers, output, |batch, search, page| self.advise(batch, search, page));
        self.depth.note_floors(&totals);
        Ok(self.common.machine.conclude(&totals, Summary::of_statuses(&totals)))
    }

    fn advise(&self, batch: &Batch, search: &mut dyn Search, page: &mut Page) {
        let malformed = |reply: &mut Reply| self.malformed(reply);
        let prose = Prose::for_stdout(io::stdout().is_terminal());
        let has_colour = self.colour.is_on();
        standings::each(batch, search, page, malformed, |standing, reply| {
            let hint = Advice { steps: self.steps(standing), standing, asked: self };
            let out = reply.out();
            match self.format {
                HintFormat::Text => out.extend(hint.text(prose).bytes()),
                HintFormat::Grid => out.extend(hint.with_grids(prose, has_colour).bytes()),
                HintFormat::Marks => out.extend(hint.with_marks(prose).bytes()),
                HintFormat::Svg => out.extend(illustration::stack(standing, hint.panels(CAPTION)).bytes()),
                HintFormat::Json => AdviceKeys::of_hint().write(standing, &hint.steps, self.detail, out),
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
            HintFormat::Json => json_line(None, Status::Malformed, AdviceKeys::of_hint(), reply.out()),
        }
    }

    /// Whether the steps are alternatives, and not one after the other.
    fn is_list(&self) -> bool {
        self.all || self.technique.is_some()
    }

    /// There are none if the grid is finished, or the player cannot go on from it.
    fn steps(&self, standing: &Standing) -> Vec<Deduction> {
        let Assessment::Sound { solution } = &standing.assessment else { return Vec::new() };
        let ladder = self.depth.ladder(standing.position()).in_order(self.steps.into());
        let takes_one = self.format == HintFormat::Marks;
        let mut steps = match (self.technique, self.cell) {
            (Some(technique), _) => return logic::steps_of(technique, ladder.position()),
            _ if self.all => return logic::open_steps(ladder),
            (_, Some(cell)) => logic::settle(ladder, solution, cell),
            _ if takes_one && self.steps == WhoseSteps::Explainer => {
                logic::explain(ladder, solution).take(1).collect()
            }
            _ => logic::hint(ladder, solution),
        };
        if takes_one || self.detail != Detail::All {
            steps.truncate(1);
        }
        steps
    }
}

/// What there is to tell one player.
struct Advice<'a> {
    asked: &'a Hint,
    standing: &'a Standing<'a>,
    steps: Vec<Deduction>,
}

impl Advice<'_> {
    /// Each thing said, with what a picture of it shows. Only the first line starts at the margin.
    fn panels(&self, prose: Prose) -> Vec<(String, Subject<'_>)> {
        let Some(last) = self.steps.last() else { return vec![(self.why_no_step(prose), Subject::Standing)] };
        let panel = |label: &str, step| match self.asked.detail {
            Detail::All => (prose.step(label, step), Subject::Step(step)),
            detail => (prose.line(label, &nudge(step, detail)), Subject::Focus(step.focus())),
        };
        let is_numbered = self.asked.is_list() || self.steps.len() > 1;
        let label = |number| if is_numbered { format!("{number:3}. ") } else { String::new() };
        let mut panels =
            Vec::from_iter(self.steps.iter().zip(1..).map(|(step, number)| panel(&label(number), step)));
        let count = counted(self.steps.len(), "step");
        let heading = match self.steps.len() {
            open if self.asked.is_list() => format!("{count} {} open:\n", agreeing(open, "is", "are")),
            1 => String::new(),
            _ => format!("{}, in {count}:\n", last.action()),
        };
        panels[0].0.insert_str(0, &heading);
        panels[self.steps.len() - 1].0 += &self.notes(prose);
        panels
    }

    /// The lines under the last step. A nudge has none, nor has the comment over pencil marks.
    fn notes(&self, prose: Prose) -> String {
        let asked = self.asked;
        if asked.detail != Detail::All || asked.format == HintFormat::Marks {
            return String::new();
        }
        let is_next = asked.steps == WhoseSteps::Player && asked.cell.is_none() && !asked.is_list();
        let passed_over = if is_next { passed_over(&self.steps) } else { None };
        let notes = [passed_over.as_deref(), glossary(&self.steps)];
        notes.into_iter().flatten().map(|note| prose.line("  ", note)).collect()
    }

    fn why_no_step(&self, prose: Prose) -> String {
        let Standing { played, assessment, .. } = self.standing;
        let can_go_on = matches!(assessment, Assessment::Sound { .. }) && !played.is_complete();
        match (self.asked.cell, self.asked.technique) {
            _ if !can_go_on => prose.assessment(self.standing, self.asked.detail),
            (Some(cell), _) => format!("{cell} already holds {}\n", played.0[cell.0]),
            (_, Some(technique)) => format!("no {} step is open\n", technique.name()),
            (None, None) => "no step is open: logic runs out here\n".to_owned(),
        }
    }

    /// A list tells each chain in one sentence, to stay short.
    fn text(&self, mut prose: Prose) -> String {
        prose.spells_out_chains &= !self.asked.is_list();
        self.panels(prose).into_iter().map(|(words, _)| words).collect()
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
        let marks = match self.standing.written_marks() {
            Some(written) if self.steps.is_empty() => written,
            _ => position.pencil_marks(),
        };
        format!("\n{comments}{}\n", candidates::framed(&marks))
    }
}
