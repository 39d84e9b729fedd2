//! How much memory a command may use unless it is told.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The other half is for what the estimates leave out, and for tables while they grow.
const SHARE: u64 = 2;
/// For a system that does not say how much it has.
const ASSUMED_MEMORY: u64 = 8_000_000_000;

/// Half of the least of the machine's memory, the limits of its control groups and the process's own limits.
pub fn default_max_memory() -> u64 {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [machine, group_limit(&groups, Path::new("/sys/fs/cgroup")), process_limit()];
    limits.into_iter().flatten().min().unwrap_or(ASSUMED_MEMORY) / SHARE
}

/// The least limit on any group that the process is in, as containers, Slurm and systemd set them.
/// `groups` has a line such as `0::/user.slice/job` for each hierarchy.
fn group_limit(groups: &str, root: &Path) -> Option<u64> {
    let mut limits = Vec::new();
    for line in groups.lines() {
        let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let (folder, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => continue,
        };
        for ancestor in Path::new(group.trim_start_matches('/')).ancestors() {
            let text = fs::read_to_string(folder.join(ancestor).join(file)).unwrap_or_default();
            limits.extend(text.trim().parse::<u64>().ok());
        }
    }
    limits.into_iter().min()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_of_any_group_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("slurm/job/memory.max", "4000\n");
        write("slurm/job/step/memory.max", "max\n");
        write("memory/old/memory.limit_in_bytes", "3000\n");
        assert_eq!(group_limit("0::/slurm/job/step\n", root.path()), Some(4000));
        assert_eq!(group_limit("5:cpu:/x\n4:memory:/old/task\n0::/\n", root.path()), Some(3000));
        assert_eq!(group_limit("0::/other\n", root.path()), None);
        write("memory.max", "2000\n");
        assert_eq!(group_limit("0::/\n", root.path()), Some(2000));
    }
}
