//! How long an argument is, and what the scale charges for that.

use std::iter::Sum;
use std::ops::Add;

use crate::logic::step::Rating;

/// The number of claims in an argument, each that a candidate is true or that it is false.
///
/// A chain moves in hops: a true candidate rules out a rival, which forces that one's partner. So
/// a hop is two claims.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(pub u32);

impl Length {
    pub const ZERO: Self = Self(0);
    pub const CLAIM: Self = Self(1);
    pub const ENDLESS: Self = Self(u32::MAX);

    pub fn of(claims: usize) -> Self {
        Self(claims as u32)
    }

    /// A true candidate, so many hops, and the rival that the last one rules out. A chain that
    /// starts from a false candidate has one claim more, and so has one that ends in a true one.
    pub fn of_chain(hops: usize) -> Self {
        Self::of(1 + 2 * hops + 1)
    }

    /// The last hop ends in the first claim, which counts once.
    pub fn of_cycle(hops: usize) -> Self {
        Self::of(2 * hops)
    }

    /// The rating of an argument this long, if the shortest of its kind rate `base`: nothing more
    /// for six claims, and then a tenth for each growth by about 40%.
    pub fn rating(self, base: Rating) -> Rating {
        // The first and the last claim are free. The limits for the rest are 4, 6, 8, 12, 16, 24...
        let charged = u64::from(self.0.saturating_sub(2));
        let limit = |passed: usize| [4, 6][passed % 2] << (passed / 2);
        base.plus((0..).take_while(|&passed| charged > limit(passed)).count())
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}
