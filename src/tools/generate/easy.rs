//! Whether full houses and hidden singles in boxes solve a puzzle, which makes it easy.
//!
//! This is far quicker than a rating: it keeps no pencil marks, takes the steps in any order, and
//! works on a puzzle in each lane.

// Cells and digits are coordinates into several arrays at once, which iterators would obscure.
#![allow(clippy::needless_range_loop)]

use crate::boards::board::box_order;
use crate::boards::planes::{Candidates, Planes};
use crate::grid::Grid;
use crate::lanes::transpose::Transposer;
use crate::lanes::{Build, Counter, InstructionSet, Lanes, each, kernel};

/// The puzzles must have one solution each.
pub fn are_easy(puzzles: &[Grid], instruction_set: InstructionSet) -> Vec<bool> {
    instruction_set.build::<InLanes>()(puzzles)
}

struct InLanes;

impl Build for InLanes {
    type Output = fn(&[Grid]) -> Vec<bool>;

    fn build<L: Lanes>() -> Self::Output {
        |puzzles| {
            let mut planes = Planes::<L>::EMPTY;
            let mut transposer = Transposer::new();
            let mut is_easy = vec![true; puzzles.len()];
            for (puzzles, is_easy) in puzzles.chunks(L::COUNT).zip(is_easy.chunks_mut(L::COUNT)) {
                planes.load(&puzzles.into(), 0, &mut transposer);
                let stuck = kernel!(L, stuck(planes.candidates(), L::first(puzzles.len())));
                stuck.for_each(|lane| is_easy[lane] = false);
            }
            is_easy
        }
    }
}

/// The `boards` that the easy steps leave with blanks.
#[inline(always)]
fn stuck<L: Lanes>(candidates: &Candidates<L>, boards: L) -> L {
    let mut solving = Solving { blanks: [[L::ALL; 9]; 9], lacks: [Lacks::ALL; 9] };
    for (box_index, cells) in candidates.iter().enumerate() {
        // The last blank of a box counts as a given too, which is right: it is a full house.
        let mut is_given = [L::NONE; 9];
        for cell in 0..9 {
            is_given[cell] = !Counter::of_nine(cells[cell]).at_least(2);
        }
        for digit in 0..9 {
            solving.place(box_index, digit, each(|cell| is_given[cell] & cells[cell][digit]));
        }
    }
    while (solving.sweep() & boards).count() > 0 {}
    boards & Counter::<L, 1>::of(solving.blanks.as_flattened()).at_least(1)
}

struct Solving<L> {
    /// By box and cell.
    blanks: [[L; 9]; 9],
    /// By digit.
    lacks: [Lacks<L>; 9],
}

/// The units that lack a digit. Lines are by band or stack, and then by their place in it.
#[derive(Clone, Copy)]
struct Lacks<L> {
    rows: [[L; 3]; 3],
    columns: [[L; 3]; 3],
    boxes: [L; 9],
}

impl<L: Lanes> Lacks<L> {
    const ALL: Self = Self { rows: [[L::ALL; 3]; 3], columns: [[L::ALL; 3]; 3], boxes: [L::ALL; 9] };
}

impl<L: Lanes> Solving<L> {
    /// Places each digit in each box where it can, and returns the boards that gained any.
    #[inline(always)]
    fn sweep(&mut self) -> L {
        let blank = |row: usize, column: usize| self.blanks.as_flattened()[box_order(9 * row + column)];
        let is_nearly_full = |blanks: [L; 9]| !Counter::<L, 2>::of(&blanks).at_least(2);
        let full_rows: [L; 9] = each(|row| is_nearly_full(each(|column| blank(row, column))));
        let full_columns: [L; 9] = each(|column| is_nearly_full(each(|row| blank(row, column))));

        let mut gained = L::NONE;
        for box_index in 0..9 {
            let (band, stack) = (box_index / 3, box_index % 3);
            let is_last: [L; 9] =
                each(|cell| full_rows[3 * band + cell / 3] | full_columns[3 * stack + cell % 3]);
            for digit in 0..9 {
                let Lacks { rows, columns, boxes } = &self.lacks[digit];
                let (rows, columns, blanks) = (rows[band], columns[stack], &self.blanks[box_index]);
                let places: [L; 9] =
                    each(|cell| blanks[cell] & rows[cell / 3] & columns[cell % 3] & boxes[box_index]);
                let is_single = !Counter::<L, 2>::of(&places).at_least(2);
                gained |=
                    self.place(box_index, digit, each(|cell| places[cell] & (is_single | is_last[cell])));
            }
        }
        gained
    }

    /// Returns the boards in which one of the `cells` is set.
    #[inline(always)]
    fn place(&mut self, box_index: usize, digit: usize, cells: [L; 9]) -> L {
        let (lacks, mut placed) = (&mut self.lacks[digit], L::NONE);
        for cell in 0..9 {
            self.blanks[box_index][cell] &= !cells[cell];
            lacks.rows[box_index / 3][cell / 3] &= !cells[cell];
            lacks.columns[box_index % 3][cell % 3] &= !cells[cell];
            placed |= cells[cell];
        }
        lacks.boxes[box_index] &= !placed;
        placed
    }
}
