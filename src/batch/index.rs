//! `index.csv`: the finished boards, in job order.

use std::io::{self, Write};

use super::Batch;
use super::jobs::Job;
use crate::board::Shard;
use crate::error::Result;
use crate::format::{digit_count, spreadsheet};

pub(super) fn file_name(shard: Shard) -> String {
    let Shard { part, parts } = shard;
    // Padded, so that a shell lists the indexes in job order.
    let width = digit_count(parts);
    if parts == 1 { "index.csv".to_owned() } else { format!("index-{part:0width$}-of-{parts}.csv") }
}

/// Whether some shard's index could have this name.
pub(super) fn is_file_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let shard = name.strip_prefix("index-").and_then(|rest| rest.strip_suffix(".csv"));
    name == "index.csv"
        || shard.is_some_and(|shard| shard.replace("-of-", "/").parse::<Shard>().is_ok())
}

pub(super) fn write(
    batch: &Batch,
    finished: impl Iterator<Item = u64>,
    out: &mut dyn Write,
) -> Result<()> {
    let columns =
        if batch.dialect.is_some() { "file,k,row,col,bytes,input" } else { "file,k,row,col,bytes" };
    writeln!(out, "{columns}")?;
    let mut sizes = batch.size_cache();
    for Job { board, name } in finished.map(|job| batch.jobs.get(job)) {
        let (k, hole, bytes) = (board.k(), board.hole(), sizes(board)?);
        write_path(&name, batch.extension(), out)?;
        write!(out, ",{k},{hole},{bytes}")?;
        if batch.dialect.is_some() {
            out.write_all(b",")?;
            write_path(&name, "in", out)?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// `./` keeps a spreadsheet from running a name, and leaves it a true path.
fn write_path(name: &str, extension: &str, out: &mut dyn Write) -> io::Result<()> {
    let file = format!("{name}.{extension}");
    let path = if spreadsheet::is_formula(&file) { format!("./{file}") } else { file };
    out.write_all(spreadsheet::quoted(&path, ",").as_bytes())
}
