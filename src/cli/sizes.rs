//! Lists of sizes, for the commands that take many boards.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use clap::Args;
use tromino::Size;

use super::values::{self, SizeEntry};

/// A batch keeps a few hundred bytes for each size.
const MAX_IN_RANGES: u128 = 100_000;

#[derive(Args)]
#[group(skip)]
pub struct SizeListArgs {
    /// Boards of 2^K by 2^K, such as 3, 1-10 or 2,5,10
    #[arg(short, value_name = "K,...", value_delimiter = ',', value_parser = values::k_range)]
    #[arg(allow_negative_numbers = true)]
    k: Vec<RangeInclusive<u32>>,
    /// Boards of N by N or R by C, such as 7,10,5x8 or 4-20 or 1-10x1-10
    #[arg(
        short = 'n',
        long,
        value_name = "N|RxC,...",
        value_delimiter = ',',
        conflicts_with = "k"
    )]
    #[arg(allow_negative_numbers = true, value_parser = values::sizes)]
    size: Vec<SizeEntry>,
}

impl SizeListArgs {
    /// The sizes in order, if any were given. A range of sides gives only those that `has_jobs`.
    pub fn sizes(&self, has_jobs: impl Fn(Size) -> bool) -> Result<Option<Vec<Size>>> {
        if self.k.is_empty() && self.size.is_empty() {
            return Ok(None);
        }
        let len = |sides: &RangeInclusive<u64>| u128::from(sides.end() - sides.start() + 1);
        let in_range = |entry: &SizeEntry| match entry {
            SizeEntry::One(_) => 0,
            SizeEntry::Squares(sides) => len(sides),
            SizeEntry::RowsByColumns(rows, cols) => len(rows) * len(cols),
        };
        let count: u128 = self.size.iter().map(in_range).sum();
        if count > MAX_IN_RANGES {
            bail!("the ranges have {count} sizes, and the limit is {MAX_IN_RANGES}: shorten them");
        }
        let ks = self.k.iter().cloned().flatten();
        let mut sizes = ks.map(Size::from_k).collect::<Result<Vec<_>, _>>()?;
        let with_jobs = |rows, cols| Size::new(rows, cols).ok().filter(|&size| has_jobs(size));
        for entry in self.size.iter().cloned() {
            match entry {
                SizeEntry::One(size) => sizes.push(size),
                SizeEntry::Squares(sides) => {
                    sizes.extend(sides.filter_map(|side| with_jobs(side, side)));
                }
                SizeEntry::RowsByColumns(rows, cols) => {
                    for rows in rows {
                        sizes.extend(cols.clone().filter_map(|cols| with_jobs(rows, cols)));
                    }
                }
            }
        }
        if sizes.is_empty() {
            bail!("no size in that range has a board with a tiling and such holes: widen it");
        }
        Ok(Some(sizes))
    }
}
