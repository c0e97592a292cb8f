//! The candidates of a position, numbered, and the links along which chains run.
//!
//! A true candidate makes its rivals false: the others of its four choices, which are its cell and
//! its digit in its box, row and column. A false candidate makes its partners true: the other one
//! of each choice that has only two.

use crate::grid::{CELLS, Cell, Unit};
use crate::lanes::ones;
use crate::logic::explainer::chains::vertices::{VERTICES, Vertex, Vertices};
use crate::logic::position::bits::Bits;
use crate::logic::position::{Cells, Digit, Member, Position, Set, Spot, Spots};
use crate::logic::step::{Choice, Consequence, Effect, Supposition};

/// The cells, and then each digit of each box, column and row.
const CHOICES: usize = CELLS + 27 * 9;

/// The number of a choice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChoiceId(pub u16);

impl ChoiceId {
    pub fn choice(self) -> Choice {
        match self.side() {
            Side::Cell => Choice::Cell(Cell(self.0.into())),
            _ => Choice::Unit(self.unit(), self.digit()),
        }
    }

    /// The unit of a choice that is not a cell.
    pub fn unit(self) -> Unit {
        Unit::at((usize::from(self.0) - CELLS) / 9)
    }

    /// The digit of a choice that is not a cell.
    pub fn digit(self) -> Digit {
        Digit(usize::from(self.0) % 9)
    }

    pub fn side(self) -> Side {
        [Side::Cell, Side::Box, Side::Column, Side::Row][usize::from(self.0) / CELLS]
    }

    /// One of its nine candidates, counted from 0.
    fn member(self, spot: usize) -> Vertex {
        TABLES.members[usize::from(self.0)][spot % 16]
    }

    /// All nine candidates, whether they are still there or not.
    pub fn members(self) -> &'static Vertices {
        &TABLES.member_sets[usize::from(self.0)]
    }
}

/// Which of a candidate's four choices, in the order in which chains try them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Cell,
    Box,
    Row,
    Column,
}

/// Some of the sides. It has 16 bits for each, as the spots of four choices do when side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sides(u64);

impl Sides {
    pub const ALL: Self = Self(u64::MAX);
    pub const NONE: Self = Self(0);
    pub const CELL: Self = Self(0xffff);
    pub const UNITS: Self = Self(!0xffff);

    pub fn has(self, side: Side) -> bool {
        self.0 >> (16 * side as usize) & 1 == 1
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Cell, Self::Box, Self::Row, Self::Column];
}

impl Vertex {
    pub fn choice(self, side: Side) -> ChoiceId {
        TABLES.memberships[self.index()].choices[side as usize]
    }

    pub fn choices(self) -> [ChoiceId; 4] {
        TABLES.memberships[self.index()].choices
    }

    /// All 28 rivals, whether they are still there or not.
    pub fn rivals(self) -> &'static Vertices {
        &TABLES.rivals[self.index()]
    }
}

/// One step of a chain: to a vertex, within the choice on one of its sides. The links from one
/// vertex are tried in ascending order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge(u16);

impl Edge {
    pub fn new(side: Side, to: Vertex) -> Self {
        Self((side as u16) << 10 | to.0)
    }

    /// On the first side that the two share, if they are rivals.
    pub fn between(from: Vertex, to: Vertex) -> Option<Self> {
        let side = Side::ALL.into_iter().find(|&side| from.choice(side) == to.choice(side))?;
        (from != to).then(|| Self::new(side, to))
    }

    pub fn to(self) -> Vertex {
        Vertex(self.0 % 1024)
    }

    pub fn choice(self) -> ChoiceId {
        self.to().choice(Side::ALL[usize::from(self.0 >> 10) % 4])
    }

    /// That its vertex is true, as the last of its choice.
    pub fn consequence(self) -> Consequence {
        Consequence::Forced(self.to().candidate(), self.choice().choice())
    }
}

/// A statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim(u16);

impl Claim {
    pub const COUNT: usize = 2 * VERTICES;

    pub fn new(vertex: Vertex, is_true: bool) -> Self {
        Self(2 * vertex.0 + u16::from(is_true))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn vertex(self) -> Vertex {
        Vertex(self.0 / 2)
    }

    pub fn is_true(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn supposed(self, consequences: Vec<Consequence>) -> Supposition {
        Supposition { candidate: self.vertex().candidate(), is_true: self.is_true(), consequences }
    }

    /// What to do once the claim is proved.
    pub fn effect(self) -> Effect {
        let candidate = self.vertex().candidate();
        if self.is_true() { Effect::Place(candidate) } else { Effect::Remove(candidate.into()) }
    }

    /// What the claim rules out in its own cell.
    pub fn denies(self) -> Vertices {
        let own = Vertices::of(self.vertex());
        if self.is_true() { *self.vertex().choice(Side::Cell).members() - own } else { own }
    }
}

/// By choice: a bit for each of its members that is still there.
#[derive(Clone)]
pub struct Graph([u16; CHOICES]);

impl Graph {
    pub const EMPTY: Self = Self([0; CHOICES]);

    pub fn new(position: &Position) -> Self {
        let mut graph = Self::EMPTY;
        let (cells, units) = graph.0.split_at_mut(CELLS);
        cells.iter_mut().zip(Cell::all()).for_each(|(spots, cell)| *spots = position.digits(cell).0);
        for (bit, spots) in units.chunks_exact_mut(9).enumerate() {
            spots.copy_from_slice(&position.spots_by_digit(Unit::at(bit)).map(|spots| spots.0));
        }
        graph
    }

    pub fn vertices(&self) -> Vertices {
        Vertices::by_cell(|cell| self.0[cell])
    }

    pub fn spots(&self, choice: ChoiceId) -> Spots {
        Set(self.0[usize::from(choice.0)])
    }

    /// The choices that have a member.
    pub fn choices(&self) -> impl Iterator<Item = ChoiceId> {
        (0..CHOICES as u16).map(ChoiceId).filter(|&choice| !self.spots(choice).is_empty())
    }

    pub fn members(&self, choice: ChoiceId) -> impl Iterator<Item = Vertex> + Clone + use<> {
        self.spots(choice).iter().map(move |Spot(spot)| choice.member(spot))
    }

    /// The choice must have a member.
    pub fn first_member(&self, choice: ChoiceId) -> Vertex {
        choice.member(self.spots(choice).0.lowest())
    }

    /// Whether the vertex's cell has three candidates or more.
    pub fn is_in_wide_cell(&self, vertex: Vertex) -> bool {
        self.size(vertex.choice(Side::Cell)) > 2
    }

    /// The choices on one side whose spots pass a test, which is made for all at once.
    pub fn choices_where<T: Fn(Spots) -> bool>(
        &self,
        side: Side,
        test: T,
    ) -> impl Iterator<Item = ChoiceId> + use<T> {
        let first = CELLS * [0, 1, 3, 2][side as usize];
        let mut flags = [0; CELLS.next_multiple_of(8)];
        flags
            .iter_mut()
            .zip(&self.0[first..first + CELLS])
            .for_each(|(flag, &spots)| *flag = u8::from(test(Set(spots))));
        // The product gathers the lowest bits of eight bytes in its highest byte.
        let packed = |&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let passed: Cells =
            Set(flags.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | u128::from(packed(eight))));
        passed.iter().map(move |Cell(index)| ChoiceId((first + index) as u16))
    }

    /// The choices on one side that have just two members.
    pub fn pairs_on(&self, side: Side) -> impl Iterator<Item = ChoiceId> + use<> {
        self.choices_where(side, |Set(spots)| {
            let rest = spots.without_lowest();
            (rest != 0) & (rest.without_lowest() == 0)
        })
    }

    /// The first two members of a choice, which must have two.
    pub fn two_members(&self, choice: ChoiceId) -> [Vertex; 2] {
        let Set(spots) = self.spots(choice);
        [spots, spots.without_lowest()].map(|spots| choice.member(spots.lowest()))
    }

    pub fn size(&self, choice: ChoiceId) -> usize {
        self.spots(choice).len()
    }

    pub fn insert(&mut self, vertex: Vertex) {
        let Membership { choices, spots, .. } = TABLES.memberships[vertex.index()];
        choices.iter().zip(spots).for_each(|(choice, spot)| self.0[usize::from(choice.0)] |= spot);
    }

    pub fn remove(&mut self, vertex: Vertex) {
        let Membership { choices, spots, .. } = TABLES.memberships[vertex.index()];
        choices.iter().zip(spots).for_each(|(choice, spot)| self.0[usize::from(choice.0)] &= !spot);
    }

    /// Each comes once, on the first side that it shares with the vertex.
    pub fn rivals(&self, vertex: Vertex, sides: Sides) -> impl Iterator<Item = Edge> + use<> {
        let membership = &TABLES.memberships[vertex.index()];
        membership.links(self.around(membership) & membership.rivals & sides.0)
    }

    /// One that is a partner both in a box and on a line comes only for the box.
    pub fn partners(&self, vertex: Vertex, sides: Sides) -> impl Iterator<Item = Edge> + use<> {
        const LOWEST: u64 = 0x0001_0001_0001_0001;
        const HIGHEST: u64 = LOWEST << 15;
        let membership = &TABLES.memberships[vertex.index()];
        let others = self.around(membership) & !side_by_side(membership.spots) & sides.0;
        // All four sides at once: the highest bit of each says whether it has several others.
        let has_several = ((others & ((others | HIGHEST) - LOWEST)) + (HIGHEST - LOWEST)) & HIGHEST;
        let alone = others & !(has_several - (has_several >> 15));
        // A rival that a line shares with the box is the box's partner, if the box has one.
        let is_box_paired = (alone >> 16) as u16 != 0;
        membership.links(if is_box_paired { alone & membership.rivals } else { alone })
    }

    fn around(&self, membership: &Membership) -> u64 {
        side_by_side(membership.choices.map(|choice| self.spots(choice).0))
    }
}

fn side_by_side(spots: [u16; 4]) -> u64 {
    spots.iter().rfold(0, |all, &spots| all << 16 | u64::from(spots))
}

/// Where a vertex stands in its choices.
#[derive(Clone, Copy)]
struct Membership {
    choices: [ChoiceId; 4],
    /// Its bit in each.
    spots: [u16; 4],
    /// The bits of its rivals, side by side. Those in the box are left out of the lines.
    rivals: u64,
}

impl Membership {
    fn links(&'static self, spots: u64) -> impl Iterator<Item = Edge> {
        ones(spots).map(|bit| Edge::new(Side::ALL[bit / 16], self.choices[bit / 16].member(bit)))
    }
}

struct GraphTables {
    memberships: [Membership; VERTICES],
    members: [[Vertex; 16]; CHOICES],
    member_sets: [Vertices; CHOICES],
    rivals: [Vertices; VERTICES],
}

static TABLES: GraphTables = {
    let mut tables = GraphTables {
        memberships: [Membership { choices: [ChoiceId(0); 4], spots: [0; 4], rivals: 0 }; VERTICES],
        members: [[Vertex(0); 16]; CHOICES],
        member_sets: [Vertices::EMPTY; CHOICES],
        rivals: [Vertices::EMPTY; VERTICES],
    };
    let mut index = 0;
    while index < 4 * VERTICES {
        let (vertex, side) = (index / 4, index % 4);
        let (row, column, digit) = (vertex / 81, vertex / 9 % 9, vertex % 9);
        let (choice, spot, in_box) = [
            (vertex / 9, digit, 0),
            (CELLS + 9 * (row / 3 * 3 + column / 3) + digit, row % 3 * 3 + column % 3, 0),
            (3 * CELLS + 9 * row + digit, column, 7 << (column / 3 * 3)),
            (2 * CELLS + 9 * column + digit, row, 7 << (row / 3 * 3)),
        ][side];
        let membership = &mut tables.memberships[vertex];
        membership.choices[side] = ChoiceId(choice as u16);
        membership.spots[side] = 1 << spot;
        membership.rivals |= (0x1ff & !(1 << spot | in_box)) << (16 * side);
        tables.members[choice][spot] = Vertex(vertex as u16);
        tables.member_sets[choice].insert(Vertex(vertex as u16));
        index += 1;
    }
    while index > 0 {
        index -= 1;
        let (vertex, mut spot) = (index / 4, 0);
        while spot < 9 {
            let member = tables.members[tables.memberships[vertex].choices[index % 4].0 as usize][spot];
            if member.index() != vertex {
                tables.rivals[vertex].insert(member);
            }
            spot += 1;
        }
    }
    tables
};
