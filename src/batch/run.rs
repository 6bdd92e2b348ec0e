//! Carrying out a batch: the checks, then the boards on every thread, then the index.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::folder::Folder;
use super::jobs::Job;
use super::plan::Size;
use super::{Batch, index, manifest, space};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::workers;

/// Below this, one board gains nothing from a second thread.
const LEAST_SHARED_BYTES: u128 = 8 << 20;

/// What a batch did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    written: u64,
    kept: u64,
    failed: u64,
}

impl Summary {
    /// The jobs that this run wrote.
    pub fn written(&self) -> u64 {
        self.written
    }

    /// The jobs that a resumed run found finished.
    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// The jobs that could not be written.
    pub fn failed(&self) -> u64 {
        self.failed
    }
}

impl Batch {
    /// Writes the boards and their index into `folder`, which is created if need be.
    ///
    /// Everything that can be checked is checked first. After that a job that fails is passed to
    /// `on_failure`, from any thread, and the others go on.
    pub fn run(
        &self,
        folder: impl AsRef<Path>,
        options: &Options,
        on_failure: impl Fn(&Error) + Sync,
    ) -> Result<Summary> {
        let path = folder.as_ref();
        let sizes = self.sizes()?;
        self.check_file_names(path)?;
        let manifest = manifest::text(self);
        if self.resumes {
            manifest::check(path, &manifest)?;
        }
        space::check(path, &sizes, self.dialect.is_some().into())?;

        let folder = Folder::create(path, self.shard, self.resumes)?;
        folder.put_bytes(manifest::FILE_NAME, manifest.as_bytes(), options)?;
        let (written, failed) = self.run_jobs(&folder, &sizes, options, &on_failure)?;
        let finished = self.share().filter(|job| !failed.contains(job));
        folder.replace(&index::file_name(self.shard), options, |out| {
            index::write(self, finished, out)
        })?;
        let failed = failed.len() as u64;
        Ok(Summary { written, kept: self.job_count() - written - failed, failed })
    }

    /// Returns how many jobs were written, and which failed.
    fn run_jobs(
        &self,
        folder: &Folder<'_>,
        sizes: &[Size],
        options: &Options,
        on_failure: &(impl Fn(&Error) + Sync),
    ) -> Result<(u64, BTreeSet<u64>)> {
        let (written, failed) = (AtomicU64::new(0), Mutex::new(BTreeSet::new()));
        let run_job = |job: u64, options: &Options| {
            match self.write_job(folder, &self.jobs.get(job), options) {
                Ok(is_written) => drop(written.fetch_add(is_written.into(), Relaxed)),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => {
                    failed.lock().unwrap_or_else(PoisonError::into_inner).insert(job);
                    on_failure(&error);
                }
            }
            options.advance(0)
        };

        // A thread for each file beats threads that share one, except for a board so large a
        // part of the batch that the other threads would wait for it.
        let threads = options.threads();
        let total: u128 = sizes.iter().map(Size::total).sum();
        let least_shared = LEAST_SHARED_BYTES.max(total / (8 * threads as u128));
        let shared_k =
            sizes.iter().filter(|size| size.bytes > least_shared).map(|size| size.k).min();
        let is_shared = |&job: &u64| shared_k.is_some_and(|k| self.jobs.board(job).k() >= k);

        let alone = options.clone().with_threads(1);
        workers::share(options.threads_for(self.job_count().into()), self.share(), |_, queue| {
            let jobs = std::iter::from_fn(|| queue.claim());
            jobs.filter(|job| !is_shared(job)).try_for_each(|job| run_job(job, &alone))
        })?;
        self.share().filter(is_shared).try_for_each(|job| run_job(job, options))?;
        Ok((written.into_inner(), failed.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    /// False if the job was already finished.
    fn write_job(&self, folder: &Folder<'_>, job: &Job, options: &Options) -> Result<bool> {
        let Job { board, name } = job;
        let file_name = format!("{name}.{}", self.extension());
        let mut is_written = folder.put_board(&file_name, &self.output(*board)?, options)?;
        if let Some(dialect) = &self.dialect {
            let statement = dialect.statement(board);
            is_written |= folder.put_bytes(&format!("{name}.in"), statement.as_bytes(), options)?;
            options.advance(statement.len())?;
        }
        Ok(is_written)
    }

    /// No board may replace an index, and nothing may replace the job table.
    fn check_file_names(&self, folder: &Path) -> Result<()> {
        let Some(table) = self.jobs.table() else { return Ok(()) };
        let is_in_folder = |path: &&Path| fs::canonicalize(folder).ok().as_deref() == path.parent();
        let table_name = self.jobs.path.as_deref().filter(is_in_folder).and_then(Path::file_name);
        let is_table = |file: &str| table_name.is_some_and(|name| name.eq_ignore_ascii_case(file));
        if is_table(&index::file_name(self.shard)) {
            return Err(Error::setting(
                "the index would replace the job table: rename the table, or use another folder",
            ));
        }
        for job in 0..table.len() {
            let name = table.name(job);
            let file = format!("{name}.{}", self.extension());
            if index::is_file_name(&file) {
                return Err(table.bad_name(job, "is the index's own: choose another"));
            }
            if is_table(&file) || self.dialect.is_some() && is_table(&format!("{name}.in")) {
                return Err(table.bad_name(job, "would replace this table: choose another"));
            }
        }
        Ok(())
    }
}
