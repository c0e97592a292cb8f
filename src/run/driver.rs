//! The one driver, which runs the work of every command.
//!
//! It spreads batches over threads, gives each thread a search, and prints what comes of the batches
//! in order. It also sees to the progress line and the statistics.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::lanes::InstructionSet;
use crate::output::format::Frame;
use crate::output::page::{Exit, Totals};
use crate::output::progress::Progress;
use crate::output::report::Report;
use crate::output::stats::{Stats, Tally};
use crate::run::options::Machine;
use crate::run::pipeline::{self, Settings, Source};
use crate::search::Search;

/// Work that comes in batches: records to answer, or puzzles to make.
pub trait Job: Sync {
    type Batch;
    /// What comes of one batch. It is reused for later ones.
    type Outcome: Default + Send;
    type Tally: Tally;

    fn new_search(&self) -> Box<dyn Search>;

    /// Runs on many threads at once. `print_early` prints a part of an outcome that grows large.
    fn work(
        &self,
        batch: &Self::Batch,
        search: &mut dyn Search,
        outcome: &mut Self::Outcome,
        print_early: &mut dyn FnMut(&Self::Outcome),
    );

    /// Runs on one outcome at a time, in the order of the batches.
    fn print(&self, outcome: &Self::Outcome, report: &mut Report<Self::Tally>);

    /// Says what is left to say of the run as a whole, and how it went.
    fn conclude(&self, totals: &Totals, tally: &Self::Tally) -> Exit;
}

pub struct Driver<'a> {
    pub machine: &'a Machine,
    pub batch_sizes: RangeInclusive<usize>,
    pub frame: Frame,
    pub progress: Progress,
    /// For `--stats`: what the job really runs on.
    pub instruction_set: InstructionSet,
    /// For `--stats`: the seed, if the job may have made one up.
    pub seed: Option<u64>,
}

impl Driver<'_> {
    pub fn run<J: Job>(self, job: &J, source: impl Source<Batch = J::Batch>) -> Exit {
        let Self { machine, batch_sizes, frame, progress, instruction_set, seed } = self;
        let mut report = Report::begin(frame, progress);
        let guesses = &AtomicU64::new(0);
        let new_worker = || {
            let mut search = job.new_search();
            move |batch: &J::Batch, outcome: &mut J::Outcome, print_early: &mut dyn FnMut(&J::Outcome)| {
                job.work(batch, &mut *search, outcome, print_early);
                guesses.fetch_add(search.take_guesses(), Relaxed);
            }
        };
        let settings = Settings { threads: machine.threads(), batch_sizes };
        pipeline::run(settings, source, new_worker, |outcome| job.print(outcome, &mut report));

        let (mut totals, tally, time) = report.finish();
        totals.guesses += guesses.load(Relaxed);
        let exit = job.conclude(&totals, &tally);
        if machine.stats {
            Stats { summary: tally.summary(&totals), totals, seed, time, instruction_set }.tell();
        }
        exit
    }
}
