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

#[cfg(target_arch = "x86_64")]
pub mod avx {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Bytes, FULL, Mask, Strip, UNMOVED};

    /// Only for CPUs that have AVX2.
    #[derive(Clone, Copy)]
    pub struct Register(__m128i);

    impl Strip for Register {
        #[inline(always)]
        fn new(bytes: Bytes) -> Self {
            // SAFETY: any 16 bytes are a vector.
            Self(unsafe { transmute::<Bytes, __m128i>(bytes) })
        }

        #[inline(always)]
        fn bytes(self) -> Bytes {
            // SAFETY: any vector is 16 bytes.
            unsafe { transmute::<__m128i, Bytes>(self.0) }
        }

        #[inline(always)]
        fn pick(self, places: Self) -> Self {
            // SAFETY: no code that uses `Register` runs unless the CPU has the instructions.
            Self(unsafe { _mm_shuffle_epi8(self.0, places.0) })
        }

        #[inline(always)]
        fn matches(self, other: Self) -> Mask {
            // SAFETY: as above.
            unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, other.0)) as Mask & FULL }
        }

        #[inline(always)]
        fn note(self, digits: Self, start: u8) -> Self {
            // SAFETY: as above.
            unsafe {
                // Inverted, so that a digit that is not found ends up with the highest number.
                let mut inverted = _mm_setzero_si128();
                for place in 0..9 {
                    let digit = digits.pick(Self::new([place; 16]));
                    let is_here = _mm_cmpeq_epi8(digit.0, Self::new(UNMOVED).0);
                    inverted = _mm_max_epu8(inverted, _mm_and_si128(is_here, Self::new([!place; 16]).0));
                }
                let places = _mm_xor_si128(inverted, _mm_set1_epi8(-1));
                Self(_mm_min_epu8(self.0, _mm_adds_epu8(places, _mm_set1_epi8(start as i8))))
            }
        }
    }
}
