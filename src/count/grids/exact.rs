//! Counting completions one by one, on all cores.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::estimate::{Effort, estimate};
use super::{OutOfReach, classify, reduce};
use crate::count::OnProgress;
use crate::grid::Grid;
use crate::solver::Class;
use crate::solver::fast::variants::{Node, Search};

/// A count that ends within this many nodes is not worth planning.
const QUICK_NODES: u64 = 50_000;
/// Many hours' work for one core.
const MOST_NODES: f64 = 1e11;
/// Enough to judge the order of magnitude of a count.
const PLANNING: Effort = Effort { samples: 2, population: 500.0 };
/// Subtrees differ widely in size, so it takes many to keep every core busy to the end.
const TASKS: usize = 4096;
/// Solutions that a task finds between two looks at the shared total.
const BATCH: u64 = 1024;

pub(super) fn count<N: Node>(
    puzzle: &Grid,
    limit: u128,
    progress: OnProgress,
) -> Result<u128, OutOfReach> {
    let Some(root) = N::root(puzzle) else { return Ok(0) };
    let mut found = 0;
    let finished = Search::default().enumerate(&root, QUICK_NODES, |_| {
        found += 1;
        stop_if(found >= limit)
    });
    if finished || found >= limit {
        return Ok(found);
    }
    match (found < 2).then(|| classify(puzzle).class()).flatten() {
        Some(Class::None) => return Ok(0),
        Some(Class::Unique) => return Ok(1),
        Some(Class::Multiple) if limit <= 2 => return Ok(limit),
        Some(Class::Multiple) | None => {}
    }
    let parts = reduce::parts(puzzle);
    let size = estimate::<N>(&parts, 0, PLANNING, &|_| {});
    let nodes = size.nodes * (limit as f64 / size.completions).min(1.0);
    if nodes > MOST_NODES {
        return Err(OutOfReach { completions: size.completions, nodes });
    }
    let roots = parts.iter().filter_map(|part| Some((N::root(&part.puzzle)?, part.copies)));
    // A limit is met soonest by going deep at once.
    let tasks = if (limit as f64) < size.completions { 1 } else { TASKS };
    Ok(count_subtrees(&split(roots.collect(), tasks), limit, progress))
}

/// Replaces nodes by their children, shallowest first, until there are `wanted` or more.
fn split<N: Node>(mut open: VecDeque<(N, u64)>, wanted: usize) -> Vec<(N, u64)> {
    let (mut tasks, mut child) = (Vec::new(), N::default());
    while open.len() + tasks.len() < wanted
        && let Some((node, copies)) = open.pop_front()
    {
        let Some(fork) = node.narrowest_fork() else {
            tasks.push((node, copies));
            continue;
        };
        for option in 0..fork.width {
            if child.branch(&node, fork, option).is_ok() {
                open.push_back((child.clone(), copies));
            }
        }
    }
    tasks.extend(open);
    tasks
}

fn count_subtrees<N: Node>(tasks: &[(N, u64)], limit: u128, progress: OnProgress) -> u128 {
    let tally = Mutex::new((0, 0));
    let record = |completions: u128, tasks_done: usize| {
        let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
        *tally = (tally.0 + completions, tally.1 + tasks_done);
        progress((tally.1 as f64 / tasks.len() as f64).max(tally.0 as f64 / limit as f64).min(1.0));
        stop_if(tally.0 >= limit)
    };
    let _ = tasks.par_iter().with_max_len(1).try_for_each(|(root, copies)| {
        let (copies, mut found) = (u128::from(*copies), 0);
        Search::default().enumerate(root, u64::MAX, |_| {
            found += 1;
            if found < BATCH && u128::from(found) * copies < limit {
                return ControlFlow::Continue(());
            }
            record(u128::from(std::mem::take(&mut found)) * copies, 0)
        });
        record(u128::from(found) * copies, 1)
    });
    tally.into_inner().unwrap_or_else(PoisonError::into_inner).0.min(limit)
}

fn stop_if(done: bool) -> ControlFlow<()> {
    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
