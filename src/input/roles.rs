//! Rule 3: which of the grids that stand together is the puzzle, and which is an attempt at it.

use super::characters::bare;
use super::fault::Fault;
use super::record::{Attempt, Needs};
use crate::grid::{CELLS, Grid};

/// Of two in one record, the earlier name is the puzzle's.
const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "quizzes", "initial_board", "question", "que", "task", "board", "value"];
const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "sol", "answer", "ideal"];
const ATTEMPT_NAMES: [&str; 4] = ["final_board", "parsed_board", "attempt", "state"];

/// What its name says of a field. Of several attempts, the last in this order counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Puzzle(usize),
    /// Too few cells to be taken for a second puzzle.
    Scrap,
    #[default]
    Unnamed,
    /// Named `grid`: the solution if there is a puzzle beside it.
    Grid,
    Solution,
    Attempt,
    /// Named by `--column`.
    Chosen,
}

impl Role {
    /// From here on, the names may also be those of a grid in play.
    const BOARD: Self = Self::Puzzle(PUZZLE_NAMES.len() - 2);
    pub const VALUE: Self = Self::Puzzle(PUZZLE_NAMES.len() - 1);

    pub fn named(name: &[u8], needs: &Needs) -> Self {
        let name = bare(name);
        let is = |known: &&str| name.eq_ignore_ascii_case(known.as_bytes());
        match PUZZLE_NAMES.iter().position(is) {
            _ if needs.column.as_deref().iter().any(is) => Self::Chosen,
            Some(rank) => Self::Puzzle(rank),
            None if SOLUTION_NAMES.iter().any(is) => Self::Solution,
            None if ATTEMPT_NAMES.iter().any(is) => Self::Attempt,
            None if is(&"grid") => Self::Grid,
            None => Self::Unnamed,
        }
    }

    /// What a short title says of the grid after it: `Solution 3`, `[State]`, `Your answer:`.
    pub fn labelled(title: &[u8], needs: &Needs) -> Self {
        let is_gap = |byte: &u8| !byte.is_ascii_alphabetic() && *byte != b'_';
        let words: Vec<_> = title.split(is_gap).filter(|word| !word.is_empty()).take(5).collect();
        let last = words.last().filter(|_| title.contains(&b':'));
        // `Solutions` heads a list of its own.
        let names =
            words.first().into_iter().chain(last).filter(|word| !word.eq_ignore_ascii_case(b"solutions"));
        let roles = names.map(|name| Self::named(name, needs));
        roles.filter(|role| role.is_attempt() && words.len() < 5).max().unwrap_or_default()
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle(_))
    }

    pub fn is_attempt(self) -> bool {
        self >= Self::Solution
    }
}

/// A grid, or something that stands in the place of one.
#[derive(Clone)]
pub struct Field {
    pub line: u64,
    pub role: Role,
    pub grid: Result<Grid, Fault>,
}

impl Field {
    /// Whether it has blanks enough to be a puzzle wherever it stands.
    pub fn is_open(&self) -> bool {
        self.grid.as_ref().is_ok_and(|grid| grid.givens() < CELLS - 3)
    }

    /// Whether it is a grid that keeps most of the givens of `puzzle`.
    fn follows(&self, puzzle: &Grid) -> bool {
        let kept = |grid: &Grid| {
            puzzle.0.iter().zip(grid.0).filter(|&(&given, digit)| given != 0 && given == digit).count()
        };
        self.grid.as_ref().is_ok_and(|grid| 2 * kept(grid) > puzzle.givens())
    }

    pub fn may_answer(&self, puzzle: &Grid) -> bool {
        !self.is_open() || self.follows(puzzle)
    }
}

/// The fields of one line, one object or one block of rows.
pub struct Group<'a> {
    fields: &'a [Field],
    /// The indices of those that are answered.
    pub puzzles: Vec<usize>,
}

impl<'a> Group<'a> {
    pub fn new(fields: &'a [Field], needs: &Needs) -> Self {
        let is_unnamed = |field: &Field| matches!(field.role, Role::Unnamed | Role::Grid);
        let has_unnamed = fields.iter().any(|field| is_unnamed(field) && field.is_open());
        // A name as common as `task` or `value` counts for nothing without a grid, if another field has one.
        let is_named = |field: &&Field| matches!(field.role, Role::Puzzle(rank) if rank < 3 || field.grid.is_ok() || !has_unnamed);
        let best = fields.iter().filter(is_named).min_by_key(|field| (field.grid.is_err(), field.role));
        let is_eligible = |field: &Field| best.map_or(is_unnamed(field), |best| field.role == best.role);
        let select = |wanted: &dyn Fn(&Field) -> bool| {
            Vec::from_iter((0..fields.len()).filter(|&index| wanted(&fields[index])))
        };

        // A full grid is a puzzle only if no other stands beside it, nor the remains of one.
        let mut puzzles = select(&|field| is_eligible(field) && (field.is_open() || field.grid.is_err()));
        if puzzles.is_empty() {
            let scrap = fields.iter().position(|field| field.role == Role::Scrap).filter(|_| best.is_none());
            puzzles = scrap.map_or_else(|| select(&is_eligible), |scrap| vec![scrap]);
        }
        puzzles.dedup_by(|later, earlier| {
            let (later, Field { line, grid, .. }) = (&fields[*later], &fields[*earlier]);
            let follows = later.line == *line && grid.as_ref().is_ok_and(|puzzle| later.follows(puzzle));
            follows && (needs.attempts || !later.is_open())
        });
        Self { fields, puzzles }
    }

    /// The attempt at the `nth` puzzle.
    pub fn attempt(&self, nth: usize, needs: &Needs) -> Attempt {
        let index = self.puzzles[nth];
        let Field { grid: Ok(puzzle), role, .. } = &self.fields[index] else { return Attempt::Lone };
        // Several puzzles come each with its attempt after it, or all before all their attempts.
        let count = self.puzzles.len();
        let others = match self.puzzles[count - 1] + 1 {
            _ if count == 1 => 0..self.fields.len(),
            end if end == count && self.fields.len() == 2 * count => count + nth..count + nth + 1,
            _ => index..self.puzzles.get(nth + 1).copied().unwrap_or(self.fields.len()),
        };
        let counts = |field: &&Field| match needs.column {
            Some(_) => field.role == Role::Chosen,
            None => {
                field.role >= Role::Grid
                    || field.may_answer(puzzle) && (field.grid.is_ok() || !field.role.is_puzzle())
            }
        };
        let others = others.filter(|&other| other != index).map(|other| &self.fields[other]);
        match others.filter(counts).max_by_key(|field| (field.role, field.grid.is_ok())) {
            Some(field) => field.grid.clone().into(),
            None if needs.column.is_some() || *role < Role::BOARD && !puzzle.is_complete() => {
                Attempt::Missing
            }
            None => Attempt::Lone,
        }
    }
}
