//! Arithmetic in every lane at once, built from the bit operators as a circuit would be.

use super::vector::{Lanes, each};

/// Counts up to `N` in every lane: `self.0[n]` holds the lanes with more than `n`.
pub struct Counter<L, const N: usize>([L; N]);

impl<L: Lanes, const N: usize> Counter<L, N> {
    #[inline(always)]
    pub fn of(items: &[L]) -> Self {
        let mut over = [L::NONE; N];
        for &item in items {
            for n in (1..N).rev() {
                over[n] |= over[n - 1] & item;
            }
            over[0] |= item;
        }
        Self(over)
    }

    #[inline(always)]
    pub fn at_least(&self, count: usize) -> L {
        self.0[count - 1]
    }
}

impl<L: Lanes> Counter<L, 2> {
    /// As [`Self::of`], in fewer instructions. Two items of a 3 x 3 square differ in their row or column.
    #[inline(always)]
    pub fn of_nine([a, b, c, d, e, f, g, h, i]: [L; 9]) -> Self {
        let rows = [a | b | c, d | e | f, g | h | i];
        let columns = [a | d | g, b | e | h, c | f | i];
        Self([L::any(rows), L::majority(rows) | L::majority(columns)])
    }
}

/// An unsigned number of `BITS` bits in every lane, lowest bit first.
#[derive(Clone, Copy)]
pub struct Number<L, const BITS: usize>(pub [L; BITS]);

impl<L: Lanes> Number<L, 2> {
    #[inline(always)]
    pub fn count_three([a, b, c]: [L; 3]) -> Self {
        Self([a ^ b ^ c, L::majority([a, b, c])])
    }
}

impl<L: Lanes> Number<L, 4> {
    #[inline(always)]
    pub fn count_nine([a, b, c, d, e, f, g, h, i]: [L; 9]) -> Self {
        let six: Number<L, 3> = Number::count_three([a, b, c]).plus(Number::count_three([d, e, f]));
        six.plus(Number::count_three([g, h, i]))
    }
}

impl<L: Lanes, const BITS: usize> Number<L, BITS> {
    pub const ZERO: Self = Self([L::NONE; BITS]);

    /// The lanes in which the number is `value`.
    #[inline(always)]
    pub fn equals(&self, value: usize) -> L {
        let mut equal = L::ALL;
        for (bit, &plane) in self.0.iter().enumerate() {
            equal &= if value >> bit & 1 == 1 { plane } else { !plane };
        }
        equal
    }

    /// The sum must fit in `SUM` bits.
    #[inline(always)]
    pub fn plus<const OTHER: usize, const SUM: usize>(self, other: Number<L, OTHER>) -> Number<L, SUM> {
        let mut sum = Number::ZERO;
        let mut carry = L::NONE;
        for bit in 0..SUM {
            Number([sum.0[bit], carry]) = Number::count_three([self.bit(bit), other.bit(bit), carry]);
        }
        sum
    }

    /// Takes the greater of the two numbers, and returns the lanes where that is `other`.
    #[inline(always)]
    pub fn raise_to(&mut self, other: Self) -> L {
        let mut greater = L::NONE;
        for (ours, theirs) in self.0.into_iter().zip(other.0) {
            // The borrow of a subtraction.
            greater =
                L::fused::<0b1000_1110>([ours, theirs, greater], !ours & theirs | (!ours | theirs) & greater);
        }
        self.0 = each(|bit| greater.select(other.0[bit], self.0[bit]));
        greater
    }

    #[inline(always)]
    pub fn bit(&self, bit: usize) -> L {
        if bit < BITS { self.0[bit] } else { L::NONE }
    }
}
