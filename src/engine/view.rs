//! Any mark of any cells, as integers of any type in a caller's memory.

use crate::engine::board::{Area, Cell, Cover, Rectangle, Window};
use crate::engine::format::{Dtype, Encoder, Style, TileLine, TileMark};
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
        let given = cells.len();
        let needed =
            u128::from(self.area.height().div_ceil(self.row_step)) * u128::from(self.cols());
        if given as u128 != needed {
            return Err(Error::setting(format!(
                "the slice has {given} cells, and {needed} are needed"
            )));
        }
        let bytes = bytemuck::cast_slice_mut(cells);
        let dtype = Dtype::of_bytes(size_of::<T>());
        match (self.row_step, self.col_step) {
            (1, 1) => self.fill_bands(bytes, dtype, options)?,
            _ => self.fill_steps(bytes, dtype, options)?,
        }
        if cfg!(target_endian = "big") {
            bytes.chunks_mut(size_of::<T>()).for_each(<[u8]>::reverse);
        }
        Ok(())
    }

    fn cols(&self) -> u64 {
        self.area.width().div_ceil(self.col_step)
    }

    fn encoder(&self, plan: &Plan, dtype: Dtype) -> Box<dyn Encoder> {
        let kind = self.board.kind();
        let cols = self.area.cols.clone();
        Style::raw(self.mark, Some(dtype)).encoder(plan, kind, cols, TileLine::default())
    }

    fn fill_bands(&self, mut bytes: &mut [u8], dtype: Dtype, options: &Options) -> Result<()> {
        let plan = Plan::new(&self.board);
        let cells = bytes.len() / dtype.bytes();
        let threads = options.threads_for(cells as u128 / CELLS_PER_THREAD);
        let job_cells =
            (cells / (threads * JOBS_PER_THREAD)).clamp(LEAST_JOB_CELLS, MOST_JOB_CELLS);

        let mut bands = Pieces::new(&plan, Clip::Cells(self.area.clone()));
        let mut jobs = Vec::new();
        while let Some(band) = bands.take(job_cells as u64) {
            let place;
            (place, bytes) = bytes.split_at_mut(band.item_count() as usize * dtype.bytes());
            jobs.push(Job { quadrants: band, place });
        }
        let encoders = (0..threads).map(|_| self.encoder(&plan, dtype)).collect();
        jobs::run(jobs, encoders, |encoder, Job { quadrants, place }| {
            options.advance(encoder.encode(&quadrants, place))
        })
    }

    /// Cuts the kept cells into jobs, and each job into stretches of one row.
    fn fill_steps(&self, bytes: &mut [u8], dtype: Dtype, options: &Options) -> Result<()> {
        let plan = Plan::new(&self.board);
        let len = dtype.bytes();
        let cols = self.cols();
        let cost = self.col_step.min(CELLS_PER_LOOKUP) as usize;
        let work = (bytes.len() / len) as u128 * cost as u128;
        let threads = options.threads_for(work / CELLS_PER_THREAD);
        let job_cells = 4 * LEAST_JOB_CELLS / cost;

        let jobs: Vec<_> = bytes.chunks_mut(job_cells * len).enumerate().collect();
        let workers = (0..threads).map(|_| (self.encoder(&plan, dtype), Vec::new())).collect();
        jobs::run(jobs, workers, |(encoder, run), (job, mut place): (usize, &mut [u8])| {
            let mut index = job as u64 * job_cells as u64;
            while !place.is_empty() {
                let first = Cell::new(
                    self.area.rows.start + index / cols * self.row_step,
                    self.area.cols.start + index % cols * self.col_step,
                );
                let count = (cols - index % cols).min((place.len() / len) as u64);
                let stretch;
                (stretch, place) = place.split_at_mut(count as usize * len);
                if self.col_step > CELLS_PER_LOOKUP {
                    self.look_up(first, len, stretch)?;
                } else {
                    self.pick_from_a_run(first, len, stretch, encoder.as_mut(), run);
                }
                index += count;
                options.advance(stretch.len())?;
            }
            Ok(())
        })
    }

    /// For cells that lie far apart: finds each one's tile. A cell takes `len` bytes of `stretch`.
    fn look_up(&self, first: Cell, len: usize, stretch: &mut [u8]) -> Result<()> {
        for (index, bytes) in (0..).zip(stretch.chunks_mut(len)) {
            let tile =
                self.board.tile_at(Cell::new(first.row, first.col + index * self.col_step))?;
            let value = self.mark.integer(tile.map_or(Cover::HOLE, |tile| tile.cover));
            bytes.copy_from_slice(&value.to_le_bytes()[..len]);
        }
        Ok(())
    }

    /// For cells that lie close together: writes those between them too, into `run`, and picks.
    fn pick_from_a_run(
        &self,
        first: Cell,
        len: usize,
        stretch: &mut [u8],
        encoder: &mut dyn Encoder,
        run: &mut Vec<u8>,
    ) {
        let count = (stretch.len() / len) as u64;
        let width = (count - 1) * self.col_step + 1;
        let cells = Area::new(first.row..first.row + 1, first.col..first.col + width);
        run.resize(width as usize * len, 0);
        encoder.encode(&Clip::Cells(cells), run);
        for (cell, from) in stretch.chunks_mut(len).zip(run.chunks(self.col_step as usize * len)) {
            cell.copy_from_slice(&from[..len]);
        }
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
