//! What says whether two puzzles are the same, and an exact set of puzzles in little memory.

use std::array;
use std::collections::{HashMap, HashSet};

use crate::grid::disguise::line_orders;
use crate::grid::random::Random;
use crate::grid::{CELLS, Grid, PencilMarks};

/// Two cells a byte.
type PackedGrid = [u8; CELLS.div_ceil(2)];

/// For each digit, the cells in which it is marked.
type CellsByDigit = [u128; 9];

pub enum Form {
    Givens(PackedGrid),
    Marks(Box<CellsByDigit>),
}

impl Form {
    pub fn of(grid: &Grid) -> Self {
        let mut packed: PackedGrid = [grid.0[CELLS - 1] << 4; _];
        for (byte, [first, second]) in packed.iter_mut().zip(grid.0.as_chunks().0) {
            *byte = first << 4 | second;
        }
        Self::Givens(packed)
    }

    pub fn of_marks(marks: &PencilMarks) -> Self {
        Self::Marks(planes(|cell| marks.0[cell]).into())
    }

    /// The form that all disguises of the marks share: the smallest, with the digits sorted by their cells.
    /// Only the orders of the lines that sort them by weight are tried.
    pub fn of_any_disguise(marks: &PencilMarks) -> Self {
        let cells_of = planes(|cell| marks.0[cell]).map(u128::count_ones);
        let digit_weights =
            |digits: u16| (0..9).filter(move |digit| digits >> digit & 1 == 1).map(|digit| cells_of[digit]);
        let weights = marks.0.map(|digits| u64::from(digit_weights(digits).sum::<u32>()).pow(2));
        let mut smallest = [u128::MAX; 9];
        for (down, across) in [(9, 1), (1, 9)] {
            let weight = |row: usize, column: usize| weights[row * down + column * across];
            let row_orders = sorting_orders(|row| (0..9).map(|column| weight(row, column)).sum());
            let column_orders = sorting_orders(|column| (0..9).map(|row| weight(row, column)).sum());
            // In symmetric marks many orders of the columns look alike, and one stands for all.
            let mut looks = HashSet::new();
            for columns in column_orders {
                let mut look = planes(|cell| marks.0[cell / 9 * down + columns[cell % 9] * across]);
                look.sort_unstable();
                if looks.insert(look) {
                    smallest = smallest.min(smallest_by_rows(look, &row_orders));
                }
            }
        }
        Self::Marks(smallest.into())
    }

    /// A number from 0 to under 1 that depends on nothing but the form and the seed, in every release.
    pub fn lot(&self, seed: u64) -> f64 {
        let mut random = match self {
            Self::Givens(packed) => {
                packed.iter().fold(Random::new(seed), |random, &pair| random.fork(pair.into()))
            }
            Self::Marks(planes) => planes.iter().fold(Random::new(seed), |random, &cells| {
                random.fork(cells as u64).fork((cells >> 64) as u64)
            }),
        };
        random.below(1 << 30) as f64 / f64::from(1 << 30)
    }
}

fn planes(digits_at: impl Fn(usize) -> u16) -> CellsByDigit {
    let cells: [u16; CELLS] = array::from_fn(digits_at);
    array::from_fn(|digit| cells.iter().fold(0, |plane, digits| plane << 1 | u128::from(digits >> digit & 1)))
}

/// The smallest form that one of the `orders` of the rows gives.
fn smallest_by_rows(planes: CellsByDigit, orders: &[[usize; 9]]) -> CellsByDigit {
    let rows_by_digit: [[u128; 9]; 9] =
        planes.map(|cells| array::from_fn(|row| cells >> (72 - 9 * row) & 0x1ff));
    let forms = orders.iter().map(|order| {
        let mut form = rows_by_digit.map(|rows| order.iter().fold(0, |cells, &row| cells << 9 | rows[row]));
        form.sort_unstable();
        form
    });
    forms.min().expect("some order is the smallest")
}

/// Among the orders of nine lines that keep each three together, those with the smallest weights first.
fn sorting_orders(weight: impl Fn(usize) -> u64) -> Vec<[usize; 9]> {
    let weights: [u64; 9] = array::from_fn(weight);
    let orders = line_orders().map(|order| order.map(usize::from));
    let smallest = orders.clone().map(|order| order.map(|line| weights[line])).min();
    orders.filter(|order| Some(order.map(|line| weights[line])) == smallest).collect()
}

/// A grid takes 41 bytes, and at most 14 more in the table.
#[derive(Default)]
pub struct FormSet {
    /// In the order in which they came.
    grids: Vec<PackedGrid>,
    /// A hash table with linear probing. A slot has the index of a grid, and a tag from its hash or else 0.
    indices: Vec<u32>,
    tags: Vec<u8>,
    /// Each with its number among the marks.
    marks: HashMap<Box<CellsByDigit>, usize>,
    /// How many grids and marks there were at [`Self::end_prelude`].
    prelude: (usize, usize),
}

pub enum Novelty {
    New,
    Repeated,
    /// It came before [`FormSet::end_prelude`].
    Known,
}

impl FormSet {
    pub fn end_prelude(&mut self) {
        self.prelude = (self.grids.len(), self.marks.len());
    }

    pub fn insert(&mut self, form: Form) -> Novelty {
        let seen = |number, prelude| if number <= prelude { Novelty::Known } else { Novelty::Repeated };
        match form {
            Form::Marks(planes) => {
                if let Some(&number) = self.marks.get(&planes) {
                    return seen(number, self.prelude.1);
                }
                self.marks.insert(planes, self.marks.len() + 1);
            }
            Form::Givens(packed) => {
                if 4 * self.grids.len() >= 3 * self.tags.len() {
                    self.grow();
                }
                if let Some(index) = self.find_or_enter(&packed, self.grids.len()) {
                    return seen(index + 1, self.prelude.0);
                }
                self.grids.push(packed);
            }
        }
        Novelty::New
    }

    /// The index of an equal grid. If there is none, this one enters the table with `index`.
    fn find_or_enter(&mut self, packed: &PackedGrid, index: usize) -> Option<usize> {
        let words = packed.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let sum =
            words.fold(0, |sum: u64, word| (sum.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let hash = Random::new(sum).below(usize::MAX);
        let tag = (hash as u8).max(1);
        let last = self.tags.len() - 1;
        let mut slot = hash.rotate_right(8) & last;
        while self.tags[slot] != 0 {
            if self.tags[slot] == tag && self.grids[self.indices[slot] as usize] == *packed {
                return Some(self.indices[slot] as usize);
            }
            slot = (slot + 1) & last;
        }
        self.tags[slot] = tag;
        self.indices[slot] = u32::try_from(index).expect("memory runs out first");
        None
    }

    /// The old table is freed before the new one is filled.
    fn grow(&mut self) {
        let size = (2 * self.tags.len()).max(1024);
        self.tags = vec![0; size];
        self.indices = vec![0; size];
        for index in 0..self.grids.len() {
            let packed = self.grids[index];
            self.find_or_enter(&packed, index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::disguise::Disguise;

    #[test]
    fn symmetric_marks_share_their_form_with_just_their_disguises() {
        let lot = |marks: &PencilMarks| Form::of_any_disguise(marks).lot(0);
        let shapes: [fn(usize) -> bool; 3] =
            [|_| true, |cell| cell / 27 == cell % 9 / 3, |cell| cell % 9 < 3];
        let lots = shapes.map(|lacks_nine| {
            let marks = PencilMarks(array::from_fn(|cell| if lacks_nine(cell) { 0xff } else { 0x1ff }));
            assert_eq!(lot(&Disguise::random(&mut Random::new(1)).marks(&marks)), lot(&marks));
            lot(&marks)
        });
        assert!(lots[0] != lots[1] && lots[1] != lots[2] && lots[2] != lots[0]);
    }
}
