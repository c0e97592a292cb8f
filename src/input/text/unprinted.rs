//! The lines of text that are not yet given to a record, for the commands that print their input.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::lines::{Line, classify};
use crate::input::names::Name;
use crate::input::record::{Original, RecordKind, without_ending};

#[derive(Default)]
pub struct UnprintedLines {
    /// Each with its number and its ending.
    lines: VecDeque<(u64, Vec<u8>)>,
}

impl UnprintedLines {
    pub fn add(&mut self, number: u64, line: &[u8]) {
        self.lines.push_back((number, line.to_vec()));
    }

    /// Whether they are more than any grid and its titles could be.
    pub fn are_many(&self) -> bool {
        self.lines.len() > 1000 || self.lines.back().is_some_and(|(_, line)| line.len() > 1 << 12)
    }

    /// The last line of a record whose last grid ends at `last`: the end of its frame, or an empty line.
    pub fn end_below(&self, last: u64) -> u64 {
        let below = || self.between(last + 1..=u64::MAX).take_while(|line| is_gap(line));
        let closing = below().take(1).filter(|line| !line.starts_with(b"#")).count();
        let empty = below().position(|line| without_ending(line).is_empty());
        last + empty.map_or(closing, |empty| empty + 1) as u64
    }

    fn between(&self, numbers: RangeInclusive<u64>) -> impl Iterator<Item = &Vec<u8>> {
        self.lines.iter().filter(move |(number, _)| numbers.contains(number)).map(|(_, line)| line)
    }

    pub fn text(&self, numbers: RangeInclusive<u64>) -> Vec<u8> {
        self.between(numbers).map(Vec::as_slice).collect::<Vec<_>>().concat()
    }

    /// The record that ends at `last`, with the titles above it. If its puzzle has one line, that line takes
    /// the new fields, and stands alone unless an answer follows.
    pub fn original(&self, puzzle: &RangeInclusive<u64>, last: u64) -> Original {
        let first = *puzzle.start();
        if first != *puzzle.end() {
            let text = self.text(0..=last);
            let written = text.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1);
            return Original::new(written, text, RecordKind::Lines);
        }
        let line = Original::line(self.text(first..=first));
        if last == first {
            return line;
        }
        Original::new(self.text(0..=first - 1).len() + line.end, self.text(0..=last), line.kind)
    }

    pub fn drop_through(&mut self, last: u64) {
        self.lines.drain(..self.lines.partition_point(|(number, _)| *number <= last));
    }

    /// The title above a list's first line, if it names a role and has as many words as that line. In
    /// Markdown a rule lies between.
    pub fn header(&self, line: u64) -> Option<Original> {
        let mut lines =
            self.lines.iter().rev().skip_while(|(number, _)| *number > line).map(|(_, line)| line).peekable();
        let first = lines.next()?;
        let rule = lines.next_if(|rule| rule.starts_with(b"|") && is_gap(rule));
        let title = lines.next().filter(|title| !title.starts_with(b"#"))?;
        let words = |line: &[u8]| {
            String::from_utf8_lossy(line).split_whitespace().map(str::to_owned).collect::<Vec<_>>()
        };
        let names_role = words(title).iter().any(|word| Name::new(word.trim_matches('"')).has_role());
        let mut header = Original::line(title.clone());
        header.text.extend(rule.into_iter().flatten());
        (rule.is_some() || names_role && words(title).len() == words(first).len()).then_some(header)
    }
}

fn is_gap(line: &[u8]) -> bool {
    matches!(classify(&String::from_utf8_lossy(without_ending(line))), Line::Gap)
}
