//! The formats in which puzzles and solutions are printed.

use clap::ValueEnum;

use super::candidates::framed;
use super::drawing::Drawing;
use super::html::{self, PerPage};
use super::json::{self, Object};
use super::pictures::Pictures;
use crate::grid::{Grid, PencilMarks, Posed};
use crate::logic::Position;
use crate::search::Status;

// Bold keeps the terminal's own foreground, and this blue is legible on black and on white.
const GIVEN: anstyle::Style = anstyle::Style::new().bold();
const FILLED: anstyle::Style = anstyle::Ansi256Color(32).on_default();

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// 81 cells, with `.` for a blank
    Line,
    /// A boxed grid; a solution has its givens in bold or in brackets
    Grid,
    /// The forums' framed grid, with the candidates of each blank
    Marks,
    /// Nine arrays of nine numbers on one line, with 0 for a blank
    Array,
    /// One page to print, with numbered grids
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
    /// If each answer is a picture, they go here and not straight to stdout.
    pub pictures: Option<Pictures>,
}

pub struct Answer<'a> {
    /// The place in the run, from 1.
    pub number: u64,
    pub puzzle: Option<&'a Grid>,
    pub marks: Option<&'a PencilMarks>,
    pub solution: Option<&'a Grid>,
    pub status: Status,
}

impl<'a> Answer<'a> {
    fn posed(&self) -> Option<Posed<'a>> {
        Some(Posed::new(self.puzzle?, self.marks))
    }

    /// The puzzle as it was posed, under its solution if it has one.
    fn drawing(&self) -> Option<Drawing<'a>> {
        let filled = self.solution.unwrap_or(&Grid::EMPTY);
        Some(Drawing { filled, ..Drawing::of_marked(self.puzzle?, self.marks) })
    }
}

impl Style {
    pub const LINE: Self = Self { format: Format::Line, color: false, per_page: PerPage::One };

    /// `title` is that of an HTML page.
    pub fn frame(self, title: &str) -> Frame {
        match self.format {
            Format::Line | Format::Array | Format::Svg | Format::Json => Frame::default(),
            Format::Grid | Format::Marks => Frame { separator: "\n", ..Frame::default() },
            Format::Csv => Frame { header: "puzzle,solution,status\n".to_owned(), ..Frame::default() },
            Format::Html => {
                Frame { header: html::header(title, self.per_page), footer: html::FOOTER, ..Frame::default() }
            }
        }
    }

    /// Appends the separator, and a solution or else the status.
    #[inline(always)]
    pub fn write(self, answer: &Answer, out: &mut Vec<u8>) {
        match answer.solution {
            Some(solution) if self.format == Format::Line => solution.write(out),
            _ => self.write_long(answer, out),
        }
        out.push(b'\n');
    }

    fn write_long(self, answer: &Answer, out: &mut Vec<u8>) {
        let &Answer { number, puzzle, solution, status, .. } = answer;
        let status = status.word();
        if matches!(self.format, Format::Grid | Format::Marks) {
            out.push(b'\n');
        }
        match (self.format, puzzle, solution) {
            (Format::Grid, Some(puzzle), Some(solution)) => self.draw(puzzle, solution, out),
            (Format::Array, _, Some(solution)) => json::write_rows(solution, out),
            (Format::Marks, _, Some(shown)) => {
                out.extend(framed(&Position::new(shown).pencil_marks()).bytes())
            }
            (Format::Line | Format::Grid | Format::Marks | Format::Array, ..) => {
                out.extend(status.as_bytes())
            }
            (Format::Html, ..) => match (answer.drawing(), solution) {
                (Some(drawing), Some(_)) => html::figure(&number.to_string(), drawing, out),
                (Some(drawing), None) => html::figure(&format!("{number} {status}"), drawing, out),
                // On a line of its own, the word keeps its place when the page is read back.
                (None, _) => html::figure(&format!("{number}\n{status}\n"), "", out),
            },
            (Format::Svg, ..) => {
                if let Some(drawing) = solution.and(answer.drawing()) {
                    out.extend(drawing.to_string().as_bytes());
                }
            }
            (Format::Csv, ..) => {
                for field in [answer.posed(), solution.map(Posed::Givens)] {
                    match field {
                        Some(Posed::Givens(grid)) => out.extend_from_slice(&grid.text()),
                        Some(marks) => out.extend(marks.to_string().bytes()),
                        None => {}
                    }
                    out.push(b',');
                }
                out.extend(status.as_bytes());
            }
            (Format::Json, ..) => {
                let mut object = Object::begin(out);
                object.cells("puzzle", answer.posed());
                object.cells("solution", solution.map(Posed::Givens));
                object.word("status", status);
                object.end();
            }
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
