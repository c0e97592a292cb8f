//! `sudoku minimize`.

use clap::Args;

use crate::grid::Symmetry;
use crate::input::Batch;
use crate::output::{Statuses, Totals, Warned};
use crate::run::{Append, Command, Common, Plan, Replies};
use crate::search::{Search, Status, verdict};
use crate::tools::minimize::minimal_puzzles;

const HELP: &str = "\
Each unique puzzle or solved grid gets one line: a puzzle with the same
solution, from which no given can go. It is one of many, and seldom the one
with the fewest givens. The same puzzle and seed always give the same line. Any
other puzzle gets its status word, with the cause on stderr. Pencil marks are
refused.

With --symmetry, givens go in symmetric sets. None is ever added, so a puzzle
that cannot do without its lopsided givens stays lopsided, with a warning.
Solve it first to start afresh.

Examples:
  sudoku minimize puzzle.txt
  sudoku minimize --seed 7 --append list.csv
  sudoku solve puzzle.txt | sudoku minimize --symmetry rotate180

Exit codes:
  0  Every puzzle is minimized
  1  A puzzle has no solution or several
  2  Malformed input, a file that cannot be read or written, or wrong usage";

const LOPSIDED: &str = "cannot be made symmetric by removing givens";

/// Remove givens from each puzzle until none can go
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Minimize {
    /// Decides the order in which givens are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Remove givens in sets of this shape
    #[arg(long, value_name = "SHAPE", default_value = "none")]
    symmetry: Symmetry,

    #[command(flatten)]
    append: Append,

    #[command(flatten)]
    common: Common,
}

impl Command for Minimize {
    fn common(&self) -> &Common {
        &self.common
    }

    fn plan(&self) -> Plan {
        Plan { batch_sizes: 2048..=2048, echo: self.append.echo(&["minimize"]), ..Plan::default() }
    }

    fn answer(&self, batch: &Batch, search: &mut dyn Search, replies: Replies) {
        let counts = verdict::count(search, &batch.puzzles, 1);
        let unique = (0..counts.len()).filter(|&index| counts[index] == 1 && batch.marks_of(index).is_none());
        let unique: Vec<_> = unique.map(|index| batch.puzzles[index]).collect();
        let mut results = minimal_puzzles(search, &unique, self.seed, self.symmetry).into_iter();
        replies.each(|index, puzzle, reply| {
            if reply.marks().is_some() {
                return reply.refuse_marks("minimize");
            }
            let status = Status::of(puzzle, counts[index]);
            reply.count(status);
            if status != Status::Unique {
                reply.result(status.word());
                return reply.fail_as_improper(status);
            }
            let minimal = results.next().expect("each unique puzzle has a result");
            reply.result(minimal.text());
            if !self.symmetry.shapes(&minimal) {
                reply.warn(&format!("the puzzle {LOPSIDED}"));
            }
        });
    }

    fn last_word(&self, totals: &Totals, _: &Statuses) -> Option<String> {
        let Warned { count, first: place } = totals.warned.as_ref()?;
        Some(match count {
            1 => format!("1 puzzle {LOPSIDED}, at {place}"),
            count => format!("{count} puzzles {LOPSIDED}, the first at {place}"),
        })
    }
}
