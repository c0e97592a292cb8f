//! A vector of 256 bits, each a lane of its own, and what can be computed in all lanes at once.
//! Nothing here knows about Sudoku.

#[cfg(target_arch = "x86_64")]
mod avx;
mod counting;
mod portable;
pub mod transpose;

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

pub use counting::{Number, Tally};

pub const LANES: usize = 256;

/// The vector as bytes: lanes 0 to 127, then 128 to 255, lowest bit first.
type Halves = [[u8; 16]; 2];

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

/// Something to be built for whichever vector type an [`InstructionSet`] stands for.
pub trait Build {
    type Output;
    fn build<L: Lanes>() -> Self::Output;
}

#[derive(Clone, Copy)]
pub enum InstructionSet {
    Portable,
    Avx2,
    Avx512,
}

impl InstructionSet {
    /// The best that this CPU has, up to `self`.
    pub fn available(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 if avx::has_avx512() => Self::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 | Self::Avx2 if avx::has_avx2() => Self::Avx2,
            _ => Self::Portable,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx2+avx512",
        }
    }

    pub fn build<B: Build>(self) -> B::Output {
        match self.available() {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => B::build::<avx::Avx<true>>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => B::build::<avx::Avx<false>>(),
            _ => B::build::<portable::Portable>(),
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
use bit_operators;
