//! Counts come from files, so no sum of them may overflow.

pub(super) fn add(total: &mut u64, count: u64) {
    *total = total.saturating_add(count);
}

pub(super) fn sum(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}
