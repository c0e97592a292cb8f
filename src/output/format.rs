//! The formats in which `solve` prints an answer.

use clap::ValueEnum;

use crate::grid::Grid;
use crate::search::verdict::Status;

// Bold keeps the terminal's own foreground, and this blue is legible on black and on white.
const GIVEN: anstyle::Style = anstyle::Style::new().bold();
const FILLED: anstyle::Style = anstyle::Ansi256Color(32).on_default();

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// 81 digits, or a status word
    Line,
    /// A boxed grid, with the givens in bold or in brackets
    Grid,
    /// The columns puzzle, solution and status, under a header
    Csv,
    /// One object a line, with the keys puzzle, solution and status
    Json,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub format: Format,
    pub color: bool,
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
    pub puzzle: Option<&'a Grid>,
    pub solution: Option<&'a Grid>,
    pub status: Status,
}

impl Style {
    pub const LINE: Self = Self { format: Format::Line, color: false };

    pub fn frame(self) -> Frame {
        let header = if self.format == Format::Csv { "puzzle,solution,status\n" } else { "" };
        Frame { header: header.to_owned(), separator: self.separator(), footer: "" }
    }

    fn separator(self) -> &'static str {
        if self.format == Format::Grid { "\n" } else { "" }
    }

    /// Appends the separator and an answer.
    #[inline]
    pub fn write(self, answer: &Answer, out: &mut Vec<u8>) {
        let status = answer.status.word().as_bytes();
        if !self.separator().is_empty() {
            out.extend(self.separator().as_bytes());
        }
        match (self.format, answer.puzzle, answer.solution) {
            (Format::Line, _, Some(solution)) => out.extend_from_slice(&solution.text()),
            (Format::Grid, Some(puzzle), Some(solution)) => self.draw(puzzle, solution, out),
            (Format::Line | Format::Grid, ..) => out.extend(status),
            (Format::Csv, puzzle, solution) => {
                for grid in [puzzle, solution] {
                    if let Some(grid) = grid {
                        out.extend_from_slice(&grid.text());
                    }
                    out.push(b',');
                }
                out.extend(status);
            }
            (Format::Json, puzzle, solution) => {
                for (key, grid) in [(r#"{"puzzle":"#, puzzle), (r#","solution":"#, solution)] {
                    out.extend(key.as_bytes());
                    match grid {
                        Some(grid) => append(out, [b"\"", &grid.text(), b"\""]),
                        None => out.extend(b"null"),
                    }
                }
                append(out, [br#","status":""#, status, br#""}"#]);
            }
        }
        out.push(b'\n');
    }

    fn draw(self, puzzle: &Grid, solution: &Grid, out: &mut Vec<u8>) {
        let coloured = |ink: anstyle::Style| [format!(" {ink}"), format!("{ink:#} ")];
        let [given, filled] = match self.color {
            true => [GIVEN, FILLED].map(coloured),
            false => [["[", "]"], [" ", " "]].map(|marks| marks.map(str::to_owned)),
        };
        out.extend("┌─────────┬─────────┬─────────┐\n".as_bytes());
        for (cell, digit) in solution.text().into_iter().enumerate() {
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
