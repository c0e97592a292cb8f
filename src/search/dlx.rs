//! Knuth's Dancing Links on Sudoku's exact-cover form.
//!
//! There are 324 constraints: each cell has a digit, and each row, column and box has each digit.
//! A candidate, a digit in a cell, meets four of them. A solution meets each exactly once.
//!
//! ```text
//! node 0..324   the head of a constraint: a ring `up` and `down` through its candidates,
//!               and a ring `left` and `right` through the constraints still unmet
//! node 324..    four in a row for each candidate
//! ```

use std::ops::ControlFlow;

use crate::grid::{CELLS, Cell, Grid, PencilMarks};
use crate::lanes::ones;
use crate::search::{Keep, Puzzles, Quota, Search, Visit, count_in_turn};

const CONSTRAINTS: usize = 4 * CELLS;
/// The start of the ring of unmet constraints.
const ROOT: usize = CONSTRAINTS;

#[derive(Clone, Copy)]
struct Node {
    up: usize,
    down: usize,
    constraint: usize,
}

#[derive(Clone, Copy)]
struct Head {
    left: usize,
    right: usize,
    candidates: usize,
}

pub struct Dlx {
    nodes: Vec<Node>,
    heads: Vec<Head>,
    grid: Grid,
    guesses: u64,
}

/// The three other nodes of a node's candidate.
fn siblings(node: usize) -> [usize; 3] {
    [1, 2, 3].map(|step| node / 4 * 4 + (node + step) % 4)
}

impl Dlx {
    pub fn new() -> Self {
        let ring = CONSTRAINTS + 1;
        let head = |index| Head { left: (index + ring - 1) % ring, right: (index + 1) % ring, candidates: 9 };
        let mut nodes: Vec<_> =
            (0..CONSTRAINTS).map(|index| Node { up: index, down: index, constraint: index }).collect();
        for cell in Cell::all() {
            let [row, column, block] = cell.units().map(|unit| 9 * unit.index());
            for digit in 0..9 {
                for (kind, index) in
                    [cell.0, row + digit, column + digit, block + digit].into_iter().enumerate()
                {
                    let constraint = kind * CELLS + index;
                    let (node, up) = (nodes.len(), nodes[constraint].up);
                    nodes.push(Node { up, down: constraint, constraint });
                    nodes[up].down = node;
                    nodes[constraint].up = node;
                }
            }
        }
        Self { nodes, heads: (0..ring).map(head).collect(), grid: Grid::EMPTY, guesses: 0 }
    }

    fn solve(&mut self, marks: &PencilMarks, visit: Visit) {
        let (mut givens, mut struck) = (Vec::new(), Vec::new());
        for (cell, digits) in marks.0.into_iter().enumerate() {
            let first_node = |digit| CONSTRAINTS + 4 * (9 * cell + digit);
            if digits.is_power_of_two() {
                givens.extend(ones(digits.into()).map(first_node));
            } else {
                let unmarked = ones((digits ^ PencilMarks::ALL_DIGITS).into()).map(first_node);
                struck.extend(unmarked.flat_map(|node| node..node + 4));
            }
        }
        struck.iter().for_each(|&node| self.unlink(node));
        for &node in &givens {
            self.cover(self.nodes[node].constraint);
            self.choose(node);
        }
        let _ = self.search(visit);
        for &node in givens.iter().rev() {
            self.take_back(node);
            self.uncover(self.nodes[node].constraint);
        }
        struck.iter().rev().for_each(|&node| self.relink(node));
    }

    /// Tries each candidate of the constraint that has the fewest. Leaves the links as they were.
    fn search(&mut self, visit: Visit) -> ControlFlow<()> {
        let Some(constraint) = self.tightest() else { return visit(&self.grid) };
        let is_guess = self.heads[constraint].candidates > 1;
        self.cover(constraint);
        let mut flow = ControlFlow::Continue(());
        let mut node = self.nodes[constraint].down;
        while node != constraint && flow.is_continue() {
            self.guesses += u64::from(is_guess);
            self.choose(node);
            flow = self.search(visit);
            self.take_back(node);
            node = self.nodes[node].down;
        }
        self.uncover(constraint);
        flow
    }

    fn tightest(&self) -> Option<usize> {
        let mut best: Option<usize> = None;
        let mut fewest = usize::MAX;
        let mut constraint = self.heads[ROOT].right;
        while constraint != ROOT && fewest > 1 {
            let Head { right, candidates, .. } = self.heads[constraint];
            if candidates < fewest {
                (best, fewest) = (Some(constraint), candidates);
            }
            constraint = right;
        }
        best
    }

    /// Places a node's candidate. The node's own constraint is covered already.
    fn choose(&mut self, node: usize) {
        let candidate = (node - CONSTRAINTS) / 4;
        self.grid.0[candidate / 9] = (candidate % 9) as u8 + 1;
        for sibling in siblings(node) {
            self.cover(self.nodes[sibling].constraint);
        }
    }

    fn take_back(&mut self, node: usize) {
        for sibling in siblings(node).into_iter().rev() {
            self.uncover(self.nodes[sibling].constraint);
        }
    }

    /// Unlinks a constraint, and its candidates from their other constraints.
    fn cover(&mut self, constraint: usize) {
        let Head { left, right, .. } = self.heads[constraint];
        (self.heads[left].right, self.heads[right].left) = (right, left);
        let mut node = self.nodes[constraint].down;
        while node != constraint {
            siblings(node).into_iter().for_each(|sibling| self.unlink(sibling));
            node = self.nodes[node].down;
        }
    }

    /// An unlinked node still points at its neighbours, so walking backwards restores them all.
    fn uncover(&mut self, constraint: usize) {
        let mut node = self.nodes[constraint].up;
        while node != constraint {
            siblings(node).into_iter().for_each(|sibling| self.relink(sibling));
            node = self.nodes[node].up;
        }
        let Head { left, right, .. } = self.heads[constraint];
        (self.heads[left].right, self.heads[right].left) = (constraint, constraint);
    }

    fn unlink(&mut self, node: usize) {
        let Node { up, down, constraint } = self.nodes[node];
        (self.nodes[up].down, self.nodes[down].up) = (down, up);
        self.heads[constraint].candidates -= 1;
    }

    fn relink(&mut self, node: usize) {
        let Node { up, down, constraint } = self.nodes[node];
        (self.nodes[up].down, self.nodes[down].up) = (node, node);
        self.heads[constraint].candidates += 1;
    }
}

impl Search for Dlx {
    fn count(&mut self, puzzles: &Puzzles, quota: Quota, keep: Keep) -> Vec<u64> {
        count_in_turn(puzzles, quota, keep, |marks, visit| self.solve(marks, visit))
    }

    fn take_guesses(&mut self) -> u64 {
        std::mem::take(&mut self.guesses)
    }
}
