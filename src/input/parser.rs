//! Takes the lines of one file through the rules, judging each in the light of those before it.

use std::mem::take;

use super::bracketed::{self, Brackets};
use super::characters::{bare, count, has, is_blank, is_cell, is_given, is_stroke, simplify, solid_grid};
use super::delimited::{self, Header, closing_quote, open_quote, split};
use super::fault::Fault;
use super::layout::{FEWEST_GIVENS, Layout, WIDEST_ROW};
use super::lines::Line;
use super::list::List;
use super::plain::{self, is_number, runs, words};
use super::queue::{Queue, ReadText};
use super::record::{Attempt, Content, Joint, Needs, Original, Record};
use super::roles::{Field, Role};
use super::rows::{self, Doubt, Piece, Row, Rows};
use crate::grid::{CELLS, Grid};

/// A line that is kept for later.
#[derive(Default)]
struct Kept {
    number: u64,
    text: Vec<u8>,
    ends_in_crlf: bool,
}

impl Kept {
    fn new(line: Line) -> Self {
        Self { number: line.number, text: line.text.to_vec(), ends_in_crlf: line.ends_in_crlf }
    }

    fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text, ends_in_crlf: self.ends_in_crlf }
    }
}

pub struct Parser {
    pub queue: Queue,
    pub has_text: bool,
    is_typed: bool,
    rows: Rows,
    brackets: Brackets,
    fields: Vec<Field>,
    /// A record whose quoted field has not ended yet, and its delimiter.
    quoted: Option<(Kept, u8)>,
    header: Option<Header>,
    /// The header's line, until a record bears it out.
    header_line: Option<Kept>,
    /// Set while the lines are a list of puzzles.
    list: Option<List>,
    /// The last line that was skipped. If a list comes next, it may have been its first.
    skipped: Option<Kept>,
    is_under_title: bool,
    /// What the last title says of the next grid.
    label: Role,
    /// The length of the last number that was a title, and how many have come since a record.
    numbering: (usize, u64, u8),
    /// The givens in the titles since the last record that stand alone between tags.
    tagged: usize,
}

impl Parser {
    pub fn new(needs: Needs, is_typed: bool) -> Self {
        Self::with(needs, is_typed, |text| read_text(text, |text| read_text(text, |_| Vec::new())))
    }

    fn with(needs: Needs, is_typed: bool, read_text: ReadText) -> Self {
        Self {
            queue: Queue::new(needs, read_text),
            has_text: false,
            is_typed,
            rows: Rows::default(),
            brackets: Brackets::default(),
            fields: Vec::new(),
            quoted: None,
            header: None,
            header_line: None,
            list: None,
            skipped: None,
            is_under_title: false,
            label: Role::Unnamed,
            numbering: (0, 0, 0),
            tagged: 0,
        }
    }

    /// Whether a line of 81 cells would be a puzzle, and change nothing else.
    pub fn is_in_bare_list(&self) -> bool {
        let Needs { originals, attempts, .. } = self.queue.needs;
        self.list.as_ref().is_some_and(List::is_bare)
            && !(originals || attempts || self.brackets.is_open())
            && self.rows.is_empty()
            && self.quoted.is_none()
            && self.queue.entries.is_empty()
    }

    pub fn line(&mut self, line: Line) {
        if let Some((mut record, delimiter)) = self.quoted.take() {
            let is_whole = |field: &[u8]| solid_grid(bare(field)).is_some();
            let starts_anew = split(line.text, delimiter).any(|field| {
                field.starts_with(b"\"")
                    && field.len() > 2
                    && field[1] != b'"'
                    && !line.text.starts_with(&[b'"', delimiter])
            }) && closing_quote(line.text, delimiter).is_none()
                || !line.text.contains(&b'"')
                    && line.text.contains(&delimiter)
                    && split(line.text, delimiter).any(is_whole);
            if !starts_anew {
                record.text.extend([&b"\r\n"[usize::from(!record.ends_in_crlf)..], line.text].concat());
                record.ends_in_crlf = line.ends_in_crlf;
                if closing_quote(line.text, delimiter).is_none() || open_quote(&record.text).is_some() {
                    self.quoted = Some((record, delimiter));
                    return;
                }
            }
            self.record(record.line());
            if !starts_anew {
                return;
            }
        }
        let may_be_grid = |inside: &[u8]| {
            inside.first().is_some_and(|&first| is_cell(first)) && count(inside, is_cell) == 9
        };
        let is_json =
            self.brackets.is_open() || matches!(line.text.trim_ascii_start(), [b'{' | b'[' | b'#', ..]);
        match open_quote(line.text).filter(|_| !is_json) {
            Some((delimiter, inside))
                if may_be_grid(inside)
                    || self.header.as_ref().is_some_and(|header| header.delimiter == delimiter) =>
            {
                self.quoted = Some((Kept::new(line), delimiter));
            }
            _ => self.record(line),
        }
    }

    /// A line, or the lines of a quoted record. If it makes one record, that has it as its text.
    fn record(&mut self, line: Line) {
        let before = self.queue.entries.len();
        let delimiter = self.shape(line);
        let mut own = self
            .queue
            .entries
            .range_mut(before..)
            .map(|entry| &mut entry.record)
            .filter(|record| record.line == line.number && record.is_answered());
        if self.queue.needs.originals
            && let (Some(record), None) = (own.next(), own.next())
        {
            record.original.get_or_insert_with(|| original(line, delimiter));
        }
    }

    /// Rule 2. Returns the line's delimiter.
    fn shape(&mut self, line: Line) -> u8 {
        let text = simplify(line.text);
        let without_colour = if line.text.contains(&0x1b) { Line { text: &text, ..line } } else { line };
        let is_bracketed = |is_first| {
            is_first == matches!(text.trim_ascii_start(), [b'{' | b'[', ..]) && bracketed::opens(&text)
        };
        if self.brackets.go_on(without_colour.text, &mut self.queue) {
            self.brackets.feed(without_colour, &mut self.queue);
        } else if let Some(comment) = text.trim_ascii_start().strip_prefix(b"#") {
            // No comment is 80 cells with no space before them.
            match words(comment).next().filter(|word| word.span == (0..CELLS - 1) && word.is_remains(comment))
            {
                Some(_) => self.grid(line, Err(plain::fault(&text, CELLS))),
                None => self.skip(line, rows::COMMENT),
            }
        } else if is_bracketed(true) {
            self.open_brackets(without_colour);
        } else if let Some(delimiter) = self.columns(line) {
            return delimiter;
        } else if is_bracketed(false) {
            self.open_brackets(without_colour);
            return if text.starts_with(b"\"")
                || has(&text[..text.len().min(40)], |byte| byte == b'"')
                    && text.windows(3).any(|gap| gap == b",\"[")
            {
                b','
            } else {
                b'\t'
            };
        } else if !self.list_line(line, without_comment(&text)) {
            self.other_line(line, without_comment(&text));
        }
        self.delimiter()
    }

    fn delimiter(&self) -> u8 {
        if self.queue.needs.originals { self.list.as_ref().map_or(b'\t', List::delimiter) } else { b'\t' }
    }

    fn open_brackets(&mut self, line: Line) {
        self.end_rows();
        (self.list, self.has_text) = (None, true);
        self.brackets.key = Some(take(&mut self.label)).filter(|label| label.is_attempt());
        self.brackets.feed(line, &mut self.queue);
    }

    /// A line with the columns of the header, whose names say which is the puzzle.
    fn columns(&mut self, line: Line) -> Option<u8> {
        let header = self.header.as_ref().filter(|header| header.width > 1)?;
        let texts: Vec<&[u8]> = split(line.text, header.delimiter).take(header.width + 2).collect();
        if texts.len() != header.width && (texts.len() != header.width + 1 || !texts[header.width].is_empty())
        {
            return None;
        }
        self.fields.clear();
        let mut puzzle = None;
        for (range, role) in &header.columns {
            match &texts[range.clone()] {
                [text] => {
                    self.queue.read_field(&delimited::unquote(text), line.number, *role, &mut self.fields)
                }
                cells => {
                    self.fields.push(Field { line: line.number, role: *role, grid: delimited::grid(cells) })
                }
            }
            let is_open = |field: &Field| field.grid.as_ref().is_ok_and(|grid| !grid.is_complete());
            let offset = |index: usize| texts[..index].iter().map(|text| text.len() + 1).sum::<usize>();
            puzzle = puzzle.or_else(|| {
                self.fields.iter().any(is_open).then(|| offset(range.start)..offset(range.end) - 1)
            });
        }
        if !self.fields.iter().any(|field| field.grid.is_ok()) {
            let is_name = |text: &&[u8]| Role::named(text, &self.queue.needs) != Role::Unnamed;
            let is_other = match Layout::of(&simplify(line.text)) {
                Layout::Row(row) if !row.is_damaged() => {
                    self.header_line.is_some() || !has(&row.cells, is_cell)
                }
                layout => matches!(layout, Layout::Gap) && !has(line.text, |byte| byte == b'.'),
            };
            if is_other
                || !header.names_grids
                || texts.iter().any(is_name) && !has(line.text, |byte| byte.is_ascii_digit())
            {
                return None;
            }
        }
        let delimiter = header.delimiter;
        self.skipped = None;
        self.start_record(true);
        if let Some(puzzle) = puzzle {
            self.list.get_or_insert_default().learn(line.text, puzzle);
        }
        self.queue.answer(&self.fields, None);
        Some(delimiter)
    }

    /// A line in which 81 cells stand together. Returns whether it is one.
    fn list_line(&mut self, line: Line, text: &[u8]) -> bool {
        self.fields.clear();
        let (mut puzzle, mut end) = (None::<(std::ops::Range<usize>, bool)>, 0);
        for run in runs(text).filter(|run| run.len() >= 9) {
            let (role, grid) = (self.role_before(&text[end..run.span.start]), run.grid(text));
            match grid {
                Some(grid) if puzzle.as_ref().is_none_or(|&(_, is_full)| is_full && !grid.is_complete()) => {
                    puzzle = Some((run.span.clone(), grid.is_complete()))
                }
                None if !run.is_remains(text) => continue,
                // One odd character does not make two puzzles of one.
                None if run.span.start == end + 1
                    && self.fields.last().is_some_and(|last| last.grid.is_err())
                    && !b",;\t".contains(&text[end]) =>
                {
                    end = run.span.end;
                    continue;
                }
                _ => {}
            }
            let is_scrap =
                grid.is_none() && (run.cells < CELLS / 3 || 3 * count(run.text(text), is_blank) <= run.cells);
            let role = if role == Role::Unnamed && is_scrap { Role::Scrap } else { role };
            self.fields.push(Field { line: line.number, role, grid: grid.ok_or_else(|| run.fault(text)) });
            end = run.span.end;
        }
        let Some((span, is_full)) = puzzle else { return false };
        let mut before = text[..span.start].split(|byte| b",;".contains(byte)).rev().skip(1).map(bare);
        let is_lost = |field: &[u8]| count(field, is_cell) == field.len() && !is_number(field, 13);
        if is_full
            && self.fields.len() == 1
            && (before.any(is_lost)
                || plain::has_exponent(text)
                || self.list.as_ref().is_some_and(|list| list.lacks_field(text, Some(span.start))))
        {
            let fault = if plain::has_exponent(text) { Fault::Spreadsheet } else { Fault::MissingField };
            self.grid(line, Err(fault));
            return true;
        }
        if let Some(fault) =
            plain::status(bare(&text[end..])).or((text[end..] == *b",").then_some(Fault::MissingField))
            && self.queue.needs.attempts
            && !is_full
        {
            self.fields.push(Field { line: line.number, role: Role::Scrap, grid: Err(fault) });
        }
        let label = take(&mut self.label);
        match &mut self.fields[..] {
            [field] if label.is_attempt() || field.role.is_attempt() => field.role = field.role.max(label),
            _ => self.list.get_or_insert_default().learn(text, span),
        }
        self.start_record(self.header.as_ref().is_some_and(|header| header.width == 1));
        self.queue.answer(&self.fields, None);
        true
    }

    /// What the text before a grid calls it: `puzzle="`, `<solution>`, `Your answer: `.
    fn role_before(&self, text: &[u8]) -> Role {
        let name = has(text, |byte| byte.is_ascii_alphabetic()).then(|| words(text).last()).flatten();
        let Some(name) = name else { return Role::Unnamed };
        match Role::named(name.text(text), &self.queue.needs) {
            role if role != Role::Unnamed && has(&text[name.span.end..], |byte| b":=>".contains(&byte)) => {
                role
            }
            _ => Role::labelled(text, &self.queue.needs),
        }
    }

    /// Rule 4, for a line with no whole grid.
    fn other_line(&mut self, line: Line, text: &[u8]) {
        let label = Role::labelled(
            text.split(|&byte| byte == b'.' || is_given(byte)).next().unwrap_or(text),
            &self.queue.needs,
        );
        let in_list =
            |list: &List| label == Role::Unnamed && (list.is_cut(text) || list.lacks_field(text, None));
        let is_cut = self.list.as_ref().is_some_and(in_list);
        match Layout::of(text) {
            Layout::Grid(grid) => {
                self.label = self.label.max(label);
                if grid.is_ok() {
                    self.list.get_or_insert_default().learn(text, 0..text.len());
                }
                self.grid(line, grid);
            }
            Layout::Row(row) if row.doubt == Doubt::Decoration && label.is_attempt() => {
                self.title(line, text, label)
            }
            Layout::Row(row) if row.doubt == Doubt::Number && self.is_numbering(text.trim_ascii()) => {
                self.title(line, text, self.label)
            }
            Layout::Row(mut row) => {
                if row.doubt != Doubt::Number && (is_cut || self.list.is_some() && row.is_damaged()) {
                    row.doubt = Doubt::Cut;
                }
                self.label = self.label.max(label);
                self.row(line, row);
            }
            Layout::Gap | Layout::Title
                if is_cut
                    && !Header::new(text, &self.queue.needs).is_some_and(|header| header.names_grids) =>
            {
                self.cut(line, text)
            }
            Layout::Gap => self.skip(line, rows::GAP),
            Layout::Title => self.title(line, text, label),
        }
    }

    /// A line of a list that has few cells or none. 81 dashes are the empty grid.
    fn cut(&mut self, line: Line, text: &[u8]) {
        let cells = words(text).filter(|word| word.strays == 0).last().map_or(0, |word| word.cells);
        let fault = if text.trim_ascii().len() == cells { Fault::Cells(cells) } else { Fault::MissingField };
        match cells {
            CELLS => self.grid(line, Ok(Grid::EMPTY)),
            _ => self.row(line, Row { doubt: Doubt::Cut, ..Row::damaged(cells.min(WIDEST_ROW), fault) }),
        }
    }

    /// Whether a number is a title: it opens the file, or earlier puzzles had numbers like it.
    fn is_numbering(&mut self, number: &[u8]) -> bool {
        let (length, answered, in_row) = self.numbering;
        let is_first = self.queue.answered == 0
            && self.rows.is_empty()
            && (number[0] != b'0'
                || number.trim_ascii().iter().rev().skip(1).all(|&digit| digit == b'0')
                    && number.ends_with(b"1")
                || number == b"0");
        let in_row = if answered == self.queue.answered && self.rows.is_empty() { in_row + 1 } else { 1 };
        let is_alike = length > 0
            && (number.len() == length
                || number.len() == length + 1 && number[0] == b'1' && number[1] == b'0');
        let is_title = in_row <= 2 && (is_first || is_alike && !self.rows.is_mid_grid());
        self.numbering = (if is_title { number.len() } else { length }, self.queue.answered, in_row.min(3));
        is_title
    }

    fn title(&mut self, line: Line, text: &[u8], label: Role) {
        self.is_under_title = false;
        self.skip(line, rows::TITLE);
        (self.list, self.has_text, self.is_under_title, self.label) = (None, true, true, label);
        if has(text, |byte| delimited::DELIMITERS.contains(&byte))
            || Role::named(text, &self.queue.needs).is_puzzle() && !text.contains(&b':')
        {
            (self.header, self.header_line) = (Header::new(text, &self.queue.needs), Some(Kept::new(line)));
        }
        let tagged =
            text.windows(3).filter(|tag| matches!(tag, [b'>', digit, b'<'] if is_given(*digit))).count();
        if (self.tagged..self.tagged + tagged).contains(&(FEWEST_GIVENS - 1)) {
            self.end_rows();
            self.queue.reject(line.number, Fault::Scattered);
        }
        self.tagged += tagged;
    }

    fn skip(&mut self, line: Line, gap: usize) {
        let pieces = self.rows.part(gap);
        self.pieces(pieces);
        self.queue.skipped += 1;
        if line.text.len() >= CELLS && line.text.windows(3).any(|bytes| bytes == "\u{fffd}".as_bytes()) {
            self.end_rows();
            self.queue.reject(line.number, Fault::Undecodable);
        } else if !line.text.is_empty() && gap != rows::COMMENT {
            self.skipped = Some(Kept::new(line))
                .filter(|_| !self.is_under_title && self.list.is_none() && self.rows.is_empty());
        }
    }

    fn row(&mut self, line: Line, mut row: Row) {
        (row.line, row.role) = (line.number, take(&mut self.label));
        row.original = self.queue.needs.originals.then(|| original(line, self.delimiter()));
        let is_sure = row.doubt != Doubt::Decoration
            && (row.doubt != Doubt::Number || row.cells.len() > 4 || self.rows.is_mid_grid());
        if self.is_typed
            && row.is_damaged()
            && is_sure
            && row.doubt != Doubt::Cut
            && !self.rows.has_reported()
        {
            self.queue.reject(line.number, Fault::Typed(row.fault.clone().unwrap_or(Fault::Ragged).into()));
            row.doubt = Doubt::Reported;
        }
        if !row.is_damaged() {
            self.list = None;
        }
        (self.has_text, self.is_under_title, self.skipped, self.tagged) = (true, false, None, 0);
        let pieces = self.rows.push(row);
        self.pieces(pieces);
    }

    fn grid(&mut self, line: Line, grid: Result<Grid, Fault>) {
        let role = take(&mut self.label);
        self.start_record(false);
        self.queue.answer(&[Field { line: line.number, role, grid }], None);
    }

    /// A record on one line ends the rows before it, and shows what the lines just above were.
    fn start_record(&mut self, has_header: bool) {
        if let Some(first) = self.skipped.take()
            && self.list.as_ref().is_some_and(|list| list.is_cut(&first.text))
            && !(is_number(first.text.trim_ascii(), 8) || self.numbering.0 == first.text.len())
        {
            self.queue.skipped = self.queue.skipped.saturating_sub(1);
            self.cut(first.line(), &first.text);
        }
        self.end_rows();
        if has_header
            && let (Some(header), Some(line)) = (&self.header, self.header_line.take())
            && self.queue.needs.originals
        {
            let original = Some(original(line.line(), header.delimiter));
            self.queue.add(Record { line: line.number, content: Content::Header, original });
        }
        (self.is_under_title, self.tagged, self.label) = (false, 0, Role::Unnamed);
    }

    fn pieces(&mut self, pieces: Vec<Piece>) {
        self.queue.skipped += take(&mut self.rows.skipped);
        pieces.into_iter().for_each(|(field, original)| self.queue.answer(&[field], original));
    }

    fn end_rows(&mut self) {
        if !self.rows.is_empty() {
            let pieces = self.rows.end();
            self.pieces(pieces);
        }
    }

    /// Whether a record would be complete if no more lines came.
    pub fn may_end(&self) -> bool {
        self.queue.is_holding && self.rows.is_empty() && !self.label.is_attempt() && !self.brackets.is_open()
            || self.rows.may_end(self.is_typed)
            || self.lone_rule().is_some()
    }

    /// 81 dashes are the empty grid if the file has nothing else.
    fn lone_rule(&self) -> Option<u64> {
        let is_grid = |text: &[u8]| text.len() == CELLS && text.iter().all(|&byte| is_stroke(byte));
        self.skipped
            .as_ref()
            .filter(|line| self.queue.answered == 0 && is_grid(line.text.trim_ascii()))
            .map(|line| line.number)
    }

    /// Answers what waits for the next line.
    pub fn pause(&mut self) {
        if let Some(line) = self.lone_rule() {
            self.queue.answer(&[Field { line, role: Role::Unnamed, grid: Ok(Grid::EMPTY) }], None);
        }
        self.end_rows();
        self.queue.is_holding = false;
    }

    pub fn end(&mut self) {
        if let Some((record, _)) = self.quoted.take() {
            self.record(record.line());
        }
        self.brackets.cut(0, &mut self.queue);
        self.pause();
    }
}

fn original(line: Line, delimiter: u8) -> Box<Original> {
    Box::new(Original { text: line.with_cr(), joint: Joint::Delimiter(delimiter) })
}

/// A `#` after a row or a puzzle starts a comment, unless it stands in quotes.
fn without_comment(line: &[u8]) -> &[u8] {
    if !has(line, |byte| byte == b'#') {
        return line;
    }
    let starts = (1..line.len()).filter(|&at| line[at] == b'#' && line[at - 1].is_ascii_whitespace());
    let is_whole = |text: &&[u8]| {
        let cells: usize = words(text).filter(|word| word.strays == 0).map(|word| word.cells).sum();
        (cells == 9 || cells >= CELLS) && count(text, |byte| byte == b'"').is_multiple_of(2)
    };
    starts.take(3).map(|at| &line[..at]).find(is_whole).unwrap_or(line)
}

/// The grids in the text of a field, which is read as a file would be.
fn read_text(text: &[u8], read_inner: ReadText) -> Vec<Result<Grid, Fault>> {
    let mut parser = Parser::with(Needs { attempts: true, ..Needs::default() }, false, read_inner);
    for text in text.split(|&byte| byte == b'\n') {
        parser.line(Line { number: 1, text: text.trim_ascii_end(), ends_in_crlf: false });
    }
    parser.end();
    let mut grids = Vec::new();
    for entry in parser.queue.entries {
        match entry.record.content {
            Content::Puzzle => grids.push(Ok(entry.puzzle)),
            Content::Malformed(fault) => grids.push(Err(*fault)),
            Content::Header | Content::Notice(_) => {}
        }
        if let Some(Attempt::Grid(attempt)) = entry.attempt.as_deref() {
            grids.push(Ok(*attempt));
        }
    }
    grids
}
