//! Which of the grids that stand together is the puzzle, and which may be the attempt.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{Parsed, is_blank};
use super::fault::Fault;
use crate::grid::{CELLS, Grid};

/// What a name says of its grid, with the likeliest attempt first. The number ranks the names of a role.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Named by `--column`.
    Chosen,
    Attempt(usize),
    Solution(usize),
    /// Named `grid`: the solution beside a puzzle, and else the puzzle.
    Grid,
    #[default]
    Unnamed,
    Puzzle(usize),
    /// Added by `--append`: the puzzle only if no other field could be.
    Appended,
}

const PUZZLE: [&str; 10] =
    ["puzzle", "quizzes", "initial_board", "sudoku", "question", "que", "task", "board", "value", "user"];
const SOLUTION: [&str; 6] = ["solution", "solutions", "sol", "answer", "ideal", "solve"];
const ATTEMPT: [&str; 10] = [
    "attempt",
    "prediction",
    "response",
    "completion",
    "output",
    "model_output",
    "final_board",
    "parsed_board",
    "assistant",
    "state",
];

/// A field of such a name may well hold something else than a grid.
const COMMON: [&str; 9] = ["sudoku", "question", "task", "board", "value", "state", "grid", "answer", "user"];

/// The name of a column, a key or a label.
#[derive(Clone, Default)]
pub struct Name<'a> {
    pub text: Cow<'a, str>,
    pub role: Role,
    pub is_common: bool,
}

impl<'a> Name<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, column: Option<&str>) -> Self {
        let text = text.into();
        let bare = text.trim_matches(|edge| matches!(edge, ' ' | '"' | '\''));
        let stem =
            bare.trim_end_matches(|last: char| last.is_ascii_digit()).strip_suffix('_').unwrap_or(bare);
        let rank = |names: &[&str]| names.iter().position(|name| name.eq_ignore_ascii_case(stem));
        let chosen = column.filter(|column| column.eq_ignore_ascii_case(bare)).map(|_| Role::Chosen);
        let role = chosen
            .or_else(|| rank(&PUZZLE).map(Role::Puzzle))
            .or_else(|| rank(&SOLUTION).map(Role::Solution))
            .or_else(|| rank(&ATTEMPT).map(Role::Attempt))
            .or_else(|| rank(&["grid"]).map(|_| Role::Grid))
            .or_else(|| rank(&["canonical", "minimize"]).map(|_| Role::Appended));
        Self { is_common: chosen.is_none() && rank(&COMMON).is_some(), role: role.unwrap_or_default(), text }
    }

    /// A label is a role's name with no other word but a number, `your` or `the`. In code it is the name
    /// before `=`.
    pub fn of_label(text: &str, column: Option<&str>) -> Option<Name<'static>> {
        let is_filler =
            |word: &str| ["", "your", "the"].iter().any(|filler| word.eq_ignore_ascii_case(filler));
        let words = text.rsplit(|mark: char| !mark.is_ascii_alphabetic() && mark != '_');
        let mut words = words.filter(|word| !is_filler(word));
        let word = words.next()?.to_lowercase();
        // `Solutions` heads a list of its own, and `Solve` a puzzle.
        let is_alone = words.next().is_none() && word != "solutions" && word != "solve";
        let is_assigned = text.trim_end().ends_with('=') || text.trim_end().ends_with("= [");
        Some(Name::new(word, column)).filter(|name| name.has_role() && (is_alone || is_assigned))
    }

    pub fn has_role(&self) -> bool {
        !matches!(self.role, Role::Unnamed | Role::Appended)
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.role, Role::Puzzle(_))
    }

    pub fn is_attempt(&self) -> bool {
        matches!(self.role, Role::Chosen | Role::Attempt(_))
    }

    pub fn is_answer(&self) -> bool {
        self.role < Role::Grid
    }

    pub fn is_unnamed(&self) -> bool {
        matches!(self.role, Role::Grid | Role::Unnamed)
    }
}

pub struct Field<'a> {
    pub name: Name<'a>,
    /// What a table or an object has in the field.
    pub text: &'a str,
    /// Where it stands in the record as that was written.
    pub place: Range<usize>,
    pub grid: Option<Parsed>,
    /// Set by [`pose`].
    pub is_posed: bool,
}

impl<'a> Field<'a> {
    pub fn new(name: Name<'a>, text: &'a str, grid: Option<Parsed>) -> Self {
        Self { name, text, place: 0..usize::MAX, grid, is_posed: false }
    }

    pub fn damaged(fault: Fault) -> Self {
        Self::new(Name::default(), "", Some(Err(fault)))
    }

    pub fn cells(&self) -> Option<&Grid> {
        Some(&self.grid.as_ref()?.as_ref().ok()?.grid)
    }

    pub fn is_full(&self) -> bool {
        self.cells().is_some_and(Grid::is_complete)
    }

    /// Whether much of the grid is left to fill.
    pub fn is_open(&self) -> bool {
        let Some(Ok(reading)) = &self.grid else { return false };
        reading.marks.is_some() || CELLS - reading.grid.givens() > 9
    }

    /// Whether the grid keeps most of the puzzle's givens.
    pub fn follows(&self, puzzle: Option<&Grid>) -> bool {
        let Some((grid, puzzle)) = self.cells().zip(puzzle) else { return false };
        let kept = puzzle.0.iter().zip(grid.0).filter(|&(&given, digit)| given != 0 && given == digit);
        2 * kept.count() > puzzle.givens()
    }

    /// Whether the field has a grid, or a name that promises one.
    pub fn counts(&self) -> bool {
        self.grid.is_some() || self.name.has_role() && !self.name.is_common
    }
}

/// Marks the puzzles among the fields of one line, row or object, and returns the first. With no puzzle,
/// an attempt is held to the solution.
pub fn pose(fields: &mut [Field]) -> Option<usize> {
    let has_attempt = || fields.iter().any(|field| field.name.is_attempt() && field.counts());
    let tests: [&dyn Fn(&Field) -> bool; 8] = [
        &|field| {
            field.name.is_puzzle()
                && (field.cells().is_some() || field.grid.is_some() && !field.name.is_common)
        },
        &|field| field.name.is_puzzle() && !field.name.is_common,
        &|field| field.name.is_unnamed() && field.is_open(),
        &|field| {
            !field.name.is_answer() && matches!(field.grid, Some(Err(_))) && field.name.role != Role::Appended
        },
        &|field| field.name.is_unnamed() && field.grid.is_some(),
        &|field| field.name.is_puzzle() && is_blank(field.text),
        &|field| field.name.role == Role::Appended && field.grid.is_some(),
        &|field| matches!(field.name.role, Role::Solution(_)) && field.counts() && has_attempt(),
    ];
    let best = |test: &&dyn Fn(&Field) -> bool| {
        (0..fields.len()).filter(|&index| test(&fields[index])).min_by_key(|&index| fields[index].name.role)
    };
    let first = tests.iter().find_map(best)?;
    for index in 0..fields.len() {
        let (field, puzzle) = (&fields[index], &fields[first]);
        let is_alike =
            field.name.role == puzzle.name.role || field.name.is_unnamed() && puzzle.name.is_unnamed();
        let is_second =
            || (field.is_open() || field.is_full() && puzzle.is_full()) && !field.follows(puzzle.cells());
        fields[index].is_posed = index == first || is_alike && is_second();
    }
    Some(first)
}
