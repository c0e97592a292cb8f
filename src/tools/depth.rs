//! Two measures by which hunters sort the hardest puzzles. Both count how much help naked and hidden
//! singles need, and nothing else may be used: not even locked candidates.

use crate::grid::Grid;
use crate::logic::{Candidate, Cells, Digit, Marks, Set, peers};

/// How deeply trials must nest to solve the puzzle, as Denis Berthier defined it. A trial supposes a
/// candidate, goes on at one depth less, and strikes the candidate if that ends in a contradiction.
///
/// The puzzle must have just this one solution.
pub fn depth(puzzle: &Grid, solution: &Grid) -> u64 {
    let (mut board, truths) = (Board::of(puzzle), Board::of(solution).marks);
    let mut depth = 0;
    while !board.blanks.is_empty() {
        depth += 1;
        board = board.after_trials(depth, &truths).expect("the puzzle has a solution");
    }
    depth
}

/// The fewest digits of its only solution with which singles solve the puzzle.
pub fn backdoor_size(puzzle: &Grid, solution: &Grid) -> u64 {
    let board = Board::of(puzzle);
    (0..).find(|&size| board.has_backdoor(size, board.blanks, solution)).expect("all blanks are a backdoor")
}

/// Candidates among which no single is left to place. A filled cell keeps its digit as a candidate.
#[derive(Clone, Copy)]
struct Board {
    marks: Marks,
    blanks: Cells,
}

impl Board {
    fn of(grid: &Grid) -> Self {
        let empty = Self { marks: Marks::by_digit(|_| Cells::FULL), blanks: Cells::FULL };
        let mut board = empty;
        for digit in Digit::all() {
            board.place(digit, Cells::FULL.filter(|cell| grid.0[cell.0] == digit.value()));
        }
        board.after_singles(empty.marks).expect("the grid has a solution")
    }

    /// What trials of this depth leave, or `None` after a contradiction. The `truths` are not tried.
    fn after_trials(mut self, depth: u64, truths: &Marks) -> Option<Self> {
        // The candidates that have survived in this pass, and those that have since the last strike.
        let (mut spared, mut safe) = (*truths, *truths);
        loop {
            if self.untried(&spared).is_none() {
                spared = safe;
            }
            let Some(candidate) = self.untried(&spared) else { return Some(self) };
            let mut trial = self.with(candidate);
            if depth > 1 {
                trial = trial.and_then(|trial| trial.after_trials(depth - 1, &Marks::EMPTY));
            }
            if let Some(trial) = trial {
                // What a surviving trial has placed would survive a trial of its own.
                safe |= Marks::by_digit(|digit| trial.marks[digit] - trial.blanks);
                spared |= safe;
            } else {
                self = self.without(candidate)?;
                safe = *truths;
            }
        }
    }

    /// A candidate that is not `spared`, if possible from a cell with three or more. The others often follow from it.
    fn untried(&self, spared: &Marks) -> Option<Candidate> {
        let untried = self.marks - *spared;
        let cells = untried.cells() & self.blanks;
        let [_, _, crowded] = self.marks.cells_with_at_least();
        let cell = (cells & crowded).first().or(cells.first())?;
        Some(Candidate { cell, digit: untried.digits(cell).first()? })
    }

    /// Whether singles solve it once so many of the `cells` are filled from the solution.
    fn has_backdoor(&self, size: u64, mut cells: Cells, solution: &Grid) -> bool {
        while size > 0
            && let Some(cell) = cells.first()
        {
            let filled =
                self.with(Candidate { cell, digit: Digit::of(solution.0[cell.0]) }).expect("it is true");
            // No cell that follows from this one can do more than it does.
            cells = cells & filled.blanks;
            if filled.has_backdoor(size - 1, cells, solution) {
                return true;
            }
        }
        self.blanks.is_empty()
    }

    fn with(&self, Candidate { cell, digit }: Candidate) -> Option<Self> {
        let mut board = *self;
        board.place(digit, Set::of(cell));
        board.after_singles(self.marks)
    }

    fn without(&self, Candidate { cell, digit }: Candidate) -> Option<Self> {
        let mut board = *self;
        board.marks[digit] = board.marks[digit].without(cell);
        board.after_singles(self.marks)
    }

    /// Cells that see each other are left without a candidate.
    fn place(&mut self, digit: Digit, cells: Cells) {
        let places = self.marks[digit] - cells.union(peers);
        for other in Digit::all() {
            self.marks[other] = self.marks[other] - cells;
        }
        self.marks[digit] = places;
        self.blanks = self.blanks - cells;
    }

    /// `None` after a contradiction. A digit has no hidden single while its places are those `searched`.
    fn after_singles(mut self, mut searched: Marks) -> Option<Self> {
        loop {
            let [some, several] = self.marks.cells_with_at_least();
            if some != Cells::FULL {
                return None;
            }
            let (naked, blanks) = (self.blanks - several, self.blanks);
            for digit in Digit::all() {
                let mut singles = self.marks[digit] & naked;
                if naked.is_empty() && self.marks[digit] != searched[digit] {
                    searched[digit] = self.marks[digit];
                    singles = alone_in_a_unit(self.marks[digit])? & self.blanks;
                }
                if !singles.is_empty() {
                    self.place(digit, singles);
                }
            }
            if self.blanks == blanks {
                return Some(self);
            }
        }
    }
}

/// The places of a digit that are its only one in some unit, or `None` if a unit has none.
fn alone_in_a_unit(Set(places): Cells) -> Option<Cells> {
    // A unit is three runs of three cells. These are the distances within a run and between runs, and
    // then the same for the first cells of all nine units.
    const KINDS: [[[u32; 2]; 2]; 3] = [[[1, 3], [9, 27]], [[9, 27], [1, 3]], [[1, 9], [3, 27]]];
    let nine = |strides: [u32; 2]| {
        strides.map(|stride| 1 | 1 << stride | 1 << (2 * stride)).iter().product::<u128>()
    };
    let mut alone = 0;
    for [within, between] in KINDS {
        // Each unit's count gathers in its first cell.
        let (mut some, mut several) = (places, 0);
        for stride in within {
            let [second, third] = [some >> stride, some >> (2 * stride)];
            several |= several >> stride | several >> (2 * stride) | some & second | (some | second) & third;
            some |= second | third;
        }
        if nine(between) & !some != 0 {
            return None;
        }
        alone |= (nine(between) & !several) * nine(within);
    }
    Some(Set(places & alone))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::dlx::Dlx;
    use crate::search::verdict;

    #[test]
    fn depths_and_backdoors_are_those_of_the_fixture() {
        let mut depths = Vec::new();
        for line in include_str!("../../tests/data/depth.tsv").lines() {
            let (puzzle, mut solutions) =
                (Grid::from_text(line.as_bytes().first_chunk().unwrap()), Vec::new());
            assert_eq!(verdict::solve(&mut Dlx::new(), &[puzzle], &mut solutions), [1]);
            let [depth, size] = [depth, backdoor_size].map(|measure| measure(&puzzle, &solutions[0]));
            assert_eq!(format!("\t{depth}\t{size}"), line[81..], "{line}");
            assert_eq!(backdoor_size(&solutions[0], &solutions[0]), 0);
            depths.push(depth);
        }
        assert!((0..=2).all(|depth| depths.contains(&depth)));
    }
}
