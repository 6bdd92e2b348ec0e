//! `tromino bench`

mod against;
mod baseline;
mod chart;
mod formats;
mod machine;
mod measurement;
mod methods;
mod report;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use clap::Args;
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
use machine::Machine;
use measurement::Measurement;

const MAX_K: u32 = 16;

const EXAMPLES: &str = "\
By default boards go through the buffered writer and are dropped, so no file is made. Spread is the
slowest run less the fastest, over the median.

Examples:
  tromino bench
  tromino bench -k 10 --format text,npy --runs 3 --json > before.json
  tromino bench -k 10 --format text,npy --runs 3 --baseline before.json
  tromino bench -k 4-10 --methods --chart methods.svg
  tromino bench -k 11 --scaling --runs 1 --csv
  tromino bench -k 4,8 --detect --against 'tromino judge chessboard -j 1'";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Bench {
    /// The sizes to measure, up to 16, such as 4-10 or 8,12
    ///
    /// The default is 10,12,14; with --methods or --against, 8,10,12; with --scaling, 14.
    #[arg(short, value_name = "K,...", value_delimiter = ',', value_parser = values::k_range)]
    k: Vec<RangeInclusive<u32>>,
    /// The formats to measure; --scaling takes the first
    #[arg(
        long,
        value_name = "FORMAT,...",
        value_delimiter = ',',
        default_value = "text,npy,tiles"
    )]
    #[arg(value_parser = named!(Format))]
    format: Vec<Format>,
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
    /// Also measure files in this folder, to the cache and to the disk; none is left
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Plot the results, with a panel for each experiment
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Compare with what an earlier --json printed
    #[arg(long, value_name = "FILE.json")]
    baseline: Option<PathBuf>,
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
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let change_in = |row: &Measurement| baseline.as_ref()?.change_in(row);
        let machine = Machine::this();
        let date = SystemTime::now();
        let mut all = Vec::<Measurement>::new();
        let label_width =
            self.against.iter().map(|line| line.chars().count().max(40)).fold(12, usize::max);
        let mut add = |mut row: Measurement| {
            let first = all.iter().find(|other| row.is_compared_with(other));
            row.yardstick = row.yardstick.or(first.unwrap_or(&row).median());
            let mut lines = String::new();
            if self.csv {
                if all.is_empty() {
                    let header = report::csv_header().into_iter();
                    lines += &text::csv_line(header.chain(self.detect.then_some("flags")));
                }
                let fields = report::csv_fields(&row, change_in(&row).as_ref()).into_iter();
                let flags = self.detect.then(|| row.flags.clone().unwrap_or_default());
                lines += &text::csv_line(fields.chain(flags));
            } else if !self.json {
                if all.is_empty() {
                    lines += &format!("{machine}\n");
                }
                if all.last().is_none_or(|last| last.experiment != row.experiment) {
                    lines += &report::heading(row.experiment, label_width, baseline.is_some());
                }
                let comparison = match change_in(&row) {
                    Some(change) => format!("  {change}"),
                    None if baseline.is_some() && row.timing.is_ok() => {
                        "  not in the baseline".to_owned()
                    }
                    None => String::new(),
                };
                lines += &format!("{}{comparison}\n", report::line(&row, label_width));
            }
            all.push(row);
            console::print(lines)
        };
        signals::with_cancel_flag(|cancel| self.measure(&ks, global, cancel, &mut add))?;

        if baseline.is_some() && all.iter().all(|row| change_in(row).is_none()) {
            console::warning("the baseline has none of these measurements: repeat its flags");
        }
        if self.json {
            let mut object = self.json_head(&machine, date);
            for rows in all.chunk_by(|a, b| a.experiment == b.experiment) {
                let to_json = |row| report::to_json(row, change_in(row).as_ref());
                object[rows[0].experiment.names().key] = rows.iter().map(to_json).collect();
            }
            console::print(format!("{object:#}\n"))?;
        }
        if let Some(path) = &self.chart {
            tromino::write_file(path, chart::draw(&all, &machine, self.runs), &global.options())?;
        }
        let are_all_timed = all.iter().all(|row| row.timing.is_ok());
        Ok(if are_all_timed { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
    }

    fn measures_formats(&self) -> bool {
        !self.methods && !self.scaling && self.against.is_empty()
    }

    fn ks(&self) -> Result<Vec<u32>> {
        if self.k.iter().any(|ks| *ks.end() > MAX_K) {
            bail!("bench measures k up to {MAX_K}");
        }
        let ks: Vec<_> = self.k.iter().cloned().flatten().collect();
        if self.methods && ks.iter().any(|&k| k > methods::MAX_K) {
            bail!("--methods keeps two whole boards in memory, so k goes up to {}", methods::MAX_K);
        } else if self.scaling && ks.len() > 1 {
            bail!("--scaling measures one size: name one k");
        }
        Ok(if !ks.is_empty() {
            ks
        } else if self.scaling {
            vec![14]
        } else if self.measures_formats() {
            vec![10, 12, 14]
        } else {
            vec![8, 10, 12]
        })
    }

    fn check_chart(&self) -> Result<()> {
        let Some(chart) = &self.chart else { return Ok(()) };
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
        add: &mut impl FnMut(Measurement) -> Result<()>,
    ) -> Result<()> {
        let options = global.options().with_cancel_flag(Arc::clone(&cancel));
        let on = |threads| options.clone().with_threads(threads);
        let theirs: Vec<_> =
            self.against.iter().map(|line| Program::parse(line)).collect::<Result<_>>()?;
        let scratch = self.dir.as_deref().map(scratch_in).transpose()?;
        let mut subjects = Vec::new();
        for &k in ks {
            for &format in &self.format {
                subjects.push(Subject::new(k, format, self.runs)?);
            }
        }
        if self.measures_formats() {
            for subject in &subjects {
                for threads in formats::thread_counts(options.threads()) {
                    add(subject.stream(&on(threads))?)?;
                }
            }
        }
        if self.methods {
            for &k in ks {
                methods::measure(k, &options, self.runs, &mut *add)?;
            }
        }
        if self.scaling {
            for threads in 1..=options.threads() {
                add(subjects[0].scaling(&on(threads))?)?;
            }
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
                contest.measure(k)?.into_iter().try_for_each(&mut *add)?;
            }
        }
        if let Some(scratch) = scratch {
            for subject in &subjects {
                for sync in [false, true] {
                    add(subject.file(scratch.path(), sync, &options)?)?;
                }
            }
        }
        Ok(())
    }

    fn json_head(&self, Machine { cpu, cores, os, arch }: &Machine, date: SystemTime) -> Value {
        let arguments =
            std::env::args_os().skip(1).map(|word| text::for_a_shell(&word.to_string_lossy()));
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "date": humantime::format_rfc3339_seconds(date).to_string(),
            "command": arguments.fold("tromino".to_owned(), |line, word| format!("{line} {word}")),
            "machine": { "cpu": cpu, "cores": cores, "os": os, "arch": arch },
            "runs": self.runs,
            "results": [],
        })
    }
}

fn scratch_in(folder: &Path) -> Result<TempDir> {
    TempDir::with_prefix_in(".tromino-bench-", folder)
        .map_err(|error| anyhow!("cannot write in {}: {}", folder.display(), error.kind()))
}
