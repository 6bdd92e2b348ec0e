//! `--dry-run`: the facts for a program, and a line for a person.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use indicatif::DecimalBytes;
use serde_json::Value;
use tromino::batch::Batch;
use tromino::{Error, Options, Output};

use super::args::Global;
use super::{console, text};

#[derive(Args)]
#[group(skip)]
pub struct DryRunArgs {
    /// Print the exact size instead of writing
    #[arg(long)]
    pub dry_run: bool,
    /// Print the facts of --dry-run as JSON
    #[arg(long, requires = "dry_run", hide_short_help = true)]
    json: bool,
}

impl DryRunArgs {
    /// Prints the facts, and then fails if the `load` would not fit.
    pub fn print(
        &self,
        facts: &Facts,
        load: Option<Load<'_>>,
        global: &Global,
    ) -> Result<ExitCode> {
        console::print(if self.json { facts.to_json() } else { facts.to_lines() })?;
        if let Some(load) = load {
            load.tell(global.quiet || self.json);
            load.room?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// What a run would put in one place.
pub struct Load<'a> {
    place: &'a Path,
    files: u64,
    bytes: u128,
    /// The bytes that are free there, unless it would not fit.
    room: tromino::Result<Option<u64>>,
}

impl<'a> Load<'a> {
    pub fn of_batch(batch: &Batch, bytes: u128, place: &'a Path) -> Self {
        let room = batch.check_room(place, &Options::new());
        Self { place, files: batch.file_count(), bytes, room }
    }

    /// `None` for standard output.
    pub fn of_file(output: &Output, bytes: u128, place: Option<&'a Path>) -> Option<Self> {
        let place = place.filter(|place| !console::is_dash(place))?;
        Some(Self { place, files: 1, bytes, room: output.check_room(place, &Options::new()) })
    }

    /// If it `is_quiet`, only a load that does not fit is told of.
    pub fn tell(&self, is_quiet: bool) {
        let free = match self.room {
            Ok(_) if is_quiet => return,
            Ok(free) => free,
            Err(Error::NoSpace { available, .. }) => Some(available),
            Err(_) => None,
        };
        let size = match u64::try_from(self.bytes) {
            Ok(bytes) => DecimalBytes(bytes).to_string(),
            Err(_) => format!("{} EB", self.bytes / 10_u128.pow(18)),
        };
        let free = free.map(|free| format!(", with {} free", DecimalBytes(free)));
        let (place, files) = (console::input_name(self.place), text::counted(self.files, "file"));
        console::note(format_args!("{place}: {size} in {files}{}", free.unwrap_or_default()));
    }
}

/// Each key, with its value as text and as JSON. A size in bytes may be too large for a [`Value`].
#[derive(Default)]
pub struct Facts(Vec<(&'static str, String, String)>);

impl Facts {
    pub fn number(&mut self, key: &'static str, number: impl Into<u128>) {
        let digits = number.into().to_string();
        self.0.push((key, digits.clone(), digits));
    }

    pub fn add(&mut self, key: &'static str, text: impl Display, json: &Value) {
        self.0.push((key, text.to_string(), json.to_string()));
    }

    fn to_lines(&self) -> String {
        self.0.iter().map(|(key, text, _)| format!("{key}: {text}\n")).collect()
    }

    fn to_json(&self) -> String {
        let pairs: Vec<_> =
            self.0.iter().map(|(key, _, json)| format!("\"{key}\":{json}")).collect();
        format!("{{{}}}\n", pairs.join(","))
    }
}
