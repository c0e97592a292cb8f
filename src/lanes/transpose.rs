//! Turns 256 packed values of 768 bits into 768 planes of 256 lanes, and back.
//!
//! ```text
//!              bit 0  bit 1 ... bit 767                lane 0  lane 1 ... lane 255
//! packed 0       a      b                  plane 0       a       c
//! packed 1       c      d           <=>    plane 1       b       d
//! ```
//!
//! Each way takes two steps: whole bytes move first, then the bits within 8 x 8 squares.

use super::vector::{LANES, Lanes, each};

pub const BITS: usize = 768;

/// The bits of one lane, side by side.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Packed(pub [u8; BITS / 8]);

impl Packed {
    pub const ZERO: Self = Self([0; BITS / 8]);
}

/// The planes that 16 bytes of every packed value turn into.
type Part<L> = [[L; 8]; 16];

pub fn to_planes<L: Lanes>(packed: &[Packed; LANES], planes: &mut [L; BITS]) {
    let parts: &mut [Part<L>] = planes.as_chunks_mut().0.as_chunks_mut().0;
    L::kernel(
        #[inline(always)]
        || {
            for group in 0..16 {
                for (index, part) in parts.iter_mut().enumerate() {
                    let half = |lane: usize| packed[8 * group + lane].0.as_chunks().0[index];
                    let mut rows = each(|row| L::from_halves([half(row), half(128 + row)]));
                    transpose_squares::<L, 1>(&mut rows);
                    part[group] = rows;
                }
            }
            transpose_bytes(parts);
        },
    );
}

/// Leaves the planes scrambled.
pub fn to_packed<L: Lanes>(planes: &mut [L; BITS], packed: &mut [Packed; LANES]) {
    let parts: &mut [Part<L>] = planes.as_chunks_mut().0.as_chunks_mut().0;
    L::kernel(
        #[inline(always)]
        || {
            transpose_bytes(parts);
            for group in 0..16 {
                for (index, part) in parts.iter().enumerate() {
                    let mut rows = part[group];
                    transpose_squares::<L, 1>(&mut rows);
                    for (row, bits) in rows.iter().enumerate() {
                        let [low, high] = bits.halves();
                        packed[8 * group + row].0.as_chunks_mut().0[index] = low;
                        packed[128 + 8 * group + row].0.as_chunks_mut().0[index] = high;
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn transpose_bytes<L: Lanes>(parts: &mut [Part<L>]) {
    for part in parts {
        for bit in 0..8 {
            let rows = L::transpose_bytes(each(|group| part[group][bit]));
            for (group, row) in part.iter_mut().zip(&rows) {
                group[bit] = *row;
            }
        }
    }
}

/// Transposes every 8 x 8 square of `WIDTH`-bit items in eight vectors.
#[inline(always)]
pub(super) fn transpose_squares<L: Lanes, const WIDTH: u32>(rows: &mut [L; 8]) {
    swap_corners::<L, WIDTH, 1>(rows);
    swap_corners::<L, WIDTH, 2>(rows);
    swap_corners::<L, WIDTH, 4>(rows);
}

/// In every square with sides of twice `SIZE`, swaps the two corners off the diagonal.
#[inline(always)]
fn swap_corners<L: Lanes, const WIDTH: u32, const SIZE: usize>(rows: &mut [L; 8]) {
    let bits = WIDTH * SIZE as u32;
    let low_corners = L::from_words([u64::MAX / ((1 << bits) + 1); 4]);
    for pair in 0..4 {
        let upper = pair / SIZE * 2 * SIZE + pair % SIZE;
        let change = (rows[upper].shift_down(bits) ^ rows[upper + SIZE]) & low_corners;
        rows[upper] = rows[upper] ^ change.shift_up(bits);
        rows[upper + SIZE] = rows[upper + SIZE] ^ change;
    }
}
