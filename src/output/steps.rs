//! What `rate`, `hint` and `explain` share: their JSON, and what is wrong with an improper puzzle.
//!
//! All the text here is made of our own words and of numbers, so none of it needs escaping.

use std::fmt::Display;

use crate::grid::{Cell, Grid};
use crate::logic::{Candidate, Deduction, Grade, list};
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

/// One line of JSON. It starts with the puzzle and its status, and `members` follow, each after a comma.
pub fn json_line(puzzle: Option<&Grid>, status: Status, members: impl Display) -> String {
    let puzzle = puzzle.map_or("null".to_owned(), |puzzle| format!("\"{}\"", puzzle.text().escape_ascii()));
    format!("{{\"puzzle\":{puzzle},\"status\":\"{}\"{members}}}\n", status.word())
}

/// The rating, and a flag if that is only a floor.
pub fn rating_members(grade: &Grade) -> String {
    format!(r#","rating":{}{}"#, grade.rating, if grade.is_floor() { r#","at_least":true"# } else { "" })
}

pub fn diagnosis_members(puzzle: &Grid, Diagnosis { status, cells, repairs }: &Diagnosis) -> String {
    let key = if *status == Status::Multiple { "undetermined" } else { "contradiction" };
    let repairs = cells_json(repairs.iter().map(|repair| (repair.cell, repair.digit)));
    format!(r#","repairs":{repairs},"{key}":{}"#, held_json(puzzle, cells))
}

pub fn steps_json(deductions: &[Deduction]) -> String {
    let entry = |Candidate { cell, digit }| (cell, digit.value());
    array(deductions.iter().map(|deduction @ Deduction { step, .. }| {
        let mut removed: Vec<_> = step.removed().iter().map(entry).collect();
        removed.sort_by_key(|(cell, _)| cell.0);
        format!(
            r#"{{"technique":"{}","rating":{},"text":"{deduction}","placed":{},"removed":{}}}"#,
            step.technique.name(),
            step.rating,
            cells_json(step.placed().map(entry)),
            cells_json(removed),
        )
    }))
}

/// Cells, each with what the grid holds there.
pub fn held_json(grid: &Grid, cells: &[Cell]) -> String {
    cells_json(cells.iter().map(|&cell| (cell, grid.0[cell.0])))
}

/// Cells, each with a digit or 0 for a blank.
fn cells_json(cells: impl IntoIterator<Item = (Cell, u8)>) -> String {
    let object = |(Cell(index), digit)| {
        format!(r#"{{"row":{},"column":{},"digit":{digit}}}"#, index / 9 + 1, index % 9 + 1)
    };
    array(cells.into_iter().map(object))
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}
