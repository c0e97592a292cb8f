//! `sudoku show`.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::grid::Posed;
use crate::input::Batch;
use crate::output::candidates::framed;
use crate::output::{Format, Read};
use crate::run::{Command, Common, Plan, Presentation, Replies, Reply};
use crate::search::{Search, Status};

const HELP: &str = "\
It reads every layout, so it converts any to any of these. Nothing is solved or
checked.

--format marks pencils in the candidates that the givens leave. A cell with just
one looks filled, and reads back so. A cell with none is a dot.

Pencil marks in the input are shown as they are, and only an array cannot hold
them. As a line they are 729 characters, nine a cell. So they are in place of a
frame if a cell has no candidate, since a dot reads back as any digit.

Examples:
  sudoku show puzzle.txt
  sudoku show --format marks puzzle.txt
  sudoku show --format line puzzles.json > list.txt
  sudoku show --format html --per-page 4 list.txt > sheets.html
  sudoku show --format svg --out-dir pictures list.txt

Exit codes:
  0  Every puzzle is printed
  2  Malformed input, a file that cannot be read or written, or wrong usage";

/// Print each puzzle unsolved, as a line, a grid, pencil marks, an array, a page or a picture
#[derive(Args)]
#[command(after_help = HELP, mut_arg("format", |format| format.value_parser(formats())))]
pub struct Show {
    #[command(flatten)]
    presentation: Presentation,

    #[command(flatten)]
    common: Common,
}

/// The formats that need no solution.
fn formats() -> impl TypedValueParser<Value = Format> {
    let formats = [Format::Line, Format::Grid, Format::Marks, Format::Array, Format::Html, Format::Svg];
    PossibleValuesParser::new(formats.iter().filter_map(Format::to_possible_value))
        .try_map(|name| Format::from_str(&name, false))
}

impl Command<Read> for Show {
    fn common(&self) -> &Common {
        &self.common
    }

    fn check_usage(&self) -> Result<()> {
        self.presentation.check()
    }

    fn plan(&self) -> Plan {
        Plan { frame: self.presentation.frame("Sudoku puzzles"), batch_sizes: 512..=1024, ..Plan::default() }
    }

    fn answer(&self, _: &Batch, _: &mut dyn Search, replies: Replies<Read>) {
        let style = self.presentation.style();
        replies.each(|_, puzzle, reply| match (style.format, reply.marks()) {
            (Format::Line, None) => reply.result(puzzle.text()),
            (Format::Line, Some(marks)) => reply.result(Posed::Marks(marks).to_string()),
            // In a frame, a cell without a candidate would read back as one that may hold any digit.
            (Format::Grid | Format::Marks, Some(marks)) if marks.0.contains(&0) => {
                reply.result(format!("\n{}", Posed::Marks(marks)))
            }
            (Format::Grid | Format::Marks, Some(marks)) => reply.result(format!("\n{}", framed(marks))),
            (Format::Array, Some(_)) => {
                reply.reject("an array cannot hold pencil marks; every other format does")
            }
            _ => reply.solution(style, Some(puzzle), Status::Unique),
        });
    }

    fn malformed(&self, reply: &mut Reply<Read>) {
        reply.solution(self.presentation.style(), None, Status::Malformed);
    }
}
