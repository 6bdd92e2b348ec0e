//! The batch that a manifest describes.

use std::io::BufRead;
use std::path::Path;
use std::str::FromStr;

use super::{FILE_NAME, Settings, damaged, from_index, next_line, unreadable};
use crate::answers::judge::Dialect;
use crate::batch::files::Role;
use crate::batch::table::JobTable;
use crate::batch::variants::Variants;
use crate::batch::{Batch, Holes, Jobs, claim, index, listing, name};
use crate::engine::board::{Shard, Window};
use crate::engine::format::{Align, Layout, Style};
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// A manifest may come from anyone, so it gets every check that flags and a table get.
pub(in crate::batch) fn to_batch(folder: &Path, shard: Shard) -> Result<Batch> {
    let Some((settings, stored_table)) = super::open(folder)? else {
        return Err(no_manifest(folder)?);
    };
    let jobs = settings.get("jobs").ok_or_else(damaged)?;
    let mut batch = if jobs.starts_with("table ") && !settings.is_newest() {
        from_index::read(&settings, folder, shard)?
    } else {
        let table = jobs.starts_with("table ").then(|| read_table(stored_table, folder));
        let batch = settings.jobs(table.transpose()?).and_then(|jobs| settings.batch(jobs));
        let batch = batch.ok_or_else(damaged)?.with_shard(shard);
        claim::check_file_names(&batch, folder).map_err(|_| damaged())?;
        batch
    };
    batch.check_jobs().map_err(|error| match error {
        Error::Input { message, .. } => unreadable(message),
        error => unreadable(error),
    })?;
    if !settings.is_newest() {
        find_least_width(&mut batch, folder)?;
    }
    Ok(batch)
}

fn no_manifest(folder: &Path) -> Result<Error> {
    let mut has_a_batchs_files = false;
    listing::for_each_name(folder, |name| {
        let is_numbered = name.starts_with("part-") || name.starts_with("boards-");
        has_a_batchs_files |=
            index::shard_of(name).is_some() || is_numbered && name.contains("-of-");
    })?;
    Ok(Error::setting(if has_a_batchs_files {
        format!(
            "it has a batch's files, but not the hidden manifest {FILE_NAME}, which `cp *` leaves \
             behind: copy that too"
        )
    } else {
        format!(
            "this folder has no {FILE_NAME}, as a batch's folder has: to check other answers, name \
             its files instead"
        )
    }))
}

fn read_table(mut stored: impl BufRead, folder: &Path) -> Result<JobTable> {
    let (mut table, mut line) = (JobTable::default(), Vec::new());
    while next_line(&mut stored, &mut line, folder)? {
        str::from_utf8(&line).ok().and_then(|line| table.push_stored(line)).ok_or_else(damaged)?;
    }
    if table.len() == 0 { Err(damaged()) } else { Ok(table) }
}

/// Before version 4, a dialect's own automatic width was recorded just as `--width auto` was, which
/// has no least width. The length of a board's file tells them apart.
fn find_least_width(batch: &mut Batch, folder: &Path) -> Result<()> {
    let least = batch.dialect.as_ref().map_or(0, |dialect| dialect.style.layout.least_width);
    if least == 0 {
        return Ok(());
    }
    let mut padded = batch.clone();
    padded.style.layout.least_width = least;
    let mut votes_for_padded = 0_i64;
    listing::for_each_present(batch, folder, 0..batch.files.count(), &Options::new(), |present| {
        for (candidate, vote) in [(&padded, 1), (&*batch, -1)] {
            let len = candidate.output(present.file, Role::Answer)?.byte_len()?;
            votes_for_padded += if len == present.len.into() { vote } else { 0 };
        }
        Ok(())
    })?;
    if votes_for_padded >= 0 {
        *batch = padded;
    }
    Ok(())
}

/// Each of these gives `None` for a manifest that is damaged.
impl Settings {
    fn jobs(&self, table: Option<JobTable>) -> Option<Jobs> {
        let description = self.get("jobs")?;
        let jobs = if let Some(table) = table {
            Jobs::of_table(table)
        } else {
            let (holes, sizes) = Holes::parse(description)?;
            let sizes: Option<Vec<_>> = sizes.split(',').map(name::parse_size).collect();
            Jobs::generate(&sizes?, holes).ok()?
        };
        let jobs = Some(jobs).filter(|jobs| jobs.describe() == description)?;
        match self.get("variants") {
            Some(list) => jobs.with_variants(Variants::parse(list)?).ok(),
            None => Some(jobs),
        }
    }

    pub(super) fn batch(&self, jobs: Jobs) -> Option<Batch> {
        let format = self.parsed("format")??;
        let mut batch = match self.get("dialect")? {
            "none" => Batch::new(jobs, format),
            dialect => Batch::for_dialect(jobs, Dialect::from_input_settings(dialect)?),
        };
        let layout = self.layout()?;
        // An alignment is recorded even for a format that takes none.
        let align = layout.align.filter(|&align| align != Align::default());
        Style::new(format).with_layout(Layout { align, ..layout.clone() }).ok()?;
        batch.style = Style { layout, ..Some(batch.style).filter(|it| it.format == format)? };
        batch.quadrants = self.parsed("quadrants")??;
        batch.numbering = self.parsed("numbering")??;
        batch.is_numbered = self.get("numbered").is_some();
        if let Some(extension) = self.get("answer-ext") {
            batch = batch.with_answer_extension(extension).ok()?;
        }
        if let Some(cases) = self.parsed("cases-per-file")? {
            batch = batch.with_cases_per_file(cases).ok()?;
        }
        if let Some(boards) = self.parsed("boards-per-file")? {
            batch = batch.with_boards_per_file(boards).ok()?;
        }
        if let Some(parts) = self.parsed("parts")? {
            batch = Some(batch).filter(|it| it.jobs.count() == 1 && it.dialect.is_none())?;
            batch = batch.with_parts(parts, self.window()?).ok()?;
        }
        Some(batch)
    }

    fn layout(&self) -> Option<Layout> {
        let texts = |key| self.get(key).map_or(Some(None), |value| unquoted(value).map(Some));
        let text = |key| Some(texts(key)?.and_then(|texts| texts.into_iter().next()));
        let layout = Layout {
            separator: text("sep")?,
            width: self.parsed("width")?,
            least_width: self.parsed::<u8>("least-width")?.unwrap_or(0).into(),
            align: self.parsed("align")?,
            hole_mark: text("hole-mark")?,
            tile_mark: self.parsed("tile-mark")?,
            alphabet: texts("alphabet")?,
            trailing_separator: Some(self.get("trailing-sep").is_some()),
            dtype: self.parsed("dtype")?,
        };
        Some(layout)
    }

    fn window(&self) -> Option<Window> {
        let range = |value: &str| {
            let (start, end) = value.split_once("..")?;
            Some(start.parse::<u64>().ok()?..end.parse().ok()?)
        };
        match self.get("rows").zip(self.get("cols")) {
            Some((rows, cols)) => Some(Window::new(range(rows)?, range(cols)?)),
            None => Some(Window::default()),
        }
    }

    /// `Some(None)` for a key that has its default.
    fn parsed<T: FromStr>(&self, key: &str) -> Option<Option<T>> {
        self.get(key).map(str::parse).transpose().ok()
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
