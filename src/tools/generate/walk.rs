//! A walk from grid to grid, towards puzzles of a shape that thinning seldom reaches.
//!
//! A step drops an orbit of givens if that leaves few solutions. Otherwise it changes a digit or moves
//! an orbit, whichever leaves the fewest. Where a puzzle has to be minimal, the fewest givens that
//! could go decide among unique ones. Only such counts steer it, so it takes the same path
//! on every machine. A seed must give the same puzzles in every release, so the path may never change.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::shape::Shape;
use crate::grid::random::Random;
use crate::grid::{Cell, Grid, Orbit};
use crate::lanes::ones;
use crate::search::{Search, verdict};
use crate::tools::minimize::spare_givens;

/// A walk that has not arrived by now is likely caught among near copies of one grid.
pub const MOST_STEPS: u64 = 200;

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
    /// The givens that could go from a unique puzzle. They are counted only if it has to be minimal.
    pub spare_givens: usize,
}

/// The stops of a walk. A step is taken only when it is asked for.
pub struct Walk<'a> {
    pub search: &'a mut dyn Search,
    shape: &'a Shape,
    random: Random,
    /// The stops that were met but not visited: those of the latest step last, and of those the best.
    ahead: Vec<Stop>,
    met: HashSet<Grid>,
    here: Option<Stop>,
    steps_since_drop: u64,
}

impl Iterator for Walk<'_> {
    type Item = Stop;

    fn next(&mut self) -> Option<Stop> {
        if let Some(here) = self.here {
            self.look_around(here);
        }
        self.here = self.ahead.pop();
        self.here
    }
}

impl<'a> Walk<'a> {
    /// The first stop is the unique puzzle `start`.
    pub fn new(search: &'a mut dyn Search, shape: &'a Shape, start: Grid, random: Random) -> Self {
        let met = [start].into();
        let mut walk =
            Self { search, shape, random, ahead: Vec::new(), met, here: None, steps_since_drop: 0 };
        walk.put_ahead(vec![Stop { grid: start, solutions: 1, spare_givens: 0 }]);
        walk
    }

    fn look_around(&mut self, Stop { grid, solutions, .. }: Stop) {
        self.steps_since_drop += 1;
        if self.meet(self.drops(&grid), IMPATIENCE * self.steps_since_drop) {
            self.steps_since_drop = 0;
        } else {
            let changed = [changed_digits(&grid), self.moves(&grid)].concat();
            self.meet(changed, solutions + SLACK);
        }
    }

    /// Puts ahead the grids that are new and have 1 to `limit` solutions. Are there any?
    fn meet(&mut self, mut grids: Vec<Grid>, limit: u64) -> bool {
        grids.retain(|grid| !self.met.contains(grid));
        self.random.shuffle(&mut grids);
        let counts = verdict::count(self.search, &grids, limit);
        let stops =
            grids.into_iter().zip(counts).map(|(grid, solutions)| Stop { grid, solutions, spare_givens: 0 });
        let is_near = |stop: &Stop| (1..=limit).contains(&stop.solutions) && self.met.insert(stop.grid);
        let stops: Vec<_> = stops.filter(is_near).collect();
        let has_any = !stops.is_empty();
        self.put_ahead(stops);
        has_any
    }

    fn put_ahead(&mut self, mut stops: Vec<Stop>) {
        if self.shape.is_minimal {
            let unique: Vec<_> = stops.iter_mut().filter(|stop| stop.solutions == 1).collect();
            let puzzles: Vec<_> = unique.iter().map(|stop| stop.grid).collect();
            for (stop, spare) in unique.into_iter().zip(spare_givens(self.search, &puzzles)) {
                stop.spare_givens = spare;
            }
        }
        stops.sort_by_key(|stop| Reverse((stop.solutions, stop.spare_givens)));
        self.ahead.append(&mut stops);
    }

    fn drops(&self, grid: &Grid) -> Vec<Grid> {
        if grid.givens() <= self.shape.most_givens() {
            return Vec::new();
        }
        let thinner = self.shape.given_orbits(grid).map(|orbit| grid.without(orbit));
        thinner.filter(|thinner| self.shape.is_within_reach(thinner)).collect()
    }

    /// Random ways to trade a given orbit for a blank one of its size.
    fn moves(&mut self, grid: &Grid) -> Vec<Grid> {
        let mut moved = Vec::new();
        for orbit in self.shape.given_orbits(grid) {
            let is_vacancy = |other: &&Orbit| other.len() == orbit.len() && grid.0[other[0].0] == 0;
            let vacancies: Vec<_> = self.shape.orbits.iter().filter(is_vacancy).collect();
            moved.extend((0..MOVES).filter_map(|_| {
                let mut grid = grid.without(orbit);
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
    let changes = |cell| valid_digits(grid, cell).into_iter().map(move |digit| grid.with(cell, digit));
    grid.given_cells().flat_map(changes).collect()
}

fn valid_digits(grid: &Grid, cell: Cell) -> Vec<u8> {
    ones(grid.valid_digits(cell).into()).map(|bit| bit as u8 + 1).collect()
}
