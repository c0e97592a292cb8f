//! The boards that the solver has to come back to, and which of them the free lanes get.

use super::board::Board;
use super::counts::SolutionCounts;
use super::planes::Planes;
use crate::lanes::transpose::Transposer;
use crate::lanes::{Lanes, kernel};

pub struct Stack<L> {
    /// It holds a board for each lane, on its way into the planes or out of them.
    pub transposer: Transposer<L>,
    /// The lanes that go on with the board in their planes.
    staying: L,
    /// The lanes that go on with their board in the transposer.
    arriving: L,
    /// Struck children, deepest last.
    waiting: Vec<Board>,
    /// Puzzles that need a guess, and have had none yet.
    unstarted: Vec<Board>,
    /// How many puzzles have had their first guess.
    pub started: u64,
}

impl<L: Lanes> Stack<L> {
    pub fn new() -> Self {
        Self {
            transposer: Transposer::new(),
            staying: L::NONE,
            arriving: L::NONE,
            waiting: Vec::new(),
            unstarted: Vec::new(),
            started: 0,
        }
    }

    pub fn clear(&mut self) {
        self.staying = L::NONE;
        self.arriving = L::NONE;
        self.waiting.clear();
        self.unstarted.clear();
        self.started = 0;
    }

    pub fn height(&self) -> usize {
        self.waiting.len()
    }

    /// Packs the board of each lane.
    pub fn unload(&mut self, planes: &Planes<L>) -> &[Board] {
        self.transposer.unload(&planes.0);
        &self.transposer.packed
    }

    /// Takes the puzzles that were just unloaded from these lanes.
    #[inline(always)]
    pub fn push_unstarted(&mut self, lanes: L) {
        push_lanes(&mut self.unstarted, &self.transposer.packed, lanes);
    }

    /// Keeps the boards `in_planes`, and those just `unloaded`. Of two in a lane, the latter waits.
    #[inline(always)]
    pub fn keep_open(&mut self, mut in_planes: L, mut unloaded: L, counts: &mut SolutionCounts) {
        let boards = &self.transposer.packed;
        if std::mem::take(&mut counts.has_just_finished) {
            let unfinished = (in_planes | unloaded).filter(|lane| !counts.is_finished(&boards[lane]));
            in_planes &= unfinished;
            unloaded &= unfinished;
        }
        self.staying = in_planes;
        self.arriving = unloaded & !in_planes;
        push_lanes(&mut self.waiting, boards, unloaded & in_planes);
    }

    /// Loads the deepest boards above `floor` into the free lanes, and returns the lanes that have a board.
    /// Only the outermost search, which has no floor, starts puzzles or leaves lanes empty.
    pub fn fill_lanes(
        &mut self,
        floor: Option<usize>,
        planes: &mut Planes<L>,
        counts: &mut SolutionCounts,
    ) -> Option<L> {
        kernel!(L, {
            let free = !(self.staying | self.arriving);
            // Where puzzles finish early, a waiting board may never be needed, and a new puzzle will.
            let starts_first = counts.any_finished && !self.unstarted.is_empty() && free.count() > 0;
            if floor.is_none() {
                self.make_room(counts);
            }
            self.drop_finished(floor.unwrap_or(0), free.count(), counts);
            if floor.is_some_and(|floor| starts_first || self.waiting.len() - floor < free.count()) {
                return None;
            }
            let unstarted = self.unstarted.len();
            let mut sources = [&mut self.waiting, &mut self.unstarted];
            if starts_first {
                sources.reverse();
            }
            for source in sources {
                self.arriving |= pop_lanes(source, &mut self.transposer.packed, free & !self.arriving);
            }
            self.started += (unstarted - self.unstarted.len()) as u64;

            let boards = self.staying | self.arriving;
            counts.charge_round(&self.transposer.packed[boards.lowest()?]);
            self.transposer.load(&mut planes.0, self.arriving);
            Some(boards)
        })
    }

    /// Before the stack has to grow, drops all boards of finished puzzles, which would pile up otherwise.
    fn make_room(&mut self, counts: &SolutionCounts) {
        if counts.any_finished && self.waiting.len() * 4 > self.waiting.capacity() * 3 {
            self.waiting.retain(|board| !counts.is_finished(board));
            self.waiting.reserve(self.waiting.len());
        }
    }

    /// Sees that none of the next `needed` boards above `floor` belongs to a finished puzzle.
    fn drop_finished(&mut self, floor: usize, needed: usize, counts: &SolutionCounts) {
        let mut index = self.waiting.len();
        while counts.any_finished && index > floor && self.waiting.len() - index < needed {
            index -= 1;
            if counts.is_finished(&self.waiting[index]) {
                self.waiting.swap_remove(index);
            }
        }
    }
}

/// Adds the `boards` of some lanes to `stack`.
#[inline(always)]
fn push_lanes<L: Lanes>(stack: &mut Vec<Board>, boards: &[Board], lanes: L) {
    for (boards, mut word) in boards.as_chunks::<64>().0.iter().zip(lanes.words()) {
        // A known length spares each board the checks of a `push`.
        stack.extend((0..word.count_ones()).map(|_| {
            let lane = word.trailing_zeros() as usize % 64;
            word &= word - 1;
            boards[lane]
        }));
    }
}

/// Moves the last boards of `stack` into the `free` lanes of `boards`, and returns the lanes that got one.
#[inline(always)]
fn pop_lanes<L: Lanes>(stack: &mut Vec<Board>, boards: &mut [Board], free: L) -> L {
    let start = stack.len().saturating_sub(free.count());
    let mut popped = stack[start..].iter();
    let mut end = 0;
    free.for_each(|lane| {
        if let Some(board) = popped.next() {
            boards[lane] = *board;
            end = lane + 1;
        }
    });
    stack.truncate(start);
    free & L::first(end)
}
