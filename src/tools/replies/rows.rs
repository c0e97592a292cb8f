//! The grids in a reply, whole or cut, whatever frames and words surround their rows.

use std::borrow::Cow;

/// The digits of each row, with 0 for a blank.
pub type Rows = Vec<Vec<u8>>;

/// A row is six cells or more between words. A line of words alone ends a block of rows. The text is in
/// lower case.
pub fn grids_in(text: &str) -> Vec<Rows> {
    let mut grids = Vec::new();
    // The paragraphs of the block at hand.
    let mut block = vec![Rows::new()];
    let mut was_bare = false;
    for line in without_markup(&with_arrays_on_one_line(text)).lines().map(without_bullet) {
        let is_word = |mark: char| mark == ':' || mark.is_alphabetic() && mark != 'x';
        // A remark under a whole grid is no tenth row, even if it lists digits.
        let is_bare = !line.trim_start().starts_with(is_word);
        if was_bare && !is_bare && block.iter().map(Vec::len).sum::<usize>() == 9 {
            end_block(&mut block, &mut grids);
        }
        was_bare = is_bare;
        let mut has_row = false;
        for run in line.split(is_word).filter(|run| run.len() >= 6).map(cells_of) {
            has_row |= run.len() >= 6;
            if run.len() >= 40 {
                end_block(&mut block, &mut grids);
                block[0].extend(run.chunks(9).map(<[u8]>::to_vec));
                end_block(&mut block, &mut grids);
            } else if let (6.., Some(paragraph)) = (run.len(), block.last_mut()) {
                paragraph.push(run);
            }
        }
        if line.trim().is_empty() && block.last().is_some_and(|rows| !rows.is_empty()) {
            block.push(Rows::new());
        } else if !has_row && line.contains(is_word) {
            end_block(&mut block, &mut grids);
        }
    }
    end_block(&mut block, &mut grids);
    grids
}

/// A block is grids of nine rows if they come out even. Otherwise each paragraph is tried alone.
fn end_block(block: &mut Vec<Rows>, grids: &mut Vec<Rows>) {
    match in_nines(&block.concat()) {
        Some(even) => grids.extend(even),
        None => {
            grids.extend(block.iter().flat_map(|rows| in_nines(rows).unwrap_or_else(|| vec![rows.clone()])))
        }
    }
    block.truncate(1);
    block[0].clear();
}

/// The grids of rows that come out even, without the numbers of the columns and of the rows.
fn in_nines(rows: &[Vec<u8>]) -> Option<Vec<Rows>> {
    let has_heading = rows.len() == 10 && rows[0] == [1, 2, 3, 4, 5, 6, 7, 8, 9];
    let rows = &rows[usize::from(has_heading)..];
    let are_numbered =
        rows.iter().zip((1..=9).cycle()).all(|(row, number)| row.len() == 10 && row[0] == number);
    let grid = |nine: &[Vec<u8>]| nine.iter().map(|row| row[usize::from(are_numbered)..].to_vec()).collect();
    rows.len().is_multiple_of(9).then(|| rows.chunks(9).map(grid).collect())
}

/// The dot of `1. `, the dashes of a rule and a full stop after the digits are no cells.
fn cells_of(run: &str) -> Vec<u8> {
    let is_stroke = |mark: char| "-=+".contains(mark);
    let cell = |(at, mark): (usize, char)| match mark {
        '0'..='9' => Some(mark as u8 - b'0'),
        '０'..='９' => Some((u32::from(mark) - u32::from('０')) as u8),
        '.' if matches!(run.as_bytes(), [b'0'..=b'9', b'.', b' ', ..]) && at == 1 => None,
        '-' if run[..at].ends_with(is_stroke) || run[at + 1..].starts_with(is_stroke) => None,
        '.' | '-' | '_' | 'x' | '*' | '?' | '·' => Some(0),
        _ => None,
    };
    let mut cells: Vec<u8> = run.char_indices().filter_map(cell).collect();
    if matches!(cells.len(), 10 | 82) && cells.iter().position(|&cell| cell == 0) == Some(cells.len() - 1) {
        cells.pop();
    }
    cells
}

/// A pretty-printed array has a line for each cell.
pub fn with_arrays_on_one_line(text: &str) -> Cow<'_, str> {
    let join = |piece: &str| match piece.split_once(']') {
        Some((cells, rest))
            if cells.contains(',') && !cells.contains(char::is_uppercase) && cells.len() < 2000 =>
        {
            format!("{}]{rest}", cells.replace(['\r', '\n'], " "))
        }
        _ => piece.to_owned(),
    };
    let mut pieces = text.split('[');
    let first = Cow::from(pieces.next().unwrap_or_default());
    pieces.fold(first, |text, piece| (text.into_owned() + "[" + &join(piece)).into())
}

/// Drops LaTeX commands, the tags of a table and bold stars, and breaks the line where they end a row.
fn without_markup(mut rest: &str) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = rest.find(['\\', '<', '*']) {
        text += &rest[..at];
        rest = &rest[at..];
        let breaks = ["\\\\", "\\n", "<br>", "<br/>", "<br />", "</tr>"];
        let after_break = breaks.iter().find_map(|sign| rest.strip_prefix(sign));
        let (kept, after) = match after_break.or_else(|| after_name(rest, "<|", "|>")) {
            Some(after) => ("\n", after),
            None => after_markup(rest).map_or(rest.split_at(1), |after| ("", after)),
        };
        text += kept;
        rest = after;
    }
    text + rest
}

fn after_markup(text: &str) -> Option<&str> {
    let Some(command) = text.strip_prefix('\\') else {
        return text.strip_prefix("**").or(after_name(text, "<t", ">")).or(after_name(text, "</t", ">"));
    };
    let mut rest = command.strip_prefix(char::is_lowercase)?.trim_start_matches(char::is_lowercase);
    while let Some(argument) = rest.strip_prefix('{')
        && let Some(after) =
            argument.trim_start_matches(|mark: char| mark.is_lowercase() || mark == '|').strip_prefix('}')
    {
        rest = after;
    }
    Some(rest)
}

fn after_name<'a>(text: &'a str, opener: &str, closer: &str) -> Option<&'a str> {
    let is_in_name = |mark: char| mark.is_ascii_lowercase() || mark == '_';
    text.strip_prefix(opener)?.trim_start_matches(is_in_name).strip_prefix(closer)
}

/// A dash before eight cells is a blank.
fn without_bullet(line: &str) -> &str {
    let rest = line.trim_start().strip_prefix(['-', '*']).and_then(|rest| rest.strip_prefix(' '));
    rest.filter(|rest| cells_of(rest).len() != 8).unwrap_or(line)
}
