//! Candidates by number, and sets of them: the form in which chains are sought.

use crate::grid::{CELLS, Cell};
use crate::logic::position::bits::set_operators;
use crate::logic::position::{Candidate, Digit, Marks};

pub const VERTICES: usize = 9 * CELLS;
const WORDS: usize = VERTICES.div_ceil(64);

/// A candidate's number: cell by cell in reading order, and in a cell by digit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Vertex(pub u16);

impl Vertex {
    pub fn of(Candidate { cell, digit }: Candidate) -> Self {
        Self((9 * cell.0 + digit.0) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn candidate(self) -> Candidate {
        Candidate { cell: Cell(self.index() / 9), digit: Digit(self.index() % 9) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub struct Vertices([u64; WORDS]);

impl Vertices {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(vertex: Vertex) -> Self {
        Self::from_iter([vertex])
    }

    /// From the nine bits of each cell's digits.
    pub fn by_cell(digits: impl Fn(usize) -> u16) -> Self {
        let mut words = [0; WORDS];
        for cell in 0..CELLS {
            let (word, bits) = (9 * cell / 64, u128::from(digits(cell)) << (9 * cell % 64));
            words[word] |= bits as u64;
            words[(word + 1).min(WORDS - 1)] |= (bits >> 64) as u64;
        }
        Self(words)
    }

    pub const fn insert(&mut self, vertex: Vertex) {
        self.0[vertex.index() / 64] |= 1 << (vertex.0 % 64);
    }

    pub fn contains(&self, vertex: Vertex) -> bool {
        self.0[vertex.index() / 64] >> (vertex.0 % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In ascending order.
    pub fn iter(mut self) -> impl Iterator<Item = Vertex> + Clone {
        // Knowing which words are left saves a branch for each that is empty.
        let mut filled = self.0.iter().rfold(0, |filled, &word| filled << 1 | u32::from(word != 0));
        std::iter::from_fn(move || {
            let index = filled.trailing_zeros();
            let word = self.0.get_mut(index as usize)?;
            let vertex = Vertex((64 * index + word.trailing_zeros()) as u16);
            *word &= *word - 1;
            filled ^= u32::from(*word == 0) << index;
            Some(vertex)
        })
    }

    pub fn words(&self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }

    pub fn marks(self) -> Marks {
        let mut marks = Marks::EMPTY;
        for Candidate { cell, digit } in self.iter().map(Vertex::candidate) {
            marks[digit] = marks[digit].with(cell);
        }
        marks
    }

    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| words(self.0[index], other.0[index])))
    }
}

set_operators!(Vertices);

/// A test of whether some vertices are among the `wanted`, and not all in an earlier test.
pub fn news_filter(mut wanted: Vertices) -> impl FnMut(Vertices) -> bool {
    move |vertices| {
        let is_news = !(vertices & wanted).is_empty();
        wanted = wanted - vertices;
        is_news
    }
}

impl FromIterator<Vertex> for Vertices {
    fn from_iter<I: IntoIterator<Item = Vertex>>(vertices: I) -> Self {
        let mut set = Self::EMPTY;
        vertices.into_iter().for_each(|vertex| set.insert(vertex));
        set
    }
}
