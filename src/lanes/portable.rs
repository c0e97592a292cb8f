//! The vector as four integers, which the compiler maps to whatever the target always has.

use super::transpose::transpose_squares;
use super::vector::{Lanes, SegmentPair, bit_operators};

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Portable([u64; 4]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, operator: impl Fn(u64, u64) -> u64) -> Self {
        let word = |index: usize| operator(self.0[index], other.0[index]);
        Self([word(0), word(1), word(2), word(3)])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
}

bit_operators!([] Portable);

impl Lanes for Portable {
    const COUNT: usize = 256;
    const NONE: Self = Self([0; 4]);
    const ALL: Self = Self([u64::MAX; 4]);

    #[inline(never)]
    fn kernel<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3)])
    }

    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }

    #[inline(always)]
    fn gather(read: impl Fn(usize) -> SegmentPair) -> [Self; 2] {
        let word = |segment, index: usize| u64::from_le_bytes(read(segment).as_chunks().0[index]);
        let vector = |start| Self([word(0, start), word(0, start + 1), word(1, start), word(1, start + 1)]);
        [vector(0), vector(2)]
    }

    #[inline(always)]
    fn scatter([Self(a), Self(b)]: [Self; 2], mut write: impl FnMut(usize, SegmentPair)) {
        for (segment, words) in [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]]].into_iter().enumerate() {
            let mut bytes = [0; 32];
            bytes.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
            write(segment, bytes);
        }
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self.zip(self, |word, _| word << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self.zip(self, |word, _| word >> bits)
    }

    #[inline(always)]
    fn transpose_bytes(mut rows: [Self; 16]) -> [Self; 16] {
        for row in 0..8 {
            let (a, b) = (rows[row].0, rows[row + 8].0);
            rows[row] = Self([a[0], b[0], a[2], b[2]]);
            rows[row + 8] = Self([a[1], b[1], a[3], b[3]]);
        }
        for eight in rows.as_chunks_mut().0 {
            transpose_squares::<Self, 8>(eight);
        }
        rows
    }
}
