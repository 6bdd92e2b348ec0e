//! What was found in a batch's folder, and how that is worded.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Fault, FaultKind};
use crate::engine::board::Problem;
use crate::support::quoting::{self, counted};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FolderReport {
    /// What `valid` and `all` count: a board, or a part.
    pub(crate) noun: &'static str,
    /// The board that parts are of.
    pub(crate) board: Option<Problem>,
    pub(crate) valid: u64,
    pub(crate) all: u64,
    pub(crate) missing: BadFiles,
    pub(crate) damaged: BadFiles,
    /// The shards that have no index, out of `shards`.
    pub(crate) missing_shards: Vec<RangeInclusive<u64>>,
    pub(crate) shards: u64,
    /// The boards that no index lists, in a folder whose indexes are the only record of its jobs.
    pub(crate) unlisted: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct BadFiles {
    pub(super) count: u64,
    /// Its place among the files, its name and its fault.
    pub(super) first: Option<(u64, String, Box<Fault>)>,
}

impl FolderReport {
    /// Files may come in any order.
    pub(crate) fn add(&mut self, place: u64, name: &str, fault: Box<Fault>) {
        let is_missing = fault.kind == FaultKind::MissingFile;
        let files = if is_missing { &mut self.missing } else { &mut self.damaged };
        files.count += 1;
        if files.first.as_ref().is_none_or(|(first, ..)| place < *first) {
            files.first = Some((place, quoting::printable(name, 255), fault));
        }
    }

    /// A damaged file's own fault, or else what is missing.
    pub(super) fn first_fault(&self) -> Option<Box<Fault>> {
        let Some((_, name, fault)) = &self.damaged.first else {
            return self.gaps().next().map(|gap| Fault::new(FaultKind::MissingFile, gap));
        };
        Some(fault.clone().within(name))
    }

    fn gaps(&self) -> impl Iterator<Item = String> {
        let BadFiles { count, first } = &self.missing;
        let files =
            first.as_ref().map(|it| format!("{} missing, first {}", counted(count, "file"), it.1));
        let boards = (self.unlisted > 0)
            .then(|| format!("{} missing from the index", counted(self.unlisted, "board")));
        let indexes = (!self.missing_shards.is_empty()).then(|| match self.shards {
            1 => "there is no index.csv".to_owned(),
            shards => {
                let missing = quoting::listed("shard", &self.missing_shards);
                format!("there is no index of {missing} of {shards}")
            }
        });
        [files, boards, indexes].into_iter().flatten()
    }
}

impl fmt::Display for FolderReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let validity = if self.first_fault().is_some() { " valid" } else { "" };
        write!(f, "{} of {}{validity}", self.valid, counted(self.all, self.noun))?;
        self.gaps().try_for_each(|gap| write!(f, "; {gap}"))?;
        let Some((_, name, fault)) = &self.damaged.first else { return Ok(()) };
        write!(f, "; {} damaged, first {name}: ", counted(self.damaged.count, "file"))?;
        if fault.kind == FaultKind::DamagedFile { f.write_str(&fault.detail) } else { fault.fmt(f) }
    }
}
