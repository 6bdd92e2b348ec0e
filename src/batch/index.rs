//! `index.csv`: the finished boards, in job order.

use std::io::{self, Write};
use std::path::Path;

use csv::StringRecord;

use super::size::Sizer;
use super::{Batch, name};
use crate::engine::board::{Cell, Problem, Shard, Size};
use crate::engine::format::{digit_count, spreadsheet};
use crate::support::error::{Error, Result, with_file};
use crate::support::options::Options;

pub(super) fn file_name(shard: Shard) -> String {
    let Shard { part, parts } = shard;
    // Padded, so that a shell lists the indexes in job order.
    let width = digit_count(parts);
    if parts == 1 { "index.csv".to_owned() } else { format!("index-{part:0width$}-of-{parts}.csv") }
}

/// The shard whose index has this name, if any.
pub(super) fn shard_of(name: &str) -> Option<Shard> {
    match name.to_ascii_lowercase().strip_prefix("index")?.strip_suffix(".csv")? {
        "" => Some(Shard::default()),
        shard => shard.strip_prefix('-')?.replace("-of-", "/").parse().ok(),
    }
}

/// A line for each job in the `finished` files.
pub(super) fn write(
    batch: &Batch,
    finished: impl Iterator<Item = u64>,
    options: &Options,
    out: &mut dyn Write,
) -> Result<()> {
    let has_input = batch.dialect.is_some();
    let has_sides = !batch.jobs.are_all_squares();
    let input = if has_input { ",input" } else { "" };
    let sides = if has_sides { ",rows,cols" } else { "" };
    let variant = if batch.jobs.variants.is_some() { ",variant" } else { "" };
    writeln!(out, "file,k,row,col,bytes{input}{sides}{variant}")?;
    let mut sizer = Sizer::new(batch, options);
    for file in finished {
        options.check_cancelled()?;
        let stem = batch.file_stem(file);
        let bytes = sizer.file_len(file)?;
        for job in batch.files.jobs(file) {
            let problem = batch.jobs.problem(job);
            let k = problem.size.k().map(|k| k.to_string()).unwrap_or_default();
            write_path(&stem, batch.extension(), out)?;
            write!(out, ",{k},{},{bytes}", name::hole_fields(problem))?;
            if has_input {
                out.write_all(b",")?;
                write_path(&stem, "in", out)?;
            }
            if has_sides {
                write!(out, ",{},{}", problem.size.rows(), problem.size.cols())?;
            }
            if let Some(variant) = batch.jobs.variant(job) {
                write!(out, ",{variant}")?;
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

/// `./` keeps a spreadsheet from running a name, and leaves it a true path.
fn write_path(name: &str, extension: &str, out: &mut dyn Write) -> io::Result<()> {
    let file = format!("{name}.{extension}");
    let path = if spreadsheet::is_formula(&file) { format!("./{file}") } else { file };
    out.write_all(spreadsheet::quoted(&path, ",").as_bytes())
}

/// One file of an index.
pub(super) struct Entry {
    pub(super) file: String,
    pub(super) input: Option<String>,
    pub(super) problems: Vec<Problem>,
}

/// The files that the index at `path` lists, in order.
pub(super) fn read(path: &Path) -> Result<impl Iterator<Item = Result<Entry>> + use<'_>> {
    let damaged = |line: u64| {
        let advice = "resume the batch to write it again";
        Error::setting(format!(
            "line {line} of {} is not as a batch writes it: {advice}",
            path.display()
        ))
    };
    let text =
        with_file("read", path, || Ok(crate::support::input::decode(std::fs::File::open(path)?)?))?;
    let mut reader = csv::Reader::from_reader(text);
    let header = reader.headers().map_err(|_| damaged(1))?.clone();
    if !header.iter().any(|name| name == "file") {
        return Err(damaged(1));
    }
    let entry = move |(line, record): (u64, csv::Result<StringRecord>)| {
        record.ok().and_then(|record| parse(&header, &record)).ok_or_else(|| damaged(line))
    };
    let mut entries = (2..).zip(reader.into_records()).map(entry).peekable();
    // A file of several cases has a line for each.
    Ok(std::iter::from_fn(move || {
        Some(entries.next()?.map(|mut entry| {
            while let Some(Ok(next)) =
                entries.next_if(|next| next.as_ref().is_ok_and(|next| next.file == entry.file))
            {
                entry.problems.extend(next.problems);
            }
            entry
        }))
    }))
}

fn parse(header: &StringRecord, record: &StringRecord) -> Option<Entry> {
    let field = |name: &str| record.get(header.iter().position(|column| column == name)?);
    let number = |name: &str| field(name)?.parse::<u64>().ok();
    // Nothing outside the folder is opened.
    let file_in = |name: &str| name::parse_file(field(name)?.strip_prefix("./").or(field(name))?);
    let size = match number("k") {
        Some(k) => Size::from_any_k(k),
        None => Size::new(number("rows")?, number("cols")?),
    };
    let hole = if field("row")? == "none" {
        None
    } else {
        Some(Cell::new(number("row")?, number("col")?))
    };
    let problems = vec![Problem::new(size.ok()?, hole).ok()?];
    Some(Entry { file: file_in("file")?, input: file_in("input"), problems })
}
