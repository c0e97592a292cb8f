//! The unique puzzles that are reached by taking givens out of a grid and putting others in.
//!
//! The work is cut into stems: grids that lack only the last given that is to be put in. Every solution
//! of a stem is a witness for each of its 81 candidates, and a candidate with two witnesses cannot make
//! a unique puzzle. So most candidates of a stem need never be asked about.

use std::array::from_fn;

use crate::grid::{CELLS, Cell, Grid, PencilMarks};
use crate::lanes::ones;
use crate::search::{Quota, Search};
use crate::tools::minimize::are_minimal;

/// A stem is first asked for so many solutions. If it has fewer, they settle all its candidates.
const FIRST_SOLUTIONS: u64 = 16;

/// Each round asks about every so-manyth cell that is in doubt, and spares the later rounds questions.
const STRIDES: [usize; 5] = [16, 8, 4, 2, 1];

/// How a neighbour differs from its source.
#[derive(Clone, Copy)]
pub struct Distance {
    pub remove: usize,
    pub add: usize,
    /// Digits go only where givens were taken out. Then as many must be added as removed.
    pub keeps_cells: bool,
}

/// A grid on the way to some neighbours. Each neighbour of a source comes from just one of its stems.
#[derive(Clone, Copy)]
pub struct Stem {
    grid: Grid,
    /// The digits that each cell may get as the last given. With `None`, the grid itself is the neighbour.
    additions: Option<PencilMarks>,
}

impl Distance {
    /// A given that is taken out may be put back, so the stems of nearer neighbours come first.
    pub fn stems(self, source: Grid) -> impl Iterator<Item = Stem> {
        let nearer = move |back| Self { remove: self.remove - back, add: self.add - back, ..self };
        let distances = (0..=self.remove.min(self.add)).rev().map(nearer);
        distances.filter(|distance| distance.remove + distance.add > 0).flat_map(move |distance| {
            let grids = removals(&source, distance.remove, 0);
            grids.into_iter().flat_map(move |grid| distance.stems_of(grid, &source))
        })
    }

    /// The stems of a `grid` that is left of the `source` after a removal.
    fn stems_of(self, grid: Grid, source: &Grid) -> Vec<Stem> {
        if self.add == 0 {
            return vec![Stem { grid, additions: None }];
        }
        let (valid, former) = (grid.candidates(), source.bits());
        let is_open = |cell: usize| grid.0[cell] == 0 && (source.0[cell] != 0 || !self.keeps_cells);
        let additions =
            PencilMarks(from_fn(|cell| if is_open(cell) { valid.0[cell] & !former[cell] } else { 0 }));
        if self.add == 1 {
            return vec![Stem { grid, additions: Some(additions) }];
        }
        // The last given goes into a later cell than the first.
        let with_first = |(cell, digit): (Cell, u8)| {
            let mut later = additions;
            later.0[..=cell.0].fill(0);
            Stem { grid: grid.with(cell, digit), additions: Some(later) }
        };
        candidates(additions).map(with_first).collect()
    }
}

/// Every way to take out so many givens, from the cell `first` on.
fn removals(grid: &Grid, count: usize, first: usize) -> Vec<Grid> {
    if count == 0 {
        return vec![*grid];
    }
    let givens = grid.given_cells().filter(|cell| cell.0 >= first);
    givens.flat_map(|cell| removals(&grid.with(cell, 0), count - 1, cell.0 + 1)).collect()
}

fn candidates(marks: PencilMarks) -> impl Iterator<Item = (Cell, u8)> {
    Cell::all().flat_map(move |cell| ones(marks.0[cell.0].into()).map(move |bit| (cell, bit as u8 + 1)))
}

/// The neighbours that come from the `stems`, each with the index of its stem.
pub fn neighbors(search: &mut dyn Search, stems: &[Stem], must_be_minimal: bool) -> Vec<(usize, Grid)> {
    let mut witnesses: Vec<_> = stems.iter().map(Witnesses::new).collect();
    let grids: Vec<_> = stems.iter().map(|stem| stem.grid).collect();
    let quota = Quota { count: FIRST_SOLUTIONS, keep: FIRST_SOLUTIONS };
    let counts = search.count(&(&grids).into(), quota, &mut |stem, solution| witnesses[stem].add(solution));
    for (witnesses, &count) in witnesses.iter_mut().zip(&counts) {
        if count < FIRST_SOLUTIONS {
            witnesses.in_doubt.0.fill(0);
        }
    }
    for stride in STRIDES {
        ask_round(search, stems, &mut witnesses, stride);
    }

    let mut found = Vec::new();
    for (index, (stem, witnesses)) in stems.iter().zip(&witnesses).enumerate() {
        if let Some(additions) = stem.additions {
            let unique = candidates(witnesses.with_one(additions));
            found.extend(unique.map(|(cell, digit)| (index, stem.grid.with(cell, digit))));
        } else if counts[index] == 1 {
            found.push((index, stem.grid));
        }
    }
    if must_be_minimal {
        let puzzles = Vec::from_iter(found.iter().map(|&(_, puzzle)| puzzle));
        let mut is_minimal = are_minimal(search, &puzzles, |_| true).into_iter();
        found.retain(|_| is_minimal.next() == Some(true));
    }
    found
}

/// Looks for two solutions with each candidate that is in doubt, in some of the cells of each stem.
fn ask_round(search: &mut dyn Search, stems: &[Stem], witnesses: &mut [Witnesses], stride: usize) {
    let mut owners = Vec::new();
    let mut puzzles = Vec::new();
    for (index, (stem, Witnesses { in_doubt, .. })) in stems.iter().zip(&mut *witnesses).enumerate() {
        let cells = in_doubt.0.iter_mut().zip(Cell::all()).filter(|(digits, _)| **digits != 0);
        for (digits, cell) in cells.step_by(stride) {
            for bit in ones(std::mem::take(digits).into()) {
                owners.push(index);
                puzzles.push(stem.grid.with(cell, bit as u8 + 1));
            }
        }
    }
    let mut add = |puzzle: usize, solution: &Grid| witnesses[owners[puzzle]].add(solution);
    search.count(&(&puzzles).into(), Quota { count: 2, keep: 2 }, &mut add);
}

/// What the known solutions of a stem say of its candidates.
struct Witnesses {
    solutions: Vec<Grid>,
    /// The candidates that are in at least one known solution, and the candidates that are in two.
    once: PencilMarks,
    twice: PencilMarks,
    /// The additions that have fewer than two known solutions, and have not been asked about.
    in_doubt: PencilMarks,
}

impl Witnesses {
    fn new(stem: &Stem) -> Self {
        let none = PencilMarks([0; CELLS]);
        Self { solutions: Vec::new(), once: none, twice: none, in_doubt: stem.additions.unwrap_or(none) }
    }

    /// Several questions may lead to the same solution, which counts once.
    fn add(&mut self, solution: &Grid) {
        let bits = solution.bits();
        let unseen = bits.iter().zip(&self.once.0).fold(0, |unseen, (bit, once)| unseen | bit & !once);
        if unseen == 0 && self.solutions.contains(solution) {
            return;
        }
        self.solutions.push(*solution);
        for (cell, bit) in bits.into_iter().enumerate() {
            self.twice.0[cell] |= self.once.0[cell] & bit;
            self.once.0[cell] |= bit;
            self.in_doubt.0[cell] &= !self.twice.0[cell];
        }
    }

    /// The `additions` that are in just one known solution.
    fn with_one(&self, additions: PencilMarks) -> PencilMarks {
        PencilMarks(from_fn(|cell| additions.0[cell] & self.once.0[cell] & !self.twice.0[cell]))
    }
}
