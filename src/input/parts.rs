//! Takes the text of a valid JSON value apart, with `serde_json` and without copies.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr3, memrchr};
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::cells::{Parsed, Token, grid_of};
use super::fault::Fault;
use crate::grid::CELLS;

/// A key and a value, as they are written.
pub type Member<'a> = (&'a str, &'a str);

/// The text of a string. Any other value stays as it is.
pub fn string(value: &str) -> Cow<'_, str> {
    match value.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(text) if text.bytes().fold(false, |any, byte| any | (byte == b'\\')) => {
            // Half of a surrogate pair is refused, and is no cell.
            serde_json::from_str(value)
                .or_else(|_| serde_json::from_str(&value.replace("\\u", "u")))
                .unwrap_or_default()
        }
        text => text.unwrap_or(value).into(),
    }
}

/// The values between the brackets of a list or an object, keys among them. Any other value has none.
fn parts(value: &str, opener: char) -> impl Iterator<Item = &str> {
    let mut rest = value.strip_prefix(opener).unwrap_or_default();
    std::iter::from_fn(move || {
        let start = rest.bytes().position(|byte| !b", :\t\r\n".contains(&byte))?;
        rest = Some(&rest[start..]).filter(|rest| rest.len() > 1)?;
        let length = numbers_length(rest).filter(|_| opener == '{').or_else(|| {
            let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            values.next()?.ok().map(|_| values.byte_offset())
        });
        let (part, after) = rest.split_at(length?);
        rest = after;
        Some(part)
    })
}

/// A member that is a list of numbers has been parsed once, and reaches to the next key or closing brace.
fn numbers_length(rest: &str) -> Option<usize> {
    let bytes = Some(rest.as_bytes()).filter(|bytes| bytes.starts_with(b"["))?;
    let list = &bytes[..memchr3(b'"', b'{', b'}', bytes)?];
    let is_closed = memchr_iter(b'[', list).count() == memchr_iter(b']', list).count();
    Some(memrchr(b']', list).filter(|_| is_closed)? + 1)
}

pub fn elements(list: &str) -> Vec<&str> {
    parts(list, '[').collect()
}

pub fn members(object: &str) -> Vec<Member<'_>> {
    let mut parts = parts(object, '{');
    std::iter::from_fn(|| Some((parts.next()?, parts.next()?))).collect()
}

pub fn get<'a>(members: &[Member<'a>], name: &str) -> Option<&'a str> {
    let is_named = |key: &str| key.len() == name.len() + 2 && key[1..].starts_with(name);
    Some(members.iter().find(|(key, _)| is_named(key))?.1)
}

/// An array of 81 cells, of nine rows or of nine strings, or a fault if it is nearly that.
pub fn array_grid(value: &str) -> Option<Parsed> {
    let inner = value.strip_prefix('[')?.strip_suffix(']').filter(|inner| inner.len() < 1 << 14)?.trim();
    if inner.contains('{') {
        let cells = |row| if str::starts_with(row, '[') { elements(row) } else { vec![row] };
        let is_small = |cell: &str| cell.starts_with('{') && cell.replace([' ', '\n'], "").len() < CELLS;
        let is_scattered = parts(value, '[').flat_map(cells).map(is_small).eq([true; CELLS]);
        return is_scattered.then_some(Err(Fault::Scattered));
    }
    let (tokens, ends) = if inner.starts_with('[') { nested_cells(inner)? } else { flat_cells(value) };
    let is_square = ends.len() >= 4 && tokens.len() == ends.len().pow(2);
    let is_text = |word: &&[u8]| word.len() > 2 || word[0].is_ascii_alphabetic();
    let texts = tokens.iter().filter_map(Token::word).filter(is_text).count();
    if !is_square && !(72..=90).contains(&tokens.len()) || texts > tokens.len() / 9 {
        return None;
    }
    let mut widths = ends.iter().zip(0..).map(|(end, above)| end - 9 * above);
    Some(match widths.find(|&width| width != 9) {
        Some(width) if is_square && ends.len() != 9 => Err(Fault::Size(width)),
        Some(width) => Err(Fault::RowCells(width)),
        None => grid_of(&tokens),
    })
}

/// The cells of lists that hold no others, and the number of cells at the end of each list.
fn nested_cells(rows: &str) -> Option<(Vec<Token>, Vec<usize>)> {
    let mut tokens = Vec::with_capacity(CELLS);
    let mut ends = Vec::with_capacity(9);
    let mut rest = rows;
    while let Some(open) = rest.bytes().position(|byte| byte == b'[') {
        rest = &rest[open..];
        while !rest.starts_with(']') {
            let start = if rest.as_bytes().get(1) == Some(&b' ') { 2 } else { 1 };
            if let [digit @ b'0'..=b'9', b',' | b']', ..] = rest.as_bytes()[start..] {
                tokens.push(Token::of_digit(digit));
                rest = &rest[start + 1..];
            } else {
                let end =
                    1 + rest[1..].find([',', ']', '[']).filter(|&end| !rest[1 + end..].starts_with('['))?;
                tokens.push(Token::of_word(&rest[1..end]));
                rest = &rest[end..];
            }
        }
        ends.push(tokens.len());
    }
    Some((tokens, ends))
}

/// The same for a list of cells, which has no ends, or of rows as strings.
fn flat_cells(list: &str) -> (Vec<Token>, Vec<usize>) {
    let mut tokens = Vec::new();
    let mut ends = Vec::new();
    for element in parts(list, '[') {
        let text = string(element);
        if element.starts_with('"') && (8..20).contains(&text.len()) {
            let row = text.replace(' ', if text.len() == 9 { "." } else { "" }).replace([',', '|'], "");
            tokens.extend(row.chars().map(Token::of_character));
            ends.push(tokens.len());
        } else {
            tokens.push(Token::of_word(&text));
        }
    }
    (tokens, ends)
}
