//! Checking a folder that a batch wrote, by its index and its manifest.

use std::fs::{self, File};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::index::{self, Entry};
use super::manifest::Settings;
use crate::answers::judge::{Dialect, Statement};
use crate::answers::verify::{Fault, FaultKind, Tally, Verdict, Verifier};
use crate::engine::board::{Problem, Rectangle, Shard};
use crate::engine::format::Spacing;
use crate::engine::parallel;
use crate::support::error::{Error, Result, with_file};
use crate::support::input;
use crate::support::options::Options;

/// This bounds memory: each thread takes up to 8 MiB.
const MAX_THREADS: u128 = 6;

/// Checks every board that the index of a batch's `folder` lists, or the indexes of its shards: for
/// its size and hole, and in the batch's own format, marks and dialect.
///
/// ```
/// use tromino::batch::{self, Batch, Jobs};
/// use tromino::{Format, Options};
///
/// let (folder, options) = (tempfile::tempdir()?, Options::new());
/// Batch::new(Jobs::all_holes(2)?, Format::Npy).run(&folder, &options, |_| {})?;
/// assert_eq!(batch::verify(&folder, &options)?.to_string(), "valid: 16 of 16 boards");
/// # Ok::<(), tromino::Error>(())
/// ```
pub fn verify(folder: impl AsRef<Path>, options: &Options) -> Result<Verdict> {
    let folder = folder.as_ref();
    let indexes = with_file("read", folder, || indexes_in(folder))?;
    let settings = Settings::read(folder)?;
    let alone = options.clone().with_threads(1);
    let mut tally = Tally::default();
    let mut place = 0;
    for (path, _) in &indexes {
        let mut entries = index::read(path)?;
        let fetch = |piece: &mut Piece| {
            piece.entry = entries.next();
            piece.entry.is_some()
        };
        let check = |piece: &mut Piece| {
            let entry = piece.entry.as_ref().and_then(|entry| entry.as_ref().ok());
            piece.fault = entry.map(|entry| fault_in(folder, entry, &settings, &alone));
        };
        parallel::in_order(
            options.threads_for(MAX_THREADS),
            fetch,
            || check,
            |piece| {
                let entry = piece.entry.take().expect("an entry was fetched")?;
                let fault = piece.fault.take().transpose()?.flatten();
                let name = input::printable(&entry.file, 255);
                place += 1;
                tally.add(place, entry.problems.len() as u64, fault, name);
                options.check_cancelled()
            },
        )?;
    }
    let (missing, shards) = missing_shards(indexes.iter().map(|&(_, shard)| shard).collect());
    Ok(tally.into_verdict().lacking(missing, shards))
}

/// The shards that are not among `found`, and how many there are in all. Where a folder was cut
/// into shards in several ways, it is the way that lacks the least.
fn missing_shards(mut found: Vec<Shard>) -> (Vec<RangeInclusive<u64>>, u64) {
    found.sort_by_key(|shard| (shard.parts, shard.part));
    let ways = found.chunk_by(|a, b| a.parts == b.parts);
    let fullest = ways
        .min_by_key(|way| way[0].parts.saturating_sub(way.len() as u64))
        .expect("there is an index");
    let mut missing = Vec::new();
    let mut last = 0;
    for shard in fullest {
        if shard.part - 1 > last {
            missing.push(last + 1..=shard.part - 1);
        }
        last = shard.part;
    }
    let shards = fullest[0].parts;
    if last < shards {
        missing.push(last + 1..=shards);
    }
    (missing, shards)
}

#[derive(Default)]
struct Piece {
    entry: Option<Result<Entry>>,
    fault: Option<Result<Option<Box<Fault>>>>,
}

fn indexes_in(folder: &Path) -> Result<Vec<(PathBuf, Shard)>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let shard = path.file_name().and_then(|name| name.to_str()).and_then(index::shard_of);
        if let Some(shard) = shard
            && path.is_file()
        {
            paths.push((path, shard));
        }
    }
    if paths.is_empty() {
        return Err(Error::setting(
            "this folder has no index.csv, as a finished batch has: name its files instead",
        ));
    }
    paths.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(paths)
}

fn fault_in(
    folder: &Path,
    entry: &Entry,
    settings: &Settings,
    options: &Options,
) -> Result<Option<Box<Fault>>> {
    let missing = |detail: String| Ok(Some(Fault::new(FaultKind::MissingFile, detail)));
    // A FIFO would stall the check.
    let open = |name: &str| {
        Some(folder.join(name)).filter(|path| path.is_file()).map(File::open).transpose()
    };
    with_file("read", &folder.join(&entry.file), || {
        let Some(file) = open(&entry.file)? else {
            return missing("there is no such file".to_owned());
        };
        options.count(file.metadata()?.len() as usize);
        let cases: Vec<_> =
            entry.problems.iter().map(|&problem| Rectangle::of(problem).ok()).collect();
        let Some(dialect) = &settings.dialect else {
            return fault_in_board(file, entry.problems[0], settings, options);
        };
        let input = entry.input.as_deref().unwrap_or_default();
        let problems = |cases: &[Option<Rectangle>]| {
            Vec::from_iter(cases.iter().map(|case| case.map(|board| board.problem)))
        };
        match open(input)?.map(|input| Statement::read(dialect, input)) {
            Some(Ok(statement)) if problems(&statement.cases) == problems(&cases) => {
                Ok(statement.check(file, options)?.map(Box::new))
            }
            Some(Err(Error::Io(error))) => Err(error.into()),
            Some(_) => {
                missing(format!("its input {} is not that of the index", input::quote(input)))
            }
            None => missing(format!("its input {} is not there", input::quote(input))),
        }
    })
}

fn fault_in_board(
    file: File,
    problem: Problem,
    settings: &Settings,
    options: &Options,
) -> Result<Option<Box<Fault>>> {
    let format = settings.style.format;
    let layout = &settings.style.layout;
    let Spacing { separator, width, .. } = settings.style.spacing(problem.size);
    let labels = layout.letters().into_iter().chain([layout.hole_text().to_owned()]);
    let are_words = labels.into_iter().all(|label| !label.trim().contains(input::is_separator));
    if !(format.is_binary() || are_words && separator.chars().all(input::is_separator)) {
        // The verifier knows the usual separators, but a checker is told its own.
        let dialect = Dialect::in_style(settings.style.clone());
        let statement = Statement { dialect, cases: vec![Some(Rectangle::of(problem)?)] };
        return Ok(statement.check(file, options)?.map(Box::new));
    }
    // Only a search reads a blank for the hole.
    let has_blank_hole = layout.hole_text().trim().is_empty();
    let mut verifier = Verifier::for_problem(problem, &settings.style)
        .with_width(if separator.is_empty() { width } else { 0 })
        .with_loose(has_blank_hole);
    if let Some(alphabet) = &layout.alphabet {
        verifier = verifier.with_alphabet(alphabet);
    }
    verifier.fault_in_file(file, options)
}
