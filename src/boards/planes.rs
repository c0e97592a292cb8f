//! Many boards, sliced: the form in which the solver reasons about them.
//!
//! There is a plane for each bit of a [`Board`], and each board has the same lane in every plane.

use super::Puzzles;
use super::board::{Board, box_order};
use crate::grid::CELLS;
use crate::lanes::transpose::{BITS, Transposer};
use crate::lanes::{Lanes, Number, each, kernel};

/// The candidates of one box, indexed by cell and by digit less one.
pub type InBox<L> = [[L; 9]; 9];
pub type Candidates<L> = [InBox<L>; 9];

/// Indexed by box and cell of the box.
pub type Cells<L> = [[L; 9]; 9];

pub struct Planes<L>(pub [L; BITS]);

impl<L: Lanes> Planes<L> {
    pub const EMPTY: Self = Self([L::NONE; BITS]);

    #[inline(always)]
    pub fn candidates(&mut self) -> &mut Candidates<L> {
        let (cells, _) = self.0.as_chunks_mut::<9>();
        let (boxes, _) = cells.as_chunks_mut::<9>();
        boxes.first_chunk_mut().expect("729 planes fit")
    }

    /// Fills the lanes with the puzzles from the index `first` on.
    pub fn load(&mut self, puzzles: &Puzzles, first: usize, transposer: &mut Transposer<L>) {
        match puzzles {
            Puzzles::Grids(grids) => {
                self.load_packed(grids, first, transposer, Board::set_grid);
                self.grids_to_candidates();
            }
            Puzzles::Marks(marks) => self.load_packed(marks, first, transposer, Board::set_marks),
            Puzzles::Questions(questions) => {
                self.load_packed(questions, first, transposer, Board::set_question);
                self.questions_to_candidates();
            }
        }
    }

    fn load_packed<P>(
        &mut self,
        puzzles: &[P],
        first: usize,
        transposer: &mut Transposer<L>,
        pack: impl Fn(&mut Board, &P),
    ) {
        kernel!(L, {
            for (lane, (board, puzzle)) in transposer.packed.iter_mut().zip(&puzzles[first..]).enumerate() {
                pack(board, puzzle);
                board.set_puzzle(first + lane);
            }
        });
        transposer.load(&mut self.0, L::ALL);
    }

    fn questions_to_candidates(&mut self) {
        kernel!(L, {
            let asked = Number::<L, 7>(each(|bit| self.0[8 * CELLS + bit]));
            let allowed: [L; 9] = each(|digit| self.0[8 * (CELLS + 1) + digit]);
            self.grids_to_candidates();
            for (cell, digits) in self.candidates().as_flattened_mut().iter_mut().enumerate() {
                let elsewhere = !asked.equals(box_order(cell));
                *digits = each(|digit| digits[digit] & (elsewhere | allowed[digit]));
            }
        });
    }

    /// Turns the planes of grids into candidates. A blank gets the digits that its box lacks.
    fn grids_to_candidates(&mut self) {
        kernel!(L, {
            let mut binary = [[L::NONE; 4]; CELLS];
            for (cell, bits) in binary.iter_mut().enumerate() {
                *bits = each(|bit| self.0[8 * box_order(cell) + bit]);
            }
            for (cells, binary) in self.candidates().iter_mut().zip(binary.as_chunks::<9>().0) {
                let mut blank = [L::NONE; 9];
                let mut in_box = [L::NONE; 9];
                for (cell, &[b1, b2, b4, b8]) in binary.iter().enumerate() {
                    let low = [!b1 & !b2, b1 & !b2, !b1 & b2, b1 & b2];
                    let high = [!b4 & !b8, b4, b8];
                    blank[cell] = low[0] & high[0];
                    cells[cell] = each(|digit| low[(digit + 1) % 4] & high[(digit + 1) / 4]);
                    in_box = each(|digit| in_box[digit] | cells[cell][digit]);
                }
                for (digits, blank) in cells.iter_mut().zip(blank) {
                    *digits = each(|digit| digits[digit] | blank & !in_box[digit]);
                }
            }
        });
    }

    /// Turns the candidates of the `solved` boards into grids.
    pub fn candidates_to_grids(&mut self, solved: L) {
        kernel!(L, {
            let mut binary = [[L::NONE; 4]; CELLS];
            for (bits, digits) in binary.iter_mut().zip(self.candidates().as_flattened()) {
                let [d1, d2, d3, d4, d5, d6, d7, d8, d9] = *digits;
                *bits = [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9];
            }
            for (cell, bits) in binary.into_iter().enumerate() {
                let byte = &mut self.0.as_chunks_mut::<8>().0[box_order(cell)];
                *byte = each(|bit| solved.select(Number(bits).bit(bit), byte[bit]));
            }
        });
    }
}

/// The two boards that a guess makes of one: with its digit placed, and with it struck.
#[derive(Clone, Copy)]
pub enum Child {
    Placed,
    Struck,
}

/// The planes of both children of a guess.
pub struct Children<L> {
    pub placed: Planes<L>,
    pub struck: Planes<L>,
}

impl<L: Lanes> Children<L> {
    #[inline(always)]
    pub fn candidates(&mut self, child: Child) -> &mut Candidates<L> {
        match child {
            Child::Placed => self.placed.candidates(),
            Child::Struck => self.struck.candidates(),
        }
    }
}
