//! The JSON that `rate`, `hint` and `explain` share.

use std::fmt;

use serde::Serialize;

use super::json;
use super::prose::{Detail, nudge};
use crate::grid::{Cell, Grid, Posed};
use crate::logic::{Candidate, Deduction, Grade, Rating};
use crate::search::Status;
use crate::tools::repair::Diagnosis;
use crate::tools::standing::{Assessment, Mistakes, Standing};

/// Appends one line of JSON: the puzzle, its status, and then the keys of `rest`.
pub fn json_line(puzzle: Option<Posed>, status: Status, rest: impl Serialize, out: &mut Vec<u8>) {
    #[derive(Serialize)]
    struct Line<'a, T> {
        puzzle: Option<Posed<'a>>,
        status: Status,
        #[serde(flatten)]
        rest: T,
    }
    json::write(&Line { puzzle, status, rest }, out);
    out.push(b'\n');
}

/// The steps, if any can be taken. They are JSON even as a field of a line or a table.
#[derive(Serialize)]
pub struct StepsField(Option<Vec<StepJson>>);

impl StepsField {
    pub fn of(steps: Option<&[Deduction]>) -> Self {
        Self(steps.map(|steps| steps.iter().map(|step| StepJson::of(step, Detail::All)).collect()))
    }
}

impl fmt::Display for StepsField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// The keys of a puzzle's rating. The default stands for no rating.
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

/// The keys of a hint or an explanation. Each but `steps` is left out where it does not apply.
#[derive(Default, Serialize)]
pub struct AdviceKeys {
    #[serde(flatten)]
    rating: Option<RatingKeys>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong: Option<Vec<CellJson>>,
    steps: Vec<StepJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    erased: Option<Vec<CellJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repairs: Option<Vec<CellJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meant: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undetermined: Option<Vec<CellJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contradiction: Option<Vec<CellJson>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut_short: bool,
}

impl AdviceKeys {
    /// A hint always has the key `wrong`.
    pub fn of_hint() -> Self {
        Self { wrong: Some(Vec::new()), ..Self::default() }
    }

    pub fn of_explanation(grade: Option<&Grade>) -> Self {
        Self { rating: Some(grade.map(RatingKeys::of).unwrap_or_default()), ..Self::default() }
    }

    /// Writes a line. Erased candidates and repairs give digits away, so they come only in full detail.
    pub fn write(mut self, standing: &Standing, steps: &[Deduction], detail: Detail, out: &mut Vec<u8>) {
        self.steps = steps.iter().map(|step| StepJson::of(step, detail)).collect();
        match &standing.assessment {
            Assessment::Improper(diagnosis @ Diagnosis { cells, repairs, is_cut_short }) => {
                let cells = Some(CellJson::held(standing.puzzle, cells));
                match standing.status {
                    Status::Multiple => self.undetermined = cells,
                    _ => self.contradiction = cells,
                }
                let repairs = repairs.iter().map(|repair| CellJson::new(repair.cell, repair.digit));
                self.repairs = (detail == Detail::All).then(|| repairs.collect());
                if detail == Detail::All && standing.puzzle_marks.is_none() {
                    let typos = diagnosis.typos(standing.puzzle);
                    self.meant =
                        Some(typos.iter().map(|typo| Posed::Givens(&typo.mended).to_string()).collect());
                }
                self.cut_short = *is_cut_short;
            }
            Assessment::Wrong(Mistakes { cells, erased }) => {
                self.wrong = Some(CellJson::held(&standing.played, cells));
                if detail == Detail::All && !erased.is_empty() {
                    self.erased = Some(erased.iter().copied().map(CellJson::of).collect());
                }
            }
            Assessment::Sound { .. } => {}
        }
        json_line(Some(standing.posed()), standing.status, self, out);
    }
}

/// A step, with the keys that a level of detail allows.
#[derive(Serialize)]
struct StepJson {
    #[serde(flatten)]
    method: Option<MethodKeys>,
    text: String,
    #[serde(flatten)]
    effect: Option<EffectKeys>,
}

#[derive(Serialize)]
struct MethodKeys {
    technique: &'static str,
    rating: f64,
    name: String,
}

#[derive(Serialize)]
struct EffectKeys {
    placed: Vec<CellJson>,
    removed: Vec<CellJson>,
}

impl StepJson {
    fn of(deduction @ Deduction { step, .. }: &Deduction, detail: Detail) -> Self {
        let method = MethodKeys {
            technique: step.technique.name(),
            rating: number(step.rating),
            name: deduction.name(),
        };
        if detail != Detail::All {
            return Self {
                method: (detail == Detail::How).then_some(method),
                text: nudge(deduction, detail),
                effect: None,
            };
        }
        let mut removed: Vec<_> = step.removed().iter().map(CellJson::of).collect();
        removed.sort_unstable();
        let effect = EffectKeys { placed: Vec::from_iter(step.placed().map(CellJson::of)), removed };
        Self { method: Some(method), text: deduction.to_string(), effect: Some(effect) }
    }
}

/// A cell, with a digit or 0 for a blank.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct CellJson {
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
    fn held(grid: &Grid, cells: &[Cell]) -> Vec<Self> {
        cells.iter().map(|&cell| Self::new(cell, grid.0[cell.0])).collect()
    }
}
