//! The lines of text that are not yet given to a record, for the commands that print their input.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::lines::{Line, classify};
use super::record::{Original, Shape, without_ending};
use super::roles::Name;

#[derive(Default)]
pub struct Transcript {
    /// Each with its number and its ending.
    pub lines: VecDeque<(u64, Vec<u8>)>,
}

impl Transcript {
    pub fn add(&mut self, number: u64, line: &[u8]) {
        self.lines.push_back((number, line.to_vec()));
    }

    /// A record of one line is that line. One of several also has the titles above it, and below it the
    /// end of its frame and an empty line.
    pub fn take(&mut self, lines: &RangeInclusive<u64>) -> Original {
        let count = self.lines.partition_point(|(number, _)| number <= lines.end());
        if lines.start() == lines.end() {
            return Original::line(self.lines.drain(..count).next_back().unwrap_or_default().1);
        }
        let below = || self.lines.range(count..).map(|(_, line)| line).take_while(|line| is_gap(line));
        let closing = below().take(1).filter(|line| !line.starts_with(b"#")).count();
        let count =
            count + below().position(|line| without_ending(line).is_empty()).map_or(closing, |last| last + 1);
        let text: Vec<u8> = self.lines.drain(..count).flat_map(|(_, line)| line).collect();
        let written = text.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1);
        Original::new(written, text, Shape::Block)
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
        let names_role = words(title).iter().any(|word| Name::new(word, None).has_role());
        let mut header = Original::line(title.clone());
        header.text.extend(rule.into_iter().flatten());
        (rule.is_some() || names_role && words(title).len() == words(first).len()).then_some(header)
    }
}

fn is_gap(line: &[u8]) -> bool {
    matches!(classify(&String::from_utf8_lossy(without_ending(line))), Line::Gap)
}
