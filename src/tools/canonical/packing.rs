//! Of the 1,296 orders of the columns, those that bring a row's blanks to the front.

use std::array::from_fn;
use std::sync::OnceLock;

use super::strip::{Bytes, FULL, Mask, UNMOVED};
use crate::grid::disguise::line_orders;
use crate::lanes::ones;

/// The orders that pack one pattern of givens. They differ in which given goes where.
#[derive(Clone, Copy, Default)]
pub struct Packing {
    pub leading_blanks: u32,
    start: u16,
    end: u16,
}

/// The packing of every pattern, when some columns are pinned to their places.
pub struct Packings {
    by_givens: [Packing; 512],
    orders: Vec<Bytes>,
}

impl Packings {
    pub fn around(pinned: Mask) -> &'static Self {
        static TABLES: [OnceLock<Box<Packings>>; 512] = [const { OnceLock::new() }; 512];
        // Free columns come first in their stack, and one that is alone there cannot move either.
        let pinned = pinned | (pinned & 0o222) >> 1;
        TABLES[usize::from(pinned)].get_or_init(|| Box::new(Self::new(pinned)))
    }

    /// Goes through the patterns from those whose givens come last. One that has no packing yet cannot
    /// be bettered, so it is the goal of all patterns that can be reordered into it.
    fn new(pinned: Mask) -> Self {
        // An order has, for each place, the column that moves there.
        let keeps_pins =
            |order: &[u8; 9]| ones(pinned.into()).all(|place| usize::from(order[place]) == place);
        let pad = |order: [u8; 9]| from_fn(|place| if place < 9 { order[place] } else { UNMOVED[place] });
        let allowed: Vec<_> = line_orders().filter(keeps_pins).map(pad).collect();
        let mut packings = Self { by_givens: [Packing::default(); 512], orders: Vec::new() };
        for goal in (0..=FULL).rev() {
            if packings.orders(packings.of(goal)).is_empty() {
                packings.add(goal, &allowed);
            }
        }
        packings
    }

    fn add(&mut self, goal: Mask, allowed: &[Bytes]) {
        let mut ways: Vec<(usize, u64, &Bytes)> = (allowed.iter())
            .map(|order| {
                let sources = || ones(goal.into()).map(|place| order[place]);
                let pattern = sources().map(|column| 1 << column).sum();
                (pattern, sources().fold(0, |moves, column| moves << 4 | u64::from(column)), order)
            })
            .collect();
        // Where the blanks go makes no difference, for they stay free to move.
        ways.sort_unstable_by_key(|&(pattern, moves, _)| (pattern, moves));
        ways.dedup_by_key(|&mut (_, moves, _)| moves);

        let leading_blanks = goal.trailing_zeros();
        for ways in ways.chunk_by(|a, b| a.0 == b.0) {
            let start = self.orders.len() as u16;
            self.orders.extend(ways.iter().map(|&(.., &order)| order));
            self.by_givens[ways[0].0] = Packing { leading_blanks, start, end: self.orders.len() as u16 };
        }
    }

    pub fn of(&self, givens: Mask) -> Packing {
        self.by_givens[usize::from(givens)]
    }

    pub fn orders(&self, packing: Packing) -> &[Bytes] {
        &self.orders[packing.start.into()..packing.end.into()]
    }
}
