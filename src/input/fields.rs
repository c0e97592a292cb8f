//! One field of a record, and the grid in it.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::arrays::array_grid;
use super::attempt::Attempt;
use super::cells::{Parsed, has_words, is_open, solid_grid};
use super::fault::{FEWEST_CELLS, Fault};
use super::json::values::string;
use super::names::{Name, Role};
use super::skipped::follows;
use super::text::passages::{NamedGrid, grids_in};
use crate::grid::{CELLS, Grid};

#[derive(Default)]
pub struct Field<'a> {
    pub name: Name<'a>,
    /// The keys and indices that lead to it, if it is nested in JSON.
    pub path: Option<String>,
    /// It is in one element of a JSON list whose elements are alike, such as puzzles or attempts.
    pub is_listed: bool,
    written: &'a str,
    is_json: bool,
    /// Most fields are never asked for their grid.
    grid: OnceCell<Option<Parsed>>,
}

impl<'a> Field<'a> {
    #[inline]
    pub fn of_text(name: Name<'a>, text: &'a str) -> Self {
        Self { name, written: text, ..Self::default() }
    }

    #[inline]
    pub fn of_json(name: Name<'a>, value: &'a str) -> Self {
        Self { is_json: true, ..Self::of_text(name, value) }
    }

    pub fn with_grid(self, grid: Parsed) -> Self {
        Self { grid: Some(grid).into(), ..self }
    }

    pub fn of_grids(grids: Vec<NamedGrid>) -> Vec<Self> {
        grids.into_iter().map(|(name, grid)| Self::of_text(name, "").with_grid(grid)).collect()
    }

    pub fn text(&self) -> Cow<'a, str> {
        if self.is_json { string(self.written) } else { self.written.into() }
    }

    /// What the user would give to `--column` for it.
    pub fn full_name(&self) -> &str {
        self.path.as_deref().unwrap_or(&self.name.text)
    }

    pub fn describe(&self) -> String {
        Name::new(self.full_name()).describe()
    }

    /// The end of its path, which is empty for an element of a list.
    pub fn last_key(&self) -> &str {
        let key = self.full_name().rsplit('.').next().unwrap_or_default();
        key.trim_matches(|mark: char| mark.is_ascii_digit())
    }

    #[inline]
    pub fn is(&self, other: &Field) -> bool {
        std::ptr::addr_eq(self, other)
    }

    /// Its one grid. In a prompt, that is the puzzle that is asked.
    #[inline]
    pub fn grid(&self) -> Option<&Parsed> {
        self.grid.get_or_init(|| self.find_grid()).as_ref()
    }

    fn find_grid(&self) -> Option<Parsed> {
        let is_named = self.name.is_answer() || self.name.is_puzzle();
        if !self.is_long() && !is_named {
            return None;
        }
        let text = self.text();
        if let Some(grid) = solid_grid(&text).map(Ok).or_else(|| array_grid(&text)) {
            return Some(grid);
        }
        let mut grids = grids_in(&text);
        if text.len() >= 100 || !is_named {
            grids.retain(|grid| !grid.as_ref().is_err_and(Fault::is_fragment));
        }
        let asked = last_puzzle(grids.iter().map(|grid| (grid, grid)))?;
        let others = grids.iter().filter(|&grid| is_open(grid) && grid != asked).count();
        if others > 0 && !has_words(&text) {
            return Some(Err(Fault::Several(others + 1)));
        }
        // Prose of no known name may have any numbers.
        let may_be_damaged = is_named || !text.contains(' ');
        (may_be_damaged || asked.as_ref().err().is_none_or(Fault::is_nearly_grid)).then(|| asked.clone())
    }

    /// Whether it is long enough to hold most of a grid.
    pub fn is_long(&self) -> bool {
        self.written.len() >= FEWEST_CELLS
            || self.written.is_empty() && self.grid.get().is_some_and(Option::is_some)
    }

    /// The field as an attempt. Any text but a bare grid is left for the threads to search.
    #[inline]
    pub fn attempt(&self) -> Attempt {
        let text = self.text();
        if let Some(reading) = solid_grid(&text) {
            Attempt::Grid(reading.grid)
        } else if self.written.is_empty() || self.is_json && self.written.starts_with('[') {
            self.grid().cloned().map_or(Attempt::Missing, Attempt::from)
        } else {
            Attempt::Text(text.into_owned())
        }
    }

    /// What it has made of the puzzle, if it holds more than a copy of it.
    pub fn attempt_at(&self, puzzle: &Field) -> Option<Attempt> {
        let givens = puzzle.cells().filter(|_| self.is_long())?;
        let attempt = self.attempt().at(givens).into_owned();
        let is_attempt = match &attempt {
            Attempt::Grid(grid) => !givens.keeps(grid) && (grid.givens() >= 72 || follows(grid, givens)),
            Attempt::Damaged(fault) => fault.is_nearly_grid(),
            Attempt::Marks(..) => self.grid() != puzzle.grid(),
            _ => false,
        };
        is_attempt.then_some(attempt)
    }

    pub fn follows(&self, puzzle: &Field) -> bool {
        self.cells().zip(puzzle.cells()).is_some_and(|(grid, puzzle)| follows(grid, puzzle))
    }

    /// Whether its grid keeps most of the puzzle, and has more digits.
    pub fn is_attempt_at(&self, puzzle: &Field) -> bool {
        self.follows(puzzle) && self.cells().map(Grid::givens) > puzzle.cells().map(Grid::givens)
    }

    pub fn is_sentence(&self) -> bool {
        self.written.contains(' ') && has_words(self.written)
    }

    pub fn cells(&self) -> Option<&Grid> {
        Some(&self.grid()?.as_ref().ok()?.grid)
    }

    pub fn is_full(&self) -> bool {
        self.cells().is_some_and(Grid::is_complete)
    }

    pub fn is_open(&self) -> bool {
        self.grid().is_some_and(is_open)
    }

    /// Whether the field has a grid, or a name that promises one.
    pub fn counts(&self) -> bool {
        self.name.promises_grid() || self.grid().is_some()
    }
}

/// Of the grids in a prompt or a chat, the one that is asked. Examples come before it. A form to fill in,
/// or an attempt that is quoted back, may come after it.
#[inline]
pub fn last_puzzle<'a, T>(all: impl Iterator<Item = (T, &'a Parsed)>) -> Option<T> {
    let asked = all.reduce(|earlier, later| {
        let is_replaced = match (earlier.1, later.1) {
            (Ok(first), Ok(second)) if is_open(earlier.1) && first.grid != Grid::EMPTY => {
                is_open(later.1) && second.grid != Grid::EMPTY && !follows(&second.grid, &first.grid)
            }
            (_, Err(fault)) => fault.is_nearly_grid(),
            (Err(fault), Ok(_)) => is_open(later.1) || !fault.is_nearly_grid(),
            (Ok(_), Ok(_)) => true,
        };
        if is_replaced { later } else { earlier }
    });
    asked.map(|(item, _)| item)
}

/// Each copy of a record's puzzle and of its answers, in prompts and references too.
pub fn copies(fields: &[Field], puzzle: &Field) -> Vec<Parsed> {
    let mut all = Vec::with_capacity(2);
    let Some(givens) = puzzle.cells() else { return all };
    let has_answer = fields.iter().any(|field| field.name.is_answer() && field.cells().is_some());
    for field in fields.iter().filter(|field| field.is_long()) {
        let text = field.text();
        let is_prose = text.len() > CELLS && has_words(&text) && !text.starts_with('[');
        let mut grids = if is_prose { grids_in(&text) } else { field.grid().cloned().into_iter().collect() };
        if is_prose
            && let Some(Attempt::Grid(grid)) = field.attempt_at(puzzle)
            && !grids.contains(&Ok(grid.into()))
        {
            grids.push(Ok(grid.into()));
        }
        let is_answer = field.name.role <= Role::Grid || !has_answer && !is_prose && field.is_full();
        all.extend(grids.into_iter().filter(|grid| match grid {
            Ok(reading) => is_answer || reading.grid == *givens || follows(&reading.grid, givens),
            Err(Fault::Missing | Fault::Status(_)) => false,
            Err(fault) => fault.is_nearly_grid() || is_answer && !is_prose,
        }));
    }
    all
}
