//! Judges attempts at puzzles, by the rules, the givens and any pencil marks.

use std::array;

use crate::grid::{CELLS, Cell, Clash, Grid, PencilMarks};
use crate::search::{Puzzles, Search, verdict};

/// A puzzle or an attempt, as it was written down.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    /// The filled cells.
    pub grid: &'a Grid,
    pub marks: Option<&'a PencilMarks>,
}

impl Sheet<'_> {
    pub const EMPTY: Self = Self { grid: &Grid::EMPTY, marks: None };

    fn candidates(self) -> PencilMarks {
        self.marks.copied().unwrap_or_else(|| PencilMarks::of(self.grid))
    }

    fn is_blank(self) -> bool {
        *self.grid == Grid::EMPTY && self.marks.is_none_or(|marks| *marks == PencilMarks::of(&Grid::EMPTY))
    }
}

#[derive(Debug, PartialEq)]
pub enum Judgement {
    Correct,
    /// Blanks remain, and it can still be finished.
    Incomplete,
    /// With the cause.
    Wrong(String),
    Missing,
}

impl Judgement {
    pub fn cause(&self) -> Option<&str> {
        let Self::Wrong(cause) = self else { return None };
        Some(cause)
    }
}

/// A puzzle, the attempt at it, and what is found of them.
pub struct Case<'a> {
    puzzle: Sheet<'a>,
    pub attempt: Option<Sheet<'a>>,
    pub judgement: Judgement,
    /// Of the cells that the attempt fills, those that agree with the solution. [`score`] sets it,
    /// unless the attempt is not correct and the puzzle has no solution or several.
    pub right: Option<u64>,
}

impl<'a> Case<'a> {
    /// Judges what can be seen without a search. [`find_dead_ends`] does the rest.
    pub fn new(puzzle: Sheet<'a>, attempt: Option<Sheet<'a>>) -> Self {
        let judgement = match attempt.filter(|attempt| !attempt.is_blank()) {
            None => Judgement::Missing,
            Some(attempt) => match broken_rule(puzzle, &attempt.grid.over(puzzle.grid)) {
                Some(cause) => Judgement::Wrong(cause),
                None if attempt.grid.is_complete() => Judgement::Correct,
                None => Judgement::Incomplete,
            },
        };
        Self { puzzle, attempt, judgement, right: None }
    }

    /// The cells that the puzzle leaves to fill.
    pub fn blanks(&self) -> u64 {
        (CELLS - self.puzzle.grid.givens()) as u64
    }

    /// The blanks that the attempt fills.
    pub fn filled(&self) -> u64 {
        (self.played().givens() - self.puzzle.grid.givens()) as u64
    }

    /// The attempt, with any givens that it leaves out.
    fn played(&self) -> Grid {
        self.attempt.unwrap_or(Sheet::EMPTY).grid.over(self.puzzle.grid)
    }

    /// The digits that both the puzzle and the attempt allow.
    fn candidates(&self) -> PencilMarks {
        let [puzzle, attempt] = [self.puzzle, self.attempt.unwrap_or(Sheet::EMPTY)].map(Sheet::candidates);
        PencilMarks(array::from_fn(|cell| puzzle.0[cell] & attempt.0[cell]))
    }

    fn has_marks(&self) -> bool {
        self.puzzle.marks.or(self.attempt.and_then(|attempt| attempt.marks)).is_some()
    }

    /// Where an attempt that cannot be finished has left the only solution.
    fn mistakes(&self, solution: &Grid) -> String {
        let (attempt, played) = (self.attempt.unwrap_or(Sheet::EMPTY), self.played());
        let is_erased = |cell: &Cell| {
            attempt.grid.0[cell.0] == 0
                && attempt.marks.is_some_and(|marks| !marks.allows(*cell, solution.0[cell.0]))
        };
        let at = |what, cells| Some(format!("{what} at {}", name(cells, |cell| cell.to_string())?));
        let wrong = at("it differs from the solution", Vec::from_iter(differences(&played, solution)));
        let erased = at("the true candidate is erased", Cell::all().filter(is_erased).collect());
        Vec::from_iter(wrong.into_iter().chain(erased)).join("; ")
    }
}

/// The first rule that the filled cells break.
fn broken_rule(puzzle: Sheet, played: &Grid) -> Option<String> {
    if !played.keeps(puzzle.grid) {
        let change = |cell: Cell| format!("{cell} from {} to {}", puzzle.grid.0[cell.0], played.0[cell.0]);
        return Some(format!("a given is changed: {}", name(differences(puzzle.grid, played), change)?));
    }
    if let Some(Clash { digit, cells: [first, second], unit }) = played.clash() {
        return Some(format!("{digit} stands twice in {unit}, at {first} and {second}"));
    }
    let marks = puzzle.marks?;
    let unmarked = Cell::all().filter(|&cell| played.0[cell.0] != 0 && !marks.allows(cell, played.0[cell.0]));
    let digits = name(unmarked, |cell| format!("{} at {cell}", played.0[cell.0]))?;
    Some(format!("a digit is not among the pencil marks: {digits}"))
}

/// An unfinished attempt that breaks no rule is wrong all the same if nothing completes it.
pub fn find_dead_ends(cases: &mut [Case], search: &mut dyn Search) {
    let unfinished: Vec<&mut Case> =
        cases.iter_mut().filter(|case| case.judgement == Judgement::Incomplete).collect();
    let counts = verdict::count(search, posed(&unfinished, Case::played, Case::candidates), 0);
    let dead = unfinished.into_iter().zip(counts).filter_map(|(case, count)| (count == 0).then_some(case));
    solve(dead.collect(), search, |case, count, solution| {
        case.judgement = Judgement::Wrong(match count {
            0 => "the puzzle has no solution".to_owned(),
            1 => case.mistakes(solution),
            _ => "no digits clash yet, but it cannot be finished".to_owned(),
        });
    });
}

/// Counts the right cells of each attempt. A correct one needs no search for that.
pub fn score(cases: &mut [Case], search: &mut dyn Search) {
    let (correct, others): (Vec<_>, Vec<_>) =
        cases.iter_mut().partition(|case| case.judgement == Judgement::Correct);
    correct.into_iter().for_each(|case| case.right = Some(case.blanks()));
    solve(others, search, |case, count, solution| {
        let played = case.played();
        let is_right = |&cell: &usize| case.puzzle.grid.0[cell] == 0 && played.0[cell] == solution.0[cell];
        case.right = (count == 1).then(|| (0..CELLS).filter(is_right).count() as u64);
    });
}

/// Hands over each case with the number of its puzzle's solutions, up to 2, and one of them.
fn solve(cases: Vec<&mut Case>, search: &mut dyn Search, take: impl Fn(&mut Case, u64, &Grid)) {
    let puzzles = posed(&cases, |case| *case.puzzle.grid, |case| case.puzzle.candidates());
    let mut solutions = Vec::new();
    let counts = verdict::solve(search, puzzles, &mut solutions);
    for ((case, count), solution) in cases.into_iter().zip(counts).zip(&solutions) {
        take(case, count, solution);
    }
}

/// A puzzle for the search from each case: grids, unless some case has pencil marks.
fn posed<'a>(
    cases: &[&mut Case<'a>],
    grid: impl Fn(&Case<'a>) -> Grid,
    marks: impl Fn(&Case<'a>) -> PencilMarks,
) -> Puzzles<'static> {
    if cases.iter().any(|case| case.has_marks()) {
        Puzzles::Marks(cases.iter().map(|case| marks(case)).collect())
    } else {
        Puzzles::Grids(cases.iter().map(|case| grid(case)).collect())
    }
}

/// The filled cells of `grid` that hold another digit in `other`.
fn differences(grid: &Grid, other: &Grid) -> impl Iterator<Item = Cell> {
    Cell::all().filter(|cell| grid.0[cell.0] != 0 && grid.0[cell.0] != other.0[cell.0])
}

/// The cells in words, if there are any.
fn name(cells: impl IntoIterator<Item = Cell>, words: impl Fn(Cell) -> String) -> Option<String> {
    let cells: Vec<String> = cells.into_iter().map(words).collect();
    (!cells.is_empty()).then(|| cells.join(", "))
}
