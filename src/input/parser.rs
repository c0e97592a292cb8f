//! Takes the lines of one file through the rules, judging each in the light of those before it.

use std::mem::take;

use super::bracketed::{self, Brackets};
use super::characters::{count, has, is_cell, is_given, is_stroke, is_void, simplify};
use super::delimited::{self, Header, Quotes};
use super::fault::Fault;
use super::layout::{FEWEST_GIVENS, Layout};
use super::lines::{KeptLine, Line};
use super::list::{self, List};
use super::plain::{self, words};
use super::queue::{Queue, ReadText};
use super::record::{Content, Needs, Record};
use super::roles::{Field, Role};
use super::row::{Doubt, Row, TEXT};
use super::rows::{self, Rows};
use crate::grid::{CELLS, Grid};

#[derive(Default)]
pub struct Parser {
    pub queue: Queue,
    pub has_text: bool,
    is_typed: bool,
    rows: Rows,
    brackets: Brackets,
    quotes: Quotes,
    fields: Vec<Field>,
    header: Option<Header>,
    /// Set while the lines are a list of puzzles.
    list: Option<List>,
    above: Above,
    /// The length of the last number that was a title.
    numbering: usize,
}

/// What the skipped lines since the last record say of the next.
#[derive(Default)]
struct Above {
    label: Role,
    /// The first of them. If a list follows, it may have been a line of that.
    first: Option<KeptLine>,
    lines: usize,
    /// Givens that stand alone on a line or between tags.
    givens: usize,
    /// The last row is a number that may be the length of a list.
    is_count: bool,
}

impl Parser {
    pub fn new(needs: Needs, is_typed: bool) -> Self {
        let read_text = |text: &[u8]| read_text(text, |text| read_text(text, |_| Vec::new()));
        Self { queue: Queue::new(needs, read_text), is_typed, ..Self::default() }
    }

    /// Whether a line of 81 cells would be a puzzle, and change nothing else.
    pub fn is_in_bare_list(&self) -> bool {
        let is_pending = self.brackets.is_open()
            || self.quotes.is_open()
            || !self.rows.is_empty()
            || !self.queue.entries.is_empty();
        let Needs { originals, attempts, .. } = self.queue.needs;
        self.list.as_ref().is_some_and(List::is_bare)
            && !(is_pending || originals || attempts)
            && self.above.lines == 0
    }

    pub fn line(&mut self, line: Line) {
        let header = self.header.as_ref().filter(|header| header.names_grids || header.line.is_none());
        let delimiter = header.map(|header| header.delimiter);
        let (record, is_taken) =
            if self.brackets.is_open() { (None, false) } else { self.quotes.join(line, delimiter) };
        record.iter().for_each(|record| self.record(record.line()));
        if !is_taken {
            self.record(line);
        }
    }

    /// A line, or the lines of a quoted record. If it makes one record, that has it as its text.
    fn record(&mut self, line: Line) {
        let before = self.queue.entries.len();
        let delimiter = self.shape(line);
        self.take_rows();
        if self.queue.needs.originals {
            let records = self.queue.entries.range_mut(before..).map(|entry| &mut entry.record);
            let mut own = records.filter(|record| record.line == line.number && record.is_answered());
            if let (Some(record), None) = (own.next(), own.next()) {
                let delimiter = delimiter.or(self.list.as_ref().map(List::delimiter));
                record.original.get_or_insert_with(|| line.original(delimiter.unwrap_or(b'\t')));
            }
        }
    }

    /// Rule 2. Returns the line's delimiter, if a header or its quotes show it.
    fn shape(&mut self, line: Line) -> Option<u8> {
        let text = simplify(line.text);
        let uncoloured =
            if has(line.text, |byte| byte == 0x1b) { Line { text: &text, ..line } } else { line };
        let first = text.trim_ascii_start().first().copied();
        if self.brackets.goes_on(uncoloured.text, &mut self.queue) {
            self.brackets.feed(uncoloured, &mut self.queue);
            return None;
        }
        if is_comment(&text) {
            self.skip(line, rows::COMMENT);
        } else if !matches!(first, Some(b'{' | b'[')) && self.columns(line) {
            return self.header.as_ref().map(|header| header.delimiter);
        } else if bracketed::opens(&text) {
            self.brackets.key = Some(self.start_record()).filter(|label| label.is_attempt());
            self.list = None;
            if self.queue.debris > 0 && text.windows(2).any(|start| start == b"[[" || start == b"{\"") {
                self.queue.debris = 0;
            }
            self.brackets.feed(uncoloured, &mut self.queue);
            let is_quoted = |gap: &[u8]| gap == b",\"[" || gap == b"]\",";
            return (self.queue.needs.originals && text.windows(3).any(is_quoted)).then_some(b',');
        } else {
            let text = plain::without_comment(&text);
            if text.len() < CELLS || !self.list_line(line, text) {
                self.other_line(line, text);
            }
        }
        None
    }

    /// A line with the columns of the header, whose names say which is the puzzle.
    fn columns(&mut self, line: Line) -> bool {
        let Some(header) = self.header.as_ref().filter(|header| header.width > 1) else { return false };
        self.fields.clear();
        let Some(puzzle) = header.read(line, &self.queue, &mut self.fields) else { return false };
        if puzzle.is_empty() {
            let is_other = match Layout::of(&simplify(line.text)) {
                Layout::Row(row) if !row.is_damaged() => header.line.is_some() || !has(&row.cells, is_cell),
                Layout::Gap => true,
                Layout::Grid(Ok(_)) if is_void(line.text) => true,
                _ => Header::new(line, &self.queue.needs)
                    .is_some_and(|again| again.names_grids && !has(line.text, is_given)),
            };
            if is_other || !header.names_grids {
                return false;
            }
        } else {
            self.list.get_or_insert_default().learn(line.text, puzzle);
        }
        self.above.first = None;
        self.start_record();
        self.confirm_header();
        self.queue.answer(&self.fields, None);
        true
    }

    fn confirm_header(&mut self) {
        if let Some(Header { line, delimiter, .. }) = &mut self.header
            && let Some(line) = line.take().filter(|_| self.queue.needs.originals)
        {
            let original = Some(line.line().original(*delimiter));
            self.queue.add(Record { line: line.line().number, content: Content::Header, original });
        }
    }

    /// A line in which 81 cells stand together.
    fn list_line(&mut self, line: Line, text: &[u8]) -> bool {
        self.fields.clear();
        let Some(puzzle) = list::read(text, line.number, &self.queue.needs, &mut self.fields) else {
            return false;
        };
        let is_misplaced = |list: &List| list.lacks_field(text, Some(puzzle.start));
        match &mut self.fields[..] {
            [field] if field.role.is_attempt() => {}
            [field] if field.role == Role::Unnamed && self.above.label.is_attempt() => {
                field.role = self.above.label
            }
            [field] if !field.is_open() && self.list.as_ref().is_some_and(is_misplaced) => {
                field.grid = Err(Fault::MissingField)
            }
            _ => self.list.get_or_insert_default().learn(text, puzzle),
        }
        self.start_record();
        if self.header.as_ref().is_some_and(|header| header.width == 1) {
            self.confirm_header();
        }
        self.queue.answer(&self.fields, None);
        true
    }

    /// Rule 4, for a line with no whole grid.
    fn other_line(&mut self, line: Line, text: &[u8]) {
        let start = text.split(|&byte| byte == b'.' || is_given(byte)).next().unwrap_or(text);
        let label = Role::labelled(start, &self.queue.needs);
        let is_cut = |list: &List| !label.is_attempt() && (list.is_cut(text) || list.lacks_field(text, None));
        let is_cut = self.list.as_ref().is_some_and(is_cut);
        let is_header = || Header::new(line, &self.queue.needs).is_some_and(|header| header.names_grids);
        match Layout::of(text) {
            Layout::Grid(Ok(_))
                if is_void(text) && !self.list.as_ref().is_some_and(|list| list.has_blanks_like(text)) =>
            {
                self.skip(line, rows::GAP)
            }
            Layout::Grid(grid) => {
                if grid.is_ok() {
                    self.list.get_or_insert_default().learn(text, 0..text.len());
                }
                let role = self.start_record().max(label);
                self.queue.answer(&[Field { line: line.number, role, grid }], None);
            }
            Layout::Row(row) if row.doubt == Doubt::Number && self.is_numbering(text.trim_ascii()) => {
                self.numbering = text.trim_ascii().len();
                self.title(line, text, self.above.label);
            }
            Layout::Row(row) if row.doubt == Doubt::Decoration && label.is_attempt() => {
                self.title(line, text, label)
            }
            Layout::Row(row) => {
                let is_cut =
                    row.doubt != Doubt::Number && (is_cut || self.list.is_some() && row.is_damaged());
                self.row(
                    line,
                    Row { doubt: if is_cut { Doubt::Cut } else { row.doubt }, role: label, ..row },
                );
            }
            Layout::Gap | Layout::Title if is_cut && !is_header() => self.cut_line(line),
            Layout::Gap => self.skip(line, rows::GAP),
            Layout::Title => self.title(line, text, label),
        }
    }

    /// A line of a list that has few cells or none. 81 dashes are the empty grid.
    fn cut_line(&mut self, line: Line) {
        let cells = count(line.text, is_cell);
        if is_void_grid(line.text) {
            self.end_rows();
            return self
                .queue
                .answer(&[Field { line: line.number, role: Role::Unnamed, grid: Ok(Grid::EMPTY) }], None);
        }
        let fault =
            if cells == line.text.trim_ascii().len() { Fault::Cells(cells) } else { Fault::MissingField };
        self.row(line, Row::damaged(cells, fault, Doubt::Cut));
    }

    /// Whether a number is a title: it opens the file, or earlier puzzles had numbers like it.
    fn is_numbering(&self, number: &[u8]) -> bool {
        let is_count = number[0] != b'0'
            || number.len() == 1
            || number.strip_suffix(b"1").is_some_and(|zeros| !has(zeros, is_given));
        let is_alike =
            number.len() == self.numbering || number.len() == self.numbering + 1 && number.starts_with(b"10");
        self.queue.answered == 0 && self.rows.is_empty() && is_count || is_alike && !self.rows.is_mid_grid()
    }

    fn title(&mut self, line: Line, text: &[u8], label: Role) {
        self.list = None;
        self.skip(line, rows::TITLE);
        (self.has_text, self.above.label) = (true, label);
        if has(text, |byte| delimited::DELIMITERS.contains(&byte))
            || Role::named(text, &self.queue.needs).is_puzzle() && !text.contains(&b':')
        {
            self.header = Header::new(line, &self.queue.needs);
        }
        let tagged =
            text.windows(3).filter(|tag| matches!(tag, [b'>', digit, b'<'] if is_given(*digit))).count();
        let before = self.above.givens;
        self.above.givens += tagged + usize::from(matches!(text.trim_ascii(), [digit] if is_given(*digit)));
        if (before + 1..=self.above.givens).contains(&FEWEST_GIVENS) {
            self.end_rows();
            self.queue.reject(line.number, if tagged > 0 { Fault::Scattered } else { Fault::Column });
        }
    }

    fn skip(&mut self, line: Line, gap: usize) {
        self.rows.part(gap);
        self.queue.skipped += 1;
        if line.text.len() >= CELLS && line.text.windows(3).any(|bytes| bytes == "\u{fffd}".as_bytes()) {
            self.end_rows();
            self.queue.reject(line.number, Fault::Undecodable);
        } else if gap != rows::COMMENT && !line.text.trim_ascii().is_empty() {
            self.above.lines += 1;
            let is_first =
                self.above.lines == 1 && self.list.is_none() && self.rows.is_empty() && self.numbering == 0;
            self.above.first = is_first.then(|| line.keep());
        }
    }

    fn row(&mut self, line: Line, mut row: Row) {
        (row.line, row.role) = (line.number, take(&mut self.above).label.max(row.role));
        if self.queue.needs.originals {
            row.original = Some(line.original(self.list.as_ref().map_or(b'\t', List::delimiter)));
        }
        let is_mistyped = row.doubt == Doubt::None
            || row.doubt == Doubt::Number && (row.cells.len() > 4 || self.rows.is_mid_grid());
        if self.is_typed && row.is_damaged() && is_mistyped && !self.rows.has_reported() {
            self.queue.reject(line.number, Fault::Typed(row.fault.clone().unwrap_or(Fault::Ragged).into()));
            row.doubt = Doubt::Reported;
        }
        self.above.is_count = row.doubt == Doubt::Number
            && self.list.is_none()
            && !self.rows.is_mid_grid()
            && (self.queue.answered > 0 || !self.rows.is_empty());
        self.list.take_if(|_| !row.is_damaged());
        self.has_text = true;
        self.rows.push(row);
    }

    /// A record ends the rows before it, and shows what the line above was. Returns its label.
    fn start_record(&mut self) -> Role {
        let Above { label, first, is_count, .. } = take(&mut self.above);
        if is_count && self.list.is_some() {
            self.rows.skip_last();
        }
        if let Some(first) =
            first.filter(|first| self.list.as_ref().is_some_and(|list| list.is_cut(first.line().text)))
        {
            self.cut_line(first.line());
        }
        self.end_rows();
        self.has_text = true;
        label
    }

    /// Passes on the grids that rows have made.
    fn take_rows(&mut self) {
        self.queue.skipped += take(&mut self.rows.skipped);
        self.rows.found.drain(..).for_each(|(field, original)| self.queue.answer(&[field], original));
    }

    fn end_rows(&mut self) {
        self.rows.end();
        self.take_rows();
    }

    /// Whether a record would be complete if no more lines came.
    pub fn may_end(&self) -> bool {
        let is_attempt_coming =
            self.above.label.is_attempt() || self.brackets.is_open() || !self.rows.is_empty();
        self.queue.is_holding && !is_attempt_coming
            || self.rows.may_end(self.is_typed)
            || self.has_only_void_grid()
    }

    fn has_only_void_grid(&self) -> bool {
        self.queue.answered == 0
            && self.above.first.as_ref().is_some_and(|first| is_void_grid(first.line().text))
    }

    /// Answers what waits for the next line.
    pub fn pause(&mut self) {
        if self.has_only_void_grid() {
            take(&mut self.above).first.iter().for_each(|first| self.cut_line(first.line()));
        }
        self.end_rows();
        self.queue.is_holding = false;
    }

    pub fn end(&mut self) {
        self.quotes.end().iter().for_each(|record| self.record(record.line()));
        self.brackets.cut(1, &mut self.queue);
        self.pause();
    }
}

/// A `#` that stands for one cell, of a puzzle or of a sheet's row as in `#N/A`, starts no comment.
fn is_comment(line: &[u8]) -> bool {
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"#") else { return false };
    let is_puzzle = words(rest)
        .next()
        .is_some_and(|word| word.span.start == 0 && word.cells == CELLS - 1 && word.is_remains(rest));
    let is_row = rest.iter().take(3).all(|&byte| byte.is_ascii_uppercase() || byte == b'/')
        && delimited::sheet_cells(line).is_some_and(|(cells, _)| count(&cells, |cell| cell == TEXT) == 1);
    !is_puzzle && !is_row
}

/// 81 strokes, or 81 empty cells of a sheet.
fn is_void_grid(line: &[u8]) -> bool {
    line.trim_ascii().len() == CELLS && count(line, is_stroke) == CELLS
        || is_void(line) && matches!(Layout::of(line), Layout::Grid(Ok(_)))
}

/// The grids in the text of a field, which is read as a file would be.
fn read_text(text: &[u8], read_inner: ReadText) -> Vec<Result<Grid, Fault>> {
    let queue = Queue::new(Needs { attempts: true, ..Needs::default() }, read_inner);
    let mut parser = Parser { queue, ..Parser::default() };
    for text in text.split(|&byte| byte == b'\n') {
        parser.line(Line { number: 1, text: text.trim_ascii_end(), ends_in_crlf: false });
    }
    parser.end();
    parser.queue.into_grids()
}
