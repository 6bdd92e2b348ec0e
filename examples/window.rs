//! Prints the cells around the hole of a board that has 2^64 of them.
//!
//! Only the quadrants that meet the window are split, so this takes no longer than a small board.

use tromino::{Board, Cell, Format, Layout, Options, Output, Width, Window};

fn main() -> tromino::Result<()> {
    let board = Board::new(32, Cell::new(7, 9))?;
    let output = Output::new(board, Format::Text)
        .with_window(Window::new(4..12, 4..12))?
        .with_layout(Layout::new().with_width(Width::Fixed(4)))?;
    output.write_stdout(&Options::new())
}
