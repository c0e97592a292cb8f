//! Cuts a run of rows into grids, and never joins rows of two.
//!
//! A run may have a heading too many, a row too few or a gap in the wrong place. So each way to cut
//! it has a price, which is zero if nothing is amiss, and the cheapest is taken.

use std::mem::take;
use std::ops::Range;

use super::row::{Doubt, Row, other_size, position};
use crate::input::block::{Block, Blocks};
use crate::input::characters::{count, has, is_cell, is_stroke};
use crate::input::fault::Fault;
use crate::input::field::Position;

/// How much a line parts the rows around it.
pub const COMMENT: usize = 1;
pub const GAP: usize = 2;
pub const TITLE: usize = 10;

/// The prices of a record: that of what it is, and those of its flaws.
const CLASHING: u32 = 3;
const CUT_LINE: u32 = 4;
const DAMAGED: u32 = 5;
const ROW_TOO_MANY: u32 = 7;
const TOO_FEW_ROWS: u32 = 10;
const UNEVENLY_SPACED: u32 = 1;
const SKIPPED_ROW: u32 = 2;
const SPANNING_A_BREAK: u32 = 8;

/// The most rows that one record may have, and that are held before the first are judged.
const TALLEST: usize = 20;
const HELD: usize = 900;

#[derive(Default)]
pub struct Rows {
    rows: Vec<Row>,
    /// How much parts the last row from the next.
    gap: usize,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether the last line was a row, and its grid needs more.
    pub fn is_mid_grid(&self) -> bool {
        self.gap == 0 && !self.rows.iter().filter(|row| row.doubt == Doubt::None).count().is_multiple_of(9)
    }

    pub fn is_under_row(&self) -> bool {
        self.gap == 0 && self.rows.last().is_some_and(|row| row.fault.is_none())
    }

    pub fn has_reported(&self) -> bool {
        self.rows.iter().any(|row| row.doubt == Doubt::Reported)
    }

    /// This and the next two add the records that are decided, and return how many rows were skipped.
    pub fn push(&mut self, row: Row, blocks: &mut Blocks) -> u64 {
        self.rows.push(Row { gap: take(&mut self.gap), ..row });
        if self.rows.len() < HELD { 0 } else { self.decide(HELD - 3 * TALLEST, blocks) }
    }

    /// A line that is no row. A whole grid before it waits no longer.
    pub fn part(&mut self, gap: usize, blocks: &mut Blocks) -> u64 {
        self.gap += gap;
        if self.rows.len() == 9 && self.rows[0].doubt == Doubt::None {
            let rows = self.members(0..9);
            let is_solid = self.rows[1..].iter().all(|row| row.gap == 0) && gap >= GAP;
            if rows.len() == 9
                && let Ok(whole) = position(&rows)
                && (is_solid || self.price(0..9) == Some(0))
            {
                blocks.push_back(Block::grid(rows[0].line, rows[0].role, Ok(whole), None));
                self.rows.clear();
            }
        }
        // Whoever has mistyped a row starts again with an empty line. Bands may have one between them.
        let starts_again = self.has_reported() && (!self.rows.len().is_multiple_of(3) || self.gap > GAP);
        if starts_again || gap >= GAP && self.ends_in_solid_grid() { self.end(blocks) } else { 0 }
    }

    /// Nine faultless rows with a gap on either side are a grid, whatever stands above them.
    fn ends_in_solid_grid(&self) -> bool {
        self.rows.last_chunk::<9>().is_some_and(|nine @ [first, rest @ ..]| {
            first.gap >= GAP
                && first.doubt == Doubt::None
                && rest.iter().all(|row| row.gap == 0)
                && position(&nine.each_ref()).is_ok_and(|whole| whole.grid.clash().is_none())
        })
    }

    pub fn end(&mut self, blocks: &mut Blocks) -> u64 {
        if self.rows.is_empty() { 0 } else { self.decide(self.rows.len(), blocks) }
    }

    pub fn drop_single_cells(&mut self) {
        while self.rows.pop_if(|row| row.cells.len() <= 1).is_some() {}
    }

    /// Whether the rows so far need no more: they end in a cut line, or in a whole grid. Unless they
    /// are typed, a doubtful first row or an odd gap may yet show where the grid really starts.
    pub fn may_end(&self, is_typed: bool) -> bool {
        self.cheapest(false).last().is_some_and(|last| match self.rows[last.start].doubt {
            Doubt::Cut if last.len() == 1 => true,
            doubt => {
                let rows = self.members(last.clone());
                rows.len() >= other_size(&rows).unwrap_or(9).max(9)
                    && (is_typed || doubt != Doubt::Decoration && is_regular(&rows))
            }
        })
    }

    /// Judges the records that start before `limit`. Where two ways are equally cheap, neither is trusted.
    fn decide(&mut self, limit: usize, blocks: &mut Blocks) -> u64 {
        let nines = Vec::from_iter((0..self.rows.len()).step_by(9).map(|start| start..start + 9));
        let is_faultless =
            self.rows.len().is_multiple_of(9) && nines.iter().all(|nine| self.price(nine.clone()) == Some(0));
        let (records, others) =
            if is_faultless { (nines.clone(), nines) } else { (self.cheapest(false), self.cheapest(true)) };
        let (mut end, mut used) = (limit, 0);
        for record in records.into_iter().take_while(|record| record.start < limit) {
            let rows = self.members(record.clone());
            (end, used) = (end.max(record.end), used + rows.len());
            let has_heading = || rows[0].doubt == Doubt::Decoration && rows[1].gap >= GAP;
            let is_clear = |whole: &Position| {
                others.contains(&record)
                    && (is_regular(&rows) || whole.grid.clash().is_none() && !has_heading())
            };
            let (row, reading) = match position(&rows) {
                Ok(whole) => (rows[0], Some(whole).filter(is_clear).ok_or(Fault::Unclear)),
                Err((row, fault)) => (row, Err(fault)),
            };
            // A label may stand above the numbers of the columns.
            let labelled = self.rows[record.start.saturating_sub(1)..record.end].iter();
            let roles = labelled
                .filter(|row| row.line >= rows[0].line || row.doubt == Doubt::Decoration)
                .map(|row| row.role);
            if rows.iter().all(|row| row.doubt != Doubt::Reported) {
                let original = row.original.clone().filter(|_| reading.is_err());
                blocks.push_back(Block::grid(row.line, roles.max().unwrap_or_default(), reading, original));
            }
        }
        (self.rows.drain(..end).len() - used) as u64
    }

    /// The rows of each record in the cheapest way to cut the run. Of equal ways, one of the two extremes.
    fn cheapest(&self, longest_first: bool) -> Vec<Range<usize>> {
        let rows = &self.rows;
        // From each row on: the least price, and the length of the first record, or 0 to skip the row.
        let mut best = vec![(0, 0); rows.len() + 1];
        for (start, row) in rows.iter().enumerate().rev() {
            let may_skip = row.doubt == Doubt::Decoration;
            let way =
                |length: usize| Some((self.price(start..start + length)? + best[start + length].0, length));
            let ways = (1..=TALLEST.min(rows.len() - start)).filter_map(way);
            let ways = ways.chain(may_skip.then(|| (SKIPPED_ROW + best[start + 1].0, 0)));
            let order = |&(price, length): &(u32, usize)| {
                (price, length.abs_diff(TALLEST * usize::from(longest_first)))
            };
            best[start] = ways.min_by_key(order).expect("a row can be skipped or stand alone");
        }
        let (mut records, mut start) = (Vec::new(), 0);
        while let Some(&(_, length)) = best[..rows.len()].get(start) {
            records.extend((length > 0).then_some(start..start + length));
            start += length.max(1);
        }
        records
    }

    /// How unlikely it is that these rows were meant as one grid.
    fn price(&self, record: Range<usize>) -> Option<u32> {
        let (all, rows) = (&self.rows[record.clone()], self.members(record.clone()));
        let is_decoration = |row: &Row| row.doubt == Doubt::Decoration;
        let inner_gap = all[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        let is_banded = all.iter().enumerate().all(|(index, row)| row.gap < GAP || index % 3 == 0);
        let is_spaced_as_one = inner_gap < TITLE && (is_banded || all[1..].iter().all(|row| row.gap > 0));
        let stands_alone = all.iter().all(Row::is_damaged) && all.iter().any(|row| row.doubt != Doubt::None);
        let price = match rows.len() {
            _ if all.iter().all(is_decoration)
                && (all.len() != 9 || !self.rows.iter().all(is_decoration)) =>
            {
                return None;
            }
            length if other_size(&rows) == Some(length) => DAMAGED,
            length if stands_alone && length < 9 => Some(CUT_LINE).filter(|_| length == 1)?,
            9 => {
                let flaw =
                    position(&rows).map_or(DAMAGED, |it| CLASHING * u32::from(it.grid.clash().is_some()));
                flaw + UNEVENLY_SPACED * u32::from(!is_regular(&rows))
            }
            10 if !rows[0].is_damaged() && !rows[9].is_damaged() => {
                ROW_TOO_MANY + 4 * u32::from(inner_gap > 0)
            }
            length @ ..9 if length == 8 || is_spaced_as_one => TOO_FEW_ROWS,
            _ => return None,
        };
        let edge =
            |index: usize| self.rows.get(index).filter(|_| index > 0).map_or(usize::MAX, |row| row.gap);
        let spans_break = inner_gap > edge(record.start).min(edge(record.end));
        Some(
            price
                + SPANNING_A_BREAK * u32::from(spans_break)
                + (SKIPPED_ROW + 1) * (all.len() - rows.len()) as u32,
        )
    }

    /// The rows of a record, less any decoration if that leaves nine. Nine dashes are an empty row
    /// only in a grid that writes its blanks so.
    fn members(&self, record: Range<usize>) -> Vec<&Row> {
        let all = &self.rows[record];
        let real = || all.iter().filter(|row| row.doubt != Doubt::Decoration);
        let is_rule = |row: &Row| {
            let is_foreign =
                |stroke| real().next().is_some() && real().all(|other| !other.cells.contains(&stroke));
            row.doubt == Doubt::Decoration
                && count(&row.cells, is_cell) == 9
                && has(&row.cells, is_stroke)
                && is_foreign(row.cells[0])
        };
        if real().count() == 9 { real().collect() } else { all.iter().filter(|row| !is_rule(row)).collect() }
    }
}

/// Whether the bands are parted alike, and so are the rows within them.
fn is_regular(rows: &[&Row]) -> bool {
    let gap = |index: usize| rows[index].gap / GAP;
    gap(3) == gap(6) && gap(1) <= gap(3) && [2, 4, 5, 7, 8].into_iter().all(|index| gap(index) == gap(1))
}
