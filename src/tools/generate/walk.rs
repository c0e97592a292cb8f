//! A walk from grid to grid, towards puzzles of a shape that thinning seldom reaches.
//!
//! A step drops an orbit of givens if that leaves few solutions. Otherwise it changes a digit or moves
//! an orbit, whichever leaves the fewest. Only counts of solutions steer it, so it takes the same path
//! on every machine. A seed must give the same puzzles in every release, so the path may never change.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::shape::Shape;
use crate::grid::symmetry::Orbit;
use crate::grid::{Cell, Grid};
use crate::search::{Search, verdict};
use crate::tools::random::Random;

/// A walk that has not arrived by now is likely caught among near copies of one grid.
const MOST_STEPS: usize = 200;

/// A drop may leave this many solutions for each step since the last one. The longer a walk finds no
/// good drop, the worse a one it takes.
const IMPATIENCE: u64 = 3;

/// A change may add this many solutions, which lets a walk out of a hollow.
const SLACK: u64 = 5;

/// How many moves a step tries for each orbit that it could move.
const MOVES: usize = 4;

#[derive(Clone, Copy)]
pub struct Stop {
    pub grid: Grid,
    pub solutions: u64,
}

struct Walk<'a> {
    search: &'a mut dyn Search,
    shape: &'a Shape,
    random: Random,
    /// The stops that were met but not visited: those of the latest step last, and of those the best.
    ahead: Vec<Stop>,
    met: HashSet<Grid>,
    steps_since_drop: u64,
}

/// The stops of a walk, from the unique puzzle `start` on. A step is taken only when it is asked for.
pub fn stops<'a>(
    search: &'a mut dyn Search,
    shape: &'a Shape,
    start: Grid,
    random: Random,
) -> impl Iterator<Item = Stop> {
    let mut walk =
        Walk { search, shape, random, ahead: Vec::new(), met: [start].into(), steps_since_drop: 0 };
    let mut here = Stop { grid: start, solutions: 1 };
    (0..MOST_STEPS).map_while(move |step| {
        if step > 0 {
            here = walk.step(here)?;
        }
        Some(here)
    })
}

impl Walk<'_> {
    fn step(&mut self, Stop { grid, solutions }: Stop) -> Option<Stop> {
        self.steps_since_drop += 1;
        if self.meet(self.drops(&grid), IMPATIENCE * self.steps_since_drop) {
            self.steps_since_drop = 0;
        } else {
            let changed = [changed_digits(&grid), self.moves(&grid)].concat();
            self.meet(changed, solutions + SLACK);
        }
        self.ahead.pop()
    }

    /// Puts ahead those of the grids that are new and have 1 to `limit` solutions. Are there any?
    fn meet(&mut self, mut grids: Vec<Grid>, limit: u64) -> bool {
        grids.retain(|grid| !self.met.contains(grid));
        self.random.shuffle(&mut grids);
        let counts = verdict::count(self.search, &grids, limit);
        let known = self.ahead.len();
        let stops = grids.into_iter().zip(counts).map(|(grid, solutions)| Stop { grid, solutions });
        self.ahead
            .extend(stops.filter(|stop| (1..=limit).contains(&stop.solutions) && self.met.insert(stop.grid)));
        self.ahead[known..].sort_by_key(|stop| Reverse(stop.solutions));
        self.ahead.len() > known
    }

    fn drops(&self, grid: &Grid) -> Vec<Grid> {
        if grid.givens() <= self.shape.most_givens() {
            return Vec::new();
        }
        let thinner = self.shape.given_orbits(grid).map(|orbit| without(grid, orbit));
        thinner.filter(|thinner| self.shape.is_within_reach(thinner)).collect()
    }

    /// Random ways to trade a given orbit for a blank one of its size.
    fn moves(&mut self, grid: &Grid) -> Vec<Grid> {
        let mut moved = Vec::new();
        for orbit in self.shape.given_orbits(grid) {
            let is_vacancy = |other: &&Orbit| other.len() == orbit.len() && grid.0[other[0].0] == 0;
            let vacancies: Vec<_> = self.shape.orbits().iter().filter(is_vacancy).collect();
            moved.extend((0..MOVES).filter_map(|_| {
                let mut grid = without(grid, orbit);
                for &cell in *self.random.pick(&vacancies)? {
                    grid.0[cell.0] = *self.random.pick(&valid_digits(&grid, cell))?;
                }
                Some(grid)
            }));
        }
        moved
    }
}

/// Every way to give one given another digit.
fn changed_digits(grid: &Grid) -> Vec<Grid> {
    let mut changed = Vec::new();
    for cell in Cell::all().filter(|cell| grid.0[cell.0] != 0) {
        for digit in valid_digits(grid, cell) {
            let mut other = *grid;
            other.0[cell.0] = digit;
            changed.push(other);
        }
    }
    changed
}

/// Those that none of the cell's units holds.
fn valid_digits(grid: &Grid, cell: Cell) -> Vec<u8> {
    let cells = cell.units().map(|unit| unit.cells());
    let held = cells.as_flattened().iter().fold(0_u16, |held, cell| held | 1 << grid.0[cell.0]);
    (1..=9).filter(|digit| held >> digit & 1 == 0).collect()
}

fn without(grid: &Grid, orbit: &Orbit) -> Grid {
    let mut rest = *grid;
    orbit.iter().for_each(|cell| rest.0[cell.0] = 0);
    rest
}
