//! The same calls as on Unix, from the standard library and fs4.

use std::fs::{self, File, Metadata, OpenOptions};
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

pub(crate) fn close(file: File) -> io::Result<()> {
    drop(file);
    Ok(())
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

pub(crate) fn is_a_loop_of_links(_error: &io::Error) -> bool {
    false
}

pub(crate) fn is_on_disk(file: &Metadata) -> bool {
    file.is_file()
}

/// Some systems will not replace a file that is open, but will move it aside.
pub(crate) fn replace(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied && to.is_file() => {
            let aside = from.with_extension("old.tmp");
            fs::rename(to, &aside)?;
            let renamed = fs::rename(from, to);
            if renamed.is_ok() { fs::remove_file(&aside) } else { fs::rename(&aside, to) }.ok();
            renamed
        }
        other => other,
    }
}

/// A file that is not shared, and goes when it is closed.
#[cfg(windows)]
pub(crate) fn lock_name(path: &Path) -> Option<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = OpenOptions::new();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    // Access is also denied for a moment while the last holder's file is removed.
    let mut denials_left = 100;
    loop {
        match options.open(path) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {}
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && denials_left > 0 => {
                denials_left -= 1;
            }
            opened => return opened.ok(),
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

#[cfg(not(windows))]
pub(crate) fn lock_name(_path: &Path) -> Option<File> {
    None
}

pub(crate) fn await_room(_file: &File) -> io::Result<()> {
    std::thread::sleep(std::time::Duration::from_millis(1));
    Ok(())
}

pub(crate) fn sync_file(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Windows flushes only through a handle that may write.
pub(crate) fn sync_existing(path: &Path) -> io::Result<()> {
    OpenOptions::new().write(true).open(path)?.sync_all()
}

pub(crate) fn sync_name(_folder: &Path, file: &File) -> io::Result<()> {
    super::sync_volume(file)
}

pub(crate) fn file_size_limit() -> Option<u64> {
    None
}

impl Volume {
    pub(crate) fn of(folder: &Path) -> Self {
        Self { available_bytes: available_space(folder), available_files: None, block_size: 0 }
    }
}

#[cfg(windows)]
fn available_space(folder: &Path) -> Option<u64> {
    fs4::available_space(folder).ok()
}

#[cfg(not(windows))]
fn available_space(_folder: &Path) -> Option<u64> {
    None
}
