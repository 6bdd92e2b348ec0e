//! Checking that an output fits its file, and choosing the writer.

use std::path::Path;

use super::positioned::{self, SPAN, Team};
use super::stream::{self, CHUNK};
use super::{Destination, Output};
use crate::error::{Error, Result};
use crate::options::{Options, Writer};
use crate::os;

pub(super) fn mmap_needs_a_file() -> Error {
    Error::setting(
        "the mmap writer needs the path of a regular file; the buffered writer takes any output",
    )
}

pub(super) fn write(output: &Output, destination: &Destination, options: &Options) -> Result<()> {
    let mut file = destination.file();
    let Some(path) = destination.staged_for() else {
        // A pipe goes only as fast as its reader, which needs a core too.
        let options = if os::enlarge_pipe(file) { &options.sparing_a_core() } else { options };
        return output.write_to(file, options);
    };
    let size = output.byte_len()?;
    if size <= CHUNK as u128 && options.writer != Writer::Mmap && !destination.replaces_a_file() {
        // One write, which finds out about space as soon as asking would.
        return stream::write_about(output, size, &mut file, options);
    }

    let volume = os::Volume::of(file);
    let size = check_fit(size, &volume, path)?;
    let team = match options.writer {
        Writer::Mmap => Some(Team::AllMap),
        Writer::Auto if volume.maps_quickly && size > 2 * SPAN as u64 => {
            Some(Team::OneWritesOthersMap)
        }
        _ => None,
    };
    if !volume.is_in_memory {
        // Allocated blocks take writes faster, and ext4 need not flush them before a rename.
        os::allocate(file, size)?;
    }
    match team {
        Some(team) => {
            file.set_len(size)?;
            positioned::write(output, file, size, team, options)
        }
        None => stream::write_about(output, size.into(), &mut file, options),
    }
}

fn check_fit(size: u128, volume: &os::Volume, path: &Path) -> Result<u64> {
    let available = volume.available_bytes.unwrap_or(i64::MAX as u64);
    if size > available.into() {
        return Err(Error::NoSpace { path: path.to_owned(), needed: size, available });
    }
    match os::file_size_limit() {
        Some(limit) if size > limit.into() => Err(Error::limit(format!(
            "{} would be too large: it needs {size} bytes and the file size limit is {limit}; \
             raise `ulimit -f`, or write shards",
            path.display()
        ))),
        _ => Ok(size as u64),
    }
}
