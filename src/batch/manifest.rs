//! What a folder records about its batch, so that a resumed run can tell that it is the same one.
//!
//! The format is stored data, described in `docs/batches.md`. A change needs a new version.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use super::Batch;
use crate::error::{Error, Result, with_file};
use crate::input;

pub(super) const FILE_NAME: &str = ".tromino-batch";
const VERSION_KEY: &str = "format-version";
const VERSION: &str = "1";
const MAX_BYTES: usize = 64 << 10;

pub(super) fn text(batch: &Batch) -> String {
    fn or_default(value: Option<impl Display>) -> String {
        value.map_or_else(|| "default".to_owned(), |value| value.to_string())
    }
    let quoted = |text: &String| format!("\"{}\"", text.as_bytes().escape_ascii());
    let layout = &batch.style.layout;
    let entries = [
        (VERSION_KEY, VERSION.to_owned()),
        ("jobs", batch.jobs.describe()),
        ("format", batch.style.format.to_string()),
        (
            "dialect",
            batch.dialect.as_ref().map_or("none".to_owned(), |judge| judge.input_settings()),
        ),
        ("quadrants", batch.quadrants.to_string()),
        ("numbering", batch.numbering.to_string()),
        ("sep", or_default(layout.separator.as_ref().map(quoted))),
        ("width", or_default(layout.width)),
        ("align", layout.align.unwrap_or_default().to_string()),
        ("hole-mark", or_default(layout.hole_mark.as_ref().map(quoted))),
    ];
    entries.map(|(key, value)| format!("{key}: {value}\n")).concat()
}

/// Passes a folder that has no manifest, or one that agrees with `ours`.
pub(super) fn check(folder: &Path, ours: &str) -> Result<()> {
    let path = folder.join(FILE_NAME);
    let theirs = with_file("read", &path, || match File::open(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => Ok(Some(input::read_head(&mut input::decode(file?)?, MAX_BYTES)?)),
    })?;
    let Some(theirs) = theirs else { return Ok(()) };
    let theirs = String::from_utf8_lossy(&theirs);
    let theirs: BTreeMap<_, _> = entries(&theirs).collect();
    let Some((key, value)) = entries(ours).find(|(key, value)| theirs.get(key) != Some(value))
    else {
        return Ok(());
    };
    let problem = match theirs.get(key).map(|first| input::printable(first, 80)) {
        None => {
            format!("its {FILE_NAME} is damaged, with no {key}; remove that file and try again")
        }
        Some(version) if key == VERSION_KEY => {
            format!("it has format version {version}, which needs a newer tromino")
        }
        Some(first) => format!(
            "the options differ from the first run's, which had `{key}: {first}` and not \
             `{value}`; repeat those options, or use another folder"
        ),
    };
    Err(Error::setting(format!("cannot resume {}: {problem}", folder.display())))
}

fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.trim_end().split_once(": "))
}
