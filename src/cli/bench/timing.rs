//! Timing work in a way that one stalled run cannot upset.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cli::os;

/// Work that is shorter than this is repeated within each run.
const LEAST_RUN: Duration = Duration::from_millis(50);

/// What doing some work once took.
#[derive(Clone, Copy)]
pub struct Lap {
    pub seconds: f64,
    /// On all threads together, where the system tells.
    pub cpu_seconds: Option<f64>,
}

impl Lap {
    pub fn of<E>(work: impl FnOnce() -> Result<(), E>) -> Result<Self, E> {
        let cpu_start = os::own_cpu_seconds();
        let start = Instant::now();
        work()?;
        let seconds = start.elapsed().as_secs_f64();
        let cpu_seconds = os::own_cpu_seconds().zip(cpu_start).map(|(end, start)| end - start);
        Ok(Self { seconds, cpu_seconds })
    }
}

/// Does some work once. It times itself, so that it can leave out what it must do before and after.
pub type Task<'a> = Box<dyn FnMut() -> Result<Lap> + 'a>;

/// Some runs, of which there is at least one.
#[derive(Clone, Default)]
pub struct Timing(pub Vec<Lap>);

impl Timing {
    /// The tasks take turns, so that a busy moment costs each of them one run, and none of them all.
    /// The first round only warms up.
    pub fn in_turn(tasks: &mut [Task<'_>], runs: u16) -> Result<Vec<Self>> {
        let mut timings = vec![Self::default(); tasks.len()];
        for round in 0..=usize::from(runs) {
            for turn in 0..tasks.len() {
                // No task always follows the same other one, whose pages may still be on their way out.
                let task = if round % 2 == 0 { turn } else { tasks.len() - 1 - turn };
                let run = Self::one_run(&mut tasks[task])?;
                timings[task].0.extend((round > 0).then_some(run));
            }
        }
        Ok(timings)
    }

    fn one_run(task: &mut Task<'_>) -> Result<Lap> {
        let start = Instant::now();
        let mut repeats = Self(vec![task()?]);
        while start.elapsed() < LEAST_RUN {
            repeats.0.push(task()?);
        }
        Ok(Lap { seconds: repeats.median(), cpu_seconds: repeats.cpu_seconds() })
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

/// Of an even number, the lower of the middle two, since a stall only ever adds time.
fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2]
}

/// The median distance of the runs from their median, as a share of that. Here it is the higher of
/// the middle two, or any two runs would seem to agree.
pub fn spread(seconds: &[f64]) -> f64 {
    let middle = median(seconds.to_vec());
    let mut distances: Vec<_> = seconds.iter().map(|run| (run - middle).abs()).collect();
    distances.sort_by(f64::total_cmp);
    distances[distances.len() / 2] / middle
}

/// About how far the median may be off by chance, as a share of it: two standard errors.
pub fn uncertainty(seconds: &[f64]) -> f64 {
    // For normal noise, σ is 1.48 spreads, and the standard error of a median is 1.25 σ / √n.
    2.0 * 1.25 * 1.48 * spread(seconds) / (seconds.len() as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stalled_run_does_not_move_the_spread() {
        for slowest in [1.04, 2.0, 500.0] {
            assert!((spread(&[0.98, 1.0, slowest, 0.99, 1.02]) - 0.02).abs() < 1e-9);
        }
        assert_eq!([spread(&[1.0, 1.0, 1.0, 500.0]), spread(&[1.0, 1.25])], [0.0, 0.25]);
    }
}
