//! How much memory a command may use unless it is told.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The other half is for what the estimates leave out, and for tables while they grow.
const SHARE: u64 = 2;
/// For a system that does not say how much it has.
const ASSUMED_MEMORY: u64 = 8_000_000_000;

/// Half of the least of the machine's memory, a container's limit and the process's own limits.
pub fn default_max_memory() -> u64 {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let container = machine.and_then(|_| system.cgroup_limits()).map(|limits| limits.total_memory);
    let limits = [machine, container, process_limit()];
    limits.into_iter().flatten().min().unwrap_or(ASSUMED_MEMORY) / SHARE
}

#[cfg(unix)]
fn process_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|resource| getrlimit(resource).current)
        .min()
}

#[cfg(not(unix))]
fn process_limit() -> Option<u64> {
    None
}
