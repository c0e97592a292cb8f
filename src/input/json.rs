//! JSON in a stream: where a value ends, as `serde_json` finds it, and the bytes of each record in it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::documents::{Entry, RecordFinder};
use super::fault::Fault;
use super::record::{Companion, Original, ReadOptions, Shape};
use super::roles::Name;
use super::stream::Stream;

const DEEPEST: usize = 128;

/// Why a value has no end, and the place among the unread bytes where that showed.
pub struct Broken {
    pub at: usize,
    pub fault: Fault,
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

/// Bytes of the input, and a text of the same length that `serde_json` can read. The text is never echoed.
pub struct Excerpt<'a> {
    pub bytes: &'a [u8],
    pub text: Cow<'a, str>,
}

impl<'a> Excerpt<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let may_need_mask =
            |at: usize| matches!(bytes[..at].trim_ascii_end().last(), Some(b':' | b',' | b'[' | b'-'));
        if let Ok(text) = str::from_utf8(bytes)
            && !memchr::memchr2_iter(b'N', b'I', bytes).any(may_need_mask)
        {
            return Self { bytes, text: text.into() };
        }
        let mut mask = NanMask::default();
        let masked: Vec<u8> = bytes.iter().map(|&byte| mask.apply(byte)).collect();
        let text =
            masked.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"~".repeat(chunk.invalid().len()));
        Self { bytes, text: text.collect() }
    }

    pub fn is_object(&self) -> bool {
        self.text.starts_with('{') && serde_json::from_str::<serde_json::Value>(&self.text).is_ok()
    }

    /// The records of the value at this place.
    pub fn entries<'b>(
        &'b self,
        value: Range<usize>,
        name: &Name<'b>,
        options: &'b ReadOptions,
    ) -> Vec<Entry<'b>> {
        let mut document = RecordFinder { column: options.column.as_deref(), entries: Vec::new() };
        document.add(self.text[value].trim_ascii_end(), name);
        if options.companion == Companion::Graded || options.group_by.is_some() {
            document.entries.iter_mut().for_each(Entry::add_other_members);
        }
        document.entries
    }

    /// Where a part of the text starts. For any other text it is beyond the end.
    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }

    /// The bytes of a record, which may be all of these. A string of cells becomes a line of them, and
    /// a row of a table an object.
    pub fn original(&self, entry: &mut Entry, is_whole: bool) -> Original {
        let pieces = match entry.value.filter(|_| entry.id.is_none()) {
            _ if is_whole => vec![&*self.text],
            Some(own) if own.starts_with('"') && (own.contains('\\') || own.len() == 2) => {
                vec!["{\"puzzle\":", own, "}"]
            }
            Some(own) => vec![own.trim_matches('"')],
            None => {
                let members =
                    entry.id.map(|id| ("\"index\"", id)).into_iter().chain(entry.members.iter().copied());
                let pieces = members.flat_map(|(key, value)| [",", key, ":", value]).skip(1);
                ["{"].into_iter().chain(pieces).chain(["}"]).collect()
            }
        };
        let mut text = Vec::new();
        for piece in pieces {
            for field in &mut entry.fields {
                let start = self.offset(field.text).wrapping_sub(self.offset(piece));
                if start < piece.len() {
                    field.place = text.len() + start..text.len() + start + field.text.len();
                }
            }
            let written = self.bytes.get(self.offset(piece)..).and_then(|rest| rest.get(..piece.len()));
            text.extend(written.unwrap_or(piece.as_bytes()));
        }
        let original = if text.trim_ascii_start().starts_with(b"{") {
            Original::object(text)
        } else {
            Original::new(text.trim_ascii_end().len(), text, Shape::TAB)
        };
        Original { is_part: !is_whole, ..original }
    }
}

/// Whether a value has too few brackets to be nested too deep.
fn nests_little(value: &[u8]) -> bool {
    value.len() <= 2 * DEEPEST || memchr::memchr2_iter(b'[', b'{', value).count() <= DEEPEST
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

/// The end of the value at `start`, which may not pass `limit`. Most values end within the
/// first `likely` bytes that are at hand.
pub fn value_end(stream: &mut Stream, start: usize, likely: usize, limit: usize) -> Result<usize, Broken> {
    let at_hand = &stream.unread()[start..stream.unread().len().min(likely).max(start)];
    let mut values = Deserializer::from_slice(at_hand).into_iter::<IgnoredAny>();
    let length = values.next().and_then(Result::ok).map(|_| values.byte_offset());
    if let Some(length) = length.filter(|&length| length < at_hand.len() && nests_little(&at_hand[..length]))
    {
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
    let fault = if preview.mask.depth > DEEPEST {
        Fault::TooDeep
    } else {
        Fault::Json { line, column: column + 1, cause }
    };
    Err(Broken { at, fault })
}
