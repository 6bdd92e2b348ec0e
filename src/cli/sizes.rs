//! Lists of sizes, for the commands that take many boards.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use clap::Args;
use tromino::Size;

use super::values;

/// A batch keeps a few hundred bytes for each size.
const MAX_IN_RANGES: usize = 100_000;

#[derive(Args)]
#[group(skip)]
pub struct SizeListArgs {
    /// Boards of 2^K by 2^K, such as 3, 1-10 or 2,5,10
    #[arg(short, value_name = "K,...", value_delimiter = ',', value_parser = values::k_range)]
    #[arg(allow_negative_numbers = true)]
    k: Vec<RangeInclusive<u32>>,
    /// Boards of N by N or R by C, such as 7,10,5x8 or 4-20 or 1-10x1-10
    #[arg(short = 'n', long, value_name = "N|RxC,...", value_delimiter = ',')]
    #[arg(conflicts_with = "k", allow_negative_numbers = true, value_parser = SizeEntry::parse)]
    size: Vec<SizeEntry>,
}

/// `7`, `5x8`, `4-20` or `1-10x1-10`.
#[derive(Clone)]
struct SizeEntry {
    rows: RangeInclusive<u64>,
    /// `None` for squares.
    cols: Option<RangeInclusive<u64>>,
    is_range: bool,
}

impl SizeEntry {
    fn parse(text: &str) -> Result<Self, String> {
        let size = |text: &str| text.parse::<Size>().map_err(|error| error.to_string());
        let sides = |text| values::range(text, |side| size(side).map(Size::rows));
        let is_range = text.contains('-');
        let (rows, cols) = match text.split(['x', 'X', '×', '*']).collect::<Vec<_>>()[..] {
            [both] if is_range => (sides(both)?, None),
            [rows, cols] if is_range => (sides(rows)?, Some(sides(cols)?)),
            _ => size(text).map(|one| (one.rows()..=one.rows(), Some(one.cols()..=one.cols())))?,
        };
        Ok(Self { rows, cols, is_range })
    }

    fn sizes(&self) -> impl Iterator<Item = Size> {
        self.rows.clone().flat_map(|rows| {
            self.cols.clone().unwrap_or(rows..=rows).flat_map(move |cols| Size::new(rows, cols))
        })
    }
}

impl SizeListArgs {
    /// The sizes in order, if any were given. A range of sides gives only those that `has_jobs`.
    pub fn sizes(&self, has_jobs: impl Fn(Size) -> bool) -> Result<Option<Vec<Size>>> {
        if self.k.is_empty() && self.size.is_empty() {
            return Ok(None);
        }
        let ranges = self.size.iter().filter(|entry| entry.is_range);
        if ranges.flat_map(SizeEntry::sizes).nth(MAX_IN_RANGES).is_some() {
            bail!("the ranges have more sizes than the limit of {MAX_IN_RANGES}: shorten them");
        }
        let ks = self.k.iter().cloned().flatten();
        let mut sizes = ks.map(Size::from_k).collect::<Result<Vec<_>, _>>()?;
        for entry in &self.size {
            sizes.extend(entry.sizes().filter(|&size| !entry.is_range || has_jobs(size)));
        }
        if sizes.is_empty() {
            bail!("no size in that range has a board with a tiling and such holes: widen it");
        }
        Ok(Some(sizes))
    }
}
