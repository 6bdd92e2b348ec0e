//! Holding a folder to its batch: every file is there with its bytes, and an index lists it.

use std::fs::File;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::compare::{self, Found};
use super::files::Role;
use super::{Batch, index, listing, manifest};
use crate::answers::verify::{Fault, FaultKind, FolderReport, Verdict};
use crate::engine::board::Shard;
use crate::support::error::{Error, Result, with_file};
use crate::support::input::counted;
use crate::support::options::Options;

/// This bounds memory: a thread that checks a board takes up to 8 MiB.
const MAX_CHECKING_THREADS: usize = 6;
/// Looking for this many files that are not there takes a few seconds.
const MAX_MISSING_FILES: u64 = 1 << 22;

/// Checks that `folder` holds the whole batch that its manifest describes. See [`Batch::verify`].
///
/// ```
/// use tromino::batch::{self, Batch, Holes, Jobs};
/// use tromino::{Format, Options, Size};
///
/// let (folder, options) = (tempfile::tempdir()?, Options::new());
/// let jobs = Jobs::generate(&[Size::from_k(2)?], Holes::all())?;
/// Batch::new(jobs, Format::Npy).run(&folder, &options, |_| {})?;
/// assert_eq!(batch::verify(&folder, &options)?.to_string(), "valid: 16 of 16 boards");
/// # Ok::<(), tromino::Error>(())
/// ```
pub fn verify(folder: impl AsRef<Path>, options: &Options) -> Result<Verdict> {
    Batch::of_folder(&folder, Shard::default())?.verify(&folder, options)
}

impl Batch {
    /// Checks that `folder` has each of this shard's files with its bytes, and that its indexes list
    /// them. Whole boards are also checked to be tilings, by code that never calls the solver.
    pub fn verify(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Verdict> {
        let folder = folder.as_ref();
        self.check_jobs()?;
        self.check_is_not_mostly_missing(folder)?;
        let mut report = self.check_files(folder, options)?;
        if let Some(unlisted) = self.unlisted_jobs {
            report.all += unlisted;
            report.unlisted = unlisted;
        } else if folder.join(manifest::FILE_NAME).exists() {
            self.check_indexes(folder, &mut report, options)?;
        }
        Ok(Verdict::of_folder(report))
    }

    fn check_is_not_mostly_missing(&self, folder: &Path) -> Result<()> {
        let files = self.own_files().end - self.own_files().start;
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

    fn check_files(&self, folder: &Path, options: &Options) -> Result<FolderReport> {
        let mut options = options.clone();
        if self.files.are_whole() && options.threads() > MAX_CHECKING_THREADS {
            options = options.with_threads(MAX_CHECKING_THREADS);
        }
        let noun = if self.files.are_parts() { "part" } else { "board" };
        let report = Mutex::new(FolderReport { noun, all: self.job_count(), ..Default::default() });
        self.for_each_file(&options, &|file, options| {
            let report = || report.lock().unwrap_or_else(PoisonError::into_inner);
            let mut valid = self.files.items_in(file..file + 1);
            for &role in self.roles() {
                let name = self.file_name(file, role);
                let path = folder.join(&name);
                let check = || self.fault_of_file(&path, file, role, options);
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
        &self,
        path: &Path,
        file: u64,
        role: Role,
        options: &Options,
    ) -> Result<Option<Box<Fault>>> {
        let output = self.output(file, role)?;
        let has_whole_boards = role == Role::Answer && self.files.are_whole();
        let mut fault = None;
        let found = if has_whole_boards {
            compare::compare(path, |comparer| {
                let mut bytes = comparer.watching(output.reader(), options);
                fault = self.fault_in_right_bytes(file, &mut bytes, options)?;
                io::copy(&mut bytes, &mut io::sink())?;
                Ok(())
            })?
        } else {
            compare::compare_output(path, &output, options)?
        };
        let detail = match found {
            Found::Same => return Ok(fault),
            Found::Nothing => {
                return Ok(Some(Fault::new(FaultKind::MissingFile, "it is not there")));
            }
            Found::SameFor(same) if same == path.metadata()?.len() => {
                format!("it is cut short after {}", counted(same, "byte"))
            }
            Found::SameFor(same) => {
                format!("its bytes are not the batch's from byte {} on", same + 1)
            }
        };
        // What the checker makes of a damaged board says more than the place of a byte.
        let as_it_stands = || self.fault_in(file, &mut File::open(path).ok()?, options).ok()?;
        let own = (has_whole_boards && self.has_usual_marks()).then(as_it_stands).flatten();
        Ok(own.or(Some(Fault::new(FaultKind::DamagedFile, detail))))
    }

    /// Every index of this shard's files must be right, and together they must list them all.
    fn check_indexes(
        &self,
        folder: &Path,
        report: &mut FolderReport,
        options: &Options,
    ) -> Result<()> {
        let own = self.own_files();
        let mut shards = index::shards_in(folder)?;
        shards.retain(|&shard| {
            let files = self.files.share(shard);
            self.shard.parts == 1 || files.start < own.end && own.start < files.end
        });
        for &shard in &shards {
            if let Some(line) = index::first_wrong_line(self, shard, folder, options)? {
                let detail = format!("from line {line} on, it does not list the batch's files");
                let fault = Fault::new(FaultKind::DamagedFile, detail);
                report.add(u64::MAX, &index::file_name(shard), fault);
            }
        }
        let mut listed: Vec<_> = shards.iter().map(|&shard| self.files.share(shard)).collect();
        listed.sort_by_key(|files| files.start);
        let reach = |end: u64, files: &std::ops::Range<u64>| {
            if files.start <= end { end.max(files.end) } else { end }
        };
        if listed.iter().fold(own.start, reach) < own.end {
            (report.missing_shards, report.shards) = match index::fullest_way(&shards) {
                way @ [first, ..] if self.shard.parts == 1 => (gaps_in(way), first.parts),
                _ => (vec![self.shard.part..=self.shard.part], self.shard.parts),
            };
        }
        Ok(())
    }
}

/// The numbers that are not among these shards, which are in order and have one number of parts.
fn gaps_in(way: &[Shard]) -> Vec<RangeInclusive<u64>> {
    let starts = [0].into_iter().chain(way.iter().map(|shard| shard.part));
    let ends = way.iter().map(|shard| shard.part - 1).chain([way[0].parts]);
    let gaps = starts.zip(ends).filter(|(before, last)| before < last);
    gaps.map(|(before, last)| before + 1..=last).collect()
}
