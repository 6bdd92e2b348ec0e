//! Measurements for a program to read, as CSV and as JSON. Their columns and keys are stable.

use serde_json::{Value, json};

use super::figures::{self, Figure};
use super::measurement::{Experiment, Measurement};
use super::statistics::Change;
use super::timing::Timing;

type Column = (&'static str, Figure);

const MAIN: [Column; 10] = [
    ("threads", |row| Some(row.threads? as f64)),
    ("median ms", figures::milliseconds),
    ("spread %", figures::spread_percent),
    ("Mcells/s", |row| {
        figures::megacells(row).filter(|_| has_a_rate(row) && row.experiment != Experiment::Scaling)
    }),
    ("GB/s", |row| figures::gigabytes(row).filter(|_| has_a_rate(row))),
    ("peak MiB", figures::peak_mebibytes),
    ("speed-up", figures::speed_up),
    ("efficiency %", figures::efficiency_percent),
    ("over ours", |row| row.ratio().filter(|_| row.experiment == Experiment::Against)),
    ("over cache", |row| row.ratio().filter(|_| row.experiment == Experiment::Files)),
];
const OVER_PLAIN_WRITES: Figure =
    |row| row.over_reference().filter(|_| row.experiment == Experiment::Files);
const OVER_FILL: Figure =
    |row| row.over_reference().filter(|_| row.experiment == Experiment::Methods);

/// The time of a whole program is mostly that of its start.
fn has_a_rate(row: &Measurement) -> bool {
    row.experiment != Experiment::Against
}

/// With `has_flags`, a column holds the convention that was detected.
pub fn csv_header(has_flags: bool) -> Vec<&'static str> {
    let figures = MAIN.iter().map(|column| column.0);
    ["experiment", "k", "what"]
        .into_iter()
        .chain(figures)
        .chain(["over baseline", "within spread", "verdict"])
        .chain(has_flags.then_some("flags"))
        .chain(["over plain writes", "over fill", "writer", "threads_used", "writer_used"])
        .collect()
}

pub fn csv_fields(row: &Measurement, change: Option<&Change>, has_flags: bool) -> Vec<String> {
    let text =
        |figure: Option<f64>| figure.map(|figure| format!("{figure:.4}")).unwrap_or_default();
    let figure = |figure: Figure| text(figure(row)).trim_end_matches(".0000").to_owned();
    let mut fields = vec![row.experiment.names().key.to_owned(), row.k.to_string(), row.work()];
    fields.extend(MAIN.map(|column| figure(column.1)));
    fields.push(text(change.map(|change| change.ratio)));
    fields.push(field(change.and_then(Change::is_within_noise)));
    fields.push(row.failure.clone().unwrap_or_default());
    fields.extend(has_flags.then(|| row.flags.clone().unwrap_or_default()));
    fields.extend([OVER_PLAIN_WRITES, OVER_FILL].map(figure));
    fields.push(field(row.writer));
    fields.push(field(row.effort().map(|effort| effort.threads)));
    fields.push(field(row.effort().and_then(|effort| effort.writer)));
    fields
}

fn field(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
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
        "threads_used": row.effort().map(|effort| effort.threads),
        "bytes": row.bytes,
        "seconds": seconds,
        "cells_per_second": seconds.map(|seconds| figures::cells(row) / seconds),
        "bytes_per_second": seconds.map(|seconds| row.bytes as f64 / seconds),
        "spread": row.spread(),
        "cpu_seconds": timing.and_then(Timing::cpu_seconds),
        "machine_speed": timing.and_then(Timing::machine_speed),
        "holes": holes,
        "run_seconds": timing.map(Timing::seconds),
    });
    let where_they_apply = [
        ("format", json!(row.format.map(|format| format.to_string()))),
        ("variant", json!(Some(row.variant).filter(|&variant| variant != 0))),
        ("writer", json!(row.writer.map(|writer| writer.to_string()))),
        ("writer_used", json!(row.effort().and_then(|effort| effort.writer))),
        ("over_plain_writes", json!(OVER_PLAIN_WRITES(row))),
        ("over_fill", json!(OVER_FILL(row))),
        ("limit_seconds", json!(row.reference.as_ref().map(Timing::median))),
        ("speed_up", json!(figures::speed_up(row))),
        ("efficiency", json!(figures::efficiency_percent(row).map(|percent| percent / 100.0))),
        ("over_baseline", json!(change.map(|change| change.ratio))),
        ("within_spread", json!(change.and_then(Change::is_within_noise))),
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
