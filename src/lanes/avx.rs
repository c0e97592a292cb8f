//! The vector as one 256-bit register of x86-64.
//!
//! The code is the same for AVX2 and AVX-512. Given the latter, the compiler has twice the
//! registers, and turns any two bit operators into one instruction.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::transpose::transpose_by_shuffles;
use super::vector::{Lanes, SegmentPair, bit_operators};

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
        // SAFETY: no code that uses an x86 vector type runs unless the CPU has the instructions.
        unsafe { $function($($argument),*) }
    };
}
pub(super) use avx;

bit_operators!([const AVX512: bool] Avx<AVX512>, |a, b|
    and: avx!(_mm256_and_si256(a, b)),
    or: avx!(_mm256_or_si256(a, b)),
    xor: avx!(_mm256_xor_si256(a, b))
);

impl<const AVX512: bool> Lanes for Avx<AVX512> {
    const COUNT: usize = 256;
    const FUSES: bool = AVX512;
    const NONE: Self = Self(from_bytes([0; 32]));
    const ALL: Self = Self(from_bytes([0xff; 32]));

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
    fn fused<const TABLE: i32>([Self(a), Self(b), Self(c)]: [Self; 3], result: Self) -> Self {
        let look_up = _mm256_ternarylogic_epi64::<TABLE>;
        if AVX512 { Self(avx!(look_up(a, b, c))) } else { result }
    }

    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        let words = [word(0), word(1), word(2), word(3)];
        // SAFETY: both types are 32 bytes of any value.
        Self(unsafe { transmute::<[u64; 4], __m256i>(words) })
    }

    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        // SAFETY: both types are 32 bytes of any value.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }.into_iter()
    }

    #[inline(always)]
    fn gather(read: impl Fn(usize) -> SegmentPair) -> [Self; 2] {
        let [low, high] = swap_segments(from_bytes(read(0)), from_bytes(read(1)));
        [Self(low), Self(high)]
    }

    #[inline(always)]
    fn scatter([Self(a), Self(b)]: [Self; 2], mut write: impl FnMut(usize, SegmentPair)) {
        let [low, high] = swap_segments(a, b);
        write(0, to_bytes(low));
        write(1, to_bytes(high));
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        let (Self(words), Self(bits)) = (self, Self::from_words(|_| bits.into()));
        Self(avx!(_mm256_sllv_epi64(words, bits)))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        let (Self(words), Self(bits)) = (self, Self::from_words(|_| bits.into()));
        Self(avx!(_mm256_srlv_epi64(words, bits)))
    }

    #[inline(always)]
    fn transpose_bytes(rows: [Self; 16]) -> [Self; 16] {
        transpose_by_shuffles(
            rows,
            #[inline(always)]
            |Self(a), Self(b)| {
                [Self(avx!(_mm256_unpacklo_epi8(a, b))), Self(avx!(_mm256_unpackhi_epi8(a, b)))]
            },
        )
    }
}

/// The low segments of two vectors, and their high ones.
#[inline(always)]
fn swap_segments(a: __m256i, b: __m256i) -> [__m256i; 2] {
    let (lows, highs) = (_mm256_permute2x128_si256::<0x20>, _mm256_permute2x128_si256::<0x31>);
    [avx!(lows(a, b)), avx!(highs(a, b))]
}

#[inline(always)]
pub(super) const fn from_bytes(bytes: [u8; 32]) -> __m256i {
    // SAFETY: both types are 32 bytes of any value.
    unsafe { transmute(bytes) }
}

#[inline(always)]
pub(super) fn to_bytes(vector: __m256i) -> [u8; 32] {
    // SAFETY: both types are 32 bytes of any value.
    unsafe { transmute(vector) }
}
