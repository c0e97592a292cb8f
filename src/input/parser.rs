//! Reads one file into records, judging each line in the light of those before it.

use std::io::Read;

use super::fields::{self, DELIMITERS};
use super::layout::{Found, Layout, Scanner};
use super::lines::{self, Line, Lines};
use super::rows::{Pace, Rows};
use super::{Batch, Fault, FileFault, shortcut};
use crate::grid::CELLS;

/// A batch ends after this much text, so that long lines do not add up in memory.
const BATCH_BYTES: usize = 2 * lines::LONGEST_LINE;

/// So many lines of one number each are no heading, but a grid with one cell a line.
const COLUMN_OF_NUMBERS: usize = 4;

pub struct Parser {
    lines: Lines,
    context: Context,
    /// Records that did not fit into the last batch.
    backlog: Batch,
    /// Set when the file is read to its end, or to a fault.
    outcome: Option<Result<(), FileFault>>,
    has_records: bool,
}

impl Parser {
    pub fn new(bytes: Box<dyn Read + Send>, pace: Pace, keep_text: bool) -> Self {
        let context = Context {
            scanner: Scanner::default(),
            rows: Rows::new(pace),
            list: None,
            expects_solution: false,
            numbers: None,
            has_text: false,
            keep_text,
            pace,
        };
        Self {
            lines: Lines::new(bytes, keep_text),
            context,
            backlog: Batch::default(),
            outcome: None,
            has_records: false,
        }
    }

    pub fn unparsed_bytes(&self) -> usize {
        self.lines.buffered()
    }

    /// Fills an empty batch with at most `limit` records, and tells whether the file goes on.
    pub fn fill(&mut self, batch: &mut Batch, limit: usize) -> bool {
        self.backlog.hand_over(0..limit.min(self.backlog.records.len()), batch);
        if self.outcome.is_none() {
            self.outcome = match self.parse(batch, limit) {
                Ok(()) => self.lines.is_finished().then_some(Ok(())),
                fault => Some(fault),
            };
            if self.outcome.is_some() {
                self.context.rows.end(batch);
            }
        }
        batch.hand_over(limit.min(batch.records.len())..batch.records.len(), &mut self.backlog);
        self.has_records |= !batch.records.is_empty();

        let Some(outcome) = self.outcome.take_if(|_| self.backlog.records.is_empty()) else { return true };
        let nothing = if self.context.has_text { FileFault::NoPuzzle } else { FileFault::Empty };
        batch.ending = outcome.err().or((!self.has_records).then_some(nothing));
        false
    }

    fn parse(&mut self, batch: &mut Batch, limit: usize) -> Result<(), FileFault> {
        let mut bytes = 0;
        while batch.records.len() < limit && bytes < BATCH_BYTES {
            if !self.context.keep_text
                && let Some((number, cells)) = self.lines.next_plain()
            {
                self.context.lone_puzzle(number, cells, batch);
            } else if let Some(line) = self.lines.next()? {
                bytes += line.text.len();
                self.context.line(&line, batch);
            } else if self.lines.is_finished() {
                break;
            } else if batch.records.is_empty() || self.context.pace == Pace::File {
                self.lines.read_more()?;
            } else {
                break;
            }
        }
        Ok(())
    }
}

/// What the lines so far say about the next.
struct Context {
    scanner: Scanner,
    rows: Rows,
    /// Set while the lines are a list of puzzles.
    list: Option<Columns>,
    /// A puzzle has come, and no line with its solution yet.
    expects_solution: bool,
    /// Set while the lines are just numbers, with nothing but gaps between them.
    numbers: Option<Numbers>,
    has_text: bool,
    keep_text: bool,
    pace: Pace,
}

struct Numbers {
    first_line: u64,
    count: usize,
}

/// The delimiters in the first line of a list, and how many of them come before the puzzle.
#[derive(Default, PartialEq)]
struct Columns {
    delimiters: Vec<u8>,
    before_puzzle: usize,
}

impl Columns {
    fn of(line: &[u8], puzzle_start: usize) -> Self {
        let is_delimiter = |byte: u8| DELIMITERS.contains(&byte) || byte == b':' || byte == b'|';
        let delimiters = line.iter().copied().filter(|&byte| is_delimiter(byte)).collect();
        Self { delimiters, before_puzzle: fields::count(&line[..puzzle_start], is_delimiter) }
    }
}

impl Context {
    /// Does what [`Self::line`] would for a line with one puzzle and nothing else of note.
    #[inline(always)]
    fn lone_puzzle(&mut self, number: u64, cells: &[u8; CELLS], out: &mut Batch) {
        self.rows.end(out);
        self.list.get_or_insert_default();
        (self.expects_solution, self.numbers) = (true, None);
        out.push_cells(number, cells);
    }

    fn line(&mut self, line: &Line, out: &mut Batch) {
        if self.list.is_some()
            && !self.keep_text
            && let Some(cells) = shortcut::lone_puzzle(line.text)
        {
            return self.lone_puzzle(line.number, cells, out);
        }
        if lines::is_comment(line.text) {
            return self.rows.gap(0, out);
        }
        let text = fields::simplify(line.text);
        let layout = self.scanner.scan(&text);
        let layout = self.in_list(layout, &text);
        let keep_text = self.keep_text;
        let original = || keep_text.then(|| [line.text, &b"\r"[..line.ends_in_crlf.into()]].concat().into());

        if !matches!(layout, Layout::Number(_) | Layout::Gap) {
            self.numbers = None;
        }
        match layout {
            Layout::Gap => self.rows.gap(1, out),
            Layout::Number(row) if self.rows.is_mid_grid() => {
                self.rows.push(row.at(line.number, original()), out)
            }
            Layout::Title => self.title(out),
            Layout::Number(_) => {
                self.title(out);
                let numbers = self.numbers.get_or_insert(Numbers { first_line: line.number, count: 0 });
                numbers.count += 1;
                if numbers.count == COLUMN_OF_NUMBERS {
                    out.push(numbers.first_line, Err(Fault::Numbers), original());
                }
            }
            Layout::Row(row) => {
                // In a list, each line that is cut short is a record of its own.
                let is_cut_line = self.list.is_some() && row.is_damaged() && self.scanner.word_count() <= 2;
                self.rows.push(row.at(line.number, original()), out);
                if is_cut_line {
                    self.rows.end(out);
                } else {
                    (self.list, self.has_text) = (None, true);
                }
            }
            Layout::Damaged(fault) => {
                self.rows.end(out);
                self.expects_solution = true;
                out.push(line.number, Err(fault), original());
            }
            Layout::Puzzles => {
                self.rows.end(out);
                let is_solution = self.is_labelled_solution(&text);
                if std::mem::replace(&mut self.expects_solution, !is_solution) && is_solution {
                    return;
                }
                let puzzles = &self.scanner.puzzles;
                self.list.get_or_insert_with(|| Columns::of(&text, puzzles[0].start));
                for Found { puzzle, .. } in puzzles {
                    out.push(line.number, puzzle.clone(), if puzzles.len() == 1 { original() } else { None });
                }
            }
        }
    }

    fn title(&mut self, out: &mut Batch) {
        self.rows.end(out);
        (self.list, self.has_text) = (None, true);
    }

    /// The offset of the line's one puzzle, if that is a complete grid.
    fn complete_grid(&self) -> Option<usize> {
        match &self.scanner.puzzles[..] {
            [Found { start, puzzle: Ok(grid) }] if grid.is_complete() => Some(*start),
            _ => None,
        }
    }

    /// A line such as `"solution": "534…"`, which belongs to the puzzle above it.
    fn is_labelled_solution(&self, line: &[u8]) -> bool {
        self.complete_grid().is_some_and(|start| {
            let letters = line[..start].iter().filter(|byte| byte.is_ascii_alphanumeric());
            letters.map(u8::to_ascii_lowercase).eq(*b"solution")
        })
    }

    /// A line with the columns of the list around it must have a puzzle in the same column.
    fn in_list(&self, layout: Layout, line: &[u8]) -> Layout {
        let Some(list) = self.list.as_ref().filter(|list| !list.delimiters.is_empty()) else { return layout };
        let is_missing = match layout {
            Layout::Puzzles => {
                self.complete_grid().map(|start| Columns::of(line, start)).is_some_and(|columns| {
                    columns.delimiters == list.delimiters && columns.before_puzzle != list.before_puzzle
                })
            }
            Layout::Title | Layout::Number(_) | Layout::Row(_) => {
                line.iter().any(u8::is_ascii_digit) && Columns::of(line, 0).delimiters == list.delimiters
            }
            Layout::Gap | Layout::Damaged(_) => false,
        };
        if is_missing { Layout::Damaged(Fault::MissingField) } else { layout }
    }
}
