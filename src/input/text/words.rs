//! The words of a line that are grids, or long enough to have been meant as grids.

use crate::grid::CELLS;
use crate::input::cells::{
    Parsed, Reading, Token, givens, grid_of, is_letter, is_open, is_separator, is_solid, solid_grid, strays,
};
use crate::input::fault::{FEWEST_CELLS, Fault, printable};
use crate::input::skipped;
use crate::search::Status;

/// No more is read of one line, or of one word, so that a line takes little memory.
const MOST_GRIDS: usize = 100_000;
const LONGEST_WORD: usize = 1 << 16;

static ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte.is_ascii() {
        table[byte as usize] = is_separator(byte as char) || matches!(byte, b'=' | b'<' | b'>' | b'#');
        byte += 1;
    }
    table
};

/// Each grid with the last word before it, which may be its label. Beside such a grid, any other text
/// that looks like most of a grid is one too.
pub fn grids_among_words(line: &str) -> Vec<(String, Parsed)> {
    let mut found: Vec<(String, Parsed)> = Vec::new();
    let mut damaged_puzzles = Vec::new();
    let mut last_end = 0;
    let mut next = 0;
    if line.chars().count() == CELLS
        && let Some(grid) = grid_with_odd_blank(line)
    {
        return vec![(String::new(), grid)];
    }
    while next < line.len() {
        let start = next;
        let length = word_length(&line.as_bytes()[start..]);
        next += length + 1;
        if !(FEWEST_CELLS..LONGEST_WORD).contains(&length) {
            continue;
        }
        let word = &line[start..start + length];
        let Some(grid) = solid_grid(word).map(Ok).or_else(|| run(word)) else { continue };
        if found.len() >= MOST_GRIDS {
            return vec![(String::new(), Err(Fault::TooLong))];
        }
        let before = &line[last_end..start];
        last_end = start + word.len();
        found.extend(skipped::grid_in(before).map(|grid| (String::new(), grid)));
        let mut labels = before.rsplit(|mark: char| !mark.is_ascii_alphabetic() && mark != '_');
        let label = labels.find(|label| !label.is_empty()).unwrap_or_default();
        let grid = grid.and_then(|grid| struck(grid, before, &line[last_end..]));
        // A damaged grid with few blanks is a solution.
        if grid.is_err() && word.matches(['.', '0']).count() > 9 {
            damaged_puzzles.push(found.len());
        }
        found.push((label.to_owned(), grid));
    }
    if found.iter().any(|(_, grid)| is_open(grid)) {
        for index in damaged_puzzles {
            found[index].1 = found[index].1.clone().map_err(|fault| Fault::Beside(fault.into()));
        }
    }
    if !found.is_empty() {
        let beside = |fault| if fault == Fault::Spreadsheet { fault } else { Fault::Beside(Box::new(fault)) };
        found.extend(skipped::grid_in(&line[last_end..]).map(|grid| (String::new(), grid.map_err(beside))));
    }
    found
}

/// The length of the first word. Most long words start with 81 cells, which are tested at once.
fn word_length(text: &[u8]) -> usize {
    let cells = if text.first_chunk().is_some_and(is_solid) { CELLS } else { 0 };
    cells + text[cells..].iter().take_while(|&&byte| !ENDS_WORD[usize::from(byte)]).count()
}

/// 81 characters that are digits, or one other character than a space in the place of the blanks.
fn grid_with_odd_blank(word: &str) -> Option<Parsed> {
    let mut blanks = word.chars().filter(|mark| !matches!(mark, '1'..='9'));
    let has_one_blank =
        blanks.next().is_some_and(|first| !" ,;\t".contains(first) && blanks.all(|other| other == first));
    let tokens: Vec<Token> = word.chars().map(Token::of_character).collect();
    (has_one_blank && givens(&tokens) > 0).then(|| grid_of(&tokens))
}

fn run(word: &str) -> Option<Parsed> {
    // A plus marks a placed digit, unless it is the word's only kind of blank.
    let is_placed = |after: &str| after.starts_with(|digit| matches!(digit, '1'..='9'));
    let has_placed = word.contains(['.', '0']) || word.split('+').skip(1).any(|after| after.len() == 1);
    let is_kept = |&(at, mark): &(usize, char)| !(mark == '+' && has_placed && is_placed(&word[at + 1..]));
    let word: String = word.char_indices().filter(is_kept).map(|(_, mark)| mark).collect();
    let cells = if word.chars().count() == CELLS { &word } else { without_punctuation(&word) };
    let tokens: Vec<Token> = cells.chars().map(Token::of_character).collect();
    let is_meant = 10 * strays(&tokens) <= tokens.len() && givens(&tokens) > 0;
    if is_meant {
        Some(grid_of(&tokens))
    } else {
        grid_with_odd_blank(cells).filter(|_| tokens.len() == CELLS)
    }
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
    let mut marks = grid.candidates();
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
    let is_one_word = line.len() > 20 && !line.contains(' ');
    if is_one_word && (line.starts_with("3x3") || line.contains("solo.html#")) {
        Some(Fault::Foreign("a game ID of Solo"))
    } else if is_one_word && (line.contains("f-puzzles.com/?") || line.contains("fpuzzles")) {
        Some(Fault::Foreign("an f-puzzles link"))
    } else {
        Status::ALL.into_iter().map(Status::word).find(|&word| word == line).map(Fault::Status)
    }
}
