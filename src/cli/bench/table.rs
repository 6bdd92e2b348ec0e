//! The rows so far: printed as they come, and judged at the end.

use anyhow::{Result, bail};

use super::baseline::{Baseline, Change};
use super::measurement::Measurement;
use super::{Bench, report};
use crate::cli::{console, text};

/// Past this spread, five runs leave their median uncertain by about a tenth.
const MOST_TRUSTED_SPREAD: f64 = 0.06;

pub struct Tables<'a> {
    pub rows: Vec<Measurement>,
    pub flags: &'a Bench,
    /// The line above the first table.
    pub title: String,
    pub baseline: Option<Baseline>,
}

impl Tables<'_> {
    pub fn change_in(&self, row: &Measurement) -> Option<Change> {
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

    /// Whether the table starts with a byte order mark depends on all its rows, so it comes whole.
    pub fn print_any_csv(&self) -> Result<()> {
        if !self.flags.csv || self.rows.is_empty() {
            return Ok(());
        }
        let has_flags = self.flags.detect;
        let header = report::csv_header(has_flags).into_iter().map(Into::into).collect();
        let fields = |row| report::csv_fields(row, self.change_in(row).as_ref(), has_flags);
        console::print(text::csv_table(
            &[vec![header], self.rows.iter().map(fields).collect()].concat(),
        ))
    }

    fn lines(&self, row: &Measurement) -> String {
        let commands = self.flags.against.iter().map(|line| line.chars().count().max(40));
        let label_width = commands.fold(if row.writer.is_some() { 22 } else { 12 }, usize::max);
        let mut lines = String::new();
        if self.rows.is_empty() {
            lines += &format!("{}\n", self.title);
        }
        if self.rows.last().is_none_or(|last| last.experiment != row.experiment) {
            lines += &report::heading(row.experiment, label_width, self.baseline.is_some());
        }
        let comparison = match self.change_in(row) {
            Some(change) => format!("  {change}"),
            None if self.baseline.is_some() && row.failure.is_none() => {
                "  not in the baseline".into()
            }
            None => String::new(),
        };
        lines + &format!("{}{comparison}\n", report::line(row, label_width))
    }

    /// Names the rows that are noisy or too slow. False if any is too slow, or has no time.
    pub fn conclude(&self) -> Result<bool> {
        for row in &self.rows {
            let threads = row.threads.map(|threads| format!(", -j {threads}")).unwrap_or_default();
            let name = format!("k={} {}{threads}", row.k, row.label());
            if let Some(spread) = row.spread().filter(|&spread| spread > MOST_TRUSTED_SPREAD) {
                console::warning(format_args!(
                    "{name} is too noisy to trust, with a spread of {:.0}%; add --runs, or quieten \
                     the machine",
                    spread * 100.0
                ));
            }
            if let Some(change) = self.change_in(row).filter(|_| self.is_too_slow(row)) {
                console::note(format_args!("{name}: {change} than the baseline"));
            }
        }
        if self.baseline.is_some() && self.rows.iter().all(|row| self.change_in(row).is_none()) {
            let message = "the baseline has none of these measurements: repeat its flags";
            if self.flags.fail_if_slower.is_some() {
                bail!(message);
            }
            console::warning(message);
        }
        Ok(self.rows.iter().all(|row| row.failure.is_none() && !self.is_too_slow(row)))
    }
}
