//! Everything that a run remembers of its cases.
//!
//! Merging is associative and commutative, and all figures are integers. So threads, resumes and
//! shards all give the same tally, whose size does not grow with the number of cases.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{Histogram, add, sum};
use crate::generate::{CaseId, FamilyName};
use crate::grid::{Grid, MAX_CELLS};
use crate::solver::Class;
use crate::stress::judge::{Checked, FaultKind, Finding, Recurrence};
use crate::stress::subject::{Excuse, Reply};

const WORST_KEPT: usize = 10;
const UNDECIDED_KEPT: usize = 1000;

/// The outcomes of some cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) none: u64,
    pub(crate) unique: u64,
    pub(crate) multiple: u64,
    /// The reference gave up.
    pub(crate) undecided: u64,
    pub(crate) faults: u64,
    /// The solver was not asked, because too much time had gone to timeouts.
    pub(crate) skipped: u64,
    /// The solver was not asked, because it does not claim to handle such grids.
    pub(crate) out_of_contract: u64,
    pub(crate) loops: Histogram,
}

impl Counts {
    pub(crate) fn cases(&self) -> u64 {
        sum([self.none, self.unique, self.multiple, self.undecided])
    }

    /// A run with a skipped case is never a pass.
    pub(crate) const fn any_skipped(&self) -> bool {
        self.skipped > 0
    }

    /// The cases that the solver was given.
    pub(crate) fn asked(&self) -> u64 {
        self.cases().saturating_sub(sum([self.skipped, self.out_of_contract]))
    }

    fn record(&mut self, checked: &Checked) {
        *match checked.class() {
            Some(Class::None) => &mut self.none,
            Some(Class::Unique) => &mut self.unique,
            Some(Class::Multiple) => &mut self.multiple,
            None => &mut self.undecided,
        } += 1;
        self.faults += u64::from(checked.fault.is_some());
        self.skipped += u64::from(matches!(checked.reply, Reply::Unasked(Excuse::Skipped)));
        self.out_of_contract +=
            u64::from(matches!(checked.reply, Reply::Unasked(Excuse::OutOfContract)));
        if let Some(loops) = checked.reply.loops() {
            self.loops.record(loops);
        }
    }

    fn merge(&mut self, other: &Self) {
        add(&mut self.none, other.none);
        add(&mut self.unique, other.unique);
        add(&mut self.multiple, other.multiple);
        add(&mut self.undecided, other.undecided);
        add(&mut self.faults, other.faults);
        add(&mut self.skipped, other.skipped);
        add(&mut self.out_of_contract, other.out_of_contract);
        self.loops.merge(&other.loops);
    }
}

/// The loops spent on grids with one number of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cost {
    pub(crate) cases: u64,
    pub(crate) total: u64,
    pub(crate) max: u64,
}

impl Cost {
    fn merge(&mut self, other: Self) {
        add(&mut self.cases, other.cases);
        self.total = self.total.saturating_add(other.total);
        self.max = self.max.max(other.max);
    }
}

/// A case worth keeping, and the loops that it cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kept {
    pub(crate) case: CaseId,
    pub(crate) grid: Grid,
    pub(crate) loops: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) families: BTreeMap<FamilyName, Counts>,
    pub(crate) by_clues: BTreeMap<usize, Cost>,
    /// The costliest distinct grids, worst first.
    pub(crate) worst: Vec<Kept>,
    /// The first cases on which the reference gave up, with its loops.
    pub(crate) undecided: Vec<Kept>,
    /// By signature.
    pub(crate) findings: BTreeMap<String, Finding>,
    /// The saved findings that were run first. They are not among the cases, nor in the digest.
    pub(crate) regressions: Counts,
    /// The wrapping sum of a hash of each case.
    digest: u128,
}

impl Tally {
    pub(crate) fn record(&mut self, case: &CaseId, checked: &Checked) {
        self.families.entry(case.family.name()).or_default().record(checked);
        self.digest = self.digest.wrapping_add(hash(case.index, checked));
        let kept = |loops| Kept { case: case.clone(), grid: *checked.grid, loops };
        if let Some(loops) = checked.reply.loops() {
            let cost = Cost { cases: 1, total: loops, max: loops };
            self.by_clues.entry(checked.grid.clue_count()).or_default().merge(cost);
            if self
                .worst
                .get(WORST_KEPT - 1)
                .is_none_or(|last| badness(last) > (Reverse(loops), case.index))
            {
                self.keep_if_worst(kept(loops));
            }
        }
        if checked.class().is_none() {
            self.keep_undecided([kept(checked.reference.loops.unwrap_or(0))]);
        }
        if let Some(fault) = &checked.fault {
            self.add_finding(Finding::new(case.clone(), checked, fault));
        }
    }

    pub(super) fn record_regression(&mut self, case: &CaseId, earlier: &[Grid], checked: &Checked) {
        self.regressions.record(checked);
        if let Some(fault) = &checked.fault {
            let finding = Finding::new(case.clone(), checked, fault);
            self.add_finding(Finding { regression: true, earlier: earlier.to_vec(), ..finding });
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.regressions.merge(&other.regressions);
        for (family, counts) in &other.families {
            self.families.entry(*family).or_default().merge(counts);
        }
        for (clues, cost) in other.by_clues {
            self.by_clues.entry(clues).or_default().merge(cost);
        }
        other.worst.into_iter().for_each(|kept| self.keep_if_worst(kept));
        self.keep_undecided(other.undecided);
        other.findings.into_values().for_each(|finding| self.add_finding(finding));
        self.digest = self.digest.wrapping_add(other.digest);
    }

    /// All families together, with the faults among the regressions.
    pub(crate) fn totals(&self) -> Counts {
        let mut totals = Counts { faults: self.regressions.faults, ..Counts::default() };
        self.families.values().for_each(|counts| totals.merge(counts));
        totals
    }

    pub(crate) fn faults(&self) -> u64 {
        sum(self.families.values().chain([&self.regressions]).map(|counts| counts.faults))
    }

    pub(crate) fn timeouts(&self) -> u64 {
        let timeouts = self.findings.values().filter(|found| found.kind == FaultKind::Timeout);
        sum(timeouts.map(|found| found.count))
    }

    /// A finding that is yet to be confirmed and shrunk.
    pub(super) fn untried(&mut self) -> Option<&mut Finding> {
        self.findings.values_mut().find(|finding| finding.recurs == Recurrence::Untried)
    }

    /// Covers every case's index, grid and true class.
    pub(crate) fn digest(&self) -> String {
        format!("{:032x}", self.digest)
    }

    fn keep_if_worst(&mut self, kept: Kept) {
        let place = self.worst.partition_point(|other| badness(other) < badness(&kept));
        if self.worst[..place].iter().all(|worse| worse.grid != kept.grid) {
            self.worst.retain(|other| other.grid != kept.grid);
            self.worst.insert(place, kept);
            self.worst.truncate(WORST_KEPT);
        }
    }

    fn keep_undecided(&mut self, cases: impl IntoIterator<Item = Kept>) {
        self.undecided.extend(cases);
        self.undecided.sort_by_key(|kept| kept.case.index);
        self.undecided.truncate(UNDECIDED_KEPT);
    }

    fn add_finding(&mut self, finding: Finding) {
        match self.findings.entry(finding.signature.clone()) {
            Entry::Occupied(mut known) => known.get_mut().merge(finding),
            Entry::Vacant(slot) => _ = slot.insert(finding),
        }
    }
}

/// Sorts the worst first, and the earlier of two equals.
fn badness(kept: &Kept) -> (Reverse<u64>, u64) {
    (Reverse(kept.loops), kept.case.index)
}

fn hash(index: u64, checked: &Checked) -> u128 {
    let values = checked.grid.values();
    let mut bytes = [checked.class().map_or(3, |class| class as u8); MAX_CELLS + 1];
    bytes[..values.len()].copy_from_slice(values);
    xxh3_128_with_seed(&bytes[..=values.len()], index)
}
