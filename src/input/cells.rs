//! Characters and words as cells, and cells as a grid or as pencil marks.

use std::array;
use std::borrow::Cow;

use super::fault::{Fault, printable};
use crate::grid::{CELLS, Cell, Grid, PencilMarks};

/// What stands in the place of one cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// An empty field of a sheet.
    Empty,
    /// A digit, or 0 for a blank.
    Cell(u8),
    /// Pencil marks, or else the start of a stray word. It is padded with zeros.
    Word([u8; 15]),
}

impl Token {
    pub const BLANK: Self = Self::Cell(0);

    /// A digit or a dot. These come in no order, so it has no branch.
    pub fn of_digit(byte: u8) -> Self {
        Self::Cell(byte.saturating_sub(b'0'))
    }

    pub fn of_character(character: char) -> Self {
        match character {
            '1'..='9' => Self::Cell(character as u8 - b'0'),
            _ if is_cell(character) => Self::BLANK,
            _ => Self::stray(character.encode_utf8(&mut [0; 4])),
        }
    }

    /// A whole field or word, such as `5`, `"5"`, `5.0` or `null`.
    pub fn of_word(word: &str) -> Self {
        if let [digit @ b'0'..=b'9'] = word.as_bytes().trim_ascii_start() {
            return Self::of_digit(*digit);
        }
        let word = word.trim_matches(|edge: char| edge.is_whitespace() || "\"'[]{}()".contains(edge));
        let number = word.strip_suffix("e+00").or(word.strip_suffix("E+00")).unwrap_or(word);
        let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
        let is_whole = decimals.bytes().all(|digit| digit == b'0');
        match (word.as_bytes(), whole.as_bytes()) {
            ([], _) => Self::Empty,
            (&[byte], _) => Self::of_character(byte.into()),
            (_, &([digit @ b'0'..=b'9'] | [b'+', digit @ b'0'..=b'9'])) if is_whole => {
                Self::of_character(digit.into())
            }
            (_, b"-1") if is_whole => Self::BLANK,
            _ if ["null", "none", "nan", "na", "n/a"].iter().any(|name| word.eq_ignore_ascii_case(name)) => {
                Self::BLANK
            }
            _ => Self::stray(word),
        }
    }

    fn stray(word: &str) -> Self {
        Self::Word(array::from_fn(|index| word.as_bytes().get(index).copied().unwrap_or(0)))
    }

    pub fn word(&self) -> Option<&[u8]> {
        let Self::Word(bytes) = self else { return None };
        bytes.split(|&byte| byte == 0).next()
    }

    pub fn digit(self) -> u8 {
        if let Self::Cell(digit) = self { digit } else { 0 }
    }
}

/// A puzzle or an attempt. With pencil marks, the grid holds the filled cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub grid: Grid,
    pub marks: Option<Box<PencilMarks>>,
}

pub type Parsed = Result<Reading, Fault>;

impl From<Grid> for Reading {
    fn from(grid: Grid) -> Self {
        Self { grid, marks: None }
    }
}

impl From<PencilMarks> for Reading {
    fn from(marks: PencilMarks) -> Self {
        Self { grid: marks.filled(), marks: Some(marks.into()) }
    }
}

/// Whether much of the grid is left to fill.
pub fn is_open(grid: &Parsed) -> bool {
    grid.as_ref().is_ok_and(|reading| reading.marks.is_some() || reading.grid.givens() < 72)
}

/// Whether a whole field or word stands for an empty cell.
pub fn is_blank(word: &str) -> bool {
    matches!(Token::of_word(word), Token::Empty | Token::BLANK)
}

pub fn is_cell(character: char) -> bool {
    matches!(character, '0'..='9' | '.' | '-' | '_' | '*' | 'x' | 'X' | '?')
}

/// An `x` is a blank, and so no letter.
pub fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic() && !is_cell(character)
}

/// Whether two letters stand together in a text.
pub fn has_words(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(|&byte| is_letter(byte.into())))
}

pub const fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | ':' | '&' | '|' | '!' | '/' | '"' | '\'')
        || matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
        || character.is_whitespace()
}

pub fn count(text: &str, kind: impl Fn(char) -> bool) -> usize {
    text.chars().filter(|&character| kind(character)).count()
}

pub fn givens(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.digit() != 0).count()
}

pub fn strays(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token, Token::Word(_))).count()
}

/// Whether 81 bytes are all cells, and no rule.
#[inline(always)]
pub fn is_solid(text: &[u8; CELLS]) -> bool {
    // Without branches, and over a multiple of 16 bytes, so that it vectorises.
    let is_usual = |byte: u8| byte.is_ascii_digit() | (byte == b'.');
    let [most @ .., last] = text;
    most.iter().fold(is_usual(*last), |all, &byte| all & is_usual(byte))
        || text.iter().all(|&byte| is_cell(byte.into())) && text.iter().any(u8::is_ascii_digit)
}

/// The grid of a text that is just 81 cells.
#[inline]
pub fn solid_grid(text: &str) -> Option<Reading> {
    let cells = text.as_bytes().try_into().ok()?;
    is_solid(cells).then(|| Grid::from_text(cells).into())
}

/// 81 cells, or the 729 places of pencil marks.
pub fn grid_of(tokens: &[Token]) -> Parsed {
    if tokens.len() != CELLS && tokens.len() != 9 * CELLS {
        return Err(Fault::Cells(tokens.len()));
    }
    if strays(tokens) > 0 {
        let place = tokens.iter().take_while(|token| token.word().is_none()).count();
        let word = printable(tokens[place].word().unwrap_or_default(), 14);
        return Err(Fault::Stray(word, Cell(place * CELLS / tokens.len())));
    }
    if tokens.len() == CELLS {
        return Ok(Grid(array::from_fn(|cell| tokens[cell].digit())).into());
    }
    let mut marks = PencilMarks([0; CELLS]);
    for (place, token) in tokens.iter().enumerate().filter(|(_, token)| token.digit() != 0) {
        if usize::from(token.digit()) != place % 9 + 1 {
            return Err(Fault::MisplacedMark(Cell(place / 9)));
        }
        marks.0[place / 9] |= 1 << (place % 9);
    }
    Ok(marks.into())
}

/// A line with its cells and frames in ASCII, and without colours or Markdown's emphasis.
pub fn plain(line: &str) -> Cow<'_, str> {
    if !line.bytes().fold(false, |any, byte| any | matches!(byte, 0x80..|0x1b| b'`' | b'*')) {
        return line.into();
    }
    let mut text = String::new();
    for (index, part) in line.split('\x1b').enumerate() {
        let codes =
            part.strip_prefix('[').map(|codes| codes.trim_start_matches(|code| matches!(code, '0'..=';')));
        let after_colour = codes.and_then(|rest| rest.strip_prefix('m')).filter(|_| index > 0);
        if index > 0 && after_colour.is_none() {
            text.push('\x1b');
        }
        text.extend(after_colour.unwrap_or(part).chars().filter(|&mark| mark != '`').map(in_ascii));
    }
    if count(&text, is_cell) == 9 { text.into() } else { without_bold(&text).into() }
}

fn in_ascii(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        '─'..='╿' | '–' | '—' => '=',
        '·' | '・' | '･' => '.',
        '\u{3000}' | '\u{a0}' | '\u{feff}' => ' ',
        _ => character,
    }
}

/// Stars are blanks too, so only those around a digit, a row or a heading go, if no cell touches them.
fn without_bold(mut rest: &str) -> String {
    let touches = |neighbour: char| neighbour == '*' || neighbour.is_ascii_digit();
    let is_bold = |inner: &str| {
        let is_row =
            inner.len() >= 9 && inner.chars().all(|mark| matches!(mark, '0'..='9' | '.' | ' ' | ',' | '|'));
        is_row || matches!(inner.as_bytes(), [b'0'..=b'9'] | [b'A'..=b'Z', ..])
    };
    let mut text = String::new();
    while let Some(star) = rest.find('*') {
        text += &rest[..star];
        let bold = rest[star..].strip_prefix("**").and_then(|after| after.split_once('*'));
        let bold = bold.and_then(|(inner, after)| Some((inner, after.strip_prefix('*')?)));
        let bold = bold.filter(|(inner, after)| {
            is_bold(inner) && !text.ends_with(touches) && !after.starts_with(touches)
        });
        let (kept, after) = bold.unwrap_or(("*", &rest[star + 1..]));
        text += kept;
        rest = after;
    }
    text + rest
}
