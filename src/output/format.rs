//! The formats in which puzzles and solutions are printed.

use clap::ValueEnum;

use super::candidates::framed;
use super::drawing::Drawing;
use super::html::{self, PerPage};
use super::pictures::Pictures;
use super::value::Value;
use super::{csv, json};
use crate::grid::{Grid, PencilMarks, Posed};
use crate::search::Status;

/// The fields of an answer in CSV and JSON.
const KEYS: [&str; 3] = ["puzzle", "solution", "status"];

// Bold keeps the terminal's own foreground, and this blue is legible on black and on white.
const GIVEN: anstyle::Style = anstyle::Style::new().bold();
const FILLED: anstyle::Style = anstyle::Ansi256Color(32).on_default();

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum GridFormat {
    /// 81 cells, with `.` for a blank
    Line,
    /// A boxed grid; a solution has its givens in bold or in brackets
    Grid,
    /// A framed grid that lists the candidates of each blank
    Marks,
    /// Nine arrays of nine numbers on one line, with 0 for a blank
    Array,
    /// A document to print, with numbered grids
    Html,
    /// A picture of one grid, in black; several grids need --out-dir
    Svg,
    /// The columns puzzle, solution and status, under a header
    Csv,
    /// One object a line, with the keys puzzle, solution and status
    Json,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub format: GridFormat,
    pub color: bool,
    pub per_page: PerPage,
}

/// The text before, between and after the answers of a run.
#[derive(Default)]
pub struct Frame {
    pub header: String,
    /// Each answer starts with this. The first is printed without it.
    pub separator: &'static str,
    pub footer: &'static str,
    /// If each answer is a picture, they go here and not straight to stdout.
    pub pictures: Option<Pictures>,
}

pub struct Answer<'a> {
    /// The record's number in the run, from 1.
    pub number: u64,
    pub puzzle: Option<&'a Grid>,
    pub marks: Option<&'a PencilMarks>,
    pub solution: Option<&'a Grid>,
    pub status: Status,
}

impl<'a> Answer<'a> {
    /// For CSV and JSON.
    #[inline]
    pub fn fields(&self) -> [(&'a str, Value<'a>); 3] {
        let [puzzle, solution, status] = KEYS;
        [
            (puzzle, self.puzzle.map_or(Value::Null, |grid| Value::posed(grid, self.marks))),
            (solution, self.solution.map_or(Value::Null, Value::Grid)),
            (status, Value::Word(self.status.word())),
        ]
    }

    /// A picture of the puzzle, with its solution filled in if it has one.
    fn drawing(&self) -> Option<Drawing<'a>> {
        let filled = self.solution.unwrap_or(&Grid::EMPTY);
        Some(Drawing { filled, ..Drawing::of_marked(self.puzzle?, self.marks) })
    }
}

impl Style {
    pub const LINE: Self = Self { format: GridFormat::Line, color: false, per_page: PerPage::One };

    /// `title` is that of an HTML page.
    pub fn frame(self, title: &str) -> Frame {
        match self.format {
            GridFormat::Line | GridFormat::Array | GridFormat::Svg | GridFormat::Json => Frame::default(),
            GridFormat::Grid | GridFormat::Marks => Frame { separator: "\n", ..Frame::default() },
            GridFormat::Csv => Frame { header: csv::header(&KEYS), ..Frame::default() },
            GridFormat::Html => {
                Frame { header: html::header(title, self.per_page), footer: html::FOOTER, ..Frame::default() }
            }
        }
    }

    /// Appends the separator, and a solution or else the status. The commonest case is inlined.
    #[inline(always)]
    pub fn write(self, answer: &Answer, out: &mut Vec<u8>) {
        match answer.solution {
            Some(solution) if self.format == GridFormat::Line => out.extend_from_slice(&solution.text()),
            _ => self.write_in_any_format(answer, out),
        }
        out.push(b'\n');
    }

    /// As [`Self::write`], for a puzzle that is shown unsolved.
    #[inline]
    pub fn write_puzzle(self, number: u64, puzzle: &Grid, marks: Option<&PencilMarks>, out: &mut Vec<u8>) {
        let text = match (self.format, marks) {
            (GridFormat::Line, Some(marks)) => format!("{}\n", Posed::Marks(marks)),
            // In a frame, a cell without a candidate would read back as one that may hold any digit.
            (GridFormat::Grid | GridFormat::Marks, Some(marks)) if marks.0.contains(&0) => {
                format!("\n{}\n", Posed::Marks(marks))
            }
            (GridFormat::Grid | GridFormat::Marks, Some(marks)) => format!("\n{}\n", framed(marks)),
            _ => {
                let puzzle = Some(puzzle);
                let answer = Answer { number, puzzle, marks, solution: puzzle, status: Status::Unique };
                return self.write(&answer, out);
            }
        };
        out.extend(text.as_bytes());
    }

    fn write_in_any_format(self, answer: &Answer, out: &mut Vec<u8>) {
        let &Answer { number, puzzle, solution, status, .. } = answer;
        let status = status.word();
        if matches!(self.format, GridFormat::Grid | GridFormat::Marks) {
            out.push(b'\n');
        }
        match (self.format, puzzle, solution) {
            (GridFormat::Grid, Some(puzzle), Some(solution)) => self.write_boxed(puzzle, solution, out),
            (GridFormat::Array, _, Some(solution)) => json::write_rows(solution, out),
            (GridFormat::Marks, _, Some(shown)) => out.extend(framed(&shown.candidates()).as_bytes()),
            (GridFormat::Line | GridFormat::Grid | GridFormat::Marks | GridFormat::Array, ..) => {
                out.extend(status.as_bytes())
            }
            (GridFormat::Html, ..) => match (answer.drawing(), solution) {
                (Some(drawing), Some(_)) => html::figure(&number.to_string(), drawing, out),
                (Some(drawing), None) => html::figure(&format!("{number} {status}"), drawing, out),
                // On a line of its own, the word keeps its place when the page is read back.
                (None, _) => html::figure(&format!("{number}\n{status}\n"), "", out),
            },
            (GridFormat::Svg, ..) => {
                if let Some(drawing) = solution.and(answer.drawing()) {
                    out.extend(drawing.to_string().as_bytes());
                }
            }
            (GridFormat::Csv, ..) => csv::write_row(answer.fields().map(|(_, value)| value), out),
            (GridFormat::Json, ..) => json::write_object(answer.fields(), out),
        }
    }

    /// The givens are bold, or in brackets if there is no colour and no blank.
    fn write_boxed(self, puzzle: &Grid, shown: &Grid, out: &mut Vec<u8>) {
        let brackets = if shown.is_complete() { b"[]" } else { b"  " };
        out.extend("┌─────────┬─────────┬─────────┐\n".as_bytes());
        for (cell, digit) in shown.text().into_iter().enumerate() {
            if cell == 27 || cell == 54 {
                out.extend("├─────────┼─────────┼─────────┤\n".as_bytes());
            }
            if cell % 3 == 0 {
                out.extend("│".as_bytes());
            }
            let is_given = puzzle.0[cell] != 0;
            if self.color {
                let ink = if is_given { GIVEN } else { FILLED };
                out.extend(format!(" {ink}{}{ink:#} ", char::from(digit)).as_bytes());
            } else {
                let &[before, after] = if is_given { brackets } else { b"  " };
                out.extend([before, digit, after]);
            }
            if cell % 9 == 8 {
                out.extend("│\n".as_bytes());
            }
        }
        out.extend("└─────────┴─────────┴─────────┘".as_bytes());
    }
}
