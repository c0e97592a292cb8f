//! Integers as sets.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

/// Gives a set the operators `|`, `&`, `-` and `|=`. Its method `combine` applies an operation on
/// integers to two such sets.
macro_rules! set_operators {
    ($set:ty $(, $generic:ident: $bound:path)?) => {
        set_operators!($set $(, $generic: $bound)?; BitOr, bitor, |one, other| one | other);
        set_operators!($set $(, $generic: $bound)?; BitAnd, bitand, |one, other| one & other);
        set_operators!($set $(, $generic: $bound)?; Sub, sub, |one, other| one & !other);

        impl$(<$generic: $bound>)? std::ops::BitOrAssign for $set {
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }
    };
    ($set:ty $(, $generic:ident: $bound:path)?; $operator:ident, $method:ident, $bits:expr) => {
        impl$(<$generic: $bound>)? std::ops::$operator for $set {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.combine(other, $bits)
            }
        }
    };
}

pub(crate) use set_operators;

/// An unsigned integer.
pub trait Bits:
    Copy + Eq + fmt::Debug + BitOr<Output = Self> + BitAnd<Output = Self> + Not<Output = Self>
{
    const ZERO: Self;

    fn only(bit: usize) -> Self;
    fn lowest(self) -> usize;
    fn without_lowest(self) -> Self;
    fn count(self) -> usize;
}

/// The portable build has no instruction that counts bits, and nine are looked up faster.
static COUNTS: [u8; 512] = {
    let mut counts = [0; 512];
    let mut bits = 0;
    while bits < 512 {
        counts[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    counts
};

macro_rules! bits {
    ($($bits:ty),*) => {$(
        impl Bits for $bits {
            const ZERO: Self = 0;

            fn only(bit: usize) -> Self {
                1 << bit
            }

            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }

            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            fn count(self) -> usize {
                if Self::BITS == 16 { COUNTS[self as usize % 512].into() } else { self.count_ones() as usize }
            }
        }
    )*};
}

bits!(u16, u32, u128);
