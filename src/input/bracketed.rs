//! Rule 2, the bracketed shape: JSON and arrays in source code, however their lines break.
//!
//! When an array closes it becomes a row, a grid or a list of grids, and an object a record.
//! This is no strict parser, since one damaged character must not cost the rest of the file.

use std::mem::take;

use super::characters::{UNWRITTEN, count, has, is_cell, is_given, is_separator, simplify, whole_cell};
use super::fault::{Fault, printable};
use super::layout::FEWEST_GIVENS;
use super::lines::Line;
use super::plain;
use super::queue::Queue;
use super::record::{Joint, Original};
use super::roles::{Field, Role};
use super::row::{self, Row, TEXT, WIDEST};
use crate::grid::{CELLS, Grid};

/// Brackets nest no deeper, and hold no more fields or rows at a time.
const MOST: usize = 1000;

/// Whether a line opens an object, or an array of more than a row.
pub fn opens(line: &[u8]) -> bool {
    let is_opener = |byte| (byte == b'[') | (byte == b'{');
    let opens_at = |at: usize| {
        let (before, rest) = (&line[..at], line[at + 1..].trim_ascii_start());
        let inside = rest.split(|byte| b"[]{}".contains(byte)).next().unwrap_or_default();
        let is_value = before.trim_ascii_end().last().is_none_or(|last| b"=:(![]\"".contains(last));
        let is_placed = (is_value || before.ends_with(b" ") || before.ends_with(b"\t"))
            && plain::runs(before)
                .all(|run| run.cells < 3 || plain::is_number(run.text(before), 19) || run.strays > 0);
        let has_key = matches!(inside, [b'"'] | [b'"', b'A'..=b'z' | b'.' | b'0'..=b'9', ..])
            || inside.contains(&b':') && !is_cell(inside[0]);
        let is_nested = rest.first().is_none_or(|&next| is_opener(next)) || inside.ends_with(b"!");
        let is_wrapped = inside.len() == rest.len() && plain::words(inside).nth(WIDEST).is_some();
        let is_long = count(inside, is_cell) > WIDEST && (inside.contains(&b',') || is_wrapped);
        is_placed && (line[at] == b'{' && has_key || is_nested || is_long)
    };
    has(line, is_opener) && (0..line.len()).filter(|&at| is_opener(line[at])).take(8).any(opens_at)
}

#[derive(Default)]
struct Bracket {
    opener: u8,
    role: Role,
    line: u64,
    /// How its line began, and where it starts in the text.
    lead: Vec<u8>,
    start: usize,
    has_keys: bool,
    /// It holds puzzles, so any element that is none has lost one.
    is_list: bool,
    /// Its single cells, and how many of them are ids or words rather than lost puzzles.
    cells: Row,
    harmless: usize,
    rows: Vec<Row>,
    fields: Vec<Field>,
}

impl Bracket {
    fn add_cell(&mut self, cell: u8, is_harmless: bool, line: u64) {
        self.cells.cells.push(cell);
        (self.cells.line, self.harmless) = (line, self.harmless + usize::from(is_harmless));
    }

    /// Makes it a list, in which each cell or row so far stands for a puzzle.
    fn list(&mut self) {
        let (cells, role) = (take(&mut self.cells), self.role);
        let lost = (take(&mut self.harmless)..cells.cells.len())
            .take(MOST)
            .map(|_| (cells.line, Fault::MissingField));
        let cut = self.rows.drain(..).map(|row| {
            (
                row.line,
                row.fault.unwrap_or(Fault::Part(row.cells.len(), Fault::Cells(row.cells.len()).into())),
            )
        });
        self.fields.extend(lost.chain(cut).map(|(line, fault)| Field { line, role, grid: Err(fault) }));
        self.is_list = true;
    }

    fn add_fields(&mut self, fields: Vec<Field>) {
        if !self.has_keys && self.opener != 0 && !fields.is_empty() {
            self.list();
        }
        self.fields.extend(fields);
    }
}

#[derive(Default)]
pub struct Brackets {
    /// The line itself, then the brackets that are open.
    open: Vec<Bracket>,
    /// The role of the last key, until its value comes.
    pub key: Option<Role>,
    /// The lines of the open objects, if they are needed.
    text: Vec<u8>,
}

/// The indent of a line and the two bytes after it.
fn lead(line: &[u8]) -> &[u8] {
    &line[..line.len().min(line.len() - line.trim_ascii_start().len() + 2)]
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// A line that begins as that of an open bracket did, or is bare cells, shows that it was cut.
    pub fn goes_on(&mut self, line: &[u8], queue: &mut Queue) -> bool {
        let Some(inner) = self.open.last() else { return false };
        let is_empty = inner.cells.cells.len() + inner.rows.len() == 0
            && self.open.iter().all(|outer| outer.fields.is_empty());
        let is_fresh = inner.opener == b'[' && inner.role == Role::Unnamed && is_empty;
        let is_bare = !has(line, |byte| b"[]{},;\"'".contains(&byte))
            && line.first().is_some_and(|&byte| byte != b' ' && byte != b'\t');
        let is_again = |bracket: &Bracket| {
            bracket.lead == lead(line) && line.contains(&bracket.opener) && !(is_fresh && bracket.has_keys)
        };
        match self.open.iter().position(is_again) {
            _ if is_bare && count(line, is_cell) >= 9 => self.cut(1, queue),
            Some(depth) if self.open.len() > 2 || !is_fresh => self.cut(depth, queue),
            _ => {}
        }
        self.is_open()
    }

    /// Closes the brackets from `depth` on, whose end never came.
    pub fn cut(&mut self, depth: usize, queue: &mut Queue) {
        while self.open.len() > depth {
            self.close(None, queue);
        }
        self.end_line(queue);
        queue.debris = 0;
    }

    pub fn feed(&mut self, line: Line, queue: &mut Queue) {
        if self.open.iter().all(|bracket| bracket.opener != b'{' || bracket.is_list) {
            self.text.clear();
        }
        let (text, offset, mut at) = (line.text, self.text.len(), 0);
        if queue.needs.originals {
            self.text.extend([text, b"\n"].concat());
        }
        if self.open.is_empty() {
            self.open.push(Bracket::default());
        }
        while let Some(&byte) = text.get(at) {
            let is_comment = |rest: &[u8]| rest.len() < 200 && !has(rest, |byte| b"]}".contains(&byte));
            // An element may be empty.
            let inner = self.inner();
            let is_last =
                byte == b']' && inner.cells.cells.len() == 8 && inner.cells.cells.contains(&UNWRITTEN);
            if inner.opener == b'['
                && (byte == b',' || is_last)
                && matches!(text[..at].trim_ascii_end(), [.., b',' | b'['])
            {
                inner.add_cell(UNWRITTEN, false, line.number);
            }
            at += 1;
            match byte {
                b'[' | b'{' => {
                    let lead =
                        if self.inner().line == line.number { Vec::new() } else { lead(text).to_vec() };
                    self.push(
                        Bracket {
                            opener: byte,
                            line: line.number,
                            lead,
                            start: offset + at - 1,
                            ..Bracket::default()
                        },
                        queue,
                    );
                }
                b']' | b'}' => self.pop(byte, (line, offset, at), queue),
                b'#' | b'/' if is_comment(&text[at..]) => break,
                b',' => self.key = None,
                b' ' | b'\t' | b';' | b':' | b'=' | b'(' | b')' => {}
                _ => at += self.token(&text[at - 1..], line.number, queue) - 1,
            }
        }
        self.end_line(queue);
    }

    fn inner(&mut self) -> &mut Bracket {
        self.open.last_mut().expect("the line itself is open")
    }

    /// Answers the grids that no object is going to claim.
    fn end_line(&mut self, queue: &mut Queue) {
        if self.open.iter().all(|bracket| !bracket.has_keys) {
            self.open.iter_mut().for_each(|bracket| queue.answer(&take(&mut bracket.fields), None));
        }
        if self.open.len() == 1 {
            (self.open, self.key) = (Vec::new(), None);
        }
    }

    /// Reads the string or word that `text` starts with, and returns its length.
    fn token(&mut self, text: &[u8], line: u64, queue: &mut Queue) -> usize {
        let until = |ends: &[u8]| 1 + text[1..].iter().take_while(|byte| !ends.contains(byte)).count();
        let (is_quoted, is_outside) = (b"\"'`".contains(&text[0]), self.open.len() == 1);
        let (value, length) = match is_quoted.then(|| string_end(text)) {
            Some(Some(end)) => (&text[1..end], end + 1),
            // A string that has lost its quote ends with its element.
            Some(None) if is_outside => (&text[1..], text.len()),
            Some(None) => (&text[1..until(b",[]{}")], until(b",[]{}")),
            None => (&text[..until(b" \t,;:=()[]{}")], until(b" \t,;:=()[]{}")),
        };
        let (next, simple) = (text[length..].trim_ascii_start().first(), simplify(value));
        let (key, inner, cell) = (self.key.take(), self.inner(), whole_cell(&simple));
        let is_key = matches!(next, Some(b':' | b'='))
            && (inner.has_keys || inner.cells.cells.is_empty() && inner.rows.is_empty());
        let (cells, width) = (count(&simple, is_cell), count(&simple, |byte| !is_separator(byte)));
        let mut fields = Vec::new();
        if width > WIDEST || key.is_some() && !is_key {
            queue.read_field(
                value,
                line,
                if is_key { Role::Unnamed } else { key.unwrap_or(inner.role) },
                &mut fields,
            );
        }
        let is_code = !is_quoted && cell.is_none() && matches!(next, Some(b'[' | b'{' | b'(' | b'a'..=b'z'));
        if is_key {
            inner.has_keys |= inner.opener == b'{';
            inner.fields.append(&mut fields);
            let role = Role::named(value, &queue.needs);
            self.key = Some(if inner.role.is_attempt() { inner.role.max(role) } else { role });
        } else if is_code && width <= WIDEST || length == 1 && is_quoted {
            self.key = key;
        } else if inner.has_keys || key.is_some() || is_outside {
            inner.harmless += usize::from(cell.is_some_and(is_given));
            fields.retain(|field| field.role != Role::Unnamed || field.grid.is_ok() || cells >= CELLS / 3);
            inner.fields.append(&mut fields);
        } else if !fields.is_empty() {
            inner.add_fields(fields);
        } else if let Some(cell) = cell {
            inner.add_cell(cell, !is_quoted && value[0].is_ascii_digit(), line);
        } else if 2 * cells > width
            && (is_quoted || width == 9)
            && inner.cells.cells.is_empty()
            && inner.rows.len() < MOST
        {
            let fault = (cells != 9 || width != 9)
                .then(|| plain::fault(&simple, if inner.is_list { CELLS } else { 9 }));
            inner.rows.push(Row { line, ..Row::new(plain::cells(&simple), fault) });
        } else {
            inner.add_cell(TEXT, true, line);
            inner.cells.fault.get_or_insert_with(|| Fault::NotACell(printable(&simple, 20)));
        }
        self.flush(queue);
        length
    }

    /// A list holds neither cells nor many fields for long.
    fn flush(&mut self, queue: &mut Queue) {
        let inner = self.inner();
        if inner.is_list && !inner.has_keys {
            inner.list();
        }
        if inner.fields.len() > MOST {
            queue.answer(&inner.fields.drain(..MOST).collect::<Vec<_>>(), None);
        }
    }

    fn push(&mut self, bracket: Bracket, queue: &mut Queue) {
        // An object holds none without a key, so it has lost its end.
        if self.key.is_none() && bracket.opener == b'{' && self.inner().has_keys || self.open.len() > MOST {
            self.close(None, queue);
        }
        let inherited = if self.inner().has_keys { Role::Unnamed } else { self.inner().role };
        let role = self.key.take().unwrap_or(inherited);
        self.open.push(Bracket { role, ..bracket });
    }

    /// `place` is the line, where that starts in the text, and where the bracket ends in it.
    fn pop(&mut self, closer: u8, place: (Line, usize, usize), queue: &mut Queue) {
        let depth = match closer {
            b']' => Some(self.open.len() - 1)
                .filter(|&inner| self.open[inner].opener != 0 && !self.open[inner].has_keys),
            _ if self.inner().opener == b'[' && !self.inner().is_list => None,
            _ => self.open.iter().rposition(|bracket| bracket.opener == b'{'),
        };
        while depth.is_some_and(|depth| self.open.len() > depth) {
            self.close(Some(place), queue);
        }
    }

    fn close(&mut self, place: Option<(Line, usize, usize)>, queue: &mut Queue) {
        let bracket = self.open.pop().expect("a bracket is open");
        let is_cut_short = place.is_none() && bracket.rows.is_empty() && bracket.cells.cells.len() < 2;
        match bracket.has_keys || bracket.opener == b'{' && is_cut_short && bracket.lead.len() > 1 {
            true => self.close_object(bracket, place, queue),
            false => self.close_array(bracket),
        }
        self.flush(queue);
    }

    fn close_array(&mut self, array: Bracket) {
        let Bracket { role, line, is_list, cells, mut rows, fields, .. } = array;
        let (parent, is_flat) = (self.inner(), rows.is_empty());
        if is_list || !fields.is_empty() {
            return parent.add_fields(fields);
        }
        if is_flat || !cells.cells.is_empty() {
            rows.push(Row { line: line.max(cells.line), ..cells });
        }
        let size = rows.iter().map(|row| row.cells.len()).sum();
        let is_element = parent.opener != 0 && !parent.has_keys;
        if is_element && size < CELLS - 9 && (is_flat || !parent.is_list && !parent.rows.is_empty()) {
            // The cells before it are a row that has lost a bracket.
            parent.rows.extend(Some(take(&mut parent.cells)).filter(|cells| !cells.cells.is_empty()));
            parent.harmless = 0;
            return parent.rows.extend(rows.into_iter().take(MOST.saturating_sub(parent.rows.len())));
        }
        let (line, grid) = match (&rows[..], row::grid(&rows.iter().collect::<Vec<_>>())) {
            ([Row { cells, fault: None, .. }], _) if size == CELLS => {
                (line, cells.first_chunk().map(Grid::from_text).ok_or(Fault::Ragged))
            }
            (_, Ok(grid)) if size == CELLS => (rows[0].line, Ok(grid)),
            (_, Ok(_)) => (line, Err(Fault::Cells(size))),
            (_, Err(_)) if size == 0 => (line, Err(Fault::MissingField)),
            (_, Err((row, fault))) => (row.line, Err(Fault::Part(size, fault.into()))),
        };
        // A few numbers or any words in an array may be something else.
        let has_cells =
            rows.iter().any(|row| has(&row.cells, is_cell) || row.fault == Some(Fault::Scattered));
        let least = if parent.has_keys { 9 } else { 1 + usize::from(is_flat) };
        if grid.is_ok() || role != Role::Unnamed || has_cells && size >= least || is_element && parent.is_list
        {
            parent.add_fields(vec![Field { line, role, grid }]);
        }
    }

    fn close_object(&mut self, mut object: Bracket, place: Option<(Line, usize, usize)>, queue: &mut Queue) {
        let original = place
            .filter(|_| queue.needs.originals && !object.is_list)
            .map(|place| self.original(object.start, place));
        let (line, parent) = (object.line, self.inner());
        if parent.has_keys && object.role != Role::Unnamed {
            return parent.fields.append(&mut object.fields);
        }
        // Beside other records or inside one, a word under a key such as `task` is no lost puzzle.
        if object.is_list || parent.has_keys {
            object.fields.retain(|field| {
                field.grid != Err(Fault::Text) && !(object.is_list && field.role.is_attempt())
            });
        }
        let fault = match &object.fields[..] {
            // `{"value": 5}` may be a cell as well as a lost puzzle.
            [] | [Field { role: Role::VALUE, grid: Err(Fault::MissingField | Fault::Cells(1)), .. }]
                if parent.opener == b'['
                    && place.is_some()
                    && !object.is_list
                    && (object.harmless > 0 || !object.fields.is_empty()) =>
            {
                parent.add_cell(TEXT, object.fields.is_empty(), line);
                return parent.cells.fault = Some(Fault::Scattered);
            }
            [] if object.harmless >= FEWEST_GIVENS => Some(Fault::Scattered),
            [] if place.is_none() && !object.is_list => Some(Fault::Unclosed),
            [] => return,
            _ => None,
        };
        object.fields.extend(fault.map(|fault| Field { line, role: Role::Unnamed, grid: Err(fault) }));
        if !parent.has_keys {
            parent.list();
        }
        // The puzzles before it are answered first.
        for outer in &mut self.open {
            outer.is_list = outer.opener != 0;
            if !outer.has_keys || outer.fields.iter().any(Field::is_open) {
                queue.answer(&take(&mut outer.fields), None);
            }
        }
        queue.answer(&object.fields, original);
    }

    /// The line of an object that has one to itself, or else the object on one line.
    fn original(&self, start: usize, (line, offset, end): (Line, usize, usize)) -> Box<Original> {
        let is_spare = |byte: &u8| b" \t,[]".contains(byte);
        let is_alone = |&start: &usize| {
            line.text[..start].iter().rev().all(is_spare) && line.text[end..].iter().all(is_spare)
        };
        if let Some(start) = start.checked_sub(offset).filter(is_alone) {
            return Box::new(Original { text: line.with_cr(), joint: Joint::Object(start..end) });
        }
        let lines = self.text[start..offset + end].split(|&byte| byte == b'\n');
        let text = lines.map(<[u8]>::trim_ascii).collect::<Vec<_>>().concat();
        Box::new(Original { joint: Joint::Object(0..text.len()), text })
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
