//! Makes records of fields, by the rules that span records: a labelled answer joins the puzzle above.

use std::cell::RefCell;

use super::attempts::{Chooser, grids_to_move};
use super::batches::Batches;
use super::cells::{Parsed, is_solid};
use super::documents::string;
use super::fault::{Fault, Notice};
use super::record::{Attempt, Batch, Companion, Content, Format, Original, ReadOptions, Record};
use super::roles::{Field, Role, pose};
use super::text::Passage;
use super::transcript::Transcript;
use crate::grid::{CELLS, Grid};

/// The records of one file.
pub struct Sequence<'a, 'b> {
    pub options: &'a ReadOptions,
    pub batches: &'a RefCell<Batches<'b>>,
    pub transcript: Transcript,
    pub chooser: Chooser,
    pub has_records: bool,
    above: Above,
    /// The passage of the last puzzle, while the command would need an answer that follows.
    pub held: Option<Passage>,
    has_warned: bool,
    /// The value of the last record in the field that `group_by` names.
    group: Option<String>,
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
            chooser: Chooser::default(),
            has_records: false,
            above: Above::Nothing,
            held: None,
            has_warned: false,
            group: None,
            earlier_bytes: batches.borrow().batch.position,
            last_record: (0, 0),
        }
    }

    /// Whether more than the puzzle of a record is wanted.
    fn wants_more(&self) -> bool {
        self.options.keeps_text || self.options.wants_fields()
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
        let batches = &mut *self.batches.borrow_mut();
        let Above::Puzzle(Some(above), _) = &self.above else { return (0, 0) };
        if self.wants_more() || batches.answers.is_some() {
            return (0, 0);
        }
        let Batch { puzzles, records, .. } = &mut batches.batch;
        let mut rest = bytes;
        let mut count = 0;
        while records.len() + 1 < batches.size
            && let Some((cells, after)) = rest.split_first_chunk::<CELLS>()
            && let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = after
            && is_solid(cells)
        {
            puzzles.extend([cells].map(Grid::from_text));
            let last = puzzles.len() - 1;
            if self.is_suspect(if count == 0 { above } else { &puzzles[last - 1] }, &puzzles[last]) {
                puzzles.pop();
                break;
            }
            records.push(Record { line: line + count, content: Content::Puzzle, original: None });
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
        let may_get_answer = self.options.keeps_text || self.wants_more() && passage.fields.len() == 1;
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
        if let Some(name) = &self.options.group_by {
            let field = fields.iter().find(|field| field.name.text.trim().eq_ignore_ascii_case(name));
            self.group = field.map(|field| string(field.text).into_owned());
        }
        let grid = |field: &Field| field.grid.clone().unwrap_or(Err(Fault::Missing));
        let posed = fields.iter().filter(|field| field.is_posed);
        let answer = || fields.iter().filter(|field| field.counts()).min_by_key(|field| field.name.role);
        match (posed.clone().count(), puzzle.map(|index| &fields[index]).or_else(answer)) {
            (count @ 2.., _) if self.options.keeps_text || self.options.format == Format::Lines => {
                self.add(line, Err(Fault::Several(count)), Attempt::Lone, original);
            }
            (2.., _) => posed.for_each(|field| self.add(line, grid(field), Attempt::Lone, None)),
            (_, None) => self.add(line, Err(Fault::Missing), Attempt::Lone, original),
            (_, Some(puzzle)) if self.options.companion == Companion::None => {
                self.add(line, grid(puzzle), Attempt::Lone, original);
            }
            (_, Some(puzzle)) => {
                let attempt = self.chooser.choose(fields, puzzle, self.options);
                if let Some(original) =
                    original.as_mut().filter(|_| self.options.companion == Companion::Solution)
                {
                    original.grids = grids_to_move(fields, puzzle);
                }
                self.add(line, grid(puzzle), attempt, original);
            }
        }
    }

    #[inline]
    fn add(&mut self, line: u64, puzzle: Parsed, attempt: Attempt, original: Option<Original>) {
        let mut batches = self.batches.borrow_mut();
        if let Some(notice) = self.chooser.notice.take() {
            batches.notice(line, notice);
        }
        if self.options.group_by.is_some() {
            batches.group = Some(self.group.clone());
        }
        if let Some(graded) = &self.chooser.graded {
            batches.note_graded(&graded.text);
        }
        match attempt {
            _ if self.chooser.has_given_up => {}
            _ if self.options.companion == Companion::None => batches.add(line, puzzle, None, original),
            _ if !self.options.are_answers => batches.add(line, puzzle, Some(attempt), original),
            // In a file of answers only the attempts count, and a lone grid is one.
            Attempt::Lone => batches.add(line, Ok(Grid::EMPTY.into()), Some(puzzle.into()), None),
            _ => batches.add(line, Ok(Grid::EMPTY.into()), Some(attempt), None),
        }
    }
}
