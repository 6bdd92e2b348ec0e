//! Puts another tiling of a 5x8 board into memory, and prints it from there.
//!
//! A size, a hole and a variant's number give the same tiling on every machine.

use tromino::{Cell, Options, Rectangle, Size};

fn main() -> tromino::Result<()> {
    let board = Rectangle::new(Size::new(5, 8)?, Some(Cell::new(0, 3)))?.with_variant(7)?;
    let mut cells = [0u32; 5 * 8];
    board.fill(&mut cells, &Options::new())?;
    for row in cells.chunks(8) {
        println!("{row:?}");
    }
    Ok(())
}
