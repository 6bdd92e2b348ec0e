//! Every call of the library that differs between operating systems.
//!
//! [`speedups`] are Linux's own, and elsewhere do nothing. [`basics`] are Unix's, and elsewhere
//! are done with the standard library.

#[cfg_attr(unix, path = "basics_unix.rs")]
#[cfg_attr(not(unix), path = "basics_portable.rs")]
mod basics;
#[cfg(unix)]
mod close_unix;
#[cfg(target_os = "linux")]
mod huge_pages_linux;
#[cfg(target_os = "linux")]
mod lending_linux;
#[cfg(target_os = "linux")]
mod memory_linux;
#[cfg_attr(target_os = "linux", path = "speedups_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "speedups_portable.rs")]
mod speedups;
#[cfg(target_os = "linux")]
mod writeback_linux;

pub(crate) use basics::*;
pub(crate) use speedups::*;

/// The room on a file system, as far as it is known.
#[derive(Default)]
pub(crate) struct Volume {
    pub(crate) available_bytes: Option<u64>,
    pub(crate) available_files: Option<u64>,
    /// What a file's size is rounded up to. 0 if not known.
    pub(crate) block_size: u64,
}
