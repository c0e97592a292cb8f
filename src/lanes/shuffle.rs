//! The transpose of bytes, for a CPU that can zip the bytes of two vectors.

use super::vector::Lanes;

/// Four perfect shuffles of 256 bytes swap the two halves of their 8-bit positions.
#[inline(always)]
pub fn transpose_by_shuffles<L: Lanes>(rows: [L; 16], zip: impl Fn(L, L) -> [L; 2]) -> [L; 16] {
    shuffle(shuffle(shuffle(shuffle(rows, &zip), &zip), &zip), &zip)
}

/// Written out, because with a loop the compiler keeps the rows in memory.
#[inline(always)]
fn shuffle<L: Lanes>(rows: [L; 16], zip: &impl Fn(L, L) -> [L; 2]) -> [L; 16] {
    let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = rows;
    let pairs = [zip(a, i), zip(b, j), zip(c, k), zip(d, l), zip(e, m), zip(f, n), zip(g, o), zip(h, p)];
    *pairs.as_flattened().first_chunk().expect("8 pairs are 16 rows")
}
