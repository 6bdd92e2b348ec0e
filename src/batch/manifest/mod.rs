//! What a folder records about its batch: all that decides its files and their bytes.
//!
//! The format is stored data, described in `docs/reference.md`. A change needs a new version.

mod from_index;
mod to_batch;

pub(super) use to_batch::to_batch;

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use super::files::{Files, Role};
use super::{Batch, listing};
use crate::engine::format::TileMark;
use crate::support::error::{Error, Result, with_file};
use crate::support::input;
use crate::support::quoting;

pub(super) const FILE_NAME: &str = ".tromino-batch";
const VERSION_KEY: &str = "format-version";
const DEFAULT: &str = "default";
/// Enough to list over half a million sizes.
const MAX_HEAD_BYTES: usize = 16 << 20;
/// More than any job takes.
const MAX_LINE_BYTES: u64 = 1 << 10;

const KEYS: [&str; 22] = [
    "jobs",
    "format",
    "dialect",
    "quadrants",
    "numbering",
    "sep",
    "width",
    "align",
    "hole-mark",
    "tile-mark",
    "alphabet",
    "trailing-sep",
    "dtype",
    "numbered",
    "answer-ext",
    "cases-per-file",
    "variants",
    "least-width",
    "boards-per-file",
    "parts",
    "rows",
    "cols",
];
/// How many of those keys each version has, from version 1 on.
const KEYS_IN_VERSION: [usize; 4] = [9, 16, 17, 22];

/// The value of each key that a manifest's version has.
pub(super) struct Settings(Vec<String>);

impl Settings {
    pub(super) fn of(batch: &Batch) -> Result<Self> {
        let settings = Self(KEYS.iter().map(|key| value_of(batch, key)).collect());
        if settings.head().len() > MAX_HEAD_BYTES {
            return Err(Error::limit(
                "a folder records its batch's sizes and options in up to 16 MiB: split this one",
            ));
        }
        Ok(settings)
    }

    fn head(&self) -> String {
        let lines = KEYS.iter().zip(&self.0).map(|(key, value)| format!("{key}: {value}\n"));
        format!("{VERSION_KEY}: {}\n{}", KEYS_IN_VERSION.len(), lines.collect::<String>())
    }

    /// Fails with the reason.
    fn parse(head: &str) -> Result<Self, String> {
        let not_understood = || "it is damaged, or needs a newer tromino".to_owned();
        let mut lines = head.lines().map(str::trim_end);
        let mut value = |key: &str| lines.next()?.strip_prefix(key)?.strip_prefix(": ");
        let version: usize =
            value(VERSION_KEY).and_then(|v| v.parse().ok()).ok_or_else(not_understood)?;
        let Some(&count) = KEYS_IN_VERSION.get(version.wrapping_sub(1)) else {
            return Err(format!("it has format version {version}, which needs a newer tromino"));
        };
        let values: Option<_> =
            KEYS[..count].iter().map(|key| Some(value(key)?.to_owned())).collect();
        values.filter(|_| lines.next().is_none()).map(Self).ok_or_else(not_understood)
    }

    /// `None` if the key has its default, or came with a later version.
    fn get(&self, key: &str) -> Option<&str> {
        let place = KEYS.iter().position(|&known| known == key)?;
        self.0.get(place).map(String::as_str).filter(|&value| value != DEFAULT)
    }

    pub(super) fn is_newest(&self) -> bool {
        self.0.len() == KEYS.len()
    }

    /// The first way in which `theirs` differ, and what to do about it.
    pub(super) fn difference(&self, theirs: &Self) -> Option<String> {
        // Older versions had the choice of a least width, but did not record it.
        let is_recorded = |key: &&str| *key != "least-width" || theirs.is_newest();
        let key =
            KEYS.into_iter().filter(is_recorded).find(|key| theirs.get(key) != self.get(key))?;
        let shown = |settings: &Self| quoting::printable(settings.get(key).unwrap_or(DEFAULT), 80);
        Some(format!(
            "the options differ from the first run's, which had `{key}: {}` and not `{}`; repeat \
             those options, or use another folder",
            shown(theirs),
            shown(self)
        ))
    }
}

fn value_of(batch: &Batch, key: &str) -> String {
    fn text(value: impl Display) -> Option<String> {
        Some(value.to_string())
    }
    let quoted = |text: &String| format!("\"{}\"", text.as_bytes().escape_ascii());
    let yes = |is_set: bool| is_set.then(|| "yes".to_owned());
    let Batch { style, dialect, .. } = batch;
    let layout = &style.layout;
    let value = match (key, &batch.files) {
        ("jobs", _) => text(batch.jobs.describe()),
        ("format", _) => text(style.format),
        ("dialect", _) => text(dialect.as_ref().map_or("none".into(), |it| it.input_settings())),
        ("quadrants", _) => text(batch.quadrants),
        ("numbering", _) => text(batch.numbering),
        ("sep", _) => layout.separator.as_ref().map(quoted),
        ("width", _) => layout.width.and_then(text),
        ("align", _) => text(layout.align.unwrap_or_default()),
        ("hole-mark", _) => layout.hole_mark.as_ref().map(quoted),
        ("tile-mark", _) if layout.marks() != TileMark::Id => text(layout.marks()),
        ("alphabet", _) => {
            layout.alphabet.as_ref().map(|all| all.iter().map(quoted).collect::<Vec<_>>().join(","))
        }
        ("trailing-sep", _) => yes(layout.has_trailing_separator()),
        ("dtype", _) => layout.dtype.and_then(text),
        ("numbered", _) => yes(batch.is_numbered),
        ("answer-ext", _) if dialect.is_some() && batch.extension(Role::Answer) != "out" => {
            text(batch.extension(Role::Answer))
        }
        ("cases-per-file", Files::Boards(groups)) if groups.jobs_per_file > 1 => {
            text(groups.jobs_per_file)
        }
        ("variants", _) => batch.jobs.variants.as_ref().and_then(text),
        ("least-width", _) if layout.least_width > 0 => text(layout.least_width),
        ("boards-per-file", Files::Arrays(groups)) => text(groups.jobs_per_file),
        ("parts", Files::Parts { count, .. }) => text(count),
        ("rows", Files::Parts { window: Some(area), .. }) => Some(format!("{:?}", area.rows)),
        ("cols", Files::Parts { window: Some(area), .. }) => Some(format!("{:?}", area.cols)),
        _ => None,
    };
    value.unwrap_or_else(|| DEFAULT.to_owned())
}

/// The settings, and after an empty line the jobs of a table.
pub(super) fn write(batch: &Batch, out: &mut dyn Write) -> Result<()> {
    out.write_all(Settings::of(batch)?.head().as_bytes())?;
    if let Some(table) = batch.jobs.table() {
        out.write_all(b"\n")?;
        (0..table.len()).try_for_each(|job| out.write_all(table.stored_line(job).as_bytes()))?;
    }
    Ok(())
}

/// The settings of the folder's manifest, if it has one.
pub(super) fn read_settings(folder: &Path) -> Result<Option<Settings>> {
    Ok(open(folder)?.map(|(settings, _)| settings))
}

/// Whether the folder's manifest lists just the jobs of the batch's table.
pub(super) fn has_the_table_of(batch: &Batch, folder: &Path) -> Result<bool> {
    let Some((table, (_, mut stored))) = batch.jobs.table().zip(open(folder)?) else {
        return Ok(false);
    };
    let mut line = Vec::new();
    for job in 0..table.len() {
        let expected = table.stored_line(job);
        let is_read = next_line(&mut stored, &mut line, folder)?;
        if !is_read || expected.as_bytes().strip_suffix(b"\n") != Some(&line) {
            return Ok(false);
        }
    }
    Ok(!next_line(&mut stored, &mut line, folder)?)
}

/// Reads a job's line without its line break. Returns false at the end.
fn next_line(stored: &mut impl BufRead, line: &mut Vec<u8>, folder: &Path) -> Result<bool> {
    line.clear();
    let len = match stored.take(MAX_LINE_BYTES).read_until(b'\n', line) {
        Ok(len) => len,
        Err(error) => return with_file("read", &folder.join(FILE_NAME), || Err(error.into())),
    };
    while line.pop_if(|last| b"\r\n".contains(last)).is_some() {}
    Ok(len > 0)
}

/// Reads the manifest up to its first empty line, and returns those settings and the rest.
fn open(folder: &Path) -> Result<Option<(Settings, impl BufRead + use<>)>> {
    let path = folder.join(FILE_NAME);
    let read = || {
        let mut rest = BufReader::new(input::decode(File::open(&path)?)?);
        let mut head = String::new();
        for line in (&mut rest).take(MAX_HEAD_BYTES as u64).split(b'\n') {
            match line?.trim_ascii() {
                [] => break,
                line => head += &(String::from_utf8_lossy(line) + "\n"),
            }
        }
        Ok((Settings::parse(&head).map_err(unreadable)?, rest))
    };
    listing::regular_file(&path)?.map(|_| with_file("read", &path, read)).transpose()
}

fn unreadable(reason: impl Display) -> Error {
    let message = format!("cannot read its {FILE_NAME}: {reason}");
    Error::DamagedManifest { message, remedies: Vec::new() }
}

fn damaged() -> Error {
    unreadable("it is damaged; the command that began the folder can write it again")
}
