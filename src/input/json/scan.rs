//! Where JSON values start and end among the unread bytes of a stream, as `serde_json` finds it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use memchr::memchr2_iter;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use crate::input::fault::Fault;
use crate::input::stream::Stream;

/// The longest value that is held whole.
pub const LONGEST_VALUE: usize = 1 << 30;
const DEEPEST: usize = 128;
const BETWEEN_VALUES: &[u8] = b" \t\r\n,:";

/// Why a value has no end, and the place among the unread bytes where that showed.
pub struct Broken {
    pub at: usize,
    pub fault: Fault,
}

/// The end of the value at `start`, which may be `longest` bytes long.
pub fn value_end(stream: &mut Stream, start: usize, longest: usize) -> Result<usize, Broken> {
    let limit = start + longest;
    let at_hand = &stream.unread()[start..stream.unread().len().min(limit)];
    let mut values = Deserializer::from_slice(at_hand).into_iter::<IgnoredAny>();
    let length = values.next().and_then(Result::ok).map(|_| values.byte_offset());
    if let Some(length) = length.filter(|&length| length < at_hand.len() && is_shallow(&at_hand[..length])) {
        return Ok(start + length);
    }
    let mut preview = Preview { stream, at: start, limit, mask: NanMask::default() };
    let mut values = Deserializer::from_reader(&mut preview).into_iter::<IgnoredAny>();
    let cause = match values.next() {
        Some(Ok(_)) => return Ok(start + values.byte_offset()),
        Some(Err(error)) => error.to_string().split(" at line").take(1).collect(),
        None => "EOF while parsing a value".to_owned(),
    };
    let at = preview.at.saturating_sub(1);
    let (line, column) = preview.stream.place(at);
    let fault = match preview {
        _ if preview.mask.depth > DEEPEST => Fault::TooDeep,
        _ if preview.at == limit => Fault::TooLong,
        _ => Fault::Json { line, column: column + 1, cause },
    };
    Err(Broken { at, fault })
}

/// Whether a value is nested no deeper than is allowed.
pub fn is_shallow(value: &[u8]) -> bool {
    let mut mask = NanMask::default();
    let has_few_brackets = value.len() <= DEEPEST || memchr2_iter(b'[', b'{', value).count() <= DEEPEST;
    has_few_brackets || value.iter().all(|&byte| mask.depth_after(byte) <= DEEPEST)
}

/// Where the broken element at the start of the stream ends, if it does so on its line: with its closing
/// bracket, or else before a comma.
pub fn broken_end(stream: &mut Stream) -> Option<usize> {
    let mut mask = NanMask::default();
    let bytes = (0..1 << 20).map_while(|at| stream.byte(at));
    for (at, byte) in bytes.take_while(|byte| !b"\r\n".contains(byte)).enumerate() {
        let is_nested = mask.depth > 0;
        if at > 0 && !is_nested && !mask.is_in_string && b",]".contains(&byte) {
            return Some(at);
        } else if mask.depth_after(byte) == 0 && is_nested {
            return Some(at + 1);
        }
    }
    None
}

/// Steps through the members of an object, or the elements of a list.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// The end of the last value. After the last of all, it is the end of the closing bracket.
    pub at: usize,
    pub is_in_object: bool,
}

impl Cursor {
    /// In the object or the list at `start`.
    pub fn new(stream: &Stream, start: usize) -> Self {
        Self { at: start + 1, is_in_object: stream.unread()[start] == b'{' }
    }

    /// Moves to the start of the next value, and returns the place of its key. In a list that is empty.
    pub fn next_key(&mut self, stream: &mut Stream) -> Result<Option<Range<usize>>, Broken> {
        let start = stream.pass(self.at, BETWEEN_VALUES);
        if stream.byte(start) == Some(if self.is_in_object { b'}' } else { b']' }) {
            self.at = start + 1;
            return Ok(None);
        }
        let end = if self.is_in_object { value_end(stream, start, LONGEST_VALUE)? } else { start };
        self.at = stream.pass(end, BETWEEN_VALUES);
        Ok(Some(start..end))
    }

    /// Moves past the next value, and returns the places of its key and of itself.
    pub fn next_member(&mut self, stream: &mut Stream) -> Option<[Range<usize>; 2]> {
        let key = self.next_key(stream).ok()??;
        let value = self.at..value_end(stream, self.at, LONGEST_VALUE).ok()?;
        self.at = value.end;
        Some([key, value])
    }
}

/// Python writes `NaN` and `Infinity`, which `serde_json` refuses. Outside strings, this turns them into
/// zeros of the same length.
#[derive(Default)]
struct NanMask {
    is_in_string: bool,
    is_escaped: bool,
    /// The letters of such a word so far.
    letters: usize,
    depth: usize,
}

impl NanMask {
    fn depth_after(&mut self, byte: u8) -> usize {
        self.apply(byte);
        self.depth
    }

    fn apply(&mut self, byte: u8) -> u8 {
        let is_masked =
            !self.is_in_string && (b"NI".contains(&byte) || self.letters > 0 && byte.is_ascii_alphabetic());
        self.letters = if is_masked { self.letters + 1 } else { 0 };
        match byte {
            _ if is_masked => return if self.letters == 2 { b'.' } else { b'0' },
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' => self.is_escaped = true,
            b'"' => self.is_in_string = !self.is_in_string,
            b'[' | b'{' if !self.is_in_string => self.depth += 1,
            b']' | b'}' if !self.is_in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        byte
    }
}

/// The bytes of a value as a text that `serde_json` can read. The text is never echoed.
pub fn readable(bytes: &[u8]) -> Cow<'_, str> {
    let may_need_mask =
        |at: usize| matches!(bytes[..at].trim_ascii_end().last(), Some(b':' | b',' | b'[' | b'-'));
    if let Ok(text) = str::from_utf8(bytes)
        && !memchr2_iter(b'N', b'I', bytes).any(may_need_mask)
    {
        return text.into();
    }
    let mut mask = NanMask::default();
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        let masked = |mark: char| if mark.is_ascii() { mask.apply(mark as u8).into() } else { mark };
        text.extend(chunk.valid().chars().map(masked));
        text.extend(chunk.invalid().iter().map(|_| '~'));
    }
    text.into()
}

/// Reads a stream masked, without taking its bytes.
struct Preview<'a, 'b> {
    stream: &'a mut Stream<'b>,
    at: usize,
    limit: usize,
    mask: NanMask,
}

impl Read for Preview<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_over = self.at >= self.limit || self.mask.depth > DEEPEST;
        let Some(byte) = (!is_over).then(|| self.stream.byte(self.at)).flatten() else { return Ok(0) };
        buffer[0] = self.mask.apply(byte);
        self.at += 1;
        Ok(1)
    }
}
