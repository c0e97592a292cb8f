//! The vector as one 256-bit register of x86-64.
//!
//! The code is the same for AVX2 and AVX-512. Given the latter, the compiler has twice the
//! registers, and turns any two bit operators into one instruction.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{Halves, Lanes, bit_operators};

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512bw")
}

/// Leaves `lanes` only through `InstructionSet::build`, and only if the CPU has what it needs.
#[derive(Clone, Copy)]
pub struct Avx<const AVX512: bool>(__m256i);

/// One call of a function that needs the instructions. Its arguments are plain names, so nothing
/// else can hide in the `unsafe`.
macro_rules! avx {
    ($function:ident($($argument:ident),*)) => {
        // SAFETY: no code that uses `Avx` runs unless the CPU has the instructions.
        unsafe { $function($($argument),*) }
    };
}

impl<const AVX512: bool> Avx<AVX512> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self(avx!(_mm256_and_si256(a, b)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self(avx!(_mm256_or_si256(a, b)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self(avx!(_mm256_xor_si256(a, b)))
    }
}

bit_operators!([const AVX512: bool] Avx<AVX512>);

impl<const AVX512: bool> Lanes for Avx<AVX512> {
    // SAFETY: any 32 bytes are a valid `__m256i`.
    const NONE: Self = Self(unsafe { transmute::<[u8; 32], __m256i>([0; 32]) });
    // SAFETY: as above.
    const ALL: Self = Self(unsafe { transmute::<[u8; 32], __m256i>([0xff; 32]) });

    #[inline(always)]
    fn kernel<R>(work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,popcnt,avx512vl,avx512bw")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if AVX512 { avx!(with_avx512(work)) } else { avx!(with_avx2(work)) }
    }

    #[inline(always)]
    fn from_halves(halves: Halves) -> Self {
        // SAFETY: any 16 bytes are a valid `__m128i`.
        let [low, high] =
            unsafe { [transmute::<[u8; 16], __m128i>(halves[0]), transmute::<[u8; 16], __m128i>(halves[1])] };
        Self(avx!(_mm256_set_m128i(high, low)))
    }

    #[inline(always)]
    fn halves(self) -> Halves {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { transmute::<__m256i, Halves>(self.0) }
    }

    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes of any value.
        Self(unsafe { transmute::<[u64; 4], __m256i>(words) })
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        let (Self(words), Self(bits)) = (self, Self::from_words([bits.into(); 4]));
        Self(avx!(_mm256_sllv_epi64(words, bits)))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        let (Self(words), Self(bits)) = (self, Self::from_words([bits.into(); 4]));
        Self(avx!(_mm256_srlv_epi64(words, bits)))
    }

    /// Four perfect shuffles of 256 bytes swap the two halves of their 8-bit positions.
    #[inline(always)]
    fn transpose_bytes(rows: [Self; 16]) -> [Self; 16] {
        shuffle(shuffle(shuffle(shuffle(rows))))
    }
}

#[inline(always)]
fn shuffle<const AVX512: bool>(rows: [Avx<AVX512>; 16]) -> [Avx<AVX512>; 16] {
    let mut out = rows;
    for row in 0..8 {
        let (Avx(upper), Avx(lower)) = (rows[row], rows[row + 8]);
        out[2 * row] = Avx(avx!(_mm256_unpacklo_epi8(upper, lower)));
        out[2 * row + 1] = Avx(avx!(_mm256_unpackhi_epi8(upper, lower)));
    }
    out
}
