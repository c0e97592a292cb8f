//! Rule 2, the bracketed shape: JSON and arrays in source code, however their lines break.
//!
//! This is no strict parser, since one damaged character must not cost the rest of the file. Cells
//! gather into a row until a bracket comes, and rows into a grid until several do.

use std::mem::take;

use super::characters::{UNWRITTEN, count, has, is_cell, is_given, is_separator, simplify, whole_cell};
use super::fault::{Fault, printable};
use super::layout::{FEWEST_GIVENS, WIDEST_ROW};
use super::lines::Line;
use super::plain;
use super::queue::Queue;
use super::record::{Joint, Original};
use super::roles::{Field, Role};
use crate::grid::{CELLS, Grid};

/// Brackets that nest deeper are ignored.
const DEEPEST: usize = 100;
/// More fields than this do not wait for the end of their list.
const HELD: usize = 1024;

fn is_opener(byte: u8) -> bool {
    (byte == b'[') | (byte == b'{')
}

/// Whether a line opens an object, or an array of more than a row.
pub fn opens(line: &[u8]) -> bool {
    let opens = |(at, &opener): (usize, &u8)| {
        let rest = line[at + 1..].trim_ascii_start();
        let inside = rest.split(|byte| b"[]{}".contains(byte)).next().unwrap_or_default();
        let is_object = opener == b'{' && (inside.contains(&b':') || inside.starts_with(b"\""));
        rest.first().is_none_or(|&next| is_opener(next))
            || is_object
            || inside.ends_with(b"!")
            || count(inside, is_cell) > WIDEST_ROW
                && (inside.contains(&b',') || !plain::runs(inside).any(|run| run.cells == CELLS))
    };
    has(line, is_opener) && line.iter().enumerate().filter(|&(_, &byte)| is_opener(byte)).any(opens)
}

#[derive(Default)]
struct Bracket {
    opener: u8,
    role: Role,
    line: u64,
    indent: usize,
    /// Where its fields start, and its text.
    first_field: usize,
    start: usize,
    is_object: bool,
    has_puzzles: bool,
}

/// Cells on their way to a row, or rows on their way to a grid.
#[derive(Default)]
struct Gathered {
    cells: Vec<u8>,
    rows: usize,
    fault: Option<Fault>,
    line: u64,
}

#[derive(Default)]
pub struct Brackets {
    open: Vec<Bracket>,
    fields: Vec<Field>,
    /// The role of the last key, until its value comes.
    pub key: Option<Role>,
    row: Gathered,
    grid: Gathered,
    role: Role,
    /// The strings and nulls since the last bracket. In a list of puzzles, each is one that is lost.
    lost: Vec<Field>,
    /// The brackets since the last cell, and the last of them.
    brackets: usize,
    last_bracket: u8,
    /// The first byte of the last token.
    previous: u8,
    /// The givens that have a key of their own.
    scattered: usize,
    /// The lines of the open objects, if they are needed.
    text: Vec<u8>,
    line: u64,
}

impl Brackets {
    /// Whether a line goes on with the open brackets. If it starts anew, they were cut, and are closed.
    pub fn go_on(&mut self, line: &[u8], queue: &mut Queue) -> bool {
        let (text, indent) = (line.trim_ascii_start(), line.len() - line.trim_ascii_start().len());
        let Some(inner) = self.open.last() else {
            let goes_on = self.grid.rows > 0 && matches!(text, [b'[' | b'{' | b']' | b'}', ..]);
            if !goes_on && self.grid.rows > 0 {
                self.cut(0, queue);
            }
            return goes_on;
        };
        let is_gathering = self.grid.rows + self.row.cells.len() > 0;
        let awaits_element =
            !inner.is_object && inner.opener == b'[' && !inner.role.is_puzzle() && !is_gathering;
        let is_sibling = |bracket: &Bracket| bracket.indent >= indent && bracket.opener == text[0];
        let cut = match text {
            [b'{', ..] if !awaits_element => self
                .open
                .iter()
                .position(|bracket| is_sibling(bracket) && (bracket.is_object || text.contains(&b':'))),
            [b'[', b'[', ..] if is_gathering || self.open.len() > 1 => self
                .open
                .iter()
                .position(|bracket| is_sibling(bracket) && bracket.line == inner.line)
                .filter(|&depth| is_gathering || depth + 1 < self.open.len()),
            _ if indent == 0
                && !has(text, |byte| b"[]{},;\"'".contains(&byte))
                && count(text, is_cell) >= 9 =>
            {
                Some(0)
            }
            _ => None,
        };
        cut.inspect(|&depth| self.cut(depth, queue));
        !self.open.is_empty()
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.grid.rows > 0
    }

    /// Closes the brackets from `depth` on, whose end never came.
    pub fn cut(&mut self, depth: usize, queue: &mut Queue) {
        let outer = self.open.get(depth).filter(|outer| !outer.has_puzzles);
        let found = outer.map(|outer| (outer.line, queue.answered + outer.first_field as u64));
        self.end_row(queue);
        self.end_grid(true, queue);
        while self.open.len() > depth {
            self.pop(None, queue);
        }
        self.key = None;
        if depth == 0 {
            self.flush(self.fields.len(), queue);
        }
        if let Some((line, _)) =
            found.filter(|&(_, before)| before == queue.answered + self.fields.len() as u64)
        {
            queue.reject(line, Fault::Unclosed);
        }
    }

    pub fn feed(&mut self, line: Line, queue: &mut Queue) {
        let (text, indent) = (line.text, line.text.len() - line.text.trim_ascii_start().len());
        if self.open.iter().all(|bracket| bracket.opener == b'[' || bracket.has_puzzles) {
            self.text.clear();
        }
        let offset = self.text.len();
        if queue.needs.originals {
            self.text.extend([text, b"\n"].concat());
        }
        let mut at = indent;
        self.line = line.number;
        while let Some(&byte) = text.get(at) {
            let mut end = at + 1;
            match byte {
                b' ' | b'\t' => {}
                b'[' | b'{' => self.push(
                    Bracket {
                        opener: byte,
                        line: line.number,
                        indent,
                        start: offset + at,
                        ..Bracket::default()
                    },
                    queue,
                ),
                b']' | b'}' => {
                    if self.previous == b','
                        && self.row.cells.len() == 8
                        && self.row.cells.contains(&UNWRITTEN)
                    {
                        self.cell(UNWRITTEN, queue);
                    }
                    self.close(byte, (line, offset, end), queue);
                }
                b',' if self.previous == b'[' || self.previous == b',' => self.cell(UNWRITTEN, queue),
                b',' => self.key = None,
                b'#' | b'/'
                    if !text[..at].ends_with(b":")
                        && matches!(text[at..], [b'#', ..] | [b'/', b'/', ..])
                        && text.len() - at < 200
                        && !has(&text[at..], |byte| b"]}".contains(&byte)) =>
                {
                    break;
                }
                b';' | b':' | b'=' | b'(' | b')' => {}
                _ => end = at + self.token(&text[at..], queue),
            }
            (at, self.previous) = (end, if byte == b' ' { self.previous } else { byte });
        }
        if self.open.is_empty() {
            self.end_row(queue);
            if self.previous != b',' || self.grid.rows >= 9 {
                self.end_grid(false, queue);
            }
            self.key = None;
        }
        if self.open.last().is_none_or(|inner| inner.has_puzzles)
            && self.open.iter().all(|bracket| !bracket.is_object)
        {
            self.flush(self.fields.len(), queue);
        }
    }

    /// Reads the string or word that `text` starts with, and returns its length.
    fn token(&mut self, text: &[u8], queue: &mut Queue) -> usize {
        let until =
            |ends: &[u8]| 1 + text[1..].iter().position(|byte| ends.contains(byte)).unwrap_or(text.len() - 1);
        let is_quoted = b"\"'`".contains(&text[0]);
        let (value, length) = match is_quoted.then(|| string_end(text)) {
            Some(Some(end)) => (&text[1..end], end + 1),
            // A string that has lost its quote ends with its element.
            Some(None) => (&text[1..until(b",[]{}")], until(b",[]{}")),
            None => (&text[..until(b" \t,;:=()[]{}")], until(b" \t,;:=()[]{}")),
        };
        let (next, simple) = (text[length..].trim_ascii_start().first().copied(), simplify(value));
        let (cell, is_in_array) =
            (whole_cell(&simple), self.open.last().is_some_and(|inner| inner.opener == b'['));
        let is_key = matches!(next, Some(b':' | b'='))
            && !(is_in_array
                && (cell.is_some() || self.row.cells.len() + self.grid.rows > 0 && self.brackets < 2));
        let inherited = self.open.last().map_or(Role::Unnamed, |inner| inner.role);
        if is_key {
            self.end_row(queue);
            self.end_grid(false, queue);
            self.open.last_mut().into_iter().for_each(|inner| inner.is_object |= inner.opener == b'{');
            queue.read_field(value, self.line, Role::Unnamed, &mut self.fields);
            let role = Role::named(value, &queue.needs);
            self.key = Some(if inherited.is_attempt() { inherited.max(role) } else { role });
        } else if value.is_empty() && length == 1
            || !is_quoted
                && next.is_some_and(|next| is_opener(next) || next == b'(')
                && value.len() > 1
                && self.row.cells.is_empty()
        {
            // A stray quote, or code such as `vec!` or `np.array`.
        } else if let Some(role) = self.key.take() {
            self.scattered += usize::from(cell.is_some_and(is_given));
            queue.read_field(value, self.line, role, &mut self.fields);
        } else {
            self.element(value, cell, is_quoted, queue);
        }
        length
    }

    fn element(&mut self, value: &[u8], cell: Option<u8>, is_quoted: bool, queue: &mut Queue) {
        let role = self.open.last().map_or(Role::Unnamed, |inner| inner.role);
        let (text, line) = (simplify(value), self.line);
        let (cells, length) = (count(&text, is_cell), count(&text, |byte| !is_separator(byte)));
        let mut grids = Vec::new();
        if length > WIDEST_ROW {
            queue.read_field(value, line, role, &mut grids);
        }
        if !grids.is_empty() {
            self.settle(true);
            return grids.into_iter().for_each(|field| self.add(field, queue));
        }
        let is_id = plain::is_number(&text, 19)
            && self.open.len() > 1
            && self.open.iter().all(|bracket| !bracket.is_object);
        if (is_quoted || length > 2)
            && (cell.is_some() || 2 * cells > length)
            && (is_quoted || !plain::is_number(&text, 19))
            && !is_id
            && self.lost.len() < HELD
        {
            let fault =
                if cells == 0 || !is_quoted { Fault::MissingField } else { plain::fault(&text, CELLS) };
            self.lost.push(Field { line, role, grid: Err(fault) });
        }
        match cell {
            Some(cell) => self.cell(cell, queue),
            None if self.row.cells.is_empty()
                && 2 * cells > length
                && (is_quoted || length == 9)
                && !self.open.is_empty() =>
            {
                self.brackets += 1;
                plain::cells(&text).into_iter().for_each(|cell| self.cell(cell, queue));
                self.row.fault = (cells != 9 || length != 9).then(|| plain::fault(&text, 9));
                self.end_row(queue);
                self.brackets = 1;
            }
            None if !self.open.is_empty()
                && (self.row.cells.len() + cells > 0 || self.last_bracket == b'[') =>
            {
                self.cell(b'.', queue);
                self.row.fault.get_or_insert_with(|| Fault::NotACell(printable(&text, 20)));
            }
            None => {}
        }
    }

    fn cell(&mut self, cell: u8, queue: &mut Queue) {
        // Two brackets part rows, and four part grids. Three are one too few or too many.
        if take(&mut self.brackets) >= if self.grid.rows < 9 { 4 } else { 3 } {
            self.end_grid(false, queue);
        }
        if self.row.cells.len() + self.grid.rows == 0 {
            (self.grid.line, self.role) =
                (self.line, self.open.last().map_or(Role::Unnamed, |inner| inner.role));
        }
        self.row.line = self.line;
        self.row.cells.push(cell);
    }

    fn end_row(&mut self, queue: &mut Queue) {
        let row = take(&mut self.row);
        let width = row.cells.len();
        if width == CELLS && self.grid.rows > 0 {
            self.end_grid(false, queue);
            self.grid.line = row.line;
        }
        let fault = row.fault.or(match width {
            0 => return,
            9 | CELLS => None,
            _ if width <= WIDEST_ROW => Some(Fault::RowCells(width)),
            _ => Some(Fault::Cells(width)),
        });
        if self.grid.fault.is_none() && fault.is_some() {
            (self.grid.fault, self.grid.line) = (fault, row.line);
        }
        self.grid.rows += 1;
        self.grid.cells.extend(row.cells);
        if width > WIDEST_ROW && self.grid.cells.len() >= CELLS - 2 {
            self.end_grid(false, queue);
        }
    }

    fn end_grid(&mut self, is_cut: bool, queue: &mut Queue) {
        let Gathered { cells, rows: rows @ 1.., fault, line } = take(&mut self.grid) else { return };
        let grid = match (fault, cells[..].try_into()) {
            (Some(Fault::RowCells(side)), _) if side == rows && side * side == cells.len() => {
                Err(Fault::Size(side))
            }
            (Some(fault), _) => Err(fault),
            (None, Ok(cells)) => Ok(Grid::from_text(cells)),
            (None, Err(_)) => Err(Fault::Rows(rows)),
        };
        // A few numbers in an array may be anything.
        let is_scrap = self.role == Role::Unnamed && !is_cut && count(&cells, is_cell) < 9 && rows < 3;
        self.add(Field { line, role: if is_scrap { Role::Scrap } else { self.role }, grid }, queue);
    }

    /// In a list of puzzles, what was gathered since the last bracket is no part of a grid.
    fn settle(&mut self, is_in_list: bool) {
        let lost = take(&mut self.lost);
        if is_in_list {
            let is_scrap = |field: &Field| field.role == Role::Unnamed;
            self.fields
                .extend(lost.into_iter().map(|field| {
                    if is_scrap(&field) { Field { role: Role::Scrap, ..field } } else { field }
                }));
            (self.row, self.grid) = Default::default();
            self.count_scraps();
        }
    }

    fn add(&mut self, field: Field, queue: &mut Queue) {
        // A flat array is the grid itself, so the list is the bracket around it.
        if let Some(inner) = self.open.last_mut().filter(|inner| !inner.is_object && field.grid.is_ok()) {
            inner.has_puzzles = true;
        }
        self.fields.push(field);
        self.count_scraps();
        if self.fields.len() > HELD {
            self.flush(HELD, queue);
        }
    }

    /// In a list of puzzles, every scrap is one of them.
    fn count_scraps(&mut self) {
        if let Some(list) = self.open.last().filter(|inner| inner.has_puzzles && !inner.is_object) {
            let scraps = self.fields[list.first_field..]
                .iter_mut()
                .rev()
                .take(HELD)
                .filter(|field| field.role == Role::Scrap);
            scraps.for_each(|field| field.role = Role::Unnamed);
        }
    }

    fn push(&mut self, bracket: Bracket, queue: &mut Queue) {
        self.settle(self.grid.rows == 0 && self.row.cells.len() < 9);
        self.end_row(queue);
        // As after `int grid[9][9] =`.
        if self.open.is_empty() && self.grid.cells.len() < 9 {
            self.end_grid(false, queue);
        }
        if self.key.is_none()
            && bracket.opener == b'{'
            && self.open.last().is_some_and(|inner| inner.is_object)
        {
            self.pop(None, queue);
        }
        let inherited = self.open.last().filter(|inner| !inner.is_object).map(|inner| inner.role);
        let role = self.key.take().or(inherited).unwrap_or_default();
        (self.brackets, self.last_bracket) = (self.brackets + 1, b'[');
        if self.open.len() < DEEPEST {
            self.open.push(Bracket { role, first_field: self.fields.len(), ..bracket });
        }
    }

    /// `place` is the line, where it starts in `self.text`, and where the bracket ends in it.
    fn close(&mut self, closer: u8, place: (Line, usize, usize), queue: &mut Queue) {
        let is_empty = self.brackets > 0
            && self.last_bracket == b'['
            && self
                .open
                .last()
                .is_some_and(|inner| !inner.is_object && inner.first_field == self.fields.len());
        // A row that has lost its own opening bracket does not close that of its grid.
        let is_spare = self.last_bracket == b']' && !self.row.cells.is_empty() && self.grid.rows > 0;
        self.settle(self.open.last().is_some_and(|inner| inner.has_puzzles) && self.last_bracket_ends_list());
        let depth = match closer {
            b']' => self.open.len().checked_sub(1).filter(|&depth| !self.open[depth].is_object),
            _ => self.open.iter().rposition(|bracket| bracket.opener == b'{'),
        };
        if let Some(depth) = depth.filter(|_| !is_spare) {
            if self.open[depth].is_object {
                self.end_row(queue);
                self.end_grid(false, queue);
            }
            let role = self.open[depth].role;
            while self.open.len() > depth {
                self.pop(Some(place), queue);
            }
            if is_empty && self.grid.rows == 0 {
                let role = if role == Role::Unnamed { Role::Scrap } else { role };
                self.add(Field { line: self.line, role, grid: Err(Fault::MissingField) }, queue);
            }
        }
        self.end_row(queue);
        (self.brackets, self.last_bracket) = (self.brackets + 1, b']');
        if self.grid.rows >= 9 && self.brackets >= 2 {
            self.end_grid(false, queue);
        }
    }

    fn last_bracket_ends_list(&self) -> bool {
        !self.lost.is_empty() && self.grid.rows <= self.lost.len()
    }

    /// Closes the innermost bracket. An object that holds a puzzle is a record.
    fn pop(&mut self, place: Option<(Line, usize, usize)>, queue: &mut Queue) {
        let Some(bracket) = self.open.pop() else { return };
        let parent = self.open.last();
        let (is_value, is_element) =
            (parent.is_some_and(|parent| parent.is_object), parent.is_some_and(|parent| !parent.is_object));
        if bracket.is_object && !(is_value && bracket.role != Role::Unnamed) {
            let mut fields = self.fields.split_off(bracket.first_field);
            let has_grid = fields
                .iter()
                .any(|field| field.grid.is_ok() && !(bracket.has_puzzles && field.role.is_attempt()));
            // Beside other records or inside one, a word under a key such as `task` is no lost puzzle.
            let is_aside = !has_grid && (bracket.has_puzzles || is_value);
            fields.retain(|field| {
                field.role != Role::Scrap
                    && !(is_aside && (field.grid == Err(Fault::Text) || field.role.is_attempt()))
            });
            match &fields[..] {
                [] => {}
                // `{"value": 5}` may be a cell as well as a lost puzzle.
                [field]
                    if is_element
                        && field.role == Role::VALUE
                        && matches!(field.grid, Err(Fault::MissingField | Fault::Cells(1))) =>
                {
                    self.add(Field { role: Role::Scrap, ..field.clone() }, queue);
                }
                _ => {
                    self.open.iter_mut().for_each(|outer| outer.has_puzzles = true);
                    self.count_scraps();
                    if is_element
                        && self.fields.iter().any(|field| field.role == Role::Unnamed || field.grid.is_ok())
                    {
                        self.flush(self.fields.len(), queue);
                    }
                    let original = place
                        .filter(|_| queue.needs.originals && !bracket.has_puzzles)
                        .map(|place| self.original(&bracket, place));
                    queue.answer(&fields, original);
                    self.scattered = 0;
                }
            }
        }
        if self.open.is_empty() && take(&mut self.scattered) >= FEWEST_GIVENS && !bracket.has_puzzles {
            queue.reject(bracket.line, Fault::Scattered);
        }
    }

    /// Answers the first fields, which belong to no object that is still to end.
    fn flush(&mut self, count: usize, queue: &mut Queue) {
        let fields: Vec<Field> = self
            .fields
            .drain(..count)
            .filter(|field| field.role != Role::Scrap && field.grid != Err(Fault::Text))
            .collect();
        self.open
            .iter_mut()
            .for_each(|bracket| bracket.first_field = bracket.first_field.saturating_sub(count));
        queue.answer(&fields, None);
    }

    /// The object's line if it has that to itself, or else the object on one line.
    fn original(&self, object: &Bracket, (line, offset, end): (Line, usize, usize)) -> Box<Original> {
        let is_spare = |byte: &u8| b" \t,[]".contains(byte);
        let start =
            object.start.checked_sub(offset).filter(|&start| line.text[..start].iter().rev().all(is_spare));
        Box::new(match start.filter(|_| line.text[end..].iter().all(is_spare)) {
            Some(start) => Original { text: line.with_cr(), joint: Joint::Object(start..end) },
            None => {
                let lines = self.text[object.start..offset + end].split(|&byte| byte == b'\n');
                let text = lines.map(<[u8]>::trim_ascii).collect::<Vec<_>>().concat();
                Original { joint: Joint::Object(0..text.len()), text }
            }
        })
    }
}

/// Where the string that `text` starts with has its closing quote, if its element ends there.
fn string_end(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += text.get(at..)?.iter().position(|&byte| byte == text[0] || byte == b'\\')?;
        if text[at] != b'\\' {
            return text.get(at + 1).is_none_or(|next| b" \t,;:)]}".contains(next)).then_some(at);
        }
        at += 2;
    }
}
