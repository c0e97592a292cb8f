//! What a piece of text looks like. These tell a damaged puzzle from what merely has digits in it.

use super::fields::{Field, count, is_blank, is_given};

/// The blanks that also serve to draw lines.
pub fn is_stroke(byte: u8) -> bool {
    matches!(byte, b'-' | b'_' | b'*')
}

/// Cells without a digit that draw a line, such as `---+---` or `.-----.`, or an ellipsis.
/// Nine equal strokes may be an empty row, which only the other rows can tell.
pub fn is_rule(line: &[u8], cells: usize) -> bool {
    let mut marks = line.iter().copied().filter(|&byte| is_blank(byte));
    let first = marks.next().unwrap_or(b'-');
    let is_drawn =
        marks.any(|mark| mark != first) || is_stroke(first) && (cells != 9 || line.contains(&b'+'));
    !line.iter().any(u8::is_ascii_digit) && (is_drawn || cells <= 3)
}

/// A count, a rating, a date or a time, with at most `digits` digits in a row.
pub fn is_number(text: &[u8], digits: usize) -> bool {
    let groups = || text.split(|byte| b".,-_:/T".contains(byte));
    let is_group = |group: &[u8]| (1..=digits).contains(&group.len()) && group.iter().all(u8::is_ascii_digit);
    let is_likely = match groups().count() {
        1 => text.len() <= 4 || text[0] != b'0',
        2 | 3 => true,
        _ => groups().all(|group| group.len() > 1),
    };
    is_likely && groups().all(is_group)
}

/// Hexadecimal of a usual length, or a UUID.
pub fn is_hash(text: &[u8]) -> bool {
    (text.len() <= 64 || text.len() == 128)
        && text.iter().all(|&byte| byte.is_ascii_hexdigit() || byte == b'-')
        && count(text, |byte| byte.is_ascii_alphabetic()) >= 2
}

/// A number such as `4.3E+78`.
pub fn has_exponent(line: &[u8]) -> bool {
    line.windows(5).any(|text| matches!(text, [b'0'..=b'9', b'E' | b'e', b'+', b'1'..=b'9', b'0'..=b'9']))
}

/// The candidates of a cell in ascending order, or a single blank.
pub fn is_pencilled(text: &[u8]) -> bool {
    matches!(text, [mark] if is_blank(*mark))
        || text.iter().all(|&byte| is_given(byte)) && text.is_sorted_by(|a, b| a < b)
}

/// What is left of a puzzle after a cut or a typo. The shorter, the more it must look like one.
pub fn is_wreck(field: &Field, line: &[u8]) -> bool {
    let text = field.text(line);
    let runs_of_givens = || text.split(|&byte| !is_given(byte)).filter(|run| !run.is_empty()).count();
    match field.len() {
        0..9 => false,
        9..27 => {
            text.len() == field.cells
                && count(text, is_blank) * 3 > field.len()
                && runs_of_givens() > 1
                && !is_number(text, 19)
        }
        27..72 => field.strays * 10 <= field.len() && runs_of_givens() > 0 && !is_hash(text),
        72..=90 => !text.iter().all(|&byte| is_stroke(byte)),
        _ => field.strays < field.cells && runs_of_givens() > 0 && !is_hash(text),
    }
}
