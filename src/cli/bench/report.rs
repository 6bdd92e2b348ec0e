//! Measurements as tables for a person, as CSV and as JSON.

use serde_json::{Value, json};

use super::baseline::Change;
use super::measurement::{Experiment, Measurement};
use super::timing::Timing;

/// A heading, and a measurement's figure under it with that many decimals.
type Column = (&'static str, fn(&Measurement) -> Option<f64>, usize);

const THREADS: Column = ("threads", |row| Some(row.threads? as f64), 0);
const MEDIAN: Column = ("median ms", |row| Some(row.median()? * 1e3), 3);
const SPREAD: Column = ("spread %", |row| Some(row.spread()? * 100.0), 1);
const CELLS: Column = ("Mcells/s", |row| Some(cells(row) / row.median()? / 1e6), 0);
const BYTES: Column = ("GB/s", |row| Some(row.bytes as f64 / row.median()? / 1e9), 2);
const PEAK: Column = ("peak MiB", |row| Some(row.peak_bytes? as f64 / f64::from(1 << 20)), 1);
const SPEED_UP: Column = ("speed-up", |row| Some(1.0 / row.ratio()?), 2);
const EFFICIENCY: Column =
    ("efficiency %", |row| Some(100.0 / row.ratio()? / row.threads? as f64), 0);
const OVER_OURS: Column = ("over ours", Measurement::ratio, 2);
const OVER_CACHE: Column = ("over cache", Measurement::ratio, 2);
const OVER_PLAIN: Column = ("over plain writes", Measurement::over_limit, 2);
const OVER_FILL: Column = ("over fill", Measurement::over_limit, 2);
/// In CSV these come last, after the verdict.
const LIMITS: [Column; 2] = [OVER_PLAIN, OVER_FILL];
const ALL: [Column; 10] =
    [THREADS, MEDIAN, SPREAD, CELLS, BYTES, PEAK, SPEED_UP, EFFICIENCY, OVER_OURS, OVER_CACHE];
/// The narrowest column, which has room for any usual figure.
const LEAST_WIDTH: usize = 7;

fn cells(row: &Measurement) -> f64 {
    (1u64 << (2 * row.k)) as f64
}

/// Each table ends in the comparison that it is for.
fn columns(experiment: Experiment) -> &'static [Column] {
    match experiment {
        Experiment::Formats => &[THREADS, MEDIAN, SPREAD, CELLS, BYTES, SPEED_UP],
        Experiment::Methods => &[THREADS, MEDIAN, SPREAD, CELLS, BYTES, SPEED_UP, OVER_FILL],
        Experiment::Scaling => &[THREADS, MEDIAN, SPREAD, BYTES, SPEED_UP, EFFICIENCY],
        Experiment::Against => &[MEDIAN, SPREAD, PEAK, OVER_OURS],
        Experiment::Files => &[THREADS, MEDIAN, SPREAD, CELLS, BYTES, OVER_CACHE, OVER_PLAIN],
    }
}

/// `None` if the row's table has no such column.
fn figure_in(row: &Measurement, (heading, figure, _): Column) -> Option<f64> {
    figure(row).filter(|_| columns(row.experiment).iter().any(|column| column.0 == heading))
}

pub fn heading(experiment: Experiment, label_width: usize, has_baseline: bool) -> String {
    let names = experiment.names();
    let headings: String = columns(experiment)
        .iter()
        .map(|(heading, ..)| format!("  {heading:>LEAST_WIDTH$}"))
        .collect();
    let baseline = if has_baseline { "  against the baseline" } else { "" };
    format!("\n{}\n k  {:<label_width$}{headings}{baseline}\n", names.title, names.name_key)
}

pub fn line(row: &Measurement, label_width: usize) -> String {
    let figure = |&(heading, figure, decimals): &Column| {
        let figure = figure(row).map_or("-".to_owned(), |figure| format!("{figure:.decimals$}"));
        format!("  {figure:>0$}", heading.len().max(LEAST_WIDTH))
    };
    let figures = match &row.failure {
        None => columns(row.experiment).iter().map(figure).collect(),
        Some(verdict) => format!("  {verdict}"),
    };
    format!("{:>2}  {:<label_width$}{figures}", row.k, row.label())
}

/// With `has_flags`, a column holds the convention that was detected.
pub fn csv_header(has_flags: bool) -> Vec<&'static str> {
    let figures = ALL.iter().map(|column| column.0);
    ["experiment", "k", "what"]
        .into_iter()
        .chain(figures)
        .chain(["over baseline", "within spread", "verdict"])
        .chain(has_flags.then_some("flags"))
        .chain(LIMITS.map(|column| column.0))
        .chain(["writer"])
        .collect()
}

pub fn csv_fields(row: &Measurement, change: Option<&Change>, has_flags: bool) -> Vec<String> {
    let text =
        |figure: Option<f64>| figure.map(|figure| format!("{figure:.4}")).unwrap_or_default();
    let figure = |column| text(figure_in(row, column)).trim_end_matches(".0000").to_owned();
    let mut fields = vec![row.experiment.names().key.to_owned(), row.k.to_string(), row.work()];
    fields.extend(ALL.map(figure));
    fields.push(text(change.map(|change| change.ratio)));
    fields.push(change.map(|change| change.is_within_spread().to_string()).unwrap_or_default());
    fields.push(row.failure.clone().unwrap_or_default());
    fields.extend(has_flags.then(|| row.flags.clone().unwrap_or_default()));
    fields.extend(LIMITS.map(figure));
    fields.push(row.writer.map(|writer| writer.to_string()).unwrap_or_default());
    fields
}

pub fn to_json(row: &Measurement, change: Option<&Change>) -> Value {
    let timing = row.timing();
    let seconds = row.median();
    let holes: Vec<_> =
        row.holes.iter().map(|hole| hole.map(|hole| [hole.row(), hole.col()])).collect();
    let mut object = json!({
        "k": row.k,
        row.experiment.names().name_key: row.name,
        "threads": row.threads,
        "bytes": row.bytes,
        "seconds": seconds,
        "cells_per_second": seconds.map(|seconds| cells(row) / seconds),
        "bytes_per_second": seconds.map(|seconds| row.bytes as f64 / seconds),
        "spread": row.spread(),
        "cpu_seconds": timing.and_then(Timing::cpu_seconds),
        "holes": holes,
        "run_seconds": timing.map(Timing::seconds),
    });
    let where_they_apply = [
        ("format", json!(row.format.map(|format| format.to_string()))),
        ("variant", json!(Some(row.variant).filter(|&variant| variant != 0))),
        ("writer", json!(row.writer.map(|writer| writer.to_string()))),
        ("over_plain_writes", json!(figure_in(row, OVER_PLAIN))),
        ("over_fill", json!(figure_in(row, OVER_FILL))),
        ("limit_seconds", json!(row.limit.as_ref().map(Timing::median))),
        ("speed_up", json!(figure_in(row, SPEED_UP))),
        ("efficiency", json!(figure_in(row, EFFICIENCY).map(|percent| percent / 100.0))),
        ("over_baseline", json!(change.map(|change| change.ratio))),
        ("within_spread", json!(change.map(Change::is_within_spread))),
    ];
    for (key, value) in where_they_apply.into_iter().filter(|(_, value)| !value.is_null()) {
        object[key] = value;
    }
    if row.experiment == Experiment::Against {
        object["command"] = row.command.clone().into();
        object["flags"] = row.flags.clone().into();
        object["over_ours"] = row.ratio().into();
        object["peak_bytes"] = row.peak_bytes.into();
        object["verdict"] = row.failure.as_deref().unwrap_or("accepted").into();
    }
    object
}
