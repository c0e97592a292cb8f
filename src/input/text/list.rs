//! A line with a whole grid in it, and the lines around: one that is built like it has lost its puzzle.

use std::ops::Range;

use memchr::memmem;

use super::words::{self, Run, runs};
use crate::grid::CELLS;
use crate::input::block::Source;
use crate::input::characters::{bare, count, ends_word, has, is_cell, simplify, solid_grid};
use crate::input::csv::DELIMITERS;
use crate::input::fault::Fault;
use crate::input::field::{Field, looks_like_puzzle};
use crate::input::marks;
use crate::input::pose::Poser;
use crate::input::record::{Needs, Shape};
use crate::input::roles::Role;

pub fn pose(line: &Source, label: Role, poser: &mut Poser) {
    let original = poser.needs.originals.then(|| line.original(Shape::of_line(&line.text)));
    poser.pose(&fields(line, label, poser.needs), original);
}

/// The grids of a line, and what is left of others.
pub fn fields(source: &Source, label: Role, needs: &Needs) -> Vec<Field<'static>> {
    let like = Field::missing(source.line, "", label);
    if let Some(grid) = solid_grid(&source.text).filter(|_| source.text.len() == CELLS) {
        return vec![like.with(Ok(grid.into()))];
    }
    let simple = simplify(&source.text);
    let text = words::without_comment(&simple);
    if let Some(reading) = marks::from_library_line(text) {
        return vec![like.with(reading)];
    }
    let (mut fields, mut first, mut end) = (Vec::<Field>::new(), None, 0);
    for run in runs(text).filter(|run| run.len() >= 9) {
        let reading = run.position(text);
        if reading.is_none() && !run.is_remains(text) {
            continue;
        }
        let role = match Role::labelled(&text[end..run.span.start], needs) {
            Role::Unnamed if reading.is_none() && !looks_like_puzzle(run.text(text)) => Role::Remains,
            role => role,
        };
        (first, end) = (first.or(reading.is_some().then_some(run.span.start)), run.span.end);
        fields.push(Field { role, ..like.with(reading.unwrap_or_else(|| Err(run.fault(text)))) });
    }
    // What stands in the place of the other grid: after a puzzle, or before a solution.
    let is_lost = |field: &[u8]| !has(field, |byte| !is_cell(byte)) && !words::is_number(field, 13);
    let fault = match first {
        _ if fields.iter().any(Field::is_open) => words::status(bare(&text[end..])),
        _ if words::has_exponent(text) => Some(Fault::Spreadsheet),
        first => {
            let mut before = text[..first.unwrap_or(0)].split(|byte| b",;".contains(byte)).rev().skip(1);
            before.any(|field| is_lost(bare(field))).then_some(Fault::MissingField)
        }
    };
    fields.extend(fault.map(|fault| Field { role: Role::Remains, ..like.with(Err(fault)) }));
    if let [only @ Field { role: Role::Unnamed, .. }] = &mut fields[..] {
        only.role = label;
    }
    fields
}

/// Where the first whole grid of a line is, or the first that has blanks.
pub fn find_grid(text: &[u8]) -> Option<Range<usize>> {
    if text.len() < CELLS {
        return None;
    } else if solid_grid(text).is_some() && text.get(CELLS).is_none_or(|&next| ends_word(next)) {
        return Some(0..CELLS);
    }
    let is_full = |run: &Run| count(run.text(text), |byte| byte == b'.' || byte == b'0') == 0;
    runs(text).filter(|run| run.position(text).is_some()).take(2).min_by_key(is_full).map(|run| run.span)
}

impl Shape {
    /// A field is added to a line of text after the delimiter nearest to its grid, or else after a tab.
    pub fn of_line(line: &[u8]) -> Self {
        if let [b'{', inside @ .., b'}'] = line.trim_ascii()
            && inside.contains(&b':')
        {
            return Self::Object;
        }
        let longest = || runs(line).max_by_key(Run::len).map_or(0..0, |run| run.span);
        let span = find_grid(line).unwrap_or_else(longest);
        let (before, grid, after) = (&line[..span.start], &line[span.clone()], &line[span.end..]);
        let near = after.iter().take(3).chain(before.iter().rev()).chain(after).chain(grid);
        let is_array = line.trim_ascii().starts_with(b"[[");
        let usual = near.filter(|&byte| {
            DELIMITERS.contains(byte) && (*byte != b'|' || !grid.contains(byte)) && !is_array
        });
        let colon = after.first().into_iter().chain(before.last()).filter(|&&byte| byte == b':');
        Self::Fields { delimiter: usual.chain(colon).next().copied().unwrap_or(b'\t'), missing: 0 }
    }
}

/// The last line of a list of one-line puzzles.
#[derive(Default)]
pub struct List {
    line: Vec<u8>,
    puzzle: Range<usize>,
}

impl List {
    pub fn learn(&mut self, line: &[u8], puzzle: Range<usize>) {
        line.clone_into(&mut self.line);
        self.puzzle = puzzle;
    }

    /// Whether its puzzle has blanks like those that `line` ends in.
    pub fn has_blanks_like(&self, line: &[u8]) -> bool {
        self.line[self.puzzle.clone()].windows(3).any(|blanks| line.ends_with(blanks))
    }

    /// Whether `line` starts and ends as the list's lines do, with a few cells or none for the
    /// puzzle, or ends before it.
    pub fn is_cut(&self, line: &[u8]) -> bool {
        let (before, puzzle, after) =
            (&self.line[..self.puzzle.start], &self.line[self.puzzle.clone()], &self.line[self.puzzle.end..]);
        let line = &line[..memmem::find(line, b" # ").unwrap_or(line.len())];
        // Ids and ratings differ from line to line.
        let is_alike =
            |a: &[u8], b: &[u8]| a == b || [a, b].iter().all(|word| has(word, |byte| byte.is_ascii_digit()));
        let is_mark = |token: &&[u8]| ends_word(token[0]);
        let mut rest = tokens(line).peekable();
        let starts_alike =
            tokens(before).all(|expected| rest.next().is_some_and(|token| is_alike(token, expected)));
        // A few dashes are a rule, unless the list writes its blanks so.
        let has_cells = rest
            .next_if(|token| token.iter().all(|byte| byte.is_ascii_digit() || puzzle.contains(byte)))
            .is_some();
        let ends_alike = rest.peek().is_none()
            || has(after, ends_word)
                && rest.filter(is_mark).eq(tokens(after.trim_ascii_end()).filter(is_mark));
        let has_text = !before.trim_ascii().is_empty() && has(line, |byte| !DELIMITERS.contains(&byte));
        starts_alike && ends_alike && (has_cells || has_text)
            || has_text && !line.trim_ascii().is_empty() && before.starts_with(line)
    }
}

/// The words of a text, and the marks between them other than spaces.
fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|a, b| !ends_word(*a) && !ends_word(*b)).filter(|token| token != b" ")
}
