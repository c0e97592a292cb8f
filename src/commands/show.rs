//! `sudoku show`.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::output::{Exit, GridFormat, Output, Reply, Summary};
use crate::run::{Common, Presentation, answer};
use crate::search::Status;

const HELP: &str = "\
Any layout is read, so this converts puzzles from one layout to another. Nothing
is solved or checked.

--format marks lists in each blank the digits that its row, column and box lack.
A cell with one candidate looks filled, and is read back as filled. A cell with
none is a dot.

Pencil marks in the input are kept, in any format but array. As a line they are
729 characters, nine for each cell. If one of their cells has no candidate, the
formats grid and marks print that line too, since a dot in a grid would be read
back as a cell that may hold any digit.

Examples:
  sudoku show puzzle.txt
  sudoku show --format marks puzzle.txt
  sudoku show --format line puzzles.json > list.txt
  sudoku show --format html --per-page 4 list.txt > sheets.html
  sudoku show --format svg --out-dir pictures list.txt

Exit codes:
  0  Every puzzle is printed
  2  Malformed input, a file that cannot be read or written, or wrong usage";

#[derive(Args)]
#[command(after_help = HELP, mut_arg("format", |format| format.value_parser(formats())))]
pub struct Show {
    #[command(flatten)]
    presentation: Presentation,

    #[command(flatten)]
    common: Common,
}

/// The formats that need no solution.
fn formats() -> impl TypedValueParser<Value = GridFormat> {
    let all = GridFormat::value_variants().iter();
    let formats = all.filter(|format| !matches!(format, GridFormat::Csv | GridFormat::Json));
    PossibleValuesParser::new(formats.filter_map(GridFormat::to_possible_value))
        .try_map(|name| GridFormat::from_str(&name, false))
}

impl Show {
    pub fn run(&self) -> Result<Exit> {
        let (style, frame) = self.presentation.style_and_frame("Sudoku puzzles")?;
        let output = Output { frame, ..Output::default() };
        let workers = self.common.machine.workers(512..=1024);
        let malformed = |reply: &mut Reply| reply.solution(style, None, Status::Malformed);
        let totals = answer(self.common.input(&output)?, workers, output, |batch, _, page| {
            page.reply_or(batch, malformed, |_, puzzle, reply| match reply.marks() {
                Some(_) if style.format == GridFormat::Array => {
                    reply.reject("an array cannot hold pencil marks; every other format does")
                }
                marks => style.write_puzzle(reply.number, puzzle, marks, reply.out()),
            });
        });
        Ok(self.common.machine.conclude(&totals, Summary::of_read(&totals)))
    }
}
