//! Every call that differs between operating systems.
//!
//! [`speedups`] are Linux's own, and elsewhere do nothing. [`basics`] are Unix's, and elsewhere
//! are done with the standard library. The `command_*` files are likewise, but belong to the
//! binary.

#[cfg_attr(unix, path = "basics_unix.rs")]
#[cfg_attr(not(unix), path = "basics_portable.rs")]
mod basics;
#[cfg_attr(target_os = "linux", path = "speedups_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speedups_portable.rs")]
mod speedups;
#[cfg(target_os = "linux")]
mod writeback_linux;

use std::path::Path;

pub(crate) use basics::*;
pub(crate) use speedups::*;

/// What is known about a file system.
#[derive(Default)]
pub(crate) struct Volume {
    pub(crate) available_bytes: Option<u64>,
    pub(crate) available_files: Option<u64>,
    /// What a file's size is rounded up to. 0 if not known.
    pub(crate) block_size: u64,
    /// Whether mapping was measured to beat writing here.
    pub(crate) maps_quickly: bool,
    /// Whether allocating a file ahead reserves its space, and does no harm.
    pub(crate) allocates_ahead: bool,
}

impl Volume {
    /// The file system of a folder.
    pub(crate) fn of(folder: &Path) -> Self {
        let mut volume = Self::default();
        measure_space(folder, &mut volume);
        identify(folder, &mut volume);
        volume
    }
}
