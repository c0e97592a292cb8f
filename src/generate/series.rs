//! Spreads the series of a seed over threads, until the harvest is over.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::harvest::Harvest;
use super::order::Order;
use super::{Judged, Specimen, specimens};
use crate::lanes::InstructionSet;
use crate::pipeline::{self, Settings, Source};
use crate::solver::Wide;

/// Batches double from the first size, which gets a puzzle out at once, to the last, which keeps the
/// lanes full.
const FIRST_BATCH: u64 = 64;
const FULL_BATCH: usize = 2048;

pub struct Series {
    pub seed: u64,
    pub order: Order,
    pub threads: NonZeroUsize,
    pub instructions: InstructionSet,
}

/// What comes of one batch.
#[derive(Default)]
struct Crop {
    judged: Vec<Judged>,
    guesses: u64,
}

impl Series {
    /// Hands the specimens that the harvest takes to `deliver`, in order and a batch at a time, with the
    /// solver's guesses for that batch.
    pub fn reap(&self, harvest: &mut Harvest, mut deliver: impl FnMut(&[Specimen], u64, &Harvest) + Send) {
        let (wanted, is_over) = (harvest.wanted, &AtomicBool::new(harvest.is_over()));
        let new_worker = || {
            let mut search = self.instructions.build::<Wide>();
            move |numbers: &Range<u64>, crop: &mut Crop, _: &mut dyn FnMut(&Crop)| {
                let mut specimens = specimens(&mut *search, self.seed, numbers.clone(), &self.order);
                crop.guesses = search.take_guesses();
                crop.judged.clear();
                // Rating can take long, so it stops once the rest of the batch cannot matter.
                let mut matches = 0;
                while matches < wanted && !is_over.load(Relaxed) {
                    let Some(judged) = specimens.next() else { break };
                    matches += u64::from(judged.is_ok());
                    crop.judged.push(judged);
                }
            }
        };
        let settings = Settings { threads: self.threads, batch_sizes: FULL_BATCH..=FULL_BATCH };
        let serials = Serials { left: 0..if self.order.takes_all() { wanted } else { u64::MAX }, is_over };
        pipeline::run(settings, serials, new_worker, |crop| {
            let taken: Vec<_> = crop.judged.iter().filter_map(|&judged| harvest.take(judged)).collect();
            is_over.store(harvest.is_over(), Relaxed);
            deliver(&taken, crop.guesses, harvest);
        });
    }
}

/// The numbers of the specimens that may yet be needed.
struct Serials<'a> {
    left: Range<u64>,
    is_over: &'a AtomicBool,
}

impl Source for Serials<'_> {
    type Batch = Range<u64>;

    fn is_finished(&self) -> bool {
        self.left.is_empty() || self.is_over.load(Relaxed)
    }

    fn fill(&mut self, batch: &mut Range<u64>, limit: usize) {
        let Range { start, end } = self.left;
        *batch = start..end.min(start + start.clamp(FIRST_BATCH, limit as u64));
        self.left.start = batch.end;
    }
}
