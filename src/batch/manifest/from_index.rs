//! The jobs of a table in a folder of versions 1 to 3, whose manifest has only their count and sum.
//!
//! The indexes give the jobs, and the count says whether they are all there.

use std::fs::File;
use std::path::Path;

use csv::StringRecord;

use super::{FILE_NAME, Settings, damaged};
use crate::batch::files::{Files, Groups};
use crate::batch::table::{Job, JobTable};
use crate::batch::variants::Variants;
use crate::batch::{Batch, Jobs, index, name};
use crate::engine::board::{Shard, Size};
use crate::support::error::{Error, Result, with_file};
use crate::support::input;

/// The batch of the files that are listed for `shard`, each under the name that it is listed by.
pub(super) fn read(settings: &Settings, folder: &Path, shard: Shard) -> Result<Batch> {
    let (all_jobs, variants) = counts(settings).ok_or_else(damaged)?;
    let shards = index::shards_in(folder)?;
    let has_own_index = shard.parts > 1 && shards.contains(&shard);
    let read = if has_own_index { &[shard] } else { index::fullest_way(&shards) };
    let mut listed = Listed::default();
    for &shard in read {
        let path = folder.join(index::file_name(shard));
        with_file("read", &path, || listed.read(&path))?;
    }

    let Listed { table, mut file_starts } = listed;
    let found = table.len() as u64;
    let mut batch = settings.batch(Jobs::of_table(table)).ok_or_else(damaged)?;
    let Files::Boards(Groups { jobs_per_file, .. }) = batch.files else { return Err(damaged()) };
    if found == all_jobs && !has_the_tables_sum(settings, &batch, variants) {
        return Err(Error::setting(format!(
            "its indexes list other jobs than its {FILE_NAME} records: resume the batch"
        )));
    }
    let mut expected = all_jobs;
    if has_own_index {
        let groups = Groups::new(jobs_per_file, std::iter::once(0..all_jobs));
        let files = Files::Boards(groups);
        // Where each size starts a new file, a shard's share depends on jobs that it does not list.
        let is_known = jobs_per_file == 1 || !batch.dialect.iter().any(|it| it.rules.shares_size);
        expected = if is_known { files.items_in(files.share(shard)) } else { found.max(1) };
    } else {
        batch.shard = shard;
    }
    file_starts.push(found);
    let files = file_starts.windows(2).map(|pair| pair[0]..pair[1]);
    batch.files = Files::Boards(Groups::new(jobs_per_file, files));
    batch.is_numbered = false;
    batch.unlisted_jobs = Some(expected.saturating_sub(found));
    Ok(batch)
}

/// The number of all the jobs, and of the variants that each row of the table was made in.
fn counts(settings: &Settings) -> Option<(u64, u64)> {
    let rows: u64 = settings.get("jobs")?.split([' ', '=']).nth(2)?.parse().ok()?;
    let variants = match settings.get("variants") {
        Some(list) => Variants::new(Variants::parse(list)?.into_iter()).ok()?.count as u64,
        None => 1,
    };
    Some((rows.checked_mul(variants)?, variants))
}

/// Passes a batch of several cases in a file, since its index lacks the names that were summed.
fn has_the_tables_sum(settings: &Settings, listed: &Batch, variants: u64) -> bool {
    let mut table = JobTable::default();
    for job in (0..listed.jobs.count()).step_by(variants as usize) {
        let stem = listed.jobs.name(job);
        let ending = name::with_variant(String::new(), listed.jobs.variant(job));
        let name = if listed.is_numbered { "" } else { stem.strip_suffix(&ending).unwrap_or("") };
        table.push(Job { problem: listed.jobs.problem(job), variant: None, name }, 0);
    }
    settings.get("cases-per-file").is_some() && !listed.is_numbered
        || settings.get("jobs") == Some(&Jobs::of_table(table).describe())
}

#[derive(Default)]
struct Listed {
    /// Each job has its file's name, less the extension.
    table: JobTable,
    /// The first job of each file.
    file_starts: Vec<u64>,
}

impl Listed {
    fn read(&mut self, path: &Path) -> Result<()> {
        let bad_line = |line: u64| {
            Error::setting(format!(
                "line {line} of {} is not as a batch writes it: resume the batch to write it again",
                path.display()
            ))
        };
        let mut reader = csv::Reader::from_reader(input::decode(File::open(path)?)?);
        let header = reader.headers().map_err(|_| bad_line(1))?.clone();
        let mut last_name = String::new();
        for (line, record) in (2..).zip(reader.records()) {
            let record = record.map_err(|_| bad_line(line))?;
            let job = parse(&header, &record).ok_or_else(|| bad_line(line))?;
            if job.name != last_name {
                self.file_starts.push(self.table.len() as u64);
                job.name.clone_into(&mut last_name);
            }
            self.table.push(job, 0);
        }
        Ok(())
    }
}

fn parse<'a>(header: &StringRecord, record: &'a StringRecord) -> Option<Job<'a>> {
    let field = |name: &str| record.get(header.iter().position(|column| column == name)?);
    let number = |name: &str| field(name)?.parse::<u64>().ok();
    let size = match number("k") {
        Some(k) => Size::from_any_k(k),
        None => Size::new(number("rows")?, number("cols")?),
    };
    let file = field("file")?;
    let (stem, _) = file.strip_prefix("./").unwrap_or(file).rsplit_once('.')?;
    Some(Job {
        problem: name::parse_problem(size.ok()?, field("row")?, field("col")?)?,
        variant: field("variant").map(str::parse).transpose().ok()?,
        name: Some(stem).filter(|stem| name::is_plain(stem))?,
    })
}
