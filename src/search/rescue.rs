//! The two ways out of a stuck search. Proper puzzles hardly need them, but without them some sparse
//! grids take minutes.
//!
//! The audit drops boards that no sweep sees to be dead. The blame moves the guesses to where boards die.

use std::cmp::Reverse;

use super::in_order::choose_first;
use crate::grid::{CELLS, Unit};
use crate::lanes::{Lanes, Tally, each, ones};
use crate::search::board::{Candidates, Guess, Guesses, box_order};

/// The rounds without a solution before boards are audited.
///
/// An audit costs several rounds and seldom helps a search that is merely hard. At this pace it
/// adds little to such a search, and a search that is stuck loses only a few thousand guesses.
const PATIENCE: u32 = 24;

pub struct Rescue {
    /// The rounds since the last solution, or the last audit that came to little.
    barren_rounds: u32,
    /// How many boards have lately died of each guess.
    deaths: [u32; 1 << Guess::BITS],
    stuck_rounds: u32,
}

impl Rescue {
    pub const NONE: Self = Self { barren_rounds: 0, deaths: [0; 1 << Guess::BITS], stuck_rounds: 0 };

    /// Those of the `alive` boards that pass the audit, if one is due. It waits until solutions have
    /// stopped coming, and goes on for as long as it finds many boards to drop.
    #[inline(always)]
    pub fn survivors<L: Lanes>(&mut self, candidates: &Candidates<L>, alive: L, open: L) -> L {
        let is_barren = (alive & !open).count() == 0;
        self.barren_rounds = if is_barren { self.barren_rounds + 1 } else { 0 };
        if self.barren_rounds < PATIENCE {
            return alive;
        }
        let survivors = alive & audit(candidates);
        if survivors.count() * 4 > alive.count() * 3 {
            self.barren_rounds = 0;
        }
        survivors
    }

    /// Notes that a board has died of this guess.
    ///
    /// A sparse grid can be impossible for a reason that lies in a few cells. Any fixed rule for the
    /// guess will, on some such grid, try every way to fill the rest and run into those cells anew
    /// each time. The guesses that keep killing boards show where they are.
    pub fn blame(&mut self, guess: Guess) {
        self.deaths[guess.0] += 1;
    }

    /// The deadliest guess that is one of two: of the digits of its cell, or of the places of its
    /// digit in the box. Then both children place a digit.
    #[inline(always)]
    pub fn choose_suspect<L: Lanes>(&mut self, candidates: &Candidates<L>, open: &[[L; 9]; 9]) -> Guesses<L> {
        let suspects = self.suspects();
        let mut forks = *candidates;
        for (home, cells) in candidates.iter().enumerate() {
            let two_places: [L; 9] =
                each(|digit| Tally::<L, 3>::of(&each::<L, 9>(|cell| cells[cell][digit])).exactly(2));
            for cell in 0..9 {
                let two_digits = Tally::<L, 3>::of(&cells[cell]).exactly(2);
                for digit in 0..9 {
                    forks[home][cell][digit] &= two_digits | two_places[digit] & open[home][cell];
                }
            }
        }
        let mut choice = choose_first(open);
        for guess in suspects.iter().rev() {
            choice.set(forks.as_flattened()[guess.cell()][guess.digit()], guess.0);
        }
        choice
    }

    /// Every guess, the deadliest first. Ties fall differently in each round, so all get a trial.
    fn suspects(&mut self) -> Vec<Guess> {
        self.stuck_rounds = self.stuck_rounds.wrapping_add(1);
        if self.stuck_rounds.is_multiple_of(16) {
            self.deaths.iter_mut().for_each(|deaths| *deaths /= 2);
        }
        let scramble = self.stuck_rounds.wrapping_mul(0x9e37_79b9);
        let mut suspects: Vec<_> = (0..9 * CELLS).map(|index| Guess::new(index / 9, index % 9)).collect();
        suspects.sort_by_cached_key(|guess| {
            (Reverse(self.deaths[guess.0]), scramble.wrapping_mul(guess.0 as u32))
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
