//! Every character is a given, a blank, a separator or text.

use std::borrow::Cow;

use crate::grid::{CELLS, Grid};

const GIVENS: &[u8] = b"123456789";
const BLANKS: &[u8] = b".0-_*xX?";
const SPACES: &[u8] = b" \t\n\r\x0c";
const SEPARATORS: &[u8] = b",;:&|!()[]{}<>\"'`";
/// Other punctuation parts words too, as in a URL, but in a cell's place it is text.
const PUNCTUATION: &[u8] = b"#%+/=\\^~";

/// The blank of a cell in which nothing is written.
pub const UNWRITTEN: u8 = b' ';

pub const fn is_given(byte: u8) -> bool {
    byte.wrapping_sub(b'1') < 9
}

pub fn is_blank(byte: u8) -> bool {
    is_cell(byte) && !is_given(byte)
}

#[inline(always)]
pub fn is_cell(byte: u8) -> bool {
    static TABLE: [bool; 256] = table(&[GIVENS, BLANKS]);
    TABLE[usize::from(byte)]
}

/// The blanks that also serve to draw lines.
pub fn is_stroke(byte: u8) -> bool {
    matches!(byte, b'-' | b'_' | b'*')
}

#[inline(always)]
pub fn is_separator(byte: u8) -> bool {
    static TABLE: [bool; 256] = table(&[SPACES, SEPARATORS]);
    TABLE[usize::from(byte)]
}

#[inline(always)]
pub fn ends_word(byte: u8) -> bool {
    static TABLE: [bool; 256] = table(&[SPACES, SEPARATORS, PUNCTUATION]);
    TABLE[usize::from(byte)]
}

/// Whether each byte is in one of the `classes`.
const fn table(mut classes: &[&[u8]]) -> [bool; 256] {
    let mut table = [false; 256];
    while let &[mut class, ref others @ ..] = classes {
        while let [byte, rest @ ..] = class {
            (table[*byte as usize], class) = (true, rest);
        }
        classes = others;
    }
    table
}

/// The sums are of bytes, so that they vectorise.
#[inline(always)]
pub fn count(text: &[u8], kind: impl Fn(u8) -> bool) -> usize {
    text.chunks(224).map(|part| usize::from(part.iter().map(|&byte| u8::from(kind(byte))).sum::<u8>())).sum()
}

/// Whether any byte is of a kind. It has no branches, so that it vectorises.
#[inline(always)]
pub fn has(text: &[u8], kind: impl Fn(u8) -> bool) -> bool {
    text.iter().fold(false, |found, &byte| found | kind(byte))
}

/// Whether a text has no cell but strokes. Then it is more often a rule or an empty row than a grid.
pub fn is_void(text: &[u8]) -> bool {
    !has(text, |byte| is_cell(byte) && !is_stroke(byte))
}

#[inline(always)]
pub fn solid_grid(text: &[u8]) -> Option<Grid> {
    solid_cells(text).map(Grid::from_text)
}

/// The 81 cells that a text starts with, if they are written solid and draw no line.
#[inline(always)]
pub fn solid_cells(text: &[u8]) -> Option<&[u8; CELLS]> {
    let cells @ [most @ .., last] = text.first_chunk::<CELLS>()?;
    let is_usual = is_cell(*last) && !has(most, |byte| !(byte.is_ascii_digit() | (byte == b'.')));
    let is_unusual = || cells.iter().all(|&byte| is_cell(byte)) && has(cells, |byte| !is_stroke(byte));
    (is_usual || is_unusual()).then_some(cells)
}

/// A field or an element without the separators around it.
pub fn bare(text: &[u8]) -> &[u8] {
    let start = text.iter().position(|&byte| !is_separator(byte)).unwrap_or(0);
    &text[start..text.iter().rposition(|&byte| !is_separator(byte)).map_or(0, |last| last + 1)]
}

/// The cell that a whole field or element stands for.
pub fn whole_cell(text: &[u8]) -> Option<u8> {
    match bare(text) {
        b"" => Some(UNWRITTEN),
        b"null" | b"None" | b"nil" | b"-1" | b"-1." | b"-1.0" => Some(b'.'),
        &[cell] if is_cell(cell) => Some(cell),
        // A digit as a floating-point number: `5.0`, or NumPy's `5.000e+00`.
        number @ &[digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..] => {
            (str::from_utf8(number).ok()?.parse() == Ok(f64::from(digit - b'0'))).then_some(digit)
        }
        _ => None,
    }
}

/// Writes cells and separators in ASCII, and drops terminal colours, the `+` of a placed digit and
/// the stars of Markdown's bold.
pub fn simplify(line: &[u8]) -> Cow<'_, [u8]> {
    if !has(line, |byte| {
        (byte >= 0x80) | (byte == 0x1b) | (byte == b'+') | (byte == b'?') | (byte == b'*') | (byte == b'\\')
    }) {
        return Cow::Borrowed(line);
    }
    let (text, mut simple) = (String::from_utf8_lossy(line), String::new());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        let ends_in_word =
            |text: &str| text.ends_with(|last: char| last.is_alphabetic() && !is_cell(last as u8));
        let after_colour = || {
            rest.strip_prefix('[')?
                .trim_start_matches(|code| matches!(code, '0'..='9' | ';'))
                .strip_prefix('m')
        };
        let is_break = |next: Option<char>| next.is_none_or(|next| next.is_ascii() && ends_word(next as u8));
        let bold = || {
            let cells = rest.strip_prefix('*').filter(|_| is_break(simple.chars().next_back()))?;
            let (digits, after) = cells
                .split_at(cells.bytes().take_while(|&cell| cell.is_ascii_digit() || cell == b'.').count());
            let after = after.strip_prefix("**").filter(|after| is_break(after.chars().next()))?;
            matches!(digits.len(), 1 | 9 | CELLS).then_some((digits, after))
        };
        match character {
            '*' => {
                let (text, after) = bold().unwrap_or(("*", rest));
                characters = after.chars();
                simple += text;
            }
            // Source code has `\n` between the rows of a string.
            '\\' if matches!(rest.as_bytes(), [b'n', next, ..] if !next.is_ascii_alphabetic()) => {
                characters.next();
                simple.push(' ');
            }
            '\x1b' if after_colour().is_some() => characters = after_colour().unwrap_or_default().chars(),
            '+' if rest.starts_with(|next| matches!(next, '1'..='9')) && !ends_in_word(&simple) => {}
            // After a word it ends a question, or opens the query of a URL.
            '?' if ends_in_word(simple.strip_suffix('/').unwrap_or(&simple)) => simple.push(' '),
            '！'..='～' => simple.push(char::from((u32::from(character) - 0xfee0) as u8)),
            '·' | '・' | '･' => simple.push('.'),
            '─'..='╿' | '¦' => simple.push('|'),
            '‘'..='„' => simple.push('"'),
            '\u{80}'.. if character.is_whitespace() || character == '\u{feff}' => simple.push(' '),
            _ => simple.push(character),
        }
    }
    Cow::Owned(simple.into_bytes())
}
