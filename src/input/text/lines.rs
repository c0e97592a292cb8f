//! What one line of text holds, judged by that line alone.

use super::rows::{Row, is_heading};
use super::spacing::{by_fields, by_places, by_words};
use super::words::{grids_among_words, stand_in};
use crate::grid::{CELLS, FEWEST_GIVENS};
use crate::input::arrays::array_grid;
use crate::input::cells::{
    Parsed, Reading, Token, count, grid_of, is_cell, is_letter, is_separator, plain, solid_grid, strays,
};
use crate::input::fault::{FEWEST_CELLS, Fault};
use crate::input::skipped;

/// A longer line is not taken apart into cells, which take many times its memory.
const LONGEST_SPACED_LINE: usize = 1 << 18;
const STROKES: [char; 3] = ['-', '_', '*'];

pub enum Line {
    /// An empty line, a rule or a comment.
    Gap,
    Title,
    Row(Row),
    /// Each with its label.
    Grids(Vec<(String, Parsed)>),
}

impl Line {
    fn damaged(fault: Fault) -> Self {
        Self::Grids(vec![(String::new(), Err(fault))])
    }
}

/// In this order: a comment, whole grids, a rule, a row or a spaced-out grid, a title.
pub fn classify(line: &str) -> Line {
    if let Some(grid) = solid_grid(line) {
        return Line::Grids(vec![(String::new(), Ok(grid))]);
    } else if let Some(pair) = solid_pair(line) {
        return Line::Grids(pair.map(|grid| (String::new(), Ok(grid))).into());
    } else if let Some(row) = plain_row(line.as_bytes()) {
        return Line::Row(row);
    } else if line.len() == 9 * CELLS && line.bytes().all(|mark| matches!(mark, b'.' | b'0'..=b'9')) {
        let marks = grid_of(&Vec::from_iter(line.bytes().map(Token::of_digit)));
        return Line::Grids(vec![(String::new(), marks)]);
    } else if line.is_empty() {
        return Line::Gap;
    }
    let line = plain(line);
    if let Some(comment) = line.trim_start().strip_prefix('#').filter(|comment| !is_numbered_grid(comment)) {
        // `solve --append` writes this under a grid of several lines.
        let solution = comment.strip_prefix(" solve: ").and_then(solid_grid);
        return solution.map_or(Line::Gap, |grid| Line::Grids(vec![("ideal".to_owned(), Ok(grid))]));
    }
    let (first, rest) = line.split_once('\t').unwrap_or((&line, ""));
    let grids = match spaced_grids(first, !rest.is_empty()) {
        Some(spaced) => [spaced, grids_among_words(rest)].concat(),
        None => grids_among_words(&line),
    };
    if !grids.is_empty() {
        return Line::Grids(grids);
    }
    let content = match stand_in(&line) {
        Some(fault) => Line::damaged(fault),
        None if line.len() > LONGEST_SPACED_LINE => Line::Title,
        None => by_cells(&line),
    };
    let has_strays = matches!(&content, Line::Row(row) if strays(&row.tokens) > 0);
    match skipped::fault_in(&line).filter(|_| !matches!(content, Line::Grids(_))) {
        // A row with strays, such as pencil marks, is judged with its grid.
        Some(fault) if !has_strays || fault == Fault::Spreadsheet => Line::damaged(fault),
        _ => content,
    }
}

/// The grids of a line's first field, if it is an array, or has spaced-out cells and more fields after it.
fn spaced_grids(field: &str, has_more: bool) -> Option<Vec<(String, Parsed)>> {
    if let Some(grid) = array_grid(field.trim_end_matches([',', ' '])) {
        return Some(vec![(String::new(), grid)]);
    }
    let may_be_spaced = has_more && field.len() > CELLS && grids_among_words(field).is_empty();
    let Line::Grids(grids) = may_be_spaced.then(|| by_cells(field))? else { return None };
    grids[0].1.is_ok().then_some(grids)
}

/// Two grids with one delimiter between them, as lists of puzzles and solutions have.
fn solid_pair(line: &str) -> Option<[Reading; 2]> {
    let (first, rest) = line.split_at_checked(CELLS)?;
    let second = solid_grid(rest.strip_prefix([',', ';', '\t', ' '])?)?;
    Some([solid_grid(first)?, second])
}

/// Nine digits and dots that can be nothing but a row.
pub fn plain_row(line: &[u8]) -> Option<Row> {
    let cells: &[u8; 9] = line.try_into().ok()?;
    let is_plain =
        |blank| cells.iter().fold(true, |all, &cell| all & ((cell == blank) | (cell.wrapping_sub(b'1') < 9)));
    (is_plain(b'.') || is_plain(b'0'))
        .then(|| Row { tokens: cells.iter().copied().map(Token::of_digit).collect(), ..Row::default() })
}

/// `#12 PUZZLE` and `#### PUZZLE` are no comments.
fn is_numbered_grid(comment: &str) -> bool {
    let Some((number, rest)) = comment.split_once([' ', '\t', ',', ';']) else { return false };
    let grid = rest.trim_start_matches([' ', '\t', ',', ';']).get(..FEWEST_CELLS);
    (number == "###" || is_count(number.trim_end_matches(['.', ':'])))
        && grid.is_some_and(|grid| grid.chars().all(is_cell))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_count(text: &str) -> bool {
    text.len() <= 7 && is_number(text)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// A line in which no word is a grid.
fn by_cells(line: &str) -> Line {
    let text = without_markup(line);
    let (label, body) = text.split_at(head_length(&text));
    let row = |tokens| Row { tokens, label: label.to_owned(), ..Row::default() };
    if is_nine_strokes(body) {
        return Line::Row(row(vec![Token::Empty; 9]));
    }
    if !body.contains(|mark: char| mark.is_ascii_alphanumeric())
        && body.contains(['-', '=', '_', '*', '+', '~'])
    {
        return if label.is_empty() { Line::Gap } else { Line::Title };
    }
    // `Column 1:` and `Box 1:` list cells, but no row.
    let name = label.trim_start_matches(|mark| !is_in_word(mark)).to_lowercase();
    let is_other_unit = ["col", "box", "block", "sub"].iter().any(|unit| name.starts_with(unit));
    let tokens = by_fields(body).or_else(|| by_places(body)).or_else(|| by_words(body));
    let Some(mut tokens) = tokens.filter(|tokens| !is_other_unit && (label.is_empty() || tokens.len() >= 8))
    else {
        return match body {
            _ if has_many_givens(body) => Line::damaged(Fault::Givens),
            _ if text.contains(is_in_word) => Line::Title,
            _ => Line::Gap,
        };
    };
    let has_spaces = body.contains("  ") && body.chars().all(|mark| matches!(mark, '1'..='9' | ' '));
    if tokens.len() < FEWEST_CELLS {
        let may_be_title = may_be_title(label, body, &tokens);
        return Line::Row(Row { may_be_title, has_spaces, ..row(tokens) });
    }
    if tokens.len() % CELLS == 1 && tokens.ends_with(&[Token::Empty]) {
        tokens.pop();
    }
    match tokens.len() % CELLS {
        0 => Line::Grids(tokens.chunks(CELLS).map(|cells| (label.to_owned(), grid_of(cells))).collect()),
        _ if has_spaces => Line::damaged(Fault::Spaces),
        _ => Line::Grids(vec![(label.to_owned(), Err(Fault::Cells(tokens.len())))]),
    }
}

/// Drops a remark at the end of a line, LaTeX commands, and tags such as `<td>`.
fn without_markup(line: &str) -> String {
    let signs = [" #", "\t#", " //", "\t//", " <-", " ←", "\\\\", " ED=", "\tED="];
    let remark = signs.iter().filter_map(|sign| line.find(sign)).min();
    let is_remark = |&at: &usize| {
        !line[at + 1..].starts_with('#')
            || line[at + 2..].starts_with(|next: char| next == ' ' || is_letter(next))
    };
    let mut rest = &line[..remark.filter(is_remark).unwrap_or(line.len())];
    let mut text = String::new();
    while let Some(start) = rest.find(['\\', '<']) {
        text += &rest[..start];
        let (sign, after) = rest[start..].split_at(1);
        let after_markup = if sign == "<" { after_tag(after) } else { after_command(after) };
        if after_markup.is_none() {
            text += sign;
        }
        rest = after_markup.unwrap_or(after);
    }
    text + rest
}

fn after_tag(text: &str) -> Option<&str> {
    let name =
        text.strip_prefix('/').unwrap_or(text).strip_prefix(|first: char| first.is_ascii_lowercase())?;
    name.trim_start_matches(|letter: char| letter.is_ascii_lowercase()).strip_prefix('>')
}

fn after_command(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix(is_in_word)?.trim_start_matches(is_in_word);
    while let Some(argument) = rest.strip_prefix('{') {
        rest = argument.split_once('}').map_or("", |(_, after)| after);
    }
    Some(rest)
}

/// The length of what comes before the cells: `Row 1:`, `board =`, `array(`, `7)` or a bullet.
fn head_length(text: &str) -> usize {
    let before_bar = text.split('|').next().unwrap_or_default();
    let signs = before_bar.match_indices([':', '=']).map(|(at, _)| at + 1);
    let mut signs = signs.filter(|&end| !text[end..].starts_with('='));
    let last_letter = signs.clone().next_back().and_then(|end| text[..end].rfind(is_letter));
    let after_name = last_letter.and_then(|letter| signs.find(|&end| end > letter)).map(|end| &text[end..]);

    let start = text.trim_start();
    let after = |kind: fn(char) -> bool| start.strip_prefix(kind).map(|rest| rest.trim_start_matches(kind));
    let after_call =
        after(|mark| mark.is_ascii_alphabetic() || mark == '.').and_then(|rest| rest.strip_prefix('('));
    let after_number =
        after(|mark| mark.is_ascii_digit()).and_then(|rest| rest.strip_prefix([':', ')'])?.strip_prefix(' '));
    let after_bullet = start.strip_prefix("- ").or(start.strip_prefix("* "));
    let after_bullet =
        after_bullet.filter(|rest| rest.starts_with('[') || count(rest, |mark| !" ,|".contains(mark)) == 9);

    let length =
        text.len() - after_name.or(after_call).or(after_number).or(after_bullet).unwrap_or(text).len();
    let words: Vec<&str> = text[..length].split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let has_cells =
        words.windows(4).any(|four| four[..3].iter().all(|word| word.len() == 1 && is_number(word)));
    if has_cells { 0 } else { length }
}

/// Nine dashes may be a rule or a row of blanks, just as an empty row of a sheet may.
fn is_nine_strokes(body: &str) -> bool {
    let is_markdown_rule = body.trim_start().starts_with("|-") && body.matches("-|").count() > 3;
    let body = body.trim_matches([' ', '|', '[', ']', '{', '}', ',', '"', '\'']);
    body.matches(STROKES).count() == 9
        && body.chars().all(|mark| STROKES.contains(&mark) || " ,|".contains(mark))
        && !is_markdown_rule
}

fn has_many_givens(body: &str) -> bool {
    let words = body.split(is_separator).filter(|word| word.chars().all(is_cell));
    let givens: usize = words.map(|word| count(word, |mark| matches!(mark, '1'..='9'))).sum();
    givens >= FEWEST_GIVENS.max(count(body, |mark| !is_separator(mark)) / 5)
}

/// A count, a date, `9x9`, or the numbers or letters of the columns.
fn may_be_title(label: &str, body: &str, tokens: &[Token]) -> bool {
    let core = body.trim_matches(|mark| !is_in_word(mark));
    let is_date = |sign| core.split(sign).count() == 3 && core.split(sign).all(is_number);
    let is_short =
        tokens.len() != 9 && (is_count(core) || core == "9x9" || ['-', '.', '/'].into_iter().any(is_date));
    let is_between_digits = |blank: &u8| {
        body.as_bytes()
            .windows(3)
            .any(|three| matches!(three, [b'0'..=b'9', middle, b'0'..=b'9'] if middle == blank))
    };
    let kinds_of_blank =
        b"-.x".iter().filter(|blank| is_between_digits(blank)).count() + usize::from(body.contains('0'));
    let has_numbers = body.split(is_separator).any(|word| word.ends_with(".0") || word == "-1");
    is_short
        || kinds_of_blank > 1 && !has_numbers
        || label.ends_with('=') && is_number(body)
        || is_heading(tokens.iter().copied()) && !is_number(body.trim())
}
