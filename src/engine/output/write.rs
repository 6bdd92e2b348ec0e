//! Writing an output: checking that it fits, and choosing the writer.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::buffer::LendingPipe;
use super::destination::STDOUT;
use super::file_stream::FileStream;
use super::mapped::{self, Mappers};
use super::stream::{self, CHUNK};
use super::writeback::Writeback;
use super::{Destination, Output, runs};
use crate::support::error::{Error, Result, with_file};
use crate::support::options::{Options, Writer};
use crate::support::os::{self, Volume};

/// Past this, nothing about the way a stream is written depends on its size.
const ENDLESS: u128 = 1 << 40;
/// Below this size, one thread that writes is as quick as several that map.
const LEAST_MAPPED: u64 = 16 << 20;

impl Output {
    /// Streams the bytes to `writer` in large chunks, so it needs no buffer of its own.
    pub fn write_to(&self, mut writer: impl Write, options: &Options) -> Result<()> {
        refuse_to_map(options)?;
        stream::write(self, runs::bound(self, ENDLESS), &mut writer, None, options)
    }

    /// Writes to `path`. A regular file appears whole or not at all, and an existing one survives
    /// any failure. A device, FIFO or symbolic link is written through.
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

    /// `shared` is for a file that is one of many, which together are too large for the cache.
    pub(crate) fn write_destination(
        &self,
        destination: Destination,
        shared: Option<&Writeback>,
        options: &Options,
    ) -> Result<()> {
        match destination.staged_for() {
            Some(path) => self.write_staged(&destination, path, shared, options)?,
            None => self.write_through(destination.file(), options)?,
        }
        Ok(destination.commit(options.sync)?)
    }

    fn write_through(&self, file: &Arc<File>, options: &Options) -> Result<()> {
        refuse_to_map(options)?;
        let size = runs::bound(self, ENDLESS);
        if os::enlarge_pipe(file) {
            let mut writer = FileStream::new(file, None);
            return stream::write(self, size, &mut writer, Some(&LendingPipe::new(file)), options);
        }
        let is_on_disk = file.metadata().is_ok_and(|found| os::is_on_disk(&found));
        let own = if is_on_disk { Writeback::if_needed(size, options) } else { None };
        let writeback = own.as_ref().map(|own| own.for_file(file));
        let mut writer = FileStream::new(file, writeback);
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

    fn write_staged(
        &self,
        destination: &Destination,
        path: &Path,
        shared: Option<&Writeback>,
        options: &Options,
    ) -> Result<()> {
        let file = destination.file();
        let size = self.byte_len_with(options)?;
        let stream = |writeback| {
            stream::write(self, size, &mut FileStream::new(file, writeback), None, options)
        };
        if size <= CHUNK as u128 && options.writer != Writer::Mmap && !destination.replaces_a_file()
        {
            // Writing finds out about space as soon as asking would.
            return stream(None);
        }
        let size = check_fit(size, &Volume::of(destination.folder()), path)?;
        if os::allocates_ahead(file) {
            // Allocated blocks take writes faster, and ext4 need not flush them before a rename.
            os::allocate(file, size)?;
        }
        let own = if shared.is_some() { None } else { Writeback::if_needed(size.into(), options) };
        let writeback = shared.or(own.as_ref()).map(|writeback| writeback.for_file(file));
        let is_worth_mapping = size >= LEAST_MAPPED && shared.is_none() && os::maps_quickly(file);
        let mappers = match options.writer {
            Writer::Mmap => Mappers::All,
            // Where the disk is the limit, this keeps it busier than one stream does.
            Writer::Auto if is_worth_mapping && writeback.is_some() => Mappers::All,
            Writer::Auto if is_worth_mapping => Mappers::AllButOne,
            _ => return stream(writeback),
        };
        file.set_len(size)?;
        mapped::write(self, file, size, mappers, writeback.as_ref(), options)
    }
}

fn refuse_to_map(options: &Options) -> Result<()> {
    if options.writer == Writer::Mmap {
        return Err(Error::setting(
            "the mmap writer needs the path of a regular file; the buffered writer takes any \
             output",
        ));
    }
    Ok(())
}

fn check_fit(size: u128, volume: &Volume, path: &Path) -> Result<u64> {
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
