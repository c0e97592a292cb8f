//! What a vector type has to provide, and the helpers that come with it.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

pub const LANES: usize = 256;

/// The vector as bytes: lanes 0 to 127, then 128 to 255, lowest bit first.
pub type Halves = [[u8; 16]; 2];

pub trait Lanes:
    'static
    + Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;
    const ALL: Self;

    /// Runs `work` as a function of its own, compiled for this type's instruction set.
    /// That reaches only inlined code, which is why vector code is all `#[inline(always)]`.
    fn kernel<R>(work: impl FnOnce() -> R) -> R;

    fn from_halves(halves: Halves) -> Self;
    fn halves(self) -> Halves;
    fn from_words(words: [u64; 4]) -> Self;
    fn words(self) -> [u64; 4];

    /// Shifts each 64-bit word on its own.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;

    /// Transposes two 16 x 16 matrices of bytes, one in each half.
    fn transpose_bytes(rows: [Self; 16]) -> [Self; 16];

    /// The lanes below `count`.
    #[inline(always)]
    fn first(count: usize) -> Self {
        let word = |start| !u64::MAX.unbounded_shl(count.saturating_sub(start) as u32);
        Self::from_words([word(0), word(64), word(128), word(192)])
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Calls `visit` with the number of each lane that is set.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.words().into_iter().enumerate() {
            for bit in ones(word) {
                visit(index * 64 + bit);
            }
        }
    }
}

/// The positions of the bits that are set.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}

/// `std::array::from_fn`, but sure to be inlined into a kernel.
#[inline(always)]
pub fn each<L: Lanes, const N: usize>(mut item: impl FnMut(usize) -> L) -> [L; N] {
    let mut items = [L::NONE; N];
    for (index, slot) in items.iter_mut().enumerate() {
        *slot = item(index);
    }
    items
}

/// Implements the bit operators for a vector type from its `and`, `or` and `xor`.
macro_rules! bit_operators {
    ([$($generics:tt)*] $vector:ty) => {
        bit_operators!([$($generics)*] $vector, BitAnd::bitand = and, BitAndAssign::bitand_assign);
        bit_operators!([$($generics)*] $vector, BitOr::bitor = or, BitOrAssign::bitor_assign);
        bit_operators!([$($generics)*] $vector, BitXor::bitxor = xor, BitXorAssign::bitxor_assign);
        impl<$($generics)*> std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::ALL
            }
        }
    };
    ([$($generics:tt)*] $vector:ty, $op:ident::$method:ident = $body:ident, $assign:ident::$assign_method:ident) => {
        impl<$($generics)*> std::ops::$op for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.$body(other)
            }
        }
        impl<$($generics)*> std::ops::$assign for $vector {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$body(other);
            }
        }
    };
}
pub(super) use bit_operators;
