//! The vector as two integers, which the compiler maps to whatever the target always has.

use super::transpose::transpose_squares;
use super::vector::{Lanes, SegmentPair, bit_operators};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u64; 2]);

bit_operators!([] Portable, |a, b|
    and: [a[0] & b[0], a[1] & b[1]],
    or: [a[0] | b[0], a[1] | b[1]],
    xor: [a[0] ^ b[0], a[1] ^ b[1]]
);

impl Lanes for Portable {
    const COUNT: usize = 128;
    const NONE: Self = Self([0; 2]);
    const ALL: Self = Self([u64::MAX; 2]);

    #[inline(never)]
    fn kernel<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        Self([word(0), word(1)])
    }

    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }

    #[inline(always)]
    fn gather(read: impl Fn(usize) -> SegmentPair) -> [Self; 2] {
        let bytes = read(0);
        let word = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        [Self([word(0), word(1)]), Self([word(2), word(3)])]
    }

    #[inline(always)]
    fn scatter([Self([a, b]), Self([c, d])]: [Self; 2], mut write: impl FnMut(usize, SegmentPair)) {
        let words = [a, b, c, d].map(u64::to_le_bytes);
        write(0, *words.as_flattened().first_chunk().expect("4 words are 32 bytes"));
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn transpose_bytes(mut rows: [Self; 16]) -> [Self; 16] {
        for row in 0..8 {
            let (a, b) = (rows[row].0, rows[row + 8].0);
            rows[row] = Self([a[0], b[0]]);
            rows[row + 8] = Self([a[1], b[1]]);
        }
        for eight in rows.as_chunks_mut().0 {
            transpose_squares::<Self, 8>(eight);
        }
        rows
    }
}
