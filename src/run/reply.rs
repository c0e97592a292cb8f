//! How a command replies to the records of a batch: one after the other, onto a page.

use std::fmt::Display;

use serde::Serialize;

use crate::grid::{Grid, PencilMarks};
use crate::input::{Batch, Content, Original, Record, Shape};
use crate::output::{Answer, Echo, Exit, Page, Statuses, Style, Tally};
use crate::run::driver::PrintEarly;
use crate::search::Status;

/// A long reply is printed in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// The replies to one batch, yet to be made.
pub struct Replies<'a, T = Statuses> {
    pub batch: &'a Batch,
    pub page: &'a mut Page,
    pub tally: &'a mut T,
    pub echo: &'a Echo,
    /// A person sees each answer as it comes.
    pub is_attended: bool,
    /// Only trouble with a file is told.
    pub is_quiet: bool,
    pub malformed: &'a dyn Fn(&mut Reply<T>),
    pub print_early: PrintEarly<'a>,
}

impl<T: Tally> Replies<'_, T> {
    /// Has `answer` reply to each puzzle, given its index in the batch, and sees to the other records.
    #[inline]
    pub fn each(mut self, mut answer: impl FnMut(usize, &Grid, &mut Reply<T>)) {
        let (batch, mut index, mut number) = (self.batch, 0, self.batch.start);
        for record in &batch.records {
            number += u64::from(record.is_answered());
            match &record.content {
                Content::Puzzle => {
                    answer(
                        index,
                        &batch.puzzles[index],
                        &mut Reply { replies: &mut self, record, number, index: Some(index) },
                    );
                    index += 1;
                }
                Content::Malformed(fault) => {
                    Reply { replies: &mut self, record, number, index: None }.reject(fault)
                }
                Content::Header => {
                    record.original.iter().for_each(|header| self.echo.header(header, &mut self.page.out))
                }
                Content::ByteOrderMark if self.echo.has_header() => self.page.out.extend("\u{feff}".bytes()),
                Content::ByteOrderMark => {}
                Content::Notice(notice) if self.is_quiet && notice.is_warning() => {}
                Content::Notice(notice) => {
                    let line = if record.line > 0 { format!(":{}", record.line) } else { String::new() };
                    let exit = if notice.is_warning() { Exit::Success } else { Exit::Trouble };
                    self.page.say(exit, format_args!("{}{line}: {notice}", batch.file));
                }
            }
        }
        if self.is_quiet {
            self.page.out.clear();
        }
        self.close(number - batch.start);
    }

    /// Counts the batch as done, with so many records answered.
    pub fn close(self, answered: u64) {
        self.page.totals.puzzles += answered;
        self.page.totals.position = self.batch.position;
        self.page.totals.skipped_lines += self.batch.skipped_lines;
    }
}

/// The reply to one record.
pub struct Reply<'a, 'b, T = Statuses> {
    replies: &'a mut Replies<'b, T>,
    record: &'b Record,
    number: u64,
    /// The index of its puzzle in the batch.
    index: Option<usize>,
}

impl Reply<'_, '_> {
    /// Counts the puzzle for `--stats`.
    #[inline]
    pub fn count(&mut self, status: Status) {
        self.tally().count(status);
    }
}

impl<'b, T: Tally> Reply<'_, 'b, T> {
    /// The record's place in the run, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The record's value in the field that the results are grouped by.
    pub fn group(&self) -> Option<&'b str> {
        self.replies.batch.groups.get((self.number - self.replies.batch.start - 1) as usize)?.as_deref()
    }

    /// The record's file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.replies.batch.file, self.record.line)
    }

    /// The pencil marks that the puzzle was posed as, if it was.
    #[inline]
    pub fn marks(&self) -> Option<&'b PencilMarks> {
        self.replies.batch.marks_of(self.index?)
    }

    /// What is wrong with the record, if it could not be read.
    pub fn fault(&self) -> Option<String> {
        let Content::Malformed(fault) = &self.record.content else { return None };
        Some(fault.to_string())
    }

    #[inline]
    fn puzzle(&self) -> Option<&'b Grid> {
        self.replies.batch.puzzles.get(self.index?)
    }

    /// Prints a result of one line, or the input line with or without it.
    #[inline]
    pub fn result(&mut self, result: impl AsRef<[u8]>) {
        let echo = self.replies.echo;
        if echo.is_on() {
            let name = echo.columns.first().copied().unwrap_or_default();
            return self.fields(&[(name, str::from_utf8(result.as_ref()).expect("a result is text"))]);
        }
        self.replies.page.totals.results += 1;
        self.out().extend_from_slice(result.as_ref());
        self.out().push(b'\n');
    }

    /// Prints the record as it was read, with these fields if it gets any.
    pub fn fields(&mut self, fields: &[(&str, impl Serialize + Display)]) {
        let original = self.original().expect("a run that prints its input keeps it");
        self.replies.echo.record(original, fields, self.new_result());
    }

    pub fn original(&self) -> Option<&'b Original> {
        self.record.original.as_deref()
    }

    /// Whether results are added to the input lines.
    pub fn appends(&self) -> bool {
        self.replies.echo.appends()
    }

    /// Whether its input line is a JSON object.
    pub fn is_in_object(&self) -> bool {
        self.original().is_some_and(|original| original.shape == Shape::Object)
    }

    /// Prints a solution, or the status in its place.
    #[inline]
    pub fn solution(&mut self, style: Style, solution: Option<&Grid>, status: Status) {
        match solution {
            _ if !self.replies.echo.is_on() => {
                let (number, puzzle, marks) = (self.number, self.puzzle(), self.marks());
                style.write(&Answer { number, puzzle, marks, solution, status }, self.out())
            }
            Some(solution) => self.result(solution.text()),
            None => self.result(status.word()),
        }
    }

    /// Where a result of any other form is written.
    #[inline]
    pub fn out(&mut self) -> &mut Vec<u8> {
        &mut self.replies.page.out
    }

    /// As [`Self::out`], for a result that a filter may have let through.
    #[inline]
    pub fn new_result(&mut self) -> &mut Vec<u8> {
        self.replies.page.totals.results += 1;
        self.out()
    }

    /// Prints what has piled up, so that a reply of any length takes little memory.
    pub fn spill(&mut self) {
        let Replies { page, print_early, .. } = &mut self.replies;
        if page.out.len() >= PIECE {
            print_early(page);
        }
    }

    /// Where the puzzle is counted for `--stats`.
    #[inline]
    pub fn tally(&mut self) -> &mut T {
        self.replies.tally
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
        match self.puzzle().and_then(Grid::clash) {
            Some(clash) => self.fail_with(status.word(), clash),
            None if status == Status::Multiple => {
                self.fail_with(status.word(), "the puzzle has more than one solution")
            }
            None => {
                self.fail_with(status.word(), "the puzzle has no solution; `sudoku hint` looks for the typo")
            }
        }
    }

    /// Warns a person at once. A script gets one warning for the run, as the command's last word.
    pub fn warn(&mut self, warning: &str) {
        if self.replies.is_attended { self.warn_now(warning) } else { self.warn_later() }
    }

    pub fn warn_now(&mut self, warning: impl Display) {
        self.say(Exit::Success, "warning", warning);
    }

    /// Counts the record for what the command says at the end of the run.
    pub fn warn_later(&mut self) {
        let Replies { batch, page, .. } = &mut self.replies;
        page.totals.warn(1, || format!("{}:{}", batch.file, self.record.line));
    }

    /// Replies that the record is malformed.
    pub fn reject(&mut self, cause: impl Display) {
        let print = self.replies.malformed;
        self.reject_with(cause, |reply| print(reply));
    }

    /// As [`Self::reject`], but `print` gives the result in place of the command's usual one.
    pub fn reject_with(&mut self, cause: impl Display, print: impl FnOnce(&mut Self)) {
        let filter = self.replies.echo.filter;
        if filter.is_none_or(|filter| filter.keeps_malformed) {
            print(self);
        }
        let is_wanted = filter.is_some_and(|filter| filter.keeps_malformed);
        self.say(if is_wanted { Exit::Success } else { Exit::Trouble }, Status::Malformed.word(), cause);
        self.replies.page.totals.malformed += 1;
    }

    /// Rejects pencil marks, for a command that would have to drop them.
    pub fn refuse_marks(&mut self, command: &str) {
        self.reject(format_args!("`{command}` takes only givens, and these are pencil marks"));
    }

    fn say(&mut self, exit: Exit, word: &str, cause: impl Display) {
        let Replies { batch, page, is_quiet, .. } = &mut self.replies;
        page.totals.exit = page.totals.exit.max(exit);
        if !*is_quiet {
            page.say(exit, format_args!("{}:{}: {word}: {cause}", batch.file, self.record.line));
        }
    }
}
