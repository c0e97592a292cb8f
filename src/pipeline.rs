//! Spreads batches over threads and hands on their results in order. Knows no Sudoku.
//!
//! Every thread does the same: read a batch, work on it, and write whatever is next in line.
//! So one thread is really one thread, and an answer never waits for a thread that waits for input.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

/// Batches grow or shrink to take about this long: long enough to pay for handing them out, short
/// enough that the threads finish together and output keeps coming.
const BATCH_TIME: Duration = Duration::from_millis(10);

pub trait Source: Send {
    type Batch: Default + Send;
    fn is_finished(&self) -> bool;
    /// Refills `batch` with at most `limit` items.
    fn fill(&mut self, batch: &mut Self::Batch, limit: usize);
}

pub struct Settings {
    pub threads: NonZeroUsize,
    pub batch_sizes: RangeInclusive<usize>,
}

/// Each thread makes itself a worker, which turns a batch into a result. Both are reused.
pub fn run<S: Source, R: Default + Send, W: FnMut(&S::Batch, &mut R)>(
    settings: Settings,
    source: S,
    new_worker: impl Fn() -> W + Sync,
    write: impl FnMut(&R) + Send,
) {
    let pipeline = Pipeline {
        settings,
        new_worker,
        intake: Mutex::new(Intake { source, next: 0 }),
        outlet: Mutex::new(Outlet { write, next: 0, ready: BTreeMap::new(), spare: Vec::new() }),
        has_room: Condvar::new(),
    };
    thread::scope(|scope| pipeline.work(scope, 1));
}

struct Pipeline<S, R, N, F> {
    settings: Settings,
    new_worker: N,
    intake: Mutex<Intake<S>>,
    outlet: Mutex<Outlet<R, F>>,
    has_room: Condvar,
}

struct Intake<S> {
    source: S,
    next: u64,
}

struct Outlet<R, F> {
    write: F,
    next: u64,
    /// Results that wait for an earlier one.
    ready: BTreeMap<u64, R>,
    spare: Vec<R>,
}

impl<S, R, N, W, F> Pipeline<S, R, N, F>
where
    S: Source,
    R: Default + Send,
    N: Fn() -> W + Sync,
    W: FnMut(&S::Batch, &mut R),
    F: FnMut(&R) + Send,
{
    /// The loop of the `rank`th thread, which starts the next once there may be work for it.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, rank: usize) {
        let mut worker = (self.new_worker)();
        let mut needs_helper = rank < self.settings.threads.get();
        let (smallest, largest) = self.settings.batch_sizes.clone().into_inner();
        let (mut batch, mut result, mut size) = (S::Batch::default(), R::default(), smallest);
        while let Some((ticket, is_last)) = self.read(&mut batch, size) {
            if std::mem::take(&mut needs_helper) && !is_last {
                // If the system refuses another thread, those that run already do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(scope, rank + 1));
            }
            let start = Instant::now();
            worker(&batch, &mut result);
            size = if start.elapsed() < BATCH_TIME { size * 2 } else { size / 2 }.clamp(smallest, largest);
            result = self.write(ticket, result);
        }
    }

    fn read(&self, batch: &mut S::Batch, size: usize) -> Option<(u64, bool)> {
        let mut intake = lock(&self.intake);
        if intake.source.is_finished() {
            return None;
        }
        intake.source.fill(batch, size);
        intake.next += 1;
        Some((intake.next - 1, intake.source.is_finished()))
    }

    /// Queues a result, writes those that are due, and returns one to reuse once few enough wait.
    fn write(&self, ticket: u64, result: R) -> R {
        let mut guard = lock(&self.outlet);
        let outlet = &mut *guard;
        outlet.ready.insert(ticket, result);
        while let Some(due) = outlet.ready.remove(&outlet.next) {
            (outlet.write)(&due);
            outlet.next += 1;
            outlet.spare.push(due);
        }
        self.has_room.notify_all();
        let is_full = |outlet: &mut Outlet<R, F>| outlet.ready.len() / 2 >= self.settings.threads.get();
        let mut outlet = self.has_room.wait_while(guard, is_full).unwrap_or_else(PoisonError::into_inner);
        outlet.spare.pop().unwrap_or_default()
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
