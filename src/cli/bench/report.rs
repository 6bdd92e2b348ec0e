//! The rows so far: printed as they come, and judged at the end.

use anyhow::{Result, bail};
use serde_json::Value;

use super::baseline::{self, Baseline};
use super::measurement::{Experiment, Measurement};
use super::statistics::{Change, LEAST_RUNS};
use super::{Bench, data, table};
use crate::cli::{console, text};

/// Past this spread, five runs leave their median uncertain by about a tenth.
const MOST_TRUSTED_SPREAD: f64 = 0.06;
/// A run that takes this many times the median has stalled.
const OUTLIER: f64 = 1.5;

pub struct Report<'a> {
    /// In the order in which they were measured.
    pub rows: Vec<Measurement>,
    pub flags: &'a Bench,
    /// The line above the first table.
    pub title: String,
    pub baseline: Option<Baseline>,
    pub is_quiet: bool,
}

impl Report<'_> {
    pub fn warn(&self, message: impl std::fmt::Display) {
        if !self.is_quiet {
            console::warning(message);
        }
    }

    fn change_in(&self, row: &Measurement) -> Option<Change> {
        self.baseline.as_ref()?.change_in(row)
    }

    pub fn is_too_slow(&self, row: &Measurement) -> bool {
        let limit = self.flags.fail_if_slower.zip(self.change_in(row));
        limit.is_some_and(|(percent, change)| change.is_slower_by(percent))
    }

    pub fn add(&mut self, mut row: Measurement) -> Result<()> {
        let first = self.rows.iter().find(|other| row.is_compared_with(other));
        row.yardstick = row.yardstick.or(first.unwrap_or(&row).median());
        if !self.flags.csv && !self.flags.json {
            console::print(self.lines(&row))?;
        }
        self.rows.push(row);
        Ok(())
    }

    fn lines(&self, row: &Measurement) -> String {
        let width = self.flags.against.iter().map(|line| line.chars().count()).fold(40, usize::max);
        let last = self.rows.last();
        let mut lines = if last.is_none() { format!("{}\n", self.title) } else { String::new() };
        if last.is_none_or(|last| last.title() != row.title()) {
            lines += &table::heading(row, width, self.baseline.is_some());
        }
        if let Some(plain) =
            row.plain_writes().filter(|_| !last.is_some_and(|it| it.is_timed_beside(row)))
        {
            lines += &format!("{}\n", table::line(&plain, width));
        }
        let comparison = match self.change_in(row) {
            Some(change) => format!("  {change}"),
            None if self.baseline.is_some() && row.failure.is_none() => {
                "  not in the baseline".into()
            }
            None => String::new(),
        };
        lines + &format!("{}{comparison}\n", table::line(row, width))
    }

    /// Prints what needs all the rows. `head` is the start of any JSON.
    pub fn finish(&self, mut head: Value) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let unmeasured = self.baseline.iter().flat_map(|baseline| baseline.rows_beyond(&self.rows));
        let unmeasured: Vec<_> = unmeasured.collect();
        if self.flags.json {
            for rows in self.rows_for_data().chunk_by(|a, b| a.experiment == b.experiment) {
                let to_json = |&row| data::to_json(row, self.change_in(row).as_ref());
                head[rows[0].experiment.names().key] = rows.iter().map(to_json).collect();
            }
            head["only_in_baseline"] = unmeasured.into();
            return console::print(format!("{head:#}\n"));
        }
        let names: String =
            unmeasured.iter().map(|row| format!("\n    {}", baseline::name_of(row))).collect();
        let unmeasured =
            (!names.is_empty()).then(|| format!("In the baseline, but not measured:{names}"));
        if self.flags.csv {
            unmeasured.into_iter().for_each(|unmeasured| self.warn(unmeasured));
            return console::print(self.to_csv());
        }
        let ends =
            [unmeasured.map(|it| it + "\n").unwrap_or_default(), table::sentences(&self.rows)];
        console::print(String::from_iter(
            ends.iter().filter(|it| !it.is_empty()).map(|it| format!("\n{it}")),
        ))
    }

    /// In CSV and JSON, each board's rows for the disk follow its rows for the cache.
    fn rows_for_data(&self) -> Vec<&Measurement> {
        let is_of_one_board = |a: &Measurement, b: &Measurement| {
            a.experiment == Experiment::Files
                && (a.experiment, a.k, a.format) == (b.experiment, b.k, b.format)
        };
        let mut rows: Vec<_> = self.rows.iter().enumerate().collect();
        rows.sort_by_key(|&(at, row)| {
            self.rows.iter().position(|it| is_of_one_board(it, row)).unwrap_or(at)
        });
        rows.into_iter().map(|(_, row)| row).collect()
    }

    /// Whether the table starts with a byte order mark depends on all its rows, so it comes whole.
    fn to_csv(&self) -> String {
        let has_flags = self.flags.detect;
        let header = data::csv_header(has_flags).into_iter().map(Into::into).collect();
        let fields = |row| data::csv_fields(row, self.change_in(row).as_ref(), has_flags);
        let rows = self.rows_for_data().into_iter().map(fields);
        text::csv_table(&Vec::from_iter([header].into_iter().chain(rows)))
    }

    /// Names the rows that are noisy or too slow. False if any is too slow, or has no time.
    pub fn conclude(&self) -> Result<bool> {
        self.warn_of_noise();
        for row in self.rows.iter().filter(|row| self.is_too_slow(row)) {
            if let Some(change) = self.change_in(row) {
                console::note(format_args!("{}: {change} than the baseline", row.full_name()));
            }
        }
        match (self.gap_in_the_comparison(), self.flags.fail_if_slower) {
            (Some(gap), Some(_)) => bail!(gap),
            (Some(gap), None) => self.warn(gap),
            (None, _) => {}
        }
        Ok(self.rows.iter().all(|row| row.failure.is_none() && !self.is_too_slow(row)))
    }

    /// Why a pass would say nothing of what the user meant to compare.
    fn gap_in_the_comparison(&self) -> Option<String> {
        let baseline = self.baseline.as_ref()?;
        let known: Vec<_> = self.rows.iter().filter(|row| baseline.has(row)).collect();
        let mut programs = self.rows.iter().filter(|row| row.name == "yours");
        let is_new = |row: &&Measurement| {
            known.iter().all(|it| (&it.name, &it.command) != (&row.name, &row.command))
        };
        let mut changes = known.iter().filter_map(|row| baseline.change_in(row));
        if known.is_empty() {
            Some("the baseline has none of these measurements: repeat its flags".to_owned())
        } else if let Some(program) = programs.find(is_new) {
            Some(format!(
                "the baseline has no time for {}: spell its command as it was then",
                program.work()
            ))
        } else if self.flags.fail_if_slower.is_some()
            && changes.any(|it| it.is_within_noise().is_none())
        {
            Some(format!(
                "a verdict needs {LEAST_RUNS} runs or more, both now and in the baseline: raise --runs"
            ))
        } else {
            None
        }
    }

    fn warn_of_noise(&self) {
        let sizes = self.rows.chunk_by(Measurement::is_timed_beside);
        let plain: Vec<_> = sizes.filter_map(|rows| rows[0].plain_writes()).collect();
        let doubts: Vec<_> = self.rows.iter().chain(&plain).filter_map(doubt_about).collect();
        if !doubts.is_empty() {
            self.warn(format_args!(
                "the machine was busy, or its speed changed. Close other programs, let the disk \
                 fall idle, and measure again:\n    {}",
                doubts.join("\n    ")
            ));
        }
    }
}

fn doubt_about(row: &Measurement) -> Option<String> {
    let ([_, median, slowest], spread) = row.timing().map(|it| it.range()).zip(row.spread())?;
    let doubt = if spread > MOST_TRUSTED_SPREAD {
        format!("is noisy, with a spread of {:.0}%", spread * 100.0)
    } else if slowest > OUTLIER * median {
        format!("has an outlier, a run of {:.1} times its median", slowest / median)
    } else {
        return None;
    };
    Some(format!("{} {doubt}", row.full_name()))
}

#[cfg(test)]
mod tests {
    use super::super::timing::{Lap, Timing};
    use super::*;

    #[test]
    fn one_stalled_run_among_even_ones_is_told_of() {
        let doubt = |runs: [f64; 3]| {
            let laps = runs.map(|seconds| Lap { seconds, ..Lap::default() });
            doubt_about(&Measurement { runs: Timing(laps.into()), ..Measurement::default() })
        };
        assert!(doubt([18.0, 18.0, 198.0]).unwrap().ends_with("a run of 11.0 times its median"));
        assert_eq!(doubt([18.0, 18.0, 19.0]), None);
    }
}
