//! The records of a file as they are found, and rule 3 for a grid that belongs to the one before.

use std::collections::VecDeque;

use super::characters::{bare, count, is_cell, simplify, solid_grid, whole_cell};
use super::fault::{Fault, Notice};
use super::plain::{self, runs};
use super::record::{Attempt, Batch, Content, Needs, Original, Record};
use super::roles::{Field, Group, Role};
use crate::grid::{CELLS, Grid};

/// Reads a text of several lines or none, such as a field's, for its grids.
pub type ReadText = fn(&[u8]) -> Vec<Result<Grid, Fault>>;

pub struct Entry {
    pub record: Record,
    pub puzzle: Grid,
    pub attempt: Option<Box<Attempt>>,
}

#[derive(Default)]
pub struct Queue {
    pub needs: Needs,
    pub entries: VecDeque<Entry>,
    /// The puzzles so far, whole or malformed.
    pub answered: u64,
    pub skipped: u64,
    read_text: Option<ReadText>,
    /// The last puzzle, or the empty grid for a malformed one, while a labelled grid may follow it.
    posed: Option<Grid>,
    /// The last entry waits for that grid.
    pub is_holding: bool,
    /// Some record has had both a puzzle and a named solution.
    has_pairs: bool,
    has_warned: bool,
    /// The cells in the pieces of a broken array, if that was the last record.
    pub debris: usize,
}

impl Queue {
    pub fn new(needs: Needs, read_text: ReadText) -> Self {
        Self { needs, read_text: Some(read_text), ..Self::default() }
    }

    /// Adds the grids in a field or a string. If a name promises one, adds what stands in its place.
    pub fn read_field(&self, text: &[u8], line: u64, role: Role, fields: &mut Vec<Field>) {
        if let Some(grid) = solid_grid(text).filter(|_| text.len() == CELLS) {
            return fields.push(Field { line, role, grid: Ok(grid) });
        }
        let is_named = role != Role::Unnamed;
        if !is_named && text.len() < 9 {
            return;
        }
        let simple = simplify(text);
        let mut grids = match bare(&simple) {
            text if text.len() == CELLS && count(text, is_cell) == CELLS && is_named => {
                vec![Ok(Grid::from_text(text.try_into().expect("81 cells")))]
            }
            _ if count(&simple, is_cell) >= 9 => {
                self.read_text.map_or(Vec::new(), |read| read(&unescape(text)))
            }
            _ => Vec::new(),
        };
        if grids.iter().any(Result::is_ok) {
            grids.retain(Result::is_ok);
        } else if is_named {
            let (text, cells) = (bare(&simple), count(&simple, is_cell));
            let fault = match grids.drain(..).next() {
                Some(Err(fault)) => fault,
                _ if cells != 1 && whole_cell(text).is_some() || text.is_empty() => Fault::MissingField,
                _ if 2 * cells > text.len() => plain::fault(text, CELLS),
                _ => plain::status(text).unwrap_or(Fault::Text),
            };
            grids.push(Err(fault));
        } else {
            let is_remains = runs(&simple).any(|run| run.is_remains(&simple))
                || count(&simple, is_cell) * 3 > text.len().max(2 * CELLS);
            grids.truncate(is_remains.into());
        }
        fields.extend(grids.into_iter().map(|grid| Field { line, role, grid }));
    }

    /// Makes records of the fields that stand together.
    pub fn answer(&mut self, fields: &[Field], mut original: Option<Box<Original>>) {
        if fields.is_empty() {
            return;
        }
        let group = Group::new(fields, &self.needs);
        let labelled = fields.iter().filter(|field| field.role.is_attempt());
        if group.puzzles.is_empty() {
            return labelled
                .max_by_key(|field| field.role)
                .into_iter()
                .for_each(|field| self.attach(field, original.take()));
        }
        original.take_if(|_| group.puzzles.len() > 1);
        let is_pair = labelled.count() > 0;
        self.has_pairs |= is_pair;
        for (nth, &index) in group.puzzles.iter().enumerate() {
            let Field { line, role, grid } = &fields[index];
            let attempt = self.needs.attempts.then(|| group.attempt(nth, &self.needs));
            let before = self.answered;
            self.push(*line, grid.clone(), attempt, original.take());
            // A piece of the last record makes no entry, and that record may be handed over already.
            let has_entry = self.answered > before || self.is_holding;
            if let (Ok(grid), Role::Unnamed, 1) = (grid, role, fields.len()) {
                self.pose(*line, grid);
            }
            self.posed =
                Some(*grid.as_ref().unwrap_or(&Grid::EMPTY)).filter(|grid| !is_pair && !grid.is_complete());
            self.is_holding = has_entry && self.needs.attempts && self.posed.is_some() && fields.len() == 1;
        }
    }

    /// Notes a grid that stands alone with no label. The first that completes the one before gets a warning.
    #[inline]
    pub fn pose(&mut self, line: u64, grid: &Grid) {
        let is_suspect = grid.is_complete()
            && !self.has_warned
            && self
                .posed
                .is_some_and(|puzzle| puzzle != Grid::EMPTY && !puzzle.is_complete() && grid.keeps(&puzzle));
        self.posed = Some(*grid);
        if is_suspect {
            self.has_warned = true;
            self.add(Record::notice(line, Notice::Unlabelled));
        }
    }

    /// A labelled grid belongs to the puzzle above. If there is none, it is a record itself.
    fn attach(&mut self, field: &Field, original: Option<Box<Original>>) {
        let is_attached = self.posed.is_some_and(|puzzle| {
            !puzzle.is_complete() && (puzzle == Grid::EMPTY || field.may_answer(&puzzle))
        });
        if is_attached && (self.is_holding || !self.needs.attempts) {
            let is_wanted = self.is_holding && (self.needs.column.is_none() || field.role == Role::Chosen);
            if let Some(last) = self.entries.back_mut().filter(|last| is_wanted && last.attempt.is_some())
                && (field.role > Role::Solution || !matches!(last.attempt.as_deref(), Some(Attempt::Grid(_))))
            {
                last.attempt = Some(Box::new(field.grid.clone().into()));
            }
        } else if self.needs.attempts
            || self.has_pairs
            || !matches!(field.grid, Err(Fault::MissingField | Fault::Text))
        {
            let grid = if self.has_pairs { Err(Fault::MissingField) } else { field.grid.clone() };
            self.push(field.line, grid, self.needs.attempts.then_some(Attempt::Lone), original);
            self.posed = None;
        }
    }

    pub fn reject(&mut self, line: u64, fault: Fault) {
        self.answer(&[Field { line, role: Role::Unnamed, grid: Err(fault) }], None);
    }

    fn push(
        &mut self,
        line: u64,
        grid: Result<Grid, Fault>,
        attempt: Option<Attempt>,
        original: Option<Box<Original>>,
    ) {
        // A stray bracket breaks a grid into pieces, which are one record.
        let size = match grid {
            Err(Fault::Part(cells, _) | Fault::Cells(cells @ ..=9)) => cells,
            Err(Fault::Rows(rows)) => 9 * rows,
            Err(Fault::MissingField | Fault::NotACell(_)) => 0,
            _ => 2 * CELLS,
        };
        if (1..CELLS).contains(&self.debris) && self.debris + size <= CELLS + 2 {
            return self.debris += size;
        }
        self.debris = if matches!(grid, Err(Fault::Part(..))) { size } else { 0 };
        let puzzle = *grid.as_ref().unwrap_or(&Grid::EMPTY);
        let content = grid.map_or_else(|fault| Content::Malformed(fault.into()), |_| Content::Puzzle);
        let attempt = attempt.filter(|_| matches!(content, Content::Puzzle)).map(Box::new);
        self.entries.push_back(Entry { record: Record { line, content, original }, puzzle, attempt });
        (self.answered, self.is_holding) = (self.answered + 1, false);
    }

    /// Adds a header or a notice.
    pub fn add(&mut self, record: Record) {
        self.entries.push_back(Entry { record, puzzle: Grid::EMPTY, attempt: None });
        self.is_holding = false;
    }

    /// Each puzzle, and after it any attempt that is whole.
    pub fn into_grids(self) -> Vec<Result<Grid, Fault>> {
        let grids = |Entry { record, puzzle, attempt }| match (record.content, attempt.as_deref()) {
            (Content::Puzzle, Some(&Attempt::Grid(attempt))) => vec![Ok(puzzle), Ok(attempt)],
            (Content::Puzzle, _) => vec![Ok(puzzle)],
            (Content::Malformed(fault), _) => vec![Err(*fault)],
            (Content::Header | Content::Notice(_), _) => Vec::new(),
        };
        self.entries.into_iter().flat_map(grids).collect()
    }

    /// Moves records that are decided to the batch, until it has `limit`.
    pub fn hand_over(&mut self, batch: &mut Batch, limit: usize) {
        let count = (self.entries.len() - usize::from(self.is_holding))
            .min(limit.saturating_sub(batch.records.len()));
        for Entry { record, puzzle, attempt } in self.entries.drain(..count) {
            batch.puzzles.extend(matches!(record.content, Content::Puzzle).then_some(puzzle));
            batch.attempts.extend(attempt.map(|attempt| *attempt));
            batch.records.push(record);
        }
    }
}

/// Undoes the escapes of JSON.
fn unescape(text: &[u8]) -> Vec<u8> {
    let (mut plain, mut rest) = (Vec::new(), text);
    loop {
        let code = || char::from_u32(u32::from_str_radix(str::from_utf8(rest.get(2..6)?).ok()?, 16).ok()?);
        let (byte, length) = match rest {
            [] => return plain,
            [b'\\', b'u', ..] if code().is_some() => {
                plain.extend(code().unwrap_or_default().to_string().bytes());
                rest = &rest[6..];
                continue;
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', b'r', ..] => (b' ', 2),
            [b'\\', quote @ (b'"' | b'\\' | b'/'), ..] => (*quote, 2),
            [byte, ..] => (*byte, 1),
        };
        plain.push(byte);
        rest = &rest[length..];
    }
}
