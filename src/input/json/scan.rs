//! Follows the brackets and quotes of a JSON value, to find where it ends. `serde_json` parses it later.

use std::ops::Range;

use memchr::memchr3;

use crate::grid::CELLS;

pub const DEEPEST: usize = 128;

pub enum Event {
    End,
    /// A string, array or object within the value has ended, and is long enough to hold a grid.
    Member(Range<usize>),
    LineBreak,
    /// The next byte cannot stand there.
    Broken,
    TooDeep,
    /// The bytes are used up.
    Dry,
}

/// An array or object that has not ended.
pub struct Container {
    pub opener: u8,
    pub start: usize,
    /// How many of its members were long enough to hold a grid.
    pub long_members: usize,
}

/// The last token, where it is no bracket, quote, comma or colon: a number or word, and one that has ended.
const WORD: u8 = b'w';
const ENDED_WORD: u8 = b'e';

#[derive(Default)]
pub struct Scan {
    /// The place of the next byte.
    pub at: usize,
    pub depth: usize,
    /// The first [`DEEPEST`] of those that are open, from the outside in.
    pub containers: Vec<Container>,
    pub last: u8,
    /// Where the string starts that is open.
    string: Option<usize>,
    pub has_keys: bool,
}

impl Scan {
    pub fn restart(&mut self, at: usize) {
        self.containers.clear();
        (self.at, self.depth, self.last, self.string, self.has_keys) = (at, 0, b':', None, false);
    }

    /// Whether all so far is a number or a word, which the end of the stream would end.
    pub fn is_word(&self) -> bool {
        self.depth == 0 && self.last == WORD
    }

    /// Whether a list of grids has ended in the middle.
    pub fn is_cut_list(&self, bytes: &[u8]) -> bool {
        (self.string.is_some() || self.at == bytes.len())
            && self.containers.first().is_some_and(|list| list.long_members > 0)
    }

    pub fn next(&mut self, bytes: &[u8]) -> Event {
        loop {
            let event = match (self.string, bytes.get(self.at)) {
                (_, None) => return Event::Dry,
                (Some(start), _) => self.in_string(start, bytes),
                (None, Some(&byte)) => self.token(byte, bytes),
            };
            if let Some(event) = event {
                return event;
            }
        }
    }

    #[inline]
    fn in_string(&mut self, start: usize, bytes: &[u8]) -> Option<Event> {
        self.at =
            memchr3(b'"', b'\\', b'\n', &bytes[self.at..]).map_or(bytes.len(), |offset| self.at + offset);
        match bytes[self.at..] {
            [] | [b'\\'] => return Some(Event::Dry),
            [b'\n', ..] => return Some(Event::Broken),
            [b'\\', next, ..] => self.at += if next == b'\n' { 1 } else { 2 },
            _ => {
                (self.at, self.string) = (self.at + 1, None);
                return self.close(start);
            }
        }
        None
    }

    #[inline]
    fn token(&mut self, byte: u8, bytes: &[u8]) -> Option<Event> {
        let opener =
            self.containers.last().filter(|_| self.depth <= DEEPEST).map(|container| container.opener);
        let (is_in_object, is_in_array) = (opener == Some(b'{'), opener == Some(b'['));
        match byte {
            b' ' | b'\t' | b'\r' | b'\n' | b',' | b':' | b']' | b'}' if self.is_word() => {
                return Some(Event::End);
            }
            b' ' | b'\t' | b'\r' | b'\n' => {
                (self.at, self.last) = (self.at + 1, if self.last == WORD { ENDED_WORD } else { self.last });
                return (byte == b'\n').then_some(Event::LineBreak);
            }
            b',' | b':' | b']' | b'}' if self.depth == 0 => return Some(Event::Broken),
            b']' if is_in_object => return Some(Event::Broken),
            b'}' if is_in_array => return Some(Event::Broken),
            b',' | b':' => self.has_keys |= byte == b':' && self.last == b'"',
            b']' | b'}' => {
                (self.at, self.last, self.depth) = (self.at + 1, byte, self.depth - 1);
                return self
                    .containers
                    .pop_if(|_| opener.is_some())
                    .and_then(|container| self.close(container.start));
            }
            _ if self.last == WORD && !b"\"[{".contains(&byte) => {
                self.at += 1;
                return None;
            }
            // A value starts here, so a comma, a colon or a bracket must stand before it.
            _ if !b":,[{".contains(&self.last) || is_in_object && self.last != b':' && byte != b'"' => {
                return Some(Event::Broken);
            }
            b'"' => self.string = Some(self.at),
            b'[' | b'{' => {
                self.containers.extend((self.depth < DEEPEST).then_some(Container {
                    opener: byte,
                    start: self.at,
                    long_members: 0,
                }));
                (self.at, self.last, self.depth) = (self.at + 1, byte, self.depth + 1);
                return (self.depth == DEEPEST + 1).then_some(Event::TooDeep);
            }
            _ => {
                // The numbers of a row are passed in one leap.
                let is_in_row = |byte: &&u8| is_in_array && matches!(byte, b'0'..=b'9' | b',' | b' ');
                let row =
                    &bytes[self.at..=self.at + bytes[self.at + 1..].iter().take_while(is_in_row).count()];
                let row = row.trim_ascii_end();
                (self.at, self.last) =
                    (self.at + row.len().max(1), if row.ends_with(b",") { b',' } else { WORD });
                return None;
            }
        }
        (self.at, self.last) = (self.at + 1, byte);
        None
    }

    #[inline]
    fn close(&mut self, start: usize) -> Option<Event> {
        let Some(container) = self.containers.last_mut() else { return Some(Event::End) };
        let is_long = self.at.saturating_sub(start) >= CELLS;
        container.long_members += usize::from(is_long);
        is_long.then_some(Event::Member(start..self.at))
    }
}
