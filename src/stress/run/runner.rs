//! Spreads a run over threads, and folds their results into its state in order.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::worker::{Batch, Worker};
use super::{Plan, Regression, RunError, State, Status, confirm_and_shrink};
use crate::stress::judge::Patience;
use crate::stress::subject::NewSubject;

/// Workers size their batches to take about this long, whatever the solver's pace.
const BATCH_TIME: Duration = Duration::from_millis(40);
/// A solver that starts anew for each batch gets this many times its start-up on top.
const OVERHEADS_PER_BATCH: u32 = 8;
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

/// Runs what is left of `plan`, and confirms and shrinks each finding as it comes. `observe` sees
/// the state as it grows, with the new log rows. The state is a valid checkpoint at every call, and
/// after an error.
pub(crate) fn run(
    plan: &Plan,
    state: &mut State,
    crew: Crew,
    mut observe: impl FnMut(&State, &[u8]) -> Result<(), RunError>,
) -> Result<(), RunError> {
    let outcome = run_regressions(plan, state, crew)
        .and_then(|()| settle(state, &[], crew, &mut observe))
        .and_then(|()| run_cases(plan, state, crew, &mut observe));
    outcome.or_else(|error| if error.is_interruption() { Ok(()) } else { Err(error) })
}

fn run_regressions(plan: &Plan, state: &mut State, crew: Crew) -> Result<(), RunError> {
    if plan.shard.number == 0
        && !plan.regressions.is_empty()
        && state.tally.regressions.cases() == 0
    {
        state.tally.merge(Regression::run_all(&plan.regressions, (crew.new_subject)()?)?);
    }
    Ok(())
}

/// Shows the state as it is, and again after each new finding is shrunk.
fn settle(
    state: &mut State,
    rows: &[u8],
    crew: Crew,
    observe: &mut impl FnMut(&State, &[u8]) -> Result<(), RunError>,
) -> Result<(), RunError> {
    observe(state, rows)?;
    while let Some(finding) = state.tally.untried() {
        confirm_and_shrink(finding, (crew.new_subject)()?, crew.stop)?;
        observe(state, &[])?;
    }
    Ok(())
}

fn run_cases(
    plan: &Plan,
    state: &mut State,
    crew: Crew,
    observe: &mut impl FnMut(&State, &[u8]) -> Result<(), RunError>,
) -> Result<(), RunError> {
    let (started, earlier) = (Instant::now(), state.elapsed);
    let elapsed = || earlier.saturating_add(started.elapsed());
    let out_of_time = || plan.time.is_some_and(|time| elapsed() >= time);
    let failed_fast = |state: &State| plan.fail_fast && state.tally.faults() > 0;
    let queue = Queue {
        next: AtomicU64::new(state.position),
        end: plan.own_cases(),
        abandoned: AtomicBool::new(failed_fast(state)),
        closed: &|| crew.stop.load(Relaxed) || out_of_time(),
        patience: Patience::new(plan.max_timeouts, state.tally.timeouts()),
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
            state.elapsed = elapsed();
            let due = waiting.take(state.position).filter(|_| !failed_fast(state));
            let rows = due.map_or_else(Vec::new, |batch| {
                state.position = batch.positions.end;
                state.log_bytes += batch.log.len() as u64;
                state.tally.merge(batch.tally);
                batch.log
            });
            let settled = settle(state, &rows, crew, observe);
            queue.abandoned.fetch_or(outcome.is_err() || settled.is_err(), Relaxed);
            settled?;
        }
    })?;
    if failed_fast(state) && state.position < queue.end {
        state.status = Status::Partial;
    } else if state.position >= queue.end || out_of_time() {
        state.status = Status::Complete;
    }
    Ok(())
}

/// Hands out the positions that no worker has taken yet.
struct Queue<'a> {
    next: AtomicU64,
    end: u64,
    /// Raised by an error, and by the first fault of a run that fails fast.
    abandoned: AtomicBool,
    closed: &'a (dyn Fn() -> bool + Sync),
    patience: Patience,
}

fn work(
    plan: &Plan,
    crew: Crew,
    queue: &Queue,
    results: &SyncSender<Result<Batch, RunError>>,
) -> Result<(), RunError> {
    let is_open = || !queue.abandoned.load(Relaxed) && !(queue.closed)();
    if !is_open() {
        return Ok(());
    }
    let subject = (crew.new_subject)()?;
    let batch_time = BATCH_TIME + OVERHEADS_PER_BATCH * subject.overhead();
    let mut worker = Worker::new(plan, subject, &queue.patience);
    let mut size = 1;
    while is_open() {
        let first = queue.next.fetch_add(size, Relaxed);
        if first >= queue.end {
            break;
        }
        let started = Instant::now();
        let batch = worker.run(first..queue.end.min(first + size))?;
        queue.abandoned.fetch_or(batch.is_last, Relaxed);
        if results.send(Ok(batch)).is_err() {
            break;
        }
        size = if started.elapsed() < batch_time {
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
        if !batch.is_last
            && let Some(next) = self.take(batch.positions.end)
        {
            batch.append(next);
        }
        match self
            .0
            .iter_mut()
            .find(|earlier| !earlier.is_last && earlier.positions.end == batch.positions.start)
        {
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
