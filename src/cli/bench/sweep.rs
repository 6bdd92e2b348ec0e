//! Timing each size, format and thread count.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use tromino::{Board, Cell, Format, Options, Output};

#[derive(Clone, Copy)]
pub struct Measurement {
    pub k: u32,
    pub format: Format,
    pub threads: usize,
    pub bytes: u64,
    /// The median.
    pub seconds: f64,
    pub spread: f64,
}

impl Measurement {
    pub fn cells_per_second(&self) -> f64 {
        4f64.powi(self.k as i32) / self.seconds
    }

    pub fn bytes_per_second(&self) -> f64 {
        self.bytes as f64 / self.seconds
    }
}

/// Thread counts double from 1, and end with `most_threads`.
pub fn sweep(
    ks: &[u32],
    formats: &[Format],
    most_threads: usize,
    runs: u16,
) -> impl Iterator<Item = Result<Measurement>> {
    let thread_counts = move || {
        (0..)
            .map(|doublings| 1 << doublings)
            .take_while(move |&threads| threads < most_threads)
            .chain([most_threads])
    };
    let boards = ks.iter().flat_map(move |&k| formats.iter().map(move |&format| (k, format)));
    boards.flat_map(move |(k, format)| {
        thread_counts().map(move |threads| measure(k, format, threads, runs))
    })
}

fn measure(k: u32, format: Format, threads: usize, runs: u16) -> Result<Measurement> {
    let off_centre = (1 << k) / 3;
    let output = Output::new(Board::new(k, Cell::new(off_centre, off_centre))?, format);
    let options = Options::new().with_threads(threads);
    let mut bytes = 0;
    let mut time = |_| {
        let (start, mut counter) = (Instant::now(), Counter(0));
        output.write_to(&mut counter, &options)?;
        bytes = counter.0;
        Ok(start.elapsed().as_secs_f64().max(1e-9))
    };
    let mut times = (0..=runs).map(&mut time).collect::<Result<Vec<_>>>()?.split_off(1);
    times.sort_by(f64::total_cmp);
    let seconds = times[times.len() / 2];
    Ok(Measurement {
        k,
        format,
        threads,
        bytes,
        seconds,
        spread: (times[times.len() - 1] - times[0]) / seconds,
    })
}

struct Counter(u64);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += black_box(bytes).len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
