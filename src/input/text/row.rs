//! A line that may be a row of a grid, and the grid that nine of them make.

use super::words::is_date;
use crate::grid::Grid;
use crate::grid::pencil::PencilMarks;
use crate::input::characters::{UNWRITTEN, count, has, is_cell, is_given, is_stroke};
use crate::input::fault::Fault;
use crate::input::field::Position;
use crate::input::record::Original;
use crate::input::roles::Role;

/// Stands among the cells for a field that is none.
pub const TEXT: u8 = b'T';

/// A row has no more cells than this, with its labels.
pub const WIDEST: usize = 16;

/// What else a row may be.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Doubt {
    #[default]
    None,
    /// An empty row of a sheet, a rule, a date or the numbers of the columns.
    Decoration,
    /// A line of a list, cut short.
    Cut,
    /// Already reported, to the person who typed it.
    Reported,
}

#[derive(Default)]
pub struct Row {
    /// As written. Beside the nine there may be labels and empty columns.
    pub cells: Vec<u8>,
    /// Its cells as sets of digits, if it may be a row of pencil marks.
    pub marks: Option<[u16; 9]>,
    pub fault: Option<Fault>,
    pub doubt: Doubt,
    pub line: u64,
    pub role: Role,
    pub original: Option<Box<Original>>,
    /// How much parts it from the row above.
    pub gap: usize,
}

impl Row {
    pub fn new(cells: Vec<u8>, fault: Option<Fault>) -> Self {
        let doubt = if is_decoration(&cells) { Doubt::Decoration } else { Doubt::None };
        Self { cells, fault, doubt, ..Self::default() }
    }

    pub fn damaged(width: usize, fault: Fault, doubt: Doubt) -> Self {
        Self { cells: vec![TEXT; width.min(2 * WIDEST)], fault: Some(fault), doubt, ..Self::default() }
    }

    /// A line of a list that has few cells or none.
    pub fn cut(text: &[u8]) -> Self {
        let cells = count(text, is_cell);
        let fault = if cells == text.trim_ascii().len() { Fault::Cells(cells) } else { Fault::MissingField };
        Self::damaged(cells, fault, Doubt::Cut)
    }

    /// Nine groups of digits, some of several. Among rows with blanks it has this fault.
    pub fn pencilled(sets: &[u16], fault: Fault) -> Self {
        Self { marks: sets.try_into().ok(), ..Self::damaged(9, fault, Doubt::None) }
    }

    fn is_pencilled(&self) -> bool {
        self.marks.is_some_and(|sets| sets.iter().any(|set| !set.is_power_of_two()))
    }

    /// Whether it is of no use, whatever the other rows are like.
    pub fn is_damaged(&self) -> bool {
        self.cells.len() < 9 + count(&self.cells, |cell| cell == TEXT) && !self.is_pencilled()
    }

    fn sets(&self) -> Option<[u16; 9]> {
        let filled = <[u8; 9]>::try_from(&self.cells[..])
            .ok()
            .filter(|cells| cells.iter().all(|&cell| is_given(cell)));
        self.marks.or(filled.map(|cells| cells.map(|digit| 1 << (digit - b'1'))))
    }
}

/// Whether cells may as well be an empty row of a sheet, a rule, a date or the numbers of the columns.
pub fn is_decoration(cells: &[u8]) -> bool {
    let written = || cells.iter().filter(|&&cell| is_cell(cell));
    let is_heading = written().eq(b"123456789") || written().eq(b"012345678");
    cells.len() >= 9 && (is_heading || written().all(|&cell| is_stroke(cell)) || is_date(cells))
}

/// The grid or the pencil marks that these rows make, or the row at fault.
pub fn position<'a>(rows: &[&'a Row]) -> Result<Position, (&'a Row, Fault)> {
    let is_marked = rows.len() == 9 && rows.iter().any(|row| row.is_pencilled());
    match is_marked.then(|| rows.iter().map(|row| row.sets()).collect::<Option<Vec<_>>>()).flatten() {
        Some(sets) => Ok(PencilMarks(std::array::from_fn(|cell| sets[cell / 9][cell % 9])).into()),
        None => grid(rows).map(Into::into),
    }
}

/// The side of the grid, if several rows agree on another usual one.
pub fn other_size(rows: &[&Row]) -> Option<usize> {
    let is_side = |&side: &usize| rows.len() > 1 && rows.iter().all(|row| row.cells.len() == side);
    [4, 6, 8, 12, 16].into_iter().find(is_side)
}

/// The grid in the nine columns that have only labels and empty columns beside them, or the row at fault.
fn grid<'a>(rows: &[&'a Row]) -> Result<Grid, (&'a Row, Fault)> {
    let width = rows[rows.len() / 2].cells.len();
    let column = |index: usize| std::array::from_fn(|row| rows[row].cells[index]);
    let is_label =
        |cells: [u8; 9]| [*b"123456789", *b"012345678", [UNWRITTEN; 9], [TEXT; 9]].contains(&cells);
    let is_margin = |cells: [u8; 9]| is_label(cells) || !has(&cells, is_cell);
    let grid_from = |start: usize| {
        let text = std::array::from_fn(|cell| rows[cell / 9].cells[start + cell % 9]);
        let stands_free =
            (0..start).map(column).all(is_label) && (start + 9..width).map(column).all(is_margin);
        (stands_free && !text.contains(&TEXT)).then(|| Grid::from_text(&text))
    };
    let odd = rows.iter().find(|row| row.is_damaged()).or(rows.iter().find(|row| row.cells.len() != width));
    if rows.len() == 9 && odd.is_none() {
        let likeliest =
            (0..=width - 9).filter_map(grid_from).min_by_key(|grid| width > 9 && grid.clash().is_some());
        if let Some(grid) = likeliest {
            return Ok(grid);
        }
    }
    // Among pencil marks, a row that is none is at fault. Among other rows, one that is.
    let is_marked = 2 * rows.iter().filter(|row| row.sets().is_some()).count() > rows.len();
    let is_at_fault = |row: &&&Row| {
        if is_marked && rows.iter().any(|row| row.is_pencilled()) {
            row.sets().is_none()
        } else {
            row.fault.is_some()
        }
    };
    let odd = odd.or(rows.iter().find(is_at_fault)).or(rows.first().filter(|_| width != 9));
    Err(
        match (
            other_size(rows),
            odd.map(|&row| (row, row.fault.clone().unwrap_or(Fault::RowCells(row.cells.len())))),
        ) {
            (Some(side), _) => (rows[0], Fault::Size(side)),
            (_, Some((row, Fault::RowCells(_) | Fault::Ragged)))
                if is_marked && rows.iter().any(|row| row.is_pencilled()) =>
            {
                (row, Fault::MarksRow)
            }
            (_, Some((row, Fault::RowCells(cells)))) if rows.len() == 1 => (row, Fault::Cells(cells)),
            (_, odd) => odd.unwrap_or((rows[0], Fault::Rows(rows.len()))),
        },
    )
}
