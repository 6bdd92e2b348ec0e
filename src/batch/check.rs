//! Holding a folder to its batch: every file is there with its bytes, and an index lists it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::compare::{self, Found};
use super::files::Role;
use super::{Batch, index, listing, manifest};
use crate::answers::verify::{Fault, FaultKind, FolderReport, Verdict};
use crate::engine::board::Shard;
use crate::support::error::{Error, Result, with_file};
use crate::support::input::{self, counted};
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

enum Condition {
    Right,
    Missing,
    Damaged(Box<Fault>),
}

/// Files are in the order of these.
type Place = (u64, Role);

/// How many files are in some condition, and the first of them.
#[derive(Default)]
struct Count {
    files: u64,
    first: Option<(Place, Option<Box<Fault>>)>,
}

impl Count {
    fn add(&mut self, place: Place, fault: Option<Box<Fault>>) {
        self.files += 1;
        if self.first.as_ref().is_none_or(|(first, _)| place < *first) {
            self.first = Some((place, fault));
        }
    }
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
        let counts = Mutex::new((0, Count::default(), Count::default()));
        self.for_each_file(&options, &|file, options| {
            let mut is_valid = true;
            let counts = || counts.lock().unwrap_or_else(PoisonError::into_inner);
            for &role in self.roles() {
                let path = folder.join(self.file_name(file, role));
                match with_file("read", &path, || self.condition(&path, file, role, options))? {
                    Condition::Right => continue,
                    Condition::Missing => counts().1.add((file, role), None),
                    Condition::Damaged(fault) => counts().2.add((file, role), Some(fault)),
                }
                is_valid = false;
            }
            counts().0 += if is_valid { self.files.items_in(file..file + 1) } else { 0 };
            Ok(())
        })?;

        let (valid, missing, damaged) = counts.into_inner().unwrap_or_else(PoisonError::into_inner);
        let name = |(file, role)| input::printable(&self.file_name(file, role), 255);
        let mut first_damaged = None;
        if let Some(((file, role), Some(fault))) = damaged.first {
            let own_fault = self.fault_as_it_stands(folder, file, role, &options);
            first_damaged = Some((name((file, role)), own_fault.unwrap_or(fault)));
        }
        Ok(FolderReport {
            noun: if self.files.are_parts() { "part" } else { "board" },
            valid,
            all: self.job_count(),
            missing_files: missing.files,
            first_missing: missing.first.map(|(place, _)| name(place)),
            damaged_files: damaged.files,
            first_damaged,
            ..FolderReport::default()
        })
    }

    /// The file is read once: the checker gets each of its bytes as soon as that is found right.
    fn condition(
        &self,
        path: &Path,
        file: u64,
        role: Role,
        options: &Options,
    ) -> Result<Condition> {
        let output = self.output(file, role)?;
        let mut fault = None;
        let found = if role == Role::Answer && self.files.are_whole() {
            compare::compare(path, |comparer| {
                let mut bytes = comparer.watching(output.reader(), options);
                fault = self.fault_in_right_bytes(file, &mut bytes, options)?;
                io::copy(&mut bytes, &mut io::sink())?;
                Ok(())
            })?
        } else {
            compare::compare_output(path, &output, options)?
        };
        Ok(match found {
            Found::Same => fault.map_or(Condition::Right, Condition::Damaged),
            Found::Nothing => Condition::Missing,
            Found::SameFor(same) => {
                let detail = if same == path.metadata()?.len() {
                    format!("it is cut short after {}", counted(same, "byte"))
                } else {
                    format!("its bytes are not the batch's from byte {} on", same + 1)
                };
                Condition::Damaged(Fault::new(FaultKind::DamagedFile, detail))
            }
        })
    }

    /// What the checker makes of a damaged file, which says more than the place of a byte.
    fn fault_as_it_stands(
        &self,
        folder: &Path,
        file: u64,
        role: Role,
        options: &Options,
    ) -> Option<Box<Fault>> {
        let is_readable = role == Role::Answer && self.files.are_whole() && self.has_usual_marks();
        let mut bytes = File::open(folder.join(self.file_name(file, role))).ok()?;
        let bytes: &mut (dyn Read + Send) = &mut bytes;
        is_readable.then(|| self.fault_in(file, bytes, options).ok().flatten())?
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
                report.damaged_files += 1;
                report.first_damaged.get_or_insert((index::file_name(shard), fault));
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
