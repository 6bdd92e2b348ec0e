//! `tromino bench`

mod machine;
mod sweep;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tromino::Format;

use super::args::Global;
use super::console;
use machine::Machine;
use sweep::Measurement;

const EXAMPLES: &str = "\
Boards go through the buffered writer and are dropped, so no file is made. Spread is the slowest
run less the fastest, over the median.

Examples:
  tromino bench
  tromino bench -k 10 --format text,npy --runs 3 --json";

/// Measure how fast this machine makes boards
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Bench {
    /// The sizes to measure, up to 16
    #[arg(short, value_name = "K,...", value_delimiter = ',', default_value = "10,12,14",
          value_parser = clap::value_parser!(u32).range(..=16))]
    k: Vec<u32>,
    /// The formats to measure
    #[arg(
        long,
        value_name = "FORMAT,...",
        value_delimiter = ',',
        default_value = "text,npy,tiles"
    )]
    format: Vec<Format>,
    /// Timed runs of each, after one to warm up
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self, global: &Global) -> Result<()> {
        let machine = Machine::this();
        let measurements =
            sweep::sweep(&self.k, &self.format, global.options().threads(), self.runs);
        if self.json {
            let results: Vec<_> =
                measurements.map(|found| found.map(to_json)).collect::<Result<_>>()?;
            let Machine { cpu, cores, os, arch } = machine;
            let machine = json!({ "cpu": cpu, "cores": cores, "os": os, "arch": arch });
            let version = env!("CARGO_PKG_VERSION");
            let report = json!({
                "version": version, "machine": machine, "runs": self.runs, "results": results,
            });
            return console::print(format!("{report:#}\n"));
        }
        console::print(format!(
            "{machine}\n\n k  format  threads   median ms  Mcells/s    GB/s  spread\n"
        ))?;
        for measurement in measurements {
            console::print(to_line(&measurement?))?;
        }
        Ok(())
    }
}

fn to_json(measurement: Measurement) -> serde_json::Value {
    let Measurement { k, format, threads, bytes, seconds, spread } = measurement;
    json!({
        "k": k,
        "format": format.to_string(),
        "threads": threads,
        "bytes": bytes,
        "seconds": seconds,
        "cells_per_second": measurement.cells_per_second(),
        "bytes_per_second": measurement.bytes_per_second(),
        "spread": spread,
    })
}

fn to_line(measurement: &Measurement) -> String {
    let Measurement { k, format, threads, seconds, spread, .. } = measurement;
    format!(
        "{k:>2}  {format:<6}  {threads:>7}  {:>10.2}  {:>8.0}  {:>6.2}  {:>5.0}%\n",
        seconds * 1e3,
        measurement.cells_per_second() / 1e6,
        measurement.bytes_per_second() / 1e9,
        spread * 100.0
    )
}
