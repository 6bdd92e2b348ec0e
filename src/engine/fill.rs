//! A board's IDs in a caller's memory.

use crate::engine::board::{Board, Rectangle, Window};
use crate::engine::format::TileMark;
use crate::engine::view::{Integer, View};
use crate::support::error::Result;
use crate::support::options::Options;

impl Board {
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
    pub fn fill_window<T: Integer>(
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
    pub fn fill<T: Integer>(&self, cells: &mut [T], options: &Options) -> Result<()> {
        self.fill_window(Window::default(), cells, options)
    }

    /// As [`Board::fill_window`].
    pub fn fill_window<T: Integer>(
        &self,
        window: Window,
        cells: &mut [T],
        options: &Options,
    ) -> Result<()> {
        View::new(*self, TileMark::Id).with_window(window)?.fill(cells, options)
    }
}
