//! Where a player stands with a puzzle: what they have written, and whether they can go on from it.

use crate::grid::pencil::PencilMarks;
use crate::grid::posed::Posed;
use crate::grid::{Cell, Grid};
use crate::input::{Attempt, Batch};
use crate::logic::{Candidate, Digit, Position};
use crate::search::Search;
use crate::search::verdict::{self, Status};
use crate::tools::repair::Diagnosis;

pub struct Standing<'a> {
    pub puzzle: &'a Grid,
    /// Those of a puzzle that was posed as pencil marks.
    pub puzzle_marks: Option<&'a PencilMarks>,
    pub status: Status,
    /// The attempt laid over the givens. No attempt counts in an improper puzzle.
    pub played: Grid,
    played_marks: Option<&'a PencilMarks>,
    pub finding: Finding,
}

pub enum Finding {
    Improper(Diagnosis),
    Wrong(Mistakes),
    /// All that is written agrees with the only solution.
    Sound {
        solution: Grid,
    },
}

/// Where an attempt parts from the solution.
pub struct Mistakes {
    /// The cells with a wrong digit, and those whose marks lack the right one.
    pub cells: Vec<Cell>,
    /// What those marks lack.
    pub erased: Vec<Candidate>,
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
        match &self.finding {
            Finding::Improper(Diagnosis { cells, .. }) | Finding::Wrong(Mistakes { cells, .. }) => cells,
            Finding::Sound { .. } => &[],
        }
    }
}

/// The puzzles of a batch, solved together.
pub struct Standings<'a> {
    batch: &'a Batch,
    search: &'a mut dyn Search,
    counts: Vec<u64>,
    solutions: Vec<Grid>,
}

impl<'a> Standings<'a> {
    pub fn new(batch: &'a Batch, search: &'a mut dyn Search) -> Self {
        let mut solutions = Vec::new();
        let counts = verdict::solve(search, batch, &mut solutions);
        Self { batch, search, counts, solutions }
    }

    /// That of the puzzle at this index, or else why its attempt cannot be read.
    pub fn of(&mut self, index: usize) -> Result<Standing<'a>, String> {
        let (attempt, attempt_marks) = match &self.batch.attempts[index] {
            Attempt::Lone | Attempt::Missing => (&Grid::EMPTY, None),
            Attempt::Grid(attempt) => (attempt, None),
            Attempt::Marks(attempt, marks) => (attempt, Some(&**marks)),
            Attempt::Damaged(fault) => return Err(format!("in the attempt, {fault}")),
        };
        let (puzzle, puzzle_marks) = (&self.batch.puzzles[index], self.batch.marks_of(index));
        let (status, solution) = (Status::of(puzzle, self.counts[index]), self.solutions[index]);
        let (played, played_marks) = match status {
            Status::Unique => (attempt.over(puzzle), attempt_marks),
            _ => (*puzzle, None),
        };
        let finding = match (status, puzzle_marks) {
            (Status::Unique, _) => {
                mistakes(&played, played_marks, &solution).map_or(Finding::Sound { solution }, Finding::Wrong)
            }
            (_, Some(marks)) => Finding::Improper(Diagnosis::of_marks(self.search, marks, status, &solution)),
            (_, None) => Finding::Improper(Diagnosis::new(self.search, puzzle, status, &solution)),
        };
        Ok(Standing { puzzle, puzzle_marks, status, played, played_marks, finding })
    }
}

/// A candidate too many is no mistake, not even one that a filled peer rules out.
fn mistakes(played: &Grid, marks: Option<&PencilMarks>, solution: &Grid) -> Option<Mistakes> {
    let has_wrong_digit = |cell: Cell| ![0, solution.0[cell.0]].contains(&played.0[cell.0]);
    let lacks_digit = |cell: Cell| marks.is_some_and(|marks| !marks.allows(cell, solution.0[cell.0]));
    let cells: Vec<Cell> = Cell::all().filter(|&cell| has_wrong_digit(cell) || lacks_digit(cell)).collect();
    let lacking = cells.iter().filter(|&&cell| !has_wrong_digit(cell));
    let erased = lacking.map(|&cell| Candidate { cell, digit: Digit::of(solution.0[cell.0]) }).collect();
    (!cells.is_empty()).then_some(Mistakes { cells, erased })
}
