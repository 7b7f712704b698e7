//! The one thread pool. Jobs run side by side, and their results come back in the order of the
//! jobs, so that no result depends on the number of threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// Results that may wait behind a slow job, for each thread. This bounds the memory in use.
const WAITING_PER_THREAD: usize = 64;
/// Jobs that are queued or running, for each thread: enough that no thread goes idle.
const UNFINISHED_PER_THREAD: usize = 3;

/// A job or a result, with its place in the order.
type Numbered<T> = (usize, T);

pub(crate) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// One thread's end of a pool.
pub(crate) struct Jobs<'a, J, R> {
    queue: &'a Mutex<Receiver<Numbered<J>>>,
    results: Sender<Numbered<thread::Result<R>>>,
}

impl<J, R> Jobs<'_, J, R> {
    /// Does jobs until the pool closes.
    pub(crate) fn serve(self, mut work: impl FnMut(J) -> R) {
        let next = || self.queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        while let Some((number, job)) = next() {
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(job)));
            if self.results.send((number, result)).is_err() {
                return;
            }
        }
    }
}

/// The caller's end of a pool.
pub(crate) struct Pool<'a, J, R> {
    threads: usize,
    start_thread: &'a dyn Fn(),
    jobs: Sender<Numbered<J>>,
    results: Receiver<Numbered<thread::Result<R>>>,
    /// One slot for each job whose result has not been taken, oldest first.
    slots: VecDeque<Option<R>>,
    taken: usize,
    unfinished: usize,
}

/// Gives `drive` a pool of up to `threads` threads, each of which runs `thread`. A thread starts
/// only when there is a job for it. Jobs that have not begun when `drive` returns are dropped.
pub(crate) fn with_pool<J: Send, R: Send, T>(
    threads: NonZeroUsize,
    thread: impl Fn(Jobs<J, R>) + Sync,
    drive: impl FnOnce(&mut Pool<J, R>) -> T,
) -> T {
    let ((jobs, queue), (sender, results)) = (mpsc::channel(), mpsc::channel());
    let (queue, thread) = (&Mutex::new(queue), &thread);
    thread::scope(|scope| {
        let start_thread = || {
            let results = sender.clone();
            scope.spawn(move || thread(Jobs { queue, results }));
        };
        let mut pool = Pool {
            threads: threads.get(),
            start_thread: &start_thread,
            jobs,
            results,
            slots: VecDeque::new(),
            taken: 0,
            unfinished: 0,
        };
        let outcome = drive(&mut pool);
        drop(pool);
        queue.lock().unwrap_or_else(PoisonError::into_inner).try_iter().for_each(drop);
        outcome
    })
}

impl<J, R> Pool<'_, J, R> {
    /// Whether another job is welcome now.
    pub(crate) fn has_room(&self) -> bool {
        self.unfinished < UNFINISHED_PER_THREAD * self.threads
            && self.slots.len() < WAITING_PER_THREAD * self.threads
    }

    /// Whether the result of every job has been taken.
    pub(crate) fn is_idle(&self) -> bool {
        self.slots.is_empty()
    }

    pub(crate) fn submit(&mut self, job: J) {
        let number = self.taken + self.slots.len();
        if number < self.threads {
            (self.start_thread)();
        }
        self.slots.push_back(None);
        self.unfinished += 1;
        self.jobs.send((number, job)).expect("the queue outlives the pool");
    }

    /// Waits at most `longest` for any job to finish. A panic in the job goes on here.
    pub(crate) fn wait(&mut self, longest: Duration) {
        if self.unfinished > 0
            && let Ok((number, result)) = self.results.recv_timeout(longest)
        {
            let result = result.unwrap_or_else(|payload| panic::resume_unwind(payload));
            self.slots[number - self.taken] = Some(result);
            self.unfinished -= 1;
        }
    }

    /// The result of the oldest job, if it has finished.
    pub(crate) fn take(&mut self) -> Option<R> {
        let result = self.slots.front_mut()?.take()?;
        self.slots.pop_front();
        self.taken += 1;
        Some(result)
    }
}

/// Shows `visit` the result of each job in order, until it breaks. Each thread makes its own
/// worker, and `jobs` is read only a little ahead, so it may be endless.
pub(crate) fn map_in_order<J: Send, R: Send, W: FnMut(J) -> R, B>(
    threads: NonZeroUsize,
    jobs: impl IntoIterator<Item = J>,
    new_worker: impl Fn() -> W + Sync,
    mut visit: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut jobs = jobs.into_iter().fuse();
    let drive = |pool: &mut Pool<J, R>| loop {
        while pool.has_room()
            && let Some(job) = jobs.next()
        {
            pool.submit(job);
        }
        if pool.is_idle() {
            return ControlFlow::Continue(());
        }
        pool.wait(Duration::MAX);
        while let Some(result) = pool.take() {
            visit(result)?;
        }
    };
    with_pool(threads, |queue| queue.serve(new_worker()), drive)
}

/// The size of the next batch: one that would take `target`, going by a batch of `size` items
/// that `took` so long. It at most doubles, since a few quick items say little about the rest.
pub(crate) fn next_batch_size(size: usize, took: Duration, target: Duration) -> usize {
    let fitting = size as f64 * target.div_duration_f64(took);
    (fitting as usize).min(2 * size).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const THREE: NonZeroUsize = NonZeroUsize::new(3).unwrap();

    #[test]
    fn results_come_in_the_order_of_the_jobs_until_the_caller_breaks() {
        let slow_on_even = |job: u64| {
            thread::sleep(Duration::from_micros(if job.is_multiple_of(2) { 300 } else { 0 }));
            job
        };
        let mut seen = Vec::new();
        let visit = |result| {
            seen.push(result);
            if result == 99 { ControlFlow::Break("done") } else { ControlFlow::Continue(()) }
        };
        assert_eq!(map_in_order(THREE, 0.., || slow_on_even, visit), ControlFlow::Break("done"));
        assert_eq!(seen, Vec::from_iter(0..100));
    }

    #[test]
    #[should_panic(expected = "job 5")]
    fn a_panic_in_a_job_reaches_the_caller() {
        let work = |job: u32| assert!(job != 5, "job {job}");
        let _ = map_in_order(THREE, 0..10, || work, ControlFlow::<()>::Continue);
    }
}
