//! A head start for solved grids, in which every line in every order ties for the first row.
//!
//! That row becomes `123456789`, so the second row spells out where its digits stand in the first:
//! each column links to another. Once the first stack is filled, the smallest second row leaves no
//! choice for the other two.

use std::hint::select_unpredictable;

use super::draft::{Draft, NO_DEBUTS, Strips};
use super::strip::{Bytes, FULL, Strip, UNMOVED};
use crate::lanes::ones;

/// The stack of each column.
const STACK: Bytes = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3];

/// The next column of the same stack, going round one way or the other.
const NEXT: [Bytes; 2] =
    [[1, 2, 0, 4, 5, 3, 7, 8, 6, 9, 9, 9, 9, 9, 9, 9], [2, 0, 1, 5, 3, 4, 8, 6, 7, 9, 9, 9, 9, 9, 9, 9]];

/// Makes `drafts` those that lead to the smallest top band, with all their columns in place.
#[inline(always)]
pub fn open<V: Strip>(lines: &Strips<V>, drafts: &mut Vec<Draft<V>>) {
    let bands = TopBand::all(lines);
    let mut smallest = [u128::MAX; 2];
    for (band, fillings) in bands.iter().zip(best_fillings(&bands)) {
        for filling in ones(fillings.into()) {
            let columns = band.order(filling);
            let rows = band.lower_rows(lines, columns);
            if rows < smallest {
                smallest = rows;
                drafts.clear();
            }
            if rows == smallest {
                drafts.push(Draft::new(1 << band.rows[0], columns));
            }
        }
    }
}

/// Ways to fill the first stack, as bits: `9 * way + column` starts there and goes on by `NEXT[way]`.
type Fillings = u32;

/// How a second row can start.
#[derive(Clone, Copy)]
enum Opening {
    /// `456`: the first stack links to just one other.
    WholeStack,
    /// `4571`: the first column links to one that links back.
    Rectangle,
    /// `457`, or lower: the first two columns link to the same stack, as some two always do.
    Pair,
}

/// For each band, the fillings that give the smallest opening that the grid has.
#[inline(always)]
fn best_fillings<V: Strip>(bands: &[TopBand<V>; 36]) -> [Fillings; 36] {
    let mut fillings = [0; 36];
    for opening in [Opening::WholeStack, Opening::Rectangle, Opening::Pair] {
        if fillings == [0; 36] {
            for (fillings, band) in fillings.iter_mut().zip(bands) {
                *fillings = band.fillings(opening);
            }
        }
    }
    fillings
}

/// Three lines that could be the top band, in order.
#[derive(Clone, Copy)]
struct TopBand<V> {
    rows: [usize; 3],
    /// For each column, the column in which the first row has the digit of the second.
    links: V,
}

impl<V: Strip> TopBand<V> {
    #[inline(always)]
    fn all(lines: &Strips<V>) -> [Self; 36] {
        let mut bands = [Self { rows: [0; 3], links: lines[0] }; 36];
        for (top, bands) in bands.as_chunks_mut().0.iter_mut().enumerate() {
            let columns = V::new(NO_DEBUTS).note(lines[top], 0);
            let [a, b] = [1, 2].map(|step| top / 3 * 3 + (top + step) % 3);
            *bands = [
                Self { rows: [top, a, b], links: columns.pick(lines[a]) },
                Self { rows: [top, b, a], links: columns.pick(lines[b]) },
            ];
        }
        bands
    }

    #[inline(always)]
    fn fillings(&self, opening: Opening) -> Fillings {
        let stacks = V::new(STACK).pick(self.links);
        let forward = stacks.matches(stacks.pick(V::new(NEXT[0])));
        let backward = stacks.matches(stacks.pick(V::new(NEXT[1])));
        let firsts = match opening {
            Opening::WholeStack => forward & backward,
            Opening::Rectangle => self.links.pick(self.links).matches(V::new(UNMOVED)),
            Opening::Pair => FULL,
        };
        Fillings::from(firsts & forward) | Fillings::from(firsts & backward) << 9
    }

    /// Orders the other stacks: each column that is linked to takes the first place left in its stack.
    #[inline(always)]
    fn order(&self, filling: usize) -> V {
        let links = self.links.bytes();
        let at = |table: &Bytes, column: u8| table[usize::from(column % 16)];
        let (way, a) = (filling / 9, (filling % 9) as u8);
        let (b, c) = (at(&NEXT[way], a), at(&NEXT[1 - way], a));
        let (d, e) = (at(&links, a), at(&links, b));
        let f = 9 * at(&STACK, d) + 3 - d - e;

        // Built as one number, lowest byte first: storing the bytes one by one takes twice as long.
        let last_stack = 3 - at(&STACK, a) - at(&STACK, d);
        let mut order = u128::from_le_bytes(UNMOVED) >> 72;
        for column in [f, e, d, c] {
            let link = at(&links, column);
            order =
                select_unpredictable(at(&STACK, link) == last_stack, order << 8 | u128::from(link), order);
        }
        V::new((order << 48 | u128::from(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))).to_le_bytes())
    }

    /// The ranks of the second and third row.
    #[inline(always)]
    fn lower_rows(&self, lines: &Strips<V>, columns: V) -> [u128; 2] {
        let [top, second, third] = self.rows;
        let names = V::new(NO_DEBUTS).note(lines[top].pick(columns), 1);
        [names.pick(lines[second].pick(columns)).rank(), names.pick(lines[third].pick(columns)).rank()]
    }
}
