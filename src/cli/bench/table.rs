//! Measurements for a person: a table for each experiment, and a sentence on the writers.

use super::figures::{self, Figure};
use super::measurement::{Experiment, Measurement};

/// A heading, and a measurement's figure under it with that many decimals.
type Column = (&'static str, Figure, usize);

const MEDIAN: Column = ("median ms", figures::milliseconds, 3);
const SPREAD: Column = ("spread %", figures::spread_percent, 1);
const CELLS: Column = ("Mcells/s", figures::megacells, 0);
const BYTES: Column = ("GB/s", figures::gigabytes, 2);
const PEAK: Column = ("peak MiB", figures::peak_mebibytes, 1);
const SPEED_UP: Column = ("speed-up", figures::speed_up, 2);
const EFFICIENCY: Column = ("efficiency %", figures::efficiency_percent, 0);
const OVER_ALONE: Column = ("time over 1 thread", Measurement::ratio, 2);
const OVER_RECURSION: Column = ("time over recursion", Measurement::ratio, 3);
const OVER_OURS: Column = ("time over ours", Measurement::ratio, 2);
const OVER_PLAIN: Column = ("time over plain writes", Measurement::over_reference, 2);
const OVER_FILL: Column = ("time over fill", Measurement::over_reference, 2);
/// The narrowest column, which has room for any usual figure.
const LEAST_WIDTH: usize = 5;

/// Each table ends in the comparison that it is for.
fn columns(experiment: Experiment) -> &'static [Column] {
    match experiment {
        Experiment::Formats => &[MEDIAN, SPREAD, CELLS, BYTES, OVER_ALONE],
        Experiment::Methods => &[MEDIAN, SPREAD, CELLS, BYTES, OVER_RECURSION, OVER_FILL],
        Experiment::Scaling => &[MEDIAN, SPREAD, BYTES, OVER_ALONE, SPEED_UP, EFFICIENCY],
        Experiment::Against => &[MEDIAN, SPREAD, PEAK, OVER_OURS],
        Experiment::Files => &[MEDIAN, SPREAD, BYTES, OVER_PLAIN],
    }
}

/// The headings of the columns that say what a row is, and its entries there. Both are padded.
fn identity(row: &Measurement, command_width: usize) -> [String; 2] {
    let used = row.effort().map_or(1, |effort| effort.threads);
    let threads = match row.threads {
        // These tables have a row for each number of threads that was allowed.
        Some(most) if most != used && row.experiment != Experiment::Files => {
            format!("{used} of {most}")
        }
        _ => used.to_string(),
    };
    let format = row.format.map(|format| format.to_string()).unwrap_or_default();
    let headings =
        ["k", "format", "writer", row.experiment.names().name_key, "threads"].map(Into::into);
    let entries = [row.k.to_string(), format, row.writer_name(), row.work(), threads];
    [headings, entries].map(|[k, format, writer, work, threads]| match row.experiment {
        Experiment::Files => format!("{k:>2}  {format:<6}  {writer:<19}  {threads:>7}"),
        Experiment::Against => format!("{k:>2}  {work:<command_width$}"),
        _ => format!("{k:>2}  {work:<10}  {threads:>8}"),
    })
}

/// Of the table that has `row`.
pub fn heading(row: &Measurement, command_width: usize, has_baseline: bool) -> String {
    let [identity, _] = identity(row, command_width);
    let figures =
        columns(row.experiment).iter().map(|(heading, ..)| format!("  {heading:>LEAST_WIDTH$}"));
    let baseline = if has_baseline { "  time against the baseline" } else { "" };
    format!("\n{}\n{identity}{}{baseline}\n", row.title(), String::from_iter(figures))
}

pub fn line(row: &Measurement, command_width: usize) -> String {
    let figure = |&(heading, figure, decimals): &Column| {
        let figure = figure(row).map_or("-".to_owned(), |figure| format!("{figure:.decimals$}"));
        format!("  {figure:>0$}", heading.len().max(LEAST_WIDTH))
    };
    let figures = match &row.failure {
        None => columns(row.experiment).iter().map(figure).collect(),
        Some(verdict) => format!("  {verdict}"),
    };
    let [_, identity] = identity(row, command_width);
    identity + &figures
}

/// A line for each table of files, which names the quickest writer at each size.
pub fn sentences(rows: &[Measurement]) -> String {
    let files = rows.iter().position(|row| row.experiment == Experiment::Files);
    let files = &rows[files.unwrap_or(rows.len())..];
    let sentence = |table: &[Measurement]| {
        let clauses = table.chunk_by(Measurement::is_timed_beside).filter_map(|writers| {
            let ratios = writers.iter().filter_map(|row| Some((row, row.over_reference()?)));
            let (row, ratio) = ratios.min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some(format!("{ratio:.2} for k={} {} ({})", row.k, row.format?, row.writer_name()))
        });
        let (title, clauses) = (table[0].title(), Vec::from_iter(clauses).join(", and "));
        format!("{title}, the quickest writer's time over plain writes was {clauses}.\n")
    };
    files.chunk_by(|a, b| a.name == b.name).map(sentence).collect()
}
