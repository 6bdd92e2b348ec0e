//! Whose a folder is. A run replaces nothing but its own files, unless it is told to overwrite.
//!
//! The manifest settles it: once that is written, every name of the batch is the batch's own. So
//! the first run looks at the names of all the shards, and not only at those that it will write.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::Path;

use super::compare::{self, Found};
use super::files::Role;
use super::folder::Folder;
use super::listing::{self, Present};
use super::{Batch, index, manifest, name};
use crate::engine::board::Shard;
use crate::support::error::{Error, Result, with_file};
use crate::support::options::Options;
use crate::support::os;
use crate::support::quoting;
use crate::support::setting::Setting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    ThisBatch { is_newest: bool },
    Another,
}

/// While this lives, no other batch can write to the folder.
pub(super) struct Claim {
    _locked_manifest: File,
    /// The boards that remain of another batch, if the folder was taken from one.
    pub(super) left_by_another: Option<u64>,
}

/// Fails if a run would lose something in the folder. It writes nothing.
pub(super) fn check_folder(batch: &Batch, folder: &Path, options: &Options) -> Result<Owner> {
    let shown = quoting::printable(&folder.to_string_lossy(), usize::MAX);
    if !batch.can_run() {
        return Err(Error::setting(format!(
            "{shown} was made from a job table by version 1.3 or earlier, which did not keep the \
             table: run its own command again, with the table and --resume"
        )));
    }
    check_file_names(batch, folder)?;
    let ours = manifest::Settings::of(batch)?;
    let difference = match manifest::read_settings(folder) {
        Ok(None) if batch.overwrites => return Ok(Owner::Nobody),
        Ok(None) => return check_names_are_free(batch, folder, options).map(|()| Owner::Nobody),
        Ok(Some(theirs)) => match ours.difference(&theirs) {
            None => return Ok(Owner::ThisBatch { is_newest: theirs.is_newest() }),
            Some(difference) => Ok(difference),
        },
        Err(damaged @ Error::DamagedManifest { .. }) => Err(damaged),
        Err(error) => return Err(error),
    };
    if is_in_use(folder) == Some(true) {
        let difference = difference.unwrap_or_else(|damaged| damaged.to_string());
        return Err(Error::FolderLocked { path: folder.to_owned(), difference });
    } else if batch.overwrites {
        return Ok(Owner::Another);
    }
    let action = if batch.resumes { "resume" } else { "write to" };
    let error = match difference {
        Ok(difference) => Error::setting(format!(
            "cannot {action} {shown}, whose {} is of another batch: {difference}. To finish that \
             batch, use `tromino resume`; this one would replace it",
            manifest::FILE_NAME
        )),
        Err(damaged) => Error::DamagedManifest {
            message: format!("cannot {action} {shown}: {damaged}"),
            remedies: Vec::new(),
        },
    };
    Err(error.suggesting([Setting::on("overwrite")]))
}

/// A file that already has the batch's own bytes is not in the way, since nothing is lost.
fn check_names_are_free(batch: &Batch, folder: &Path, options: &Options) -> Result<()> {
    let in_the_way = |name: &str| {
        let path = quoting::printable(&folder.join(name).to_string_lossy(), usize::MAX);
        Err(Error::setting(format!(
            "{path} is not this batch's, and would be replaced: move it, or use another folder"
        ))
        .suggesting([Setting::on("overwrite")]))
    };
    for shard in index::shards_in(folder)? {
        if index::first_wrong_line(batch, shard, folder, options)?.is_some() {
            return in_the_way(&index::file_name(shard));
        }
    }
    listing::for_each_present(batch, folder, 0..batch.files.count(), options, |present| {
        let Present { file, role, name, path, .. } = present;
        let output = batch.output(file, role)?;
        match with_file("read", &path, || compare::compare_output(&path, &output, options))? {
            Found::SameFor(_) => in_the_way(&name),
            Found::Same | Found::Nothing => Ok(()),
        }
    })
}

/// No board may replace another or an index, and nothing may replace the job table.
pub(super) fn check_file_names(batch: &Batch, folder: &Path) -> Result<()> {
    let is_in_folder = |path: &&Path| fs::canonicalize(folder).ok().as_deref() == path.parent();
    let table_name = batch.input_file.as_deref().filter(is_in_folder).and_then(Path::file_name);
    let table_name = table_name.map(|name| name.to_string_lossy());
    if table_name.as_deref().and_then(index::shard_of).is_some() {
        return Err(Error::setting(
            "the index would replace the job table: rename the table, or use another folder",
        ));
    }
    let Some(table) = batch.jobs.table() else { return Ok(()) };
    batch.naming_table().map_or(Ok(()), |table| table.check_names_differ())?;
    for file in 0..batch.files.count() {
        for &role in batch.roles() {
            let name = batch.file_name(file, role);
            let problem = if name.len() > name::MAX_FILE_NAME_BYTES {
                "is too long with its ending: shorten it"
            } else if index::shard_of(&name).is_some() {
                "is the index's own: choose another"
            } else if table_name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&name)) {
                "would replace this table: choose another"
            } else {
                continue;
            };
            let job = batch.jobs.entry(batch.files.jobs(file).start) as usize;
            return Err(table.bad_name(job, &batch.file_stem(file), problem));
        }
    }
    Ok(())
}

/// Makes the folder this batch's own.
///
/// Every running batch holds a shared lock on the manifest, and the folder's lock makes looking and
/// writing one step. A file system that has no locks goes without them.
pub(super) fn claim(batch: &Batch, folder: &Folder<'_>, options: &Options) -> Result<Claim> {
    let _turn = folder.lock();
    let owner = check_folder(batch, folder.path, options)?;
    let left_by_another =
        (owner == Owner::Another).then(|| take_over(batch, folder, options)).transpose()?;
    if batch.resumes {
        folder.remove_temporaries(is_in_use(folder.path) == Some(false))?;
    }
    let is_recorded = match owner {
        // Its sum shows that the table is this one, even if its lines are damaged.
        Owner::ThisBatch { is_newest: true } if batch.jobs.table().is_some() => {
            manifest::has_the_table_of(batch, folder.path)?
        }
        owner => matches!(owner, Owner::ThisBatch { .. }),
    };
    if !is_recorded {
        folder.write_manifest(batch, options)?;
    }
    let path = folder.path.join(manifest::FILE_NAME);
    let file = with_file("write", &path, || {
        let file = File::open(&path)?;
        if is_recorded {
            // Version 2.0 did not flush it, and a copy of the folder has not been flushed either.
            os::sync_existing(&path)?;
            os::sync_name(folder.path, &file)?;
        } else if owner == Owner::Nobody {
            os::sync_name(&folder.path.join(".."), &file)?;
        }
        Ok(file)
    })?;
    file.lock_shared().ok();
    Ok(Claim { _locked_manifest: file, left_by_another })
}

/// Removes what would be mixed up with this batch. Returns how many of the other's boards remain.
fn take_over(batch: &Batch, folder: &Folder<'_>, options: &Options) -> Result<u64> {
    let left = match Batch::of_folder(folder.path, Shard::default()) {
        Ok(other) if batch.files.are_joined_with(&other.files) => {
            listing::for_each_present(
                &other,
                folder.path,
                other.own_files(),
                options,
                |present| {
                    let is_the_table = batch.input_file.is_some()
                        && present.path.canonicalize().ok() == batch.input_file;
                    if is_the_table { Ok(()) } else { folder.remove(&present.name) }
                },
            )?;
            0
        }
        Ok(other) => boards_left_of(&other, batch, folder.path, options)?,
        Err(error @ Error::File { .. }) => return Err(error),
        Err(_) => 0,
    };
    for shard in index::shards_in(folder.path)? {
        folder.remove(&index::file_name(shard))?;
    }
    Ok(left)
}

/// The boards of `other` whose files `batch` has no name for.
fn boards_left_of(other: &Batch, batch: &Batch, folder: &Path, options: &Options) -> Result<u64> {
    let mut taken = Vec::new();
    listing::for_each_present(batch, folder, 0..batch.files.count(), options, |present| {
        taken.push(listing::hash(&present.name));
        Ok(())
    })?;
    taken.sort_unstable();
    let mut left = 0;
    listing::for_each_present(other, folder, other.own_files(), options, |present| {
        let Present { file, role, name, .. } = present;
        if role == Role::Answer && taken.binary_search(&listing::hash(&name)).is_err() {
            left += other.files.items_in(file..file + 1);
        }
        Ok(())
    })?;
    Ok(left)
}

/// Whether a batch is running in the folder. `None` if no lock tells.
fn is_in_use(folder: &Path) -> Option<bool> {
    let path = folder.join(manifest::FILE_NAME);
    listing::regular_file(&path).ok()??;
    match OpenOptions::new().read(true).write(true).open(path).ok()?.try_lock() {
        Ok(()) => Some(false),
        Err(TryLockError::WouldBlock) => Some(true),
        Err(TryLockError::Error(_)) => None,
    }
}
