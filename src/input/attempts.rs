//! Which field of a record is its attempt.

use std::ops::Range;

use super::batches::Batches;
use super::cells::{Parsed, Token};
use super::fault::{Fault, Notice, printable};
use super::prose::final_part;
use super::record::{Attempt, Companion, ReadOptions};
use super::roles::{Field, Name, Role};

/// Columns that commands add, and that hold no attempt.
const RESULTS: [&str; 6] = ["status", "check", "verify", "verdict", "cause", "level"];

/// Chooses the attempts of one file.
#[derive(Default)]
pub struct AttemptChooser {
    /// The field that is graded, once a record has had one.
    graded: Option<Name<'static>>,
    /// A new header may give that field another name.
    pub is_under_new_header: bool,
    /// What is to be said of the last record.
    notice: Option<Notice>,
    /// The verdicts so far are not what the user wants, so the run ends.
    pub has_given_up: bool,
    has_warned: bool,
}

impl AttemptChooser {
    pub fn choose(&mut self, fields: &[Field], puzzle: &Field, options: &ReadOptions) -> Attempt {
        let answers = fields.iter().filter(|field| may_answer(field, puzzle, options));
        let wants_solution = options.companion == Companion::Solution;
        let rank = |field: &&Field| {
            (!field.name.is_answer(), wants_solution && field.name.is_attempt(), field.name.role)
        };
        let mut chosen = answers.clone().min_by_key(rank);
        if options.companion == Companion::Graded {
            if let Some(best) = chosen {
                self.settle(&best.name);
            }
            chosen = answers.filter(|field| self.is_graded(&field.name)).min_by_key(rank);
            if !self.has_warned && !self.has_given_up && options.column.is_none() {
                self.notice = self.warning(fields, puzzle, chosen, options);
                self.has_warned = self.notice.is_some();
            }
        }
        let may_be_in_play =
            !puzzle.name.is_puzzle() || puzzle.is_full() || ["board", "value"].contains(&&*puzzle.name.text);
        match chosen {
            None if may_be_in_play && options.column.is_none() && self.graded.is_none() => Attempt::Lone,
            Some(field) if options.companion == Companion::Played && is_right_solution(field, puzzle) => {
                Attempt::Missing
            }
            Some(field @ Field { grid: Some(grid), .. }) if !is_repeat(field, puzzle) => grid.clone().into(),
            _ => Attempt::Missing,
        }
    }

    /// Passes on what is to be said of the last record, and the name of the graded field.
    pub fn report(&mut self, line: u64, batches: &mut Batches) {
        if let Some(notice) = self.notice.take() {
            batches.notice(line, notice);
        }
        let names = &mut batches.batch.attempt_fields;
        if let Some(Name { text, .. }) = self.graded.as_ref().filter(|graded| !graded.text.is_empty())
            && names.last().is_none_or(|last| last != text)
        {
            names.push(text.to_string());
        }
    }

    /// The first record with an answer decides which field is graded.
    fn settle(&mut self, best: &Name) {
        match &self.graded {
            Some(graded) if !graded.is_attempt() && best.is_attempt() => {
                self.notice = Some(Notice::LateAttempt { graded: describe(graded), attempt: describe(best) });
                self.has_given_up = true;
            }
            Some(graded) if !self.is_under_new_header || graded.is_attempt() && !best.is_attempt() => {}
            _ => {
                self.graded = Some(Name { text: best.text.to_string().into(), ..*best });
                self.is_under_new_header = false;
            }
        }
    }

    /// A solution may stand under a label in one record, and on its puzzle's line in the next.
    fn is_graded(&self, name: &Name) -> bool {
        let Some(graded) = &self.graded else { return false };
        let is_nameless = graded.text.is_empty() && name.is_answer() || name.text.is_empty();
        graded.text.eq_ignore_ascii_case(&name.text) || is_nameless && !graded.is_attempt()
    }

    fn warning(
        &self,
        fields: &[Field],
        puzzle: &Field,
        graded: Option<&Field>,
        options: &ReadOptions,
    ) -> Option<Notice> {
        let Some(graded) = graded else {
            let has_blanks = puzzle.cells().is_some() && !puzzle.is_full();
            return (has_blanks && self.graded.is_none() && !options.are_answers)
                .then_some(Notice::Unanswered);
        };
        let is_result =
            |field: &Field| field.name.role == Role::Appended || RESULTS.contains(&&*field.name.text);
        let others = fields
            .iter()
            .filter(|field| !field.is_posed && !std::ptr::eq(*field, graded) && !graded.name.is_attempt());
        let others =
            others.filter(|field| !is_result(field) && (field.grid.is_some() || has_words(field.text)));
        let others: Vec<String> = others.take(20).map(|field| describe(&field.name)).collect();
        (!others.is_empty())
            .then(|| Notice::Ungraded { graded: describe(&graded.name), others: others.join(" or ") })
    }
}

/// The puzzle and its named answers, or else the grids that seem to be its answers, with their places.
pub fn grids_to_move(fields: &[Field], puzzle: &Field) -> Vec<(Range<usize>, Parsed)> {
    let is_named = |field: &Field| field.name.role <= Role::Grid && !field.is_posed;
    let has_named = fields.iter().any(|field| is_named(field) && field.grid.is_some());
    let is_answer =
        |field: &Field| field.name.is_unnamed() && (field.is_full() || field.follows(puzzle.cells()));
    let moved =
        fields.iter().filter(|field| field.is_posed || is_named(field) || !has_named && is_answer(field));
    let moved = moved.filter(|field| !matches!(field.grid, Some(Err(Fault::Missing | Fault::Status(_)))));
    moved.filter_map(|field| Some((field.place.clone(), field.grid.clone()?))).collect()
}

fn may_answer(field: &Field, puzzle: &Field, options: &ReadOptions) -> bool {
    match field.name.role {
        role if options.column.is_some() => role == Role::Chosen,
        _ if field.is_posed => false,
        _ if field.name.is_answer() => field.counts(),
        Role::Appended => false,
        _ if field.grid.is_none() || is_repeat(field, puzzle) => false,
        _ => options.companion == Companion::Graded || field.is_full() || field.follows(puzzle.cells()),
    }
}

/// Prose that only repeats the puzzle holds no attempt.
fn is_repeat(field: &Field, puzzle: &Field) -> bool {
    puzzle.is_posed && field.grid == puzzle.grid && !puzzle.is_full() && has_words(final_part(field.text))
}

fn is_right_solution(field: &Field, puzzle: &Field) -> bool {
    let Some((grid, puzzle)) = field.cells().zip(puzzle.cells()) else { return false };
    !field.name.is_attempt() && grid.is_complete() && grid.keeps(puzzle) && grid.clash().is_none()
}

/// Whether a text has a word that is not a blank, such as `null` or `xxx`, or a flag.
fn has_words(text: &str) -> bool {
    let words = text.split(|mark: char| !mark.is_alphabetic() || mark == 'x').filter(|word| word.len() > 2);
    words.filter(|word| !["true", "false"].contains(word)).any(|word| Token::of_word(word).word().is_some())
}

fn describe(name: &Name) -> String {
    match name.text.as_bytes() {
        [] => "a field with no name".to_owned(),
        text => format!("'{}'", printable(text, 40)),
    }
}
