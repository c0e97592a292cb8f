//! Rule 2, nine rows of nine: cuts a run of rows into grids, and never joins rows of two.
//!
//! A run may have a heading too many, a row too few or a gap in the wrong place. So each way to cut
//! it has a price, which is zero if nothing is amiss, and the cheapest is taken.

use std::ops::Range;

use super::characters::{UNWRITTEN, count, has, is_blank, is_cell, is_given, is_stroke};
use super::delimited::TEXT;
use super::fault::Fault;
use super::record::Original;
use super::roles::{Field, Role};
use crate::grid::Grid;

/// How much a line parts the rows around it.
pub const COMMENT: usize = 1;
pub const GAP: usize = 2;
pub const TITLE: usize = 10;

/// The most rows that one record may have, and that are held before the first are judged.
const TALLEST: usize = 20;
const HELD: usize = 900;

/// What else a row may be.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Doubt {
    #[default]
    None,
    /// An empty row of a sheet, a rule, a title or the numbers of the columns.
    Decoration,
    /// The number of the grid right under it.
    Number,
    /// A line of a list, cut short.
    Cut,
    /// Already reported, to the person who typed it.
    Reported,
}

#[derive(Default)]
pub struct Row {
    /// As written. Beside the nine there may be labels and empty columns.
    pub cells: Vec<u8>,
    pub fault: Option<Fault>,
    pub doubt: Doubt,
    pub line: u64,
    pub role: Role,
    pub original: Option<Box<Original>>,
    /// How much parts it from the row above.
    pub gap: usize,
}

impl Row {
    pub fn new(cells: Vec<u8>, fault: Option<Fault>) -> Self {
        let written: Vec<u8> = cells.iter().copied().filter(|&cell| is_cell(cell)).collect();
        let is_drawn = written.iter().all(|&cell| cell == written[0] && is_stroke(cell));
        let is_title = cells.contains(&TEXT) && written.len() < 2;
        let is_decoration =
            cells.len() >= 9 && (is_drawn || is_title || written == b"123456789" || written == b"012345678");
        Self {
            cells,
            fault,
            doubt: if is_decoration { Doubt::Decoration } else { Doubt::None },
            ..Self::default()
        }
    }

    pub fn damaged(width: usize, fault: Fault) -> Self {
        Self { cells: vec![TEXT; width], fault: Some(fault), ..Self::default() }
    }

    /// Whether it is of no use, whatever the other rows are like.
    pub fn is_damaged(&self) -> bool {
        self.cells.len() - count(&self.cells, |cell| cell == TEXT) < 9
    }

    /// The stroke, if this is nine of them: an empty row, or a rule.
    fn stroke(&self) -> Option<u8> {
        self.cells.first().copied().filter(|&first| is_stroke(first) && self.cells == [first; 9])
    }

    /// Whether this row shows that its grid does not write blanks as `stroke`.
    fn disowns(&self, stroke: u8, if_full: bool) -> bool {
        !self.is_damaged()
            && !self.cells.contains(&stroke)
            && (if_full || has(&self.cells, |cell| !is_given(cell)))
    }
}

/// A grid or a malformed record, and the text of the line at fault.
pub type Piece = (Field, Option<Box<Original>>);

#[derive(Default)]
pub struct Rows {
    rows: Vec<Row>,
    /// How much parts the last row from the next.
    gap: usize,
    pub skipped: u64,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether the last line was a row, and its grid needs more.
    pub fn is_mid_grid(&self) -> bool {
        self.gap == 0 && !self.rows.iter().filter(|row| row.doubt == Doubt::None).count().is_multiple_of(9)
    }

    pub fn has_reported(&self) -> bool {
        self.rows.iter().any(|row| row.doubt == Doubt::Reported)
    }

    pub fn push(&mut self, mut row: Row) -> Vec<Piece> {
        let is_between_bands = self.rows.len().is_multiple_of(3);
        if row.stroke().is_some_and(|stroke| {
            self.rows.iter().rev().take(9).any(|above| above.disowns(stroke, is_between_bands))
        }) {
            self.skipped += 1;
            return self.part(GAP);
        }
        if self.rows.iter().all(|above| above.stroke().is_some_and(|stroke| row.disowns(stroke, true))) {
            row.role = self.rows.iter().map(|rule| rule.role).fold(row.role, Role::max);
            self.skipped += self.rows.drain(..).count() as u64;
        }
        row.gap = std::mem::take(&mut self.gap);
        // Nine lines of one cell each are no rows, and the lines of that kind after them go along.
        let is_single = |row: &Row| row.cells.len() <= 1;
        let singles = self.rows.iter().rev().take_while(|row| is_single(row)).count();
        match self.rows.last() {
            Some(last) if is_single(&row) && last.fault == Some(Fault::Column) => {}
            _ if is_single(&row) && singles >= 8 => {
                self.rows.truncate(self.rows.len() - singles + 1);
                let first = self.rows.last_mut().expect("one is left");
                (first.fault, first.doubt) = (Some(Fault::Column), Doubt::Cut);
            }
            _ => self.rows.push(row),
        }
        if self.rows.len() < HELD { Vec::new() } else { self.take(HELD - 3 * TALLEST) }
    }

    /// A line that is no row. A faultless grid before it waits no longer.
    pub fn part(&mut self, gap: usize) -> Vec<Piece> {
        self.gap += gap;
        let is_whole =
            self.rows.len() == 9 && self.rows[0].doubt == Doubt::None && self.price(0..9) == Some(0);
        // Whoever has mistyped a row starts again with an empty line. Bands may have one between them.
        let is_given_up = self.has_reported() && (!self.rows.len().is_multiple_of(3) || self.gap > GAP);
        if is_whole || is_given_up { self.end() } else { Vec::new() }
    }

    /// Whether the rows so far need no more: they end in a cut line, or in nine that are no decoration.
    pub fn may_end(&self, trusts_first_row: bool) -> bool {
        let is_whole = |last: &Range<usize>| match self.rows[last.start].doubt {
            Doubt::Cut | Doubt::Number if last.len() == 1 => true,
            doubt => last.len() >= 9 && (trusts_first_row || doubt != Doubt::Decoration),
        };
        self.cheapest(false).last().is_some_and(is_whole)
    }

    pub fn end(&mut self) -> Vec<Piece> {
        if self.rows.is_empty() { Vec::new() } else { self.take(self.rows.len()) }
    }

    /// Judges the records that start before `limit`. Where two ways are equally cheap, neither is trusted.
    fn take(&mut self, limit: usize) -> Vec<Piece> {
        let (mut records, others) = (self.cheapest(false), self.cheapest(true));
        records.retain(|record| record.start < limit);
        let end = records.last().map_or(0, |last| last.end).max(limit);
        self.skipped += (end - records.iter().map(Range::len).sum::<usize>()) as u64;
        records.retain(|record| self.rows[record.clone()].iter().all(|row| row.doubt != Doubt::Reported));
        let piece = |record: Range<usize>| {
            let rows = without_decoration(&self.rows[record.clone()]);
            let (row, grid) = match grid(&rows) {
                Ok(grid) if others.contains(&record) && (is_regular(&rows) || grid.clash().is_none()) => {
                    (rows[0], Ok(grid))
                }
                Ok(_) => (rows[0], Err(Fault::Unclear)),
                Err((row, fault)) => (row, Err(fault)),
            };
            let original = row.original.clone().filter(|_| grid.is_err());
            (Field { line: row.line, role: rows[0].role, grid }, original)
        };
        let pieces = records.into_iter().map(piece).collect();
        self.rows.drain(..end);
        pieces
    }

    /// The rows of each record in the cheapest way to cut the run. Of equal ways, one of the two extremes.
    fn cheapest(&self, longest_first: bool) -> Vec<Range<usize>> {
        let rows = &self.rows;
        // From each row on: the least price, and the length of the first record, or 0 to skip the row.
        let mut best = vec![(0, 0); rows.len() + 1];
        for start in (0..rows.len()).rev() {
            let is_above_row = rows.get(start + 1).is_some_and(|next| next.gap < GAP && !next.is_damaged());
            let may_skip =
                rows[start].doubt == Doubt::Decoration || rows[start].doubt == Doubt::Number && is_above_row;
            let lengths = 1..=TALLEST.min(rows.len() - start);
            let ways = lengths.filter_map(|length| {
                Some((self.price(start..start + length)? + best[start + length].0, length))
            });
            let ways = ways.chain(may_skip.then(|| (2 + best[start + 1].0, 0)));
            let order = |&(price, length): &(u32, usize)| {
                (price, if longest_first { TALLEST - length } else { length })
            };
            best[start] = ways.min_by_key(order).expect("a row can be skipped or stand alone");
        }
        let (mut records, mut start) = (Vec::new(), 0);
        while start < rows.len() {
            let length = best[start].1;
            records.extend((length > 0).then_some(start..start + length));
            start += length.max(1);
        }
        records
    }

    /// How unlikely it is that these rows were meant as one grid.
    fn price(&self, record: Range<usize>) -> Option<u32> {
        let all = &self.rows[record.clone()];
        let (first, last) = (&all[0], &all[all.len() - 1]);
        let is_decoration = |row: &Row| row.doubt == Doubt::Decoration;
        let inner_gap = all[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        let is_banded = || {
            inner_gap < TITLE
                && (all.iter().enumerate().all(|(index, row)| row.gap < GAP || index % 3 == 0)
                    || all[1..].iter().all(|row| row.gap > 0))
        };
        let price = match all.len() {
            _ if all.iter().all(is_decoration)
                && (all.len() != 9 || !self.rows.iter().all(is_decoration)) =>
            {
                return None;
            }
            _ if other_size(all.iter()).is_some_and(|side| side == all.len()) => 5,
            2.. if all.iter().any(|row| row.doubt == Doubt::Cut) && all.iter().all(Row::is_damaged) => {
                return None;
            }
            length
                if length == 9
                    || length > 9 && length - all.iter().filter(|row| is_decoration(row)).count() == 9 =>
            {
                let rows = without_decoration(all);
                let flaw = grid(&rows).map_or(5, |grid| if grid.clash().is_some() { 3 } else { 0 });
                flaw + u32::from(!is_regular(&rows)) + 3 * (length as u32 - 9)
            }
            1 if first.doubt == Doubt::Cut => 4,
            10 if !first.is_damaged() && !last.is_damaged() => {
                if inner_gap == 0 {
                    9
                } else {
                    11
                }
            }
            10.. => return None,
            length => {
                if length == 8 || is_banded() {
                    10
                } else {
                    21
                }
            }
        };
        let edge =
            |index: usize| self.rows.get(index).filter(|_| index > 0).map_or(usize::MAX, |row| row.gap);
        Some(price + if inner_gap > edge(record.start).min(edge(record.end)) { 8 } else { 0 })
    }
}

/// The rows without the decoration among them, if that leaves nine.
fn without_decoration(rows: &[Row]) -> Vec<&Row> {
    let rest: Vec<_> = rows.iter().filter(|row| row.doubt != Doubt::Decoration).collect();
    if rest.len() == 9 { rest } else { rows.iter().collect() }
}

/// Whether the bands are parted alike, and so are the rows within them.
fn is_regular(rows: &[&Row]) -> bool {
    let gap = |index: usize| rows[index].gap / GAP;
    gap(3) == gap(6) && gap(1) <= gap(3) && [2, 4, 5, 7, 8].into_iter().all(|index| gap(index) == gap(1))
}

/// The side of the grid, if the rows agree on another usual one.
fn other_size<'a>(mut rows: impl Iterator<Item = &'a Row>) -> Option<usize> {
    let side = rows.next()?.cells.len();
    (matches!(side, 4 | 6 | 8 | 12 | 16) && rows.all(|row| row.cells.len() == side)).then_some(side)
}

/// The grid in the nine columns that have only labels and empty columns beside them, or the row at fault.
fn grid<'a>(rows: &[&'a Row]) -> Result<Grid, (&'a Row, Fault)> {
    let width = rows[rows.len() / 2].cells.len();
    let column = |index: usize| rows.iter().map(|row| row.cells[index]).collect::<Vec<_>>();
    let is_label = |cells: Vec<u8>| {
        cells == b"123456789" || cells == b"012345678" || cells == [UNWRITTEN; 9] || cells == [TEXT; 9]
    };
    let is_margin = |cells: Vec<u8>| !has(&cells, |cell| is_given(cell) || is_blank(cell)) || is_label(cells);
    let grid_from = |start: usize| {
        let mut text = [[0; 9]; 9];
        text.iter_mut()
            .zip(rows)
            .for_each(|(cells, row)| cells.copy_from_slice(&row.cells[start..start + 9]));
        let fits = !text.as_flattened().contains(&TEXT)
            && (0..start).map(column).all(is_label)
            && (start + 9..width).map(column).all(is_margin);
        text.as_flattened().try_into().ok().filter(|_| fits).map(Grid::from_text)
    };
    if rows.len() == 9 && rows.iter().all(|row| row.cells.len() == width && !row.is_damaged()) {
        let grids = (0..=width - 9).filter_map(grid_from);
        if let Some(grid) = grids.min_by_key(|grid| width > 9 && grid.clash().is_some()) {
            return Ok(grid);
        }
    }
    let odd =
        rows.iter().find(|row| row.is_damaged()).or_else(|| rows.iter().find(|row| row.cells.len() != width));
    let odd =
        odd.or_else(|| rows.iter().find(|row| row.fault.is_some() || width != 9).filter(|_| rows.len() == 9));
    Err(match (other_size(rows.iter().copied()), odd) {
        (Some(side), _) if rows.len() > 1 => (rows[0], Fault::Size(side)),
        (_, Some(row)) => match row.fault.clone().unwrap_or(Fault::RowCells(row.cells.len())) {
            Fault::RowCells(cells) if rows.len() == 1 => (row, Fault::Cells(cells)),
            fault => (row, fault),
        },
        (_, None) => (rows[0], Fault::Rows(rows.len())),
    })
}
