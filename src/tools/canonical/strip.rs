//! Nine small numbers in one vector: a line's digits, an order of the columns, or a table by digit.

use std::array::from_fn;

/// Cells of a line, as bits. The first cell is the lowest.
pub type Mask = u16;

pub const FULL: Mask = 0x1ff;

/// The nine numbers, and spare ones to fill the vector.
pub type Bytes = [u8; 16];

/// The order that moves nothing. The spare places of every order are as here.
pub const UNMOVED: Bytes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

pub trait Strip: Copy {
    fn new(bytes: Bytes) -> Self;
    fn bytes(self) -> Bytes;

    /// The numbers at the given places, which are below 16.
    fn pick(self, places: Self) -> Self;

    /// The cells in which the two are equal.
    fn matches(self, other: Self) -> Mask;

    /// For a table by digit: gives each of `digits` its place plus `start`, unless it has less already.
    fn note(self, digits: Self, start: u8) -> Self;

    #[inline(always)]
    fn givens(self) -> Mask {
        FULL ^ self.matches(Self::new([0; 16]))
    }

    /// A number that compares as the digits do.
    #[inline(always)]
    fn rank(self) -> u128 {
        u128::from_be_bytes(self.bytes())
    }
}

impl Strip for Bytes {
    fn new(bytes: Bytes) -> Self {
        bytes
    }

    fn bytes(self) -> Bytes {
        self
    }

    fn pick(self, places: Self) -> Self {
        from_fn(|index| self[usize::from(places[index] % 16)])
    }

    fn matches(self, other: Self) -> Mask {
        (0..9).map(|place| Mask::from(self[place] == other[place]) << place).sum()
    }

    fn note(mut self, digits: Self, start: u8) -> Self {
        for (&digit, now) in digits[..9].iter().zip(start..) {
            let entry = &mut self[usize::from(digit % 16)];
            *entry = now.min(*entry);
        }
        self
    }
}
