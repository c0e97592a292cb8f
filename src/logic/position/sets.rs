//! Sets of digits, cells, units and candidates, as bits.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::grid::{Cell, Unit};
use crate::logic::position::bits::{Bits, set_operators};

/// Counted from 0 and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digit(pub usize);

impl Digit {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..9).map(Self)
    }

    /// From a grid's 1 to 9.
    pub fn of(value: u8) -> Self {
        Self(usize::from(value - 1))
    }

    /// As a grid holds it.
    pub fn value(self) -> u8 {
        self.0 as u8 + 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// Which of a unit's nine cells, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub usize);

/// A digit that a cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.cell, self.digit)
    }
}

pub type Digits = Set<Digit>;
pub type Spots = Set<Spot>;
pub type Cells = Set<Cell>;
pub type Units = Set<Unit>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<T: Member>(pub T::Bits);

impl<T: Member> Set<T> {
    pub const EMPTY: Self = Self(T::Bits::ZERO);
    pub const FULL: Self = Self(T::EVERY);

    pub fn of(member: T) -> Self {
        Self(T::Bits::only(member.bit()))
    }

    pub fn with(self, member: T) -> Self {
        self | Self::of(member)
    }

    pub fn without(self, member: T) -> Self {
        self - Self::of(member)
    }

    pub fn contains(self, member: T) -> bool {
        self.meets(Self::of(member))
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == T::Bits::ZERO
    }

    pub fn has_several(self) -> bool {
        self.0.without_lowest() != T::Bits::ZERO
    }

    pub fn len(self) -> usize {
        self.0.count()
    }

    pub fn first(self) -> Option<T> {
        (!self.is_empty()).then(|| T::at(self.0.lowest()))
    }

    /// The member, if there is just one.
    pub fn sole(self) -> Option<T> {
        if self.has_several() { None } else { self.first() }
    }

    /// The members, if there are just two.
    pub fn pair(mut self) -> Option<[T; 2]> {
        Some([self.pop()?, self.sole()?])
    }

    /// Takes out the first member.
    pub fn pop(&mut self) -> Option<T> {
        let first = self.first()?;
        self.0 = self.0.without_lowest();
        Some(first)
    }

    pub fn iter(mut self) -> impl Iterator<Item = T> + Clone {
        std::iter::from_fn(move || self.pop())
    }

    /// The members that pass a test, gathered without a branch on its result.
    pub fn filter(self, test: impl Fn(T) -> bool) -> Self {
        self.iter().fold(Self::EMPTY, |kept, member| {
            kept | if test(member) { Self::of(member) } else { Self::EMPTY }
        })
    }

    /// The union of a set for each member.
    pub fn union<U: Member>(self, set: impl Fn(T) -> Set<U>) -> Set<U> {
        self.iter().fold(Set::EMPTY, |union, member| union | set(member))
    }

    /// What a set for each member have in common.
    pub fn common<U: Member>(self, set: impl Fn(T) -> Set<U>) -> Set<U> {
        self.iter().fold(Set::FULL, |common, member| common & set(member))
    }

    fn combine(self, other: Self, bits: impl Fn(T::Bits, T::Bits) -> T::Bits) -> Self {
        Self(bits(self.0, other.0))
    }
}

set_operators!(Set<T>, T: Member);

impl Spots {
    /// Every subset that is not empty.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let next = move |part: &Self| Some(Self(part.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(Some(Self::EMPTY), next).skip(1).take_while(|part| !part.is_empty())
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// A set of candidates, as a player's pencil marks are: the cells of each digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks([Cells; 9]);

impl Marks {
    pub const EMPTY: Self = Self([Cells::EMPTY; 9]);

    pub fn by_digit(cells: impl Fn(Digit) -> Cells) -> Self {
        Self(std::array::from_fn(|digit| cells(Digit(digit))))
    }

    /// Each of the digits in each of the cells.
    pub fn of(digits: Digits, cells: Cells) -> Self {
        Self::by_digit(|digit| if digits.contains(digit) { cells } else { Cells::EMPTY })
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn cells(&self) -> Cells {
        self.0.iter().fold(Cells::EMPTY, |all, &cells| all | cells)
    }

    /// The cells with at least one digit, with at least two, and so on.
    pub fn cells_with_at_least<const N: usize>(&self) -> [Cells; N] {
        let mut at_least = [Cells::EMPTY; N];
        for places in self.0 {
            for count in (1..N).rev() {
                at_least[count] |= at_least[count - 1] & places;
            }
            at_least[0] |= places;
        }
        at_least
    }

    pub fn digits(&self, cell: Cell) -> Digits {
        Digits::FULL.filter(|digit| self[digit].contains(cell))
    }

    /// The digits that are marked in any cell.
    pub fn all_digits(&self) -> Digits {
        Digits::FULL.filter(|digit| !self[digit].is_empty())
    }

    /// Digit by digit.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        Digit::all().flat_map(|digit| self[digit].iter().map(move |cell| Candidate { cell, digit }))
    }

    fn combine(self, other: Self, bits: impl Fn(u128, u128) -> u128) -> Self {
        Self::by_digit(|digit| self[digit].combine(other[digit], &bits))
    }
}

set_operators!(Marks);

impl From<Candidate> for Marks {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self::of(Set::of(digit), Set::of(cell))
    }
}

impl Index<Digit> for Marks {
    type Output = Cells;

    fn index(&self, digit: Digit) -> &Cells {
        &self.0[digit.0]
    }
}

impl IndexMut<Digit> for Marks {
    fn index_mut(&mut self, digit: Digit) -> &mut Cells {
        &mut self.0[digit.0]
    }
}

/// What a [`Set`] can hold.
pub trait Member: Copy {
    type Bits: Bits;
    const EVERY: Self::Bits;

    fn bit(self) -> usize;
    fn at(bit: usize) -> Self;
}

macro_rules! numbered_member {
    ($member:ident, $bits:ty, $count:literal) => {
        impl Member for $member {
            type Bits = $bits;
            const EVERY: $bits = (1 << $count) - 1;

            fn bit(self) -> usize {
                self.0
            }

            fn at(bit: usize) -> Self {
                Self(bit)
            }
        }
    };
}

numbered_member!(Digit, u16, 9);
numbered_member!(Spot, u16, 9);
numbered_member!(Cell, u128, 81);

/// Boxes come first, where a player looks first.
impl Member for Unit {
    type Bits = u32;
    const EVERY: u32 = (1 << 27) - 1;

    fn bit(self) -> usize {
        match self {
            Self::Box(index) => index,
            Self::Column(index) => 9 + index,
            Self::Row(index) => 18 + index,
        }
    }

    fn at(bit: usize) -> Self {
        match bit {
            ..9 => Self::Box(bit),
            9..18 => Self::Column(bit - 9),
            18.. => Self::Row(bit - 18),
        }
    }
}
