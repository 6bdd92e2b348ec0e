//! Which boards a batch has: listed in a table, or computed from a job's number.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::table::Table;
use super::{name, random};
use crate::board::{Board, Cell};
use crate::error::{Error, Result, with_file};

/// Far more files than any disk holds, and few enough that their bytes fit `u128`.
const MAX_JOBS: u64 = 1 << 48;

/// The sizes, holes and names of a batch's boards, in order.
#[derive(Clone, Debug)]
pub struct Jobs {
    source: Source,
    /// The table's file, which the batch must not replace.
    pub(super) path: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum Source {
    Table(Table),
    /// The first `count` cells of the board: shuffled by the seed, or else in row-major order.
    Holes {
        board: Board,
        count: u64,
        seed: Option<u64>,
    },
}

pub(super) struct Job {
    pub(super) board: Board,
    pub(super) name: String,
}

impl Jobs {
    /// Reads and checks a whole CSV table with the columns `k` (or `n`), `row`, `col` and
    /// optionally `name`. It may have 1,000,000 jobs in 16 MiB.
    pub fn from_table(table: impl Read) -> Result<Self> {
        Ok(Self { source: Source::Table(Table::read(table)?), path: None })
    }

    /// As [`Jobs::from_table`]. A batch then refuses to write over this file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let jobs = with_file("read", path, || Self::from_table(File::open(path)?))?;
        Ok(Self { path: path.canonicalize().ok(), ..jobs })
    }

    /// `count` distinct holes. A seed gives the same ones everywhere and in every release, and a
    /// larger count only adds to them.
    pub fn random(k: u32, count: u64, seed: u64) -> Result<Self> {
        let board = Board::new(k, Cell::default())?;
        let (side, cells) = (board.side(), board.area().cell_count());
        if !(1..=cells).contains(&count.into()) {
            return Err(Error::setting(format!(
                "cannot draw {count} distinct holes on a {side}x{side} board: ask for 1 to {cells}"
            )));
        }
        Self::holes(board, count.into(), Some(seed))
    }

    /// Every hole, in row-major order.
    pub fn all_holes(k: u32) -> Result<Self> {
        let board = Board::new(k, Cell::default())?;
        Self::holes(board, board.area().cell_count(), None)
    }

    fn holes(board: Board, count: u128, seed: Option<u64>) -> Result<Self> {
        if count > MAX_JOBS.into() {
            return Err(Error::limit(format!(
                "no disk has space for {count} boards: a batch has at most 2^48, so draw fewer \
                 holes at random"
            )));
        }
        Ok(Self { source: Source::Holes { board, count: count as u64, seed }, path: None })
    }

    pub(super) fn count(&self) -> u64 {
        match &self.source {
            Source::Table(table) => table.len() as u64,
            Source::Holes { count, .. } => *count,
        }
    }

    pub(super) fn board(&self, job: u64) -> Board {
        match &self.source {
            Source::Table(table) => table.board(job as usize),
            Source::Holes { board, seed, .. } => {
                let side = board.side();
                let cell = Cell::new(job / side, job % side);
                let hole = seed.map_or(cell, |seed| random::shuffle(cell, side, seed));
                board.miniature(board.k(), hole)
            }
        }
    }

    pub(super) fn get(&self, job: u64) -> Job {
        let board = self.board(job);
        let name = match &self.source {
            Source::Table(table) => table.name(job as usize).into_owned(),
            Source::Holes { .. } => name::default_for(&board),
        };
        Job { board, name }
    }

    /// A board of each size among `jobs`, and how many have that size.
    pub(super) fn sizes(&self, jobs: Range<u64>) -> Vec<(Board, u64)> {
        if let Source::Holes { board, .. } = self.source {
            return vec![(board, jobs.end - jobs.start)];
        }
        let mut sizes: Vec<(Board, u64)> = Vec::new();
        for board in jobs.map(|job| self.board(job)) {
            match sizes.iter_mut().find(|(other, _)| other.k() == board.k()) {
                Some((_, count)) => *count += 1,
                None => sizes.push((board, 1)),
            }
        }
        sizes
    }

    pub(super) fn table(&self) -> Option<&Table> {
        match &self.source {
            Source::Table(table) => Some(table),
            Source::Holes { .. } => None,
        }
    }

    /// The manifest's line for these jobs.
    pub(super) fn describe(&self) -> String {
        let count = self.count();
        match &self.source {
            Source::Holes { board, seed: None, .. } => format!("all-holes k={}", board.k()),
            Source::Holes { board, seed: Some(seed), .. } => {
                format!("random k={} count={count} seed={seed}", board.k())
            }
            Source::Table(_) => {
                let mut sum = crc32fast::Hasher::new();
                for Job { board, name } in (0..count).map(|job| self.get(job)) {
                    sum.update(format!("{},{},{name}\n", board.k(), board.hole()).as_bytes());
                }
                format!("table count={count} crc32={:08x}", sum.finalize())
            }
        }
    }
}
