//! Turns a packed value of 768 bits for each lane into 768 planes, and back.
//!
//! ```text
//!              bit 0  bit 1 ... bit 767                lane 0  lane 1 ...
//! packed 0       a      b                  plane 0       a       c
//! packed 1       c      d           <=>    plane 1       b       d
//! ```
//!
//! Each way takes two steps: one moves bits within 8 x 8 squares, and the other whole bytes.

// Rows and groups are coordinates into several arrays at once.
#![allow(clippy::needless_range_loop)]

use super::vector::{Lanes, SEGMENT, SELECT, each, kernel};

pub const BITS: usize = 768;

/// The bits of one lane, side by side.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Packed(pub [u8; BITS / 8]);

impl Packed {
    pub const ZERO: Self = Self([0; BITS / 8]);
}

/// The planes that 16 bytes of every packed value turn into. The parts go in pairs, since a CPU
/// stores 32 bytes as quickly as 16.
type Part<L> = [[L; 8]; 16];

pub struct Transposer<L> {
    /// A value for each lane.
    pub packed: Vec<Packed>,
    /// A pair of parts between the two steps.
    halfway: [Part<L>; 2],
}

impl<L: Lanes> Transposer<L> {
    pub fn new() -> Self {
        Self { packed: vec![Packed::ZERO; L::COUNT], halfway: [[[L::NONE; 8]; 16]; 2] }
    }

    /// Replaces the bits of some `lanes` by their packed values.
    pub fn load(&mut self, planes: &mut [L; BITS], lanes: L) {
        kernel!(L, {
            let Self { packed, halfway } = self;
            let packed = packed[..L::COUNT].as_chunks::<8>().0.as_chunks::<{ SEGMENT / 8 }>().0;
            let parts = planes.as_chunks_mut::<8>().0.as_chunks_mut::<16>().0;
            for (index, parts) in parts.chunks_mut(2).enumerate() {
                for group in 0..16 {
                    let mut rows = [[L::NONE; 8]; 2];
                    for row in 0..8 {
                        [rows[0][row], rows[1][row]] =
                            L::gather(|segment| packed[segment][group][row].0.as_chunks().0[index]);
                    }
                    transpose_squares::<L, 1>(&mut rows[0]);
                    transpose_squares::<L, 1>(&mut rows[1]);
                    [halfway[0][group], halfway[1][group]] = rows;
                }
                for (part, halfway) in parts.iter_mut().zip(&*halfway) {
                    for bit in 0..8 {
                        let rows = L::transpose_bytes(each(|group| halfway[group][bit]));
                        for group in 0..16 {
                            part[group][bit] = lanes.select(rows[group], part[group][bit]);
                        }
                    }
                }
            }
        });
    }

    /// Packs the bits of every lane.
    pub fn unload(&mut self, planes: &[L; BITS]) {
        kernel!(L, {
            let Self { packed, halfway } = self;
            let packed = packed[..L::COUNT].as_chunks_mut::<8>().0.as_chunks_mut::<{ SEGMENT / 8 }>().0;
            for (index, parts) in planes.as_chunks::<8>().0.as_chunks::<16>().0.chunks(2).enumerate() {
                for (part, halfway) in parts.iter().zip(&mut *halfway) {
                    for bit in 0..8 {
                        let rows = L::transpose_bytes(each(|group| part[group][bit]));
                        for group in 0..16 {
                            halfway[group][bit] = rows[group];
                        }
                    }
                }
                for group in 0..16 {
                    let mut rows = [halfway[0][group], halfway[1][group]];
                    transpose_squares::<L, 1>(&mut rows[0]);
                    transpose_squares::<L, 1>(&mut rows[1]);
                    for row in 0..8 {
                        L::scatter([rows[0][row], rows[1][row]], |segment, bytes| {
                            packed[segment][group][row].0.as_chunks_mut().0[index] = bytes;
                        });
                    }
                }
            }
        });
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
    let low_corners = L::from_words(|_| u64::MAX / ((1 << bits) + 1));
    for pair in 0..4 {
        let upper = pair / SIZE * 2 * SIZE + pair % SIZE;
        let (above, below) = (rows[upper], rows[upper + SIZE]);
        let change = (above.shift_down(bits) ^ below) & low_corners;
        rows[upper] =
            L::fused::<SELECT>([low_corners, above, below.shift_up(bits)], above ^ change.shift_up(bits));
        rows[upper + SIZE] = L::fused::<SELECT>([low_corners, above.shift_down(bits), below], below ^ change);
    }
}

/// [`Lanes::transpose_bytes`] for a CPU that can `zip` the bytes of two vectors. Four perfect shuffles of
/// 256 bytes swap the two halves of their 8-bit positions.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub fn transpose_by_shuffles<L: Lanes>(rows: [L; 16], zip: impl Fn(L, L) -> [L; 2]) -> [L; 16] {
    // Written out, because with a loop the compiler keeps the rows in memory.
    #[inline(always)]
    fn shuffle<L: Lanes>(rows: [L; 16], zip: &impl Fn(L, L) -> [L; 2]) -> [L; 16] {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = rows;
        let pairs = [zip(a, i), zip(b, j), zip(c, k), zip(d, l), zip(e, m), zip(f, n), zip(g, o), zip(h, p)];
        *pairs.as_flattened().first_chunk().expect("8 pairs are 16 rows")
    }
    shuffle(shuffle(shuffle(shuffle(rows, &zip), &zip), &zip), &zip)
}
