//! One timed piece of work.

use std::time::Instant;

use anyhow::Result;
use tromino::{Board, Cell, Format};

/// The experiments. Each has a table, a panel of the chart, and a key in the JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Experiment {
    Formats,
    Methods,
    Scaling,
    Against,
    Files,
}

pub struct Names {
    /// The key of the experiment's list in the JSON.
    pub key: &'static str,
    /// The key of each measurement's name there, which is also the heading of that column.
    pub name_key: &'static str,
    pub title: &'static str,
}

impl Experiment {
    pub fn names(self) -> Names {
        let (key, name_key, title) = match self {
            Self::Formats => ("results", "format", "Streamed and dropped"),
            Self::Methods => ("methods", "method", "Into memory, as u32"),
            Self::Scaling => {
                ("scaling", "format", "Streamed and dropped, on more and more threads")
            }
            Self::Against => ("against", "program", "Whole programs, with their answers to a file"),
            Self::Files => ("files", "until", "To a file, until it is in the cache or on the disk"),
        };
        Names { key, name_key, title }
    }
}

/// The seconds of each run, of which there is at least one.
#[derive(Clone)]
pub struct Timing(pub Vec<f64>);

impl Timing {
    /// `run` returns its own seconds. The first run only warms up.
    pub fn of(runs: u16, mut run: impl FnMut() -> Result<f64>) -> Result<Self> {
        run()?;
        Ok(Self((0..runs).map(|_| run()).collect::<Result<_>>()?))
    }

    /// The fastest run, the median and the slowest.
    pub fn range(&self) -> [f64; 3] {
        let mut times = self.0.clone();
        times.sort_by(f64::total_cmp);
        [0, times.len() / 2, times.len() - 1].map(|index| times[index].max(1e-9))
    }

    pub fn median(&self) -> f64 {
        self.range()[1]
    }

    pub fn spread(&self) -> f64 {
        let [fastest, median, slowest] = self.range();
        (slowest - fastest) / median
    }
}

pub fn seconds_of(work: impl FnOnce() -> tromino::Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// The board of every experiment but that with whole programs. Its hole is off centre.
pub fn board(k: u32) -> Result<Board> {
    Ok(Board::new(k, Cell::new((1 << k) / 3, (1 << k) / 5))?)
}

pub struct Measurement {
    pub experiment: Experiment,
    pub k: u32,
    pub name: String,
    /// Beside the name: a file's format, or a program's command.
    pub format: Option<Format>,
    pub command: Option<String>,
    /// The convention that a user's program was run under.
    pub flags: Option<String>,
    pub threads: Option<usize>,
    pub bytes: u64,
    pub peak_bytes: Option<u64>,
    /// The hole of each run.
    pub holes: Vec<Option<Cell>>,
    /// The times, or else the verdict of a program that failed.
    pub timing: Result<Timing, String>,
    /// The median that its table compares it with.
    pub yardstick: Option<f64>,
}

impl Measurement {
    /// A measurement of work on [`board`].
    pub fn new(
        experiment: Experiment,
        k: u32,
        name: impl ToString,
        threads: usize,
        bytes: u64,
        timing: Timing,
    ) -> Self {
        Self {
            experiment,
            k,
            name: name.to_string(),
            format: None,
            command: None,
            flags: None,
            threads: Some(threads),
            bytes,
            peak_bytes: None,
            holes: vec![board(k).ok().map(|board| board.hole()); timing.0.len()],
            timing: Ok(timing),
            yardstick: None,
        }
    }

    pub fn median(&self) -> Option<f64> {
        self.timing.as_ref().ok().map(Timing::median)
    }

    /// Its time over the yardstick's.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.median()? / self.yardstick?)
    }

    pub fn label(&self) -> String {
        match (&self.command, self.format) {
            (Some(command), _) => command.clone(),
            (_, Some(format)) => format!("{format}, {}", self.name),
            _ => self.name.clone(),
        }
    }

    /// Whether the first of such measurements is this one's yardstick: one thread, recursion, or
    /// the cache.
    pub fn is_compared_with(&self, other: &Self) -> bool {
        let is_same_work = self.experiment != Experiment::Formats || self.name == other.name;
        (self.experiment, self.k, self.format) == (other.experiment, other.k, other.format)
            && is_same_work
    }
}
