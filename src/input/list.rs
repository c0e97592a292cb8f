//! A line with a whole grid in it, and rule 4 for the lines around: one that is built like it has
//! lost its puzzle.

use std::ops::Range;

use super::characters::{bare, count, ends_word, has, is_blank, is_cell};
use super::delimited::DELIMITERS;
use super::fault::Fault;
use super::plain::{self, is_number, runs, words};
use super::record::Needs;
use super::roles::{Field, Role};
use crate::grid::CELLS;

/// Adds the grids of a line and what is left of others. Returns where its puzzle is, if any grid is whole.
pub fn read(text: &[u8], line: u64, needs: &Needs, fields: &mut Vec<Field>) -> Option<Range<usize>> {
    let (mut open, mut full, mut end) = (None, None, 0);
    for run in runs(text).filter(|run| run.len() >= 9) {
        let grid = run.grid(text);
        match grid {
            Some(grid) if grid.is_complete() => drop(full.get_or_insert(run.span.clone())),
            Some(_) => drop(open.get_or_insert(run.span.clone())),
            // One odd character does not make two puzzles of one.
            None if fields.last().is_some_and(|last| last.grid.is_err()) || !run.is_remains(text) => continue,
            None => {}
        }
        let is_scrap =
            grid.is_none() && (run.cells < CELLS / 3 || 3 * count(run.text(text), is_blank) <= run.cells);
        let role = Some(role_before(&text[end..run.span.start], needs))
            .filter(|&role| role != Role::Unnamed || !is_scrap);
        fields.push(Field {
            line,
            role: role.unwrap_or(Role::Scrap),
            grid: grid.ok_or_else(|| run.fault(text)),
        });
        end = run.span.end;
    }
    // What stands in the place of the other grid: after a puzzle, or before a solution.
    let is_lost = |field: &[u8]| !has(field, |byte| !is_cell(byte)) && !is_number(field, 13);
    let fault = match (&open, &full) {
        (Some(_), _) if text[end..] == *b"," => Some(Fault::MissingField),
        (Some(_), _) => plain::status(bare(&text[end..])),
        (None, _) if plain::has_exponent(text) => Some(Fault::Spreadsheet),
        (None, full) => {
            let mut before = text[..full.as_ref()?.start].split(|byte| b",;".contains(byte)).rev().skip(1);
            before.any(|field| is_lost(bare(field))).then_some(Fault::MissingField)
        }
    };
    fields.extend(fault.map(|fault| Field { line, role: Role::Scrap, grid: Err(fault) }));
    open.or(full)
}

/// What the text before a grid calls it: `puzzle="`, `<solution>`, `Your answer: `.
fn role_before(text: &[u8], needs: &Needs) -> Role {
    let Some(name) = words(text).last().filter(|name| name.strays > 0) else {
        return Role::labelled(text, needs);
    };
    let is_name = has(&text[name.span.end..], |byte| b":=>".contains(&byte));
    Some(Role::named(name.text(text), needs))
        .filter(|&role| is_name && role != Role::Unnamed)
        .unwrap_or_else(|| Role::labelled(text, needs))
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

    fn parts(&self) -> [&[u8]; 3] {
        [&self.line[..self.puzzle.start], &self.line[self.puzzle.clone()], &self.line[self.puzzle.end..]]
    }

    /// Whether its lines are a puzzle and nothing else.
    pub fn is_bare(&self) -> bool {
        self.puzzle.len() == self.line.len()
    }

    /// Whether its puzzle has blanks like those that `line` ends in.
    pub fn has_blanks_like(&self, line: &[u8]) -> bool {
        self.parts()[1].windows(3).any(|blanks| line.ends_with(blanks))
    }

    /// Whether `line` starts as the list's lines do, and has a few cells or none for the puzzle,
    /// or ends before it.
    pub fn is_cut(&self, line: &[u8]) -> bool {
        let [before, puzzle, after] = self.parts();
        // Ids and ratings differ from line to line.
        let is_alike =
            |a: &[u8], b: &[u8]| a == b || [a, b].iter().all(|word| has(word, |byte| byte.is_ascii_digit()));
        let is_mark = |token: &&[u8]| ends_word(token[0]);
        let mut rest = tokens(line).peekable();
        let starts_alike =
            tokens(before).all(|expected| rest.next().is_some_and(|token| is_alike(token, expected)));
        // A few dashes are a rule, unless the list writes its blanks so.
        let is_own = |byte: u8| byte.is_ascii_digit() || puzzle.contains(&byte);
        let has_cells = rest.next_if(|token| token.iter().all(|&byte| is_own(byte))).is_some();
        let ends_alike = rest.peek().is_none()
            || has(after, ends_word)
                && rest.filter(is_mark).eq(tokens(after.trim_ascii_end()).filter(is_mark));
        let has_text = !before.trim_ascii().is_empty() && has(line, |byte| !DELIMITERS.contains(&byte));
        starts_alike && ends_alike && (has_cells || has_text)
            || has_text && !line.trim_ascii().is_empty() && before.starts_with(line)
    }

    /// Whether `line` has the same columns. If it has a grid, whether that stands in another of them.
    pub fn lacks_field(&self, line: &[u8], grid: Option<usize>) -> bool {
        let is_delimiter = |byte: &u8| DELIMITERS.contains(byte) || *byte == b':';
        let delimiters = |text: &[u8]| text.iter().copied().filter(is_delimiter).collect::<Vec<_>>();
        let is_elsewhere = grid.is_none_or(|start| delimiters(&line[..start]) != delimiters(self.parts()[0]));
        let has_columns = self.line.iter().any(is_delimiter) && delimiters(line) == delimiters(&self.line);
        has_columns && is_elsewhere && has(line, |byte| byte.is_ascii_digit())
    }

    /// The delimiter nearest to the puzzle, else a tab.
    pub fn delimiter(&self) -> u8 {
        let [before, puzzle, after] = self.parts();
        let near = after.iter().take(3).chain(before.iter().rev()).chain(after).chain(puzzle);
        let usual =
            near.filter(|&byte| DELIMITERS.contains(byte) && (*byte != b'|' || !puzzle.contains(byte)));
        let colon = after.first().into_iter().chain(before.last()).filter(|&&byte| byte == b':');
        usual.chain(colon).next().copied().unwrap_or(b'\t')
    }
}

/// The words of a text, and the marks between them other than spaces.
fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|a, b| !ends_word(*a) && !ends_word(*b)).filter(|token| token != b" ")
}
