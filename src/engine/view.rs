//! Any mark of any cells, as integers of any type in a caller's memory.

use std::ops::Range;

use crate::engine::board::{Area, Cell, Cover, Rectangle, Window};
use crate::engine::format::{Dtype, Encoder, Style, TileMark};
use crate::engine::parallel::jobs::{self, Job};
use crate::engine::solver::{Clip, Pieces, Plan};
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::os;

/// Fewer cells than this are filled before another thread could start.
const CELLS_PER_THREAD: u128 = 1 << 21;
/// With this many jobs each, the threads finish at about the same time.
const JOBS_PER_THREAD: usize = 32;
const LEAST_JOB_CELLS: usize = 1 << 16;
/// A cancellation is seen only between jobs, so none may be long.
const MOST_JOB_CELLS: usize = 1 << 23;
/// Looking up one cell costs about as much as writing this many in a run.
const CELLS_PER_LOOKUP: u64 = 512;

mod sealed {
    pub trait Sealed: bytemuck::Pod + Send + TryFrom<u64> {}
}

/// A type that a [`View`] can store: any of `u8` to `u64`, and of `i8` to `i64`.
pub trait Integer: sealed::Sealed {}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl sealed::Sealed for $type {}
        impl Integer for $type {}
    )+};
}

integers!(u8, u16, u32, u64, i8, i16, i32, i64);

/// Some cells of a board, with the values that `npy` has for them: 0 for the hole, and IDs,
/// colours or shapes from 1.
///
/// ```
/// use tromino::{Board, Cell, Options, TileMark, View, Window};
///
/// let board = Board::new(2, Cell::new(1, 1))?.into();
/// let view = View::new(board, TileMark::Id).with_window(Window::new(1.., ..))?.with_steps(2, 3)?;
/// let mut cells = [0i8; 4];
/// view.fill(&mut cells, &Options::new())?;
/// assert_eq!(cells, [2, 3, 4, 5]);
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct View {
    board: Rectangle,
    mark: TileMark,
    area: Area,
    row_step: u64,
    col_step: u64,
}

impl View {
    /// The whole board.
    pub fn new(board: Rectangle, mark: TileMark) -> Self {
        Self { board, mark, area: board.size().area(), row_step: 1, col_step: 1 }
    }

    /// Keeps only a window of the board.
    pub fn with_window(self, window: Window) -> Result<Self> {
        Ok(Self { area: window.on(self.board.size())?, ..self })
    }

    /// Keeps every so many rows and columns of the window, from its first. The cost follows the
    /// cells that are kept.
    pub fn with_steps(self, row_step: u64, col_step: u64) -> Result<Self> {
        if row_step == 0 || col_step == 0 {
            return Err(Error::setting("a step is at least 1"));
        }
        Ok(Self { row_step, col_step, ..self })
    }

    /// The largest value that a cell of the board may have.
    pub fn largest(&self) -> u64 {
        match self.mark {
            TileMark::Id => self.board.tile_count(),
            mark => mark.letters_needed(self.board.kind()) as u64,
        }
    }

    /// The type that `npy` would have.
    pub fn default_dtype(&self) -> Dtype {
        Style::raw(self.mark, None).dtype(self.board.size())
    }

    /// Stores the cells in row-major order, in parallel.
    pub fn fill<T: Integer>(&self, cells: &mut [T], options: &Options) -> Result<()> {
        if T::try_from(self.largest()).is_err() {
            return Err(Error::setting(format!(
                "the IDs of a {} board go up to {}, which does not fit {}: use a wider type, \
                 such as u64",
                self.board.size(),
                self.largest(),
                std::any::type_name::<T>()
            )));
        }
        let (given, needed) = (cells.len(), self.kept().cell_count());
        if given as u128 != needed {
            return Err(Error::setting(format!(
                "the slice has {given} cells, and {needed} are needed"
            )));
        }
        let bytes = bytemuck::cast_slice_mut(cells);
        self.fill_bytes(bytes, Dtype::of_bytes(size_of::<T>()), options)?;
        if cfg!(target_endian = "big") {
            bytes.chunks_mut(size_of::<T>()).for_each(<[u8]>::reverse);
        }
        Ok(())
    }

    /// Where the cells would lie if they were pushed together, into the window's top left corner.
    fn kept(&self) -> Area {
        let kept =
            |all: &Range<u64>, step| all.start..all.start + (all.end - all.start).div_ceil(step);
        Area::new(kept(&self.area.rows, self.row_step), kept(&self.area.cols, self.col_step))
    }

    fn fill_bytes(&self, mut bytes: &mut [u8], dtype: Dtype, options: &Options) -> Result<()> {
        let has_steps = (self.row_step, self.col_step) != (1, 1);
        let cells = bytes.len() / dtype.bytes();
        let cost = self.col_step.min(CELLS_PER_LOOKUP) as usize;
        let threads = options.threads_for(cells as u128 * cost as u128 / CELLS_PER_THREAD);
        let job_cells = match has_steps {
            true => LEAST_JOB_CELLS / cost,
            false => (cells / (threads * JOBS_PER_THREAD)).clamp(LEAST_JOB_CELLS, MOST_JOB_CELLS),
        };

        let mut bands = Pieces::new(&Plan::new(&self.board), Clip::Cells(self.kept()));
        let mut jobs = Vec::new();
        while let Some(band) = bands.take(job_cells as u64) {
            let place;
            (place, bytes) = bytes.split_at_mut(band.item_count() as usize * dtype.bytes());
            jobs.push(Job { quadrants: band, place });
        }
        let style = Style::raw(self.mark, Some(dtype));
        let encoders = (0..threads).map(|_| style.encoder(&self.board, self.area.cols.clone()));
        options.note_effort(threads, None);
        jobs::run(jobs, encoders.collect(), |encoder, Job { quadrants, place }| {
            options.advance(match &quadrants {
                Clip::Cells(kept) if has_steps => self.pick(kept, encoder.as_mut(), place)?,
                band => encoder.encode(band, place),
            })
        })
    }

    /// Stores a part of [`View::kept`], and returns its size. Where the cells of a row lie close
    /// together, it writes those between them too. Where they do not, it finds each one's tile.
    fn pick(&self, kept: &Area, encoder: &mut dyn Encoder, place: &mut [u8]) -> Result<usize> {
        let len = place.len() / kept.cell_count() as usize;
        let spread = |at: u64, start: u64, step: u64| start + (at - start) * step;
        let left = spread(kept.cols.start, self.area.cols.start, self.col_step);
        let cols = left..left + (kept.width() - 1) * self.col_step + 1;
        let mut run = Vec::new();
        for (row, place) in kept.rows.clone().zip(place.chunks_mut(kept.width() as usize * len)) {
            let row = spread(row, self.area.rows.start, self.row_step);
            if self.col_step <= CELLS_PER_LOOKUP {
                run.resize((cols.end - left) as usize * len, 0);
                encoder.encode(&Clip::Cells(Area::new(row..row + 1, cols.clone())), &mut run);
                let picked = place.chunks_mut(len).zip(run.chunks(self.col_step as usize * len));
                picked.for_each(|(cell, from)| cell.copy_from_slice(&from[..len]));
                continue;
            }
            for (index, cell) in (0..).zip(place.chunks_mut(len)) {
                let tile = self.board.tile_at(Cell::new(row, left + index * self.col_step))?;
                let value = self.mark.integer(tile.map_or(Cover::HOLE, |tile| tile.cover));
                cell.copy_from_slice(&value.to_le_bytes()[..len]);
            }
        }
        Ok(place.len())
    }
}

impl Rectangle {
    /// Stores every cell's ID in `cells`, in row-major order and in parallel. The hole is 0. A type that
    /// cannot hold the largest ID is refused: `u32` will do up to k = 16.
    ///
    /// ```
    /// use tromino::{Board, Cell, Options};
    ///
    /// let mut cells = [0u32; 16];
    /// Board::new(2, Cell::new(1, 1))?.fill(&mut cells, &Options::new())?;
    /// assert_eq!(cells, [2, 2, 3, 3, 2, 0, 1, 3, 4, 1, 1, 5, 4, 4, 5, 5]);
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn fill<T: Integer>(&self, cells: &mut [T], options: &Options) -> Result<()> {
        self.fill_window(Window::default(), cells, options)
    }

    /// As [`Rectangle::fill`] for a window, at a cost that follows the window and not the board.
    ///
    /// ```
    /// use tromino::{Board, Cell, Options, Window};
    ///
    /// let mut cells = [0u64; 6];
    /// let board = Board::new(32, Cell::new(7, 9))?;
    /// board.fill_window(Window::new(6..8, 8..11), &mut cells, &Options::new())?;
    /// assert_eq!(cells, [65, 65, 62, 65, 0, 66]);
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn fill_window<T: Integer>(
        &self,
        window: Window,
        cells: &mut [T],
        options: &Options,
    ) -> Result<()> {
        View::new(*self, TileMark::Id).with_window(window)?.fill(cells, options)
    }
}

/// The machine's memory in bytes, or the container's limit if that is less; `None` if unknown.
///
/// Linux grants a larger slice, and kills the process that fills it.
pub fn memory_limit() -> Option<u64> {
    os::memory_size()
}
