//! A board as integers in a caller's memory.

use crate::board::{Board, Rectangle, Window};
use crate::error::{Error, Result};
use crate::format::{Integer, Integers};
use crate::options::Options;
use crate::parallel::jobs::{self, Job};
use crate::solver::{Bands, Plan, RowScanner};

/// Fewer cells than this are filled before another thread could start.
const CELLS_PER_THREAD: u128 = 1 << 21;
/// Enough that the threads finish together.
const JOBS_PER_THREAD: usize = 32;
const LEAST_JOB_CELLS: usize = 1 << 16;

/// An integer type that [`Board::fill`] can store: `u32` (up to k = 16) or `u64`.
pub trait Id:
    Integer<Out = Self> + std::ops::Add<Output = Self> + From<u16> + TryFrom<u64>
{
}

impl Id for u32 {}
impl Id for u64 {}

impl Board {
    /// Stores every cell's ID in `cells`, in row-major order and in parallel. The hole is 0.
    ///
    /// ```
    /// use tromino::{Board, Cell, Options};
    ///
    /// let mut cells = [0u32; 16];
    /// Board::new(2, Cell::new(1, 1))?.fill(&mut cells, &Options::new())?;
    /// assert_eq!(cells, [2, 2, 3, 3, 2, 0, 1, 3, 4, 1, 1, 5, 4, 4, 5, 5]);
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn fill<T: Id>(&self, cells: &mut [T], options: &Options) -> Result<()> {
        self.0.fill(cells, options)
    }

    /// As [`Board::fill`] for a window, at a cost that follows the window and not the board.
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
    pub fn fill_window<T: Id>(
        &self,
        window: Window,
        cells: &mut [T],
        options: &Options,
    ) -> Result<()> {
        self.0.fill_window(window, cells, options)
    }
}

impl Rectangle {
    /// As [`Board::fill`].
    pub fn fill<T: Id>(&self, cells: &mut [T], options: &Options) -> Result<()> {
        self.fill_window(Window::default(), cells, options)
    }

    /// As [`Board::fill_window`].
    pub fn fill_window<T: Id>(
        &self,
        window: Window,
        mut cells: &mut [T],
        options: &Options,
    ) -> Result<()> {
        let (size, area) = (self.size(), window.on(self.size())?);
        if T::try_from(self.tile_count()).is_err() {
            return Err(Error::setting(format!("the IDs of a {size} board need u64, not u32")));
        }
        let (given, needed) = (cells.len(), area.cell_count());
        if given as u128 != needed {
            return Err(Error::setting(format!(
                "the slice has {given} cells, and {needed} are needed"
            )));
        }
        let plan = Plan::new(self);
        let threads = options.threads_for(needed / CELLS_PER_THREAD);
        let job_cells = (given / (threads * JOBS_PER_THREAD)).max(LEAST_JOB_CELLS);

        let mut bands = Bands::new(&plan, area.clone());
        let mut jobs = Vec::new();
        while let Some(band) = bands.take(job_cells as u64) {
            let place;
            (place, cells) = cells.split_at_mut(band.cell_count() as usize);
            jobs.push(Job { quadrants: band, place });
        }
        let new_scanner = |_| RowScanner::new(&plan, area.cols.clone(), Integers::<T>::new());
        let scanners = (0..threads).map(new_scanner).collect();
        jobs::run(jobs, scanners, |scanner, Job { quadrants, place }| {
            scanner.scan(&quadrants, place, |_, _, len| len);
            options.advance(size_of_val(place))
        })
    }
}
