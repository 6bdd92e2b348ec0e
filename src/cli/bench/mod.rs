//! `tromino bench`

mod against;
mod baseline;
mod chart;
mod data;
mod figures;
mod formats;
mod machine;
mod measurement;
mod methods;
mod report;
mod statistics;
mod table;
mod timing;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use indicatif::DecimalBytes;
use serde_json::{Value, json};
use tempfile::TempDir;
use tromino::Format;

use super::args::Global;
use super::runner::{Convention, Program, Runner};
use super::values::{self, named};
use super::{ANSWER_IS_NO, console, signals, text};
use against::Contest;
use baseline::Baseline;
use formats::Subject;
use measurement::{Experiment, Group};
use report::Report;

const MAX_K: u32 = 16;
/// How often rows that look slower are measured again before they are believed.
const SECOND_CHANCES: usize = 3;

const EXAMPLES: &str = "\
By default boards go through the buffered writer and are dropped, so no file is made. Spread is the
median distance of the runs from their median, as a share of that. Every ratio is one of times, so
under 1 is quicker.

Examples:
  tromino bench
  tromino bench -k 10 --format text,npy --runs 3 --json > before.json
  tromino bench -k 10 --format text,npy --runs 3 --baseline before.json
  tromino bench -k 10 --dir . --runs 3
  tromino bench -k 4-10 --methods --chart methods.svg
  tromino bench -k 11 --scaling --runs 1 --csv
  tromino bench -k 4,8 --detect --against 'tromino judge chessboard -j 1'";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Bench {
    /// The sizes to measure, up to 16, such as 4-10 or 8,12
    ///
    /// The default is 10,12,14; with --dir, 10,12; with --methods or --against, 8,10,12; with
    /// --scaling, 14.
    #[arg(short, value_name = "K,...", value_delimiter = ',', value_parser = values::k_range)]
    k: Vec<RangeInclusive<u32>>,
    /// The formats to measure
    ///
    /// The default is text,npy,tiles, and for files text. --scaling takes the first.
    #[arg(long, value_name = "FORMAT,...", value_delimiter = ',', value_parser = named!(Format))]
    format: Vec<Format>,
    /// Measure this other tiling
    #[arg(long, value_name = "V", default_value = "0", value_parser = values::variant)]
    #[arg(hide_short_help = true)]
    variant: u64,
    /// Compare recursion, a work stack, templates and threads, each writing into memory
    #[arg(long)]
    methods: bool,
    /// Time one size on 1, 2, 3, ... threads
    #[arg(long)]
    scaling: bool,
    /// Time this solver beside ours; repeat the flag for more
    #[arg(long, value_name = "COMMAND")]
    against: Vec<String>,
    /// Find each solver's own convention, print it as flags, and run the solver under those
    #[arg(long, requires = "against")]
    detect: bool,
    /// The longest that one run of a solver may take [default: 60]
    #[arg(long, value_name = "SECONDS", requires = "against", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// Run the solvers in the current folder itself, and not in a copy
    #[arg(long, requires = "against", conflicts_with = "files", hide_short_help = true)]
    in_place: bool,
    /// Also compare the writers with plain writes in this folder
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Plot the results, with a panel for each experiment
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Compare with what an earlier --json printed
    #[arg(long, value_name = "FILE.json")]
    baseline: Option<PathBuf>,
    /// Exit with 1 if a row is slower than the baseline by more than this, beyond the noise
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = values::percent)]
    fail_if_slower: Option<f64>,
    /// How many timed runs follow the one that warms up
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print all the tables as one, in CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    convention: Convention,
}

impl Bench {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        let ks = self.ks()?;
        self.check_chart()?;
        self.convention.check()?;
        if self.against.is_empty() && !self.convention.is_default() {
            bail!("{} describes a solver: name one with --against", self.convention.flags());
        }
        if self.variant != 0 && (self.methods || !self.against.is_empty()) {
            bail!("--methods and --against compare ways to the default tiling: drop --variant");
        }
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let machine = machine::this(self.dir.as_deref());
        let head = self.json_head(&machine, SystemTime::now());
        let (title, is_quiet) = (machine::title(&machine), global.quiet);
        let mut report = Report { rows: Vec::new(), flags: &self, title, baseline, is_quiet };
        if let Some(difference) =
            report.baseline.as_ref().and_then(|it| it.difference_from(&machine))
        {
            report.warn(difference);
        }
        signals::with_cancel_flag(|cancel| {
            // The rows so far are worth having after a signal or an error too.
            self.measure(&ks, global, cancel, &mut report).and(report.finish(head))
        })?;
        if let Some(path) = &self.chart {
            let chart = chart::draw(&report.rows, &report.title, self.runs);
            tromino::write_file(path, chart, &global.options())?;
        }
        Ok(if report.conclude()? { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
    }

    fn measures_formats(&self) -> bool {
        !self.methods && !self.scaling && self.against.is_empty()
    }

    fn ks(&self) -> Result<Vec<u32>> {
        if self.k.iter().any(|ks| *ks.end() > MAX_K) {
            bail!("bench measures k up to {MAX_K}");
        }
        let ks = each_once(self.k.iter().cloned().flatten());
        if self.methods && ks.iter().any(|&k| k > methods::MAX_K) {
            bail!("--methods keeps two whole boards in memory, so k goes up to {}", methods::MAX_K);
        } else if self.scaling && ks.len() > 1 {
            bail!("--scaling measures one size: name one k");
        }
        Ok(if !ks.is_empty() {
            ks
        } else if self.scaling {
            vec![14]
        } else if self.dir.is_some() {
            vec![10, 12]
        } else if self.measures_formats() {
            vec![10, 12, 14]
        } else {
            vec![8, 10, 12]
        })
    }

    fn check_chart(&self) -> Result<()> {
        let Some(chart) = &self.chart else { return Ok(()) };
        if let Some(baseline) = &self.baseline {
            console::check_not_input(baseline, chart)?;
        }
        if !chart.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            bail!("cannot draw into {}: the name must end in .svg", chart.display());
        }
        if chart.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            bail!("cannot write {}: its folder must exist", chart.display());
        }
        Ok(())
    }

    fn measure(
        &self,
        ks: &[u32],
        global: &Global,
        cancel: Arc<AtomicBool>,
        report: &mut Report<'_>,
    ) -> Result<()> {
        let options = global.options().with_cancel_flag(Arc::clone(&cancel));
        let on = |threads| options.clone().with_threads(threads);
        let theirs: Vec<_> = self
            .against
            .iter()
            .map(|line| Program::parse(line, self.in_place))
            .collect::<Result<_>>()?;
        let scratch = self.dir.as_deref().map(scratch_in).transpose()?;
        let subjects = self.subjects(ks, &[Format::Text, Format::Npy, Format::Tiles])?;
        let files = self.subjects(ks, &[Format::Text])?;
        if let Some(folder) = self.dir.as_deref().filter(|_| !global.quiet) {
            // Until the cache and until the disk, each with a round to warm up.
            let rounds = 2 * (u64::from(self.runs) + 1);
            let bytes = files.iter().map(Subject::bytes_per_round).sum::<u64>() * rounds;
            console::note(format_args!(
                "This writes about {} in {} as one file at a time, and leaves nothing there.",
                DecimalBytes(bytes),
                console::input_name(folder)
            ));
        }
        for size in subjects.chunk_by(|a, b| a.k() == b.k()).filter(|_| self.measures_formats()) {
            let mut group = Group::default();
            for subject in size {
                for threads in formats::thread_counts(options.threads()) {
                    subject.add_stream(&mut group, Experiment::Formats, on(threads));
                }
            }
            self.time(group, report)?;
        }
        if self.methods {
            ks.iter().try_for_each(|&k| self.time(methods::group(k, &options)?, report))?;
        }
        if self.scaling {
            let mut group = Group::default();
            for threads in 1..=options.threads() {
                subjects[0].add_stream(&mut group, Experiment::Scaling, on(threads));
            }
            self.time(group, report)?;
        }
        if !theirs.is_empty() {
            let runner = Runner {
                convention: &self.convention,
                folder: &self.dir.clone().unwrap_or_else(std::env::temp_dir),
                timeout: self.timeout.unwrap_or(Duration::from_secs(60)),
                is_exact: false,
                options: &options,
                cancel: &cancel,
            };
            let contest = Contest::new(runner, theirs, self.detect, ks, self.runs)?;
            for &k in ks {
                contest
                    .measure(k, !global.quiet)?
                    .into_iter()
                    .try_for_each(|row| report.add(row))?;
            }
        }
        if let Some(path) = scratch.as_ref().map(|scratch| scratch.path().join("board")) {
            for sync in [false, true] {
                for subject in &files {
                    self.time(subject.files(&path, sync, &options, &cancel), report)?;
                }
            }
        }
        Ok(())
    }

    fn subjects(&self, ks: &[u32], default_formats: &[Format]) -> Result<Vec<Subject>> {
        let formats = if self.format.is_empty() { default_formats } else { &self.format };
        let formats = each_once(formats.iter().copied());
        let all = ks.iter().flat_map(|&k| formats.iter().map(move |&format| (k, format)));
        all.map(|(k, format)| Subject::new(k, format, self.variant)).collect()
    }

    /// A busy machine can slow all the runs of a row. So before a build fails on one, it gets more
    /// runs, and all of them count.
    fn time(&self, mut group: Group<'_>, report: &mut Report<'_>) -> Result<()> {
        for _ in 0..=SECOND_CHANCES {
            group.time(self.runs, !report.is_quiet)?;
            if !group.rows.iter().any(|row| report.is_too_slow(row)) {
                break;
            }
        }
        group.rows.into_iter().try_for_each(|row| report.add(row))
    }

    fn json_head(&self, machine: &Value, date: SystemTime) -> Value {
        let arguments =
            std::env::args_os().skip(1).map(|word| text::for_a_shell(&word.to_string_lossy()));
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "date": humantime::format_rfc3339_seconds(date).to_string(),
            "command": arguments.fold("tromino".to_owned(), |line, word| format!("{line} {word}")),
            "machine": machine,
            "runs": self.runs,
            "results": [],
        })
    }
}

fn scratch_in(folder: &Path) -> Result<TempDir> {
    TempDir::with_prefix_in(".tromino-bench-", folder)
        .map_err(|error| anyhow!("cannot write in {}: {}", folder.display(), error.kind()))
}

/// In the order in which they first come.
fn each_once<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
