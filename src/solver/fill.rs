//! A board as integers in a caller's memory.

use std::marker::PhantomData;
use std::ops::Range;

use rayon::prelude::*;

use super::{RowScanner, Stamp, leaf_level};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::workers;

/// Fewer cells than this are filled before another thread could start.
const CELLS_PER_THREAD: u128 = 1 << 19;

/// An integer type that [`Board::fill`] can store: `u32` (up to k = 16) or `u64`.
pub trait Id: sealed::Id {}

impl Id for u32 {}
impl Id for u64 {}

mod sealed {
    pub trait Id: Copy + Send + std::ops::Add<Output = Self> + From<u16> + TryFrom<u64> {
        fn truncate(id: u64) -> Self;
    }

    impl Id for u32 {
        fn truncate(id: u64) -> Self {
            id as u32
        }
    }

    impl Id for u64 {
        fn truncate(id: u64) -> Self {
            id
        }
    }
}

/// Stamps IDs as plain integers.
pub(crate) struct Numbers<T>(PhantomData<T>);

impl<T: Id> Numbers<T> {
    pub(crate) fn scanner(board: &Board, columns: Range<u64>) -> RowScanner<Self> {
        RowScanner::new(board, columns, Self(PhantomData))
    }
}

impl<T: Id> Stamp for Numbers<T> {
    type Local = u16;
    type Base = T;
    type Out = T;

    fn prepare(&self, base: u64, _last_id: u64) -> T {
        T::truncate(base)
    }

    #[inline]
    fn run(&self, &base: &T, template: &[u16], count: usize, out: &mut [T]) -> usize {
        for (id, &local) in out[..count].iter_mut().zip(template) {
            *id = base + local.into();
        }
        count
    }

    #[inline]
    fn single(&self, id: u64, out: &mut [T]) -> usize {
        out[0] = T::truncate(id);
        1
    }
}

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
        if T::try_from(self.tile_count()).is_err() {
            return Err(Error::setting(format!(
                "the IDs of k = {} need u64: u32 ends at k = 16",
                self.k()
            )));
        }
        let needed = self.area().cell_count();
        if cells.len() as u128 != needed {
            return Err(Error::setting(format!(
                "the slice has {} cells and the board {needed}",
                cells.len()
            )));
        }
        // A job is a band of leaf quadrants side by side, which is also one piece of the slice.
        let side = self.side();
        let band_rows = 1 << leaf_level(self);
        let band_cells = side as usize * band_rows;
        let new_scanner = || Numbers::scanner(self, 0..side);
        let fill_band = |scanner: &mut RowScanner<_>, (band, cells): (usize, &mut [T])| {
            for (row, out) in (band * band_rows..).zip(cells.chunks_mut(side as usize)) {
                scanner.scan(row as u64, 0..side, out);
            }
            options.advance(size_of_val(cells))
        };
        let threads = options.threads_for(needed / CELLS_PER_THREAD);
        if let Some(pool) = (threads > 1).then(|| workers::relieving_pool(threads)).flatten() {
            let bands = cells.par_chunks_mut(band_cells).enumerate();
            return pool.install(|| bands.try_for_each_init(new_scanner, fill_band));
        }
        let mut scanner = new_scanner();
        cells.chunks_mut(band_cells).enumerate().try_for_each(|band| fill_band(&mut scanner, band))
    }
}
