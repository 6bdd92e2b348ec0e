//! One timed piece of work, and how it is reported.

use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};
use tromino::{Board, Cell, Format};

/// The experiments. Each has a table, and a key in the JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Experiment {
    Formats,
    Methods,
    Files,
    Against,
}

pub struct Names {
    /// Of its list in the JSON.
    pub key: &'static str,
    /// Of each measurement's name there.
    name_key: &'static str,
    pub title: &'static str,
}

impl Experiment {
    pub fn names(self) -> Names {
        let (key, name_key, title) = match self {
            Self::Formats => ("results", "format", "Streamed and dropped"),
            Self::Methods => ("methods", "method", "Into memory, as u32"),
            Self::Files => ("files", "until", "To a file, until it is in the cache or on the disk"),
            Self::Against => ("against", "program", "Whole programs, with their answers to a file"),
        };
        Names { key, name_key, title }
    }
}

#[derive(Clone, Copy)]
pub struct Timing {
    /// The median.
    pub seconds: f64,
    pub spread: f64,
}

impl Timing {
    /// `run` returns its own seconds. The first run only warms up.
    pub fn of(runs: u16, mut run: impl FnMut() -> Result<f64>) -> Result<Self> {
        let mut times = (0..=runs).map(|_| run()).collect::<Result<Vec<_>>>()?.split_off(1);
        times.sort_by(f64::total_cmp);
        let seconds = times[times.len() / 2].max(1e-9);
        Ok(Self { seconds, spread: (times[times.len() - 1] - times[0]) / seconds })
    }
}

pub fn seconds_of(work: impl FnOnce() -> tromino::Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// The board of every experiment, whose hole is off centre.
pub fn board(k: u32) -> Result<Board> {
    Ok(Board::new(k, Cell::new((1 << k) / 3, (1 << k) / 5))?)
}

pub struct Measurement {
    pub experiment: Experiment,
    pub k: u32,
    pub name: String,
    /// Beside the name, for a file.
    pub format: Option<Format>,
    pub threads: Option<usize>,
    pub bytes: u64,
    pub peak_bytes: Option<u64>,
    /// Or why there is none.
    pub timing: Result<Timing, String>,
}

pub const TABLE_HEADING: &str =
    " k  what              threads   median ms  Mcells/s    GB/s  spread\n";

impl Measurement {
    pub fn new(
        experiment: Experiment,
        k: u32,
        name: impl ToString,
        threads: usize,
        bytes: u64,
        timing: Timing,
    ) -> Self {
        let (name, threads) = (name.to_string(), Some(threads));
        Self {
            experiment,
            k,
            name,
            format: None,
            threads,
            bytes,
            peak_bytes: None,
            timing: Ok(timing),
        }
    }

    fn cells(&self) -> f64 {
        (1u64 << (2 * self.k)) as f64
    }

    pub fn label(&self) -> String {
        self.format.map_or_else(|| self.name.clone(), |format| format!("{format}, {}", self.name))
    }

    pub fn to_json(&self) -> Value {
        let timing = self.timing.as_ref().ok();
        let mut object = json!({
            "k": self.k,
            self.experiment.names().name_key: self.name,
            "threads": self.threads,
            "bytes": self.bytes,
            "seconds": timing.map(|timing| timing.seconds),
            "cells_per_second": timing.map(|timing| self.cells() / timing.seconds),
            "bytes_per_second": timing.map(|timing| self.bytes as f64 / timing.seconds),
            "spread": timing.map(|timing| timing.spread),
        });
        if let Some(format) = self.format {
            object["format"] = format.to_string().into();
        }
        if self.experiment == Experiment::Against {
            object["peak_bytes"] = self.peak_bytes.into();
            object["verdict"] =
                self.timing.as_ref().map_or_else(String::as_str, |_| "accepted").into();
        }
        object
    }

    pub fn to_line(&self) -> String {
        let start = format!("{:>2}  {:<16}", self.k, self.label());
        let Timing { seconds, spread } = match &self.timing {
            Ok(timing) => timing,
            Err(verdict) => return format!("{start}  {verdict}\n"),
        };
        let threads = self.threads.map(|threads| threads.to_string()).unwrap_or_default();
        let peak =
            self.peak_bytes.map(|bytes| format!("  {:.1} MiB at most", bytes as f64 / 1048576.0));
        format!(
            "{start}  {threads:>7}  {:>10.2}  {:>8.0}  {:>6.2}  {:>5.0}%{}\n",
            seconds * 1e3,
            self.cells() / seconds / 1e6,
            self.bytes as f64 / seconds / 1e9,
            spread * 100.0,
            peak.unwrap_or_default()
        )
    }
}
