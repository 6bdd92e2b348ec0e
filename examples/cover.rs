//! The whole design in one program, with only rayon: `cargo run --example cover -- K ROW COL`.
//!
//! It prints what `tromino solve -k K --hole ROW,COL` prints. The library splits and numbers
//! in the same way, but shares out the work differently. Here a job is one quadrant, and the whole
//! board is held. There a job is a band of whole leaf quadrants, each with its own range of IDs and
//! copied from a template, so that rows can be written out as soon as they are made.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use rayon::prelude::*;

/// A square that lacks one cell, with all that is needed to tile it on any thread.
struct Square<'a> {
    /// Its own part of each of its rows. No other square can touch these cells.
    rows: Vec<&'a mut [u32]>,
    /// The row and column within it of the hole, or of a cell that a larger square's tile covers.
    taken: (usize, usize),
    first_id: u32,
}

/// Lays a tile at the centre, over one cell of each quadrant that lacks none yet.
fn split(square: Square<'_>) -> Vec<Square<'_>> {
    let half = square.rows.len() / 2;
    let mut parts: [Vec<&mut [u32]>; 4] = Default::default();
    for (index, row) in square.rows.into_iter().enumerate() {
        let (left, right) = row.split_at_mut(half);
        let down = index / half;
        parts[2 * down].push(left);
        parts[2 * down + 1].push(right);
    }

    // A quadrant has this many tiles wherever its taken cell is. So its IDs are known before any
    // tile is laid, and no counter is shared.
    let tiles_each = (half * half / 3) as u32;
    let (row, col) = square.taken;
    let mut quadrants = Vec::new();
    for (index, mut rows) in parts.into_iter().enumerate() {
        let (down, across) = (index / 2, index % 2);
        let mut taken = (row % half, col % half);
        if (down, across) != (row / half, col / half) {
            // The corner of this quadrant that touches the centre.
            taken = ((1 - down) * (half - 1), (1 - across) * (half - 1));
            rows[taken.0][taken.1] = square.first_id;
        }
        let first_id = square.first_id + 1 + index as u32 * tiles_each;
        quadrants.push(Square { rows, taken, first_id });
    }
    quadrants
}

/// Splits `whole` until no square is wider than `side`, with a stack in place of recursion.
fn split_down_to(side: usize, whole: Square<'_>) -> Vec<Square<'_>> {
    let mut small = Vec::new();
    let mut stack = vec![whole];
    while let Some(square) = stack.pop() {
        if square.rows.len() > side {
            stack.extend(split(square));
        } else {
            small.push(square);
        }
    }
    small
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse());
    let (side, hole) = match numbers.collect::<Result<Vec<usize>, _>>().as_deref() {
        Ok(&[k, row, col]) if k <= 14 && row.max(col) < 1 << k => (1 << k, (row, col)),
        _ => return Err("give K ROW COL, with K up to 14, and ROW and COL below 2^K".into()),
    };

    // No tile covers the hole, so it stays 0.
    let mut cells = vec![0; side * side];
    let board = Square { rows: cells.chunks_mut(side).collect(), taken: hole, first_id: 1 };

    // The squares are disjoint and know their IDs, so any order gives the same board.
    let squares = split_down_to(64, board);
    squares.into_par_iter().for_each(|square| {
        split_down_to(1, square);
    });

    let mut out = BufWriter::new(io::stdout().lock());
    for row in cells.chunks(side) {
        write!(out, "{}", row[0])?;
        for id in &row[1..] {
            write!(out, " {id}")?;
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
