//! Timing each format: streamed and dropped, or written to a file.

use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use tromino::{Format, Options, Output};

use super::measurement::{self, Experiment, Measurement, Timing, seconds_of};

/// Thread counts double from 1, and end with the most.
pub fn thread_counts(most: usize) -> impl Iterator<Item = usize> {
    (0..).map(|doublings| 1 << doublings).take_while(move |&threads| threads < most).chain([most])
}

pub fn stream(k: u32, format: Format, options: &Options, runs: u16) -> Result<Measurement> {
    let output = Output::new(measurement::board(k)?, format);
    let timing = Timing::of(runs, || seconds_of(|| output.write_to(Dropper, options)))?;
    Ok(Measurement::new(
        Experiment::Formats,
        k,
        format,
        options.threads(),
        output.byte_len()? as u64,
        timing,
    ))
}

/// Each run repeats the work until it has lasted long enough to measure.
pub fn scaling(k: u32, format: Format, options: &Options, runs: u16) -> Result<Measurement> {
    const LEAST_SECONDS: f64 = 0.2;
    let output = Output::new(measurement::board(k)?, format);
    let timing = Timing::of(runs, || {
        let mut seconds = 0.0;
        let mut repeats = 0.0;
        while seconds < LEAST_SECONDS {
            seconds += seconds_of(|| output.write_to(Dropper, options))?;
            repeats += 1.0;
        }
        Ok(seconds / repeats)
    })?;
    Ok(Measurement::new(
        Experiment::Scaling,
        k,
        format,
        options.threads(),
        output.byte_len()? as u64,
        timing,
    ))
}

/// Each run writes a new file in `folder`, and removes it.
pub fn file(
    k: u32,
    format: Format,
    folder: &Path,
    sync: bool,
    options: &Options,
    runs: u16,
) -> Result<Measurement> {
    let output = Output::new(measurement::board(k)?, format);
    let path = folder.join("board");
    let options = options.clone().with_sync(sync);
    let timing = Timing::of(runs, || {
        let seconds = seconds_of(|| output.write_path(&path, &options))?;
        std::fs::remove_file(&path)?;
        Ok(seconds)
    })?;
    let until = if sync { "disk" } else { "cache" };
    let bytes = output.byte_len()? as u64;
    Ok(Measurement {
        format: Some(format),
        ..Measurement::new(Experiment::Files, k, until, options.threads(), bytes, timing)
    })
}

struct Dropper;

impl Write for Dropper {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(black_box(bytes).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
