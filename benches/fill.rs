//! `Board::fill` against a parallel `slice::fill`, which is as fast as memory takes stores.
//!
//! The two alternate, so that a noisy machine slows both. Usage: `cargo bench --bench fill -- [K]`

use std::hint::black_box;
use std::time::Instant;

use rayon::prelude::*;
use tromino::{Board, Cell, Options};

const ROUNDS: usize = 21;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> tromino::Result<()> {
    let k = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(12);
    let board = Board::new(k, Cell::new(0, 0))?;
    let mut cells = vec![1u32; 1 << (2 * k)];
    let (mut ours, mut plain) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(milliseconds(|| {
            board.fill(black_box(&mut cells), &Options::new()).expect("the slice fits")
        }));
        plain.push(milliseconds(|| {
            black_box(&mut cells)
                .par_chunks_mut(1 << 18)
                .for_each(|chunk| chunk.fill(black_box(7)));
        }));
    }
    let (ours, plain) = (median(ours), median(plain));
    println!(
        "Board::fill, k={k}: {ours:.4} ms\nparallel fill: {plain:.4} ms\nratio: {:.2}",
        ours / plain
    );
    Ok(())
}
