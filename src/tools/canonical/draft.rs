//! One way to arrive at the top rows of a form: which lines, and which order of the columns.

use super::strip::{Mask, Strip};
use crate::lanes::ones;

/// The digits of a grid's nine rows, then those of its columns, which are the rows of its transpose.
pub type Strips<V> = [V; 18];

/// For each digit, the number of the cell in which it first appears, counted from 1. The blank has 0.
///
/// A digit that appears earlier gets a lower name, so these numbers compare as the names will. But
/// unlike names, they can be found for a whole row at once.
pub const NO_DEBUTS: [u8; 16] = (u128::MAX << 8).to_le_bytes();

#[derive(Clone, Copy)]
pub struct Draft<V> {
    /// For each place, the column that stands there.
    pub columns: V,
    debuts: V,
    /// The lines that have yet to come, as bits: rows only, or columns only.
    unwritten: u32,
    /// The lines that may come next.
    pub next: u32,
}

impl<V: Strip> Draft<V> {
    /// A draft that starts with one of the lines in `tops`, which are all rows or all columns.
    #[inline(always)]
    pub fn new(tops: u32, columns: V) -> Self {
        let unwritten = if tops <= 0x1ff { 0x1ff } else { 0x1ff << 9 };
        Self { columns, debuts: V::new(NO_DEBUTS), unwritten, next: tops }
    }

    /// Reorders the columns and writes a line as row number `row`. Returns the draft after that, and
    /// the debuts of the row's digits.
    #[inline(always)]
    pub fn write(&self, lines: &Strips<V>, line: usize, order: V, row: u8) -> (Self, V) {
        let columns = self.columns.pick(order);
        let digits = lines[line].pick(columns);
        let debuts = self.debuts.note(digits, 9 * row + 1);

        // A band that has been begun must be finished first.
        let unwritten = self.unwritten ^ 1 << line;
        let in_band = unwritten & 0b111 << (line / 3 * 3);
        let next = if in_band == 0 { unwritten } else { in_band };
        (Self { columns, debuts, unwritten, next }, debuts.pick(digits))
    }

    /// How early a line comes, as a row or as a column. Those that have no place yet tie for last.
    pub fn place(&self, line: usize, pinned: Mask) -> usize {
        if self.unwritten >> (line / 9 * 9) & 0x1ff != 0 {
            return (self.unwritten >> line & 1) as usize;
        }
        let columns = self.columns.bytes();
        ones(pinned.into()).find(|&place| usize::from(columns[place]) == line % 9).unwrap_or(9)
    }
}
