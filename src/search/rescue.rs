//! The two ways out of a stuck search. Proper puzzles hardly need them, but without them some sparse
//! grids take minutes.
//!
//! The audit drops boards that no sweep sees to be dead. The blame moves the guesses to where boards die.

use std::cmp::Reverse;

use super::guess::Guess;
use crate::boards::board::box_order;
use crate::boards::planes::Candidates;
use crate::grid::{CELLS, Unit};
use crate::lanes::{Counter, Lanes, each, ones};

/// The checks without a solution before boards are audited.
///
/// An audit costs several checks and seldom helps a search that is merely hard. At this pace it
/// adds little to such a search, and a search that is stuck loses only a few thousand guesses.
const PATIENCE: u32 = 24;

pub struct Rescue {
    /// The checks since the last solution, or the last audit that came to little.
    barren_checks: u32,
    /// How many boards have lately died of a guess at each candidate.
    deaths: [u32; 9 * CELLS],
    stuck_rounds: u32,
}

impl Rescue {
    pub const NONE: Self = Self { barren_checks: 0, deaths: [0; 9 * CELLS], stuck_rounds: 0 };

    /// The `alive` boards that pass the audit, if one is due. It waits until solutions have
    /// stopped coming, and goes on for as long as it finds many boards to drop.
    #[inline(always)]
    pub fn survivors<L: Lanes>(&mut self, candidates: &Candidates<L>, alive: L, open: L) -> L {
        let is_barren = (alive & !open).count() == 0;
        self.barren_checks = if is_barren { self.barren_checks + 1 } else { 0 };
        if self.barren_checks < PATIENCE {
            return alive;
        }
        let survivors = alive & audit(candidates);
        if survivors.count() * 4 > alive.count() * 3 {
            self.barren_checks = 0;
        }
        survivors
    }

    /// Counts the `dead` children against their guesses.
    ///
    /// A sparse grid can be impossible for a reason that lies in a few cells. Any fixed rule for the
    /// guess will, on some such grid, try every way to fill the rest and run into those cells anew
    /// each time. The guesses that keep killing boards show where they are.
    #[inline(always)]
    pub fn blame<L: Lanes>(&mut self, guess: &Guess<L>, dead: L) {
        for (deaths, &is_chosen) in self.deaths.chunks_mut(9).zip(guess.cells.as_flattened()) {
            if (is_chosen & dead).count() > 0 {
                for (deaths, &digit) in deaths.iter_mut().zip(&guess.digit) {
                    *deaths += (is_chosen & digit & dead).count() as u32;
                }
            }
        }
    }

    /// Moves each guess to the deadliest candidate that is one of two: of the digits of its cell, or of the
    /// places of its digit in the box. Then both children place a digit. A board with no such candidate
    /// guesses in its first open cell, which gets sparse pencil marks unstuck more often than the usual guess.
    #[inline(always)]
    pub fn prefer_suspects<L: Lanes>(&mut self, candidates: &Candidates<L>, guess: &mut Guess<L>) {
        let open = guess.open;
        guess.take_first_open(candidates, &open);
        let mut forks = *candidates;
        for ((forks, cells), open) in forks.iter_mut().zip(candidates).zip(&guess.open) {
            let two_places: [L; 9] =
                each(|digit| Counter::<L, 3>::of(&each::<L, 9>(|cell| cells[cell][digit])).exactly(2));
            for cell in 0..9 {
                let two_digits = Counter::<L, 3>::of(&cells[cell]).exactly(2);
                for digit in 0..9 {
                    forks[cell][digit] &= two_digits | two_places[digit] & open[cell];
                }
            }
        }
        let mut moved = L::NONE;
        let mut cells = [L::NONE; CELLS];
        let mut digits = [L::NONE; 9];
        for suspect in self.suspects() {
            let boards = forks.as_flattened().as_flattened()[suspect] & !moved;
            cells[suspect / 9] |= boards;
            digits[suspect % 9] |= boards;
            moved |= boards;
        }
        for (chosen, suspect) in guess.cells.as_flattened_mut().iter_mut().zip(cells) {
            *chosen = moved.select(suspect, *chosen);
        }
        guess.take_digit(candidates, each(|digit| digits[digit] | !moved));
    }

    /// Every candidate, the deadliest first. Ties fall differently in each round, so all get a trial.
    fn suspects(&mut self) -> Vec<usize> {
        self.stuck_rounds = self.stuck_rounds.wrapping_add(1);
        if self.stuck_rounds.is_multiple_of(16) {
            self.deaths.iter_mut().for_each(|deaths| *deaths /= 2);
        }
        let scramble = self.stuck_rounds.wrapping_mul(0x9e37_79b9);
        let mut suspects: Vec<_> = (0..9 * CELLS).collect();
        suspects.sort_by_cached_key(|&suspect| {
            (Reverse(self.deaths[suspect]), scramble.wrapping_mul(suspect as u32))
        });
        suspects
    }
}

/// The boards in which every unit can still give its nine cells nine different digits.
///
/// A sweep does not notice that three digits have only two cells left between them, and on a
/// sparse grid the search could try millions of guesses elsewhere before it came to those cells.
#[inline(always)]
pub fn audit<L: Lanes>(candidates: &Candidates<L>) -> L {
    let mut sound = L::ALL;
    // For each set of n digits: the unit's first n cells can take just those.
    let mut can_take = [L::ALL; 1 << 9];
    for unit in Unit::all() {
        let cells = unit.cells().map(|cell| &candidates.as_flattened()[box_order(cell.0)]);
        for set in 1..can_take.len() {
            let last_cell = cells[set.count_ones() as usize - 1];
            let mut can = L::NONE;
            for digit in ones(set as u64) {
                can |= last_cell[digit] & can_take[set ^ 1 << digit];
            }
            can_take[set] = can;
        }
        sound &= can_take[0x1ff];
    }
    sound
}
