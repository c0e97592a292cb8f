//! A file of plain text. Each grid is a record, but an answer under a label joins the puzzle above it.

pub mod lines;
pub mod passages;
mod rows;
mod spacing;
mod unprinted;
pub mod words;

use std::mem;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::builder::RecordBuilder;
use super::cells::is_solid;
use super::choice::likeliest_puzzle;
use super::fault::{Fault, Notice};
use super::fields::Field;
use super::json;
use super::names::Role;
use super::reader::Reader;
use super::record::{Batch, Content, InputFormat, Original, ReadOptions, Record, RecordKind, SecondGrid};
use super::skipped::follows;
use super::stream::{InputKind, PATIENCE};
use crate::grid::{CELLS, Grid};
use lines::plain_row;
use passages::{Passage, PassageFinder};
use unprinted::UnprintedLines;

pub struct TextReader<'a> {
    options: &'a ReadOptions,
    finder: PassageFinder,
    unprinted: UnprintedLines,
    /// The previous puzzle, unless it is malformed, and the roles of the answers that it has.
    above: Option<(Option<Grid>, Vec<Role>)>,
    held: Option<HeldRecord>,
    has_warned: bool,
}

/// The previous record, which a `Solution:` line may still join.
struct HeldRecord {
    fields: Vec<Field<'static>>,
    /// The lines of its puzzle, and the one of them that a message names.
    lines: RangeInclusive<u64>,
    line: u64,
    /// The last line of its last grid.
    last: u64,
    /// How far it went when it was sent on, because its writer fell silent.
    sent_through: Option<u64>,
}

impl<'a> TextReader<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            finder: PassageFinder::new(&options.columns),
            unprinted: UnprintedLines::default(),
            above: None,
            held: None,
            has_warned: false,
        }
    }

    pub fn has_titles(&self) -> bool {
        self.finder.has_content
    }

    /// Whether the file could still turn out to have another format.
    pub fn has_only_titles(&self, reader: &Reader) -> bool {
        !reader.records.has_records
            && self.held.is_none()
            && !self.finder.has_rows()
            && reader.stream.failure.is_none()
    }

    /// Reads the rest of the file.
    pub fn read(mut self, reader: &mut Reader) -> Result<(), Notice> {
        while reader.start_line()? {
            self.read_line(reader)?;
        }
        self.finish_records(&mut reader.records)?;
        match self.finder.long_rule {
            _ if reader.records.has_records => Ok(()),
            Some(line) => {
                let original = self.options.keeps_text.then(|| Original::line(vec![b'-'; CELLS]));
                let empty = Field::default().with_grid(Ok(Grid::EMPTY.into()));
                reader.records.add_alone(line, &[empty], original)
            }
            None if self.finder.has_content => Err(Notice::NoPuzzle),
            None => Ok(()),
        }
    }

    pub fn read_line(&mut self, reader: &mut Reader) -> Result<(), Notice> {
        let Some(line) = reader.stream.line_at(0) else { return Ok(()) };
        let may_be_json = matches!(&reader.stream.unread()[..line.end], [b'{', b'"', ..] | b"{" | b"[");
        let is_json = may_be_json && self.options.format == InputFormat::Auto && json::starts(reader, true);
        let Reader { stream, records } = reader;
        let text = stream.text(0..line.end);
        if text.contains('\0') && !text.starts_with('#') {
            stream.failure = Some(Notice::Binary);
            return Ok(());
        } else if self.unprinted.are_many() {
            self.finish_records(records)?;
            self.unprinted = UnprintedLines::default();
        }
        if is_json {
            self.finder.damaged(stream.line, Fault::OtherFormat("JSON, unlike the lines above"));
        } else {
            self.finder.add(stream.line, &text);
        }
        if self.options.keeps_text {
            self.unprinted.add(stream.line, &stream.unread()[..line.next]);
        }
        stream.take_lines(line.next, 1);
        // Plain rows that go on with a grid need none of the tests above.
        while !self.options.keeps_text
            && let Some([cells @ .., b'\n']) = stream.unread().first_chunk::<10>()
            && let Some(row) = plain_row(cells).filter(|_| self.finder.has_rows())
        {
            self.finder.add_row(stream.line, row);
            stream.take_lines(cells.len() + 1, 1);
        }
        self.add_passages(records)?;
        if self.finder.is_in_bare_list()
            && !self.options.wants_fields()
            && self.next_bare_line(stream.unread()).is_some()
        {
            self.release(records)?;
            let (length, lines) = self.add_bare_lines(stream.unread(), stream.line, records);
            stream.take_lines(length, lines);
        }
        self.answer_if_awaited(reader)
    }

    /// Answers what only waits for the next line, if the writer waits too.
    fn answer_if_awaited(&mut self, Reader { stream, records }: &mut Reader) -> Result<(), Notice> {
        let unsent = self.held.as_ref().filter(|held| held.sent_through.is_none());
        if stream.kind == InputKind::File || self.finder.is_idle() && unsent.is_none() {
            return Ok(());
        }
        // No answer can join a line of a bare list, so that need not wait for one.
        let is_plain = self.finder.is_in_bare_list() && self.options.second_grid == SecondGrid::None;
        if !stream.is_silent(if is_plain { Duration::ZERO } else { PATIENCE }) {
            return Ok(());
        }
        self.finder.pause();
        self.add_passages(records)?;
        let is_graded = self.options.second_grid == SecondGrid::Graded && !self.options.are_answers;
        let lacks_attempt = |held: &HeldRecord| matches!(&held.fields[..], [puzzle] if puzzle.is_open());
        let waits =
            is_graded && stream.kind == InputKind::Pipe && self.held.as_ref().is_some_and(lacks_attempt);
        if self.finder.is_idle() && !waits { self.send(records) } else { Ok(()) }
    }

    fn finish_records(&mut self, records: &mut RecordBuilder) -> Result<(), Notice> {
        self.finder.end();
        self.add_passages(records)?;
        self.release(records)
    }

    #[inline]
    fn add_passages(&mut self, records: &mut RecordBuilder) -> Result<(), Notice> {
        records.batches.borrow_mut().batch.skipped_lines += mem::take(&mut self.finder.skipped_lines);
        while let Some(passage) = self.finder.passages.pop_front() {
            self.add_passage(passage, records)?;
        }
        Ok(())
    }

    fn add_passage(&mut self, passage: Passage, records: &mut RecordBuilder) -> Result<(), Notice> {
        let Passage { grids, lines, line } = passage;
        let mut fields = Field::of_grids(grids);
        let puzzle = likeliest_puzzle(&fields, self.options).filter(|field| !field.name.is_answer());
        if let Some(puzzle) = puzzle {
            self.release(records)?;
            if let Some((Some(above), roles)) = &self.above
                && puzzle.cells().is_some_and(|grid| self.is_suspect(above, grid))
                && roles.is_empty()
                && fields.len() == 1
                && !puzzle.name.has_role()
            {
                records.notice(line, Notice::Unlabelled);
                self.has_warned = true;
            }
            let answers = fields.iter().filter(|field| field.name.is_answer());
            self.above = Some((puzzle.cells().copied(), answers.map(|field| field.name.role).collect()));
        } else if self.join(&mut fields, *lines.end()) {
            return Ok(());
        }
        self.release(records)?;
        // An answer on the puzzle's own line is the one that is graded.
        let may_get_answer = self.options.keeps_text || self.options.wants_fields() && fields.len() == 1;
        self.held = Some(HeldRecord { fields, last: *lines.end(), lines, line, sent_through: None });
        if may_get_answer { Ok(()) } else { self.release(records) }
    }

    /// Whether a grid with no label would be the first of its file that completes the puzzle before it.
    #[inline]
    fn is_suspect(&self, above: &Grid, grid: &Grid) -> bool {
        !self.has_warned
            && grid.is_complete()
            && !above.is_complete()
            && *above != Grid::EMPTY
            && grid.keeps(above)
    }

    /// Gives a labelled answer to the puzzle above, which takes one of each name. Otherwise the answer is a
    /// record, and a malformed one if it seems to have lost its puzzle.
    fn join(&mut self, fields: &mut Vec<Field<'static>>, last: u64) -> bool {
        let answer = &fields[0];
        let is_sent = self.held.as_ref().is_none_or(|held| held.sent_through.is_some());
        let Some((puzzle, roles)) = &mut self.above else { return false };
        if roles.contains(&answer.name.role) || is_sent && self.options.second_grid != SecondGrid::None {
            *fields = vec![Field::default().with_grid(Err(Fault::StrayAnswer))];
            return false;
        }
        let is_attempt =
            answer.cells().zip(puzzle.as_ref()).is_some_and(|(grid, puzzle)| follows(grid, puzzle));
        if fields.len() > 1 || answer.is_open() && !is_attempt {
            self.above = None;
            return false;
        }
        roles.push(answer.name.role);
        if let Some(held) = &mut self.held {
            held.last = last;
            held.fields.append(fields);
        }
        true
    }

    /// Sends on the held record, or else the lines that it has gained since.
    fn send(&mut self, records: &mut RecordBuilder) -> Result<(), Notice> {
        let Some(HeldRecord { fields, lines, line, last, sent_through }) = &mut self.held else {
            return Ok(());
        };
        let end = if last == lines.start() { *last } else { self.unprinted.end_below(*last) };
        if let Some(sent) = sent_through.replace(end) {
            records.batches.borrow_mut().late_lines(self.unprinted.text(sent + 1..=end));
            return Ok(());
        }
        if !records.has_records
            && *last == *lines.start()
            && let Some(header) = self.unprinted.header(*line)
        {
            records.batches.borrow_mut().header(*line, header);
        }
        let original = self.options.keeps_text.then(|| self.unprinted.original(lines, end));
        records.add_alone(*line, fields, original)
    }

    /// No answer follows the held record.
    #[inline]
    fn release(&mut self, records: &mut RecordBuilder) -> Result<(), Notice> {
        self.send(records)?;
        if let Some(end) = self.held.take().and_then(|held| held.sent_through) {
            self.unprinted.drop_through(end);
        }
        Ok(())
    }

    /// Adds the lines of exactly 81 cells that `bytes` start with, as long as the batch
    /// has room and none earns a warning. Returns their length and their number.
    fn add_bare_lines(&mut self, bytes: &[u8], line: u64, records: &RecordBuilder) -> (usize, u64) {
        let batches = &mut *records.batches.borrow_mut();
        let (Some((Some(above), _)), None) = (&self.above, &batches.answers) else { return (0, 0) };
        let Batch { puzzles, records, .. } = &mut batches.batch;
        let mut rest = bytes;
        let mut count = 0;
        while records.len() + 1 < batches.size
            && let Some((cells, after)) = self.next_bare_line(rest)
        {
            puzzles.extend(std::iter::once(cells).map(Grid::from_text));
            let last = puzzles.len() - 1;
            if self.is_suspect(if count == 0 { above } else { &puzzles[last - 1] }, &puzzles[last]) {
                puzzles.pop();
                break;
            }
            let original =
                || Original::new(CELLS, rest[..rest.len() - after.len()].to_vec(), RecordKind::TAB).into();
            let original = self.options.keeps_text.then(original);
            records.push(Record { line: line + count, content: Content::Puzzle, original });
            rest = after;
            count += 1;
        }
        if count > 0 {
            self.above = Some((puzzles.last().copied(), Vec::new()));
            batches.count += count;
        }
        (bytes.len() - rest.len(), count)
    }

    /// A line that is printed must be followed by another such, since a labelled answer would belong to it.
    #[inline(always)]
    fn next_bare_line<'b>(&self, bytes: &'b [u8]) -> Option<(&'b [u8; CELLS], &'b [u8])> {
        bare_line(bytes).filter(|(_, after)| !self.options.keeps_text || bare_line(after).is_some())
    }
}

/// The cells of a line that has nothing else, and the bytes after it.
#[inline(always)]
fn bare_line(bytes: &[u8]) -> Option<(&[u8; CELLS], &[u8])> {
    let (cells, ending) = bytes.split_first_chunk()?;
    let ([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) = ending else { return None };
    is_solid(cells).then_some((cells, after))
}
