//! Makes a record of the fields of a line, a row or a value, whatever its format.

use std::cell::RefCell;

use super::attempt::Attempt;
use super::batches::Batches;
use super::choice::{AttemptChooser, PuzzleChooser, is_other_puzzle, likeliest_puzzle};
use super::fault::{Fault, Notice};
use super::fields::{Field, copies};
use super::record::{InputFormat, Original, ReadOptions, SecondGrid};
use crate::grid::Grid;

/// The records of one file.
pub struct RecordBuilder<'a> {
    pub options: &'a ReadOptions,
    pub batches: &'a RefCell<Batches<'a>>,
    pub has_records: bool,
    /// The line of the record that was last begun.
    pub line: u64,
    puzzles: PuzzleChooser,
    attempts: AttemptChooser,
    /// The bytes of the files before this one.
    earlier_bytes: u64,
    /// The number of records in the run, and the bytes of this file, when a record was last seen to come.
    last_record: (u64, u64),
}

impl<'a> RecordBuilder<'a> {
    pub fn new(options: &'a ReadOptions, batches: &'a RefCell<Batches<'a>>) -> Self {
        Self {
            options,
            batches,
            has_records: false,
            line: 0,
            puzzles: PuzzleChooser::default(),
            attempts: AttemptChooser::default(),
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

    /// Adds a row or an object, whose puzzle is in the same field as throughout its file.
    #[inline]
    pub fn add(&mut self, line: u64, fields: &[Field], original: Option<Original>) -> Result<(), Notice> {
        self.line = line;
        let puzzle = self.puzzles.choose(fields, self.options)?;
        self.add_record(line, fields, puzzle, original)
    }

    /// Adds a record that says by itself which grid is its puzzle. A line with several puzzles gives a
    /// record for each, if nothing else is asked of it.
    pub fn add_alone(
        &mut self,
        line: u64,
        fields: &[Field],
        original: Option<Original>,
    ) -> Result<(), Notice> {
        self.line = line;
        let Some(puzzle) = likeliest_puzzle(fields, self.options) else {
            return self.add_record(line, fields, Err(Fault::Missing), original);
        };
        let others = || fields.iter().filter(|field| is_other_puzzle(field, puzzle));
        let count = 1 + others().count();
        let is_one_record =
            original.is_some() || self.options.wants_fields() || self.options.format == InputFormat::Lines;
        let is_alike = others().any(|other| other.follows(puzzle));
        // Where an attempt is wanted, a grid much like the puzzle is one that changes a given.
        if count == 1 || count == 2 && is_alike && self.options.second_grid != SecondGrid::None {
            self.add_record(line, fields, Ok(puzzle), original)
        } else if is_one_record || is_alike {
            self.add_record(line, fields, Err(Fault::Several(count)), original)
        } else {
            let mut all = fields.iter().filter(|field| field.is(puzzle) || is_other_puzzle(field, puzzle));
            all.try_for_each(|field| self.add_record(line, &[], Ok(field), None))
        }
    }

    #[inline]
    fn add_record(
        &mut self,
        line: u64,
        fields: &[Field],
        puzzle: Result<&Field, Fault>,
        mut original: Option<Original>,
    ) -> Result<(), Notice> {
        let options = self.options;
        let mut grid =
            puzzle.clone().and_then(|puzzle| puzzle.grid().cloned().unwrap_or(Err(Fault::Missing)));
        let mut attempt = Attempt::Lone;
        if let Some(puzzle) = puzzle.ok().filter(|_| options.second_grid != SecondGrid::None) {
            attempt = self.attempts.choose(fields, puzzle, options)?;
            if puzzle.name.is_answer() && self.attempts.grades(puzzle) {
                grid = Ok(Grid::EMPTY.into());
            }
            self.attempts.report(line, &mut self.batches.borrow_mut());
            if let (Some(original), SecondGrid::Solution) = (&mut original, options.second_grid) {
                original.grids = copies(fields, puzzle);
            }
        }
        let group = options.group_by.as_ref().map(|name| {
            let is_named = |field: &&Field| field.full_name().eq_ignore_ascii_case(name);
            Some(fields.iter().find(is_named)?.text().into_owned())
        });
        self.has_records = true;
        self.batches.borrow_mut().add(line, grid, attempt, original, group);
        Ok(())
    }

    pub fn reject(&mut self, line: u64, fault: Fault, original: Option<Original>) {
        let group = self.options.group_by.as_ref().map(|_| None);
        self.has_records = true;
        self.batches.borrow_mut().add(line, Err(fault), Attempt::Lone, original, group);
    }

    pub fn notice(&self, line: u64, notice: Notice) {
        self.batches.borrow_mut().notice(line, notice);
    }

    pub fn byte_order_mark(&self) {
        if self.options.keeps_text {
            self.batches.borrow_mut().byte_order_mark();
        }
    }

    pub fn count_skipped_line(&self) {
        self.batches.borrow_mut().batch.skipped_lines += 1;
    }
}
