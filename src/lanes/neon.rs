//! The portable vector of AArch64: one 128-bit NEON register.
//!
//! Given two integers instead, the compiler would use NEON for only part of the work.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::transpose::transpose_by_shuffles;
use super::vector::{Lanes, SegmentPair, bit_operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Portable(uint64x2_t);

/// One call of a function that needs NEON. Its arguments are plain names, so nothing else can hide
/// in the `unsafe`.
macro_rules! neon {
    ($function:ident($($argument:ident),*)) => {
        // SAFETY: this module is compiled only for targets that always have NEON.
        unsafe { $function($($argument),*) }
    };
}

impl Portable {
    #[inline(always)]
    const fn new(words: [u64; 2]) -> Self {
        // SAFETY: both types are 16 bytes of any value.
        Self(unsafe { transmute::<[u64; 2], uint64x2_t>(words) })
    }

    /// A negative number of bits shifts down.
    #[inline(always)]
    fn shift(self, bits: i64) -> Self {
        let (Self(words), bits) = (self, neon!(vdupq_n_s64(bits)));
        Self(neon!(vshlq_u64(words, bits)))
    }
}

bit_operators!([] Portable, |a, b|
    and: neon!(vandq_u64(a, b)),
    or: neon!(vorrq_u64(a, b)),
    xor: neon!(veorq_u64(a, b))
);

impl Lanes for Portable {
    const COUNT: usize = 128;
    const NONE: Self = Self::new([0; 2]);
    const ALL: Self = Self::new([u64::MAX; 2]);

    #[inline(never)]
    fn kernel<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        Self::new([word(0), word(1)])
    }

    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        // SAFETY: both types are 16 bytes of any value.
        unsafe { transmute::<uint64x2_t, [u64; 2]>(self.0) }.into_iter()
    }

    #[inline(always)]
    fn gather(read: impl Fn(usize) -> SegmentPair) -> [Self; 2] {
        let pair = read(0);
        // SAFETY: both types are 32 bytes of any value.
        unsafe { transmute::<SegmentPair, [Self; 2]>(pair) }
    }

    #[inline(always)]
    fn scatter(pair: [Self; 2], mut write: impl FnMut(usize, SegmentPair)) {
        // SAFETY: both types are 32 bytes of any value.
        write(0, unsafe { transmute::<[Self; 2], SegmentPair>(pair) });
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.shift(bits.into())
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.shift(-i64::from(bits))
    }

    #[inline(always)]
    fn transpose_bytes(rows: [Self; 16]) -> [Self; 16] {
        transpose_by_shuffles(
            rows,
            #[inline(always)]
            |Self(a), Self(b)| {
                let (a, b) = (neon!(vreinterpretq_u8_u64(a)), neon!(vreinterpretq_u8_u64(b)));
                let uint8x16x2_t(low, high) = neon!(vzipq_u8(a, b));
                [Self(neon!(vreinterpretq_u64_u8(low))), Self(neon!(vreinterpretq_u64_u8(high)))]
            },
        )
    }
}
