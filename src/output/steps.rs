//! What `rate`, `hint` and `explain` share: their JSON, and what is wrong with an improper puzzle.

use serde::Serialize;

use super::json;
use crate::grid::{Cell, Grid};
use crate::logic::{Candidate, Deduction, Grade, Rating, list};
use crate::repair::{Diagnosis, Repair};
use crate::search::verdict::Status;

/// The text shows no more repairs than this.
const REPAIRS_SHOWN: usize = 10;

/// As in `1 step` and `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A line that starts with the status word, and indented lines of detail.
pub fn diagnosis_text(puzzle: &Grid, Diagnosis { status, cells, repairs }: &Diagnosis) -> String {
    let givens = || list(cells.iter().map(|cell| format!("{} at {cell}", puzzle.0[cell.0])), "and");
    let cause = match (status, puzzle.clash()) {
        (_, Some(clash)) => clash.to_string(),
        (Status::Multiple, _) => format!("{} cells are not determined: {}", cells.len(), list(cells, "and")),
        _ => format!("these {} givens contradict each other: {}", cells.len(), givens()),
    };
    let heading = match repairs.len() {
        0 => "no edit of one cell makes the puzzle unique".to_owned(),
        1 => "1 edit of one cell makes the puzzle unique:".to_owned(),
        count @ ..=REPAIRS_SHOWN => format!("{count} edits of one cell make the puzzle unique:"),
        count => format!("{count} edits of one cell make the puzzle unique; the first {REPAIRS_SHOWN} are:"),
    };
    let line = |&Repair { cell, digit }| match (puzzle.0[cell.0], digit) {
        (0, _) => format!("    {cell} = {digit}: add this given\n"),
        (given, 0) => format!("    {cell} blank: remove the {given}\n"),
        (given, _) => format!("    {cell} = {digit}: change the {given}\n"),
    };
    let lines: String = repairs.iter().take(REPAIRS_SHOWN).map(line).collect();
    format!("{}: {cause}\n  {heading}\n{lines}", status.word())
}

/// Appends one line of JSON: the puzzle, its status, and then the keys of `rest`.
pub fn json_line(puzzle: Option<&Grid>, status: Status, rest: impl Serialize, out: &mut Vec<u8>) {
    #[derive(Serialize)]
    struct Line<'a, T> {
        puzzle: Option<&'a Grid>,
        status: Status,
        #[serde(flatten)]
        rest: T,
    }
    json::write(&Line { puzzle, status, rest }, out);
    out.push(b'\n');
}

/// The keys of a puzzle's rating. The default is that of a puzzle which has none.
#[derive(Default, Serialize)]
pub struct RatingKeys {
    rating: Option<f64>,
    /// The rating is only a floor.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    at_least: bool,
}

impl RatingKeys {
    pub fn of(grade: &Grade) -> Self {
        Self { rating: Some(number(grade.rating)), at_least: grade.is_floor() }
    }
}

fn number(Rating(tenths): Rating) -> f64 {
    f64::from(tenths) / 10.0
}

#[derive(Serialize)]
pub struct DiagnosisKeys {
    repairs: Vec<CellJson>,
    #[serde(flatten)]
    cause: Cause,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Cause {
    Undetermined(Vec<CellJson>),
    Contradiction(Vec<CellJson>),
}

impl DiagnosisKeys {
    pub fn of(puzzle: &Grid, Diagnosis { status, cells, repairs }: &Diagnosis) -> Self {
        let cause = if *status == Status::Multiple { Cause::Undetermined } else { Cause::Contradiction };
        let repairs = repairs.iter().map(|repair| CellJson::new(repair.cell, repair.digit)).collect();
        Self { repairs, cause: cause(CellJson::held(puzzle, cells)) }
    }
}

#[derive(Serialize)]
pub struct StepJson {
    technique: &'static str,
    rating: f64,
    name: String,
    text: String,
    placed: Vec<CellJson>,
    removed: Vec<CellJson>,
}

impl StepJson {
    pub fn of(deduction @ Deduction { step, .. }: &Deduction) -> Self {
        let mut removed: Vec<_> = step.removed().iter().map(CellJson::of).collect();
        removed.sort_unstable();
        Self {
            technique: step.technique.name(),
            rating: number(step.rating),
            name: deduction.name(),
            text: deduction.to_string(),
            placed: Vec::from_iter(step.placed().map(CellJson::of)),
            removed,
        }
    }
}

/// A cell, with a digit or 0 for a blank.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellJson {
    row: usize,
    column: usize,
    digit: u8,
}

impl CellJson {
    fn new(Cell(index): Cell, digit: u8) -> Self {
        Self { row: index / 9 + 1, column: index % 9 + 1, digit }
    }

    fn of(Candidate { cell, digit }: Candidate) -> Self {
        Self::new(cell, digit.value())
    }

    /// Cells, each with what the grid holds there.
    pub fn held(grid: &Grid, cells: &[Cell]) -> Vec<Self> {
        cells.iter().map(|&cell| Self::new(cell, grid.0[cell.0])).collect()
    }
}
