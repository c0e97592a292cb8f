//! The maps that change how a puzzle looks, but not what it is.
//!
//! A seed must give the same disguises in every release, so the order of the draws may never change.

use std::array;

use crate::grid::random::Random;
use crate::grid::{CELLS, Cell, Grid, PencilMarks};

const ORDERS_OF_THREE: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Reorders the bands, the stacks and the lines within each, may transpose, and renames the digits.
pub struct Disguise {
    /// A copy takes each cell from the sum of these two offsets, that of its row and of its column.
    row_offsets: [u8; 9],
    column_offsets: [u8; 9],
    /// The new name of each digit. A blank stays 0.
    digits: [u8; 10],
}

impl Disguise {
    /// Each of the 2 × 6⁸ × 9! disguises is as likely.
    pub fn random(random: &mut Random) -> Self {
        let (down, across) = [(9, 1), (1, 9)][random.below(2)];
        let (row_offsets, column_offsets) = (line_offsets(down, random), line_offsets(across, random));
        let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut digits[1..]);
        Self { row_offsets, column_offsets, digits }
    }

    /// This disguise, but the fewer cells a digit has in `marks`, the lower is its new name.
    pub fn rarest_first(mut self, marks: &PencilMarks) -> Self {
        let mut digits = Vec::from_iter(1..=9);
        digits.sort_by_key(|&digit| Cell::all().filter(|&cell| marks.allows(cell, digit)).count());
        for (name, digit) in (1..).zip(digits) {
            self.digits[usize::from(digit)] = name;
        }
        self
    }

    pub fn grid(&self, grid: &Grid) -> Grid {
        Grid(self.arrange(&grid.0, |digit| self.digits[usize::from(digit)]))
    }

    pub fn marks(&self, marks: &PencilMarks) -> PencilMarks {
        let rename = |old: u16| (0..9).map(|bit| (old >> bit & 1) << (self.digits[bit + 1] - 1)).sum();
        PencilMarks(self.arrange(&marks.0, rename))
    }

    /// The grid of which `copy` is the disguised copy.
    pub fn undo(&self, copy: &Grid) -> Grid {
        let mut grid = Grid::EMPTY;
        for cell in Cell::all() {
            let old_name = (1..=9).find(|&digit| self.digit(digit) == copy.0[cell.0]);
            grid.0[self.source(cell).0] = old_name.unwrap_or(0);
        }
        grid
    }

    /// The cell of the original that a copy has in this place.
    pub fn source(&self, cell: Cell) -> Cell {
        Cell(usize::from(self.row_offsets[cell.0 / 9] + self.column_offsets[cell.0 % 9]))
    }

    pub fn digit(&self, digit: u8) -> u8 {
        self.digits[usize::from(digit)]
    }

    fn arrange<T: Copy>(&self, cells: &[T; CELLS], rename: impl Fn(T) -> T) -> [T; CELLS] {
        let mut copy = *cells;
        for (row, row_offset) in copy.as_chunks_mut::<9>().0.iter_mut().zip(self.row_offsets) {
            for (cell, column_offset) in row.iter_mut().zip(self.column_offsets) {
                *cell = rename(cells[usize::from(row_offset + column_offset)]);
            }
        }
        copy
    }
}

/// The 1,296 orders of nine lines that keep each three together.
pub fn line_orders() -> impl Iterator<Item = [u8; 9]> + Clone {
    (0..1296).map(|number| line_order([216, 36, 6, 1].map(|weight| number / weight % 6)))
}

/// Nine lines that lie `stride` cells apart, in one of those orders at random.
fn line_offsets(stride: u8, random: &mut Random) -> [u8; 9] {
    let order = line_order([(); 4].map(|()| random.below(6)));
    array::from_fn(|line| stride * order[line])
}

/// The `choices` among [`ORDERS_OF_THREE`] are for the bands, and then for the lines of each.
#[inline(always)]
fn line_order(choices: [usize; 4]) -> [u8; 9] {
    let [bands, lines @ ..] = choices.map(|choice| ORDERS_OF_THREE[choice]);
    array::from_fn(|line| 3 * bands[line / 3] + lines[line / 3][line % 3])
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::hash::Hash;

    use super::*;
    use crate::grid::Unit;

    fn disguises() -> impl Iterator<Item = Disguise> {
        (0..100_000).map(|number| Disguise::random(&mut Random::new(1).fork(number)))
    }

    /// Where each cell of a copy comes from.
    fn sources(disguise: &Disguise) -> [usize; CELLS] {
        disguise.arrange(&array::from_fn(|cell| cell), |cell| cell)
    }

    /// That a feature of the disguises takes all its values, and that chi-squared is within four
    /// standard deviations of what an even spread gives.
    #[track_caller]
    fn assert_even<T: Hash + Eq>(values: usize, feature: impl Fn(&Disguise) -> T) {
        let mut counts = HashMap::new();
        disguises().for_each(|disguise| *counts.entry(feature(&disguise)).or_insert(0.0) += 1.0);
        assert_eq!(counts.len(), values);
        let (mean, freedom) = (counts.values().sum::<f64>() / values as f64, values as f64 - 1.0);
        let chi_squared: f64 = counts.values().map(|count| (count - mean).powi(2) / mean).sum();
        assert!((chi_squared - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_squared} of {freedom}");
    }

    #[test]
    fn every_order_of_the_lines_and_of_the_digits_is_as_likely() {
        assert_even(2 * 6 * 6 * 6 * 6, |disguise| disguise.row_offsets);
        assert_even(2 * 6 * 6 * 6 * 6, |disguise| disguise.column_offsets);
        for first in [1, 4, 6] {
            assert_even(9 * 8 * 7 * 6, |disguise| disguise.digits[first..first + 4].to_vec());
        }
    }

    #[test]
    fn rows_columns_transposition_and_digits_are_drawn_independently() {
        for line in [0, 4, 8] {
            assert_even(2 * 9 * 9 * 9, |disguise| {
                (disguise.row_offsets[line], disguise.column_offsets[line], disguise.digits[line + 1], {
                    disguise.row_offsets.contains(&1)
                })
            });
        }
    }

    #[test]
    fn each_unit_comes_from_a_unit() {
        let units: Vec<_> = Unit::all().map(|unit| unit.cells().map(|cell| cell.0)).collect();
        for sources in disguises().take(200).map(|disguise| sources(&disguise)) {
            for unit in &units {
                let mut cells = unit.map(|cell| sources[cell]);
                cells.sort();
                assert!(units.contains(&cells), "{sources:?}");
            }
        }
    }

    #[test]
    fn marks_move_as_the_digits_of_a_grid_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for disguise in disguises().take(200) {
            let grid = Grid([(); CELLS].map(|()| rng.u8(1..=9)));
            let marks = PencilMarks([(); CELLS].map(|()| rng.u16(..=PencilMarks::ALL_DIGITS)));
            let (new_grid, new_marks) = (disguise.grid(&grid), disguise.marks(&marks));
            for (cell, source) in sources(&disguise).into_iter().enumerate() {
                let was_marked = marks.allows(Cell(source), grid.0[source]);
                assert_eq!(new_marks.allows(Cell(cell), new_grid.0[cell]), was_marked);
            }
        }
    }
}
