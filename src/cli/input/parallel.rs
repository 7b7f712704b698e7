//! Working on puzzles in several threads, with the output in order.
//!
//! The reading thread deals out batches and writes their results. Batches grow while they are
//! quick and shrink when they are slow, and only so many are ever under way.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::serial::Serial;
use super::{Consumer, Faults, Place};
use crate::cli::exit::{Error, Result};
use crate::grid::Grid;

const LARGEST_BATCH: usize = 512;
const BATCH_TIME: Duration = Duration::from_millis(1);
const BATCHES_PER_THREAD: usize = 8;

type Batch<'a> = Vec<(Grid, Place<'a>)>;
type Job<'a> = (Batch<'a>, Sender<Done<'a>>);

struct Done<'a> {
    batch: Batch<'a>,
    text: Vec<u8>,
    /// Each error with the length of the text before it.
    errors: Vec<(usize, Place<'a>, Error)>,
    time: Duration,
}

pub(super) struct Parallel<'scope, 'env, F, W> {
    scope: &'scope Scope<'scope, 'env>,
    new_worker: &'env F,
    /// Answers a lone puzzle without waking a thread.
    here: Serial<'scope, W>,
    threads: usize,
    started: usize,
    jobs: Sender<Job<'env>>,
    queue: Arc<Mutex<Receiver<Job<'env>>>>,
    under_way: VecDeque<Receiver<Done<'env>>>,
    batch: Batch<'env>,
    batch_size: usize,
    spare_batches: Vec<Batch<'env>>,
}

impl<'scope, 'env, F, W> Parallel<'scope, 'env, F, W>
where
    F: Fn() -> W + Sync,
    W: FnMut(&Grid, &mut Vec<u8>) -> Result<()>,
{
    pub(super) fn new(
        scope: &'scope Scope<'scope, 'env>,
        threads: usize,
        new_worker: &'env F,
        out: &'scope mut dyn Write,
    ) -> Self {
        let (jobs, queue) = mpsc::channel();
        Self {
            scope,
            new_worker,
            here: Serial::new(new_worker(), out),
            threads,
            started: 0,
            jobs,
            queue: Arc::new(Mutex::new(queue)),
            under_way: VecDeque::new(),
            batch: Vec::new(),
            batch_size: 1,
            spare_batches: Vec::new(),
        }
    }

    fn deal(&mut self, batch: Batch<'env>) -> Result<()> {
        if self.started < self.threads {
            let (queue, new_worker) = (Arc::clone(&self.queue), self.new_worker);
            thread::Builder::new().spawn_scoped(self.scope, move || work(&queue, new_worker()))?;
            self.started += 1;
        }
        let (reply, result) = mpsc::channel();
        self.under_way.push_back(result);
        Ok(self.jobs.send((batch, reply)).map_err(|_| "the worker threads have ended")?)
    }

    /// Writes the oldest results until only `left` batches are under way.
    fn collect(&mut self, left: usize, faults: &mut Faults) -> Result<()> {
        while self.under_way.len() > left
            && let Some(result) = self.under_way.pop_front()
        {
            let mut done = result.recv().map_err(|_| "a worker thread failed")?;
            let mut written = 0;
            for (before, place, cause) in done.errors {
                self.here.write(&done.text[written..before])?;
                written = before;
                faults.at(place, cause)?;
            }
            self.here.write(&done.text[written..])?;
            let fitting = done.batch.len() as f64 * BATCH_TIME.div_duration_f64(done.time);
            self.batch_size = (fitting as usize).clamp(1, LARGEST_BATCH.min(2 * self.batch_size));
            if self.spare_batches.len() < self.threads {
                done.batch.clear();
                self.spare_batches.push(done.batch);
            }
        }
        Ok(())
    }
}

impl<'env, F, W> Consumer<'env> for Parallel<'_, 'env, F, W>
where
    F: Fn() -> W + Sync,
    W: FnMut(&Grid, &mut Vec<u8>) -> Result<()>,
{
    fn take(&mut self, puzzle: &Grid, place: Place<'env>, faults: &mut Faults) -> Result<()> {
        if self.batch.len() >= self.batch_size {
            let full =
                std::mem::replace(&mut self.batch, self.spare_batches.pop().unwrap_or_default());
            self.deal(full)?;
            self.collect(BATCHES_PER_THREAD * self.threads, faults)?;
        }
        self.batch.push((*puzzle, place));
        Ok(())
    }

    fn catch_up(&mut self, faults: &mut Faults) -> Result<()> {
        let rest = std::mem::take(&mut self.batch);
        if let ([(puzzle, place)], true) = (&rest[..], self.under_way.is_empty()) {
            self.here.take(puzzle, *place, faults)?;
            return self.here.catch_up(faults);
        }
        for share in rest.chunks(rest.len().div_ceil(self.threads).max(1)) {
            self.deal(share.to_vec())?;
        }
        self.collect(0, faults)
    }
}

impl<F, W> Drop for Parallel<'_, '_, F, W> {
    /// After an error, nobody wants the batches that have not begun.
    fn drop(&mut self) {
        self.jobs = mpsc::channel().0;
        if let Ok(queue) = self.queue.lock() {
            queue.try_iter().for_each(drop);
        }
    }
}

fn work(queue: &Mutex<Receiver<Job>>, mut worker: impl FnMut(&Grid, &mut Vec<u8>) -> Result<()>) {
    let next = || queue.lock().ok()?.recv().ok();
    let mut usual_length = 0;
    while let Some((batch, reply)) = next() {
        let (mut text, mut errors) = (Vec::with_capacity(usual_length), Vec::new());
        let started = Instant::now();
        for (puzzle, place) in &batch {
            let before = text.len();
            if let Err(cause) = worker(puzzle, &mut text) {
                text.truncate(before);
                errors.push((before, *place, cause));
            }
        }
        usual_length = text.len();
        let _ = reply.send(Done { batch, text, errors, time: started.elapsed() });
    }
}
