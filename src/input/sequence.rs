//! Makes records of fields, by the rules that span records: a labelled answer joins the puzzle above.

use std::cell::RefCell;

use super::attempts::{AttemptChooser, grids_to_move};
use super::batches::Batches;
use super::cells::is_solid;
use super::fault::{Fault, Notice};
use super::parts::string;
use super::record::{Attempt, Batch, Companion, Content, Format, Original, ReadOptions, Record, Shape};
use super::roles::{Field, Role, pose};
use super::text::Passage;
use super::transcript::Transcript;
use crate::grid::{CELLS, Grid};

/// The records of one file.
pub struct Sequence<'a, 'b> {
    pub options: &'a ReadOptions,
    pub batches: &'a RefCell<Batches<'b>>,
    pub transcript: Transcript,
    pub chooser: AttemptChooser,
    pub has_records: bool,
    above: Above,
    /// The passage of the last puzzle, while the command would need an answer that follows.
    pub held: Option<Passage>,
    has_warned: bool,
    /// The bytes of the files before this one.
    earlier_bytes: u64,
    /// The number of records in the run, and the bytes of this file, when a record was last seen to come.
    last_record: (u64, u64),
}

/// The last record, to an answer that has no puzzle of its own.
enum Above {
    /// There is none, or it is such an answer too.
    Nothing,
    /// A puzzle in text, unless it is malformed, and the roles of the answers that it has.
    Puzzle(Option<Grid>, Vec<Role>),
    /// A row or an object, which takes no more fields.
    Closed,
}

impl<'a, 'b> Sequence<'a, 'b> {
    pub fn new(options: &'a ReadOptions, batches: &'a RefCell<Batches<'b>>) -> Self {
        Self {
            options,
            batches,
            transcript: Transcript::default(),
            chooser: AttemptChooser::default(),
            has_records: false,
            above: Above::Nothing,
            held: None,
            has_warned: false,
            earlier_bytes: batches.borrow().batch.position,
            last_record: (0, 0),
        }
    }

    /// Notes that so many bytes of the file are done. Returns how many of them have brought no record.
    #[inline]
    pub fn advance(&mut self, position: u64) -> u64 {
        let mut batches = self.batches.borrow_mut();
        batches.batch.position = self.earlier_bytes + position;
        if batches.count != self.last_record.0 {
            self.last_record = (batches.count, position);
        }
        position - self.last_record.1
    }

    /// The one short cut: adds the lines of exactly 81 cells that `bytes` start with, as long as the batch
    /// has room and none earns a warning. Returns their length and their number.
    pub fn add_bare_lines(&mut self, bytes: &[u8], line: u64) -> (usize, u64) {
        let keeps_text = self.options.keeps_text;
        if self.options.wants_fields() || next_bare_line(bytes, keeps_text).is_none() {
            return (0, 0);
        }
        self.release();
        let batches = &mut *self.batches.borrow_mut();
        let (Above::Puzzle(Some(above), _), None) = (&self.above, &batches.answers) else { return (0, 0) };
        let Batch { puzzles, records, .. } = &mut batches.batch;
        let mut rest = bytes;
        let mut count = 0;
        while records.len() + 1 < batches.size
            && let Some((cells, after)) = next_bare_line(rest, keeps_text)
        {
            puzzles.extend(std::iter::once(cells).map(Grid::from_text));
            let last = puzzles.len() - 1;
            if self.is_suspect(if count == 0 { above } else { &puzzles[last - 1] }, &puzzles[last]) {
                puzzles.pop();
                break;
            }
            let original =
                || Original::new(CELLS, rest[..rest.len() - after.len()].to_vec(), Shape::TAB).into();
            records.push(Record {
                line: line + count,
                content: Content::Puzzle,
                original: keeps_text.then(original),
            });
            rest = after;
            count += 1;
        }
        if count > 0 {
            self.above = Above::Puzzle(puzzles.last().copied(), Vec::new());
            batches.count += count;
        }
        (bytes.len() - rest.len(), count)
    }

    pub fn add_header(&mut self, line: u64, header: Original) {
        self.release();
        self.chooser.is_under_new_header = true;
        if self.options.keeps_text {
            self.batches.borrow_mut().header(line, header);
        }
    }

    /// Adds a row of a table or a JSON record.
    #[inline]
    pub fn add_fields(&mut self, line: u64, fields: &mut [Field], original: Option<Original>) {
        self.release();
        self.transcript.lines.clear();
        let puzzle = pose(fields);
        if puzzle.is_none() && !matches!(self.above, Above::Nothing) && !self.options.are_answers {
            let has_answer = fields.iter().any(|field| field.grid.is_some());
            let fault = if has_answer { Fault::StrayAnswer } else { Fault::Missing };
            return self.emit(line, &[Field::damaged(fault)], None, original);
        }
        if puzzle.is_some() {
            self.above = Above::Closed;
        }
        self.emit(line, fields, puzzle, original);
    }

    pub fn add_passage(&mut self, mut passage: Passage) {
        match pose(&mut passage.fields) {
            Some(puzzle) => self.note_puzzle(&passage, &passage.fields[puzzle]),
            None if self.join(&mut passage) => return,
            None => {}
        }
        self.release();
        // An answer on the puzzle's own line is the one that is graded.
        let may_get_answer =
            self.options.keeps_text || self.options.wants_fields() && passage.fields.len() == 1;
        self.held = Some(passage);
        if !may_get_answer {
            self.release();
        }
    }

    fn note_puzzle(&mut self, passage: &Passage, puzzle: &Field) {
        if let (Above::Puzzle(Some(above), roles), Some(grid)) = (&self.above, puzzle.cells())
            && self.is_suspect(above, grid)
            && roles.is_empty()
            && passage.fields.len() == 1
            && !puzzle.name.has_role()
        {
            self.release();
            self.batches.borrow_mut().notice(passage.line, Notice::Unlabelled);
            self.has_warned = true;
        }
        let answers = passage.fields.iter().filter(|field| field.name.is_answer());
        self.above = Above::Puzzle(puzzle.cells().copied(), answers.map(|field| field.name.role).collect());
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
    fn join(&mut self, passage: &mut Passage) -> bool {
        let answer = &passage.fields[0];
        let is_late = self.options.companion != Companion::None && self.held.is_none();
        match &mut self.above {
            Above::Nothing => {}
            Above::Puzzle(puzzle, roles) if !roles.contains(&answer.name.role) && !is_late => {
                if passage.fields.len() == 1 && (!answer.is_open() || answer.follows(puzzle.as_ref())) {
                    roles.push(answer.name.role);
                    if let Some(held) = &mut self.held {
                        held.lines = *held.lines.start()..=*passage.lines.end();
                        held.fields.append(&mut passage.fields);
                    }
                    return true;
                }
                self.above = Above::Nothing;
            }
            _ => passage.fields = vec![Field::damaged(Fault::StrayAnswer)],
        }
        false
    }

    /// No answer follows the last puzzle.
    #[inline]
    pub fn release(&mut self) {
        let Some(Passage { mut fields, lines, line }) = self.held.take() else { return };
        if !self.has_records
            && lines.start() == lines.end()
            && let Some(header) = self.transcript.header(line)
        {
            self.add_header(line, header);
        }
        let original = self.options.keeps_text.then(|| self.transcript.take(&lines));
        let puzzle = pose(&mut fields);
        self.emit(line, &fields, puzzle, original);
    }

    /// With no `puzzle`, the likeliest attempt stands for one.
    fn emit(&mut self, line: u64, fields: &[Field], puzzle: Option<usize>, mut original: Option<Original>) {
        self.has_records = true;
        let options = self.options;
        let batches = &mut *self.batches.borrow_mut();
        let group = options.group_by.as_ref().map(|name| value_of(name, fields));
        let grid = |field: &Field| field.grid.clone().unwrap_or(Err(Fault::Missing));
        let answer = || fields.iter().filter(|field| field.counts()).min_by_key(|field| field.name.role);
        let posed = fields.iter().filter(|field| field.is_posed);
        let mut attempt = Attempt::Lone;
        let puzzle = match (posed.clone().count(), puzzle.map(|index| &fields[index]).or_else(answer)) {
            (count @ 2.., _) if options.keeps_text || options.format == Format::Lines => {
                Err(Fault::Several(count))
            }
            (2.., _) => {
                return posed
                    .for_each(|field| batches.add(line, grid(field), Attempt::Lone, None, group.clone()));
            }
            (_, None) => Err(Fault::Missing),
            (_, Some(puzzle)) if options.companion == Companion::None => grid(puzzle),
            (_, Some(puzzle)) => {
                attempt = self.chooser.choose(fields, puzzle, options);
                self.chooser.report(line, batches);
                if let (Some(original), Companion::Solution) = (&mut original, options.companion) {
                    original.grids = grids_to_move(fields, puzzle);
                }
                grid(puzzle)
            }
        };
        if !self.chooser.has_given_up {
            batches.add(line, puzzle, attempt, original, group);
        }
    }
}

fn value_of(name: &str, fields: &[Field]) -> Option<String> {
    Some(
        string(fields.iter().find(|field| field.name.text.trim().eq_ignore_ascii_case(name))?.text)
            .into_owned(),
    )
}

/// A line that is printed must be followed by another such, since a labelled answer would belong to it.
#[inline(always)]
fn next_bare_line(bytes: &[u8], is_printed: bool) -> Option<(&[u8; CELLS], &[u8])> {
    bare_line(bytes).filter(|(_, after)| !is_printed || bare_line(after).is_some())
}

/// The cells of a line that has nothing else, and the bytes after it.
#[inline(always)]
fn bare_line(bytes: &[u8]) -> Option<(&[u8; CELLS], &[u8])> {
    let (cells, ending) = bytes.split_first_chunk()?;
    let ([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) = ending else { return None };
    is_solid(cells).then_some((cells, after))
}
