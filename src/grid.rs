//! The 81 cells of a Sudoku, their text form, and clashes between givens.

pub mod disguise;
pub mod pencil;
pub mod plural;
pub mod posed;
pub mod random;
pub mod symmetry;

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

pub use pencil::PencilMarks;
pub use plural::{agreeing, counted};
pub use posed::Posed;
pub use symmetry::{Orbit, Symmetry};

pub const CELLS: usize = 81;

/// No puzzle with fewer givens has just one solution (McGuire, Tugemann and Civario, 2012).
pub const FEWEST_GIVENS: usize = 17;

/// Cells in reading order: a digit from 1 to 9, or 0 for a blank.
/// Grids are ordered as 81-digit numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub [u8; CELLS]);

impl Grid {
    pub const EMPTY: Self = Self([0; CELLS]);

    /// Reads the digits `1` to `9`. Any other byte is a blank.
    pub fn from_text(text: &[u8; CELLS]) -> Self {
        let mut grid = Self::EMPTY;
        for (cell, byte) in grid.0.iter_mut().zip(text) {
            let digit = byte.wrapping_sub(b'0');
            *cell = if digit <= 9 { digit } else { 0 };
        }
        grid
    }

    /// The grid as one line, with `.` for a blank.
    pub fn text(&self) -> [u8; CELLS] {
        self.0.map(|digit| if digit == 0 { b'.' } else { b'0' + digit })
    }

    pub fn givens(&self) -> usize {
        usize::from(self.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>())
    }

    pub fn given_cells(&self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(|cell| self.0[cell.0] != 0)
    }

    /// Whether every given of `puzzle` stands in this grid too.
    pub fn keeps(&self, puzzle: &Self) -> bool {
        puzzle
            .0
            .iter()
            .zip(self.0)
            .fold(true, |kept, (&given, digit)| kept & ((given == 0) | (given == digit)))
    }

    /// This grid, with the givens of `puzzle` in its blanks.
    pub fn over(&self, puzzle: &Self) -> Self {
        let mut played = *self;
        for (digit, given) in played.0.iter_mut().zip(puzzle.0) {
            *digit = if *digit == 0 { given } else { *digit };
        }
        played
    }

    pub fn is_complete(&self) -> bool {
        // Without branches, so that it vectorises. The first cells nearly always decide.
        let is_full = |cells: &[u8]| cells.iter().fold(true, |is_full, &digit| is_full & (digit != 0));
        is_full(&self.0[..16]) && is_full(&self.0)
    }

    /// The first of a cell's row, column and box that holds `digit`.
    pub fn unit_with(&self, digit: u8, cell: Cell) -> Option<Unit> {
        cell.units().into_iter().find(|unit| unit.cells().iter().any(|peer| self.0[peer.0] == digit))
    }

    /// The digits that none of a cell's units holds, with bit 0 for the digit 1.
    pub fn valid_digits(&self, cell: Cell) -> u16 {
        let cells = cell.units().map(Unit::cells);
        let held = cells.as_flattened().iter().fold(0_u16, |held, cell| held | 1 << self.0[cell.0]);
        !held >> 1 & PencilMarks::ALL_DIGITS
    }

    /// This grid, but with `digit` in one cell.
    pub fn with(mut self, cell: Cell, digit: u8) -> Self {
        self.0[cell.0] = digit;
        self
    }

    /// This grid, but with blanks in these cells.
    pub fn without(mut self, cells: &[Cell]) -> Self {
        cells.iter().for_each(|cell| self.0[cell.0] = 0);
        self
    }

    /// Each given alone in its cell, and in each blank the digits that its row, column and box lack.
    pub fn candidates(&self) -> PencilMarks {
        let mut marks = self.bits();
        let (rows, columns, boxes) = by_unit(&marks);
        for (row, cells) in marks.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let held = rows[row] | columns[column] | boxes[row / 3][column / 3];
                *cell = if *cell == 0 { PencilMarks::ALL_DIGITS & !held } else { *cell };
            }
        }
        PencilMarks(marks)
    }

    /// Each digit as a bit, and no bit for a blank.
    #[inline]
    pub fn bits(&self) -> [u16; CELLS] {
        self.0.map(|digit| (1 << digit) >> 1)
    }

    /// The bits of a unit add up to their union unless one comes twice.
    fn has_clash(&self) -> bool {
        let bits = self.bits();
        let (rows, columns, boxes) = by_unit(&bits);
        let sum = |sets: &[u16]| sets.iter().map(|&set| u32::from(set)).sum::<u32>();
        sum(&rows) + sum(&columns) + sum(boxes.as_flattened()) != 3 * sum(&bits)
    }

    /// The first two givens, in reading order, that break the rules.
    pub fn clash(&self) -> Option<Clash> {
        if !self.has_clash() {
            return None;
        }
        let mut seen = [[0u16; 9]; 3];
        for cell in self.given_cells() {
            let digit = self.0[cell.0];
            for (seen, unit) in seen.iter_mut().zip(cell.units()) {
                if seen[unit.index()] >> digit & 1 == 1 {
                    let first = unit.cells().into_iter().find(|peer| self.0[peer.0] == digit)?;
                    return Some(Clash { digit, cells: [first, cell], unit });
                }
                seen[unit.index()] |= 1 << digit;
            }
        }
        None
    }
}

/// The union of the cells in each row, in each column and in each box.
#[inline(always)]
fn by_unit(cells: &[u16; CELLS]) -> ([u16; 9], [u16; 9], [[u16; 3]; 3]) {
    let (mut rows, mut columns, mut boxes) = ([0; 9], [0; 9], [[0; 3]; 3]);
    for (row, cells) in cells.as_chunks::<9>().0.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            rows[row] |= cell;
            columns[column] |= cell;
            boxes[row / 3][column / 3] |= cell;
        }
    }
    (rows, columns, boxes)
}

/// A place in a grid, counted in reading order from 0 and shown as `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub usize);

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CELLS).map(Self)
    }

    pub fn units(self) -> [Unit; 3] {
        let (row, column) = (self.0 / 9, self.0 % 9);
        [Unit::Row(row), Unit::Column(column), Unit::Box(row / 3 * 3 + column / 3)]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.0 / 9 + 1, self.0 % 9 + 1)
    }
}

impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::all().find(|cell| cell.to_string().eq_ignore_ascii_case(text));
        found.ok_or("expected a row and a column from 1 to 9, as in r4c5")
    }
}

/// Nine cells that must hold nine different digits, counted from 0 and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Row(usize),
    Column(usize),
    Box(usize),
}

impl Unit {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..9).flat_map(|index| [Self::Row(index), Self::Column(index), Self::Box(index)])
    }

    pub fn index(self) -> usize {
        let (Self::Row(index) | Self::Column(index) | Self::Box(index)) = self;
        index
    }

    pub fn cells(self) -> [Cell; 9] {
        std::array::from_fn(|i| match self {
            Self::Row(row) => Cell(9 * row + i),
            Self::Column(column) => Cell(9 * i + column),
            Self::Box(index) => Cell(9 * (index / 3 * 3 + i / 3) + index % 3 * 3 + i % 3),
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self {
            Self::Row(_) => "row",
            Self::Column(_) => "column",
            Self::Box(_) => "box",
        };
        write!(f, "{kind} {}", self.index() + 1)
    }
}

/// One digit given twice in a unit.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{digit} is given twice in {unit}, at {} and {}", cells[0], cells[1])]
pub struct Clash {
    pub digit: u8,
    pub cells: [Cell; 2],
    pub unit: Unit,
}
