//! `Board::fill` against a parallel `slice::fill`, which is as fast as memory takes stores, and
//! against itself on one thread.
//!
//! They alternate, so that a noisy machine slows all. Usage: `cargo bench --bench fill -- [K]`

use std::hint::black_box;
use std::time::Instant;

use rayon::prelude::*;
use tromino::{Board, Cell, Options};

const ROUNDS: usize = 21;

type Fill<'a> = &'a dyn Fn(&mut [u32]);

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
    let fill = |cells: &mut [u32], threads| {
        board.fill(cells, &Options::new().with_threads(threads)).expect("the slice fits");
    };
    let ways: [(&str, Fill<'_>); 3] = [
        ("Board::fill", &|cells| fill(cells, 0)),
        ("parallel slice::fill", &|cells| {
            cells.par_chunks_mut(1 << 18).for_each(|chunk| chunk.fill(black_box(7)));
        }),
        ("Board::fill on one thread", &|cells| fill(cells, 1)),
    ];
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        for ((_, way), times) in ways.iter().zip(&mut times) {
            // A first run, so that none finds the cache as another left it.
            way(&mut cells);
            times.push(milliseconds(|| way(black_box(&mut cells))));
        }
    }
    for ((name, _), times) in ways.iter().zip(times) {
        println!("{name}, k={k}: {:.4} ms", median(times));
    }
    Ok(())
}
