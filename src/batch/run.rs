//! Carrying out a batch: the checks, then the boards on every thread, then the index.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;

use super::folder::Folder;
use super::{Batch, Summary, index, manifest, name, space};
use crate::engine::output::Writeback;
use crate::engine::parallel::jobs;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// Up to this, one file gains nothing from a second thread.
const MOST_UNSHARED_CELLS: u128 = 1 << 20;

impl Batch {
    /// Writes the boards and their index into `folder`, which is created if need be.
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

    fn run_in(
        &self,
        path: &Path,
        options: &Options,
        on_failure: &(dyn Fn(&Error) + Sync),
    ) -> Result<Summary> {
        self.check_jobs()?;
        self.check_file_names(path)?;
        let manifest = manifest::text(self)?;
        if self.resumes {
            manifest::check_resumable(path, &manifest)?;
        }
        let bytes = space::check(self, path, options)?;

        let writeback = Writeback::if_needed(bytes, options);
        let folder = Folder::create(path, self.shard, self.resumes, writeback)?;
        let claim = folder.claim(&manifest, options)?;
        let (written, failed_files) = self.write_files(&folder, options, on_failure)?;
        let finished = self.own_files().filter(|file| !failed_files.contains(file));
        let index_name = index::file_name(self.shard);
        let replaced_an_index = claim.follows_another && path.join(&index_name).is_file();
        folder.replace(&index_name, options, |out| index::write(self, finished, options, out))?;

        let failed = failed_files.iter().map(|&file| self.files.jobs(file).count() as u64).sum();
        Ok(Summary {
            written,
            kept: self.job_count() - written - failed,
            failed,
            replaced_an_index,
        })
    }

    /// Returns how many jobs were written, and which files failed.
    fn write_files(
        &self,
        folder: &Folder<'_>,
        options: &Options,
        on_failure: &(dyn Fn(&Error) + Sync),
    ) -> Result<(u64, HashSet<u64>)> {
        let written = AtomicU64::new(0);
        let failed = Mutex::new(HashSet::default());
        let write = |file: u64, options: &Options| {
            match self.write_file(folder, file, options) {
                Ok(jobs) => {
                    written.fetch_add(jobs, Relaxed);
                }
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => {
                    failed.lock().unwrap_or_else(PoisonError::into_inner).insert(file);
                    on_failure(&error);
                }
            }
            options.check_cancelled()
        };

        // A thread for each file beats threads that share one, except for a file so large a part
        // of the batch that the other threads would wait for it.
        let cells_in = |job| self.jobs.problem(job).size.area().cell_count();
        let stretches = self.jobs.stretches(self.own_jobs());
        let total: u128 =
            stretches.map(|jobs| cells_in(jobs.start) * u128::from(jobs.end - jobs.start)).sum();
        let most_unshared = MOST_UNSHARED_CELLS.max(total / (8 * options.threads() as u128));
        let is_shared =
            |&file: &u64| self.files.jobs(file).map(cells_in).sum::<u128>() > most_unshared;

        let files = self.own_files();
        let alone = options.clone().with_threads(1);
        let count =
            usize::try_from(files.end - files.start).map_err(|_| Error::limit("too many files"))?;
        let workers = vec![alone; options.threads_for(count as u128)];
        jobs::run_numbered(count, workers, |alone, index| {
            let file = files.start + index as u64;
            if is_shared(&file) { Ok(()) } else { write(file, alone) }
        })?;
        files.filter(is_shared).try_for_each(|file| write(file, options))?;
        Ok((written.into_inner(), failed.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Returns how many jobs were written, which is none if they were already finished.
    fn write_file(&self, folder: &Folder<'_>, file: u64, options: &Options) -> Result<u64> {
        let stem = self.file_stem(file);
        let problems = self.problems(file);
        let name = format!("{stem}.{}", self.extension());
        let mut is_written = folder.put_board(&name, &self.output(file)?, options)?;
        if let Some(dialect) = &self.dialect {
            let input = dialect.input_text(&problems);
            is_written |= folder.put_bytes(&format!("{stem}.in"), input.as_bytes(), options)?;
            options.advance(input.len())?;
        }
        Ok(if is_written { problems.len() as u64 } else { 0 })
    }

    /// No board may replace another or an index, and nothing may replace the job table.
    fn check_file_names(&self, folder: &Path) -> Result<()> {
        let Some(table) = self.jobs.table() else { return Ok(()) };
        self.check_names_differ()?;
        let is_in_folder = |path: &&Path| fs::canonicalize(folder).ok().as_deref() == path.parent();
        let table_name = self.jobs.path.as_deref().filter(is_in_folder).and_then(Path::file_name);
        let is_table = |file: &str| table_name.is_some_and(|name| name.eq_ignore_ascii_case(file));
        if is_table(&index::file_name(self.shard)) {
            return Err(Error::setting(
                "the index would replace the job table: rename the table, or use another folder",
            ));
        }
        for file in 0..self.files.count() {
            let stem = self.file_stem(file);
            let job = self.jobs.entry(self.files.first_job(file)) as usize;
            let name = format!("{stem}.{}", self.extension());
            if self.jobs.variants.is_some() && name.len() > name::MAX_FILE_NAME_BYTES {
                return Err(table.bad_name(job, &stem, "is too long with its variant: shorten it"));
            }
            if index::shard_of(&name).is_some() {
                return Err(table.bad_name(job, &stem, "is the index's own: choose another"));
            }
            if is_table(&name) || self.dialect.is_some() && is_table(&format!("{stem}.in")) {
                return Err(table.bad_name(job, &stem, "would replace this table: choose another"));
            }
        }
        Ok(())
    }
}
