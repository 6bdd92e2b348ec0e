//! `index.csv`: the finished boards, in job order.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::ops::Range;
use std::path::Path;

use super::files::{self, Files, Role};
use super::size::Sizer;
use super::{Batch, listing};
use crate::engine::board::Shard;
use crate::support::error::{Error, Result, with_file};
use crate::support::input;
use crate::support::options::Options;
use crate::support::spreadsheet;

pub(super) fn file_name(shard: Shard) -> String {
    match shard.parts {
        1 => "index.csv".to_owned(),
        parts => format!("index-{}.csv", files::numbered(shard.part, parts)),
    }
}

/// The shard whose index this name would stand for, in any letter case.
pub(super) fn shard_of(name: &str) -> Option<Shard> {
    match name.to_ascii_lowercase().strip_prefix("index")?.strip_suffix(".csv")? {
        "" => Some(Shard::default()),
        shard => shard.strip_prefix('-')?.replace("-of-", "/").parse().ok(),
    }
}

/// The shards that have an index in the folder, in order of their number of parts.
pub(super) fn shards_in(folder: &Path) -> Result<Vec<Shard>> {
    let mut shards = Vec::new();
    listing::for_each_name(folder, |name| shards.extend(shard_of(name)))?;
    shards.sort_by_key(|shard| (shard.parts, shard.part));
    shards.dedup();
    let mut present = Vec::new();
    for shard in shards {
        present.extend(listing::regular_file(&folder.join(file_name(shard)))?.map(|_| shard));
    }
    Ok(present)
}

/// Whether these shards have all of `files` between them.
pub(super) fn cover(batch: &Batch, shards: &[Shard], files: Range<u64>) -> bool {
    let mut shares: Vec<_> = shards.iter().map(|&shard| batch.files.share(shard)).collect();
    shares.sort_by_key(|share| share.start);
    let reach =
        |end: u64, share: &Range<u64>| if share.start <= end { end.max(share.end) } else { end };
    shares.iter().fold(files.start, reach) >= files.end
}

/// Of the ways in which a folder was cut into `shards`, the one that lacks the fewest.
pub(super) fn fullest_way(shards: &[Shard]) -> &[Shard] {
    let ways = shards.chunk_by(|a, b| a.parts == b.parts);
    ways.min_by_key(|way| way[0].parts - way.len() as u64).unwrap_or_default()
}

/// A line for each job in the `finished` files.
pub(super) fn write(
    batch: &Batch,
    finished: impl Iterator<Item = u64>,
    options: &Options,
    out: &mut dyn Write,
) -> Result<()> {
    for_each_line(batch, finished, options, &mut |line| {
        out.write_all(line)?;
        Ok(out.write_all(b"\n")?)
    })
}

/// The first line, from 1, at which a shard's index is not that of all its files. It may have been
/// saved again with other line breaks, or in another encoding.
pub(super) fn first_wrong_line(
    batch: &Batch,
    shard: Shard,
    folder: &Path,
    options: &Options,
) -> Result<Option<u64>> {
    let path = folder.join(file_name(shard));
    with_file("read", &path, || {
        let mut lines = BufReader::new(input::decode(File::open(&path)?)?).split(b'\n');
        let mut right_lines = 0;
        let mut differs = false;
        let compared = for_each_line(batch, batch.files.share(shard), options, &mut |expected| {
            let found = lines.next().transpose()?.unwrap_or_default();
            differs = found.trim_ascii_end() != expected;
            right_lines += u64::from(!differs);
            if differs { Err(io::Error::from(io::ErrorKind::InvalidData).into()) } else { Ok(()) }
        });
        if !differs {
            compared?;
            differs = lines.any(|line| !line.is_ok_and(|line| line.trim_ascii().is_empty()));
        }
        Ok::<_, Error>(differs.then_some(right_lines + 1))
    })
}

/// The header, and then a line for each job in `files`.
fn for_each_line(
    batch: &Batch,
    files: impl Iterator<Item = u64>,
    options: &Options,
    each: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let has_input = batch.dialect.is_some();
    let has_sides = !batch.jobs.are_all_squares();
    let has_place = matches!(batch.files, Files::Arrays(_));
    let optional = [
        (",input", has_input),
        (",rows,cols", has_sides),
        (",place", has_place),
        (",variant", batch.jobs.have_variants()),
    ];
    let optional = optional.into_iter().filter_map(|(titles, is_there)| is_there.then_some(titles));
    each(format!("file,k,row,col,bytes{}", optional.collect::<String>()).as_bytes())?;

    let mut sizer = Sizer::new(batch, options);
    let mut line = Line::default();
    for file in files {
        options.check_cancelled()?;
        let name = path_field(&batch.file_name(file, Role::Answer));
        let input = has_input.then(|| path_field(&batch.file_name(file, Role::Input)));
        let bytes = sizer.file_len(file, Role::Answer)?.to_string();
        for (place, job) in (0..).zip(batch.files.jobs(file)) {
            let problem = batch.jobs.problem(job);
            line.start(&name);
            match problem.size.k() {
                Some(k) => line.numbers([k.into()]),
                None => line.text(""),
            }
            match problem.hole() {
                Some(hole) => line.numbers([hole.row, hole.col]),
                None => line.text("none,none"),
            }
            line.text(&bytes);
            input.iter().for_each(|input| line.text(input));
            if has_sides {
                line.numbers([problem.size.rows(), problem.size.cols()]);
            }
            line.numbers(has_place.then_some(place));
            line.numbers(batch.jobs.variant(job));
            each(&line.0)?;
        }
    }
    Ok(())
}

/// A line in the making. For a million small boards, `write!` would take as long as the boards do.
#[derive(Default)]
struct Line(Vec<u8>);

impl Line {
    fn start(&mut self, first_field: &str) {
        self.0.clear();
        self.0.extend(first_field.as_bytes());
    }

    fn text(&mut self, field: &str) {
        self.0.push(b',');
        self.0.extend(field.as_bytes());
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) {
        numbers.into_iter().for_each(|number| self.text(itoa::Buffer::new().format(number)));
    }
}

/// `./` keeps a spreadsheet from running a name, and leaves it a true path.
fn path_field(name: &str) -> String {
    let path = if spreadsheet::is_formula(name) { format!("./{name}") } else { name.to_owned() };
    spreadsheet::quoted(&path, ",")
}
