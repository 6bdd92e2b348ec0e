//! Carrying out a batch: the checks, then the files on every thread, then the index.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;

use super::folder::Folder;
use super::{Batch, Summary, compare, index, space};
use crate::engine::board::Shard;
use crate::engine::output::Writeback;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

type OnFailure<'a> = &'a (dyn Fn(&Error) + Sync);

impl Batch {
    /// Writes the files and their index into `folder`, which is created if need be.
    ///
    /// Everything that can be checked is checked first. After that a file that fails is passed to
    /// `on_failure`, from any thread, and the others go on.
    pub fn run(
        &self,
        folder: impl AsRef<Path>,
        options: &Options,
        on_failure: impl Fn(&Error) + Sync,
    ) -> Result<Summary> {
        self.run_in(folder.as_ref(), options, &on_failure)
    }

    fn run_in(&self, path: &Path, options: &Options, on_failure: OnFailure<'_>) -> Result<Summary> {
        self.check_jobs()?;
        // A folder that exists is looked at when it is claimed. A new one is made only if all is well.
        if !path.is_dir() {
            self.check_folder(path, options)?;
        }
        let bytes = space::check(self, path, options)?;

        let writeback = Writeback::if_needed(bytes, options);
        let folder = Folder::create(path, self.shard, self.resumes, writeback)?;
        let claim = self.claim(&folder, options)?;
        if self.resumes {
            folder.remove_temporaries()?;
        }
        let (summary, unfinished) = self.write_files(&folder, options, on_failure)?;
        for shard in self.indexes_to_write(path)? {
            let finished = self.files.share(shard).filter(|file| !unfinished.contains(file));
            let write = |out: &mut dyn Write| index::write(self, finished, options, out);
            folder.replace(&index::file_name(shard), options, write)?;
        }
        Ok(Summary { left_by_another: claim.left_by_another, ..summary })
    }

    /// This shard's own, and any that an earlier run wrote for some of the same files.
    fn indexes_to_write(&self, folder: &Path) -> Result<Vec<Shard>> {
        let own = self.own_files();
        let mut shards = index::shards_in(folder)?;
        shards.retain(|&shard| {
            let files = self.files.share(shard);
            shard.parts != self.shard.parts && own.start <= files.start && files.end <= own.end
        });
        shards.push(self.shard);
        Ok(shards)
    }

    /// Also returns the files that are not right in the end.
    fn write_files(
        &self,
        folder: &Folder<'_>,
        options: &Options,
        on_failure: OnFailure<'_>,
    ) -> Result<(Summary, HashSet<u64>)> {
        let outcomes = Mutex::new((Summary::default(), HashSet::default()));
        self.for_each_file(options, &|file, options| {
            let written = self.write_file(folder, file, options);
            let is_finished = match &written {
                Ok(_) => true,
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => {
                    on_failure(error);
                    // What an earlier run wrote may still be there, and then stays in the index.
                    self.is_finished(folder.path, file, options)?
                }
            };
            let (summary, unfinished) =
                &mut *outcomes.lock().unwrap_or_else(PoisonError::into_inner);
            let count = match written {
                Ok(true) => &mut summary.written,
                Ok(false) => &mut summary.kept,
                Err(_) => &mut summary.failed,
            };
            *count += self.files.items_in(file..file + 1);
            if !is_finished {
                unfinished.insert(file);
            }
            Ok(())
        })?;
        Ok(outcomes.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Returns false if the file was kept.
    fn write_file(&self, folder: &Folder<'_>, file: u64, options: &Options) -> Result<bool> {
        let mut is_written = false;
        for &role in self.roles() {
            is_written |=
                folder.put(&self.file_name(file, role), &self.output(file, role)?, options)?;
        }
        Ok(is_written)
    }

    fn is_finished(&self, folder: &Path, file: u64, options: &Options) -> Result<bool> {
        for &role in self.roles() {
            let path = folder.join(self.file_name(file, role));
            if !compare::can_keep(&path, &self.output(file, role)?, options)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
