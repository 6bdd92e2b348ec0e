//! Comparing with the JSON of an earlier run.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};

use super::machine;
use super::measurement::{Experiment, Measurement};
use super::statistics::{Change, median};
use crate::cli::console;

/// The keys that say what a row measured.
const IDENTITY: [&str; 9] =
    ["k", "format", "variant", "method", "program", "command", "until", "writer", "threads"];

pub struct Baseline(Value);

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        // A shell on Windows may have saved it as UTF-16.
        let parsed = console::read(path, |input| {
            Ok(serde_json::from_reader(std::io::BufReader::new(
                encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(input),
            )))
        })?;
        let name = console::input_name(path);
        let report: Value =
            parsed.map_err(|error| anyhow!("{name} is not what `bench --json` writes: {error}"))?;
        if !report["results"].is_array() {
            bail!("{name} is not what `bench --json` writes: it has no results");
        }
        Ok(Self(report))
    }

    /// Figures from another processor, or from more or fewer cores, say little about a change.
    pub fn difference_from(&self, this: &Value) -> Option<String> {
        let [then, now] = [&self.0["machine"], this].map(machine::processor);
        let (then, now) = then.zip(now).filter(|(then, now)| then != now)?;
        Some(format!("the baseline is from {then}, and this is {now}"))
    }

    /// Whether it has a time for this work.
    pub fn has(&self, row: &Measurement) -> bool {
        self.row_like(row).is_some()
    }

    /// `None` if either run has no time for this work.
    pub fn change_in(&self, row: &Measurement) -> Option<Change> {
        let ((then, mut before), now) = self.row_like(row).zip(row.timing())?;
        // The spread that a release stored may be of another measure, so the runs are used.
        let runs: Vec<_> = match then["run_seconds"].as_array() {
            Some(runs) => runs.iter().filter_map(Value::as_f64).filter(|&it| it > 0.0).collect(),
            // The first versions kept only the median.
            None => {
                vec![before; self.0["runs"].as_u64().unwrap_or(1).min(u16::MAX.into()) as usize]
            }
        };
        // Of an even number of runs, 2.0 stored the lower middle one.
        if runs.contains(&before) && runs.len().is_multiple_of(2) {
            before = median(runs.clone());
        }
        let speeds = then["machine_speed"].as_f64().filter(|&it| it > 0.0).zip(now.machine_speed());
        let machine = speeds.map_or(1.0, |(then, now)| then / now);
        Some(Change::new(now.median() / before, machine, [&now.seconds(), &runs]))
    }

    /// Its rows that are none of `measured`, each as the keys that say what it is.
    pub fn rows_beyond(&self, measured: &[Measurement]) -> Vec<Value> {
        let mut rows = Vec::new();
        for experiment in Experiment::ALL {
            let is_measured = |then: &&Value| {
                measured.iter().any(|row| row.experiment == experiment && is_same(then, row))
            };
            for then in self.rows_of(experiment).filter(|then| !is_measured(then)) {
                let mut row = json!({ "experiment": experiment.names().key });
                for key in IDENTITY.into_iter().filter(|&key| !then[key].is_null()) {
                    row[key] = then[key].clone();
                }
                rows.push(row);
            }
        }
        rows
    }

    fn rows_of(&self, experiment: Experiment) -> impl Iterator<Item = &Value> {
        self.0[experiment.names().key].as_array().into_iter().flatten()
    }

    /// With its time.
    fn row_like(&self, row: &Measurement) -> Option<(&Value, f64)> {
        let then = self.rows_of(row.experiment).find(|then| is_same(then, row))?;
        Some((then, then["seconds"].as_f64().filter(|&seconds| seconds > 0.0)?))
    }
}

/// One of [`Baseline::rows_beyond`], for a person.
pub fn name_of(row: &Value) -> String {
    let word = |key: &str| match (key, &row[key]) {
        (_, Value::Null) => None,
        ("program", _) if !row["command"].is_null() => None,
        (_, Value::String(text)) => Some(crate::cli::text::printable(text)),
        (_, number) => Some(format!("{key}={number}")),
    };
    Vec::from_iter(IDENTITY.into_iter().filter_map(word)).join(" ")
}

fn is_same(then: &Value, row: &Measurement) -> bool {
    // Version 1.1 had one program, and recorded neither its command nor our threads.
    let is_same_program = row.name == "tromino"
        || then["command"].is_null()
        || then["command"].as_str() == row.command.as_deref();
    // Before version 2.0, files had only the one writer.
    let writer = then["writer"].as_str().unwrap_or("auto");
    then["k"] == row.k
        && then[row.experiment.names().name_key] == row.name
        && row.format.is_none_or(|format| then["format"] == format.to_string())
        && then["variant"].as_u64().unwrap_or(0) == row.variant
        && row.writer.is_none_or(|own| writer == own.to_string())
        && if row.command.is_some() {
            is_same_program
        } else {
            row.threads.is_some_and(|threads| then["threads"] == threads)
        }
}
