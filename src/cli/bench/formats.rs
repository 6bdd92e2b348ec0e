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

/// One board in one format, and how often its writing is timed.
pub struct Subject {
    k: u32,
    format: Format,
    output: Output,
    runs: u16,
}

impl Subject {
    pub fn new(k: u32, format: Format, runs: u16) -> Result<Self> {
        Ok(Self { k, format, output: Output::new(measurement::board(k)?, format), runs })
    }

    pub fn stream(&self, options: &Options) -> Result<Measurement> {
        self.measure(Experiment::Formats, options, || self.seconds_to_stream(options))
    }

    /// Each run repeats the work until it has lasted long enough to measure.
    pub fn scaling(&self, options: &Options) -> Result<Measurement> {
        const LEAST_SECONDS: f64 = 0.2;
        self.measure(Experiment::Scaling, options, || {
            let mut seconds = 0.0;
            let mut repeats = 0.0;
            while seconds < LEAST_SECONDS {
                seconds += self.seconds_to_stream(options)?;
                repeats += 1.0;
            }
            Ok(seconds / repeats)
        })
    }

    /// Each run writes a new file in `folder`, and removes it.
    pub fn file(&self, folder: &Path, sync: bool, options: &Options) -> Result<Measurement> {
        let path = folder.join("board");
        let options = options.clone().with_sync(sync);
        let row = self.measure(Experiment::Files, &options, || {
            let seconds = seconds_of(|| self.output.write_path(&path, &options))?;
            std::fs::remove_file(&path)?;
            Ok(seconds)
        })?;
        let until = if sync { "disk" } else { "cache" };
        Ok(Measurement { name: until.to_owned(), format: Some(self.format), ..row })
    }

    fn seconds_to_stream(&self, options: &Options) -> Result<f64> {
        seconds_of(|| self.output.write_to(Dropper, options))
    }

    fn measure(
        &self,
        experiment: Experiment,
        options: &Options,
        run: impl FnMut() -> Result<f64>,
    ) -> Result<Measurement> {
        let timing = Timing::of(self.runs, run)?;
        let bytes = self.output.byte_len()? as u64;
        Ok(Measurement::new(experiment, self.k, self.format, options.threads(), bytes, timing))
    }
}

/// Takes bytes and does nothing with them, in a way that the compiler cannot see through.
struct Dropper;

impl Write for Dropper {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(black_box(bytes).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
