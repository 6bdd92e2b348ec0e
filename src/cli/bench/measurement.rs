//! One timed piece of work.

use anyhow::Result;
use tromino::{Board, Cell, Effort, Format, Writer};

use super::statistics::spread;
use super::timing::{Task, Timing};
use crate::cli::progress::Steps;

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
    pub const ALL: [Self; 5] =
        [Self::Formats, Self::Methods, Self::Scaling, Self::Against, Self::Files];

    pub fn names(self) -> Names {
        let (key, name_key, title) = match self {
            Self::Formats => ("results", "format", "Streamed and dropped"),
            Self::Methods => ("methods", "method", "Into memory, as u32"),
            Self::Scaling => {
                ("scaling", "format", "Streamed and dropped, on more and more threads")
            }
            Self::Against => ("against", "program", "Whole programs, with their answers to a file"),
            Self::Files => ("files", "until", "To a file"),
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
    /// The most that it was allowed.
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
    pub reference: Option<Timing>,
}

/// Rows of one size that are timed in turn, with their reference if they have one.
#[derive(Default)]
pub struct Group<'a> {
    /// With all their runs so far.
    pub rows: Vec<Measurement>,
    /// One for each row, and then any for the reference.
    pub tasks: Vec<Task<'a>>,
    /// How often a run does its work, if that is fixed ahead.
    pub repeats: Option<usize>,
}

impl<'a> Group<'a> {
    pub fn add(&mut self, row: Measurement, task: Task<'a>) {
        self.rows.push(row);
        self.tasks.push(task);
    }

    /// Adds `runs` runs to each row.
    pub fn time(&mut self, runs: u16, shows_progress: bool) -> Result<()> {
        let Measurement { k, .. } = self.rows[0];
        let steps = self.tasks.len() * (usize::from(runs) + 1);
        let progress = Steps::new(shows_progress, format!("k={k}"), steps);
        let timings = Timing::in_turn(&mut self.tasks, runs, self.repeats, &progress)?;
        let reference = timings.get(self.rows.len());
        for (row, timing) in self.rows.iter_mut().zip(&timings) {
            row.runs.0.extend(&timing.0);
            row.holes = vec![Some(board(k)?.hole()); row.runs.0.len()];
            if let Some(reference) = reference {
                row.reference.get_or_insert_default().0.extend(&reference.0);
            }
        }
        Ok(())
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

    pub fn over_reference(&self) -> Option<f64> {
        Some(self.timing()?.over(self.reference.as_ref()?))
    }

    /// Of a file: the plain writes beside it, as a row of their own.
    pub fn plain_writes(&self) -> Option<Self> {
        let runs = self.reference.clone().filter(|_| self.experiment == Experiment::Files)?;
        Some(Self { runs, writer: None, threads: Some(1), ..self.clone() })
    }

    /// The threads and the writer that really ran.
    pub fn effort(&self) -> Option<Effort> {
        self.timing()?.effort()
    }

    /// Of a file, such as `mmap` or `auto: buffered`.
    pub fn writer_name(&self) -> String {
        match (self.writer, self.effort().and_then(|effort| effort.writer)) {
            (Some(Writer::Auto), Some(chosen)) => format!("auto: {chosen}"),
            (Some(writer), _) => writer.to_string(),
            (None, _) => "plain writes".to_owned(),
        }
    }

    /// Of its table.
    pub fn title(&self) -> String {
        let title = self.experiment.names().title;
        match (self.experiment, self.name.as_str()) {
            (Experiment::Files, "disk") => format!("{title}, until it is on the disk"),
            (Experiment::Files, _) => format!("{title}, until it is in the cache"),
            _ => title.to_owned(),
        }
    }

    /// Whether both are files of one board, written until the same point.
    pub fn is_timed_beside(&self, other: &Self) -> bool {
        let key = |row: &Self| (row.experiment, row.k, row.format);
        key(self) == key(other) && self.name == other.name
    }

    /// For a message.
    pub fn full_name(&self) -> String {
        let (k, work) = (self.k, self.work());
        match (self.experiment, self.threads) {
            (Experiment::Files, _) => format!("k={k} {work}, {}", self.writer_name()),
            (_, Some(threads)) => format!("k={k} {work}, -j {threads}"),
            _ => format!("k={k} {work}"),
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
