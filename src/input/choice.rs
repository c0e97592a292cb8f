//! Which field is the puzzle, and which is the attempt. Each is chosen once for a file. Where two fields
//! could be meant, the run stops and lists them.

use super::attempt::Attempt;
use super::batches::Batches;
use super::cells::is_blank;
use super::fault::{Fault, Notice};
use super::fields::{Field, last_puzzle};
use super::names::{Name, Role};
use super::record::{ReadOptions, SecondGrid};
use super::skipped::belongs_to;
use crate::grid::Grid;

/// The puzzle among the fields of one record. With none, a solution or else an attempt stands for it.
pub fn likeliest_puzzle<'a, 'b>(fields: &'a [Field<'b>], options: &ReadOptions) -> Option<&'a Field<'b>> {
    // The lowest rank wins: the user's choice, then a telling name, then a grid that looks like a puzzle.
    let rank = |field: &Field| match field.name.role {
        Role::ChosenPuzzle(_) => Some(0),
        _ if options.columns.puzzle.is_some() && !field.name.text.is_empty() => None,
        Role::Puzzle(_) if field.cells().is_some() => Some(1),
        Role::Puzzle(_) if field.name.promises_grid() => Some(2),
        Role::Grid | Role::Unnamed if field.is_open() => Some(3),
        Role::Grid | Role::Unnamed | Role::Puzzle(_) if matches!(field.grid(), Some(Err(_))) => Some(4),
        Role::Grid | Role::Unnamed if field.grid().is_some() => Some(5),
        Role::Puzzle(_) if is_blank(&field.text()) => Some(6),
        Role::Appended if field.grid().is_some() => Some(7),
        Role::Solution(_) if field.counts() => Some(8),
        Role::Attempt(_) | Role::ChosenAttempt(_) if field.counts() => Some(9),
        _ => None,
    };
    let ranked = fields.iter().filter_map(|field| Some(((rank(field)?, field.name.role), field)));
    let (_, best) = ranked.min_by_key(|&(rank, _)| rank)?;
    if best.name.text.is_empty() { Some(best) } else { puzzle_named(fields, &best.name) }
}

/// A chat has several fields of one name.
#[inline]
fn puzzle_named<'a, 'b>(fields: &'a [Field<'b>], name: &Name) -> Option<&'a Field<'b>> {
    let mut named = fields.iter().filter(|field| field.name.is_same(name));
    let grids = named.clone().filter_map(|field| Some((field, field.grid()?)));
    last_puzzle(grids).or_else(|| named.next())
}

/// Whether a field holds a puzzle that its name does not tell from the chosen one.
#[inline]
pub fn is_other_puzzle(field: &Field, puzzle: &Field) -> bool {
    let (name, chosen) = (&field.name, &puzzle.name);
    let is_alike = match (name.role, chosen.role) {
        _ if field.is(puzzle) || name.is_answer() || name.role >= Role::Appended => false,
        (role, Role::ChosenPuzzle(_)) => role == chosen.role && field.is_listed,
        _ if name.text == "user" => field.is_listed,
        _ if name.is_unnamed() && chosen.is_unnamed() || name.role == chosen.role => true,
        _ => field.is_listed || name.starts_like(chosen),
    };
    if !is_alike {
        return false;
    }
    match (field.grid(), puzzle.cells()) {
        (Some(Ok(other)), Some(grid)) => {
            let is_answer = field.is_full() && !puzzle.is_full() || field.is_attempt_at(puzzle);
            !is_answer && !belongs_to(grid, &other.grid)
        }
        (Some(Err(fault)), _) => matches!(fault, Fault::Beside(_)),
        _ => false,
    }
}

#[derive(Default)]
pub struct PuzzleChooser {
    /// The field of the file's puzzles, once a record has had one.
    chosen: Option<Name<'static>>,
}

impl PuzzleChooser {
    /// The record's puzzle, or why it has none.
    #[inline]
    pub fn choose<'a, 'b>(
        &mut self,
        fields: &'a [Field<'b>],
        options: &ReadOptions,
    ) -> Result<Result<&'a Field<'b>, Fault>, Notice> {
        let usual = self.chosen.as_ref().and_then(|name| puzzle_named(fields, name));
        let is_sure = usual.is_some_and(|field| field.name.is_puzzle());
        let likeliest = if is_sure { usual } else { likeliest_puzzle(fields, options) };
        let puzzle = match (&self.chosen, usual, likeliest) {
            // The puzzle has moved to another field, as it does where two files were joined.
            (_, Some(usual), Some(other)) if !other.is(usual) && other.is_open() && !usual.is_open() => {
                return Ok(Err(Fault::OtherField(usual.describe())));
            }
            (_, Some(usual), _) => usual,
            // This is the file's first puzzle.
            (None, _, Some(first)) if first.counts() => {
                self.chosen = Some(first.name.to_static());
                first
            }
            (Some(_), _, Some(answer)) if answer.name.is_answer() && options.are_answers => answer,
            (Some(name), _, Some(other)) if other.is_open() => {
                return Ok(Err(Fault::OtherField(name.describe())));
            }
            _ => return Ok(Err(options.columns.puzzle.clone().map_or(Fault::Missing, Fault::NoField))),
        };
        if fields.iter().any(|field| is_other_puzzle(field, puzzle)) {
            let rivals = fields.iter().filter(|field| field.is(puzzle) || is_other_puzzle(field, puzzle));
            return Err(Notice::WhichPuzzle(list(rivals)));
        }
        Ok(Ok(puzzle))
    }
}

#[derive(Default)]
pub struct AttemptChooser {
    /// The field that `verify` grades, once a record has had one.
    graded: Option<Name<'static>>,
    /// The other fields that repeated the graded grid in the first record. While they are the same in each
    /// record they are references. Otherwise they are attempts, and only some are right.
    repeats: Option<Vec<String>>,
    /// What is to be said of the last record.
    warning: Option<Notice>,
    has_warned: bool,
}

impl AttemptChooser {
    pub fn choose(
        &mut self,
        fields: &[Field],
        puzzle: &Field,
        options: &ReadOptions,
    ) -> Result<Attempt, Notice> {
        let givens = puzzle.cells().filter(|_| !puzzle.name.is_answer()).unwrap_or(&Grid::EMPTY);
        let attempt = if options.second_grid == SecondGrid::Graded {
            self.graded_field(fields, puzzle, options)?.map(Field::attempt)
        } else {
            let field = likeliest_attempt(fields, puzzle, options);
            field.map(|field| match field.attempt().at(givens).into_owned() {
                Attempt::Grid(grid)
                    if options.second_grid == SecondGrid::Played && !field.name.is_attempt() =>
                {
                    let is_solution = grid.is_complete() && grid.keeps(givens) && grid.clash().is_none();
                    if is_solution { Attempt::Missing } else { Attempt::Grid(grid) }
                }
                attempt => attempt,
            })
        };
        // A grid with nothing beside it is itself the attempt, unless its name says that it is a puzzle.
        let may_be_in_play =
            !puzzle.name.is_puzzle() || puzzle.is_full() || ["board", "value"].contains(&&*puzzle.name.text);
        let is_lone = may_be_in_play && options.columns.attempt.is_none() && self.graded.is_none();
        Ok(match attempt {
            Some(attempt) => attempt,
            None if is_lone && options.are_answers => puzzle.attempt(),
            None if is_lone => Attempt::Lone,
            None => Attempt::Missing,
        })
    }

    /// A solution may stand under a label in one record, and on its puzzle's line in the next.
    pub fn grades(&self, field: &Field) -> bool {
        let Some(graded) = &self.graded else { return false };
        let is_nameless = graded.text.is_empty() && field.name.is_answer() || field.name.text.is_empty();
        graded.is_same(&field.name) || is_nameless && !graded.is_attempt()
    }

    /// Passes on what is to be said of the last record, and the name of the graded field.
    pub fn report(&mut self, line: u64, batches: &mut Batches) {
        if let Some(warning) = self.warning.take().filter(|_| !self.has_warned) {
            batches.notice(line, warning);
            self.has_warned = true;
        }
        let names = &mut batches.batch.attempt_fields;
        if let Some(Name { text, .. }) = self.graded.as_ref().filter(|graded| !graded.text.is_empty())
            && names.last().is_none_or(|last| last != text)
        {
            names.push(text.to_string());
        }
    }

    fn graded_field<'a, 'b>(
        &mut self,
        fields: &'a [Field<'b>],
        puzzle: &Field,
        options: &ReadOptions,
    ) -> Result<Option<&'a Field<'b>>, Notice> {
        match &self.graded {
            None => {
                self.graded = likeliest_attempt(fields, puzzle, options).map(|field| field.name.to_static())
            }
            Some(graded) if graded.is_attempt() => {}
            Some(graded) => {
                if let Some(late) = fields.iter().find(|field| field.name.is_attempt() && field.counts()) {
                    return Err(Notice::LateAttempt { graded: graded.describe(), attempt: late.describe() });
                }
            }
        }
        let is_attempt = |field: &&Field| {
            !field.is(puzzle)
                || self.graded.as_ref().is_some_and(|name| name.is_same(&field.name) && name.is_answer())
        };
        let mut named = fields.iter().filter(is_attempt).filter(|field| self.grades(field));
        let Some(first) = named.next() else {
            let is_unanswered = puzzle.cells().is_some() && !puzzle.is_full() && self.graded.is_none();
            if is_unanswered && !options.are_answers && options.columns.attempt.is_none() {
                self.warning = Some(Notice::Unanswered);
            }
            return Ok(None);
        };
        if first.name.is_attempt() {
            let Some(second) = named.next() else { return Ok(Some(first)) };
            return part_with_attempt(&Vec::from_iter([first, second].into_iter().chain(named)), puzzle);
        } else if first.is_listed && !puzzle.is_listed && first.name.is_unnamed() {
            return Err(Notice::WhichAttempt(list(fields.iter().filter(|field| field.is_listed))));
        }
        self.check_other_fields(fields, puzzle, first)?;
        Ok(Some(first))
    }

    /// The answer key is graded only while no other field holds a different attempt.
    fn check_other_fields(&mut self, fields: &[Field], puzzle: &Field, graded: &Field) -> Result<(), Notice> {
        let is_other = |field: &&Field| {
            let is_second_key = field.name.role == graded.name.role && !field.name.is_unnamed();
            let may_be_attempt = field.name.role < Role::Appended && !field.name.is_result();
            !field.is(puzzle) && !field.is(graded) && may_be_attempt && !is_second_key
        };
        let others = fields.iter().filter(is_other);
        let holders =
            Vec::from_iter(others.clone().filter_map(|field| Some((field, field.attempt_at(puzzle)?))));
        let names: Vec<String> = holders.iter().map(|(field, _)| field.describe()).collect();
        let first_names = self.repeats.get_or_insert_with(|| names.clone());
        if *first_names != names
            || holders.iter().any(|(_, attempt)| Some(attempt) != graded.attempt_at(puzzle).as_ref())
        {
            let missing = first_names.iter().filter(|name| !names.contains(name));
            let all = names.iter().chain(missing).cloned().chain([graded.describe()]);
            return Err(Notice::WhichAttempt(alternatives(all)));
        }
        let sentences =
            others.filter(|field| !self.has_warned && field.name.is_unnamed() && field.is_sentence());
        let others = list(sentences.filter(|field| field.grid().is_none()));
        if !others.is_empty() {
            self.warning = Some(Notice::Ungraded { graded: graded.describe(), others });
        }
        Ok(())
    }
}

/// A reply may come in parts, of which one holds the grid. Parts that are alike are several replies.
fn part_with_attempt<'a, 'b>(
    parts: &[&'a Field<'b>],
    puzzle: &Field,
) -> Result<Option<&'a Field<'b>>, Notice> {
    let (first, others) = (parts[0], &parts[1..]);
    let is_repeated = others.iter().any(|other| other.last_key() == first.last_key());
    let holders = Vec::from_iter(parts.iter().filter_map(|&part| Some((part, part.attempt_at(puzzle)?))));
    if first.is_listed && !puzzle.is_listed && is_repeated
        || holders.iter().any(|(_, attempt)| *attempt != holders[0].1)
    {
        let may_be_reply = |part: &&Field| part.is_long() || part.is_sentence() || part.last_key().is_empty();
        return Err(Notice::WhichAttempt(list(parts.iter().copied().filter(may_be_reply))));
    }
    let longest = || parts.iter().copied().max_by_key(|part| part.text().len());
    Ok(holders.first().map(|&(part, _)| part).or_else(longest))
}

/// The field that `--column` names, else one that is named as an answer, else one that holds an attempt.
fn likeliest_attempt<'a, 'b>(
    fields: &'a [Field<'b>],
    puzzle: &Field,
    options: &ReadOptions,
) -> Option<&'a Field<'b>> {
    let may_answer = |field: &&Field| match field.name.role {
        _ if field.is(puzzle) && options.second_grid != SecondGrid::Graded => false,
        role if options.columns.attempt.is_some() => matches!(role, Role::ChosenAttempt(_)),
        _ if field.name.is_answer() => field.counts(),
        role if field.is(puzzle) || role >= Role::Appended => false,
        _ if options.second_grid == SecondGrid::Graded => {
            field.attempt_at(puzzle).is_some() || field.name.text.is_empty()
        }
        _ => field.is_full() || field.follows(puzzle) && field.grid() != puzzle.grid(),
    };
    let wants_solution = options.second_grid == SecondGrid::Solution;
    let rank = |field: &&Field| {
        let is_second_choice = wants_solution && field.name.is_attempt();
        (!field.name.is_answer(), is_second_choice, field.name.role, !field.is_long())
    };
    fields.iter().filter(may_answer).min_by_key(rank)
}

fn list<'a>(fields: impl Iterator<Item = &'a Field<'a>>) -> String {
    alternatives(fields.map(Field::describe))
}

fn alternatives(names: impl Iterator<Item = String>) -> String {
    let mut names = Vec::from_iter(names.take(20));
    let count = names.len();
    names.dedup();
    names.join(" or ") + if names.len() < count { " or another" } else { "" }
}
