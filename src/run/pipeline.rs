//! Spreads batches over threads and prints their pages in order. It does not know what a batch holds.
//!
//! The calling thread makes the batches, and may block on its input. A worker works on a batch, and
//! then prints whatever is next in line, so an answer never waits for more input. With one thread,
//! or a single batch, the caller is the worker too.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};
use std::{mem, thread};

use crate::lanes::InstructionSet;
use crate::output::report::Report;
use crate::output::{Buffer, Output, Page, Progress, Totals};
use crate::search::Search;

/// Batches grow or shrink to take about this long: long enough that a worker's start and end
/// count for little, short enough that the threads finish together and output keeps coming.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// How many batches may be made and not yet printed, for each thread. Items that go one to a batch are
/// slow and uneven, and one of them must not hold up the other threads.
const BACKLOG: usize = 3;
const BACKLOG_OF_SINGLES: usize = 33;

/// More threads than this for each core gain nothing, and each costs memory.
const THREADS_PER_CORE: usize = 4;

const NO_PANIC: &str = "no other thread has panicked";

/// Takes a batch of so many items, leaves a used one in its place, and returns the size for the next.
pub type HandOver<'a, B> = &'a mut dyn FnMut(usize, &mut B) -> usize;

/// Makes all the batches of a run, given the size of the first.
type Produce<'a, B> = Box<dyn FnOnce(usize, HandOver<B>) + 'a>;
type Work<'a, B, T> = &'a (dyn Fn(&B, &mut dyn Search, &mut Page) -> T + Sync);
type InOrder<'a, B, T> = &'a mut (dyn FnMut(&B, T, &mut Page) + Send);

/// The threads of a run, and what each is given.
pub struct Workers {
    /// By default there is one for each core.
    pub most_threads: Option<NonZeroUsize>,
    /// A batch must be large to fill the solver's lanes, but where one puzzle can take long, the
    /// first batches must be small.
    pub batch_sizes: RangeInclusive<usize>,
    /// Answers may be far between.
    pub is_slow: bool,
    pub instruction_set: InstructionSet,
    pub new_search: fn(InstructionSet) -> Box<dyn Search>,
}

impl Workers {
    fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match self.most_threads.map(NonZeroUsize::get) {
            Some(few @ ..=THREADS_PER_CORE) => few,
            Some(many) => many.min(cores() * THREADS_PER_CORE),
            None => cores(),
        }
    }

    pub fn search(&self) -> Box<dyn Search> {
        (self.new_search)(self.instruction_set)
    }
}

/// As [`super::run`], for batches of any kind.
pub fn run<B: Default + Send, T: Send>(
    produce: Produce<B>,
    workers: Workers,
    mut output: Output,
    progress: Progress,
    work: Work<B, T>,
    in_order: InOrder<B, T>,
) -> Totals {
    let first_size = *workers.batch_sizes.start();
    let backlog = if *workers.batch_sizes.end() == 1 { BACKLOG_OF_SINGLES } else { BACKLOG };
    let report = Report::begin(mem::take(&mut output.frame), progress);
    let pipeline = Pipeline {
        workers: &workers,
        output,
        work,
        batch_size: AtomicUsize::new(first_size),
        queue: Mutex::new(Queue { in_order, report, next: 0, ready: BTreeMap::new(), spare: Vec::new() }),
        has_printed: Condvar::new(),
    };
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let next_task = || receiver.lock().expect(NO_PANIC).recv().ok();
    let serve = || {
        let mut search = workers.search();
        while let Some(task) = next_task() {
            pipeline.work(task, &mut *search);
        }
    };
    thread::scope(|scope| {
        let threads = LazyCell::new(|| workers.threads());
        let mut own_search = None;
        let mut started = 0;
        let mut number = 0;
        produce(first_size, &mut |items, batch| {
            // A first batch that is not full holds all the input at hand, and is not worth a thread.
            let has_more = number > 0 || items >= first_size;
            // If the system refuses another thread, those that run already do the work.
            if has_more && *threads > 1 && started < *threads {
                started += usize::from(thread::Builder::new().spawn_scoped(scope, serve).is_ok());
            }
            let has_room = |next| number == next || number < next + backlog * *threads;
            let mut task = pipeline.wait_until(has_room).spare.pop().unwrap_or_default();
            task.number = number;
            mem::swap(&mut task.batch, batch);
            if started == 0 {
                pipeline.work(task, &mut **own_search.get_or_insert_with(|| workers.search()));
            } else {
                sender.send(task).expect("the receiver outlives the sender");
            }
            number += 1;
            pipeline.batch_size.load(Relaxed)
        });
        drop(sender);
    });
    let totals = pipeline.queue.into_inner().expect(NO_PANIC).report.finish();
    Totals { instruction_set: Some(workers.instruction_set), ..totals }
}

/// A batch and what is printed of it. Both are reused.
#[derive(Default)]
struct Task<B> {
    number: usize,
    batch: B,
    buffer: Buffer,
}

struct Pipeline<'a, B, T> {
    workers: &'a Workers,
    output: Output,
    work: Work<'a, B, T>,
    batch_size: AtomicUsize,
    queue: Mutex<Queue<'a, B, T>>,
    has_printed: Condvar,
}

struct Queue<'a, B, T> {
    in_order: InOrder<'a, B, T>,
    report: Report,
    /// The number of the task that is to be printed next.
    next: usize,
    /// Tasks that wait for an earlier one, with their results.
    ready: BTreeMap<usize, (Task<B>, T)>,
    spare: Vec<Task<B>>,
}

impl<'a, B, T> Pipeline<'a, B, T> {
    fn work(&self, mut task: Task<B>, search: &mut dyn Search) {
        let start = Instant::now();
        let print_early = &mut |part: &mut _| self.wait_until(|next| next == task.number).report.add(part);
        let mut page = Page { buffer: &mut task.buffer, output: &self.output, print_early };
        let result = (self.work)(&task.batch, search, &mut page);
        task.buffer.totals.guesses += search.take_guesses();
        self.adjust_batch_size(start.elapsed());
        self.print_in_order(task, result);
    }

    /// Waits until the number of the task that is to be printed next meets a condition.
    fn wait_until(&self, condition: impl Fn(usize) -> bool) -> MutexGuard<'_, Queue<'a, B, T>> {
        let queue = self.queue.lock().expect(NO_PANIC);
        self.has_printed.wait_while(queue, |queue| !condition(queue.next)).expect(NO_PANIC)
    }

    fn adjust_batch_size(&self, time: Duration) {
        let size = self.batch_size.load(Relaxed);
        let size = if time < BATCH_TIME { size * 2 } else { size / 2 };
        let sizes = &self.workers.batch_sizes;
        self.batch_size.store(size.clamp(*sizes.start(), *sizes.end()), Relaxed);
    }

    /// Queues a task, and prints those that are due.
    fn print_in_order(&self, task: Task<B>, result: T) {
        let queue = &mut *self.queue.lock().expect(NO_PANIC);
        queue.ready.insert(task.number, (task, result));
        while let Some((mut task, result)) = queue.ready.remove(&queue.next) {
            let print_early = &mut |part: &mut _| queue.report.add(part);
            let mut page = Page { buffer: &mut task.buffer, output: &self.output, print_early };
            (queue.in_order)(&task.batch, result, &mut page);
            queue.report.add(&mut task.buffer);
            queue.next += 1;
            queue.spare.push(task);
        }
        self.has_printed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Wide;

    /// The results of `work` on the numbers below `end`, in the order in which they are handed back.
    fn results<T: Send>(
        end: u64,
        threads: usize,
        batch_sizes: RangeInclusive<usize>,
        work: impl Fn(u64) -> T + Sync,
    ) -> Vec<T> {
        let count = |mut size, hand_over: HandOver<Vec<u64>>| {
            let mut numbers = 0..end;
            while !numbers.is_empty() {
                let mut batch = Vec::from_iter(numbers.by_ref().take(size));
                size = hand_over(batch.len(), &mut batch);
            }
        };
        let workers = Workers {
            most_threads: NonZeroUsize::new(threads),
            batch_sizes,
            is_slow: false,
            instruction_set: InstructionSet::Portable,
            new_search: InstructionSet::build::<Wide>,
        };
        let mut all = Vec::new();
        run(
            Box::new(count),
            workers,
            Output::default(),
            Progress::default(),
            &|batch, _, _| Vec::from_iter(batch.iter().map(|&number| work(number))),
            &mut |_, results, _| all.extend(results),
        );
        all
    }

    #[test]
    fn results_come_in_order() {
        let unevenly = |number: u64| {
            thread::sleep(Duration::from_micros(number * number % 7 * 50));
            number
        };
        for threads in [1, 2, 8] {
            assert_eq!(results(500, threads, 1..=3, unevenly), Vec::from_iter(0..500));
        }
    }

    #[test]
    fn one_slow_item_does_not_hold_up_the_next_twenty() {
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        let is_overtaken = |number| match number {
            0 => receiver.lock().unwrap().recv_timeout(Duration::from_secs(60)).is_ok(),
            20 => sender.send(()).is_err(),
            _ => false,
        };
        assert!(results(21, 2, 1..=1, is_overtaken)[0]);
    }

    #[test]
    fn only_a_full_batch_starts_a_thread() {
        let caller = thread::current().id();
        let is_on_caller = |_| thread::current().id() == caller;
        assert_eq!(results(2, 2, 3..=3, is_on_caller), [true; 2]);
        assert_eq!(results(4, 2, 3..=3, is_on_caller), [false; 4]);
    }
}
