//! Spreads a run over threads, and folds their results into its state in order.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::worker::{Batch, Worker};
use super::{Plan, RunError, State, Status};
use crate::subject::NewSubject;

/// Workers size their batches to take about this long, whatever the solver's pace.
const BATCH_TIME: Duration = Duration::from_millis(40);
const LARGEST_BATCH: u64 = 1024;
/// The longest that the observer goes without a call.
const HEARTBEAT: Duration = Duration::from_millis(200);

/// Who does the work.
#[derive(Clone, Copy)]
pub(crate) struct Crew<'a> {
    pub(crate) threads: NonZeroUsize,
    pub(crate) new_subject: &'a NewSubject<'a>,
    /// Raise it to end the run early, with a state that can be resumed.
    pub(crate) stop: &'a AtomicBool,
}

/// Runs what is left of `plan`. `observe` sees the state as it grows, with the new log rows.
/// The state is a valid checkpoint at every call, and after an error.
pub(crate) fn run(
    plan: &Plan,
    state: &mut State,
    crew: Crew,
    mut observe: impl FnMut(&State, &[u8]) -> Result<(), RunError>,
) -> Result<(), RunError> {
    let (started, earlier) = (Instant::now(), state.elapsed);
    let out_of_time = || plan.time.is_some_and(|time| earlier + started.elapsed() >= time);
    let failed = AtomicBool::new(false);
    let queue = Queue {
        next: AtomicU64::new(state.position),
        end: plan.own_cases(),
        closed: &|| failed.load(Relaxed) || crew.stop.load(Relaxed) || out_of_time(),
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(2 * crew.threads.get());
        for sender in std::iter::repeat_n(sender, crew.threads.get()) {
            let queue = &queue;
            scope.spawn(move || {
                work(plan, crew, queue, &sender).map_err(|error| sender.send(Err(error)).ok())
            });
        }
        let (mut waiting, mut outcome) = (Waiting::default(), Ok(()));
        loop {
            match results.recv_timeout(HEARTBEAT) {
                Ok(Ok(batch)) => waiting.add(batch),
                Ok(Err(error)) => outcome = outcome.and(Err(error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
            state.elapsed = earlier + started.elapsed();
            let rows = waiting.take(state.position).map_or_else(Vec::new, |batch| {
                state.position = batch.positions.end;
                state.log_bytes += batch.log.len() as u64;
                state.tally.merge(batch.tally);
                batch.log
            });
            let observed = observe(state, &rows);
            failed.store(outcome.is_err() || observed.is_err(), Relaxed);
            observed?;
        }
    })?;
    if state.position >= queue.end || out_of_time() {
        state.status = Status::Complete;
    }
    Ok(())
}

/// Hands out the positions that no worker has taken yet.
struct Queue<'a> {
    next: AtomicU64,
    end: u64,
    closed: &'a (dyn Fn() -> bool + Sync),
}

fn work(
    plan: &Plan,
    crew: Crew,
    queue: &Queue,
    results: &SyncSender<Result<Batch, RunError>>,
) -> Result<(), RunError> {
    let mut worker = Worker::new(plan, (crew.new_subject)()?);
    let mut size = 1;
    while !(queue.closed)() {
        let first = queue.next.fetch_add(size, Relaxed);
        let started = Instant::now();
        if first >= queue.end
            || results.send(Ok(worker.run(first..queue.end.min(first + size))?)).is_err()
        {
            break;
        }
        size = if started.elapsed() < BATCH_TIME {
            LARGEST_BATCH.min(2 * size)
        } else {
            size.div_ceil(2)
        };
    }
    Ok(())
}

/// Batches that finished ahead of their turn. Neighbours are joined, so there are never many.
#[derive(Default)]
struct Waiting(Vec<Batch>);

impl Waiting {
    fn add(&mut self, mut batch: Batch) {
        if let Some(next) = self.take(batch.positions.end) {
            batch.append(next);
        }
        match self.0.iter_mut().find(|earlier| earlier.positions.end == batch.positions.start) {
            Some(earlier) => earlier.append(batch),
            None => self.0.push(batch),
        }
    }

    fn take(&mut self, start: u64) -> Option<Batch> {
        let place = self.0.iter().position(|batch| batch.positions.start == start)?;
        Some(self.0.swap_remove(place))
    }
}

pub(crate) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}
