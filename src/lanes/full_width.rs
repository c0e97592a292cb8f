//! The vector as one 512-bit register of x86-64.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx::{Avx, avx, from_bytes, has_avx512, to_bytes};
use super::transpose::transpose_by_shuffles;
use super::vector::{Lanes, SegmentPair, bit_operators};

/// Twice the lanes take twice the cache, so they pay only where a 512-bit instruction does more in a
/// cycle than 256-bit ones: on Intel and Zen 5, but not on Zen 4, which splits it. No flag says that, so
/// two stand in. Only AMD has SSE4A, and of its CPUs only those from Zen 5 on have VP2INTERSECT.
pub fn is_worthwhile() -> bool {
    has_avx512() && (!is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("avx512vp2intersect"))
}

/// Leaves `lanes` only through `InstructionSet::build`, and only if the CPU has AVX-512.
#[derive(Clone, Copy)]
pub struct FullWidth(__m512i);

impl FullWidth {
    #[inline(always)]
    const fn new(words: [u64; 8]) -> Self {
        // SAFETY: both types are 64 bytes of any value.
        Self(unsafe { transmute::<[u64; 8], __m512i>(words) })
    }

    /// Picks eight of the sixteen words of two vectors.
    #[inline(always)]
    fn pick([Self(a), Self(b)]: [Self; 2], words: [u64; 8]) -> Self {
        let Self(words) = Self::new(words);
        Self(avx!(_mm512_permutex2var_epi64(a, words, b)))
    }

    #[inline(always)]
    fn from_halves(low: [u8; 32], high: [u8; 32]) -> Self {
        let (low, high, insert) = (from_bytes(low), from_bytes(high), _mm512_inserti64x4::<1>);
        let low = avx!(_mm512_castsi256_si512(low));
        Self(avx!(insert(low, high)))
    }

    #[inline(always)]
    fn half<const HALF: i32>(self) -> [u8; 32] {
        let (Self(whole), extract) = (self, _mm512_extracti64x4_epi64::<HALF>);
        to_bytes(avx!(extract(whole)))
    }
}

bit_operators!([] FullWidth, |a, b|
    and: avx!(_mm512_and_si512(a, b)),
    or: avx!(_mm512_or_si512(a, b)),
    xor: avx!(_mm512_xor_si512(a, b))
);

impl Lanes for FullWidth {
    const COUNT: usize = 512;
    const FUSES: bool = true;
    const NONE: Self = Self::new([0; 8]);
    const ALL: Self = Self::new([u64::MAX; 8]);

    #[inline(always)]
    fn kernel<R>(work: impl FnOnce() -> R) -> R {
        Avx::<true>::kernel(work)
    }

    #[inline(always)]
    fn fused<const TABLE: i32>([Self(a), Self(b), Self(c)]: [Self; 3], _: Self) -> Self {
        let look_up = _mm512_ternarylogic_epi64::<TABLE>;
        Self(avx!(look_up(a, b, c)))
    }

    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        Self::new([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)])
    }

    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        // SAFETY: both types are 64 bytes of any value.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }.into_iter()
    }

    #[inline(always)]
    fn gather(read: impl Fn(usize) -> SegmentPair) -> [Self; 2] {
        let pairs = [Self::from_halves(read(0), read(1)), Self::from_halves(read(2), read(3))];
        [Self::pick(pairs, [0, 1, 4, 5, 8, 9, 12, 13]), Self::pick(pairs, [2, 3, 6, 7, 10, 11, 14, 15])]
    }

    #[inline(always)]
    fn scatter(pair: [Self; 2], mut write: impl FnMut(usize, SegmentPair)) {
        let low = Self::pick(pair, [0, 1, 8, 9, 2, 3, 10, 11]);
        let high = Self::pick(pair, [4, 5, 12, 13, 6, 7, 14, 15]);
        write(0, low.half::<0>());
        write(1, low.half::<1>());
        write(2, high.half::<0>());
        write(3, high.half::<1>());
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        let (Self(words), Self(bits)) = (self, Self::new([bits.into(); 8]));
        Self(avx!(_mm512_sllv_epi64(words, bits)))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        let (Self(words), Self(bits)) = (self, Self::new([bits.into(); 8]));
        Self(avx!(_mm512_srlv_epi64(words, bits)))
    }

    #[inline(always)]
    fn transpose_bytes(rows: [Self; 16]) -> [Self; 16] {
        transpose_by_shuffles(
            rows,
            #[inline(always)]
            |Self(a), Self(b)| {
                [Self(avx!(_mm512_unpacklo_epi8(a, b))), Self(avx!(_mm512_unpackhi_epi8(a, b)))]
            },
        )
    }
}
