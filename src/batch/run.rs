//! Carrying out a batch: the checks, then the files on every thread, then the index.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;

use super::claim::{self, Claim};
use super::folder::Folder;
use super::{Batch, Summary, compare, index, manifest, schedule, space};
use crate::engine::board::Shard;
use crate::engine::output::Writeback;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

type OnFailure<'a> = &'a (dyn Fn(&Error) + Sync);

pub(super) fn run(
    batch: &Batch,
    path: &Path,
    options: &Options,
    on_failure: OnFailure<'_>,
) -> Result<Summary> {
    let (folder, claim) = begin(batch, path, options)?;
    let (summary, unfinished) = write_files(batch, &folder, options, on_failure)?;
    write_index(batch, &folder, &unfinished, options)?;
    Ok(Summary { left_by_another: claim.left_by_another, ..summary })
}

pub(super) fn prepare(batch: &Batch, path: &Path, options: &Options) -> Result<Summary> {
    let (folder, claim) = begin(batch, path, options)?;
    // A folder of 1.3 or earlier did not keep its table, without which it cannot be resumed.
    if batch.jobs.table().is_some() && !manifest::has_the_table_of(batch, path)? {
        folder.write_manifest(batch, options)?;
    }
    Ok(Summary { left_by_another: claim.left_by_another, ..Summary::default() })
}

/// Makes every check, and then the folder with its manifest.
fn begin<'a>(batch: &Batch, path: &'a Path, options: &Options) -> Result<(Folder<'a>, Claim)> {
    batch.check_jobs()?;
    // A folder that exists is looked at when it is claimed. A new one is made only if all is well.
    if !path.is_dir() {
        claim::check_folder(batch, path, options)?;
    }
    let room = space::check(batch, path, options)?;
    let writeback = Writeback::if_needed(room.needed, options);
    let folder = Folder::create(path, batch.shard, batch.resumes, writeback)?;
    let claim = claim::claim(batch, &folder, options)?;
    Ok((folder, claim))
}

/// Lists this shard's finished files, so that a finished folder lists each board once.
///
/// A folder may have been cut into shards in several ways. Once their indexes list every file
/// between them, `index.csv` replaces them all.
fn write_index(
    batch: &Batch,
    folder: &Folder<'_>,
    unfinished: &HashSet<u64>,
    options: &Options,
) -> Result<()> {
    let write = |shard: Shard| {
        let finished = batch.files.share(shard).filter(|file| !unfinished.contains(file));
        let lines = |out: &mut dyn Write| index::write(batch, finished, options, out);
        folder.replace(&index::file_name(shard), options, lines)
    };
    let remove = |shard: Shard| folder.remove(&index::file_name(shard));
    let write_the_only_one = || {
        write(Shard::default())?;
        index::shards_in(folder.path)?.into_iter().filter(|it| it.parts > 1).try_for_each(remove)
    };
    let _turn = folder.lock();
    if batch.shard.parts == 1 {
        return write_the_only_one();
    }
    let present = index::shards_in(folder.path)?;
    let is_of_another_way = |shard: &Shard| shard.parts != batch.shard.parts;
    if !present.iter().any(is_of_another_way) {
        return write(batch.shard);
    }

    let mut right = vec![batch.shard];
    for &shard in &present {
        if index::first_wrong_line(batch, shard, folder.path, options)?.is_none() {
            right.push(shard);
        }
    }
    if unfinished.is_empty() && index::cover(batch, &right, 0..batch.files.count()) {
        return write_the_only_one();
    }
    write(batch.shard)?;
    // No shard of this run's way would ever mend these.
    present
        .into_iter()
        .filter(|it| is_of_another_way(it) && !right.contains(it))
        .try_for_each(remove)
}

/// Also returns the files that are not right in the end.
fn write_files(
    batch: &Batch,
    folder: &Folder<'_>,
    options: &Options,
    on_failure: OnFailure<'_>,
) -> Result<(Summary, HashSet<u64>)> {
    let outcomes = Mutex::new((Summary::default(), HashSet::default()));
    schedule::for_each_file(batch, options, &|file, options| {
        let written = write_file(batch, folder, file, options);
        let is_finished = match &written {
            Ok(_) => true,
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => {
                on_failure(error);
                // What an earlier run wrote may still be there, and then stays in the index.
                is_finished(batch, folder.path, file, options)?
            }
        };
        let (summary, unfinished) = &mut *outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let count = match written {
            Ok(true) => &mut summary.written,
            Ok(false) => &mut summary.kept,
            Err(_) => &mut summary.failed,
        };
        *count += batch.files.items_in(file..file + 1);
        if !is_finished {
            unfinished.insert(file);
        }
        Ok(())
    })?;
    Ok(outcomes.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Returns false if the file was kept.
fn write_file(batch: &Batch, folder: &Folder<'_>, file: u64, options: &Options) -> Result<bool> {
    let mut is_written = false;
    for &role in batch.roles() {
        is_written |=
            folder.put(&batch.file_name(file, role), &batch.output(file, role)?, options)?;
    }
    Ok(is_written)
}

fn is_finished(batch: &Batch, folder: &Path, file: u64, options: &Options) -> Result<bool> {
    for &role in batch.roles() {
        let path = folder.join(batch.file_name(file, role));
        if !compare::can_keep(&path, &batch.output(file, role)?, options)? {
            return Ok(false);
        }
    }
    Ok(true)
}
