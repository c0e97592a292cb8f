//! The solver's two forms of a board, and the ways between them and a [`Grid`].
//!
//! A board is 729 candidates: whether each cell may still hold each digit. Cells are in box
//! order, so cell `9 * b + i` is the `i`th cell of box `b`.
//!
//! ```text
//! bit   0 ........ 728   729 ....... 739   740 .......... 767
//!       9 * cell + digit   the last guess    the puzzle's index
//! ```
//!
//! A [`Board`] holds these bits side by side, which suits copying one board. A [`Hand`] holds
//! one plane for each bit and one lane for each of many boards, which suits reasoning.

use crate::grid::pencil::PencilMarks;
use crate::grid::{CELLS, Grid};
use crate::lanes::transpose::{BITS, Packed, to_packed, to_planes};
use crate::lanes::{Lanes, Number, each};
use crate::search::question::Question;

const GUESS: usize = 729;
const PUZZLE: usize = GUESS + Guess::BITS;

pub type Board = Packed;

/// Indexed by box, cell of the box, and digit less one.
pub type Candidates<L> = [[[L; 9]; 9]; 9];

/// A cell, in box order, and the lowest of its candidates from some digit up.
#[derive(Clone, Copy)]
pub struct Guess(pub usize);

impl Guess {
    pub const BITS: usize = 11;

    #[inline(always)]
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self(cell | digit << 7)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        self.0 & 0x7f
    }

    #[inline(always)]
    pub fn digit(self) -> usize {
        self.0 >> 7
    }
}

/// A [`Guess`] for each lane.
pub type Guesses<L> = Number<L, { Guess::BITS }>;

/// One of the ways in which a [`Hand`] takes puzzles into its first lanes, numbered from the last argument.
pub type Load<L, P> = fn(&mut Hand<L>, &[P], usize);

impl Board {
    /// The bits from `start`, which is among the last 64, to the end.
    #[inline(always)]
    fn bits_from(&self, start: usize) -> usize {
        (u64::from_le_bytes(*self.0.last_chunk().expect("8 bytes fit")) >> (start % 64)) as usize
    }

    #[inline(always)]
    pub fn puzzle(&self) -> usize {
        self.bits_from(PUZZLE)
    }

    #[inline(always)]
    pub fn guess(&self) -> Guess {
        Guess(self.bits_from(GUESS) % (1 << Guess::BITS))
    }

    /// Starts the board of a puzzle as a grid, with a byte for each cell.
    #[inline(always)]
    fn set_grid(&mut self, grid: &Grid, puzzle: usize) {
        self.0[..CELLS].copy_from_slice(&grid.0);
        self.set_puzzle(puzzle);
    }

    /// Clears the rest of the last 64 bits.
    #[inline(always)]
    fn set_puzzle(&mut self, puzzle: usize) {
        self.0[BITS / 8 - 8..].copy_from_slice(&((puzzle as u64) << (PUZZLE % 64)).to_le_bytes());
    }

    fn of_marks(marks: &PencilMarks, puzzle: usize) -> Self {
        let mut board = Self::ZERO;
        board.set_puzzle(puzzle);
        for cell in 0..CELLS {
            let [low, high] = (marks.0[box_order(cell)] << (9 * cell % 8)).to_le_bytes();
            board.0[9 * cell / 8] |= low;
            board.0[9 * cell / 8 + 1] |= high;
        }
        board
    }

    /// Strikes the guessed digit from this board, and places it in `twin`.
    #[inline(always)]
    fn part_from(&mut self, twin: &mut Self) {
        let guess = self.guess();
        let (byte, shift) = (9 * guess.cell() / 8, 9 * guess.cell() % 8);
        let window = u16::from_le_bytes([self.0[byte], self.0[byte + 1]]);
        let digits = window & 0x1ff << shift;
        let choice = digits & u16::MAX << (shift + guess.digit());
        let struck = window ^ choice & choice.wrapping_neg();
        self.0[byte..byte + 2].copy_from_slice(&struck.to_le_bytes());
        twin.0[byte..byte + 2].copy_from_slice(&(struck ^ digits).to_le_bytes());
    }
}

/// Adds the `boards` of some lanes to `stack`.
#[inline(always)]
pub fn push_lanes<L: Lanes>(stack: &mut Vec<Board>, boards: &[Board], lanes: L) {
    for (boards, mut word) in boards.as_chunks::<64>().0.iter().zip(lanes.words()) {
        // A known length spares each board the checks of a `push`.
        stack.extend((0..word.count_ones()).map(|_| {
            let lane = word.trailing_zeros() as usize % 64;
            word &= word - 1;
            boards[lane]
        }));
    }
}

/// Replaces the last `count` boards by their children: first all those with the guessed digit
/// struck, then all those with it placed.
#[inline(always)]
pub fn split_last(boards: &mut Vec<Board>, count: usize) {
    let start = boards.len() - count;
    boards.extend_from_within(start..);
    let (struck, placed) = boards[start..].split_at_mut(count);
    struck.iter_mut().zip(placed).for_each(|(struck, placed)| struck.part_from(placed));
}

pub struct Hand<L> {
    planes: [L; BITS],
    boards: Vec<Board>,
}

impl<L: Lanes> Hand<L> {
    pub fn new() -> Self {
        Self { planes: [L::NONE; BITS], boards: vec![Board::ZERO; L::COUNT] }
    }

    #[inline(always)]
    pub fn candidates(&mut self) -> &mut Candidates<L> {
        let (cells, _) = self.planes.as_chunks_mut::<9>();
        let (boxes, _) = cells.as_chunks_mut::<9>();
        boxes.first_chunk_mut().expect("729 planes fit")
    }

    /// The other lanes keep the guess that they came from.
    #[inline(always)]
    pub fn set_guesses(&mut self, lanes: L, guesses: Guesses<L>) {
        for (plane, bit) in self.planes[GUESS..PUZZLE].iter_mut().zip(guesses.0) {
            *plane = lanes & bit | !lanes & *plane;
        }
    }

    /// Puts boards in the first lanes.
    pub fn load(&mut self, boards: &[Board]) {
        if boards.len() == L::COUNT {
            return to_planes(boards, &mut self.planes);
        }
        self.boards[..boards.len()].copy_from_slice(boards);
        to_planes(&self.boards, &mut self.planes);
    }

    /// Empties the lanes.
    pub fn unload(&mut self) -> &[Board] {
        to_packed(&mut self.planes, &mut self.boards);
        &self.boards
    }

    /// Puts puzzles in the first lanes, numbered from `first`.
    pub fn load_grids(&mut self, grids: &[Grid], first: usize) {
        for (index, (board, grid)) in self.boards.iter_mut().zip(grids).enumerate() {
            board.set_grid(grid, first + index);
        }
        to_planes(&self.boards, &mut self.planes);
        L::kernel(
            #[inline(always)]
            || self.spread_digits(),
        );
    }

    /// The same for pencil marks, which are candidates as they stand.
    pub fn load_marks(&mut self, marks: &[PencilMarks], first: usize) {
        for (index, (board, marks)) in self.boards.iter_mut().zip(marks).enumerate() {
            *board = Board::of_marks(marks, first + index);
        }
        to_planes(&self.boards, &mut self.planes);
    }

    /// The same for questions, whose cell and digits ride behind the grid.
    pub fn load_questions(&mut self, questions: &[Question], first: usize) {
        for (index, (board, question)) in self.boards.iter_mut().zip(questions).enumerate() {
            let [low, high] = question.digits.to_le_bytes();
            board.set_grid(&question.grid, first + index);
            board.0[CELLS..][..3].copy_from_slice(&[question.cell.0 as u8, low, high]);
        }
        to_planes(&self.boards, &mut self.planes);
        L::kernel(
            #[inline(always)]
            || {
                let asked = Number::<L, 7>(each(|bit| self.planes[8 * CELLS + bit]));
                let allowed: [L; 9] = each(|digit| self.planes[8 * (CELLS + 1) + digit]);
                self.spread_digits();
                for (cell, digits) in self.candidates().as_flattened_mut().iter_mut().enumerate() {
                    let elsewhere = !asked.equals(box_order(cell));
                    *digits = each(|digit| digits[digit] & (elsewhere | allowed[digit]));
                }
            },
        );
    }

    /// Turns the planes of grids, with a byte a cell, into candidates.
    #[inline(always)]
    fn spread_digits(&mut self) {
        let mut binary = [[L::NONE; 4]; CELLS];
        for (cell, bits) in binary.iter_mut().enumerate() {
            *bits = each(|bit| self.planes[8 * box_order(cell) + bit]);
        }
        for (digits, &[b1, b2, b4, b8]) in self.candidates().as_flattened_mut().iter_mut().zip(&binary) {
            let blank = !(b1 | b2 | b4 | b8);
            let low = [!b1 & !b2, b1 & !b2, !b1 & b2, b1 & b2];
            let high = [!b4 & !b8, b4, b8];
            *digits = each(|digit| blank | low[(digit + 1) % 4] & high[(digit + 1) / 4]);
        }
    }

    /// Hands over solved boards as grids, for as long as there are at `least` so many.
    pub fn drain_solutions(
        &mut self,
        solved: &mut Vec<Board>,
        least: usize,
        mut keep: impl FnMut(usize, &Grid),
    ) {
        while solved.len() >= least {
            let start = solved.len().saturating_sub(L::COUNT);
            self.unpack(&solved[start..], &mut keep);
            solved.truncate(start);
        }
    }

    fn unpack(&mut self, solved: &[Board], keep: &mut impl FnMut(usize, &Grid)) {
        self.load(solved);
        L::kernel(
            #[inline(always)]
            || {
                let mut binary = [[L::NONE; 4]; CELLS];
                for (bits, &[d1, d2, d3, d4, d5, d6, d7, d8, d9]) in
                    binary.iter_mut().zip(self.candidates().as_flattened())
                {
                    *bits = [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9];
                }
                for (cell, bits) in binary.iter().enumerate() {
                    self.planes.as_chunks_mut::<8>().0[box_order(cell)] =
                        each(|bit| *bits.get(bit).unwrap_or(&L::NONE));
                }
                for board in &self.unload()[..solved.len()] {
                    keep(board.puzzle(), &Grid(*board.0.first_chunk().expect("81 bytes fit")));
                }
            },
        );
    }
}

/// Turns a cell's number in reading order into that in box order, or the reverse.
pub const fn box_order(cell: usize) -> usize {
    cell / 27 * 27 + cell / 3 % 3 * 9 + cell / 9 % 3 * 3 + cell % 3
}
