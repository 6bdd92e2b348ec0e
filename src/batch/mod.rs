//! Many boards, or the parts of a large one, written to one folder or stacked in one array.
//! Needs the feature `batch`.
//!
//! Start with [`Jobs`], which says which boards there are, and then [`Batch`], which says how they
//! are written. Together they decide a list of files and the bytes of each, and a folder's manifest
//! records them. [`Batch::run`] fills a folder from that list, and [`verify()`] holds one to it.
//! [`resume`] finishes or mends a folder from its manifest alone.
//!
//! ```
//! use tromino::batch::{Batch, Jobs};
//! use tromino::{Format, Options};
//!
//! let folder = tempfile::tempdir()?;
//! let jobs = Jobs::from_table("k,row,col,name\n1,0,1,small\n3,1,2,\n".as_bytes())?;
//! let summary = Batch::new(jobs, Format::Text).run(folder.path(), &Options::new(), |_| {})?;
//! assert_eq!((summary.written(), summary.failed()), (2, 0));
//! assert_eq!(std::fs::read(folder.path().join("small.txt"))?, b"1 0\n1 1\n");
//! assert!(folder.path().join("k3_r1_c2.txt").exists());
//! # Ok::<(), tromino::Error>(())
//! ```

// `Batch` is made in `builder`, and all that it does starts below. `files` is its list of files.
mod array;
mod builder;
mod check;
mod claim;
mod command;
mod compare;
mod files;
mod folder;
mod holes;
mod index;
mod jobs;
mod listing;
mod manifest;
mod name;
mod random;
mod run;
mod schedule;
mod size;
mod space;
mod summary;
mod table;
mod tilings;
mod variants;

pub use holes::Holes;
pub use jobs::Jobs;
pub use summary::Summary;

use std::ops::Range;
use std::path::{Path, PathBuf};

use self::files::Files;
use crate::answers::judge::Dialect;
use crate::answers::verify::Verdict;
use crate::engine::board::{BoardKind, Cell, Numbering, QuadrantOrder, Shard};
use crate::engine::format::Style;
use crate::engine::output::Output;
use crate::support::error::{Error, Result};
use crate::support::options::Options;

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

/// Finishes or mends `folder` from its manifest alone. See [`Batch::run`].
///
/// ```
/// use tromino::batch::{self, Batch, Holes, Jobs};
/// use tromino::{Format, Options, Size};
///
/// let (folder, options) = (tempfile::tempdir()?, Options::new());
/// let jobs = Jobs::generate(&[Size::from_k(2)?], Holes::all())?;
/// Batch::new(jobs, Format::Text).prepare(&folder, &options)?;
/// assert_eq!(batch::resume(&folder, &options, |_| {})?.written(), 16);
/// # Ok::<(), tromino::Error>(())
/// ```
pub fn resume(
    folder: impl AsRef<Path>,
    options: &Options,
    on_failure: impl Fn(&Error) + Sync,
) -> Result<Summary> {
    Batch::of_folder(&folder, Shard::default())?.with_resume(true).run(&folder, options, on_failure)
}

/// Jobs, and the way that their boards are written.
#[derive(Clone, Debug)]
pub struct Batch {
    jobs: Jobs,
    files: Files,
    style: Style,
    dialect: Option<Dialect>,
    quadrants: QuadrantOrder,
    numbering: Numbering,
    shard: Shard,
    resumes: bool,
    overwrites: bool,
    is_numbered: bool,
    answer_extension: Option<String>,
    /// A file that is never written over.
    input_file: Option<PathBuf>,
    /// Set where the jobs were read back from indexes: how many more the manifest counts.
    unlisted_jobs: Option<u64>,
}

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
        run::run(self, folder.as_ref(), options, &on_failure)
    }

    /// Makes every check of [`Batch::run`], with room for all the shards, and writes only the
    /// manifest. The folder can then be [resumed](resume), from any machine.
    pub fn prepare(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Summary> {
        run::prepare(&self.clone().with_shard(Shard::default()), folder.as_ref(), options)
    }

    /// Checks that `folder` has each of this shard's files with its bytes, and that its indexes list
    /// them. Whole boards are also checked to be tilings, by code that never calls the solver.
    pub fn verify(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Verdict> {
        check::verify(self, folder.as_ref(), options)
    }

    /// This shard's boards as one `npy` array of shape (boards, rows, cols), in job order. They
    /// must all have one size.
    pub fn stacked(&self) -> Result<Output> {
        array::stacked(self)
    }

    /// Writes [`Batch::stacked`] to `path`, as [`Output::write_path`] does. A resumed batch keeps a
    /// file whose bytes are all right.
    pub fn run_stacked(&self, path: impl AsRef<Path>, options: &Options) -> Result<Summary> {
        array::run_stacked(self, path.as_ref(), options)
    }

    /// The exact size of this shard's boards and `.in` files.
    ///
    /// With a dialect, a list of tiles or an alphabet of uneven lengths the size depends on each
    /// hole, and more than 2^20 jobs are refused. So are more than 2^20 parts.
    pub fn byte_len(&self) -> Result<u128> {
        self.byte_len_with(&Options::new())
    }

    /// As [`Batch::byte_len`], and heeds the cancel flag of `options`.
    pub fn byte_len_with(&self, options: &Options) -> Result<u128> {
        size::byte_len(self, options)
    }

    /// The number and the size of this shard's files that are absent from `folder`, or of the wrong
    /// length. Fails if a run would be refused there, for any reason but room.
    pub fn left_in(&self, folder: impl AsRef<Path>, options: &Options) -> Result<(u64, u128)> {
        size::left_in(self, folder.as_ref(), options)
    }

    /// Fails if this shard's files would not fit in `folder`. Returns the bytes that are free there,
    /// if the system tells.
    pub fn check_room(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Option<u64>> {
        space::check(self, folder.as_ref(), options).map(|room| room.available)
    }

    /// A line for a POSIX shell that makes the same files, once it is given `--out-dir`. `None` for
    /// the jobs of a table, and for settings that no flag can spell.
    pub fn command(&self) -> Option<String> {
        command::of(self)
    }

    /// Whether it can be run. It cannot if it comes from a folder of 1.3 or earlier that was made
    /// from a table, since such a folder did not keep the table.
    pub fn can_run(&self) -> bool {
        self.unlisted_jobs.is_none()
    }

    /// Whether its files are the parts of one board.
    pub fn is_in_parts(&self) -> bool {
        self.files.are_parts()
    }

    /// The number of this shard's files, without the index.
    pub fn file_count(&self) -> u64 {
        (self.own_files().end - self.own_files().start) * self.roles().len() as u64
    }

    /// The number of jobs in this shard. Of a board in parts, it is the number of parts.
    pub fn job_count(&self) -> u64 {
        self.files.items_in(self.own_files())
    }

    /// The number of tiles on all this shard's boards.
    pub fn tile_count(&self) -> u128 {
        let tiles = |jobs: Range<u64>| {
            let problem = self.jobs.problem(jobs.start);
            let each = if problem.has_tiling() { problem.size.tile_count() } else { 0 };
            u128::from(each) * u128::from(jobs.end - jobs.start)
        };
        self.own_stretches().map(tiles).sum()
    }

    /// Whether the layout leaves nothing between some labels.
    pub fn labels_touch(&self) -> bool {
        self.own_stretches().any(|jobs| {
            let problem = self.jobs.problem(jobs.start);
            // A hole on the board's edge has a neighbour on one side only, so two are tried.
            let holes =
                [0, problem.size.cols() - 1].map(|col| problem.hole().map(|_| Cell::new(0, col)));
            self.jobs.extreme_variants(jobs).into_iter().any(|variant| {
                let kind = BoardKind::new(problem.size, variant);
                holes.into_iter().any(|hole| self.style.labels_touch(kind, hole))
            })
        })
    }
}
