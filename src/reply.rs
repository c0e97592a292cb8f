//! How a command replies to the records of a batch: one after the other, onto a page.

use std::fmt::Display;

use crate::grid::Grid;
use crate::input::{Batch, Content, Record};
use crate::output::page::{Exit, Page};
use crate::search::verdict::Status;

/// A long reply is printed in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// Whether a command prints its input lines, and which.
#[derive(Default)]
pub struct Echo {
    pub filter: Option<Filter>,
}

/// Like grep, a filter prints the lines that match, and fails only if there is none.
#[derive(Clone, Copy)]
pub struct Filter {
    pub keeps_malformed: bool,
}

impl Echo {
    pub fn is_on(&self) -> bool {
        self.filter.is_some()
    }
}

/// The replies to one batch, yet to be made.
pub struct Replies<'a> {
    pub batch: &'a Batch,
    pub page: &'a mut Page,
    pub echo: &'a Echo,
    /// A person sees each answer as it comes.
    pub is_attended: bool,
    pub malformed: &'a dyn Fn(&mut Reply),
    pub print_early: &'a mut dyn FnMut(&Page),
}

impl Replies<'_> {
    /// Has `answer` reply to each puzzle, given its index in the batch, and sees to the other records.
    #[inline]
    pub fn each(mut self, mut answer: impl FnMut(usize, &Grid, &mut Reply)) {
        let (batch, mut index) = (self.batch, 0);
        for record in &batch.records {
            self.page.totals.puzzles += u64::from(record.is_answered());
            match &record.content {
                Content::Puzzle => {
                    let puzzle = &batch.puzzles[index];
                    answer(index, puzzle, &mut Reply { replies: &mut self, record, puzzle: Some(puzzle) });
                    index += 1;
                }
                Content::Malformed(fault) => Reply { replies: &mut self, record, puzzle: None }.reject(fault),
                Content::Header => {}
                Content::Notice(notice) => {
                    let line = if record.line > 0 { format!(":{}", record.line) } else { String::new() };
                    let exit = if notice.is_warning() { Exit::Success } else { Exit::Trouble };
                    self.page.say(exit, format_args!("{}{line}: {notice}", batch.file));
                }
            }
        }
        self.page.totals.position = batch.position;
        self.page.totals.skipped_lines += batch.skipped_lines;
    }
}

/// The reply to one record.
pub struct Reply<'a, 'b> {
    replies: &'a mut Replies<'b>,
    record: &'a Record,
    puzzle: Option<&'a Grid>,
}

impl Reply<'_, '_> {
    /// Prints a result of one line. A filter prints the input line instead.
    #[inline]
    pub fn result(&mut self, result: impl AsRef<[u8]>) {
        let Replies { page, echo, .. } = &mut self.replies;
        match (echo.filter, &self.record.original, self.puzzle) {
            (Some(_), Some(original), _) => page.out.extend(&original.text),
            (Some(_), None, Some(puzzle)) => page.out.extend(puzzle.text()),
            _ => page.out.extend_from_slice(result.as_ref()),
        }
        page.out.push(b'\n');
        page.totals.results += 1;
    }

    /// Where a result of any other form is written.
    #[inline]
    pub fn out(&mut self) -> &mut Vec<u8> {
        &mut self.replies.page.out
    }

    /// Prints what has piled up, so that a reply of any length takes little memory.
    pub fn spill(&mut self) {
        let Replies { page, print_early, .. } = &mut self.replies;
        if page.out.len() >= PIECE {
            print_early(page);
            page.clear();
        }
    }

    /// Counts the puzzle for `--stats`.
    #[inline]
    pub fn count(&mut self, kind: usize) {
        self.replies.page.totals.count(kind, 1);
    }

    pub fn count_guesses(&mut self, guesses: u64) {
        self.replies.page.totals.guesses += guesses;
    }

    /// Fails the run, for a cause that the result shows.
    pub fn fail(&mut self) {
        let Replies { page, echo, .. } = &mut self.replies;
        if echo.filter.is_none() {
            page.totals.exit = page.totals.exit.max(Exit::Failure);
        }
    }

    /// Fails the run, and tells the cause.
    pub fn fail_with(&mut self, word: &str, cause: impl Display) {
        self.say(Exit::Success, word, cause);
        self.fail();
    }

    /// Fails a puzzle that has no solution, or several.
    pub fn fail_as_improper(&mut self, status: Status) {
        match self.puzzle.and_then(Grid::clash) {
            Some(clash) => self.fail_with(status.word(), clash),
            None if status == Status::Multiple => {
                self.fail_with(status.word(), "the puzzle has more than one solution")
            }
            None => self.fail_with(status.word(), "the puzzle has no solution"),
        }
    }

    /// Warns a person at once. A script gets one warning for the run, as the command's last word.
    pub fn warn(&mut self, warning: &str) {
        let Replies { batch, page, is_attended, .. } = &mut self.replies;
        if *is_attended {
            return self.say(Exit::Success, "warning", warning);
        }
        page.totals.first_warned.get_or_insert_with(|| format!("{}:{}", batch.file, self.record.line));
    }

    /// Replies that the record is malformed.
    pub fn reject(&mut self, cause: impl Display) {
        let filter = self.replies.echo.filter;
        if filter.is_none_or(|filter| filter.keeps_malformed) {
            (self.replies.malformed)(self);
        }
        let is_wanted = filter.is_some_and(|filter| filter.keeps_malformed);
        self.say(if is_wanted { Exit::Success } else { Exit::Trouble }, Status::Malformed.word(), cause);
        self.replies.page.totals.malformed += 1;
    }

    fn say(&mut self, exit: Exit, word: &str, cause: impl Display) {
        let Replies { batch, page, .. } = &mut self.replies;
        page.say(exit, format_args!("{}:{}: {word}: {cause}", batch.file, self.record.line));
    }
}
