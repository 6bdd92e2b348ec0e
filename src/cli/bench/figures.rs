//! The figures of a row, in the units that people read.

use super::measurement::{Experiment, Measurement};

/// `None` where the row has no such figure.
pub type Figure = fn(&Measurement) -> Option<f64>;

pub fn cells(row: &Measurement) -> f64 {
    (1u64 << (2 * row.k)) as f64
}

pub fn milliseconds(row: &Measurement) -> Option<f64> {
    Some(row.median()? * 1e3)
}

pub fn spread_percent(row: &Measurement) -> Option<f64> {
    Some(row.spread()? * 100.0)
}

/// In a second.
pub fn megacells(row: &Measurement) -> Option<f64> {
    Some(cells(row) / row.median()? / 1e6)
}

/// In a second.
pub fn gigabytes(row: &Measurement) -> Option<f64> {
    Some(row.bytes as f64 / row.median()? / 1e9)
}

pub fn peak_mebibytes(row: &Measurement) -> Option<f64> {
    Some(row.peak_bytes? as f64 / f64::from(1 << 20))
}

/// Over one thread, or over the recursion.
pub fn speed_up(row: &Measurement) -> Option<f64> {
    let has_one = !matches!(row.experiment, Experiment::Against | Experiment::Files);
    row.ratio().filter(|_| has_one).map(f64::recip)
}

pub fn efficiency_percent(row: &Measurement) -> Option<f64> {
    let threads = row.threads.filter(|_| row.experiment == Experiment::Scaling)?;
    Some(100.0 * speed_up(row)? / threads as f64)
}
