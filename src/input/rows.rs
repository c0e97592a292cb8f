//! Puts rows together into grids, and never rows of two grids into one.
//!
//! A block is a run of rows without a gap. A grid is nine rows of one block, or three blocks of
//! three rows, or nine blocks of one. Rows that add up in no such way are one malformed record.

use super::fields::is_given;
use super::shapes::is_stroke;
use super::{Batch, Fault};
use crate::grid::Grid;

/// The rows that are held before a block is cut into grids without seeing its end.
const LONGEST_BLOCK: usize = 90 * 100;

/// Whether somebody may be waiting for the answer to a ninth row.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// No: a block is judged whole, so a row too many or too few is found before it shifts a grid.
    File,
    /// A script may. It has to wait only if the first row may be a spacer.
    Pipe,
    Terminal,
}

#[derive(Clone)]
pub struct Row {
    /// As written, with a space for the empty cell of a spreadsheet.
    cells: Result<[u8; 9], Fault>,
    width: usize,
    line: u64,
    text: Option<Box<[u8]>>,
}

impl Row {
    pub fn new(cells: [u8; 9]) -> Self {
        Self { cells: Ok(cells), width: 9, line: 0, text: None }
    }

    pub fn damaged(width: usize, fault: Fault) -> Self {
        Self { cells: Err(fault), width, line: 0, text: None }
    }

    pub fn at(self, line: u64, text: Option<Box<[u8]>>) -> Self {
        Self { line, text, ..self }
    }

    pub fn is_damaged(&self) -> bool {
        self.cells.is_err()
    }

    /// The stroke, if this is nine of them: an empty row, or a rule.
    fn stroke(&self) -> Option<u8> {
        self.cells
            .as_ref()
            .ok()
            .filter(|&&cells| cells == [cells[0]; 9] && is_stroke(cells[0]))
            .map(|cells| cells[0])
    }

    /// Whether this row shows that its grid does not write blanks as `stroke`.
    fn disowns(&self, stroke: u8, if_full: bool) -> bool {
        self.cells
            .as_ref()
            .is_ok_and(|cells| !cells.contains(&stroke) && (if_full || !cells.iter().all(|&c| is_given(c))))
    }

    /// A row that may as well be an empty line of a spreadsheet, or a rule.
    fn is_spacer(&self) -> bool {
        self.stroke().is_some() || self.cells == Ok([b' '; 9])
    }

    /// A row that may as well number the columns.
    fn is_heading(&self) -> bool {
        matches!(&self.cells, Ok(cells) if cells == b"123456789" || cells == b"012345678")
    }
}

pub struct Rows {
    pace: Pace,
    /// The rows of earlier blocks that wait for the rest of their grid, then the open block.
    rows: Vec<Row>,
    /// For each earlier block, its rows and the gap before it.
    earlier: Vec<Block>,
    /// The lines between the earlier blocks and the open one. Comments do not count.
    gap: usize,
}

#[derive(Clone, Copy)]
struct Block {
    rows: usize,
    gap: usize,
}

impl Rows {
    pub fn new(pace: Pace) -> Self {
        Self { pace, rows: Vec::new(), earlier: Vec::new(), gap: 0 }
    }

    /// Whether the last line was a row, and its grid needs more.
    pub fn is_mid_grid(&self) -> bool {
        let open = self.open_rows();
        open > 0 && !open.is_multiple_of(9) && self.rows.len() != 9
    }

    fn open_rows(&self) -> usize {
        self.rows.len() - self.earlier.iter().map(|block| block.rows).sum::<usize>()
    }

    pub fn push(&mut self, row: Row, out: &mut Batch) {
        let is_between_bands = self.rows.len().is_multiple_of(3);
        if row
            .stroke()
            .is_some_and(|stroke| self.rows.iter().rev().take(9).any(|r| r.disowns(stroke, is_between_bands)))
        {
            return self.gap(1, out);
        }
        if self.rows.iter().all(|above| above.stroke().is_some_and(|stroke| row.disowns(stroke, true))) {
            self.rows.clear();
            self.earlier.clear();
        }
        self.rows.push(row);

        // After a comment, only the block's end shows whether it goes on with a grid or is a new one.
        let is_ninth = self.open_rows() == 9
            || self.rows.len() == 9 && self.gap > 0 && self.is_regular(self.open_block());
        if is_ninth && self.answers_at_once()
            || self.rows.len() >= LONGEST_BLOCK && self.open_rows().is_multiple_of(90)
        {
            self.close_block(out);
        }
    }

    fn answers_at_once(&self) -> bool {
        let rows = &self.rows[self.rows.len() - 9..];
        let may_be_extra = rows[0].is_spacer() || rows[0].is_heading() && !is_sound(rows);
        self.pace == Pace::Terminal || self.pace == Pace::Pipe && !may_be_extra
    }

    /// A break of so many lines, which may lie within a grid.
    pub fn gap(&mut self, lines: usize, out: &mut Batch) {
        self.close_block(out);
        self.gap += lines;
    }

    /// A break that no grid spans.
    #[inline]
    pub fn end(&mut self, out: &mut Batch) {
        if !self.rows.is_empty() {
            self.close_block(out);
            self.give_up(self.earlier.len(), out);
        }
    }

    fn open_block(&self) -> Block {
        Block { rows: self.open_rows(), gap: self.gap }
    }

    /// Whether the earlier blocks and `last` are bands, or single rows, or parted only by comments.
    fn is_regular(&self, last: Block) -> bool {
        let blocks = || self.earlier.iter().chain([&last]);
        blocks().all(|block| block.rows == 3)
            || blocks().all(|block| block.rows == 1)
            || blocks().skip(1).all(|block| block.gap == 0)
    }

    fn close_block(&mut self, out: &mut Batch) {
        let block = self.open_block();
        if block.rows == 0 {
            return;
        }
        self.gap = 0;
        self.give_up(self.blocks_of_other_grids(block), out);
        let is_regular = self.is_regular(block);
        self.earlier.push(block);

        let is_banded = self.earlier.len() >= 3 && self.earlier[0].rows > 1 && block.gap > 0;
        if let Some(side) = other_size(&self.rows) {
            if self.rows.len() >= side {
                self.give_up(self.earlier.len(), out);
            }
        } else if is_regular && self.rows.len() >= 9 {
            cut_into_grids(&self.rows, out);
            self.rows.clear();
            self.earlier.clear();
        } else if is_banded || self.rows.len() >= 9 {
            self.give_up(self.earlier.len(), out);
        }
    }

    /// How many of the earlier blocks cannot be of the same grid as `block`.
    fn blocks_of_other_grids(&self, block: Block) -> usize {
        if block.gap == 0 && self.rows.len() <= 9 || other_size(&self.rows).is_some() {
            return 0;
        }
        let rows_before = |index: usize| self.earlier[..index].iter().map(|block| block.rows).sum::<usize>();
        let (all, above) = (self.earlier.len(), self.rows.len() - block.rows);
        let is_no_band = |block: &Block| block.rows > 4;
        let is_other_style =
            is_no_band(&block) || self.earlier.iter().any(is_no_band) || block.rows > 1 && above == all;
        // Gaps within a grid are no wider than that after its first band.
        let is_widest = above > 3 && self.earlier.iter().skip(1).all(|earlier| earlier.gap < block.gap);
        if is_other_style || is_widest && all > 1 {
            return all;
        }
        let starts_grid = |&index: &usize| {
            self.earlier[index].gap > block.gap
                && (above.is_multiple_of(3) || !rows_before(index).is_multiple_of(3))
        };
        (1..all).rfind(starts_grid).unwrap_or(0)
    }

    /// Reports the first earlier blocks as one malformed record, unless they are mere decoration.
    fn give_up(&mut self, blocks: usize, out: &mut Batch) {
        let count = self.earlier.drain(..blocks).map(|block| block.rows).sum();
        let (rows, rest) = self.rows.split_at(count);
        if !rows.iter().all(|row| row.is_spacer() || row.is_heading() && !rest.is_empty()) {
            report(rows, if count == 9 { Fault::Uneven } else { Fault::Rows(count) }, out);
        }
        self.rows.drain(..count);
    }
}

/// The side of the grid, if several rows agree on one that is not 9.
fn other_size(rows: &[Row]) -> Option<usize> {
    let side = rows.first()?.width;
    (side != 9 && side > 3 && rows.len() > 1 && rows.iter().all(|row| row.width == side)).then_some(side)
}

/// One malformed record for these rows, blamed on a damaged row if there is one.
fn report(rows: &[Row], otherwise: Fault, out: &mut Batch) {
    let (row, fault) =
        match (other_size(rows), rows.iter().find_map(|row| Some((row, row.cells.clone().err()?)))) {
            (Some(side), _) => (&rows[0], Fault::Size(side)),
            (_, Some((row, Fault::RowCells(cells)))) if rows.len() == 1 => (row, Fault::Cells(cells)),
            (_, damaged) => damaged.unwrap_or((&rows[0], otherwise)),
        };
    out.push(row.line, Err(fault), row.text.clone());
}

fn grid(rows: &[Row]) -> Option<Grid> {
    let mut text = [[0; 9]; 9];
    for (cells, row) in text.iter_mut().zip(rows) {
        *cells = *row.cells.as_ref().ok()?;
    }
    text.as_flattened().try_into().ok().map(Grid::from_text)
}

/// Nine rows out of step with their grid nearly always have givens that clash.
fn is_sound(rows: &[Row]) -> bool {
    grid(rows).is_some_and(|grid| grid.clash().is_none())
}

/// Reports the grids in a run of at least nine rows.
fn cut_into_grids(rows: &[Row], out: &mut Batch) {
    let emit = |rows: &[Row], out: &mut Batch| match grid(rows) {
        Some(grid) => out.push(rows[0].line, Ok(grid), None),
        None => report(rows, Fault::Uneven, out),
    };
    let mut readings = readings(rows);
    if readings.len() > 1 {
        readings.retain(|starts| starts.iter().all(|&start| is_sound(&rows[start..start + 9])));
    }
    if let [starts] = &readings[..] {
        return starts.iter().for_each(|&start| emit(&rows[start..start + 9], out));
    }

    // One grid has the wrong number of rows. It comes no later than the first unsound grid from
    // the top, and no earlier than the first from the bottom. The grids outside that are safe.
    let grids = (rows.len() + 4) / 9;
    let from_top = rows.chunks_exact(9).take(grids - 1).take_while(|rows| is_sound(rows)).count();
    let from_bottom = rows.rchunks_exact(9).take(grids - 1).take_while(|rows| is_sound(rows)).count();
    let safe_top = from_top.min(grids - 1 - from_bottom);
    let safe_bottom = from_bottom.min(grids - 1 - from_top);
    let (top, rest) = rows.split_at(9 * safe_top);
    let (doubtful, bottom) = rest.split_at(rest.len() - 9 * safe_bottom);
    top.chunks(9).for_each(|rows| emit(rows, out));
    match grids - safe_top - safe_bottom {
        1 => report(doubtful, Fault::Rows(doubtful.len()), out),
        several => doubtful
            .chunks(9)
            .take(several)
            .for_each(|rows| report(rows, Fault::Unbroken(doubtful.len()), out)),
    }
    bottom.chunks(9).for_each(|rows| emit(rows, out));
}

/// The ways to read a run as grids with only a heading and spacers around them, and as many
/// spacers between any two. Each way is the first rows of its grids.
fn readings(rows: &[Row]) -> Vec<Vec<usize>> {
    let most_above =
        rows.iter().enumerate().take_while(|&(i, row)| row.is_spacer() || i == 0 && row.is_heading()).count();
    let content_end = rows.iter().rposition(|row| !row.is_spacer()).map_or(0, |last| last + 1);
    if content_end == 0 {
        return vec![(0..rows.len() / 9).map(|grid| 9 * grid).collect()];
    }
    let mut readings = Vec::new();
    for first in 0..=most_above.min(content_end - 1) {
        for between in 0..=3 {
            let starts: Vec<usize> = (first..content_end).step_by(9 + between).collect();
            let fits = |&start: &usize| {
                start + 9 <= rows.len() && rows[start + 9..].iter().take(between).all(Row::is_spacer)
            };
            let is_not_empty = |&start: &usize| !rows[start..start + 9].iter().all(Row::is_spacer);
            if starts.iter().all(fits) && (first == 0 || is_not_empty(&first)) && !readings.contains(&starts)
            {
                readings.push(starts);
            }
        }
    }
    readings
}
