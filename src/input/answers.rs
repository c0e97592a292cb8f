//! Gives each puzzle the attempt that stands at the same position in another file.

use std::collections::VecDeque;
use std::ffi::OsString;

use super::fault::{Fault, Notice};
use super::field::Position;
use super::files::Files;
use super::record::{Attempt, Batch, Content, Needs, Record};

pub struct Answers {
    pub file: Files,
    batch: Batch,
    waiting: VecDeque<Attempt>,
    read: u64,
    /// Puzzles whose answers are not all read yet, and how many have been read in all.
    unpaired: Option<Batch>,
    posed: u64,
    /// The lengths have been compared.
    pub is_settled: bool,
}

impl Answers {
    pub fn new(file: OsString, needs: Needs) -> Self {
        let (file, batch) = (Files::new(&[file], Needs { originals: false, ..needs }), Batch::default());
        Self { file, batch, waiting: VecDeque::new(), read: 0, unpaired: None, posed: 0, is_settled: false }
    }

    /// Takes only as many puzzles as there are answers yet, so that a writer can wait for each verdict.
    pub fn fill(&mut self, puzzles: &mut Files, batch: &mut Batch, limit: usize) {
        batch.clear();
        if self.waiting.len() < self.unpaired.as_ref().map_or(1, Batch::answered) && !self.file.is_finished()
        {
            return self.read_answers(batch, limit);
        }
        if let Some(unpaired) = self.unpaired.take() {
            *batch = unpaired;
        } else if puzzles.is_finished() {
            let notice = if self.waiting.is_empty() {
                Notice::FewerAnswers(self.read, self.posed)
            } else {
                Notice::MoreAnswers(self.posed)
            };
            batch.records.extend((self.read != self.posed).then(|| Record::notice(0, notice)));
            return (batch.file, self.is_settled) = (self.batch.file.clone(), true);
        } else {
            puzzles.fill(batch, if self.waiting.is_empty() { limit } else { limit.min(self.waiting.len()) });
            batch.parse();
            self.posed += batch.answered() as u64;
            // One block may make many records.
            if batch.answered() > self.waiting.len() && !self.file.is_finished() {
                return self.unpaired = Some(std::mem::take(batch));
            }
        }
        for record in batch.records.iter().filter(|record| record.is_answered()) {
            let attempt = self.waiting.pop_front().unwrap_or(Attempt::Missing);
            batch.attempts.extend(matches!(record.content, Content::Puzzle).then_some(attempt));
        }
    }

    /// Leaves only the notices about the file in `batch`.
    fn read_answers(&mut self, batch: &mut Batch, limit: usize) {
        self.file.fill(&mut self.batch, limit);
        self.batch.parse();
        batch.attempt_fields.append(&mut self.batch.attempt_fields);
        batch.file = self.batch.file.clone();
        let (records, attempts) =
            (std::mem::take(&mut self.batch.records), std::mem::take(&mut self.batch.attempts));
        let mut attempts = attempts.into_iter().enumerate().map(|(index, attempt)| {
            let (grid, marks) =
                (self.batch.puzzles[index], self.batch.marks_of(index).copied().map(Box::new));
            if attempt == Attempt::Lone { Ok(Position { grid, marks }).into() } else { attempt }
        });
        for record in records {
            let attempt = match record.content {
                Content::Puzzle => attempts.next().unwrap_or(Attempt::Missing),
                Content::Malformed(fault) => Err(*fault).into(),
                Content::Header | Content::ByteOrderMark => continue,
                Content::Notice(_) => {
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
