//! How much memory this process may have.

use std::fs;
use std::path::Path;

use rustix::process::{Resource, getrlimit};

/// The machine's memory, or that of the container, job or service if it is less.
pub(crate) fn memory_size() -> Option<u64> {
    let info = rustix::system::sysinfo();
    let machine = (info.totalram as usize as u64).saturating_mul(info.mem_unit.into());
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    Some(limit_of(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(machine).min(machine))
}

/// The lowest limit of these control groups and of those above them. In a container the root is
/// the process's own group, and the folders between are missing.
fn limit_of(groups: &str, root: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let files: &[_] = match controllers {
            "" => &["memory.max", "memory.high"],
            _ if controllers.split(',').any(|name| name == "memory") => &["memory.limit_in_bytes"],
            _ => return None,
        };
        let folders = Path::new(group.trim_start_matches('/')).ancestors();
        let folders = folders.map(|folder| root.join(controllers).join(folder));
        let paths = folders.flat_map(|folder| files.iter().map(move |file| folder.join(file)));
        paths.filter_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit).min()
}

/// How many threads can work within `ulimit -v` and `ulimit -d`. A thread that starts and then
/// cannot allocate would abort the process.
pub(crate) fn threads_that_fit() -> usize {
    /// A limit, its field in `statm`, and what a thread may take of it. glibc maps 128 MiB to set
    /// up each thread's heap; a stack and buffers come on top.
    const LIMITS: [(Resource, usize, u64); 2] =
        [(Resource::As, 0, 160 << 20), (Resource::Data, 5, 32 << 20)];
    let in_use = |field| {
        let statm = fs::read_to_string("/proc/self/statm").ok()?;
        let pages: u64 = statm.split(' ').nth(field)?.parse().ok()?;
        Some(pages * rustix::param::page_size() as u64)
    };
    let fitting = LIMITS.into_iter().filter_map(|(resource, field, each)| {
        Some(getrlimit(resource).current?.saturating_sub(in_use(field).unwrap_or(0)) / each)
    });
    fitting.min().map_or(usize::MAX, |threads| threads as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_lowest_from_the_processs_group_up_in_either_version() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "9000"),
            ("slurm/job/memory.max", "4000"),
            ("slurm/job/step/memory.max", "max"),
            ("user/a:b.scope/memory.high", "3000"),
            ("memory/memory.limit_in_bytes", "8000"),
            ("memory/job/memory.limit_in_bytes", "2000"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{limit}\n")).unwrap();
        }
        for (groups, expected) in [
            ("0::/\n", Some(9000)),
            ("0::/slurm/job/step\n", Some(4000)),
            ("0::/user/a:b.scope\n", Some(3000)),
            ("5:cpu:/\n4:memory:/job/task\n0::/\n", Some(2000)),
            ("4:memory:/docker/unseen\n", Some(8000)),
            ("5:cpu:/job\n", None),
        ] {
            assert_eq!(limit_of(groups, root.path()), expected, "{groups}");
        }
    }
}
