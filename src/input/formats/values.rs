//! JSON values among the lines of a file. A short one is held whole, and a long or broken list streams.

use std::ops::Range;

use memchr::memchr2;

use super::Reader;
use crate::input::documents::{Entry, promises_puzzle, speech};
use crate::input::json::{Broken, Excerpt, value_end};
use crate::input::parts::{members, string};
use crate::input::record::Format;
use crate::input::roles::{Field, Name};
use crate::input::text::Passage;

/// A value up to this long is held without a look for a list in it.
const SHORT: usize = 1 << 20;
const LARGEST: usize = 1 << 30;
const BETWEEN_VALUES: &[u8] = b" \t\r\n,:";

impl Reader<'_, '_> {
    /// Reads the value that starts on this line, unless the line is text.
    pub(super) fn read_json(&mut self) -> bool {
        let is_forced = self.options.format == Format::Json;
        let start = self.stream.pass(0, b" \t");
        let may_start = match self.stream.byte(start) {
            None | Some(b'\r' | b'\n') => false,
            Some(first) if self.is_in_table() => first == b'{' && self.stream.byte(1) == Some(b'"'),
            Some(first) => first == b'{' || first == b'[' || is_forced,
        };
        if !may_start {
            return false;
        }
        let at_hand = self.stream.unread();
        let line_length = memchr2(b'\n', b'\r', &at_hand[..at_hand.len().min(SHORT)]).unwrap_or(SHORT);
        let broken = match value_end(&mut self.stream, start, line_length + 1, SHORT) {
            Ok(end) => return self.read_whole(start..end),
            Err(broken) => broken,
        };
        if broken.at + 1 < SHORT && !is_forced && !self.is_meant_as_json(start, broken.at) {
            return false;
        }
        self.end_text();
        match self.read_lists(start) {
            Ok(true) => {}
            Err(broken) => self.report(0, broken),
            Ok(false) => match value_end(&mut self.stream, start, 0, LARGEST) {
                Ok(end) => return self.read_whole(start..end),
                Err(broken) => self.report(start, broken),
            },
        }
        true
    }

    /// Source code has brackets too, and is text. It breaks at a single quote, a comment, `True`, `False`,
    /// or a closer after a spare comma. A list of objects may end in such a comma all the same.
    fn is_meant_as_json(&self, start: usize, error: usize) -> bool {
        let text = &self.stream.unread()[start..=error];
        let is_code = match text {
            [.., b'\'' | b'#' | b'/' | b'(' | b'T' | b'F'] => true,
            [before @ .., b']'] if before.trim_ascii_end().ends_with(b"},") => false,
            [before @ .., b']' | b'}'] => before.trim_ascii_end().ends_with(b","),
            _ => false,
        };
        match (text[0], text[1..].trim_ascii_start()) {
            (b'{', [b'"', ..]) => !is_code || self.has_json_records,
            (b'[', [b'{', ..]) => !is_code,
            (b'[', [b'"', rest @ ..]) => !is_code && rest.get(81) == Some(&b'"'),
            _ => !is_code && self.has_json_records && text.starts_with(b"[["),
        }
    }

    /// Reads an object, or a list that holds grids and has its lines to itself.
    fn read_whole(&mut self, value: Range<usize>) -> bool {
        let is_object = self.stream.unread()[value.start] == b'{';
        let may_be_text = !is_object && self.options.format != Format::Json;
        let rest = self.stream.pass(value.end, if is_object { b" \t,]" } else { b" ," });
        let next = match self.stream.byte(rest) {
            Some(b'\r' | b'\n') => self.stream.line_at(rest).map_or(rest, |line| line.next),
            Some(_) if may_be_text => return false,
            _ => rest,
        };
        let is_promised = !may_be_text && (self.has_json_records || !is_object);
        if !self.add_value(value, Some(next), &Name::default(), is_promised) && may_be_text {
            return false;
        }
        self.text.has_content = true;
        self.table = None;
        self.stream.take(next);
        true
    }

    /// Streams the list at `start`, or those of the object there. Returns false if there is none to stream.
    fn read_lists(&mut self, start: usize) -> Result<bool, Broken> {
        if self.first_record(start).is_some() {
            return self.read_list(start, &Name::default()).map(|()| true);
        } else if self.stream.byte(start) != Some(b'{') {
            return Ok(false);
        }
        let mut has_streamed = false;
        let outcome = self.read_members(start + 1, &mut has_streamed);
        if has_streamed { outcome.map(|()| true) } else { Ok(false) }
    }

    /// Takes nothing until a member is a list of records.
    fn read_members(&mut self, mut at: usize, has_streamed: &mut bool) -> Result<(), Broken> {
        let mut passed = Vec::new();
        // A role's name shows that the object is one record, or a table by columns.
        let mut has_names = false;
        loop {
            let key = self.stream.pass(at, BETWEEN_VALUES);
            if self.stream.byte(key) == Some(b'}') {
                self.stream.take(if *has_streamed { key + 1 } else { 0 });
                return Ok(());
            }
            let key_end = value_end(&mut self.stream, key, LARGEST, LARGEST)?;
            let name = Name::new(
                string(&self.stream.text(key..key_end)).into_owned(),
                self.options.column.as_deref(),
            );
            let start = self.stream.pass(key_end, BETWEEN_VALUES);
            let first = self.first_record(start);
            let streams =
                first.is_some_and(|first| *has_streamed || !has_names && (first == b'{' || !name.has_role()));
            *has_streamed |= streams;
            has_names |= name.has_role() || name.text == "columns";
            if !streams {
                at = value_end(&mut self.stream, start, LARGEST, LARGEST)?;
                passed.push((name.clone(), start..at));
            }
            if *has_streamed {
                for (name, value) in passed.drain(..) {
                    self.add_value(value, None, &name, false);
                }
            }
            if streams {
                self.read_list(start, &name)?;
                at = 0;
            }
        }
    }

    /// How the first element starts, if a list is at `start` and that element is a record or a broken object.
    fn first_record(&mut self, start: usize) -> Option<u8> {
        self.stream.byte(start).filter(|&first| first == b'[')?;
        let start = self.stream.pass(start + 1, BETWEEN_VALUES);
        let first = self.stream.byte(start)?;
        let Ok(end) = value_end(&mut self.stream, start, LARGEST, LARGEST) else {
            return (first == b'{').then_some(first);
        };
        let element = Excerpt::new(&self.stream.unread()[start..end]);
        let is_record = !element.entries(0..end - start, &Name::default(), self.options).is_empty();
        (is_record && speech(&members(&element.text)).is_none()).then_some(first)
    }

    fn read_list(&mut self, start: usize, name: &Name) -> Result<(), Broken> {
        let mut end = start + 1;
        while !self.sequence.chooser.has_given_up {
            let next = self.stream.pass(end, BETWEEN_VALUES);
            self.stream.take(next);
            self.sequence.advance(self.stream.position);
            if self.stream.byte(0) == Some(b']') {
                self.stream.take(1);
                break;
            }
            end = value_end(&mut self.stream, 0, LARGEST, LARGEST)?;
            self.add_value(0..end, None, name, promises_puzzle(&self.stream.unread()[..end]));
        }
        Ok(())
    }

    /// One malformed record takes the line at `start`. If the value goes on, it takes its indented lines too.
    fn report(&mut self, start: usize, broken: Broken) {
        let (first, indent) = self.stream.place(start);
        let goes_on = self.stream.place(broken.at).0 > first;
        while let Some(line) = self.stream.line_at(0) {
            self.take_line(line);
            let depth = if goes_on { self.stream.pass(0, b" \t") } else { break };
            if depth < indent || depth == indent && !matches!(self.stream.byte(depth), Some(b'}' | b']')) {
                break;
            }
        }
        self.add_fault(first, broken.fault);
    }

    /// Adds the records of a value, and returns whether it has any. If it has its lines to itself, `next` is
    /// their end. If it `is_promised` to be a record, it is one even without a puzzle.
    fn add_value(
        &mut self,
        value: Range<usize>,
        next: Option<usize>,
        name: &Name,
        is_promised: bool,
    ) -> bool {
        let bytes = next.map_or(value.clone(), |next| 0..next);
        let mut line = self.stream.place(bytes.start).0;
        let excerpt = Excerpt::new(&self.stream.unread()[bytes.clone()]);
        let value = value.start - bytes.start..value.end - bytes.start;
        let mut entries = excerpt.entries(value.clone(), name, self.options);
        if entries.is_empty() && is_promised {
            entries.push(Entry::missing(&excerpt.text[value.clone()]));
        } else if entries.is_empty() {
            return false;
        }
        self.has_json_records = true;
        self.text.end();
        self.text.passages.drain(..).for_each(|passage| self.sequence.add_passage(passage));
        let label = self.text.label.take().unwrap_or_default();
        let mut counted = 0;
        for mut entry in entries {
            let start = entry.value.map_or(counted, |own| excerpt.offset(own));
            line += excerpt.bytes[counted..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
            counted = start;
            let is_whole = next.is_some() && entry.value.is_some_and(|own| own.len() == value.len());
            // An array on lines of its own is a grid like any other in text, and may have a label.
            if is_whole
                && excerpt.bytes[start] == b'['
                && entry.fields.len() == 1
                && entry.fields[0].name.text.is_empty()
            {
                let last = self.stream.place(value.end).0;
                if self.options.keeps_text {
                    self.sequence.transcript.add(last, excerpt.bytes);
                }
                let fields = vec![Field::new(label, "", entry.fields.swap_remove(0).grid)];
                self.sequence.add_passage(Passage { fields, lines: line..=last, line });
                break;
            }
            let original = self.options.keeps_text.then(|| excerpt.original(&mut entry, is_whole));
            self.sequence.add_fields(line, &mut entry.fields, original);
        }
        true
    }
}
