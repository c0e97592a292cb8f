//! The vector as four integers, which the compiler maps to whatever the target always has.

use super::transpose::transpose_squares;
use super::vector::{Halves, Lanes, bit_operators};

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
    const NONE: Self = Self([0; 4]);
    const ALL: Self = Self([u64::MAX; 4]);

    #[inline(never)]
    fn kernel<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn from_halves(halves: Halves) -> Self {
        let [low, high] = halves.map(u128::from_le_bytes);
        Self([low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64])
    }

    #[inline(always)]
    fn halves(self) -> Halves {
        let [a, b, c, d] = self.0.map(u128::from);
        [(a | b << 64).to_le_bytes(), (c | d << 64).to_le_bytes()]
    }

    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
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
