//! How a command replies to the records of a batch: one after the other, onto a page.

use std::fmt::Display;

use serde::Serialize;

use super::echo::NO_FIELDS;
use super::format::{Answer, Style};
use super::page::{Exit, Page, Totals};
use crate::grid::{Grid, PencilMarks};
use crate::input::{Batch, Content, Original, Record, RecordKind};
use crate::search::Status;

/// A long reply is printed in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

impl Page<'_> {
    /// As [`Self::reply_or`], with the word `malformed` as the result for such a record.
    pub fn reply(&mut self, batch: &Batch, answer: impl FnMut(usize, &Grid, &mut Reply)) {
        self.reply_or(batch, |reply| reply.result(Status::Malformed.word()), answer);
    }

    /// Has `answer` reply to each puzzle, given its index in the batch, and sees to the other records.
    /// `malformed` prints the result for such a record, whose cause then goes to stderr.
    #[inline]
    pub fn reply_or(
        &mut self,
        batch: &Batch,
        malformed: impl Fn(&mut Reply),
        mut answer: impl FnMut(usize, &Grid, &mut Reply),
    ) {
        let mut index = 0;
        let mut number = batch.start;
        for record in &batch.records {
            number += u64::from(record.is_answered());
            let length = self.buffer.out.len();
            let mut reply = Reply { page: self, batch, record, number, index: None, malformed: &malformed };
            match &record.content {
                Content::Puzzle => {
                    reply.index = Some(index);
                    answer(index, &batch.puzzles[index], &mut reply);
                    index += 1;
                }
                Content::Malformed(fault) => reply.reject(fault),
                Content::Header | Content::ByteOrderMark => {
                    self.output.echo.write(record, NO_FIELDS, &mut self.buffer.out)
                }
                Content::Notice(notice) if self.output.is_quiet && notice.is_warning() => {}
                Content::Notice(notice) => {
                    let line = if record.line > 0 { format!(":{}", record.line) } else { String::new() };
                    let exit = if notice.is_warning() { Exit::Success } else { Exit::Error };
                    self.buffer.say(exit, format_args!("{}{line}: {notice}", batch.file));
                    self.buffer.totals.is_partial |= !notice.is_warning();
                }
            }
            if record.is_answered() {
                self.buffer.has_printed_last = Some(self.buffer.out.len() != length);
            }
        }
        if self.output.is_quiet {
            self.buffer.out.clear();
        }
        self.count_batch(batch, number - batch.start);
    }

    /// Counts the batch as done, with so many records answered.
    pub fn count_batch(&mut self, batch: &Batch, answered: u64) {
        self.buffer.totals.puzzles += answered;
        self.buffer.totals.position = batch.position;
        self.buffer.totals.skipped_lines += batch.skipped_lines;
    }
}

/// The reply to one record.
pub struct Reply<'a, 'p> {
    page: &'a mut Page<'p>,
    batch: &'a Batch,
    record: &'a Record,
    /// The record's place in the run, from 1.
    pub number: u64,
    /// The index of its puzzle in the batch.
    index: Option<usize>,
    malformed: &'a dyn Fn(&mut Reply),
}

impl<'b> Reply<'b, '_> {
    /// The record's value in the field that the results are grouped by.
    pub fn group(&self) -> Option<&'b str> {
        self.batch.group_of((self.number - self.batch.start - 1) as usize)
    }

    /// The record's file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.batch.file, self.record.line)
    }

    /// The pencil marks that the puzzle was posed as, if it was.
    #[inline]
    pub fn marks(&self) -> Option<&'b PencilMarks> {
        self.batch.marks_of(self.index?)
    }

    /// What is wrong with the record, if it could not be read.
    pub fn fault(&self) -> Option<String> {
        let Content::Malformed(fault) = &self.record.content else { return None };
        Some(fault.to_string())
    }

    #[inline]
    fn puzzle(&self) -> Option<&'b Grid> {
        self.batch.puzzles.get(self.index?)
    }

    /// Prints a result of one line, or the input line with or without it.
    #[inline]
    pub fn result(&mut self, result: impl AsRef<[u8]>) {
        let echo = &self.page.output.echo;
        if echo.is_on {
            let name = echo.columns.first().map_or("", String::as_str);
            return self.echo_with(&[(name, str::from_utf8(result.as_ref()).expect("a result is text"))]);
        }
        self.new_result().extend_from_slice(result.as_ref());
        self.out().push(b'\n');
    }

    /// Prints the record as it was read.
    pub fn echo(&mut self) {
        self.echo_with(NO_FIELDS);
    }

    /// Prints the record as it was read, with these fields if it gets any.
    pub fn echo_with(&mut self, fields: &[(&str, impl Serialize + Display)]) {
        self.page.output.echo.write(self.record, fields, self.new_result());
    }

    pub fn original(&self) -> Option<&'b Original> {
        self.record.original.as_deref()
    }

    /// Whether results are added to the input lines.
    pub fn appends(&self) -> bool {
        self.page.output.echo.appends()
    }

    /// Whether its input line is a JSON object.
    pub fn is_in_object(&self) -> bool {
        self.original().is_some_and(|original| original.kind == RecordKind::Object)
    }

    /// The record's puzzle, with a solution or else the status in its place.
    #[inline]
    pub fn answer<'s>(&self, solution: Option<&'s Grid>, status: Status) -> Answer<'s>
    where
        'b: 's,
    {
        Answer { number: self.number, puzzle: self.puzzle(), marks: self.marks(), solution, status }
    }

    /// Prints a solution, or the status in its place.
    #[inline]
    pub fn solution(&mut self, style: Style, solution: Option<&Grid>, status: Status) {
        match solution {
            _ if !self.page.output.echo.is_on => style.write(&self.answer(solution, status), self.out()),
            Some(solution) => self.result(solution.text()),
            None => self.result(status.word()),
        }
    }

    /// Where a result of any other form is written.
    #[inline]
    pub fn out(&mut self) -> &mut Vec<u8> {
        &mut self.page.buffer.out
    }

    /// As [`Self::out`], for a result that a filter may have let through.
    #[inline]
    pub fn new_result(&mut self) -> &mut Vec<u8> {
        self.totals().results += 1;
        self.out()
    }

    /// Prints what has piled up, so that a reply of any length takes little memory.
    pub fn spill(&mut self) {
        if self.out().len() >= PIECE {
            (self.page.print_early)(self.page.buffer);
        }
    }

    #[inline]
    pub fn totals(&mut self) -> &mut Totals {
        &mut self.page.buffer.totals
    }

    /// Counts the puzzle for `--stats`.
    #[inline]
    pub fn count(&mut self, status: Status) {
        self.totals().statuses[status as usize] += 1;
    }

    /// Fails the run, for a cause that the result shows.
    pub fn fail(&mut self) {
        if self.page.output.echo.filter.is_none() {
            self.totals().exit = self.totals().exit.max(Exit::Failure);
        }
    }

    /// Fails the run, and tells the cause.
    pub fn fail_with(&mut self, word: &str, cause: impl Display) {
        self.say(Exit::Success, word, cause);
        self.fail();
    }

    /// Fails a puzzle that has no solution, or several.
    pub fn fail_as_improper(&mut self, status: Status) {
        let cause = match self.puzzle().and_then(Grid::clash) {
            Some(clash) => &clash.to_string(),
            None if status == Status::Multiple => "the puzzle has more than one solution",
            None => "the puzzle has no solution; `sudoku hint` looks for the typo",
        };
        self.fail_with(status.word(), cause);
    }

    /// Warns a person at once. A script gets one warning for the run, at its end.
    pub fn warn(&mut self, warning: &str) {
        if self.page.output.is_interactive { self.warn_now(warning) } else { self.warn_later() }
    }

    pub fn warn_now(&mut self, warning: impl Display) {
        self.say(Exit::Success, "warning", warning);
    }

    /// Counts the record for what the command says at the end of the run.
    pub fn warn_later(&mut self) {
        self.page.buffer.totals.warn(1, || format!("{}:{}", self.batch.file, self.record.line));
    }

    /// Replies that the record is malformed.
    pub fn reject(&mut self, cause: impl Display) {
        let print = self.malformed;
        self.reject_with(cause, |reply| print(reply));
    }

    /// As [`Self::reject`], but `print` gives the result in place of the command's usual one.
    pub fn reject_with(&mut self, cause: impl Display, print: impl FnOnce(&mut Self)) {
        let filter = self.page.output.echo.filter;
        if filter.is_none_or(|filter| filter.keeps_malformed) {
            print(self);
        }
        let is_wanted = filter.is_some_and(|filter| filter.keeps_malformed);
        self.say(if is_wanted { Exit::Success } else { Exit::Error }, Status::Malformed.word(), cause);
        self.totals().malformed += 1;
    }

    /// Rejects pencil marks, for a command that would have to drop them.
    pub fn refuse_marks(&mut self, command: &str) {
        self.reject(format_args!("`{command}` takes only givens, and these are pencil marks"));
    }

    fn say(&mut self, exit: Exit, word: &str, cause: impl Display) {
        self.totals().exit = self.totals().exit.max(exit);
        if !self.page.output.is_quiet {
            let (file, line) = (&self.batch.file, self.record.line);
            self.page.buffer.say(exit, format_args!("{file}:{line}: {word}: {cause}"));
        }
    }
}
