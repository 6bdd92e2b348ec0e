//! One timed piece of work.

use anyhow::Result;
use tromino::{Board, Cell, Format, Writer};

use super::timing::{Task, Timing, spread};

/// The experiments. Each has a table, a panel of the chart, and a key in the JSON.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Experiment {
    #[default]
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

/// The board of every experiment but that with whole programs. Its hole is off centre.
pub fn board(k: u32) -> Result<Board> {
    Ok(Board::new(k, Cell::new((1 << k) / 3, (1 << k) / 5))?)
}

#[derive(Clone, Default)]
pub struct Measurement {
    pub experiment: Experiment,
    pub k: u32,
    pub name: String,
    /// Beside the name: a file's format, or a program's command.
    pub format: Option<Format>,
    pub command: Option<String>,
    pub writer: Option<Writer>,
    pub variant: u64,
    /// The convention that a user's program was run under.
    pub flags: Option<String>,
    pub threads: Option<usize>,
    pub bytes: u64,
    pub peak_bytes: Option<u64>,
    /// The hole of each run.
    pub holes: Vec<Option<Cell>>,
    pub runs: Timing,
    /// The verdict of a program that failed, whose runs then count for nothing.
    pub failure: Option<String>,
    /// The median that its table compares it with.
    pub yardstick: Option<f64>,
    /// The runs of the plainest way to put as many bytes in the same place.
    pub limit: Option<Timing>,
}

/// Rows that are timed in turn, with their limit if they have one.
#[derive(Default)]
pub struct Group<'a> {
    pub rows: Vec<Measurement>,
    /// One for each row, and then any for the limit.
    pub tasks: Vec<Task<'a>>,
}

impl<'a> Group<'a> {
    pub fn add(&mut self, row: Measurement, task: Task<'a>) {
        self.rows.push(row);
        self.tasks.push(task);
    }

    pub fn time(&mut self, runs: u16) -> Result<Vec<Measurement>> {
        let timings = Timing::in_turn(&mut self.tasks, runs)?;
        let limit = timings.get(self.rows.len());
        let timed = |(row, timing): (&Measurement, &Timing)| {
            Ok(Measurement {
                holes: vec![Some(board(row.k)?.hole()); runs.into()],
                runs: timing.clone(),
                limit: limit.cloned(),
                ..row.clone()
            })
        };
        self.rows.iter().zip(&timings).map(timed).collect()
    }
}

impl Measurement {
    pub fn timing(&self) -> Option<&Timing> {
        self.failure.is_none().then_some(&self.runs)
    }

    pub fn median(&self) -> Option<f64> {
        self.timing().map(Timing::median)
    }

    pub fn spread(&self) -> Option<f64> {
        Some(spread(&self.timing()?.seconds()))
    }

    /// Its time over the yardstick's.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.median()? / self.yardstick?)
    }

    pub fn over_limit(&self) -> Option<f64> {
        Some(self.timing()?.over(self.limit.as_ref()?))
    }

    pub fn label(&self) -> String {
        match self.writer {
            Some(writer) => format!("{}, {writer}", self.work()),
            None => self.work(),
        }
    }

    pub fn work(&self) -> String {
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
        let key = |row: &Self| (row.experiment, row.k, row.format, row.writer);
        key(self) == key(other) && is_same_work
    }
}
