//! Plain text, the only format that is guessed at: lines with a grid, rows of nine, and the titles
//! and labels between them. Each line is judged in the light of those before it.

mod layout;
pub mod list;
pub mod plain;
mod row;
mod rows;
pub mod sheet;
pub mod words;
mod wrapped;

use std::mem::{replace, take};

use memchr::memmem;

use super::block::{Block, Blocks, Source};
use super::characters::{bare, has, is_given, is_void, simplify, whole_cell};
use super::fault::Fault;
use super::field::Field;
use super::record::{Needs, Shape};
use super::roles::Role;
use super::stream::{Line, Stream};
use crate::grid::{CELLS, Grid};
pub use layout::{FEWEST_GIVENS, Layout};
use list::List;
use row::{Doubt, Row, WIDEST};
use rows::Rows;
use wrapped::Wrapped;

#[derive(Default)]
pub struct Text {
    keeps_originals: bool,
    is_typed: bool,
    pub has_text: bool,
    pub skipped: u64,
    has_records: bool,
    rows: Rows,
    /// Set while the lines are a list of puzzles.
    list: Option<List>,
    /// What the last title calls the next grid.
    label: Role,
    /// The only line since the last record that was skipped. A list that follows may show what it was.
    above: Option<Source>,
    skipped_above: usize,
    /// The length of the last number that was a title.
    numbering: usize,
    /// Lines of one cell each, and givens between tags, since the last row or record.
    single_cells: usize,
    tagged_givens: usize,
    section: Section,
    wrapped: Wrapped,
}

/// In a file of `[Sections]`, only those named for a role hold grids.
#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    None,
    Named,
    Other,
}

impl Text {
    pub fn new(keeps_originals: bool, is_typed: bool) -> Self {
        Self { keeps_originals, is_typed, ..Self::default() }
    }

    /// Whether a plain grid would be a record, whatever came before it.
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty()
            && self.wrapped.is_empty()
            && !self.label.is_answer()
            && self.section == Section::None
            && self.above.is_none()
    }

    /// Takes a line, and returns whether it is a title.
    pub fn line(&mut self, line: Line, needs: &Needs, blocks: &mut Blocks) -> bool {
        let simple = simplify(line.text);
        if layout::is_comment(&simple) {
            self.skip(line, rows::COMMENT, blocks);
            return false;
        }
        let text = words::without_comment(&simple);
        let ended = self.wrapped.take_before(text);
        self.judge_joined(ended, needs, blocks);
        if !self.wrapped.add(Line { text, ..line }) {
            return self.judge(line, text, needs, blocks);
        }
        let closed = self.wrapped.take_closed();
        self.judge_joined(closed, needs, blocks);
        false
    }

    /// The short way for the next line, if it is a plain row under a whole one.
    #[inline]
    pub fn take_plain_row(&mut self, stream: &mut Stream, blocks: &mut Blocks) -> bool {
        let mut cells = None;
        let line = stream.take_line_if(|text| {
            cells = layout::plain_row(text).filter(|_| self.rows.is_under_row() && self.wrapped.is_empty());
            cells.is_some()
        });
        line.zip(cells).map(|(line, cells)| self.row(line, Row::new(cells.to_vec(), None), blocks)).is_some()
    }

    /// `text` is the line in ASCII and without its comment. Returns whether it is a title.
    fn judge(&mut self, line: Line, text: &[u8], needs: &Needs, blocks: &mut Blocks) -> bool {
        let layout = Layout::of(text);
        if let Layout::Grids(puzzle) = layout {
            self.list_line(line, text, puzzle, needs, blocks);
            return false;
        }
        let start = text
            .split(|&byte| b"[{".contains(&byte) || is_given(byte) || byte == b'.')
            .next()
            .unwrap_or(text);
        let label = Role::labelled(if matches!(layout, Layout::Title) { text } else { start }, needs);
        let is_cut = !label.is_answer() && self.list.as_ref().is_some_and(|list| list.is_cut(text));
        if self.is_column(line, text, blocks) {
            return false;
        }
        match layout {
            Layout::Gap if is_cut && layout::is_void_grid(text) => {
                self.record(line, label, Ok(Grid::EMPTY), blocks)
            }
            Layout::Sheet(_)
                if is_void(text) && !self.list.as_ref().is_some_and(|list| list.has_blanks_like(text)) =>
            {
                self.skip(line, rows::GAP, blocks)
            }
            Layout::Sheet(grid) => {
                self.record(line, label, Ok(grid), blocks);
                self.list.get_or_insert_default().learn(text, 0..text.len());
            }
            Layout::Row(_) | Layout::Damaged(_) if self.section == Section::Other => {
                self.skip(line, rows::GAP, blocks)
            }
            Layout::Damaged(_) if arrays(text).nth(1).is_some() => {
                for array in arrays(text) {
                    self.judge(Line { text: array, ..line }, array, needs, blocks);
                }
            }
            Layout::Damaged(fault) => self.record(line, label, Err(fault), blocks),
            Layout::Row(_) if self.is_numbering(text.trim_ascii()) => {
                self.numbering = text.trim_ascii().len();
                self.title(self.label, blocks);
            }
            Layout::Row(row) if row.doubt == Doubt::Decoration && label.is_answer() => {
                self.title(label, blocks)
            }
            Layout::Row(row) => {
                // An array of arrays starts a grid, as a title would.
                if text.windows(2).any(|brackets| brackets == b"[[" || brackets == b"{{") {
                    self.skipped += self.rows.part(rows::TITLE, blocks);
                }
                let doubt =
                    if is_cut || self.list.is_some() && row.is_damaged() { Doubt::Cut } else { row.doubt };
                self.row(line, Row { doubt, role: label, ..row }, blocks);
            }
            Layout::Gap | Layout::Title if is_cut => self.row(line, Row::cut(text), blocks),
            Layout::Gap => self.skip(line, rows::GAP, blocks),
            Layout::Title => {
                self.titled(line, text, label, blocks);
                return true;
            }
            Layout::Grids(_) => unreachable!("such a line is taken above"),
        }
        false
    }

    /// A line with a whole grid, which is at `puzzle` unless it has several.
    fn list_line(
        &mut self,
        line: Line,
        text: &[u8],
        puzzle: std::ops::Range<usize>,
        needs: &Needs,
        blocks: &mut Blocks,
    ) {
        let is_labelled = self.label.is_answer() || Role::labelled(&text[..puzzle.start], needs).is_answer();
        if !is_labelled {
            self.list.get_or_insert_default().learn(text, puzzle);
        }
        if let Some(above) = self.above.take().filter(|_| !is_labelled) {
            let text = simplify(&above.text);
            if self.keeps_originals && Role::named(&text, needs).is_puzzle() && !text.contains(&b':') {
                blocks.push_back(Block::header(above.line, above.original(Shape::TAB)));
            } else if self.list.as_ref().is_some_and(|list| list.is_cut(&text))
                && !layout::is_void_grid(&text)
            {
                self.row(above.as_line(), Row::cut(&text), blocks);
            }
        }
        let label = self.start_record(blocks);
        blocks.push_back(Block::Line(line.into(), label));
    }

    fn record(&mut self, line: Line, label: Role, grid: Result<Grid, Fault>, blocks: &mut Blocks) {
        let role = self.start_record(blocks).max(label);
        let original = self.keeps_originals.then(|| Source::from(line).original(Shape::of_line(line.text)));
        blocks.push_back(Block::grid(line.number, role, grid.map(Into::into), original));
    }

    /// A record ends the rows before it. Returns its label.
    fn start_record(&mut self, blocks: &mut Blocks) -> Role {
        self.end_rows(blocks);
        (self.has_text, self.has_records) = (true, true);
        self.section = if self.section == Section::Other { Section::None } else { self.section };
        self.forget_above()
    }

    fn forget_above(&mut self) -> Role {
        (self.above, self.skipped_above, self.single_cells, self.tagged_givens) = (None, 0, 0, 0);
        Some(take(&mut self.label)).filter(|label| label.is_answer()).unwrap_or_default()
    }

    /// Notes a record of another format, and returns its label.
    pub fn other_record(&mut self, blocks: &mut Blocks) -> Role {
        self.end_wrapped(blocks);
        self.list = None;
        self.start_record(blocks)
    }

    /// Notes plain grids that were taken while it was idle. The last may be a line.
    pub fn note_record(&mut self, line: Option<&[u8]>) {
        self.other_record(&mut Blocks::new());
        line.iter().for_each(|line| self.list.get_or_insert_default().learn(line, 0..CELLS));
    }

    fn row(&mut self, line: Line, mut row: Row, blocks: &mut Blocks) {
        let singles = self.single_cells;
        (row.line, row.role) = (line.number, self.forget_above().max(row.role));
        self.single_cells = if row.cells.len() == 1 { singles } else { 0 };
        if self.keeps_originals && row.fault.is_some() {
            row.original = Some(Source::from(line).original(Shape::of_line(line.text)));
        }
        if self.is_typed && row.is_damaged() && row.doubt == Doubt::None && !self.rows.has_reported() {
            blocks.push_back(Block::malformed(
                line.number,
                Fault::Typed(row.fault.clone().unwrap_or(Fault::Ragged).into()),
            ));
            row.doubt = Doubt::Reported;
        }
        self.list.take_if(|_| !row.is_damaged());
        (self.has_text, self.has_records) = (true, true);
        self.skipped += self.rows.push(row, blocks);
    }

    /// Whether a line is a number that counts or numbers puzzles, rather than one that was cut.
    fn is_numbering(&self, text: &[u8]) -> bool {
        let number = text.strip_suffix(b".").unwrap_or(text);
        let is_count = || {
            number[0] != b'0'
                || number.len() == 1
                || number.strip_suffix(b"1").is_some_and(|zeros| !has(zeros, is_given))
        };
        let is_alike =
            text.len() == self.numbering || text.len() == self.numbering + 1 && text.starts_with(b"10");
        let is_small = !self.has_records && !self.is_typed
            || number.len() <= 3
            || self.skipped_above > 0 && self.rows.is_empty();
        words::is_number(number, 8)
            && number.len() < 9
            && !number.contains(&b',')
            && !self.rows.is_mid_grid()
            && (is_alike || self.list.is_none() && is_small && is_count())
    }

    /// Nine lines of one cell each are one `malformed`, together with those of that kind after them.
    fn is_column(&mut self, line: Line, text: &[u8], blocks: &mut Blocks) -> bool {
        let is_single = !bare(text).is_empty() && text.len() < WIDEST && whole_cell(text).is_some();
        self.single_cells += usize::from(is_single);
        if is_single && self.single_cells == 9 {
            self.rows.drop_single_cells();
            self.end_rows(blocks);
            blocks.push_back(Block::malformed(line.number, Fault::Column));
        }
        is_single && self.single_cells >= 9
    }

    fn titled(&mut self, line: Line, text: &[u8], label: Role, blocks: &mut Blocks) {
        let (before, above) = (self.tagged_givens, self.remember(line));
        self.title(label, blocks);
        self.above = above;
        if let [b'[', name @ .., b']'] = text.trim_ascii()
            && has(name, |byte| byte.is_ascii_alphabetic())
        {
            self.section = match (label, self.section) {
                (Role::Unnamed, Section::None) => Section::None,
                (Role::Unnamed, _) => Section::Other,
                _ => Section::Named,
            };
        }
        self.tagged_givens +=
            text.windows(3).filter(|tag| matches!(tag, [b'>', digit, b'<'] if is_given(*digit))).count();
        if (before + 1..=self.tagged_givens).contains(&FEWEST_GIVENS) {
            self.end_rows(blocks);
            blocks.push_back(Block::malformed(line.number, Fault::Scattered));
        }
    }

    pub fn title(&mut self, label: Role, blocks: &mut Blocks) {
        (self.has_text, self.list, self.label, self.above) = (true, None, label, None);
        self.skipped_above += 1;
        self.skipped += 1 + self.rows.part(rows::TITLE, blocks);
    }

    /// A copy of the line, if it is the first to be skipped before what may be a list.
    fn remember(&self, line: Line) -> Option<Source> {
        let is_first =
            self.skipped_above == 0 && self.list.is_none() && self.rows.is_empty() && self.numbering == 0;
        (is_first && line.text.len() < 1 << 12).then(|| line.into())
    }

    fn skip(&mut self, line: Line, gap: usize, blocks: &mut Blocks) {
        if line.text.len() >= CELLS && line.text.windows(3).any(|bytes| bytes == "\u{fffd}".as_bytes()) {
            return self.record(line, Role::Unnamed, Err(Fault::Undecodable), blocks);
        } else if gap != rows::COMMENT && !line.text.trim_ascii().is_empty() {
            (self.above, self.skipped_above) = (self.remember(line), self.skipped_above + 1);
        }
        self.skipped += 1 + self.rows.part(gap, blocks);
    }

    fn judge_joined(&mut self, lines: Option<Source>, needs: &Needs, blocks: &mut Blocks) {
        if let Some(lines) = lines {
            self.judge(lines.as_line(), &lines.text, needs, blocks);
        }
    }

    fn end_wrapped(&mut self, blocks: &mut Blocks) {
        let lines = self.wrapped.take();
        self.judge_joined(lines, &Needs::default(), blocks);
    }

    fn end_rows(&mut self, blocks: &mut Blocks) {
        self.skipped += self.rows.end(blocks);
    }

    /// Whether a record would be complete if no more lines came, given whether one is held for its attempt.
    pub fn may_end(&self, is_holding: bool) -> bool {
        is_holding && self.rows.is_empty() && self.wrapped.is_empty() && !self.label.is_answer()
            || self.rows.may_end(self.is_typed)
            || self.has_only_void_grid()
    }

    /// 81 dashes are a rule, unless there is nothing else.
    fn has_only_void_grid(&self) -> bool {
        !self.has_records && self.above.as_ref().is_some_and(|line| layout::is_void_grid(&line.text))
    }

    /// Answers what waits for the next line.
    pub fn end(&mut self, blocks: &mut Blocks) {
        if self.has_only_void_grid()
            && let Some(above) = self.above.take()
        {
            self.record(above.as_line(), Role::Unnamed, Ok(Grid::EMPTY), blocks);
        }
        self.end_wrapped(blocks);
        self.end_rows(blocks);
    }
}

/// Arrays of arrays that share a line, one by one.
fn arrays(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memmem::find_iter(text, b"]],").map(|at| at + "]],".len()).chain([text.len()]);
    ends.map(move |end| &text[replace(&mut start, end)..end]).filter(|array| !array.trim_ascii().is_empty())
}

/// The grids in the text of a field, which is read as a file would be, and what is left of others.
pub fn read(text: &[u8], needs: &Needs) -> Vec<Field<'static>> {
    let (mut reader, mut blocks, mut fields) = (Text::default(), Blocks::new(), Vec::new());
    for (number, text) in (1..).zip(text.split(|&byte| byte == b'\n')) {
        reader.line(
            Line { number, text: text.strip_suffix(b"\r").unwrap_or(text), ending: "\n" },
            needs,
            &mut blocks,
        );
    }
    reader.end(&mut blocks);
    for block in blocks {
        match block {
            Block::Line(source, label) => fields.extend(list::fields(&source, label, needs)),
            Block::Grid(grid) => fields.push(grid.0),
            _ => {}
        }
    }
    fields
}
