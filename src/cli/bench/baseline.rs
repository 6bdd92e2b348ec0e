//! Comparing with the JSON of an earlier run.

use std::fmt;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;

use super::measurement::Measurement;
use crate::cli::console;

pub struct Baseline(Value);

pub struct Change {
    /// The time now over the time then.
    pub ratio: f64,
    pub is_within_spread: bool,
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
                && if row.command.is_some() {
                    is_same_program(then)
                } else {
                    row.threads.is_some_and(|threads| then["threads"] == threads)
                }
        };
        let then = self.0[names.key].as_array()?.iter().find(is_same)?;
        let before = then["seconds"].as_f64().filter(|&seconds| seconds > 0.0)?;
        let now = row.timing.as_ref().ok()?;
        let noise = (before * then["spread"].as_f64()?).max(now.median() * now.spread());
        Some(Change {
            ratio: now.median() / before,
            is_within_spread: (now.median() - before).abs() <= noise,
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meaning = match self.ratio {
            _ if self.is_within_spread => "within the spread",
            1.0.. => "slower",
            _ => "faster",
        };
        write!(f, "{:+.0}%, {meaning}", (self.ratio - 1.0) * 100.0)
    }
}
