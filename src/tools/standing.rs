//! Where a player stands with a puzzle: what they have written, and whether they can go on from it.

use crate::grid::{Cell, Grid, PencilMarks, Posed};
use crate::logic::{Candidate, Digit, Position};
use crate::search::Status;
use crate::tools::repair::Diagnosis;

pub struct Standing<'a> {
    pub puzzle: &'a Grid,
    /// The marks of a puzzle that was posed as pencil marks.
    pub puzzle_marks: Option<&'a PencilMarks>,
    pub status: Status,
    /// The attempt laid over the givens. No attempt counts in an improper puzzle.
    pub played: Grid,
    pub played_marks: Option<&'a PencilMarks>,
    pub assessment: Assessment,
}

pub enum Assessment {
    Improper(Diagnosis),
    Wrong(Mistakes),
    /// All that is written agrees with the only solution.
    Sound {
        solution: Grid,
    },
}

/// Where an attempt parts from the solution.
pub struct Mistakes {
    /// The cells with a wrong digit, and the cells whose marks lack the right one.
    pub cells: Vec<Cell>,
    /// The true candidates that the marks lack.
    pub erased: Vec<Candidate>,
}

impl Assessment {
    /// A candidate too many is no mistake, not even one that a filled peer rules out.
    pub fn of_attempt(played: &Grid, marks: Option<&PencilMarks>, solution: Grid) -> Self {
        let has_wrong_digit = |cell: Cell| ![0, solution.0[cell.0]].contains(&played.0[cell.0]);
        let lacks_digit = |cell: Cell| marks.is_some_and(|marks| !marks.allows(cell, solution.0[cell.0]));
        let cells = Vec::from_iter(Cell::all().filter(|&cell| has_wrong_digit(cell) || lacks_digit(cell)));
        let lacking = cells.iter().filter(|&&cell| !has_wrong_digit(cell));
        let erased = lacking.map(|&cell| Candidate { cell, digit: Digit::of(solution.0[cell.0]) }).collect();
        if cells.is_empty() { Self::Sound { solution } } else { Self::Wrong(Mistakes { cells, erased }) }
    }
}

impl Standing<'_> {
    pub fn posed(&self) -> Posed<'_> {
        Posed::new(self.puzzle, self.puzzle_marks)
    }

    /// The pencil marks as they were written, if any were. No digit strikes one, since it may be wrong.
    pub fn written_marks(&self) -> Option<PencilMarks> {
        let (marks, filled) = (self.played_marks.or(self.puzzle_marks)?, PencilMarks::of(&self.played));
        let written = |cell: usize| if self.played.0[cell] == 0 { marks.0[cell] } else { filled.0[cell] };
        Some(PencilMarks(std::array::from_fn(written)))
    }

    /// The digits that are written, and the candidates that these and the marks leave.
    pub fn position(&self) -> Position {
        Position::new(&self.played).within(self.puzzle_marks).within(self.played_marks)
    }

    /// The cells that keep the player from going on.
    pub fn suspects(&self) -> &[Cell] {
        match &self.assessment {
            Assessment::Improper(Diagnosis { cells, .. }) | Assessment::Wrong(Mistakes { cells, .. }) => {
                cells
            }
            Assessment::Sound { .. } => &[],
        }
    }
}
