//! What a line is, from its own text. Only what has no givens is skipped.

use std::ops::Range;

use super::row::{Doubt, Row, TEXT, WIDEST};
use super::words::{self, Run, is_date, is_hash, is_number, runs, words};
use super::{list, sheet};
use crate::grid::{CELLS, Grid};
use crate::input::characters::{
    UNWRITTEN, bare, count, has, is_blank, is_cell, is_given, is_separator, is_stroke, is_void,
};
use crate::input::csv::DELIMITERS;
use crate::input::fault::Fault;
use crate::input::marks;

/// No puzzle has fewer, so a line with as many is never a title.
pub const FEWEST_GIVENS: usize = 17;

/// A longer line is no row and no grid, so it is spared the closer look.
const LONGEST_LAYOUT: usize = 1 << 16;

pub enum Layout {
    /// Empty, or a rule such as `---+---+---`.
    Gap,
    Title,
    Row(Row),
    /// One or more whole grids, with the puzzle at this place.
    Grids(Range<usize>),
    /// 81 fields of one cell.
    Sheet(Grid),
    Damaged(Fault),
}

impl Layout {
    pub fn of(line: &[u8]) -> Self {
        if line.is_empty() {
            return Self::Gap;
        } else if let Some(cells) = plain_row(line) {
            return Self::Row(Row::new(cells.to_vec(), None));
        }
        let groups = marks::groups(line);
        let is_pencilled = |sets: &[u16]| sets.iter().any(|set| !set.is_power_of_two());
        match groups.as_deref().filter(|sets| is_pencilled(sets)) {
            Some(sets) if sets.len() == 9 => return Self::Row(Row::pencilled(sets, words::fault(line, 9))),
            Some(sets) if (7..12).contains(&sets.len()) && line.len() > 2 * WIDEST => {
                return Self::damaged(9, Fault::RowCells(sets.len()));
            }
            _ => {}
        }
        match Self::without_marks(line) {
            // In a grid of pencil marks, even a row of filled cells may have notes.
            Self::Row(row) if row.is_damaged() => {
                Self::Row(Row { marks: groups.and_then(|sets| sets.try_into().ok()), ..row })
            }
            layout => layout,
        }
    }

    fn without_marks(line: &[u8]) -> Self {
        if let Some(puzzle) = list::find_grid(line) {
            return Self::Grids(puzzle);
        } else if line.len() > LONGEST_LAYOUT {
            let cells = Fault::Cells(count(line, is_cell));
            return if count(line, is_given) < FEWEST_GIVENS { Self::Title } else { Self::Damaged(cells) };
        } else if has(line, |byte| byte == 0x1b)
            && line.windows(2).any(|code| matches!(code, [0x1b, b'[' | b'O']))
        {
            return Self::damaged(count(line, is_cell), Fault::Key);
        }
        let placed = || Some(Self::Row(Row::new(sheet::placed_cells(line)?, None)));
        Self::sheet(line).or_else(placed).unwrap_or_else(|| Self::plain(line))
    }

    /// Up to two rows' worth of cells may be part of a grid.
    fn damaged(width: usize, fault: Fault) -> Self {
        match width {
            ..=WIDEST => Self::Row(Row::damaged(width, fault, Doubt::None)),
            _ if width < CELLS / 3 => Self::Row(Row::damaged(width, fault, Doubt::Cut)),
            _ => Self::Damaged(fault),
        }
    }

    fn sheet(line: &[u8]) -> Option<Self> {
        let (mut cells, fault) = sheet::delimited_cells(line)?;
        let (written, text) = (count(&cells, is_cell), count(&cells, |cell| cell == TEXT));
        // Where the blanks are written out, an empty field is only a spare delimiter.
        if text == 0 && has(&cells, is_blank) && matches!(written, 9 | CELLS) {
            cells.retain(|&cell| cell != UNWRITTEN);
        }
        let width = cells.iter().rposition(|&cell| cell != UNWRITTEN).map_or(0, |last| last + 1);
        Some(match cells.len() {
            _ if text > written.max(2)
                || written == 0 && text > 0 && (cells.len() == 9 || line.len() > CELLS / 3) =>
            {
                return None;
            }
            CELLS | 82 if text == 0 && width <= CELLS => Self::Sheet(Grid::from_text(cells.first_chunk()?)),
            ..=26 if width <= WIDEST => Self::Row(Row::new(cells, fault)),
            _ if written == 0 => return None,
            length => Self::damaged(length, fault.unwrap_or(Fault::Cells(length))),
        })
    }

    fn plain(line: &[u8]) -> Self {
        let cells = count(line, is_cell);
        let (groups, strays) =
            (|| words(line).count(), || words(line).map(|word| word.strays).sum::<usize>());
        let is_mostly_cells =
            || cells >= (2 * strays()).max(1) && words(line).all(|word| word.strays <= word.cells.max(1));
        if is_rule(line, cells) {
            Self::Gap
        } else if let Some(row) = row(line) {
            Self::Row(row)
        } else if words::has_exponent(line) {
            Self::Damaged(Fault::Spreadsheet)
        } else if is_heading(line) {
            Self::Title
        } else if is_mostly_cells() || has_unknown_blank(line) {
            // In a grid of another size a cell may have two digits, and in a spreadsheet none.
            let columns = usize::max(groups(), 1 + count(line, |byte| b",;\t".contains(&byte)));
            let is_spread = columns > 3 && words(line).all(|word| word.len() <= 2);
            match (if is_spread { columns } else { cells + strays() }, words::fault(line, 9)) {
                (width @ ..=WIDEST, fault) => Self::damaged(width, fault),
                (width, _) => Self::damaged(width, words::fault(line, CELLS)),
            }
        } else {
            Self::title(line)
        }
    }

    /// A line with words in it is a title, unless the remains of a puzzle are among them.
    fn title(line: &[u8]) -> Self {
        let is_id = |word: &Run| is_hash(word.text(line)) || word.len() > 3 && is_number(word.text(line), 19);
        let givens: usize =
            words(line).filter(|word| !is_id(word)).map(|word| count(word.text(line), is_given)).sum();
        let singles = words(line).filter(|word| word.cells == 1 && word.strays == 0).count();
        let last = line.rsplit(|byte| b",\t".contains(byte)).next().unwrap_or_default().trim_ascii();
        let status = words::status(last).filter(|_| last == b"malformed" || last == line.trim_ascii());
        match runs(line).filter(|run| run.is_remains(line)).max_by_key(Run::len) {
            Some(remains) => Self::damaged(remains.len(), remains.fault(line)),
            None if givens >= FEWEST_GIVENS => Self::Damaged(words::fault(line, CELLS)),
            None if singles >= 7 && !line.contains(&b'<') => Self::damaged(9, words::fault(line, 9)),
            None => status.map_or(Self::Title, Self::Damaged),
        }
    }
}

/// The short way for nine digits and dots: solid, in threes or one by one, between spaces and bars.
#[inline]
pub fn plain_row(line: &[u8]) -> Option<[u8; 9]> {
    let is_usual = |cells: &[u8; 9]| !has(cells, |byte| !(byte.is_ascii_digit() | (byte == b'.')));
    if let Ok(cells) = line.try_into() {
        return Some(cells).filter(is_usual);
    } else if line.len() == 17 && line[1..].iter().step_by(2).all(|&byte| byte == b' ') {
        return Some(std::array::from_fn(|cell| line[2 * cell])).filter(is_usual);
    }
    let (mut cells, mut length, mut starts) = ([0; 9], 0, 0);
    for &byte in line {
        if byte == b' ' || byte == b'|' {
            starts |= 1 << length;
        } else {
            (*cells.get_mut(length)?, length) = (byte, length + 1);
        }
    }
    let is_even = [0, 0b001_001_000, 0b111_111_110].contains(&(starts & 0b111_111_110));
    Some(cells).filter(|cells| is_even && is_usual(cells) && count(line, |byte| byte == b'|') < 8)
}

/// A `#` that stands for one cell, of a puzzle or of a sheet's row as in `#N/A`, starts no comment.
pub fn is_comment(line: &[u8]) -> bool {
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"#") else { return false };
    let is_puzzle = words(rest)
        .next()
        .is_some_and(|word| word.span.start == 0 && word.cells == CELLS - 1 && word.is_remains(rest));
    let is_row = rest.iter().take(3).all(|&byte| byte.is_ascii_uppercase() || byte == b'/')
        && sheet::delimited_cells(line).is_some_and(|(cells, _)| count(&cells, |cell| cell == TEXT) == 1);
    !is_puzzle && !is_row
}

/// 81 strokes, or 81 empty cells of a sheet.
pub fn is_void_grid(line: &[u8]) -> bool {
    line.trim_ascii().len() == CELLS && count(line, is_stroke) == CELLS
        || is_void(line) && matches!(Layout::of(line), Layout::Sheet(_))
}

/// Marks that draw a line, such as `.-----.`, `\hline` or an ellipsis. A long frame may have a smudge.
/// Nine equal strokes may be an empty row, which only the other rows can tell.
fn is_rule(line: &[u8], cells: usize) -> bool {
    let is_latex = line.trim_ascii().starts_with(b"\\")
        && line.windows(4).any(|word| word == b"line" || word == b"rule");
    if is_latex || matches!(bare(line), b"null" | b"None") {
        return true;
    }
    let mut marks = line.iter().copied().filter(|&byte| is_blank(byte));
    let first = marks.next().unwrap_or(b'-');
    let is_drawn =
        marks.any(|mark| mark != first) || is_stroke(first) && (cells != 9 || line.contains(&b'+'));
    let is_text = |mark: char| mark.is_alphanumeric() && !matches!(mark, 'x' | 'X');
    let text = String::from_utf8_lossy(line).matches(is_text).take(2).count();
    let is_frame = count(line, is_stroke) > 10 && has(line, |byte| byte == b'+' || byte == b'|');
    text == 0 && (is_drawn || bare(line) == b"...") || text == 1 && is_frame
}

/// Nine cells, with a label or two beside them at most: `A | 5 3 . | …`, `<row>530070000</row>`.
fn row(line: &[u8]) -> Option<Row> {
    let runs: Vec<Run> = runs(line).take(10).collect();
    let is_spaced = |run: &Run| run.span.len() > 2 * 9;
    let Some(row) = runs.iter().find(|run| {
        run.strays == 0 && (run.cells == 9 || run.cells <= 11 && run.cells > 9 && is_spaced(run))
    }) else {
        let is_in_boxes = runs.iter().all(|run| run.strays == 0 && run.cells.is_multiple_of(3));
        return (is_in_boxes && count(line, is_cell) == 9).then(|| Row::new(words::cells(line), None));
    };
    let is_label =
        |run: &&Run| run.strays > 0 && run.len() <= WIDEST || run.cells <= 2 && run.span.end < row.span.start;
    let text = row.text(line);
    let repeats = (1..text.len()).any(|index| is_given(text[index]) && text[..index].contains(&text[index]));
    let is_id_or_ornament =
        runs.len() > 1 && (repeats && is_number(text, 9) || !has(text, |byte| !is_stroke(byte)));
    (runs.len() <= 4 && runs.iter().filter(is_label).count() + 1 == runs.len() && !is_id_or_ornament)
        .then(|| Row::new(words::cells(text), None))
}

/// A title that is made of cells, or nearly: `2024-03-09 10:30`, `(3)`, `--- 12 ---`, `9x9`, `S2024-01`, a hash.
fn is_heading(line: &[u8]) -> bool {
    let is_ornament = |part: &[u8]| part.len() != 1 && !has(part, |byte| !is_stroke(byte) && byte != b'=');
    let parts: Vec<_> =
        line.split(u8::is_ascii_whitespace).filter(|part| !is_ornament(part)).take(3).map(bare).collect();
    match parts[..] {
        _ if has(line, |byte| DELIMITERS.contains(&byte) || b"\"'".contains(&byte)) => false,
        [first, second] => is_number(first, 8) && is_number(second, 8) && (is_date(first) || is_date(second)),
        [part] if is_date(part) || is_hash(part) || part == b"9x9" => true,
        [part @ [first, ..]] if first.is_ascii_alphabetic() && !is_cell(*first) => {
            has(part, is_given) && part.len() <= WIDEST && part.len() != 9
        }
        [part] => is_number(part, 8) && part.len() != 9 && has(line.trim_ascii(), |byte| !is_cell(byte)),
        _ => false,
    }
}

/// Nine characters, which would be a row if one kind of them were a blank.
fn has_unknown_blank(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&line[..line.len().min(100)]);
    let marks = || text.chars().filter(|&mark| !mark.is_ascii() || !is_separator(mark as u8));
    let mut strays = marks().filter(|&mark| !mark.is_ascii() || !is_cell(mark as u8));
    marks().count() == 9 && strays.next().is_some_and(|first| strays.all(|stray| stray == first))
}
