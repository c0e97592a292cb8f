//! Puts the entries of all batches in a row: numbers the records, and gives a labelled grid to the
//! puzzle before it.

use super::block::Entry;
use super::fault::{Fault, Notice};
use super::pose::{Company, Posed, as_attempt, may_answer};
use super::record::{Attempt, Batch, Companion, Content, Needs, Original, Record};
use super::roles::Role;
use crate::grid::Grid;

/// What one batch hands on to the next.
#[derive(Default)]
pub struct Sequence {
    /// The records of the run so far, whole or malformed.
    answered: u64,
    /// The header that stands above them. Files that repeat it make one table.
    header: Option<Vec<u8>>,
    has_named_ungraded: bool,
    file: FileSequence,
}

#[derive(Default)]
struct FileSequence {
    has_records: bool,
    /// The last puzzle, or the empty grid for a malformed one, while a labelled grid may follow it.
    open: Option<Grid>,
    /// Its record, while that waits for an attempt.
    held: Option<Posed>,
    /// Some record has had both a puzzle and a named solution.
    has_pairs: bool,
    has_warned: bool,
}

impl Sequence {
    /// Completes a batch, whose entries come after the plain grids that it has already.
    pub fn complete(&mut self, batch: &mut Batch, entries: impl Iterator<Item = Entry>, needs: &Needs) {
        batch.start = self.answered;
        self.note_plain_grids(batch);
        for entry in entries {
            if let Entry::Labelled(role, labelled) = entry {
                self.attach(role, labelled, batch, needs);
                continue;
            }
            self.release(batch, needs);
            match entry {
                Entry::Posed(posed) => self.add(posed, batch, needs),
                Entry::Other(record) => batch.records.extend(self.is_news(&record).then_some(record)),
                Entry::End { notice, has_text } => {
                    let nothing = if has_text { Notice::NoPuzzle } else { Notice::Empty };
                    let notice =
                        notice.or((!std::mem::take(&mut self.file).has_records).then_some((0, nothing)));
                    batch.records.extend(notice.map(|(line, notice)| Record::notice(line, notice)));
                }
                Entry::Pause | Entry::Labelled(..) => {}
            }
        }
        self.answered += batch.answered() as u64;
    }

    fn note_plain_grids(&mut self, batch: &mut Batch) {
        let Some(&last) = batch.puzzles.last() else { return };
        let before = std::iter::once(self.file.open.as_ref()).chain(batch.puzzles.iter().map(Some));
        if let Some(index) =
            batch.puzzles.iter().zip(before).position(|(grid, before)| self.is_suspect(grid, before))
        {
            batch.records.insert(index + 1, Record::notice(batch.records[index].line, Notice::Unlabelled));
            self.file.has_warned = true;
        }
        (self.file.open, self.file.has_records) = (Some(last).filter(|last| !last.is_complete()), true);
    }

    /// Whether a grid with no label is the first of its file that completes the puzzle before it.
    #[inline]
    fn is_suspect(&self, grid: &Grid, before: Option<&Grid>) -> bool {
        let completes = |puzzle: &Grid| *puzzle != Grid::EMPTY && !puzzle.is_complete() && grid.keeps(puzzle);
        !self.file.has_warned && grid.is_complete() && before.is_some_and(completes)
    }

    #[inline]
    fn add(&mut self, posed: Posed, batch: &mut Batch, needs: &Needs) {
        let (line, grid) =
            (posed.line, posed.puzzle.as_ref().map_or(&Grid::EMPTY, |position| &position.grid));
        let is_suspect = posed.company == Company::None && self.is_suspect(grid, self.file.open.as_ref());
        let may_be_followed = matches!(posed.company, Company::None | Company::Some) && !grid.is_complete();
        let file = &mut self.file;
        (file.open, file.has_records) = (may_be_followed.then_some(*grid), true);
        file.has_pairs |= posed.company == Company::Answer;
        if may_be_followed && needs.has_attempts() && posed.attempt.is_absent() {
            return file.held = Some(posed);
        }
        batch.push(posed, needs);
        if is_suspect {
            batch.records.push(Record::notice(line, Notice::Unlabelled));
            file.has_warned = true;
        }
    }

    #[inline]
    fn release(&mut self, batch: &mut Batch, needs: &Needs) {
        if let Some(held) = self.file.held.take() {
            batch.push(held, needs);
        }
    }

    /// A labelled grid belongs to the puzzle above. If there is none, it is a record itself.
    fn attach(&mut self, role: Role, labelled: Posed, batch: &mut Batch, needs: &Needs) {
        let file = &mut self.file;
        let fits = |puzzle: &Grid| labelled.puzzle.as_ref().map_or(true, |it| may_answer(&it.grid, puzzle));
        match (file.open.filter(fits), &mut file.held) {
            (Some(puzzle), Some(held)) => {
                let is_wanted = needs.column.is_none() || role == Role::Chosen;
                let is_better =
                    role.is_solution() == (needs.companion == Companion::Solution) || role == Role::Chosen;
                if is_wanted && (is_better || !matches!(held.attempt, Attempt::Grid(_) | Attempt::Marks(..)))
                {
                    held.attempt = as_attempt(role, labelled.puzzle, &puzzle, needs);
                }
            }
            (Some(_), None) if !needs.has_attempts() => {}
            _ if !needs.has_attempts()
                && !file.has_pairs
                && matches!(labelled.puzzle, Err(Fault::MissingField | Fault::Text)) => {}
            _ => {
                let puzzle = if file.has_pairs { Err(Fault::MissingField) } else { labelled.puzzle };
                self.release(batch, needs);
                self.add(Posed { puzzle, ..labelled }.apart(), batch, needs);
            }
        }
    }

    /// Whether a header, a mark or a notice has not been passed on before.
    fn is_news(&mut self, record: &Record) -> bool {
        match (&record.content, record.original.as_deref()) {
            (Content::Header, Some(Original { text, .. })) => {
                self.header.replace(text.clone()).as_ref() != Some(text)
            }
            (Content::ByteOrderMark, _) => self.answered == 0 && self.header.is_none(),
            (Content::Notice(notice), _) if matches!(**notice, Notice::Ungraded { .. }) => {
                !std::mem::replace(&mut self.has_named_ungraded, true)
            }
            _ => true,
        }
    }
}

impl Batch {
    #[inline]
    fn push(&mut self, Posed { line, puzzle, attempt, original, .. }: Posed, needs: &Needs) {
        let content = match puzzle {
            Ok(position) => {
                self.marks.extend(position.marks.map(|marks| (self.puzzles.len(), *marks)));
                self.puzzles.push(position.grid);
                self.attempts.extend(needs.has_attempts().then_some(attempt));
                Content::Puzzle
            }
            Err(fault) => Content::Malformed(fault.into()),
        };
        self.records.push(Record { line, content, original });
    }
}
