//! The reply that `solve` and `trace` share: one solution for each puzzle that has any.

use crate::grid::Grid;
use crate::input::Batch;
use crate::output::format::Style;
use crate::output::page::{Totals, Warned};
use crate::run::reply::Reply;
use crate::search::Search;
use crate::search::verdict::{self, Status};

/// Those of one batch.
pub struct Solutions {
    counts: Vec<u64>,
    grids: Vec<Grid>,
    must_be_unique: bool,
}

impl Solutions {
    pub fn find(batch: &Batch, must_be_unique: bool, search: &mut dyn Search) -> Self {
        let mut grids = Vec::new();
        let counts = verdict::solve(search, batch, &mut grids);
        if !must_be_unique {
            verdict::lower_to_smallest(search, batch, &counts, &mut grids);
        }
        Self { counts, grids, must_be_unique }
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
