//! Joins the shards of one run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Plan, RunFolder, Shard, State, Status};
use crate::support::stored::FileError;

/// How many missing shards an error names.
const NAMED: usize = 40;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} and {1} are not shards of one run: they differ in {2}")]
    Mismatch(PathBuf, PathBuf, &'static str),
    #[error("{0} and {1} overlap: both are shard {2}")]
    Overlap(PathBuf, PathBuf, Shard),
    #[error("{0}; pass --partial to merge what there is")]
    Incomplete(String),
}

/// The plan and the state of the whole run. `partial` accepts missing and unfinished shards.
pub(crate) fn merge(
    first: &PathBuf,
    others: &[PathBuf],
    partial: bool,
) -> Result<(Plan, State), MergeError> {
    let (plan, _) = RunFolder::read(first)?;
    let (mut whole, mut seen, mut gaps) = (State::default(), BTreeMap::new(), Vec::new());
    for path in std::iter::once(first).chain(others) {
        let (own, state) = RunFolder::read(path)?;
        if let Some(what) = difference(&plan, &own) {
            return Err(MergeError::Mismatch(first.clone(), path.clone(), what));
        }
        if let Some(twin) = seen.insert(own.shard.number, path) {
            return Err(MergeError::Overlap(twin.clone(), path.clone(), own.shard));
        }
        if state.status != Status::Complete {
            gaps.push(format!("shard {} in {} is unfinished", own.shard, path.display()));
        }
        super::add(&mut whole.position, state.position);
        whole.elapsed = whole.elapsed.saturating_add(state.elapsed);
        whole.tally.merge(state.tally);
    }
    let absent = (0..plan.shard.count).filter(|number| !seen.contains_key(number));
    let missing: Vec<String> =
        absent.map(|number| Shard { number, ..plan.shard }.to_string()).collect();
    if !missing.is_empty() {
        let more = if missing.len() > NAMED {
            format!(" and {} more", missing.len() - NAMED)
        } else {
            String::new()
        };
        gaps.push(format!(
            "missing shards: {}{more}",
            missing[..missing.len().min(NAMED)].join(", ")
        ));
    }
    whole.status = match (gaps.is_empty(), partial) {
        (true, _) => Status::Complete,
        (false, true) => Status::Partial,
        (false, false) => return Err(MergeError::Incomplete(gaps.join("; "))),
    };
    Ok((Plan { shard: Shard::WHOLE, log: None, ..plan }, whole))
}

fn difference(a: &Plan, b: &Plan) -> Option<&'static str> {
    [
        (a.seed.number() != b.seed.number(), "their seed"),
        (a.mix != b.mix, "their rules or families"),
        (a.solver != b.solver, "their solver"),
        ((a.cases, a.time) != (b.cases, b.time), "their --cases or --time"),
        (a.regressions != b.regressions, "their --regressions"),
        (a.shard.count != b.shard.count, "their number of shards"),
    ]
    .into_iter()
    .find_map(|(differs, what)| differs.then_some(what))
}
