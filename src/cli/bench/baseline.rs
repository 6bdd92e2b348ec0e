//! Comparing with the JSON of an earlier run.

use std::fmt;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;

use super::machine;
use super::measurement::Measurement;
use super::timing::uncertainty;
use crate::cli::console;

pub struct Baseline(Value);

pub struct Change {
    /// The time now over the time then.
    pub ratio: f64,
    /// How far that may be off by chance, as a share of it.
    noise: f64,
}

impl Change {
    pub fn is_within_spread(&self) -> bool {
        self.ratio.max(1.0 / self.ratio) <= 1.0 + self.noise
    }

    pub fn is_slower_by(&self, percent: f64) -> bool {
        self.ratio / (1.0 + self.noise) > 1.0 + percent / 100.0
    }
}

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
    pub fn warn_if_unlike(&self, this: &Value) {
        if let [Some(then), Some(now)] = [&self.0["machine"], this].map(machine::processor)
            && then != now
        {
            console::warning(format_args!("the baseline is from {then}, and this is {now}"));
        }
    }

    /// `None` if either run has no time for this work.
    pub fn change_in(&self, row: &Measurement) -> Option<Change> {
        let names = row.experiment.names();
        // Version 1.1 had one program, and recorded neither its command nor our threads.
        let is_same_program = |then: &Value| {
            row.name == "tromino"
                || then["command"].is_null()
                || then["command"].as_str() == row.command.as_deref()
        };
        let is_same = |then: &&Value| {
            then["k"] == row.k
                && then[names.name_key] == row.name
                && row.format.is_none_or(|format| then["format"] == format.to_string())
                && then["variant"].as_u64().unwrap_or(0) == row.variant
                // Before version 2.0, files had only the one writer.
                && row.writer.is_none_or(|writer| {
                    then["writer"].as_str().unwrap_or("auto") == writer.to_string()
                })
                && if row.command.is_some() {
                    is_same_program(then)
                } else {
                    row.threads.is_some_and(|threads| then["threads"] == threads)
                }
        };
        let then = self.0[names.key].as_array()?.iter().find(is_same)?;
        let before = then["seconds"].as_f64().filter(|&seconds| seconds > 0.0)?;
        let now = row.timing()?;
        // The spread that a release stored may be of another measure, so the runs are used.
        let runs = then["run_seconds"].as_array().into_iter().flatten().filter_map(Value::as_f64);
        let runs: Vec<_> = runs.filter(|&seconds| seconds > 0.0).collect();
        let noise_then = if runs.is_empty() { 0.0 } else { uncertainty(&runs) };
        Some(Change {
            ratio: now.median() / before,
            noise: noise_then.hypot(uncertainty(&now.seconds())),
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meaning = match self.ratio {
            _ if self.is_within_spread() => "within the spread",
            1.0.. => "slower",
            _ => "faster",
        };
        write!(f, "{:+.0}%, {meaning}", (self.ratio - 1.0) * 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_beyond_the_noise_is_a_change() {
        let change = |ratio| Change { ratio, noise: 0.05 };
        assert_eq!(change(0.96).to_string(), "-4%, within the spread");
        assert_eq!(change(1.06).to_string(), "+6%, slower");
        assert_eq!([1.15, 1.16].map(|ratio| change(ratio).is_slower_by(10.0)), [false, true]);
    }
}
