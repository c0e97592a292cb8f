//! Rule 4 in a list of one-line puzzles: a line that is built like the others has lost its puzzle.

use std::ops::Range;

use super::characters::{ends_word, has, is_blank, is_cell, is_stroke};
use super::delimited::DELIMITERS;

/// What stands around the puzzle in a line of a list.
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

    /// Whether its lines are a puzzle and nothing else.
    pub fn is_bare(&self) -> bool {
        self.puzzle.len() == self.line.len()
    }

    /// Whether `line` starts as the list's lines do, and has a few cells or none for the puzzle.
    pub fn is_cut(&self, line: &[u8]) -> bool {
        let (before, after) = (outline(&self.line[..self.puzzle.start]), &self.line[self.puzzle.end..]);
        let mut parts = parts(line.trim_ascii_start()).peekable();
        let starts_alike =
            before.iter().all(|&expected| parts.next().is_some_and(|part| blur(part) == expected));
        let cells = parts.next_if(|part| !has(part, |byte| !is_cell(byte))).unwrap_or_default();
        let is_mark = |part: &&[u8]| ends_word(part[0]) && part != b" ";
        let mut rest = parts.peekable();
        let ends_alike = rest.peek().is_none()
            || !after.is_empty()
                && rest.filter(is_mark).eq(self::parts(after).filter(is_mark))
                && has(after, |byte| is_mark(&&[byte][..]));
        // A few dashes are a rule, unless the list writes its blanks so.
        let blanks = &self.line[self.puzzle.clone()];
        let is_foreign = has(cells, |byte| {
            is_blank(byte)
                && (is_stroke(byte) || !has(cells, |cell| cell.is_ascii_digit()))
                && !blanks.contains(&byte)
        });
        starts_alike
            && ends_alike
            && !is_foreign
            && (!cells.is_empty() || !before.is_empty() && has(line, |byte| !DELIMITERS.contains(&byte)))
    }

    /// Whether `line` has the same columns. If it has a grid, whether that stands in another of them.
    pub fn lacks_field(&self, line: &[u8], grid: Option<usize>) -> bool {
        let delimiters = |text: &[u8]| {
            text.iter().copied().filter(|byte| DELIMITERS.contains(byte) || *byte == b':').collect::<Vec<_>>()
        };
        let expected = delimiters(&self.line);
        !expected.is_empty()
            && delimiters(line) == expected
            && has(line, |byte| byte.is_ascii_digit())
            && grid
                .is_none_or(|start| delimiters(&line[..start]) != delimiters(&self.line[..self.puzzle.start]))
    }

    /// The delimiter next to the puzzle, else a tab.
    pub fn delimiter(&self) -> u8 {
        let (before, after) = (&self.line[..self.puzzle.start], &self.line[self.puzzle.end..]);
        let colon = after.first().into_iter().chain(before.last()).filter(|&&byte| byte == b':');
        let near = after
            .iter()
            .take(3)
            .chain(before.iter().rev())
            .chain(after)
            .chain(&self.line[self.puzzle.clone()]);
        near.filter(|byte| {
            DELIMITERS[..3].contains(byte) || **byte == b'|' && !self.line[self.puzzle.clone()].contains(byte)
        })
        .chain(colon)
        .next()
        .copied()
        .unwrap_or(b'\t')
    }
}

/// The words of a text, and each mark between them. Spaces in a row are one.
fn parts(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_same = |a: &u8, b: &u8| !ends_word(*a) && !ends_word(*b) || [*a, *b] == *b"  ";
    text.chunk_by(is_same).map(|part| if part[0] == b' ' { b" " } else { part })
}

/// Ids and ratings differ from line to line.
fn blur(part: &[u8]) -> &[u8] {
    if has(part, |byte| byte.is_ascii_digit()) { b"0" } else { part }
}

fn outline(text: &[u8]) -> Vec<&[u8]> {
    parts(text.trim_ascii_start()).map(blur).collect()
}
