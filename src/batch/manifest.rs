//! What a folder records about its batch, so that a resumed run can tell that it is the same one.
//!
//! The format is stored data, described in `docs/batches.md`. A change needs a new version.

use std::fmt::Display;
use std::fs::File;
use std::path::Path;

use foldhash::HashMap;

use super::Batch;
use crate::answers::judge::Dialect;
use crate::engine::format::{Layout, Style, TileMark};
use crate::support::error::{Error, Result, with_file};
use crate::support::input;

pub(super) const FILE_NAME: &str = ".tromino-batch";
const VERSION_KEY: &str = "format-version";
/// Each has more keys, and is written only for a batch that the one before cannot describe.
const VERSIONS: [&str; 3] = ["1", "2", "3"];
const KEYS_IN_VERSION_1: usize = 10;
/// Enough to list over half a million sizes.
const MAX_BYTES: usize = 16 << 20;

pub(super) fn text(batch: &Batch) -> Result<String> {
    fn or_default(value: Option<impl Display>) -> String {
        value.map_or_else(|| "default".to_owned(), |value| value.to_string())
    }
    let quoted = |text: &String| format!("\"{}\"", text.as_bytes().escape_ascii());
    let layout = &batch.style.layout;
    let mut entries = vec![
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
    let letters = |letters: &Vec<String>| letters.iter().map(quoted).collect::<Vec<_>>().join(",");
    let usual_extension =
        if batch.dialect.is_some() { "out" } else { batch.style.format.extension() };
    let added = [
        (
            "tile-mark",
            Some(layout.marks()).filter(|&mark| mark != TileMark::Id).map(|mark| mark.to_string()),
        ),
        ("alphabet", layout.alphabet.as_ref().map(letters)),
        ("trailing-sep", layout.has_trailing_separator().then(|| "yes".to_owned())),
        ("dtype", layout.dtype.map(|dtype| dtype.to_string())),
        ("numbered", batch.is_numbered.then(|| "yes".to_owned())),
        (
            "answer-ext",
            Some(batch.extension().to_owned()).filter(|extension| extension != usual_extension),
        ),
        (
            "cases-per-file",
            Some(batch.files.cases_each).filter(|&cases| cases > 1).map(|cases| cases.to_string()),
        ),
    ];
    let is_version_1 = added.iter().all(|(_, value)| value.is_none())
        && batch.jobs.variants.is_none()
        && batch.jobs.are_in_version_1()
        && batch.dialect.as_ref().is_none_or(|dialect| dialect.rules.tile_mark == TileMark::Id);
    if !is_version_1 {
        entries.extend(added.map(|(key, value)| (key, or_default(value))));
    }
    entries.extend(batch.jobs.variants.as_ref().map(|variants| ("variants", variants.to_string())));
    let version = match batch.jobs.variants {
        Some(_) => "3",
        None if is_version_1 => "1",
        None => "2",
    };
    entries.insert(0, (VERSION_KEY, version.to_owned()));
    let text: String = entries.iter().map(|(key, value)| format!("{key}: {value}\n")).collect();
    if text.len() > MAX_BYTES {
        return Err(Error::limit(
            "a folder records its batch's sizes and options in up to 16 MiB: split this one",
        ));
    }
    Ok(text)
}

/// The folder's manifest, if it has one.
pub(super) fn read(folder: &Path) -> Result<Option<String>> {
    let path = folder.join(FILE_NAME);
    let read = || Ok(input::read_head(&mut input::decode(File::open(&path)?)?, MAX_BYTES)?);
    let bytes = path.is_file().then(|| with_file("read", &path, read)).transpose()?;
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

/// Passes a folder that has no manifest, or one that agrees with `ours`.
pub(super) fn check_resumable(folder: &Path, ours: &str) -> Result<()> {
    match read(folder)?.and_then(|theirs| difference(&theirs, ours)) {
        Some(difference) => {
            Err(Error::setting(format!("cannot resume {}: {difference}", folder.display())))
        }
        None => Ok(()),
    }
}

/// The first way in which two manifests differ, and what to do about it.
pub(super) fn difference(theirs: &str, ours: &str) -> Option<String> {
    let (their_values, our_values): (HashMap<_, _>, HashMap<_, _>) =
        (entries(theirs).collect(), entries(ours).collect());
    let shown = |value: &str| input::printable(value, 80);
    if let Some(version) =
        their_values.get(VERSION_KEY).filter(|version| !VERSIONS.contains(version))
    {
        return Some(format!(
            "it has format version {}, which needs a newer tromino",
            shown(version)
        ));
    }
    let needed = if their_values.get(VERSION_KEY) == our_values.get(VERSION_KEY) {
        usize::MAX
    } else {
        KEYS_IN_VERSION_1
    };
    if let Some((key, _)) =
        entries(ours).take(needed).find(|(key, _)| !their_values.contains_key(key))
    {
        return Some(format!(
            "its {FILE_NAME} has no {key}, so it is damaged or needs a newer tromino; remove that \
             file and try again"
        ));
    }
    let value = |values: &HashMap<&str, &str>, key| shown(values.get(key).unwrap_or(&"default"));
    // The versions differ only as a result of some other key, which says more.
    let keys = entries(ours)
        .skip(1)
        .chain(entries(theirs).skip(1))
        .map(|(key, _)| key)
        .chain([VERSION_KEY]);
    let key = keys.into_iter().find(|key| {
        their_values.get(key).unwrap_or(&"default") != our_values.get(key).unwrap_or(&"default")
    })?;
    Some(format!(
        "the options differ from the first run's, which had `{}: {}` and not `{}`; repeat those \
         options, or use another folder",
        shown(key),
        value(&their_values, key),
        value(&our_values, key)
    ))
}

fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.trim_end().split_once(": "))
}

/// How a folder's boards were written, as far as checking them needs to know.
pub(super) struct Settings {
    pub(super) style: Style,
    pub(super) dialect: Option<Dialect>,
}

impl Settings {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let text = read(folder)?.ok_or_else(|| {
            Error::setting(format!(
                "this folder has no {FILE_NAME}, which tells a batch's format: name its files \
                 instead"
            ))
        })?;
        Self::parse(&entries(&text).collect()).ok_or_else(|| {
            Error::setting(format!("its {FILE_NAME} is damaged, or needs a newer tromino"))
        })
    }

    fn parse(values: &HashMap<&str, &str>) -> Option<Self> {
        values.get(VERSION_KEY).filter(|version| VERSIONS.contains(version))?;
        let given = |key: &str| values.get(key).copied().filter(|&value| value != "default");
        let texts = |key: &str| given(key).map_or(Some(None), |value| unquoted(value).map(Some));
        let text = |key: &str| Some(texts(key)?.and_then(|texts| texts.into_iter().next()));
        let layout = Layout {
            separator: text("sep")?,
            width: given("width").map(str::parse).transpose().ok()?,
            hole_mark: text("hole-mark")?,
            tile_mark: Some(given("tile-mark").map_or(Ok(TileMark::Id), str::parse).ok()?),
            alphabet: texts("alphabet")?,
            dtype: given("dtype").map(str::parse).transpose().ok()?,
            ..Layout::new()
        };
        let format = given("format")?.parse().ok()?;
        let dialect = match given("dialect")? {
            "none" => None,
            settings => Some(Dialect::from_input_settings(settings)?),
        };
        let least_width = dialect.as_ref().map_or(0, |dialect| dialect.style.layout.least_width);
        let style = Style { format, layout: Layout { least_width, ..layout } };
        style.layout.check().ok()?;
        Some(Self {
            dialect: dialect.map(|dialect| Dialect { style: style.clone(), ..dialect }),
            style,
        })
    }
}

/// The texts in `"a","b"`, with the escapes of `escape_ascii` undone.
fn unquoted(value: &str) -> Option<Vec<String>> {
    let mut bytes = value.bytes();
    let mut texts = Vec::new();
    while bytes.any(|byte| byte == b'"') {
        let mut text = Vec::new();
        loop {
            text.push(match bytes.next()? {
                b'"' => break,
                b'\\' => match bytes.next()? {
                    b't' => b'\t',
                    b'x' => {
                        let digits = [bytes.next()?, bytes.next()?];
                        u8::from_str_radix(str::from_utf8(&digits).ok()?, 16).ok()?
                    }
                    other => other,
                },
                other => other,
            });
        }
        texts.push(String::from_utf8(text).ok()?);
    }
    Some(texts)
}
