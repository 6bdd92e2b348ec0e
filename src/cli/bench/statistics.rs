//! Telling a change from noise. Changes are compared as logarithms, so 2 and 1/2 are as large.

use std::fmt;

use libm::log;

/// Fewer runs show no noise once a stalled one is set aside.
pub const LEAST_RUNS: usize = 3;
/// How far a machine's speed may drift between two processes, beyond what was measured of it.
const DRIFT: f64 = 0.11;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

/// The median distance of the runs from their median, as a share of that.
pub fn spread(seconds: &[f64]) -> f64 {
    let middle = median(seconds.to_vec());
    median(seconds.iter().map(|run| (run - middle).abs()).collect()) / middle
}

/// A row beside the same row of a baseline.
pub struct Change {
    /// The time now over the time then.
    pub ratio: f64,
    /// The same for a fixed loop, which shows what the machine itself did.
    machine: f64,
    /// `None` if either side has too few runs.
    noise: Option<Noise>,
}

#[derive(Clone, Copy)]
struct Noise {
    /// The standard error of the ratio's logarithm.
    error: f64,
    /// What chance and drift explain, 19 times in 20.
    bound: f64,
}

impl Change {
    /// `runs` are those of both sides.
    pub fn new(ratio: f64, machine: f64, runs: [&[f64]; 2]) -> Self {
        let has_enough = runs.iter().all(|side| side.len() >= LEAST_RUNS);
        Self { ratio, machine, noise: has_enough.then(|| Noise::of(runs)) }
    }

    /// The part of the change that the machine cannot explain. Work that waits for a disk may follow
    /// the machine's speed only in part, or not at all.
    fn own_part(&self) -> f64 {
        log(self.ratio / self.ratio.clamp(self.machine.min(1.0), self.machine.max(1.0)))
    }

    /// `None` if there is no verdict.
    pub fn is_within_noise(&self) -> Option<bool> {
        Some(self.own_part().abs() <= self.noise?.bound)
    }

    /// It must be a real change, and pass the user's limit by a standard error.
    pub fn is_slower_by(&self, percent: f64) -> bool {
        let least = |noise: Noise| noise.bound.max(log(1.0 + percent / 100.0) + noise.error);
        self.noise.is_some_and(|noise| self.own_part() > least(noise))
    }
}

impl Noise {
    /// Student's test, on both sides' runs but for the slowest fifth, which may have stalled.
    fn of(sides: [&[f64]; 2]) -> Self {
        // For normal noise, the quickest four fifths vary by 0.76 of what all do, and a median of
        // a few runs is 1.2 times as uncertain as their mean.
        const WIDENING: f64 = 1.2 / 0.76;

        let (mut squares, mut freedom, mut weight) = (0.0, 0.0, 0.0);
        for runs in sides {
            let mut kept: Vec<_> = runs.iter().map(|&seconds| log(seconds)).collect();
            kept.sort_by(f64::total_cmp);
            kept.truncate(runs.len() - runs.len().div_ceil(5));
            let mean = kept.iter().sum::<f64>() / kept.len() as f64;
            squares += kept.iter().map(|run| (run - mean) * (run - mean)).sum::<f64>();
            freedom += (kept.len() - 1) as f64;
            weight += 1.0 / runs.len() as f64;
        }
        let error = WIDENING * (squares / freedom * weight).sqrt();
        // Within 2% of the t that leaves 5% in its two tails.
        let t = 1.96 + (2.4 + 4.5 / freedom) / freedom;
        Self { error, bound: libm::hypot(t * error, DRIFT) }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meaning = match self.is_within_noise() {
            None => "too few runs for a verdict",
            Some(true) if log(self.machine).abs() > DRIFT => {
                "within the spread, as the machine's speed changed"
            }
            Some(true) => "within the spread",
            Some(false) if self.ratio > 1.0 => "slower",
            Some(false) => "faster",
        };
        write!(f, "{:+.0}%, {meaning}", (self.ratio - 1.0) * 100.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::RngExt;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;

    const PAIRS: usize = 4000;

    /// Two processes, of which the second is `slowdown` times as slow.
    #[derive(Clone, Copy)]
    struct Pair {
        runs: usize,
        slowdown: f64,
        /// The standard deviations between runs, and between processes.
        noise: f64,
        drift: f64,
        /// On each side, what its first run is multiplied by.
        stalls: [f64; 2],
    }

    const USUAL: Pair = Pair { runs: 5, slowdown: 1.0, noise: 0.05, drift: 0.0, stalls: [1.0; 2] };

    impl Pair {
        /// The share of such pairs for which `holds` does.
        fn rate(self, holds: impl Fn(&Change) -> bool) -> f64 {
            let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
            let mut normal = || (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0;
            let mut process = |time: f64, stall: f64| {
                let time = time * (self.drift * normal()).exp();
                let mut runs =
                    Vec::from_iter((0..self.runs).map(|_| time * (self.noise * normal()).exp()));
                runs[0] *= stall;
                runs
            };
            let changes = (0..PAIRS).map(|_| {
                let (then, now) =
                    (process(1.0, self.stalls[0]), process(self.slowdown, self.stalls[1]));
                Change::new(median(now.clone()) / median(then.clone()), 1.0, [&now, &then])
            });
            changes.filter(holds).count() as f64 / PAIRS as f64
        }
    }

    fn is_called_a_change(change: &Change) -> bool {
        change.is_within_noise() == Some(false)
    }

    #[test]
    fn unchanged_code_is_called_changed_at_most_once_in_twenty() {
        for runs in [1, 2, 3, 4, 5, 6, 10, 30] {
            for (noise, drift) in [(0.01, 0.035), (0.05, 0.03), (0.15, 0.0), (0.5, 0.0)] {
                let rate = Pair { runs, noise, drift, ..USUAL }.rate(is_called_a_change);
                assert!(rate <= 0.05, "{rate} with {runs} runs and noise of {noise}");
            }
        }
    }

    #[test]
    fn a_change_under_five_percent_is_never_called_one() {
        for ratio in [0.95, 1.05] {
            assert_eq!(Change::new(ratio, 1.0, [&[1.0; 99]; 2]).is_within_noise(), Some(true));
        }
    }

    #[test]
    fn a_slower_machine_explains_as_much_as_it_slowed_and_no_more() {
        let change = |ratio| Change::new(ratio, 1.7, [&[1.0; 5]; 2]).is_within_noise();
        assert_eq!(
            [0.8, 1.0, 1.4, 1.7, 2.2].map(change),
            [false, true, true, true, false].map(Some)
        );
    }

    #[test]
    fn the_gate_catches_a_slowdown_of_thirty_percent_nine_times_in_ten_in_spite_of_a_stall() {
        for stalls in [[1.0, 1.0], [11.0, 1.0], [1.0, 11.0], [1.4, 1.0]] {
            let rate = Pair { slowdown: 1.3, stalls, ..USUAL }.rate(|it| it.is_slower_by(10.0));
            assert!(rate >= 0.9, "{rate} with {stalls:?}");
        }
    }

    #[test]
    fn a_median_lies_between_the_middle_runs_and_one_stall_does_not_move_the_spread() {
        assert_eq!([median(vec![3.0, 1.0]), spread(&[3.0, 1.0])], [2.0, 0.5]);
        for slowest in [1.04, 2.0, 500.0] {
            assert!((spread(&[0.98, 1.0, slowest, 0.99, 1.02]) - 0.02).abs() < 1e-9);
        }
    }
}
