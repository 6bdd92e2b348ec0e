//! A job table, read and checked whole, and kept in a few bytes for each job.

mod columns;
mod records;

use std::borrow::Cow;
use std::io::Read;
use std::sync::OnceLock;

use columns::Columns;
use records::Records;

use super::{listing, name};
use crate::engine::board::Problem;
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::quoting;

const MAX_BYTES: usize = 16 << 20;
const MAX_JOBS: usize = 1_000_000;
/// A space comes last because names and titles have them too.
const DELIMITERS: &[u8] = b",;\t| ";
/// How far down the header may be.
const MAX_TITLE_ROWS: usize = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct JobTable {
    rows: Vec<TableJob>,
    /// Every given name, end to end.
    names: String,
    /// One for each job, or none at all.
    variants: Vec<u64>,
    name_column: Option<usize>,
    /// The first job whose name an earlier one has, and that one.
    first_repeat: OnceLock<Option<(usize, usize)>>,
}

#[derive(Clone, Copy, Debug)]
struct TableJob {
    problem: Problem,
    line: u32,
    name_end: u32,
}

/// One row of a table. An empty name stands for the default.
pub(super) struct Job<'a> {
    pub(super) problem: Problem,
    pub(super) variant: Option<u64>,
    pub(super) name: &'a str,
}

fn default_name(problem: Problem, variant: Option<u64>) -> String {
    name::with_variant(name::default_for(problem), variant)
}

fn too_large() -> Error {
    Error::limit("a job table may have 1,000,000 jobs in 16 MiB: split it into several batches")
}

impl JobTable {
    pub(super) fn read(input: &mut dyn Read) -> Result<Self> {
        let text = input::read_up_to(input::decode(input)?, MAX_BYTES, || too_large().to_string())?;
        if text.starts_with(b"PK\x03\x04") || text.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(Error::input(1, "this is a workbook, not text: save the sheet as CSV"));
        }
        Self::parse(&records::with_plain_commas(text))
    }

    fn parse(text: &[u8]) -> Result<Self> {
        let (mut records, columns) = find_header(text)?;
        let mut table = Self { name_column: columns.name, ..Self::default() };
        while records.advance()? {
            if columns.is_header(&records.fields) {
                continue;
            }
            if table.len() == MAX_JOBS {
                return Err(too_large());
            }
            let job = columns.job(&records.fields).map_err(|flaw| records.error(flaw))?;
            table.push(job, records.line);
        }
        if table.rows.is_empty() {
            return Err(Error::input(records.line, "there is a header but no job: add a row"));
        }
        Ok(table)
    }

    /// `line` is 0 for a job that was read back from a folder.
    pub(super) fn push(&mut self, Job { problem, variant, name }: Job<'_>, line: u64) {
        // A folder stores default names too, which need take no memory.
        if !name.is_empty() && (line > 0 || name != default_name(problem, variant)) {
            self.names.push_str(name);
        }
        self.variants.extend(variant);
        self.rows.push(TableJob { problem, line: line as u32, name_end: self.names.len() as u32 });
    }

    /// A job as a manifest keeps it: `size,row,col,name`. Any variant follows the size, after `v`.
    pub(super) fn stored_line(&self, job: usize) -> String {
        let problem = self.problem(job);
        let size = name::size_field(problem.size);
        let variant = self.variant(job).map(|variant| format!("v{variant}")).unwrap_or_default();
        format!("{size}{variant},{},{}\n", name::hole_fields(problem), self.name(job))
    }

    /// The reverse of [`JobTable::stored_line`], without the line break.
    pub(super) fn push_stored(&mut self, line: &str) -> Option<()> {
        let mut fields = line.splitn(4, ',');
        let size = fields.next()?;
        let (size, variant) = match size.split_once('v') {
            Some((size, variant)) => (size, Some(variant.parse().ok()?)),
            None => (size, None),
        };
        let problem = name::parse_problem(name::parse_size(size)?, fields.next()?, fields.next()?)?;
        let name = fields.next().filter(|name| name::is_plain(name))?;
        let is_like_the_others = self.rows.is_empty() || variant.is_some() == self.has_variants();
        (is_like_the_others && self.len() < MAX_JOBS)
            .then(|| self.push(Job { problem, variant, name }, 0))
    }

    pub(super) fn has_variants(&self) -> bool {
        !self.variants.is_empty()
    }

    pub(super) fn variant(&self, job: usize) -> Option<u64> {
        self.variants.get(job).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn problem(&self, job: usize) -> Problem {
        self.rows[job].problem
    }

    pub(super) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    pub(super) fn name(&self, job: usize) -> Cow<'_, str> {
        let start = job.checked_sub(1).map_or(0, |before| self.rows[before].name_end);
        match &self.names[start as usize..self.rows[job].name_end as usize] {
            "" => default_name(self.problem(job), self.variant(job)).into(),
            name => name.into(),
        }
    }

    pub(super) fn line(&self, job: usize) -> u64 {
        self.rows[job].line.into()
    }

    pub(super) fn bad_name(&self, job: usize, name: &str, problem: &str) -> Error {
        let name = quoting::quote(name);
        Error::in_table(self.line(job), self.name_column, format!("the name {name} {problem}"))
    }

    /// Letter case does not count, because on Windows and macOS it makes no other file.
    fn find_repeat(&self) -> Option<(usize, usize)> {
        let mut jobs: Vec<_> =
            (0..self.len()).map(|job| (listing::hash(&self.name(job)), job)).collect();
        jobs.sort_unstable();
        let folded = |job| self.name(job).to_lowercase();
        let alike = jobs.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let pairs = alike.map(|pair| (pair[1].1, pair[0].1));
        pairs.filter(|&(job, earlier)| folded(job) == folded(earlier)).min()
    }

    pub(super) fn check_names_differ(&self) -> Result<()> {
        let Some((job, earlier)) = *self.first_repeat.get_or_init(|| self.find_repeat()) else {
            return Ok(());
        };
        let case = if self.name(job) == self.name(earlier) { "" } else { " but for letter case" };
        let line = self.line(earlier);
        Err(self.bad_name(
            job,
            &self.name(job),
            &format!("is a duplicate of line {line}{case}: give each job a name of its own"),
        ))
    }
}

/// The first row that names the columns, under whichever delimiter makes it do so.
fn find_header(text: &[u8]) -> Result<(Records<'_>, Columns)> {
    let mut nearest = (0, 1, Columns::of(&csv::ByteRecord::new()));
    for &delimiter in DELIMITERS {
        let mut records = Records::new(text, delimiter);
        for _ in 0..MAX_TITLE_ROWS {
            if !records.advance().unwrap_or(false) {
                break;
            }
            let columns = Columns::of(&records.fields);
            if columns.missing().is_empty() {
                columns.check().map_err(|flaw| records.error(flaw))?;
                return Ok((records, columns));
            }
            let found = 3 - columns.missing().len();
            if found > nearest.0 {
                nearest = (found, records.line, columns);
            }
        }
    }
    let problem = match nearest {
        (0, ..) => "there is no header".to_owned(),
        (_, _, ref columns) => {
            format!("the header has no column {}", columns.missing().join(" or "))
        }
    };
    let advice = "the jobs need a row above them such as k,row,col or n,row,col,name";
    Err(Error::input(nearest.1, format!("{problem}: {advice}")))
}
