//! Whether the memory for a count is there.

use std::fs::read_to_string;
use std::num::NonZeroUsize;
use std::path::Path;

use super::failure::Failure;

/// How many of the threads have room for their own bytes, beside those that they share.
pub(super) fn threads_that_fit(
    shared: u64,
    per_thread: u64,
    wanted: NonZeroUsize,
) -> Result<NonZeroUsize, Failure> {
    threads_within(free_bytes().unwrap_or(u64::MAX), shared, per_thread, wanted)
}

pub(super) fn threads_within(
    free: u64,
    shared: u64,
    per_thread: u64,
    wanted: NonZeroUsize,
) -> Result<NonZeroUsize, Failure> {
    let fitting = free.saturating_sub(shared) / per_thread.max(1);
    NonZeroUsize::new(fitting.min(wanted.get() as u64) as usize)
        .ok_or(Failure::Memory { needed: shared + per_thread, free })
}

/// The least that the system, the process's control groups and `ulimit -v` allow. Only Linux tells.
fn free_bytes() -> Option<u64> {
    let number = |file: &Path, label: &str| -> Option<u64> {
        let text = read_to_string(file).ok()?;
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let system = number("/proc/meminfo".as_ref(), "MemAvailable:").map(|kib| 1024 * kib);
    let mapped = 1024 * number("/proc/self/status".as_ref(), "VmSize:").unwrap_or(0);
    let addresses = number("/proc/self/limits".as_ref(), "Max address space");
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let limits = Path::new(group).ancestors().filter_map(|group| {
        number(&Path::new("/sys/fs/cgroup").join(group).join("memory.max"), "")
    });
    limits.chain(system).chain(addresses.map(|limit| limit.saturating_sub(mapped))).min()
}
