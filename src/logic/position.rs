//! A puzzle part way to its solution, with its pencil marks.

pub mod bits;
mod geometry;
mod sets;

use crate::grid::{CELLS, Cell, Grid, PencilMarks, Unit};
pub use geometry::*;
pub use sets::*;

/// The candidates are kept in three forms, since the techniques look at them from three sides.
/// A filled cell has none.
#[derive(Clone)]
pub struct Position {
    grid: Grid,
    marks: Marks,
    /// By cell.
    digits: [Digits; CELLS],
    /// By unit and digit.
    spots: [[Spots; 9]; 27],
    /// By unit: the digits that have just one spot.
    hidden_singles: [Digits; 27],
    /// By unit.
    blanks: [Spots; 27],
    nearly_full: Units,
}

impl Position {
    /// Pencils in every digit that a blank's peers do not hold.
    pub fn new(grid: &Grid) -> Self {
        let blanks = Cells::FULL.filter(|cell| grid.0[cell.0] == 0);
        let mut position = Self {
            grid: *grid,
            marks: Marks::of(Digits::FULL, blanks),
            digits: [Set::EMPTY; CELLS],
            spots: [[Set::EMPTY; 9]; 27],
            hidden_singles: [Set::EMPTY; 27],
            blanks: [Set::EMPTY; 27],
            nearly_full: Set::EMPTY,
        };
        let mut lacking = [Digits::FULL; 27];
        for cell in (Cells::FULL - blanks).iter() {
            let digit = Digit::of(grid.0[cell.0]);
            position.marks[digit] = position.marks[digit] - peers(cell);
            memberships(cell).into_iter().for_each(|(unit, _)| lacking[unit] = lacking[unit].without(digit));
        }
        for cell in blanks.iter() {
            let digits =
                memberships(cell).into_iter().fold(Digits::FULL, |digits, (unit, _)| digits & lacking[unit]);
            position.digits[cell.0] = digits;
            // Without branches, so that it vectorises.
            let has: [u16; 9] = std::array::from_fn(|digit| u16::from(digits.contains(Digit(digit))));
            for (unit, spot) in memberships(cell) {
                position.blanks[unit] |= Set::of(spot);
                position.spots[unit].iter_mut().zip(has).for_each(|(spots, has)| spots.0 |= has << spot.0);
            }
        }
        position.hidden_singles =
            position.spots.map(|spots| Digits::FULL.filter(|digit| spots[digit.0].len() == 1));
        position.nearly_full = position.units_with(1) - position.units_with(2);
        position
    }

    /// Keeps only the candidates that a player has marked. A stale mark, which a filled peer rules
    /// out, does not come back.
    pub fn within(mut self, marks: Option<&PencilMarks>) -> Self {
        if let Some(marks) = marks {
            let unmarked =
                |digit: Digit| self.places(digit).filter(|cell| !marks.allows(cell, digit.value()));
            self.remove(&Marks::by_digit(unmarked));
        }
        self
    }

    /// As they are written down, where a cell with one candidate looks like a filled one.
    pub fn pencil_marks(&self) -> PencilMarks {
        let filled = PencilMarks::of(&self.grid).0;
        PencilMarks(std::array::from_fn(|cell| {
            if self.grid.0[cell] == 0 { self.digits[cell].0 } else { filled[cell] }
        }))
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn is_solved(&self) -> bool {
        self.blanks[..9].iter().all(|blanks| blanks.is_empty())
    }

    pub fn marks(&self) -> Marks {
        self.marks
    }

    pub fn places(&self, digit: Digit) -> Cells {
        self.marks[digit]
    }

    pub fn digits(&self, cell: Cell) -> Digits {
        self.digits[cell.0]
    }

    /// The candidates of any of the cells.
    pub fn digits_in(&self, cells: Cells) -> Digits {
        cells.union(|cell| self.digits(cell))
    }

    pub fn places_in(&self, unit: Unit, digit: Digit) -> Cells {
        self.places(digit) & cells_of(unit)
    }

    pub fn spots(&self, unit: Unit, digit: Digit) -> Spots {
        self.spots[unit.bit()][digit.0]
    }

    pub fn spots_by_digit(&self, unit: Unit) -> [Spots; 9] {
        self.spots[unit.bit()]
    }

    pub fn blanks(&self, unit: Unit) -> Spots {
        self.blanks[unit.bit()]
    }

    /// The units with at least so many blanks.
    pub fn units_with(&self, blanks: usize) -> Units {
        Set(self.blanks.iter().rfold(0, |units, spots| units << 1 | u32::from(spots.len() >= blanks)))
    }

    /// The units with just one blank.
    pub fn nearly_full(&self) -> Units {
        self.nearly_full
    }

    /// Each unit in which some digits have just one spot, and those digits.
    pub fn hidden_singles(&self) -> impl Iterator<Item = (Unit, Digits)> {
        let units = self.hidden_singles.iter().enumerate().filter(|(_, digits)| !digits.is_empty());
        units.map(|(unit, &digits)| (Unit::at(unit), digits))
    }

    /// The units in which the digit has several spots, all in one triad.
    pub fn confined(&self, digit: Digit) -> Units {
        let units = self.spots.iter().enumerate().map(|(unit, spots)| {
            let (spots, is_box) = (spots[digit.0], unit < 9);
            u32::from(is_confined(spots, THIRDS) | is_box & is_confined(spots, BOX_COLUMNS)) << unit
        });
        Set(units.sum())
    }

    /// The cells with just one candidate, with just two, and with just three.
    pub fn cells_by_count(&self) -> [Cells; 3] {
        let at_least: [Cells; 4] = self.marks.cells_with_at_least();
        std::array::from_fn(|count| at_least[count] - at_least[count + 1])
    }

    /// Fills a cell, and rubs out the marks that this rules out.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) -> Changes {
        let (digits, rivals) = (self.digits(cell), self.places(digit) & peers(cell));
        self.grid.0[cell.0] = digit.value();
        for (unit, spot) in memberships(cell) {
            self.blanks[unit] = self.blanks[unit].without(spot);
            let is_nearly_full = self.blanks[unit].len() == 1;
            self.nearly_full = (self.nearly_full - Set(1 << unit)) | Set(u32::from(is_nearly_full) << unit);
        }
        digits.iter().for_each(|digit| self.rub_out(Candidate { cell, digit }));
        rivals.iter().for_each(|cell| self.rub_out(Candidate { cell, digit }));
        Changes { digits, cells: rivals.with(cell) }
    }

    pub fn remove(&mut self, marks: &Marks) -> Changes {
        marks.iter().for_each(|candidate| self.rub_out(candidate));
        Changes { digits: marks.all_digits(), cells: marks.cells() }
    }

    fn rub_out(&mut self, Candidate { cell, digit }: Candidate) {
        self.marks[digit] = self.marks[digit].without(cell);
        self.digits[cell.0] = self.digits[cell.0].without(digit);
        for (unit, spot) in memberships(cell) {
            let spots = &mut self.spots[unit][digit.0];
            *spots = spots.without(spot);
            self.hidden_singles[unit] =
                self.hidden_singles[unit].without(digit) | Set(u16::from(spots.len() == 1) << digit.0);
        }
    }
}

impl From<&Grid> for Position {
    fn from(grid: &Grid) -> Self {
        Self::new(grid)
    }
}

/// Where marks have gone. A technique that found nothing need only look there the next time.
#[derive(Clone, Copy)]
pub struct Changes {
    pub digits: Digits,
    pub cells: Cells,
}

impl Changes {
    pub const NONE: Self = Self { digits: Set::EMPTY, cells: Set::EMPTY };
    pub const ALL: Self = Self { digits: Set::FULL, cells: Set::FULL };

    pub fn add(&mut self, other: Self) {
        self.digits |= other.digits;
        self.cells |= other.cells;
    }
}
