//! The one driver, which runs the work of every command.
//!
//! It spreads batches over threads, gives each thread a search, and prints what comes of the batches
//! in order. It also sees to the progress line and the statistics. It takes trait objects, one call a
//! batch, so it is compiled once for each kind of batch and not for each command.

use std::ops::RangeInclusive;

use super::options::Machine;
use super::pipeline::{self, Produce, Settings, Worker};
use crate::lanes::InstructionSet;
use crate::output::report::Report;
use crate::output::{Exit, Frame, Page, Progress, Stats, Summary, Totals};
use crate::search::Search;

/// The part of the work on a batch that depends on earlier batches. It runs when they are printed, and
/// may still change the page.
pub type InTurn<'a> = Box<dyn FnOnce(&mut Page) + Send + 'a>;

/// Prints a page that has grown large, once its batch is next in line, and clears it.
pub type PrintEarly<'a> = &'a mut dyn FnMut(&mut Page);

/// Work that comes in batches `B`: records to answer, or puzzles to make.
pub trait Job<B>: Sync {
    fn new_search(&self) -> Box<dyn Search>;

    /// Fills an empty page. It runs on many threads at once.
    fn work(
        &self,
        batch: &B,
        search: &mut dyn Search,
        page: &mut Page,
        print_early: PrintEarly,
    ) -> InTurn<'_>;

    /// Says what is left to say of the run as a whole, and how it went.
    fn conclude(&self, totals: &Totals) -> Exit;

    /// For `--stats`.
    fn summary(&self, totals: &Totals) -> Summary;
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

/// What comes of one batch.
#[derive(Default)]
struct Outcome<'a> {
    page: Page,
    in_turn: Option<InTurn<'a>>,
}

impl Driver<'_> {
    pub fn run<B: Default + Send>(self, job: &dyn Job<B>, produce: Produce<B>) -> Exit {
        let Self { machine, batch_sizes, frame, progress, instruction_set, seed } = self;
        let mut report = Report::begin(frame, progress);
        let mut print = |Outcome { page, in_turn }: &mut Outcome| {
            if let Some(in_turn) = in_turn.take() {
                in_turn(page);
            }
            report.add(page);
            page.clear();
        };
        let settings = Settings { threads: machine.threads(), batch_sizes };
        pipeline::run(settings, produce, &|| new_worker(job), &mut print);

        let (totals, time) = report.finish();
        let exit = job.conclude(&totals);
        if machine.stats {
            Stats { summary: job.summary(&totals), totals, seed, time, instruction_set }.tell();
        }
        exit
    }
}

fn new_worker<B>(job: &dyn Job<B>) -> Worker<'_, B, Outcome<'_>> {
    let mut search = job.new_search();
    Box::new(move |batch, outcome, write_early| {
        let mut print_early = |page: &mut Page| {
            let mut part = Outcome { page: std::mem::take(page), in_turn: None };
            write_early(&mut part);
            *page = part.page;
        };
        outcome.in_turn = Some(job.work(batch, &mut *search, &mut outcome.page, &mut print_early));
        outcome.page.totals.guesses += search.take_guesses();
    })
}
