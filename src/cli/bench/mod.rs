//! `tromino bench`

mod against;
mod chart;
mod formats;
mod machine;
mod measurement;
mod methods;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::json;
use tempfile::TempDir;
use tromino::judge::Dialect;
use tromino::{Format, Options};

use super::args::Global;
use super::values::{self, named};
use super::{ANSWER_IS_NO, console, signals};
use against::{Contest, Program};
use machine::Machine;
use measurement::{Measurement, TABLE_HEADING};

const EXAMPLES: &str = "\
By default boards go through the buffered writer and are dropped, so no file is made. Spread is the
slowest run less the fastest, over the median.

Examples:
  tromino bench
  tromino bench -k 10 --format text,npy --runs 3 --json
  tromino bench -k 6,8,10 --methods --chart methods.svg
  tromino bench -k 4,8 --against 'tromino judge textbook -j 1'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Bench {
    /// The sizes to measure, up to 16 [default: 10,12,14; with --methods or --against, 8,10,12]
    #[arg(short, value_name = "K,...", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u32).range(..=16))]
    k: Vec<u32>,
    /// The formats to measure
    #[arg(
        long,
        value_name = "FORMAT,...",
        value_delimiter = ',',
        default_value = "text,npy,tiles"
    )]
    #[arg(value_parser = named!(Format))]
    format: Vec<Format>,
    /// In place of formats: recursion, a work stack, templates and threads, each into memory
    #[arg(long)]
    methods: bool,
    /// In place of formats: time this solver beside ours; it reads stdin, and runs without a shell
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// The input that the solver gets, and the answer that it owes [default: textbook]
    #[arg(long, requires = "against")]
    #[arg(value_parser = values::dialects(), hide_possible_values = true)]
    dialect: Option<Dialect>,
    /// The longest that one run of the solver may take [default: 60]
    #[arg(long, value_name = "SECONDS", requires = "against", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Also measure files in this folder, to the cache and to the disk; none is left
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Plot the results against size
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Timed runs of each, after one to warm up
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .trim_end_matches('s')
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("a time-out is a number of seconds above 0, such as 2.5")
}

impl Bench {
    pub fn run(mut self, global: &Global) -> Result<ExitCode> {
        if self.k.is_empty() {
            self.k = if self.measures_formats() { vec![10, 12, 14] } else { vec![8, 10, 12] };
        }
        self.check_usage()?;
        let machine = Machine::this();
        let mut all: Vec<Measurement> = Vec::new();
        let mut report = |measurement: Measurement| {
            if !self.json {
                if all.is_empty() {
                    console::print(format!("{machine}\n"))?;
                }
                if all.last().is_none_or(|last| last.experiment != measurement.experiment) {
                    console::print(format!(
                        "\n{}\n{TABLE_HEADING}",
                        measurement.experiment.names().title
                    ))?;
                }
                console::print(measurement.to_line())?;
            }
            all.push(measurement);
            Ok(())
        };
        signals::with_cancel_flag(|cancel| self.measure(global, cancel, &mut report))?;

        if self.json {
            console::print(format!("{:#}\n", self.to_json(machine, &all)))?;
        }
        if let Some(path) = &self.chart {
            tromino::write_file(path, chart::draw(&all), &global.options())?;
        }
        let are_all_timed = all.iter().all(|measurement| measurement.timing.is_ok());
        Ok(if are_all_timed { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
    }

    fn measures_formats(&self) -> bool {
        !self.methods && self.against.is_none()
    }

    fn check_usage(&self) -> Result<()> {
        if self.methods && self.k.iter().any(|&k| k > methods::MAX_K) {
            bail!("--methods keeps two whole boards in memory, so k goes up to {}", methods::MAX_K);
        }
        if let Some(chart) = &self.chart {
            if !chart.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
                bail!("cannot draw into {}: the name must end in .svg", chart.display());
            }
            if chart
                .parent()
                .is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
            {
                bail!("cannot write {}: its folder must exist", chart.display());
            }
        }
        Ok(())
    }

    fn measure(
        &self,
        global: &Global,
        cancel: Arc<AtomicBool>,
        report: &mut impl FnMut(Measurement) -> Result<()>,
    ) -> Result<()> {
        let options = global.options().with_cancel_flag(Arc::clone(&cancel));
        let theirs = self.against.as_deref().map(Program::theirs).transpose()?;
        let scratch = self.dir.as_deref().map(scratch_in).transpose()?;
        let boards =
            || self.k.iter().flat_map(|&k| self.format.iter().map(move |&format| (k, format)));
        if self.measures_formats() {
            for (k, format) in boards() {
                for threads in formats::thread_counts(options.threads()) {
                    report(formats::stream(
                        k,
                        format,
                        &options.clone().with_threads(threads),
                        self.runs,
                    )?)?;
                }
            }
        }
        if self.methods {
            for &k in &self.k {
                methods::measure(k, &options, self.runs, &mut *report)?;
            }
        }
        if let Some(theirs) = theirs {
            self.contest(&theirs, &options, &cancel, report)?;
        }
        if let Some(scratch) = scratch {
            for (k, format) in boards() {
                for sync in [false, true] {
                    report(formats::file(k, format, scratch.path(), sync, &options, self.runs)?)?;
                }
            }
        }
        Ok(())
    }

    fn contest(
        &self,
        theirs: &Program,
        options: &Options,
        cancel: &AtomicBool,
        report: &mut impl FnMut(Measurement) -> Result<()>,
    ) -> Result<()> {
        let dialect = &self.dialect.clone().map_or_else(|| "textbook".parse(), Ok)?;
        let folder = &self.dir.clone().unwrap_or_else(std::env::temp_dir);
        let timeout = self.timeout.unwrap_or(Duration::from_secs(60));
        let contest = Contest { dialect, folder, timeout, runs: self.runs, options, cancel };
        let ours = Program::ours(dialect, options)?;
        for &k in &self.k {
            report(contest.measure(theirs, k)?)?;
            report(Contest { timeout: Duration::MAX, ..contest }.measure(&ours, k)?)?;
        }
        Ok(())
    }

    fn to_json(&self, machine: Machine, all: &[Measurement]) -> serde_json::Value {
        let Machine { cpu, cores, os, arch } = machine;
        let machine = json!({ "cpu": cpu, "cores": cores, "os": os, "arch": arch });
        let version = env!("CARGO_PKG_VERSION");
        let mut report =
            json!({ "version": version, "machine": machine, "runs": self.runs, "results": [] });
        for group in all.chunk_by(|a, b| a.experiment == b.experiment) {
            report[group[0].experiment.names().key] =
                group.iter().map(Measurement::to_json).collect();
        }
        report
    }
}

fn scratch_in(folder: &Path) -> Result<TempDir> {
    TempDir::with_prefix_in(".tromino-bench-", folder)
        .map_err(|error| anyhow!("cannot write in {}: {}", folder.display(), error.kind()))
}
