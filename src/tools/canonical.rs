//! The row-minlex form, which all disguises of a grid share.
//!
//! A disguise reorders the bands, the stacks and the lines within each, may transpose the grid, and
//! renames the digits. The form is the smallest of them all, with the blank lowest. It is written
//! from the top down: every draft of it tries each line that may come next, and only the drafts that
//! write the smallest row go on. Columns that have been blank so far can still trade places, so a
//! draft stands for all their orders until a given tells them apart.

#[cfg(target_arch = "x86_64")]
mod avx;
mod draft;
mod packing;
mod solved;
mod strip;
#[cfg(test)]
mod tests;

use crate::grid::{CELLS, Grid};
use crate::lanes::{InstructionSet, ones};
use draft::{Draft, Strips};
use packing::{Packing, Packings};
use strip::{Bytes, FULL, Strip, UNMOVED};

/// The row-minlex form of each grid. Givens may clash.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn forms(grids: &[Grid], instructions: InstructionSet) -> Vec<Grid> {
    #[cfg(target_arch = "x86_64")]
    if let Some(forms) = avx::forms(grids, instructions) {
        return forms;
    }
    forms_with::<Bytes>(grids)
}

#[inline(always)]
fn forms_with<V: Strip>(grids: &[Grid]) -> Vec<Grid> {
    let mut scratch = Scratch::<V> { drafts: Vec::new(), earlier: Vec::new(), offers: Vec::new() };
    let mut forms = Vec::with_capacity(grids.len());
    for grid in grids {
        forms.push(scratch.form(grid));
    }
    forms
}

/// The work in progress. Its memory is reused from grid to grid.
struct Scratch<V> {
    drafts: Vec<Draft<V>>,
    /// The drafts of the row before.
    earlier: Vec<Draft<V>>,
    offers: Vec<Offer>,
}

/// A line that could be a draft's next row.
struct Offer {
    draft: usize,
    line: usize,
    packing: Packing,
}

impl<V: Strip> Scratch<V> {
    #[inline(always)]
    fn form(&mut self, grid: &Grid) -> Grid {
        let lines = lines(grid);
        let twins = twins(&lines);
        // The places whose columns hold a given already.
        let mut pinned = 0;
        self.drafts.clear();
        if grid.is_complete() && grid.clash().is_none() {
            solved::open(&lines, &mut self.drafts);
            pinned = FULL;
        } else {
            self.drafts.push(Draft::new(0x1ff, V::new(UNMOVED)));
            self.drafts.push(Draft::new(0x1ff << 9, V::new(UNMOVED)));
        }

        // With room for the spare bytes of the last row.
        let mut debuts = [0; CELLS + 7];
        for row in 0..9 {
            let packings = Packings::around(pinned);
            let most_blanks = self.collect_offers(&lines, packings);
            let smallest = self.write_smallest(&lines, packings, most_blanks, row);
            debuts[9 * usize::from(row)..][..16].copy_from_slice(&smallest.bytes());
            pinned |= smallest.givens();
            // Swapping twins changes nothing, so it is enough to keep the drafts that take them in order.
            for &[first, second] in &twins {
                self.drafts.retain(|draft| draft.place(first, pinned) <= draft.place(second, pinned));
            }
        }
        name_digits(&debuts)
    }

    /// Offers each draft the lines that may come next. Returns the most blanks that one can start with.
    #[inline(always)]
    fn collect_offers(&mut self, lines: &Strips<V>, packings: &Packings) -> u32 {
        let mut most_blanks = 0;
        self.offers.clear();
        for (index, draft) in self.drafts.iter().enumerate() {
            for line in ones(draft.next.into()) {
                let packing = packings.of(lines[line].pick(draft.columns).givens());
                most_blanks = most_blanks.max(packing.leading_blanks);
                self.offers.push(Offer { draft: index, line, packing });
            }
        }
        most_blanks
    }

    /// Writes the offers that start with `blanks`, and keeps the drafts that make the smallest row.
    #[inline(always)]
    fn write_smallest(&mut self, lines: &Strips<V>, packings: &Packings, blanks: u32, row: u8) -> V {
        std::mem::swap(&mut self.drafts, &mut self.earlier);
        let mut smallest = u128::MAX;
        for offer in self.offers.iter().filter(|offer| offer.packing.leading_blanks == blanks) {
            let draft = &self.earlier[offer.draft];
            for &order in packings.orders(offer.packing) {
                let (draft, written) = draft.write(lines, offer.line, V::new(order), row);
                // Pushed and cut, not pushed on a condition, which could not be predicted.
                let written = written.rank();
                let kept = if written < smallest { 0 } else { self.drafts.len() };
                self.drafts.truncate(kept);
                self.drafts.push(draft);
                smallest = smallest.min(written);
                self.drafts.truncate(kept + usize::from(written == smallest));
            }
        }
        V::new(smallest.to_be_bytes())
    }
}

#[inline(always)]
fn lines<V: Strip>(grid: &Grid) -> Strips<V> {
    let mut lines = [[0; 16]; 18];
    for (row, digits) in grid.0.as_chunks::<9>().0.iter().enumerate() {
        lines[row][..9].copy_from_slice(digits);
        (0..9).for_each(|column| lines[9 + column][row] = digits[column]);
    }
    lines.map(V::new)
}

/// The pairs of equal lines within a band or stack.
#[inline(always)]
fn twins<V: Strip>(lines: &Strips<V>) -> Vec<[usize; 2]> {
    let mut twins = Vec::new();
    for top in (0..18).step_by(3) {
        for [first, second] in [[top, top + 1], [top, top + 2], [top + 1, top + 2]] {
            if lines[first].matches(lines[second]) == FULL {
                twins.push([first, second]);
            }
        }
    }
    twins
}

/// Names the digits in the order of their debuts.
#[inline(always)]
fn name_digits(debuts: &[u8]) -> Grid {
    let (mut names, mut count) = ([0; 128], 0);
    for (cell, &debut) in (1..).zip(&debuts[..CELLS]) {
        count += u8::from(debut == cell);
        names[usize::from(cell)] = count;
    }
    Grid(std::array::from_fn(|cell| names[usize::from(debuts[cell] % 128)]))
}
