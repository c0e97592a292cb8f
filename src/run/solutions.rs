//! The reply that `solve` and `trace` share: one solution for each puzzle that has any.

use crate::grid::{CELLS, Grid};
use crate::input::Batch;
use crate::output::{Page, Reply, Style, Totals, stdio};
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
    pub fn reply_in_lines(batch: &Batch, must_be_unique: bool, search: &mut dyn Search, page: &mut Page) {
        page.buffer.out.resize(LINE * batch.puzzles.len(), b'\n');
        let (lines, _) = page.buffer.out.as_chunks_mut::<LINE>();
        let mut write =
            |index: usize, solution: &Grid| lines[index][..CELLS].copy_from_slice(&solution.text());
        let counts = search.count(&batch.into(), Quota { count: 2, keep: 1 }, &mut write);
        if counts.len() == batch.records.len() && counts.iter().all(|&count| count == 1) {
            page.buffer.totals.statuses[Status::Unique as usize] += counts.len() as u64;
            return page.count_batch(batch, counts.len() as u64);
        }
        let grids =
            lines.iter().map(|line| Grid::from_text(line.first_chunk().expect("81 bytes fit"))).collect();
        page.buffer.out.clear();
        let solutions = Self { counts, grids, must_be_unique }.lowered(batch, search);
        page.reply(batch, |index, puzzle, reply| {
            solutions.reply(index, puzzle, reply, |solution, status, reply| {
                reply.solution(Style::LINE, solution, status)
            })
        });
    }

    /// With the smallest solution of each puzzle that may have several.
    fn lowered(mut self, batch: &Batch, search: &mut dyn Search) -> Self {
        if !self.must_be_unique {
            verdict::lower_to_smallest(search, batch, &self.counts, &mut self.grids);
        }
        self
    }

    /// `print` gets the solution, unless the puzzle fails.
    #[inline]
    pub fn reply(
        &self,
        index: usize,
        puzzle: &Grid,
        reply: &mut Reply,
        print: impl Fn(Option<&Grid>, Status, &mut Reply),
    ) {
        let status = Status::of(puzzle, self.counts[index]);
        let is_solved = status == Status::Unique || status == Status::Multiple && !self.must_be_unique;
        let solution = is_solved.then_some(&self.grids[index]);
        reply.count(status);
        print(solution, status, reply);
        if !is_solved {
            reply.fail_as_improper(status);
        } else if status == Status::Multiple {
            reply.warn("the puzzle has multiple solutions; the smallest was printed");
        }
    }
}

pub fn warn_of_ambiguity(totals: &Totals) {
    let Some(warned) = &totals.warned else { return };
    let place = warned.place();
    stdio::warn(&match warned.count {
        1 => format!("1 puzzle has multiple solutions, {place}; the smallest was printed"),
        count => {
            format!("{count} puzzles have multiple solutions, {place}; the smallest of each was printed")
        }
    });
}
