//! The hunt for a solver's costliest grids: independent pools, shared out among threads.
//!
//! Each pool has its own random stream and its own share of the steps, so which thread runs it when
//! makes no difference to the result.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::island::{Island, Scored};
use super::meter::{Meter, Unit, add_finding};
use crate::generate::Mix;
use crate::solver::Class;
use crate::stress::judge::Finding;
use crate::stress::subject::NewSubject;
use crate::support::rng::Rng;

/// Grids with no solution are the costliest for most solvers, so they get the most pools.
const POOLS: [Class; 8] = {
    use Class::{Multiple, None, Unique};
    [None, Multiple, Unique, None, None, Multiple, Unique, None]
};
/// How long a thread stays with one pool.
const TURN: Duration = Duration::from_millis(100);

pub(crate) struct Hunt {
    pub(crate) seed: u64,
    /// Each new pool starts from one of these.
    pub(crate) founders: Vec<Mix>,
    pub(crate) unique_only: bool,
    pub(crate) cases: Option<u64>,
    pub(crate) time: Option<Duration>,
}

/// How a hunt stands.
pub(crate) struct Status {
    pub(crate) unit: Unit,
    pub(crate) tried: u64,
    pub(crate) record: u64,
}

pub(crate) struct Catch {
    pub(crate) status: Status,
    /// The best of each pool, worst first.
    pub(crate) worst: Vec<Scored>,
    pub(crate) findings: Vec<Finding>,
}

impl Hunt {
    pub(crate) fn run(
        &self,
        threads: NonZeroUsize,
        new_subject: &NewSubject<'_>,
        stop: &AtomicBool,
        show: impl Fn(Status) + Sync,
    ) -> io::Result<Catch> {
        let unit = Unit::for_solver(&mut *new_subject()?, self.founders[0].rules())?;
        let (started, cases) = (Instant::now(), self.cases.unwrap_or(u64::MAX));
        let over = || stop.load(Relaxed) || self.time.is_some_and(|time| started.elapsed() >= time);
        let islands = POOLS.into_iter().zip(0..).map(|(class, number)| {
            let island = Island::new(
                if self.unique_only { Class::Unique } else { class },
                Rng::new(self.seed, number),
            );
            (island, cases.saturating_sub(number).div_ceil(POOLS.len() as u64))
        });
        let waiting = Mutex::new(islands.collect::<VecDeque<_>>());
        let queue = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let take_turn = || {
            let mut queue = queue();
            let place =
                queue.iter().position(|(island, quota)| island.steps < *quota && !over())?;
            queue.remove(place)
        };
        let (tried, record) = (AtomicU64::new(0), AtomicU64::new(0));
        let status = || Status { unit, tried: tried.load(Relaxed), record: record.load(Relaxed) };
        let work = || -> io::Result<_> {
            let mut meter = Meter::new(new_subject()?, unit);
            while let Some((mut island, quota)) = take_turn() {
                let (turn, before) = (Instant::now(), island.steps);
                while island.steps < quota && turn.elapsed() < TURN && !over() {
                    match island.step(&self.founders, &mut meter) {
                        Err(error) if error.kind() == io::ErrorKind::Interrupted => break,
                        stepped => stepped?,
                    }
                }
                tried.fetch_add(island.steps - before, Relaxed);
                record.fetch_max(
                    island.champions().map(|champion| champion.cost).max().unwrap_or(0),
                    Relaxed,
                );
                queue().push_back((island, quota));
                show(status());
            }
            Ok(meter.findings)
        };
        let mut findings = BTreeMap::new();
        std::thread::scope(|scope| {
            let workers =
                Vec::from_iter((0..threads.get().min(POOLS.len())).map(|_| scope.spawn(work)));
            workers.into_iter().try_for_each(|worker| {
                let found =
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                found.into_values().for_each(|finding| add_finding(&mut findings, finding));
                io::Result::Ok(())
            })
        })?;
        let mut worst: Vec<Scored> =
            queue().iter().flat_map(|(island, _)| island.champions()).collect();
        worst.sort_by_key(|scored| (Reverse(scored.cost), scored.grid));
        worst.dedup();
        Ok(Catch { status: status(), worst, findings: findings.into_values().collect() })
    }
}
