//! What a vector type has to provide, and the helpers that come with it.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// The lanes in 16 bytes, which is as far as the quick shuffles of a CPU reach.
pub const SEGMENT: usize = 128;

/// The truth table of [`Lanes::select`].
pub const SELECT: i32 = 0b1100_1010;

/// The bytes of one segment in each of two vectors, lowest lane first.
pub type SegmentPair = [u8; 32];

pub trait Lanes:
    'static
    + Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    /// A whole number of segments.
    const COUNT: usize;
    const NONE: Self;
    const ALL: Self;
    /// Whether [`Self::fused`] is one instruction.
    const FUSES: bool = false;

    /// Runs `work` as a function of its own, compiled for this type's instruction set.
    /// That reaches only inlined code, which is why vector code is all `#[inline(always)]`.
    fn kernel<R>(work: impl FnOnce() -> R) -> R;

    /// Asks for the 64-bit words in rising order.
    fn from_words(word: impl FnMut(usize) -> u64) -> Self;
    fn words(self) -> impl Iterator<Item = u64>;

    /// Makes two vectors of what `read` gives for each segment.
    fn gather(read: impl Fn(usize) -> SegmentPair) -> [Self; 2];
    /// Takes two vectors apart again.
    fn scatter(pair: [Self; 2], write: impl FnMut(usize, SegmentPair));

    /// Shifts each 64-bit word on its own.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;

    /// Transposes a 16 x 16 matrix of bytes in each segment.
    fn transpose_bytes(rows: [Self; 16]) -> [Self; 16];

    /// Returns `result`, which is the function of the three `inputs` that has this truth table. AVX-512
    /// computes any such function in one instruction, but the compiler often takes two.
    #[inline(always)]
    fn fused<const TABLE: i32>(_inputs: [Self; 3], result: Self) -> Self {
        result
    }

    /// The lanes in which at least one of the `items` is set.
    #[inline(always)]
    fn any<const N: usize>(items: [Self; N]) -> Self {
        let mut any = Self::NONE;
        for item in items {
            any |= item;
        }
        any
    }

    /// The lanes in which at least two of the three are set.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        Self::fused::<0b1110_1000>([a, b, c], a & b | (a ^ b) & c)
    }

    /// These lanes, but for the lanes in which both `a` and `b` are set.
    #[inline(always)]
    fn unless_both(self, a: Self, b: Self) -> Self {
        Self::fused::<0b0111_0000>([self, a, b], self & !(a & b))
    }

    /// The lanes below `count`.
    #[inline(always)]
    fn first(count: usize) -> Self {
        Self::from_words(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32))
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.words().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of the first lane that is set.
    #[inline(always)]
    fn lowest(self) -> Option<usize> {
        self.words().enumerate().find_map(|(index, word)| Some(index * 64 + ones(word).next()?))
    }

    /// Takes `chosen` in these lanes, and `otherwise` in the rest.
    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        Self::fused::<SELECT>([self, chosen, otherwise], self & chosen | !self & otherwise)
    }

    /// Leaves each lane set only in the first of the `items` that has it.
    #[inline(always)]
    fn keep_first<'a>(items: impl IntoIterator<Item = &'a mut Self>) {
        let mut seen = Self::NONE;
        for item in items {
            *item &= !seen;
            seen |= *item;
        }
    }

    /// The lanes that are set and whose number passes `test`. They are tested in rising order.
    #[inline(always)]
    fn filter(self, mut test: impl FnMut(usize) -> bool) -> Self {
        let mut words = self.words();
        Self::from_words(|index| {
            let bits = ones(words.next().unwrap_or(0));
            bits.map(|bit| u64::from(test(index * 64 + bit)) << bit).sum()
        })
    }

    /// Calls `visit` with the number of each lane that is set.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.words().enumerate() {
            for bit in ones(word) {
                visit(index * 64 + bit);
            }
        }
    }
}

/// Evaluates `$work` in a [`Lanes::kernel`], and sees that it is inlined there.
macro_rules! kernel {
    ($lanes:ty, $work:expr) => {
        <$lanes>::kernel(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use kernel;

/// The positions of the bits that are set.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}

/// `std::array::from_fn`, but sure to be inlined into a kernel.
#[inline(always)]
pub fn each<L: Lanes, const N: usize>(mut item: impl FnMut(usize) -> L) -> [L; N] {
    let mut items = [L::NONE; N];
    for (index, slot) in items.iter_mut().enumerate() {
        *slot = item(index);
    }
    items
}

/// Implements the bit operators for a vector type, given each as an expression of what two vectors wrap.
macro_rules! bit_operators {
    ([$($generics:tt)*] $vector:ty, |$a:ident, $b:ident| and: $and:expr, or: $or:expr, xor: $xor:expr) => {
        bit_operators!([$($generics)*] $vector, BitAnd::bitand, BitAndAssign::bitand_assign, |$a, $b| $and);
        bit_operators!([$($generics)*] $vector, BitOr::bitor, BitOrAssign::bitor_assign, |$a, $b| $or);
        bit_operators!([$($generics)*] $vector, BitXor::bitxor, BitXorAssign::bitxor_assign, |$a, $b| $xor);
        impl<$($generics)*> std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::ALL
            }
        }
    };
    (
        [$($generics:tt)*] $vector:ty, $op:ident::$method:ident, $assign:ident::$assign_method:ident,
        |$a:ident, $b:ident| $body:expr
    ) => {
        impl<$($generics)*> std::ops::$op for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (Self($a), Self($b)) = (self, other);
                Self($body)
            }
        }
        impl<$($generics)*> std::ops::$assign for $vector {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}
pub(super) use bit_operators;
