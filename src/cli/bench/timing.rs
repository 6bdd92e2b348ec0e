//! Timing work in a way that one stalled run cannot upset.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use tromino::{Effort, Options};

use super::machine;
use super::statistics::median;
use crate::cli::os;
use crate::cli::progress::Steps;

/// Work that is shorter than this is repeated within each run.
const LEAST_RUN: Duration = Duration::from_millis(50);

/// What doing some work once took.
#[derive(Clone, Copy, Default)]
pub struct Lap {
    pub seconds: f64,
    /// On all threads together, where the system tells.
    pub cpu_seconds: Option<f64>,
    /// Only the library's own work tells.
    pub effort: Option<Effort>,
    /// Of a whole run: the [`machine::speed`] around it.
    pub machine_speed: Option<f64>,
}

impl Lap {
    pub fn of<E>(work: impl FnOnce() -> Result<(), E>) -> Result<Self, E> {
        let cpu_start = os::own_cpu_seconds();
        let start = Instant::now();
        work()?;
        let seconds = start.elapsed().as_secs_f64();
        let cpu_seconds = os::own_cpu_seconds().zip(cpu_start).map(|(end, start)| end - start);
        Ok(Self { seconds, cpu_seconds, ..Self::default() })
    }

    /// Also notes the threads and the writer that ran. Work that tells of none had one thread.
    pub fn with_effort(
        options: &Options,
        work: impl FnOnce(&Options) -> tromino::Result<()>,
    ) -> Result<Self> {
        let effort = Arc::new(Mutex::new(Effort { threads: 1, writer: None }));
        let options = options.clone().with_effort(Arc::clone(&effort));
        let lap = Self::of(|| work(&options))?;
        let effort = *effort.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Self { effort: Some(effort), ..lap })
    }
}

/// Does some work once. It times itself, so that it can leave out what it must do before and after.
pub type Task<'a> = Box<dyn FnMut() -> Result<Lap> + 'a>;

/// Some runs, of which there is at least one.
#[derive(Clone, Default)]
pub struct Timing(pub Vec<Lap>);

impl Timing {
    /// The tasks take turns, so that a busy moment costs each of them one run, and none of them all.
    /// The first round only warms up. A run does its work `repeats` times, or else for 50 ms.
    pub fn in_turn(
        tasks: &mut [Task<'_>],
        runs: u16,
        repeats: Option<usize>,
        progress: &Steps,
    ) -> Result<Vec<Self>> {
        let mut timings = vec![Self::default(); tasks.len()];
        for round in 0..=usize::from(runs) {
            for turn in 0..tasks.len() {
                // No task always follows the same other one, whose pages may still be on their way out.
                let task = if round % 2 == 0 { turn } else { tasks.len() - 1 - turn };
                let run = Self::one_run(&mut tasks[task], repeats)?;
                timings[task].0.extend((round > 0).then_some(run));
                progress.advance();
            }
        }
        Ok(timings)
    }

    fn one_run(task: &mut Task<'_>, repeats: Option<usize>) -> Result<Lap> {
        let speed_before = machine::speed();
        let start = Instant::now();
        let mut laps = Self(vec![task()?]);
        while repeats.map_or_else(|| start.elapsed() < LEAST_RUN, |repeats| laps.0.len() < repeats)
        {
            laps.0.push(task()?);
        }
        Ok(Lap {
            seconds: laps.median(),
            cpu_seconds: laps.cpu_seconds(),
            effort: laps.effort(),
            machine_speed: Some(speed_before.midpoint(machine::speed())),
        })
    }

    pub fn seconds(&self) -> Vec<f64> {
        self.0.iter().map(|lap| lap.seconds.max(1e-9)).collect()
    }

    pub fn median(&self) -> f64 {
        median(self.seconds())
    }

    pub fn cpu_seconds(&self) -> Option<f64> {
        self.0.iter().map(|lap| lap.cpu_seconds).collect::<Option<_>>().map(median)
    }

    pub fn machine_speed(&self) -> Option<f64> {
        self.0.iter().map(|lap| lap.machine_speed).collect::<Option<_>>().map(median)
    }

    /// That of most runs. A stream decides anew each time whether more threads would help.
    pub fn effort(&self) -> Option<Effort> {
        let mut efforts: Vec<_> = self.0.iter().filter_map(|lap| lap.effort).collect();
        efforts.sort_by_key(|effort| effort.threads);
        efforts.get(efforts.len() / 2).copied()
    }

    /// The fastest run, the median and the slowest.
    pub fn range(&self) -> [f64; 3] {
        let times = || self.seconds().into_iter();
        [times().fold(f64::MAX, f64::min), self.median(), times().fold(0.0, f64::max)]
    }

    /// The median of each run's time over that of the run which it took turns with.
    pub fn over(&self, other: &Self) -> f64 {
        median(self.seconds().iter().zip(other.seconds()).map(|(a, b)| a / b).collect())
    }
}
