//! Gathers records into batches, and gives each puzzle its attempt if those come from another file.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::attempt::Attempt;
use super::cells::Parsed;
use super::fault::{Fault, Notice};
use super::record::{Batch, Content, Group, Original, ReadOptions, Record, SecondGrid};
use crate::grid::Grid;

/// Takes a batch, leaves a used one in its place, and returns the size that the next should have.
pub type HandOver<'a> = &'a mut dyn FnMut(&mut Batch) -> usize;

pub struct Batches<'a> {
    pub batch: Batch,
    pub size: usize,
    hand_over: HandOver<'a>,
    /// The records of the run so far, whole or malformed.
    pub count: u64,
    /// The header that stands above them. Files that repeat it make one table.
    header: Option<Vec<u8>>,
    /// The line ending of the last record that had one.
    ending: &'static str,
    pub answers: Option<Answers>,
    /// Whether each puzzle has an attempt, and whether it is only the attempt at another.
    has_attempts: bool,
    are_answers: bool,
}

/// The attempts of another file, which another thread reads.
pub struct Answers {
    pub batches: Receiver<Batch>,
    pub file: Arc<str>,
    pub waiting: VecDeque<Attempt>,
    pub count: u64,
}

impl<'a> Batches<'a> {
    pub fn new(size: usize, hand_over: HandOver<'a>, options: &ReadOptions) -> Self {
        Self {
            batch: Batch::default(),
            size,
            hand_over,
            count: 0,
            header: None,
            ending: "\n",
            answers: None,
            has_attempts: options.second_grid != SecondGrid::None,
            are_answers: options.are_answers,
        }
    }

    /// Hands over the batch, however short it is.
    pub fn flush(&mut self) {
        if self.batch.records.is_empty() && self.batch.skipped_lines == 0 && self.batch.late_lines.is_empty()
        {
            return;
        }
        let file = self.batch.file.clone();
        let position = self.batch.position;
        self.size = (self.hand_over)(&mut self.batch);
        let Batch { mut records, mut puzzles, mut attempts, .. } = mem::take(&mut self.batch);
        records.clear();
        puzzles.clear();
        attempts.clear();
        self.batch =
            Batch { file, records, puzzles, attempts, start: self.count, position, ..Batch::default() };
    }

    #[inline]
    pub fn add(
        &mut self,
        line: u64,
        mut puzzle: Parsed,
        mut attempt: Attempt,
        original: Option<Original>,
        group: Option<Group>,
    ) {
        if self.answers.is_some() {
            attempt = self.next_answer().unwrap_or(Attempt::Missing);
        } else if self.are_answers {
            // In a file of answers only the attempts count, and a lone grid is one.
            let own = mem::replace(&mut puzzle, Ok(Grid::EMPTY.into()));
            attempt = if attempt == Attempt::Lone { own.into() } else { attempt };
        }
        let content = match puzzle {
            Ok(reading) => {
                if let Some(marks) = reading.marks {
                    self.batch.marks.push((self.batch.puzzles.len(), *marks));
                }
                self.batch.puzzles.push(reading.grid);
                if self.has_attempts {
                    self.batch.attempts.push(attempt);
                }
                Content::Puzzle
            }
            Err(fault) => Content::Malformed(fault.into()),
        };
        self.push(line, content, original);
        self.batch.groups.extend(group);
        self.count += 1;
        if self.batch.records.len() >= self.size {
            self.flush();
        }
    }

    #[inline]
    fn push(&mut self, line: u64, content: Content, mut original: Option<Original>) {
        if let Some(Original { text, .. }) = &mut original {
            match ["\r\n", "\n", "\r"].into_iter().find(|ending| text.ends_with(ending.as_bytes())) {
                Some(ending) => self.ending = ending,
                None => text.extend(self.ending.bytes()),
            }
        }
        self.batch.records.push(Record { line, content, original: original.map(Box::new) });
    }

    pub fn notice(&mut self, line: u64, notice: Notice) {
        self.push(line, Content::Notice(notice.into()), None);
    }

    /// Drops the records that are not yet handed over.
    pub fn discard(&mut self) {
        self.count = self.batch.start;
        self.batch = Batch { file: self.batch.file.clone(), start: self.count, ..Batch::default() };
    }

    pub fn header(&mut self, line: u64, header: Original) {
        let names = header.text.trim_ascii_end().to_vec();
        if self.header.as_ref() != Some(&names) {
            self.header = Some(names);
            self.push(line, Content::Header, Some(header));
        }
    }

    /// Adds lines to the last record, which has been sent on.
    pub fn late_lines(&mut self, lines: Vec<u8>) {
        if !lines.is_empty() {
            self.flush();
            self.batch.late_lines = lines;
        }
    }

    pub fn byte_order_mark(&mut self) {
        if self.count == 0 && self.header.is_none() {
            self.push(0, Content::ByteOrderMark, None);
        }
    }

    /// Hands over what there is before it waits, so that a writer of answers can wait for each verdict.
    fn next_answer(&mut self) -> Option<Attempt> {
        let mut answers = self.answers.take()?;
        while answers.waiting.is_empty() {
            self.flush();
            let Ok(mut batch) = answers.batches.recv() else { break };
            let lines = batch.records.iter().filter(|record| record.is_answered()).map(|record| record.line);
            answers.count += batch.attempts.len() as u64;
            for (mut attempt, line) in batch.attempts.drain(..).zip(lines) {
                if let Attempt::Damaged(fault) = attempt {
                    attempt = Attempt::Damaged(Fault::At(format!("{}:{line}", batch.file), fault).into());
                }
                answers.waiting.push_back(attempt);
            }
            batch.records.retain(|record| matches!(record.content, Content::Notice(_)));
            self.batch.attempt_fields.append(&mut batch.attempt_fields);
            (self.hand_over)(&mut Batch { file: batch.file, records: batch.records, ..Batch::default() });
        }
        self.answers.insert(answers).waiting.pop_front()
    }

    /// Says so if there were more answers than puzzles, or fewer.
    pub fn finish(&mut self) {
        let has_more = self.next_answer().is_some();
        if let Some(answers) = self.answers.take().filter(|answers| answers.count != self.count) {
            self.flush();
            self.batch.file = answers.file;
            let fewer = Notice::FewerAnswers(answers.count, self.count);
            self.notice(0, if has_more { Notice::MoreAnswers(self.count) } else { fewer });
        }
        self.flush();
    }
}
