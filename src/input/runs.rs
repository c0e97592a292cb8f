//! The words of a line that are grids, or long enough to have been meant as grids.

use super::cells::{Parsed, Reading, Token, givens, grid_of, is_letter, is_separator, solid_grid, strays};
use super::fault::{Fault, printable};
use crate::grid::{CELLS, Cell, PencilMarks};
use crate::search::Status;

const SHORTEST: usize = 40;

static ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte.is_ascii() {
        table[byte as usize] = is_separator(byte as char) || matches!(byte, b'=' | b'<' | b'>' | b'#');
        byte += 1;
    }
    table
};

/// Each grid with the last word before it, which may be its label.
pub fn runs(line: &str) -> Vec<(String, Parsed)> {
    let mut found = Vec::new();
    let mut last_end = 0;
    let mut next = 0;
    for word in line.as_bytes().split(|&byte| ENDS_WORD[usize::from(byte)]) {
        let start = next;
        next += word.len() + 1;
        let Some(word) = line.get(start..next - 1).filter(|word| word.len() >= SHORTEST) else { continue };
        let Some(grid) = solid_grid(word).map(Ok).or_else(|| run(word)) else { continue };
        let before = &line[last_end..start];
        last_end = start + word.len();
        let mut labels = before.rsplit(|mark: char| !mark.is_ascii_alphabetic() && mark != '_');
        let label = labels.find(|label| !label.is_empty()).unwrap_or_default();
        found.push((label.to_owned(), grid.and_then(|grid| struck(grid, before, &line[last_end..]))));
    }
    found
}

fn run(word: &str) -> Option<Parsed> {
    // A plus marks a placed digit, unless it is the word's only kind of blank.
    let is_placed = |after: &str| after.starts_with(|digit| matches!(digit, '1'..='9'));
    let has_placed = word.contains(['.', '0']) || word.split('+').skip(1).any(|after| after.len() == 1);
    let is_kept = |&(at, mark): &(usize, char)| !(mark == '+' && has_placed && is_placed(&word[at + 1..]));
    let word: String = word.char_indices().filter(is_kept).map(|(_, mark)| mark).collect();
    let cells = if word.chars().count() == CELLS { &word } else { without_punctuation(&word) };
    let tokens: Vec<Token> = cells.chars().map(Token::of_character).collect();
    let mut blanks = cells.chars().filter(|mark| !matches!(mark, '1'..='9'));
    let has_one_blank = blanks.next().is_some_and(|first| blanks.all(|other| other == first));
    let is_meant = 10 * strays(&tokens) <= tokens.len() || tokens.len() == CELLS && has_one_blank;
    (is_meant && givens(&tokens) > 0).then(|| grid_of(&tokens))
}

/// Drops what belongs to an address or a sentence: `play?` or a dash before the cells, a stop after them.
fn without_punctuation(word: &str) -> &str {
    let query = word.rmatch_indices('?').find(|&(at, _)| word[..at].ends_with(is_letter));
    let after_dash = word.strip_prefix(['-', '_', '?']).filter(|rest| !rest.contains(['-', '_', '?']));
    let word = query.map(|(at, _)| &word[at + 1..]).or(after_dash).unwrap_or(word);
    let before_stop = |stop| word.strip_suffix(stop).filter(|rest| !rest.contains(stop));
    before_stop('.').or(before_stop('?')).unwrap_or(word)
}

/// HoDoKu's library and others list struck candidates after the grid and a colon, as digit, row, column.
fn struck(reading: Reading, before: &str, after: &str) -> Parsed {
    let Some(after) = after.strip_prefix(':') else { return Ok(reading) };
    let rest = after.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ' ');
    let words: Vec<&str> = after[..after.len() - rest.len()].split_whitespace().collect();
    let technique = before.strip_suffix(':').and_then(|before| before.rsplit(':').nth(1)?.get(..4));
    let is_library = technique.is_some_and(|code| code.parse::<u16>().is_ok()) && rest.starts_with(':');
    let is_list = words.len() > 1 && words.iter().all(|word| word.len() == 3) && !rest.starts_with('.');
    if words.is_empty() || !is_library && !is_list {
        return Ok(reading);
    }
    let grid = reading.grid;
    let mut marks = PencilMarks::of(&grid);
    for cell in Cell::all().filter(|cell| grid.0[cell.0] == 0) {
        marks.0[cell.0] = grid.valid_digits(cell);
    }
    for word in words {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes() else {
            return Err(Fault::NotStruck(printable(word.as_bytes(), 20)));
        };
        marks.0[usize::from(9 * (row - b'1') + (column - b'1'))] &= !(1 << (digit - b'1'));
    }
    Ok(Reading { grid, marks: Some(marks.into()) })
}

/// Why a line that stands for a puzzle has no cells to read.
pub fn stand_in(line: &str) -> Option<Fault> {
    let line = line.trim();
    let is_exponent = |(at, _): (usize, &str)| match line.as_bytes().split_at(at) {
        ([.., b'0'..=b'9', b'E' | b'e'], [_, b'7' | b'8', b'0'..=b'9', rest @ ..]) => {
            !rest.first().is_some_and(u8::is_ascii_alphanumeric)
        }
        _ => false,
    };
    let is_one_word = line.len() > 20 && !line.contains(' ');
    if line.match_indices('+').any(is_exponent) {
        Some(Fault::Spreadsheet)
    } else if is_one_word && (line.starts_with("3x3") || line.contains("solo.html#")) {
        Some(Fault::Foreign("a game ID of Solo"))
    } else if is_one_word && (line.contains("f-puzzles.com/?") || line.contains("fpuzzles")) {
        Some(Fault::Foreign("an f-puzzles link"))
    } else {
        Status::ALL.into_iter().map(Status::word).find(|&word| word == line).map(Fault::Status)
    }
}
