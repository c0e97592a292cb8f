//! Gives each puzzle the attempt that stands at the same position in another file.

use std::collections::VecDeque;
use std::ffi::OsString;

use super::fault::{Fault, Notice};
use super::files::Files;
use super::record::{Attempt, Batch, Content, Needs, Record};
use crate::pipeline::Source;

pub struct Answers {
    pub file: Files,
    batch: Batch,
    waiting: VecDeque<Attempt>,
    read: u64,
    /// The lengths have been compared.
    pub is_settled: bool,
}

impl Answers {
    pub fn new(file: OsString, needs: Needs) -> Self {
        let file = Files::new(&[file], Needs { originals: false, ..needs });
        Self { file, batch: Batch::default(), waiting: VecDeque::new(), read: 0, is_settled: false }
    }

    /// Takes only as many puzzles as there are answers yet, so that a writer can wait for each verdict.
    pub fn fill(&mut self, puzzles: &mut Files, batch: &mut Batch, limit: usize) {
        if self.waiting.is_empty() && !self.file.is_finished() {
            return self.read_answers(batch, limit);
        }
        if puzzles.is_finished() {
            batch.clear(puzzles.answered);
            let notice = if self.waiting.is_empty() {
                Notice::FewerAnswers(self.read, puzzles.answered)
            } else {
                Notice::MoreAnswers(puzzles.answered)
            };
            batch.records.extend((self.read != puzzles.answered).then(|| Record::notice(0, notice)));
            (batch.file, self.is_settled) = (self.batch.file.clone(), true);
            return;
        }
        puzzles.fill(batch, if self.waiting.is_empty() { limit } else { limit.min(self.waiting.len()) });
        for record in batch.records.iter().filter(|record| record.is_answered()) {
            let attempt = self.waiting.pop_front().unwrap_or(Attempt::Missing);
            batch.attempts.extend(matches!(record.content, Content::Puzzle).then_some(attempt));
        }
    }

    /// Leaves only the notices about the file in `batch`.
    fn read_answers(&mut self, batch: &mut Batch, limit: usize) {
        self.file.fill(&mut self.batch, limit);
        batch.clear(0);
        batch.file = self.batch.file.clone();
        let mut grids = self.batch.puzzles.iter().zip(self.batch.attempts.drain(..));
        for record in self.batch.records.drain(..) {
            let attempt = match record.content {
                Content::Puzzle => grids.next().map_or(Attempt::Missing, |(&grid, attempt)| {
                    if attempt == Attempt::Lone { Attempt::Grid(grid) } else { attempt }
                }),
                Content::Malformed(fault) => Err(*fault).into(),
                Content::Header | Content::Notice(_) => {
                    batch.records.push(record);
                    continue;
                }
            };
            self.read += 1;
            self.waiting.push_back(match attempt {
                Attempt::Damaged(fault) => {
                    Attempt::Damaged(Fault::At(format!("{}:{}", batch.file, record.line), fault).into())
                }
                attempt => attempt,
            });
        }
    }
}
