//! The grids in the text of one field, string or element.

use super::characters::{bare, count, is_blank, is_cell, simplify, solid_grid, whole_cell};
use super::fault::Fault;
use super::record::Needs;
use super::roles::Role;
use super::text::{self, FEWEST_GIVENS, words};
use crate::grid::pencil::PencilMarks;
use crate::grid::{CELLS, Grid};

/// A grid as it was written: its filled cells, and perhaps the candidates of the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub grid: Grid,
    pub marks: Option<Box<PencilMarks>>,
}

impl From<Grid> for Position {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self { grid, marks: None }
    }
}

impl From<PencilMarks> for Position {
    fn from(marks: PencilMarks) -> Self {
        Self { grid: marks.filled(), marks: Some(marks.into()) }
    }
}

/// A grid, or something that stands in the place of one.
#[derive(Clone)]
pub struct Field<'a> {
    pub line: u64,
    /// That of its column or key, if it has one.
    pub name: &'a str,
    pub role: Role,
    pub reading: Result<Position, Fault>,
}

impl<'a> Field<'a> {
    /// A field that holds nothing yet.
    pub fn missing(line: u64, name: &'a str, role: Role) -> Self {
        Self { line, name, role, reading: Err(Fault::MissingField) }
    }

    pub fn with(&self, reading: Result<Position, Fault>) -> Self {
        Self { reading, ..*self }
    }

    pub fn grid(&self) -> Option<&Grid> {
        self.reading.as_ref().ok().map(|position| &position.grid)
    }

    /// Whether it has blanks enough to be a puzzle wherever it stands.
    pub fn is_open(&self) -> bool {
        self.grid().is_some_and(is_open)
    }

    /// Adds the grids in `text` as fields like this one. If its role promises a grid, adds what
    /// stands in its place.
    #[inline]
    pub fn read(&self, text: &[u8], needs: &Needs, fields: &mut Vec<Self>) {
        if let Some(grid) = solid_grid(text).filter(|_| text.len() == CELLS) {
            fields.push(self.with(Ok(grid.into())));
        } else if self.role.promises_grid() || text.len() >= FEWEST_GIVENS && !words::is_hash(text) {
            self.read_any(text, needs, fields);
        }
    }

    fn read_any(&self, text: &[u8], needs: &Needs, fields: &mut Vec<Self>) {
        let text = &if self.role.is_answer() { words::without_full_stops(text) } else { text.to_vec() };
        let simple = simplify(text);
        let cells = count(&simple, is_cell);
        let mut found =
            if cells < FEWEST_GIVENS && text.len() < CELLS { Vec::new() } else { text::read(text, needs) };
        let fault = found.iter().find_map(|field| field.reading.clone().err());
        found.retain(|field| field.reading.is_ok());
        if self.role.is_answer() && found.len() > 1 {
            // Prose may restate the puzzle, and try more than once.
            let full = found.iter().rposition(|field| field.grid().is_some_and(Grid::is_complete));
            found = vec![found.swap_remove(full.unwrap_or(found.len() - 1))];
        }
        if !found.is_empty() {
            return fields.extend(found.into_iter().map(|field| self.with(field.reading)));
        }
        let text = bare(&simple);
        if self.role.promises_grid() {
            let reading = match (text.try_into(), fault) {
                (Ok(strokes), _) if cells == CELLS => Ok(Grid::from_text(strokes).into()),
                (_, fault) => Err(fault.unwrap_or_else(|| Self::fault_of(text))),
            };
            let is_text = reading != Err(Fault::MissingField) && reading.is_err() && cells < FEWEST_GIVENS;
            fields.extend((self.role != Role::State || !is_text).then(|| self.with(reading)));
        } else if words::runs(text).any(|run| run.is_remains(text)) || 3 * cells > text.len().max(2 * CELLS) {
            let role = if looks_like_puzzle(text) { self.role } else { self.role.min(Role::Remains) };
            fields.extend(fault.map(|fault| Self { role, ..self.with(Err(fault)) }));
        }
    }

    /// Why a text that must be a grid is none.
    pub fn unreadable(text: &[u8], needs: &Needs) -> Fault {
        let fault = text::read(text, needs).into_iter().find_map(|field| field.reading.err());
        fault.unwrap_or_else(|| Self::fault_of(bare(&simplify(text))))
    }

    fn fault_of(text: &[u8]) -> Fault {
        match count(text, is_cell) {
            cells if cells != 1 && whole_cell(text).is_some() => Fault::MissingField,
            cells if 2 * cells > text.len() => words::fault(text, CELLS),
            _ => words::status(text).unwrap_or(Fault::Text),
        }
    }
}

pub fn is_open(grid: &Grid) -> bool {
    grid.givens() < CELLS - 3
}

/// Whether a damaged grid has the length and the blanks to be a puzzle, rather than a solution or an id.
pub fn looks_like_puzzle(text: &[u8]) -> bool {
    let cells = count(text, is_cell);
    cells >= CELLS / 3 && 3 * count(text, is_blank) > cells
}
