//! Rule 4: what a line without a whole grid is, from its own text. Only what has no givens is skipped.

use super::characters::{
    UNWRITTEN, bare, count, has, is_blank, is_cell, is_given, is_separator, is_stroke, whole_cell,
};
use super::delimited::{self, DELIMITERS, TEXT};
use super::fault::Fault;
use super::plain::{self, Run, is_hash, is_number, runs, words};
use super::rows::{Doubt, Row};
use crate::grid::{CELLS, Grid};

/// More cells than this on a line were meant as a puzzle, not as a row.
pub const WIDEST_ROW: usize = 16;

/// No puzzle has fewer, so a line with as many is never a title.
pub const FEWEST_GIVENS: usize = 17;

pub enum Layout {
    /// Empty, or a rule such as `---+---+---`.
    Gap,
    Title,
    Row(Row),
    Grid(Result<Grid, Fault>),
}

impl Layout {
    pub fn of(line: &[u8]) -> Self {
        if line.contains(&0x1b) && line.windows(2).any(|code| code == b"\x1b[" || code == b"\x1bO") {
            let is_row = count(line, is_cell) <= WIDEST_ROW;
            return if is_row { Self::Row(Row::damaged(9, Fault::Key)) } else { Self::Grid(Err(Fault::Key)) };
        }
        if delimited::names_cells(line) {
            return Self::Title;
        }
        let framed = || Some(Self::Row(Row::new(delimited::framed_cells(line)?, None)));
        Self::sheet(line).or_else(framed).unwrap_or_else(|| Self::plain(line))
    }

    fn sheet(line: &[u8]) -> Option<Self> {
        let (mut cells, fault) = delimited::sheet_cells(line)?;
        let (written, text) = (count(&cells, is_cell), count(&cells, |cell| cell == TEXT));
        // Where all cells are written out, an empty field is only a spare delimiter.
        if matches!(written, 9 | CELLS)
            && text == 0
            && (written == CELLS || cells.len() > 10 || !line.contains(&b'|'))
            && cells.len() != CELLS
            && cells[0] != b'1'
        {
            cells.retain(|&cell| cell != UNWRITTEN);
        }
        match cells.len() {
            _ if text > written.max(2) || text > 0 && written == 0 && runs(line).any(|run| run.is_remains(line)) => None,
            9 if written == 0 && text > 0 => Some(Self::Title),
            CELLS | 82 if text == 0 && cells[CELLS..].iter().all(|&cell| cell == UNWRITTEN) => {
                Some(Self::Grid(Ok(Grid::from_text(cells.first_chunk()?))))
            }
            _ if cells.iter().skip(WIDEST_ROW).all(|&cell| cell == UNWRITTEN) && cells.len() <= 26 => {
                Some(Self::Row(Row::new(cells, fault)))
            }
            _ if written == 0 => None,
            length => Some(Self::Grid(Err(fault.unwrap_or(Fault::Cells(length))))),
        }
    }

    fn plain(line: &[u8]) -> Self {
        let (cells, strays) = words(line).fold((0, 0), |sum, word| (sum.0 + word.cells, sum.1 + word.strays));
        let has_prose = words(line).any(|word| word.strays > word.cells.max(1));
        if is_rule(line, cells) || whole_cell(line).is_some() && cells == 0 {
            Self::Gap
        } else if let Some(row) = row(line) {
            Self::Row(row)
        } else if plain::has_exponent(line) {
            Self::Grid(Err(Fault::Spreadsheet))
        } else if is_heading(line) {
            Self::Title
        } else if cells >= 2 * strays && cells > 0 && !has_prose || has_unknown_blank(line) {
            damaged(line)
        } else {
            title(line)
        }
    }
}

/// Marks that draw a line, such as `.-----.` or `\hline`, or an ellipsis.
/// Nine equal strokes may be an empty row, which only the other rows can tell.
fn is_rule(line: &[u8], cells: usize) -> bool {
    let mut marks = line.iter().copied().filter(|&byte| is_blank(byte));
    let first = marks.next().unwrap_or(b'-');
    let is_drawn =
        marks.any(|mark| mark != first) || is_stroke(first) && (cells != 9 || line.contains(&b'+'));
    let has_text = || {
        String::from_utf8_lossy(line)
            .contains(|mark: char| mark.is_alphanumeric() && !matches!(mark, 'x' | 'X'))
    };
    matches!(line.trim_ascii(), [b'\\', rest @ ..] if rest.windows(4).any(|word| word == b"line" || word == b"rule"))
        || (is_drawn || cells <= 3) && !has_text()
}

/// Nine cells, with a label or two beside them at most: `A | 5 3 . | …`, `<row>530070000</row>`.
fn row(line: &[u8]) -> Option<Row> {
    let runs: Vec<Run> = runs(line).take(10).collect();
    let is_row = |run: &Run| {
        run.strays == 0 && (run.cells == 9 || matches!(run.cells, 10 | 11) && run.span.len() > 18)
    };
    let Some(row) = runs.iter().find(|run| is_row(run)) else {
        let is_in_boxes = runs.iter().all(|run| run.strays == 0 && run.cells.is_multiple_of(3));
        return Some(plain::cells(line))
            .filter(|cells| is_in_boxes && cells.len() == 9)
            .map(|cells| Row::new(cells, None));
    };
    let is_label = |run: &Run| {
        run.strays > 0 && run.len() <= WIDEST_ROW || run.cells <= 2 && run.span.end < row.span.start
    };
    let (text, is_labelled) = (row.text(line), runs.len() > 1);
    let repeats = (1..text.len()).any(|index| is_given(text[index]) && text[..index].contains(&text[index]));
    let is_no_row = is_labelled && (repeats && is_number(text, 9) || !has(text, |byte| !is_stroke(byte)));
    (runs.len() <= 4 && runs.iter().filter(|run| !is_label(run)).count() == 1 && !is_no_row).then(|| {
        let row = Row::new(plain::cells(text), None);
        if is_date(text) { Row { doubt: Doubt::Decoration, ..row } } else { row }
    })
}

fn is_date(text: &[u8]) -> bool {
    let is_year = |group: &[u8]| matches!(group, [b'2', b'0', _, _] | [b'1', b'9', _, _]);
    let groups = || text.split(|byte| !byte.is_ascii_digit());
    is_number(text, 4)
        && groups().count() >= 3
        && groups().filter(|group| group.len() > 2).eq(groups().find(|group| is_year(group)))
        && groups().any(is_year)
}

/// A title that is made of cells, or nearly: `2024-03-09 10:30`, `(3)`, `--- 12 ---`, `9x9`, `S2024-01`, a hash.
fn is_heading(line: &[u8]) -> bool {
    let is_ornament = |part: &[u8]| part.len() != 1 && !has(part, |byte| !is_stroke(byte) && byte != b'=');
    let parts: Vec<_> =
        line.split(u8::is_ascii_whitespace).filter(|part| !is_ornament(part)).take(3).map(bare).collect();
    match parts[..] {
        _ if has(line, |byte| DELIMITERS.contains(&byte) || b"\"'[".contains(&byte)) => false,
        [first, second] => is_number(first, 8) && is_number(second, 8) && (is_date(first) || is_date(second)),
        [part] if is_date(part) || is_hash(part) || part == b"9x9" => true,
        [part @ [first, ..]] if first.is_ascii_alphabetic() && !is_cell(*first) && has(part, is_given) => {
            part.len() <= WIDEST_ROW && part.len() != 9
        }
        [part] => is_number(part, 8) && has(line.trim_ascii(), |byte| !is_cell(byte)),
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

/// A line that is mostly cells, but neither nine nor 81 of them in order.
fn damaged(line: &[u8]) -> Layout {
    let (groups, length) = words(line).fold((0, 0), |sum, word| (sum.0 + 1, sum.1 + word.len()));
    // In a grid of another size a cell may have two digits, and in a spreadsheet none.
    let columns = groups.max(1 + count(line, |byte| b",;\t".contains(&byte)));
    let is_spread = columns > 3 && words(line).all(|word| word.len() <= 2);
    match (if is_spread { columns } else { length }, plain::fault(line, 9)) {
        (_, Fault::PencilMarks) if groups == 9 => Layout::Row(Row::damaged(9, Fault::PencilMarks)),
        (width @ ..=WIDEST_ROW, fault) => {
            let fault = if matches!(fault, Fault::RowCells(_)) && width != 9 {
                Fault::RowCells(width)
            } else {
                fault
            };
            let text = line.trim_ascii();
            let is_number = is_number(text.strip_suffix(b".").unwrap_or(text), 8) && !text.contains(&b',');
            Layout::Row(Row {
                doubt: if is_number { Doubt::Number } else { Doubt::None },
                ..Row::damaged(width, fault)
            })
        }
        _ => Layout::Grid(Err(plain::fault(line, CELLS))),
    }
}

/// A line with words in it is a title, unless the remains of a puzzle are among them.
fn title(line: &[u8]) -> Layout {
    let is_data =
        |word: &Run| !(is_hash(word.text(line)) || word.len() > 3 && is_number(word.text(line), 19));
    let givens: usize = words(line).filter(is_data).map(|word| count(word.text(line), is_given)).sum();
    let singles = words(line).filter(|word| word.cells == 1 && word.strays == 0).count();
    let last = line.rsplit(|byte| b",\t".contains(byte)).next().unwrap_or_default().trim_ascii();
    let status = plain::status(last).filter(|_| last == b"malformed" || last == line.trim_ascii());
    match runs(line).filter(|run| run.is_remains(line)).max_by_key(Run::len) {
        Some(remains) if remains.len() <= WIDEST_ROW => {
            Layout::Row(Row::damaged(remains.len(), plain::fault(remains.text(line), 9)))
        }
        Some(remains) => Layout::Grid(Err(remains.fault(line))),
        None if givens >= FEWEST_GIVENS => Layout::Grid(Err(plain::fault(line, CELLS))),
        None if singles >= 7 && !line.contains(&b'<') => {
            Layout::Row(Row::damaged(singles, plain::fault(line, 9)))
        }
        None => status.map_or(Layout::Title, |status| Layout::Grid(Err(status))),
    }
}
