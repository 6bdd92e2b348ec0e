//! Which boards a batch has: listed in a table, or computed from a job's number.

use std::io::Read;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use foldhash::HashSet;

use super::holes::{Chosen, Holes};
use super::name;
use super::table::JobTable;
use super::variants::Variants;
use crate::engine::board::{Cell, Problem, Size};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;
use crate::support::setting::SettingValue::List;

/// Far more files than any disk holds, and few enough that their bytes fit `u128`.
const MAX_JOBS: u64 = 1 << 48;

/// The sizes, holes and names of a batch's boards, in order.
#[derive(Clone, Debug)]
pub struct Jobs {
    source: Origin,
    /// If these are given, each entry of the source is a job for each of them in turn.
    pub(super) variants: Option<Variants>,
}

#[derive(Clone, Debug)]
enum Origin {
    JobTable(Arc<JobTable>),
    /// The entries of each size, and their holes.
    Generated {
        holes: Holes,
        sizes: Arc<Vec<(Range<u64>, Chosen)>>,
    },
}

impl Jobs {
    /// Reads and checks a whole CSV table with the columns `k` (or `n`, or `rows` and `cols`),
    /// `row`, `col`, and optionally `name` and `variant`. It may have 1,000,000 jobs in 16 MiB.
    pub fn from_table(mut table: impl Read) -> Result<Self> {
        JobTable::read(&mut table).map(Self::of_table)
    }

    pub(super) fn of_table(table: JobTable) -> Self {
        Self { source: Origin::JobTable(table.into()), variants: None }
    }

    /// Each size in turn. Of several, one that has fewer holes than are asked for gives them all.
    pub fn generate(sizes: &[Size], holes: Holes) -> Result<Self> {
        let mut all = Vec::new();
        let mut seen = HashSet::default();
        let mut total = 0;
        for &size in sizes {
            if !seen.insert(size) {
                return Err(Error::setting(format!("the size {size} comes twice: name each once")));
            }
            let chosen = holes.on(size, sizes.len() == 1)?;
            let (start, end) = (total, u128::from(total) + chosen.count);
            check_count(end, "draw fewer holes at random")?;
            total = end as u64;
            all.push((start..total, chosen));
        }
        if all.is_empty() {
            return Err(Error::setting("a batch needs at least one size"));
        }
        Ok(Self { source: Origin::Generated { holes, sizes: all.into() }, variants: None })
    }

    /// Makes each job once for each of these [variants](crate::Rectangle::with_variant) in turn.
    /// Its name gains `_vV`, and the index gains a column.
    pub fn with_variants(
        self,
        variants: impl IntoIterator<Item = RangeInclusive<u64>>,
    ) -> Result<Self> {
        if self.table().is_some_and(JobTable::has_variants) {
            return Err(Error::setting(
                "the table has a variant column, so its jobs take no list of variants: drop one \
                 or the other",
            ));
        }
        let variants = Variants::new(variants.into_iter())?;
        check_count(variants.count * u128::from(self.entry_count().max(1)), "name fewer variants")?;
        Ok(Self { variants: Some(variants), ..self })
    }

    fn entry_count(&self) -> u64 {
        match &self.source {
            Origin::JobTable(table) => table.len() as u64,
            Origin::Generated { sizes, .. } => sizes.last().map_or(0, |(entries, _)| entries.end),
        }
    }

    fn jobs_per_entry(&self) -> u64 {
        self.variants.as_ref().map_or(1, |variants| variants.count as u64)
    }

    /// The entry of the source that a job is made from.
    pub(super) fn entry(&self, job: u64) -> u64 {
        job / self.jobs_per_entry()
    }

    /// The size and the hole of each job, in order.
    pub fn boards(&self) -> impl Iterator<Item = (Size, Option<Cell>)> + '_ {
        (0..self.count()).map(|job| self.problem(job)).map(|problem| (problem.size, problem.hole()))
    }

    pub(super) fn count(&self) -> u64 {
        self.entry_count() * self.jobs_per_entry()
    }

    pub(super) fn problem(&self, job: u64) -> Problem {
        let entry = self.entry(job);
        match &self.source {
            Origin::JobTable(table) => table.problem(entry as usize),
            Origin::Generated { sizes, .. } => {
                let (entries, chosen) = size_with(sizes, entry);
                chosen.get(entry - entries.start)
            }
        }
    }

    pub(super) fn have_variants(&self) -> bool {
        self.variants.is_some() || self.table().is_some_and(JobTable::has_variants)
    }

    /// `None` if no variants were given.
    pub(super) fn variant(&self, job: u64) -> Option<u64> {
        match &self.variants {
            Some(variants) => Some(variants.get(job % self.jobs_per_entry())),
            None => self.table()?.variant(job as usize),
        }
    }

    /// The lowest and the highest. What can be written for these can be for all.
    pub(super) fn extreme_variants(&self, jobs: Range<u64>) -> [u64; 2] {
        match &self.variants {
            Some(variants) => variants.extremes(),
            None if self.have_variants() => {
                let variants = || jobs.clone().filter_map(|job| self.variant(job));
                [variants().min(), variants().max()].map(Option::unwrap_or_default)
            }
            None => [0; 2],
        }
    }

    pub(super) fn name(&self, job: u64) -> String {
        let name = match self.table() {
            Some(table) => table.name(self.entry(job) as usize).into_owned(),
            None => name::default_for(self.problem(job)),
        };
        name::with_variant(name, self.variants.as_ref().and_then(|_| self.variant(job)))
    }

    /// `jobs` in stretches that each have one size, and a hole in all their boards or in none.
    pub(super) fn stretches(&self, mut jobs: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        std::iter::from_fn(move || {
            let start = jobs.clone().next()?;
            let entries = self.entry(start)..self.entry(jobs.end - 1) + 1;
            let end = match &self.source {
                Origin::JobTable(table) => {
                    let kind = |entry: u64| {
                        let problem = table.problem(entry as usize);
                        (problem.size, problem.hole().is_some())
                    };
                    let other = entries.clone().find(|&entry| kind(entry) != kind(entries.start));
                    other.unwrap_or(entries.end)
                }
                Origin::Generated { sizes, .. } => size_with(sizes, entries.start).0.end,
            };
            jobs.start = (end * self.jobs_per_entry()).min(jobs.end);
            Some(start..jobs.start)
        })
    }

    pub(super) fn table(&self) -> Option<&JobTable> {
        match &self.source {
            Origin::JobTable(table) => Some(table),
            Origin::Generated { .. } => None,
        }
    }

    /// An error about a job, with its line if it has one.
    pub(super) fn blame(&self, job: u64, error: Error) -> Error {
        match self.table() {
            Some(table) => Error::input(table.line(self.entry(job) as usize), error.to_string()),
            None => error,
        }
    }

    pub(super) fn are_all_squares(&self) -> bool {
        self.stretches(0..self.count()).all(|jobs| self.problem(jobs.start).size.k().is_some())
    }

    /// The flags that ask for these jobs. `None` for a table.
    pub(super) fn settings(&self) -> Option<Vec<Setting>> {
        let Origin::Generated { holes, sizes } = &self.source else { return None };
        let are_all_squares = self.are_all_squares();
        let field = |size| if are_all_squares { name::size_field(size) } else { size.to_string() };
        let sizes = sizes.iter().map(|(_, chosen)| field(chosen.get(0).size)).collect();
        let sizes = Setting::new(if are_all_squares { "k" } else { "size" }, List(sizes));
        let variants = self.variants.as_ref().map(|variants| Setting::text("variant", variants));
        Some([sizes].into_iter().chain(holes.settings()?).chain(variants).collect())
    }

    /// The manifest's line for these jobs.
    pub(super) fn describe(&self) -> String {
        match &self.source {
            Origin::Generated { holes, sizes } => {
                let sides: Vec<_> =
                    sizes.iter().map(|(_, chosen)| name::size_field(chosen.get(0).size)).collect();
                holes.describe(&format!("k={}", sides.join(",")))
            }
            Origin::JobTable(table) => {
                let mut sum = crc32fast::Hasher::new();
                (0..table.len()).for_each(|job| sum.update(table.stored_line(job).as_bytes()));
                format!("table count={} crc32={:08x}", table.len(), sum.finalize())
            }
        }
    }
}

fn size_with(sizes: &[(Range<u64>, Chosen)], entry: u64) -> &(Range<u64>, Chosen) {
    &sizes[sizes.partition_point(|(entries, _)| entries.end <= entry)]
}

fn check_count(jobs: u128, advice: &str) -> Result<()> {
    if jobs > MAX_JOBS.into() {
        return Err(Error::limit(format!(
            "no disk has space for {jobs} boards: a batch has at most 2^48, so {advice}"
        )));
    }
    Ok(())
}
