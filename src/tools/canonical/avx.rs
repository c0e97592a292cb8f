//! The forms on a CPU with AVX2. The type that needs its instructions never leaves this file.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::forms_with;
use super::strip::{Bytes, FULL, Mask, Strip, UNMOVED};
use crate::grid::Grid;
use crate::lanes::InstructionSet;

/// `None` if the CPU lacks the instructions, or they are not to be used.
pub fn forms(grids: &[Grid], instructions: InstructionSet) -> Option<Vec<Grid>> {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn with_avx2(grids: &[Grid]) -> Vec<Grid> {
        forms_with::<Register>(grids)
    }
    match instructions.available() {
        InstructionSet::Portable => None,
        // SAFETY: the CPU has one of these sets, and each includes the three features.
        InstructionSet::Avx2 | InstructionSet::Avx512 => Some(unsafe { with_avx2(grids) }),
    }
}

#[derive(Clone, Copy)]
struct Register(__m128i);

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
        // SAFETY: only `forms` uses a `Register`, and it has checked the CPU.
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
