//! Which of the fields that stand together is the puzzle, and which is the attempt at it.

use std::collections::BTreeSet;

use super::block::Entry;
use super::fault::{Fault, Notice, printable};
use super::field::{Field, Position, is_open};
use super::record::{Attempt, Companion, Needs, Original, Record};
use super::roles::Role;
use crate::grid::Grid;

/// One record.
pub struct Posed {
    pub line: u64,
    pub puzzle: Result<Position, Fault>,
    pub attempt: Attempt,
    pub company: Company,
    pub original: Option<Box<Original>>,
}

/// What stands beside a puzzle in its record.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    /// Neither a name nor another grid, so it may be the solution of the puzzle before.
    None,
    /// No field that is called a solution or an attempt, so one may yet follow.
    Some,
    Answer,
    /// Its neighbours are not to be looked at.
    Apart,
}

impl Posed {
    pub fn malformed(line: u64, fault: Fault, original: Option<Box<Original>>) -> Self {
        Self { line, puzzle: Err(fault), attempt: Attempt::Lone, company: Company::Some, original }
    }

    pub fn apart(self) -> Self {
        Self { company: Company::Apart, ..self }
    }
}

/// Collects the entries of one batch.
pub struct Poser<'a> {
    pub needs: &'a Needs,
    pub entries: Vec<Entry>,
    /// The names of the fields that were taken for attempts.
    pub attempt_fields: BTreeSet<String>,
    pub skipped: u64,
    has_warned: bool,
}

impl<'a> Poser<'a> {
    pub fn new(needs: &'a Needs, entries: Vec<Entry>) -> Self {
        Self { needs, entries, attempt_fields: BTreeSet::new(), skipped: 0, has_warned: false }
    }

    /// Makes records of the fields of one line, row, object or block of rows.
    pub fn pose(&mut self, fields: &[Field], mut original: Option<Box<Original>>) {
        let all;
        let puzzles: &[usize] = if is_usual(fields) {
            &[0]
        } else {
            all = puzzles(fields, self.needs);
            &all
        };
        let answer = fields.iter().filter(|field| field.role.is_answer()).max_by_key(|field| rank(field));
        let company = match fields {
            _ if answer.is_some() => Company::Answer,
            [Field { role: Role::Unnamed, .. }] => Company::None,
            _ => Company::Some,
        };
        original.take_if(|_| puzzles.len() > 1);
        let mut record = |field: &Field, attempt| Posed {
            line: field.line,
            puzzle: field.reading.clone(),
            attempt,
            company,
            original: original.take(),
        };
        if let Some(answer) = answer.filter(|_| puzzles.is_empty()) {
            self.entries.push(Entry::Labelled(answer.role, record(answer, Attempt::Lone)));
        }
        for nth in 0..puzzles.len() {
            let attempt =
                if self.needs.has_attempts() { self.attempt(fields, puzzles, nth) } else { Attempt::Lone };
            self.entries.push(Entry::Posed(record(&fields[puzzles[nth]], attempt)));
        }
    }

    /// The attempt at the `nth` of the `puzzles`.
    fn attempt(&mut self, fields: &[Field], puzzles: &[usize], nth: usize) -> Attempt {
        let (needs, index, count) = (self.needs, puzzles[nth], puzzles.len());
        let Some(puzzle) = fields[index].grid() else { return Attempt::Lone };
        // Several puzzles come each with its attempt after it, or all before all their attempts.
        let places = match puzzles[count - 1] + 1 {
            _ if count == 1 => 0..fields.len(),
            end if end == count && fields.len() == 2 * count => count + nth..count + nth + 1,
            _ => index..puzzles.get(nth + 1).copied().unwrap_or(fields.len()),
        };
        let others = places.filter(|&other| other != index).map(|other| &fields[other]);
        let counts = |field: &&Field| match field.role {
            role if needs.column.is_some() => role == Role::Chosen,
            Role::Appended => false,
            Role::Puzzle(_) if field.reading.is_err() => false,
            role => role >= Role::Grid || field.grid().is_none_or(|grid| may_answer(grid, puzzle)),
        };
        let is_wanted =
            |field: &Field| needs.companion == Companion::Solution && field.role == Role::Solution;
        let Some(chosen) = others.clone().filter(counts).max_by_key(|field| (is_wanted(field), rank(field)))
        else {
            let is_promised =
                needs.column.is_some() || fields[index].role < Role::BOARD && !puzzle.is_complete();
            return if is_promised { Attempt::Missing } else { Attempt::Lone };
        };
        if !chosen.name.is_empty() && !self.attempt_fields.contains(chosen.name) {
            self.attempt_fields.insert(chosen.name.to_owned());
        }
        let is_rival = |other: &&Field| {
            !std::ptr::eq(*other, chosen)
                && other.grid().is_some()
                && matches!(other.role, Role::Unnamed | Role::Grid)
        };
        let is_in_doubt =
            needs.companion == Companion::Graded && chosen.role.is_solution() && !self.has_warned;
        if is_in_doubt && others.clone().any(|other| is_rival(&other)) {
            let mut names: Vec<_> = others.filter(is_rival).take(20).map(describe).collect();
            names.dedup();
            let notice = Notice::Ungraded { graded: describe(chosen), others: names.join(", ") };
            self.entries.push(Entry::Other(Record::notice(chosen.line, notice)));
            self.has_warned = true;
        }
        as_attempt(chosen.role, chosen.reading.clone(), puzzle, needs)
    }
}

/// Whether the fields are a puzzle, and after it only grids that are named as answers.
#[inline]
fn is_usual(fields: &[Field]) -> bool {
    let is_puzzle = |field: &Field| field.role.is_puzzle() || field.role == Role::Unnamed;
    matches!(fields, [first, rest @ ..] if is_puzzle(first) && rest.iter().all(|field| field.role.is_answer()))
}

/// The indices of the fields that are answered.
pub fn puzzles(fields: &[Field], needs: &Needs) -> Vec<usize> {
    let select = |wanted: &dyn Fn(&Field) -> bool| {
        Vec::from_iter((0..fields.len()).filter(|&index| wanted(&fields[index])))
    };
    let is_unnamed = |field: &Field| matches!(field.role, Role::Unnamed | Role::Grid);
    // A name as common as `task` or `value` counts for nothing without a grid, if another field has one.
    let has_unnamed = fields.iter().any(|field| is_unnamed(field) && field.is_open());
    let is_named = |field: &&Field| {
        field.role.is_surely_puzzle() || field.role.is_puzzle() && (field.reading.is_ok() || !has_unnamed)
    };
    let best = fields.iter().filter(is_named).min_by_key(|field| (field.reading.is_err(), field.role));
    let is_eligible = |field: &Field| best.map_or(is_unnamed(field), |best| field.role == best.role);

    // A full grid is a puzzle only if no other stands beside it, nor the remains of one.
    let mut puzzles = select(&|field| is_eligible(field) && (field.is_open() || field.reading.is_err()));
    let first = |role: Role| fields.iter().position(|field| field.role == role).filter(|_| best.is_none());
    if puzzles.is_empty() {
        puzzles = first(Role::Remains).map_or_else(|| select(&is_eligible), |remains| vec![remains]);
    }
    if puzzles.is_empty() {
        // With no puzzle, an attempt is held to the solution.
        let has_attempt = needs.has_attempts() && fields.iter().any(|field| !field.role.is_solution());
        puzzles.extend(first(Role::Appended).or(first(Role::Solution).filter(|_| has_attempt)));
    }
    puzzles.dedup_by(|&mut later, &mut earlier| belongs_to(&fields[later], &fields[earlier], needs));
    puzzles
}

/// Whether a grid with no name is part of the puzzle before it on its line: an attempt, or the other
/// half of one that an odd character has parted.
fn belongs_to(later: &Field, puzzle: &Field, needs: &Needs) -> bool {
    let is_part = match (later.grid(), puzzle.grid()) {
        (Some(grid), Some(puzzle)) => follows(grid, puzzle) && (needs.has_attempts() || !is_open(grid)),
        (later, puzzle) => later.is_none() && puzzle.is_none(),
    };
    is_part && later.line == puzzle.line && !later.role.is_puzzle()
}

/// What a command gets of a field beside or under `puzzle`.
pub fn as_attempt(role: Role, reading: Result<Position, Fault>, puzzle: &Grid, needs: &Needs) -> Attempt {
    let solves = |grid: &Grid| grid.is_complete() && grid.keeps(puzzle) && grid.clash().is_none();
    match reading {
        Ok(given) if needs.companion == Companion::Played && role.is_solution() && solves(&given.grid) => {
            Attempt::Missing
        }
        reading => reading.into(),
    }
}

/// Whether `grid` is nearly full, or keeps most of the givens of `puzzle`.
pub fn may_answer(grid: &Grid, puzzle: &Grid) -> bool {
    !is_open(grid) || *puzzle == Grid::EMPTY || follows(grid, puzzle)
}

pub fn follows(grid: &Grid, puzzle: &Grid) -> bool {
    let kept = puzzle.0.iter().zip(grid.0).filter(|&(&given, digit)| given != 0 && given == digit).count();
    2 * kept > puzzle.givens()
}

fn rank(field: &Field) -> (Role, bool) {
    (field.role, field.reading.is_ok())
}

fn describe(field: &Field) -> String {
    if field.name.is_empty() {
        "a field with no name".into()
    } else {
        format!("'{}'", printable(field.name.as_bytes(), 40))
    }
}
