//! The same calls as on Unix, from the standard library alone.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::Volume;

#[cfg(windows)]
pub(crate) fn stdout_file() -> io::Result<File> {
    use std::os::windows::io::AsHandle;
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

#[cfg(not(windows))]
pub(crate) fn stdout_file() -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn write_all_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    static SEEKING: Mutex<()> = Mutex::new(());
    let _one_at_a_time = SEEKING.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    OpenOptions::new().write(true).open(path).map(drop)
}

pub(crate) fn inherit_access(file: &File, old: &Metadata) {
    file.set_permissions(old.permissions()).ok();
}

pub(crate) fn names_a_descriptor(path: &Path) -> bool {
    let is_device = path.file_name().and_then(|name| name.to_str()).is_some_and(is_device_name);
    is_device || path.to_string_lossy().starts_with(r"\\.\")
}

pub(crate) fn is_reserved_name(name: &str) -> bool {
    is_device_name(name) || cfg!(windows) && name.contains([':', '<', '>', '"', '|', '?', '*'])
}

fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    cfg!(windows) && (is_port || ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()))
}

pub(crate) fn is_on_disk(file: &Metadata) -> bool {
    file.is_file()
}

pub(crate) fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn file_size_limit() -> Option<u64> {
    None
}

pub(super) fn measure_space(_file: &File, _volume: &mut Volume) {}
