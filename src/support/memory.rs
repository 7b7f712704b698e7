//! How much memory a long job may take.

use std::fs::read_to_string;
use std::path::Path;

/// The least that the system, control groups of version 2 and `ulimit -v` allow. Only Linux tells.
pub(crate) fn free_bytes() -> Option<u64> {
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
