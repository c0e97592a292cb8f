//! The reply that `solve` and `trace` share: one solution for each puzzle that has any.

use crate::grid::{CELLS, Grid};
use crate::input::Batch;
use crate::output::{Style, Totals, Warned};
use crate::run::reply::{Replies, Reply};
use crate::search::{Quota, Search, Status, verdict};

/// A solution and its line end.
const LINE: usize = CELLS + 1;

/// The solutions of one batch.
pub struct Solutions {
    counts: Vec<u64>,
    grids: Vec<Grid>,
    must_be_unique: bool,
}

impl Solutions {
    pub fn find(batch: &Batch, must_be_unique: bool, search: &mut dyn Search) -> Self {
        let mut grids = Vec::new();
        let counts = verdict::solve(search, batch, &mut grids);
        Self { counts, grids, must_be_unique }.lowered(batch, search)
    }

    /// Replies with a line for each puzzle. The solver writes each solution straight to its place on the
    /// page, and if every record is a unique puzzle, that is all there is to do.
    pub fn reply_in_lines(must_be_unique: bool, search: &mut dyn Search, replies: Replies) {
        let batch = replies.batch;
        replies.page.out.resize(LINE * batch.puzzles.len(), b'\n');
        let (lines, _) = replies.page.out.as_chunks_mut::<LINE>();
        let mut write =
            |index: usize, solution: &Grid| lines[index][..CELLS].copy_from_slice(&solution.text());
        let counts = search.count(&batch.into(), Quota { count: 2, keep: 1 }, &mut write);
        if counts.len() == batch.records.len() && counts.iter().all(|&count| count == 1) {
            replies.tally.count_many(Status::Unique, counts.len() as u64);
            return replies.close(counts.len() as u64);
        }
        let grids =
            lines.iter().map(|line| Grid::from_text(line.first_chunk().expect("81 bytes fit"))).collect();
        replies.page.out.clear();
        let solutions = Self { counts, grids, must_be_unique }.lowered(batch, search);
        replies.each(|index, puzzle, reply| solutions.reply(index, puzzle, Style::LINE, reply));
    }

    /// With the smallest solution of each puzzle that may have several.
    fn lowered(mut self, batch: &Batch, search: &mut dyn Search) -> Self {
        if !self.must_be_unique {
            verdict::lower_to_smallest(search, batch, &self.counts, &mut self.grids);
        }
        self
    }

    #[inline]
    pub fn reply(&self, index: usize, puzzle: &Grid, style: Style, reply: &mut Reply) {
        let status = Status::of(puzzle, self.counts[index]);
        let is_solved = status == Status::Unique || status == Status::Multiple && !self.must_be_unique;
        let solution = is_solved.then_some(&self.grids[index]);
        reply.count(status);
        reply.solution(style, solution, status);
        if !is_solved {
            reply.fail_as_improper(status);
        } else if status == Status::Multiple {
            reply.warn("the puzzle has multiple solutions; the smallest was printed");
        }
    }
}

pub fn ambiguity_warning(totals: &Totals) -> Option<String> {
    let Warned { count, first: place } = totals.warned.as_ref()?;
    Some(match count {
        1 => format!("1 puzzle has multiple solutions, at {place}; the smallest was printed"),
        count => format!(
            "{count} puzzles have multiple solutions, the first at {place}; the smallest of each was printed"
        ),
    })
}
