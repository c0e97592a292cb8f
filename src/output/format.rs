//! The formats in which puzzles and solutions are printed.

use clap::ValueEnum;
use serde::Serialize;

use super::drawing::Drawing;
use super::html::{self, PerPage};
use super::json::{self, Cells};
use crate::grid::Grid;
use crate::search::verdict::Status;

// Bold keeps the terminal's own foreground, and this blue is legible on black and on white.
const GIVEN: anstyle::Style = anstyle::Style::new().bold();
const FILLED: anstyle::Style = anstyle::Ansi256Color(32).on_default();

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// 81 cells, with `.` for a blank
    Line,
    /// A boxed grid; a solution has its givens in bold or in brackets
    Grid,
    /// Nine arrays of nine numbers on one line, with 0 for a blank
    Array,
    /// One page to print, with numbered grids
    Html,
    /// The columns puzzle, solution and status, under a header
    Csv,
    /// One object a line, with the keys puzzle, solution and status
    Json,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub format: Format,
    pub color: bool,
    pub per_page: PerPage,
}

/// What stands around the answers of a run.
#[derive(Default)]
pub struct Frame {
    pub header: String,
    /// Each answer starts with this. The first is printed without it.
    pub separator: &'static str,
    pub footer: &'static str,
}

pub struct Answer<'a> {
    /// The place in the run, from 1.
    pub number: u64,
    pub puzzle: Option<&'a Grid>,
    pub solution: Option<&'a Grid>,
    pub status: Status,
}

#[derive(Serialize)]
struct AnswerObject<'a> {
    puzzle: Option<Cells<'a>>,
    solution: Option<Cells<'a>>,
    status: &'a str,
}

impl Style {
    pub const LINE: Self = Self { format: Format::Line, color: false, per_page: PerPage::One };

    /// `title` is that of an HTML page.
    pub fn frame(self, title: &str) -> Frame {
        match self.format {
            Format::Line | Format::Array | Format::Json => Frame::default(),
            Format::Grid => Frame { separator: "\n", ..Frame::default() },
            Format::Csv => Frame { header: "puzzle,solution,status\n".to_owned(), ..Frame::default() },
            Format::Html => {
                Frame { header: html::header(title, self.per_page), separator: "", footer: html::FOOTER }
            }
        }
    }

    /// Appends a puzzle unsolved.
    pub fn write_puzzle(self, number: u64, puzzle: &Grid, out: &mut Vec<u8>) {
        self.write(
            &Answer { number, puzzle: Some(puzzle), solution: Some(puzzle), status: Status::Unique },
            out,
        );
    }

    /// Appends the separator, and a solution or else the status.
    #[inline]
    pub fn write(self, answer: &Answer, out: &mut Vec<u8>) {
        match answer.solution {
            Some(solution) if self.format == Format::Line => out.extend_from_slice(&solution.text()),
            _ => self.write_long(answer, out),
        }
        out.push(b'\n');
    }

    fn write_long(self, &Answer { number, puzzle, solution, status }: &Answer, out: &mut Vec<u8>) {
        let status = status.word();
        out.extend((self.format == Format::Grid).then_some(b'\n'));
        match (self.format, puzzle, solution) {
            (Format::Grid, Some(puzzle), Some(solution)) => self.draw(puzzle, solution, out),
            (Format::Array, _, Some(solution)) => json::write(&solution.0.as_chunks::<9>().0, out),
            (Format::Line | Format::Grid | Format::Array, ..) => out.extend(status.as_bytes()),
            (Format::Html, Some(puzzle), Some(filled)) => {
                html::figure(&number.to_string(), Drawing { filled, ..Drawing::of(puzzle) }, out)
            }
            (Format::Html, Some(puzzle), None) => {
                html::figure(&format!("{number} {status}"), Drawing::of(puzzle), out)
            }
            // On a line of its own, the word keeps its place when the page is read back.
            (Format::Html, None, _) => html::figure(&format!("{number}\n{status}\n"), "", out),
            (Format::Csv, ..) => {
                for grid in [puzzle, solution] {
                    if let Some(grid) = grid {
                        out.extend_from_slice(&grid.text());
                    }
                    out.push(b',');
                }
                out.extend(status.as_bytes());
            }
            (Format::Json, ..) => json::write(
                &AnswerObject { puzzle: puzzle.map(Cells), solution: solution.map(Cells), status },
                out,
            ),
        }
    }

    fn draw(self, puzzle: &Grid, shown: &Grid, out: &mut Vec<u8>) {
        let coloured = |ink: anstyle::Style| [format!(" {ink}"), format!("{ink:#} ")];
        let [given, filled] = match self.color {
            true => [GIVEN, FILLED].map(coloured),
            false if shown.is_complete() => [["[", "]"], [" ", " "]].map(|marks| marks.map(str::to_owned)),
            false => [[" "; 2]; 2].map(|marks| marks.map(str::to_owned)),
        };
        out.extend("┌─────────┬─────────┬─────────┐\n".as_bytes());
        for (cell, digit) in shown.text().into_iter().enumerate() {
            if cell == 27 || cell == 54 {
                out.extend("├─────────┼─────────┼─────────┤\n".as_bytes());
            }
            if cell % 3 == 0 {
                out.extend("│".as_bytes());
            }
            let [before, after] = if puzzle.0[cell] == 0 { &filled } else { &given };
            append(out, [before.as_bytes(), &[digit], after.as_bytes()]);
            if cell % 9 == 8 {
                out.extend("│\n".as_bytes());
            }
        }
        out.extend("└─────────┴─────────┴─────────┘".as_bytes());
    }
}

fn append(out: &mut Vec<u8>, parts: [&[u8]; 3]) {
    parts.into_iter().for_each(|part| out.extend_from_slice(part));
}
