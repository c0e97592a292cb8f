//! Where the givens of a puzzle may stand, and how many there are to be.

use std::ops::RangeInclusive;

use thiserror::Error;

use crate::grid::random::Random;
use crate::grid::{CELLS, Cell, FEWEST_GIVENS, Grid, Orbit, Symmetry, Unit};

/// A grid that is thinned until no given can go seldom keeps more.
const MOST_AFTER_THINNING: usize = 27;

pub struct Shape {
    /// The sets of cells that may be given or blank. Any other cell is always given.
    pub orbits: Vec<Orbit>,
    givens: Givens,
    /// Thinning alone would seldom reach it.
    pub needs_walk: bool,
    fills_every_unit: bool,
    /// No single given may be one that could go, whatever the orbits.
    pub is_minimal: bool,
}

enum Givens {
    /// As few as thinning leaves, if it stops at this number.
    AtLeast(usize),
    /// In rising order.
    OneOf(Vec<usize>),
}

#[derive(Debug, Error, PartialEq)]
pub enum BadShape {
    #[error("a puzzle with one solution has {FEWEST_GIVENS} givens or more, not {0}")]
    TooFewGivens(usize),
    #[error("{} symmetry allows {} or {} givens, but no number between", .0.name(), .1, .2)]
    BetweenCounts(Symmetry, usize, usize),
    #[error("the pattern leaves {0} and {1} empty, so they could trade places in any solution")]
    TwinLines(Unit, Unit),
    #[error("the pattern leaves {0} empty, which --every-unit forbids")]
    EmptyUnit(Unit),
}

impl Shape {
    pub fn thinned(symmetry: Symmetry, min_givens: usize) -> Self {
        Self::new(symmetry.orbits(), Givens::AtLeast(min_givens), false)
    }

    /// Any of the `counts` of givens that a puzzle of this symmetry may have. They end at 81 or before.
    pub fn counted(symmetry: Symmetry, counts: RangeInclusive<usize>) -> Result<Self, BadShape> {
        let orbits = symmetry.orbits();
        let sums = sizes(orbits.iter());
        let is_possible = |count: &usize| *count >= FEWEST_GIVENS && sums >> count & 1 == 1;
        let possible: Vec<_> = counts.clone().filter(is_possible).collect();
        let Some(&most) = possible.last() else {
            let (below, above) =
                ((0..*counts.start()).rfind(is_possible), (*counts.end()..=CELLS).find(is_possible));
            return Err(match below.zip(above) {
                Some((below, above)) => BadShape::BetweenCounts(symmetry, below, above),
                None => BadShape::TooFewGivens(*counts.end()),
            });
        };
        // Below this, it is quicker to walk than to thin out grid after grid.
        let common = if symmetry == Symmetry::None { 22 } else { 24 };
        Ok(Self::new(orbits, Givens::OneOf(possible), most < common))
    }

    /// Givens just where `pattern` has them.
    pub fn patterned(pattern: &Grid) -> Result<Self, BadShape> {
        if pattern.givens() < FEWEST_GIVENS {
            return Err(BadShape::TooFewGivens(pattern.givens()));
        }
        for line in [Unit::Row, Unit::Column] {
            let empty: Vec<_> = (0..9).filter(|&index| is_empty(line(index), pattern)).collect();
            if let Some(twins) = empty.windows(2).find(|twins| twins[0] / 3 == twins[1] / 3) {
                return Err(BadShape::TwinLines(line(twins[0]), line(twins[1])));
            }
        }
        let blanks = Cell::all().filter(|cell| pattern.0[cell.0] == 0).map(|cell| vec![cell]);
        Ok(Self::new(blanks.collect(), Givens::OneOf(vec![pattern.givens()]), true))
    }

    fn new(orbits: Vec<Orbit>, givens: Givens, needs_walk: bool) -> Self {
        Self { orbits, givens, needs_walk, fills_every_unit: false, is_minimal: false }
    }

    /// This shape, with a given in every row, column and box.
    pub fn in_every_unit(self) -> Result<Self, BadShape> {
        let pattern = Grid([1; CELLS]).without(&self.orbits.concat());
        match Unit::all().find(|&unit| is_empty(unit, &pattern)) {
            Some(unit) if pattern != Grid::EMPTY => Err(BadShape::EmptyUnit(unit)),
            _ => Ok(Self { fills_every_unit: true, ..self }),
        }
    }

    /// This shape, with no given that could go.
    pub fn minimal(self) -> Self {
        let needs_walk = self.needs_walk || self.fewest_givens() > MOST_AFTER_THINNING;
        Self { is_minimal: true, needs_walk, ..self }
    }

    /// Whether a given cannot move to just any cell.
    pub fn ties_cells(&self) -> bool {
        self.orbits.len() < CELLS
    }

    pub fn given_orbits(&self, grid: &Grid) -> impl Iterator<Item = &Orbit> {
        self.orbits.iter().filter(|orbit| grid.0[orbit[0].0] != 0)
    }

    /// Whether dropping orbits could leave the most givens that will do, or they are few enough now.
    pub fn is_within_reach(&self, grid: &Grid) -> bool {
        match grid.givens().checked_sub(self.most_givens()) {
            Some(excess) => sizes(self.given_orbits(grid)) >> excess & 1 == 1,
            None => grid.givens() >= self.fewest_givens(),
        }
    }

    pub fn fewest_givens(&self) -> usize {
        match &self.givens {
            Givens::AtLeast(fewest) => *fewest,
            Givens::OneOf(counts) => counts[0],
        }
    }

    /// A minimal puzzle may have more than this, though never as many as 60.
    pub fn most_givens(&self) -> usize {
        match &self.givens {
            // Thinning can stop short of its limit by an orbit less one cell.
            Givens::AtLeast(fewest) => fewest + self.orbits.iter().map(Vec::len).max().unwrap_or(1) - 1,
            Givens::OneOf(counts) => counts[counts.len() - 1],
        }
    }

    /// The number of givens at which the thinning of one candidate is to stop.
    pub fn draw_givens(&self, random: &mut Random) -> usize {
        match &self.givens {
            Givens::AtLeast(fewest) => *fewest,
            Givens::OneOf(_) if self.is_minimal && !self.needs_walk => 0,
            Givens::OneOf(counts) => counts[random.below(counts.len())],
        }
    }

    /// Whether a puzzle that lacks only whole orbits has this shape.
    pub fn fits(&self, puzzle: &Grid) -> bool {
        let is_counted_right = match &self.givens {
            Givens::AtLeast(_) => true,
            Givens::OneOf(counts) => counts.contains(&puzzle.givens()),
        };
        is_counted_right && !(self.fills_every_unit && Unit::all().any(|unit| is_empty(unit, puzzle)))
    }

    /// Whether every puzzle that thinning leaves has this shape.
    pub fn fits_all(&self) -> bool {
        matches!(self.givens, Givens::AtLeast(_)) && !self.fills_every_unit && !self.is_minimal
    }
}

/// A bit for each number of cells that some of the orbits have together.
fn sizes<'a>(orbits: impl Iterator<Item = &'a Orbit>) -> u128 {
    orbits.fold(1, |sums, orbit| sums | sums << orbit.len())
}

fn is_empty(unit: Unit, grid: &Grid) -> bool {
    unit.cells().iter().all(|cell| grid.0[cell.0] == 0)
}
