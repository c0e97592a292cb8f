//! Spreads batches over threads and hands on their results in order. Knows no Sudoku.
//!
//! Every thread does the same: read a batch, work on it, and write whatever is next in line.
//! So one thread is really one thread, and an answer never waits for a thread that waits for input.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

/// Batches grow or shrink to take about this long: long enough that a worker's start and end
/// count for little, short enough that the threads finish together and output keeps coming.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// How many results may wait for an earlier one, for each thread. Items that go one to a batch are
/// slow and uneven, and one of them must not hold up the other threads.
const BACKLOG: usize = 2;
const BACKLOG_OF_SINGLES: usize = 32;

pub trait Source: Send {
    type Batch: Default + Send;
    fn is_finished(&self) -> bool;
    /// Refills `batch` with at most `limit` items.
    fn fill(&mut self, batch: &mut Self::Batch, limit: usize);
    /// What is left to do to a batch once it is filled. Other threads may fill theirs meanwhile.
    fn prepare(_: &mut Self::Batch) {}
}

pub struct Settings {
    pub threads: NonZeroUsize,
    pub batch_sizes: RangeInclusive<usize>,
}

/// Each thread makes itself a worker, which turns a batch into a result. Both are reused.
///
/// A result that grows large can go out in parts: the worker's third argument waits until the
/// batch is next in line, and writes a part.
pub fn run<S: Source, R: Default + Send, W: FnMut(&S::Batch, &mut R, &mut dyn FnMut(&R))>(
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
        has_moved: Condvar::new(),
        has_failed: AtomicBool::new(false),
    };
    thread::scope(|scope| pipeline.work_or_fail(scope, 1));
}

struct Pipeline<S, R, N, F> {
    settings: Settings,
    new_worker: N,
    intake: Mutex<Intake<S>>,
    outlet: Mutex<Outlet<R, F>>,
    has_moved: Condvar,
    /// A thread has panicked, so its result will never come.
    has_failed: AtomicBool,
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
    W: FnMut(&S::Batch, &mut R, &mut dyn FnMut(&R)),
    F: FnMut(&R) + Send,
{
    /// Passes a panic on, once the other threads know not to wait for this one.
    fn work_or_fail<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, rank: usize) {
        if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(|| self.work(scope, rank))) {
            self.has_failed.store(true, Relaxed);
            let _outlet = lock(&self.outlet);
            self.has_moved.notify_all();
            panic::resume_unwind(cause);
        }
    }

    /// The loop of the `rank`th thread, which starts the next once there may be work for it.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, rank: usize) {
        let mut worker = (self.new_worker)();
        let mut needs_helper = rank < self.settings.threads.get();
        let (smallest, largest) = self.settings.batch_sizes.clone().into_inner();
        let (mut batch, mut result, mut size) = (S::Batch::default(), R::default(), smallest);
        while let Some((ticket, is_last)) = self.read(&mut batch, size) {
            if std::mem::take(&mut needs_helper) && !is_last {
                // If the system refuses another thread, those that run already do the work.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || self.work_or_fail(scope, rank + 1));
            }
            let start = Instant::now();
            S::prepare(&mut batch);
            worker(&batch, &mut result, &mut |part| self.write_early(ticket, part));
            size = if start.elapsed() < BATCH_TIME { size * 2 } else { size / 2 }.clamp(smallest, largest);
            result = self.write(ticket, result);
        }
    }

    fn read(&self, batch: &mut S::Batch, size: usize) -> Option<(u64, bool)> {
        let mut intake = lock(&self.intake);
        if intake.source.is_finished() || self.has_failed.load(Relaxed) {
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
        self.has_moved.notify_all();
        let backlog = if *self.settings.batch_sizes.end() == 1 { BACKLOG_OF_SINGLES } else { BACKLOG };
        let has_room = |outlet: &Outlet<R, F>| outlet.ready.len() / backlog < self.settings.threads.get();
        self.wait_until(guard, has_room).spare.pop().unwrap_or_default()
    }

    fn write_early(&self, ticket: u64, part: &R) {
        let mut outlet = self.wait_until(lock(&self.outlet), |outlet| outlet.next == ticket);
        assert!(outlet.next == ticket, "an earlier batch has failed");
        (outlet.write)(part);
    }

    fn wait_until<'a>(
        &self,
        outlet: MutexGuard<'a, Outlet<R, F>>,
        is_done: impl Fn(&Outlet<R, F>) -> bool,
    ) -> MutexGuard<'a, Outlet<R, F>> {
        let must_wait = |outlet: &mut Outlet<R, F>| !is_done(outlet) && !self.has_failed.load(Relaxed);
        self.has_moved.wait_while(outlet, must_wait).unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::ops::Range;
    use std::sync::mpsc;

    use super::*;

    impl Source for Range<u32> {
        type Batch = Vec<u32>;

        fn is_finished(&self) -> bool {
            self.is_empty()
        }

        fn fill(&mut self, batch: &mut Vec<u32>, limit: usize) {
            *batch = self.take(limit).collect();
        }
    }

    /// Copies numbers through the pipeline at uneven speeds, some of them early.
    fn copy(numbers: Range<u32>, threads: usize, fatal: Option<u32>) -> Vec<u32> {
        let worker = |batch: &Vec<u32>, result: &mut Vec<u32>, write_early: &mut dyn FnMut(&Vec<u32>)| {
            result.clear();
            for &number in batch {
                assert_ne!(Some(number), fatal);
                thread::sleep(Duration::from_micros(u64::from(number * number % 7) * 50));
                result.push(number);
                if number % 50 == 0 {
                    write_early(&std::mem::take(result));
                }
            }
        };
        let settings = Settings { threads: NonZeroUsize::new(threads).unwrap(), batch_sizes: 1..=3 };
        let mut copied = Vec::new();
        run(settings, numbers, || worker, |result| copied.extend(result));
        copied
    }

    #[test]
    fn results_and_their_parts_come_in_order() {
        for threads in [1, 2, 8] {
            assert_eq!(copy(0..500, threads, None), Vec::from_iter(0..500));
        }
    }

    #[test]
    fn one_slow_item_does_not_hold_up_the_next_twenty() {
        let (sender, receiver) = mpsc::channel();
        let (receiver, mut has_overtaken) = (Mutex::new(receiver), false);
        let worker = |batch: &Vec<u32>, result: &mut bool, _: &mut dyn FnMut(&bool)| {
            *result = match batch[..] {
                [0] => lock(&receiver).recv_timeout(Duration::from_secs(60)).is_ok(),
                [20] => sender.send(()).is_err(),
                _ => false,
            }
        };
        let settings = Settings { threads: NonZeroUsize::new(2).unwrap(), batch_sizes: 1..=1 };
        run(settings, 0..21, || worker, |&result| has_overtaken |= result);
        assert!(has_overtaken);
    }

    #[test]
    fn a_worker_that_panics_ends_the_run() {
        for fatal in [0, 1, 49, 120] {
            let (sender, receiver) = mpsc::channel();
            let copy = move || copy(0..u32::MAX, 4, Some(fatal));
            thread::spawn(move || sender.send(panic::catch_unwind(copy).is_err()));
            assert_eq!(receiver.recv_timeout(Duration::from_secs(120)), Ok(true));
        }
    }
}
