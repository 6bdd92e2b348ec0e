//! The batch that a manifest describes.

use std::io::BufRead;
use std::path::Path;
use std::str::FromStr;

use super::{FILE_NAME, Settings, damaged, from_index, unreadable};
use crate::answers::judge::Dialect;
use crate::batch::files::Role;
use crate::batch::table::JobTable;
use crate::batch::variants::Variants;
use crate::batch::{Batch, Holes, Jobs, name};
use crate::engine::board::{Shard, Window};
use crate::engine::format::{Layout, Style};
use crate::support::error::{Error, Result};
use crate::support::options::Options;

impl Batch {
    /// A shard of the batch that was begun in `folder`, by this release or an earlier one.
    pub fn of_folder(folder: impl AsRef<Path>, shard: Shard) -> Result<Self> {
        let folder = folder.as_ref();
        let Some((head, table)) = super::open(folder)? else {
            return Err(Error::setting(format!(
                "this folder has no {FILE_NAME}, as a batch's folder has: name its files instead"
            )));
        };
        let settings = Settings::parse(&head).map_err(unreadable)?;
        let jobs = settings.get("jobs").ok_or_else(damaged)?;
        let mut batch = if jobs.starts_with("table ") && !settings.is_newest() {
            from_index::read(&settings, folder, shard)?
        } else {
            let batch = settings.jobs(table).and_then(|jobs| settings.batch(jobs));
            batch.ok_or_else(damaged)?.with_shard(shard)
        };
        batch.check_jobs()?;
        if !settings.is_newest() {
            find_least_width(&mut batch, folder)?;
        }
        Ok(batch)
    }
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
    batch.for_each_present(folder, batch.own_files(), &Options::new(), |present| {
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
    fn jobs(&self, stored_table: impl BufRead) -> Option<Jobs> {
        let description = self.get("jobs")?;
        let jobs = if let Some((holes, sizes)) = Holes::parse(description) {
            let sizes: Option<Vec<_>> = sizes.split(',').map(name::parse_size).collect();
            Jobs::generate(&sizes?, holes).ok()?
        } else {
            let mut table = JobTable::default();
            for line in stored_table.lines() {
                table.push_stored(&line.ok()?)?;
            }
            Jobs::of_table(table)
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
        batch.style = Style { format, layout: self.layout()?, ..batch.style };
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
        layout.check().ok().map(|()| layout)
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
