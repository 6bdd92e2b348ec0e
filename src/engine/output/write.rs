//! Writing an output: checking that it fits, and running a writer.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::buffer::LendingPipe;
use super::choice::{Sending, cannot_map, choose_writer};
use super::destination::{STDOUT, folder_of};
use super::file_stream::FileStream;
use super::mapped::{self, Mappers};
use super::stream::{self, CHUNK};
use super::{Destination, Output, Writeback, runs};
use crate::support::error::{Error, Result, with_file};
use crate::support::options::{Options, Writer};
use crate::support::os::{self, Volume};
use crate::support::quoting::counted;

/// Past this, nothing about the way a stream is written depends on its size.
const ENDLESS: u128 = 1 << 40;

impl Output {
    /// Streams the bytes to `writer` in large chunks, so it needs no buffer of its own.
    pub fn write_to(&self, mut writer: impl Write, options: &Options) -> Result<()> {
        if options.writer == Writer::Mmap {
            return Err(cannot_map());
        }
        let threads = stream::write(self, runs::bound(self, ENDLESS), &mut writer, None, options)?;
        options.note_effort(threads, None);
        Ok(())
    }

    /// Writes to `path`. A regular file appears whole or not at all, and an existing one survives
    /// any failure; across a power cut, that takes [`Options::with_sync`]. A device, FIFO or symbolic
    /// link is written through.
    pub fn write_path(&self, path: impl AsRef<Path>, options: &Options) -> Result<()> {
        let path = path.as_ref();
        with_file("write", path, || self.write_destination(Destination::open(path)?, None, options))
    }

    /// Writes to standard output, past the line buffering of [`std::io::stdout`].
    pub fn write_stdout(&self, options: &Options) -> Result<()> {
        with_file("write", Path::new(STDOUT), || {
            self.write_destination(Destination::stdout()?, None, options)
        })
    }

    /// Fails if the bytes would not fit in a regular file at `path`. Returns the bytes that are free
    /// there, if the system tells. Nothing is written.
    pub fn check_room(&self, path: impl AsRef<Path>, options: &Options) -> Result<Option<u64>> {
        let path = path.as_ref();
        if path.metadata().is_ok_and(|found| !found.is_file()) || os::names_a_descriptor(path) {
            return Ok(None);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        check_fits(folder_of(&target), path, self.byte_len_with(options)?)
    }

    /// `shared` is for a file that is one of many, which together are too large for the cache.
    pub(crate) fn write_destination(
        &self,
        destination: Destination,
        shared: Option<&Writeback>,
        options: &Options,
    ) -> Result<()> {
        let file = destination.file();
        let size = match destination.staged_for() {
            Some(_) => self.byte_len_with(options)?,
            None => runs::bound(self, ENDLESS),
        };
        let own = if shared.is_some() { None } else { Writeback::if_needed(size, options) };
        let sending = match (shared, &own) {
            (Some(_), _) => Sending::AmongOthers,
            (_, Some(_)) => Sending::AtOnce,
            _ => Sending::Later,
        };
        let has_threads = || options.threads() > 1;
        let (mappers, reason) =
            choose_writer(options.writer, &destination, size, sending, has_threads)?;
        let writeback = shared.or(own.as_ref());

        let threads = match (destination.staged_for(), mappers) {
            (None, _) => self.write_through(file, size, writeback, options)?,
            // Writing a small file finds out about space as soon as asking would.
            (Some(_), None) if size <= CHUNK as u128 && !destination.replaces_a_file() => {
                stream::write(self, size, &mut FileStream::new(file, None), None, options)?
            }
            (Some(path), None) => {
                make_room(&destination, path, size)?;
                stream::write(self, size, &mut FileStream::new(file, writeback), None, options)?
            }
            (Some(path), Some(mappers)) => {
                let size = make_room(&destination, path, size)?;
                file.set_len(size)?;
                mapped::write(self, file, size, mappers, writeback, options)?
            }
        };
        let writer = match mappers {
            None => "buffered",
            Some(Mappers::All) => "mmap",
            Some(Mappers::AllButOne) => "write and map",
        };
        options.note_effort(threads, Some(writer));
        options.log(|| format!("writer: {writer}, on {}: {reason}", counted(threads, "thread")));
        Ok(destination.commit(options.sync)?)
    }

    /// Returns the number of threads.
    fn write_through(
        &self,
        file: &Arc<File>,
        size: u128,
        writeback: Option<&Writeback>,
        options: &Options,
    ) -> Result<usize> {
        if os::enlarge_pipe(file) {
            let mut writer = FileStream::new(file, None);
            return stream::write(self, size, &mut writer, Some(&LendingPipe::new(file)), options);
        }
        let is_on_disk = file.metadata().is_ok_and(|found| os::is_on_disk(&found));
        let mut writer = FileStream::new(file, writeback.filter(|_| is_on_disk));
        // Others may append to the file too, and giving space back could then cut off their bytes.
        let is_worth_allocating = is_on_disk
            && size > CHUNK as u128
            && self.cells_looked_at_for_size() == 0
            && !os::is_appended_to(file);
        if is_worth_allocating && os::allocates_ahead(file) && os::file_size_limit().is_none() {
            writer = writer.allocating_ahead(self.byte_len()?);
        }
        stream::write(self, size, &mut writer, None, options)
    }
}

/// Returns the bytes that are free in `folder`, if that is known.
fn check_fits(folder: &Path, path: &Path, size: u128) -> Result<Option<u64>> {
    let known = Volume::of(folder).available_bytes;
    let available = known.unwrap_or(i64::MAX as u64);
    if size > available.into() {
        return Err(Error::NoSpace { path: path.to_owned(), needed: size, available });
    }
    if let Some(limit) = os::file_size_limit().filter(|&limit| size > limit.into()) {
        return Err(Error::limit(format!(
            "{} would be too large: it needs {size} bytes and the file size limit is {limit}; \
             raise `ulimit -f`, or write shards",
            path.display()
        )));
    }
    Ok(known)
}

/// Fails if a file of that size cannot fit, and otherwise reserves its space.
fn make_room(destination: &Destination, path: &Path, size: u128) -> Result<u64> {
    check_fits(folder_of(path), path, size)?;
    if os::allocates_ahead(destination.file()) {
        // Allocated blocks take writes faster, and ext4 need not flush them before a rename.
        os::allocate(destination.file(), size as u64)?;
    }
    Ok(size as u64)
}
