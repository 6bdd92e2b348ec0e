//! Holding a folder to its batch: every file is there with its bytes, and an index lists it.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::compare::{self, Found};
use super::files::{Files, Role};
use super::{Batch, index, listing, manifest, schedule, tilings};
use crate::answers::verify::{Fault, FaultKind, FolderReport, Verdict};
use crate::engine::board::Shard;
use crate::engine::format::npy;
use crate::support::error::{Error, Result, with_file};
use crate::support::options::Options;
use crate::support::quoting::counted;

/// This bounds memory: a thread that checks a board takes up to 8 MiB.
const MAX_CHECKING_THREADS: usize = 6;
/// Looking for this many files that are not there takes a few seconds.
const MAX_MISSING_FILES: u64 = 1 << 22;

pub(super) fn verify(batch: &Batch, folder: &Path, options: &Options) -> Result<Verdict> {
    batch.check_jobs()?;
    check_is_not_mostly_missing(batch, folder)?;
    let mut report = check_files(batch, folder, options)?;
    report.board = batch.files.are_parts().then(|| batch.jobs.problem(0));
    if let Some(unlisted) = batch.unlisted_jobs {
        report.all += unlisted;
        report.unlisted = unlisted;
    } else if listing::regular_file(&folder.join(manifest::FILE_NAME))?.is_some() {
        check_indexes(batch, folder, &mut report, options)?;
    }
    Ok(Verdict::of_folder(report))
}

fn check_is_not_mostly_missing(batch: &Batch, folder: &Path) -> Result<()> {
    let files = batch.own_files().end - batch.own_files().start;
    let mut found = 0;
    if files > MAX_MISSING_FILES {
        listing::for_each_name(folder, |_| found += 1)?;
    }
    if files > found + MAX_MISSING_FILES {
        return Err(Error::limit(format!(
            "it has at most {found} of its batch's {files} files: check only a shard that was run"
        )));
    }
    Ok(())
}

fn check_files(batch: &Batch, folder: &Path, options: &Options) -> Result<FolderReport> {
    let mut options = options.clone();
    if batch.files.are_whole() && options.threads() > MAX_CHECKING_THREADS {
        options = options.with_threads(MAX_CHECKING_THREADS);
    }
    let noun = if batch.files.are_parts() { "part" } else { "board" };
    let report = Mutex::new(FolderReport { noun, all: batch.job_count(), ..Default::default() });
    schedule::for_each_file(batch, &options, &|file, options| {
        let report = || report.lock().unwrap_or_else(PoisonError::into_inner);
        let mut valid = batch.files.items_in(file..file + 1);
        for &role in batch.roles() {
            let name = batch.file_name(file, role);
            let path = folder.join(&name);
            let check = || fault_of_file(batch, &path, file, role, options);
            if let Some(fault) = with_file("read", &path, check)? {
                report().add(file, &name, fault);
                valid = 0;
            }
        }
        report().valid += valid;
        Ok(())
    })?;
    Ok(report.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// A right file is read once: the checker gets each of its bytes as soon as that is found right.
fn fault_of_file(
    batch: &Batch,
    path: &Path,
    file: u64,
    role: Role,
    options: &Options,
) -> Result<Option<Box<Fault>>> {
    let output = batch.output(file, role)?;
    let has_whole_boards = role == Role::Answer && batch.files.are_whole();
    let mut fault = None;
    let found = if has_whole_boards {
        compare::compare(path, |comparer| {
            let mut bytes = comparer.watching(output.reader(), options);
            fault = tilings::fault_in_right_bytes(batch, file, &mut bytes, options)?;
            io::copy(&mut bytes, &mut io::sink())?;
            Ok(())
        })?
    } else {
        compare::compare_output(path, &output, options)?
    };
    match found {
        Found::Same => Ok(fault),
        Found::Nothing => Ok(Some(Fault::new(FaultKind::MissingFile, "it is not there"))),
        Found::SameFor(same) => {
            damage(batch, path, file, same, has_whole_boards, options).map(Some)
        }
    }
}

/// The fault of a file whose first `same` bytes are right.
fn damage(
    batch: &Batch,
    path: &Path,
    file: u64,
    same: u64,
    has_whole_boards: bool,
    options: &Options,
) -> Result<Box<Fault>> {
    let mut bytes = File::open(path)?;
    let detail = if same == bytes.metadata()?.len() {
        format!("it is cut short after {}", counted(same, "byte"))
    } else {
        format!("its bytes are not the batch's from byte {} on", same + 1)
    };
    let by_bytes = Fault::new(FaultKind::DamagedFile, detail);
    // What the checker makes of a damaged board says more than the place of a byte.
    if !matches!(batch.files, Files::Arrays(_)) {
        let may_check = has_whole_boards && tilings::has_usual_marks(batch);
        let own = may_check.then(|| tilings::fault_in(batch, file, &mut bytes, options).ok());
        return Ok(own.flatten().flatten().unwrap_or(by_bytes));
    }
    let (jobs, header) = (batch.files.jobs(file), npy::HEADER_LEN as u64);
    let len = tilings::layer_len(batch, jobs.start);
    let place = same.checked_sub(header).map(|offset| offset / len);
    let Some(place) = place.filter(|&place| place < jobs.end - jobs.start) else {
        return Ok(by_bytes);
    };
    bytes.seek(SeekFrom::Start(header + place * len))?;
    let own = tilings::fault_in_layer(batch, jobs.start + place, &mut bytes, options);
    Ok(own.ok().flatten().unwrap_or(by_bytes).within(format_args!("the board at place {place}")))
}

/// Every index of this shard's files must be right, and together they must list them all.
fn check_indexes(
    batch: &Batch,
    folder: &Path,
    report: &mut FolderReport,
    options: &Options,
) -> Result<()> {
    let own = batch.own_files();
    let mut shards = index::shards_in(folder)?;
    shards.retain(|&shard| {
        let files = batch.files.share(shard);
        batch.shard.parts == 1 || files.start < own.end && own.start < files.end
    });
    for &shard in &shards {
        if let Some(line) = index::first_wrong_line(batch, shard, folder, options)? {
            let detail = format!("from line {line} on, it does not list the batch's files");
            let fault = Fault::new(FaultKind::DamagedFile, detail);
            report.add(u64::MAX, &index::file_name(shard), fault);
        }
    }
    if !index::cover(batch, &shards, own) {
        (report.missing_shards, report.shards) = match index::fullest_way(&shards) {
            way @ [first, ..] if batch.shard.parts == 1 => (gaps_in(way), first.parts),
            _ => (vec![batch.shard.part..=batch.shard.part], batch.shard.parts),
        };
    }
    Ok(())
}

/// The numbers that are not among these shards, which are in order and have one number of parts.
fn gaps_in(way: &[Shard]) -> Vec<RangeInclusive<u64>> {
    let starts = [0].into_iter().chain(way.iter().map(|shard| shard.part));
    let ends = way.iter().map(|shard| shard.part - 1).chain([way[0].parts]);
    let gaps = starts.zip(ends).filter(|(before, last)| before < last);
    gaps.map(|(before, last)| before + 1..=last).collect()
}
