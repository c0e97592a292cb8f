//! Spreads batches over threads and writes their results in order. Knows no Sudoku.
//!
//! The calling thread makes the batches, and may block on its input. A worker works on a batch, and
//! then writes whatever is next in line, so an answer never waits for more input. With one thread,
//! the caller is the worker too.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{mem, thread};

/// Batches grow or shrink to take about this long: long enough that a worker's start and end
/// count for little, short enough that the threads finish together and output keeps coming.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// How many results may wait for an earlier one, for each thread. Items that go one to a batch are
/// slow and uneven, and one of them must not hold up the other threads.
const BACKLOG: usize = 2;
const BACKLOG_OF_SINGLES: usize = 32;

const NO_PANIC: &str = "no other thread has panicked";

/// Takes a batch, leaves a used one in its place, and returns the size that the next should have.
pub type HandOver<'a, B> = &'a mut dyn FnMut(&mut B) -> usize;

/// Makes all the batches of a run, given the size of the first.
pub type Produce<'a, B> = Box<dyn FnOnce(usize, HandOver<B>) + 'a>;

/// Turns a batch into a result, which is reused. A result that grows large can go out in parts: the
/// third argument waits until the batch is next in line, and writes a part.
pub type Worker<'a, B, R> = Box<dyn FnMut(&B, &mut R, &mut dyn FnMut(&mut R)) + 'a>;

pub struct Settings {
    pub threads: NonZeroUsize,
    pub batch_sizes: RangeInclusive<usize>,
}

pub fn run<'a, B: Default + Send, R: Default + Send>(
    settings: Settings,
    produce: Produce<B>,
    new_worker: &(dyn Fn() -> Worker<'a, B, R> + Sync),
    write: &mut (dyn FnMut(&mut R) + Send),
) {
    let threads = settings.threads.get();
    let first_size = *settings.batch_sizes.start();
    let pipeline = Pipeline {
        settings,
        batch_size: AtomicUsize::new(first_size),
        outlet: Mutex::new(Outlet { write, next: 0, ready: BTreeMap::new(), spare: Vec::new() }),
        has_written: Condvar::new(),
    };
    let (sender, receiver) = mpsc::sync_channel(threads);
    let receiver = Mutex::new(receiver);
    let used_batches = Mutex::new(Vec::new());
    let next_batch = || receiver.lock().expect(NO_PANIC).recv().ok();
    let serve = || {
        let mut worker = new_worker();
        while let Some((number, batch)) = next_batch() {
            pipeline.work(&mut worker, number, &batch);
            used_batches.lock().expect(NO_PANIC).push(batch);
        }
    };
    thread::scope(|scope| {
        let mut own_worker = None;
        let mut workers = 0;
        let mut number = 0;
        produce(first_size, &mut |batch| {
            // If the system refuses another thread, those that run already do the work.
            if threads > 1 && workers < threads && thread::Builder::new().spawn_scoped(scope, serve).is_ok() {
                workers += 1;
            }
            if workers == 0 {
                pipeline.work(own_worker.get_or_insert_with(new_worker), number, batch);
            } else {
                let used = used_batches.lock().expect(NO_PANIC).pop().unwrap_or_default();
                sender.send((number, mem::replace(batch, used))).expect("the receiver outlives the sender");
            }
            number += 1;
            pipeline.batch_size.load(Relaxed)
        });
        drop(sender);
    });
}

struct Pipeline<'a, R> {
    settings: Settings,
    batch_size: AtomicUsize,
    outlet: Mutex<Outlet<'a, R>>,
    has_written: Condvar,
}

struct Outlet<'a, R> {
    write: &'a mut (dyn FnMut(&mut R) + Send),
    /// The number of the batch whose result is due.
    next: u64,
    /// Results that wait for an earlier one.
    ready: BTreeMap<u64, R>,
    spare: Vec<R>,
}

impl<R: Default> Pipeline<'_, R> {
    fn work<B>(&self, worker: &mut Worker<B, R>, number: u64, batch: &B) {
        let mut result = self.spare_result(number);
        let start = Instant::now();
        worker(batch, &mut result, &mut |part| self.write_early(number, part));
        self.adjust_batch_size(start.elapsed());
        self.write(number, result);
    }

    /// Waits until few enough batches stand between this one and the one that is due.
    fn spare_result(&self, number: u64) -> R {
        let backlog = if *self.settings.batch_sizes.end() == 1 { BACKLOG_OF_SINGLES } else { BACKLOG };
        let lead = ((backlog + 1) * self.settings.threads.get()) as u64;
        let outlet = self.outlet.lock().expect(NO_PANIC);
        let outlet = self.has_written.wait_while(outlet, |outlet| number >= outlet.next + lead);
        outlet.expect(NO_PANIC).spare.pop().unwrap_or_default()
    }

    fn adjust_batch_size(&self, time: Duration) {
        let size = self.batch_size.load(Relaxed);
        let size = if time < BATCH_TIME { size * 2 } else { size / 2 };
        let sizes = &self.settings.batch_sizes;
        self.batch_size.store(size.clamp(*sizes.start(), *sizes.end()), Relaxed);
    }

    /// Queues a result, and writes those that are due.
    fn write(&self, number: u64, result: R) {
        let outlet = &mut *self.outlet.lock().expect(NO_PANIC);
        outlet.ready.insert(number, result);
        while let Some(mut due) = outlet.ready.remove(&outlet.next) {
            (outlet.write)(&mut due);
            outlet.next += 1;
            outlet.spare.push(due);
        }
        self.has_written.notify_all();
    }

    fn write_early(&self, number: u64, part: &mut R) {
        let outlet = self.outlet.lock().expect(NO_PANIC);
        let outlet = self.has_written.wait_while(outlet, |outlet| outlet.next != number);
        (outlet.expect(NO_PANIC).write)(part);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Numbers = Vec<u32>;

    fn count_to(end: u32) -> Produce<'static, Numbers> {
        Box::new(move |mut size, hand_over| {
            let mut numbers = 0..end;
            while !numbers.is_empty() {
                size = hand_over(&mut numbers.by_ref().take(size).collect());
            }
        })
    }

    fn settings(threads: usize, batch_sizes: RangeInclusive<usize>) -> Settings {
        Settings { threads: NonZeroUsize::new(threads).unwrap(), batch_sizes }
    }

    /// Copies numbers at uneven speeds, some of them early.
    fn copy(batch: &Numbers, result: &mut Numbers, write_early: &mut dyn FnMut(&mut Numbers)) {
        for &number in batch {
            thread::sleep(Duration::from_micros(u64::from(number * number % 7) * 50));
            result.push(number);
            if number % 50 == 0 {
                write_early(result);
            }
        }
    }

    #[test]
    fn results_and_their_parts_come_in_order() {
        for threads in [1, 2, 8] {
            let mut copied = Vec::new();
            run(settings(threads, 1..=3), count_to(500), &|| Box::new(copy), &mut |part| copied.append(part));
            assert_eq!(copied, Vec::from_iter(0..500));
        }
    }

    #[test]
    fn one_slow_item_does_not_hold_up_the_next_twenty() {
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        let worker = |batch: &Numbers, result: &mut bool, _: &mut dyn FnMut(&mut bool)| {
            *result = match batch[..] {
                [0] => receiver.lock().unwrap().recv_timeout(Duration::from_secs(60)).is_ok(),
                [20] => sender.send(()).is_err(),
                _ => false,
            }
        };
        let mut has_overtaken = false;
        run(settings(2, 1..=1), count_to(21), &|| Box::new(worker), &mut |result| has_overtaken |= *result);
        assert!(has_overtaken);
    }
}
