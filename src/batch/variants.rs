//! The variants that each job of a batch is made in.

use std::fmt;
use std::ops::RangeInclusive;

use crate::support::error::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Variants {
    /// Each range, after the number of variants before it. No range goes on from the last.
    ranges: Vec<(u128, RangeInclusive<u64>)>,
    pub(super) count: u128,
}

impl Variants {
    pub(super) fn new(given: impl Iterator<Item = RangeInclusive<u64>>) -> Result<Self> {
        let mut ranges = Vec::<(u128, RangeInclusive<u64>)>::new();
        let mut count = 0;
        for (first, last) in given.filter(|range| !range.is_empty()).map(RangeInclusive::into_inner)
        {
            match ranges.last_mut() {
                Some((_, range)) if range.end().checked_add(1) == Some(first) => {
                    *range = *range.start()..=last;
                }
                _ => ranges.push((count, first..=last)),
            }
            count += u128::from(last - first) + 1;
        }
        let mut sorted: Vec<_> = ranges.iter().map(|(_, range)| range).collect();
        sorted.sort_by_key(|range| range.start());
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].end() >= pair[1].start()) {
            let variant = pair[1].start();
            return Err(Error::setting(format!("variant {variant} comes twice: name each once")));
        }
        if count == 0 {
            return Err(Error::setting("the list of variants is empty"));
        }
        Ok(Self { ranges, count })
    }

    /// Reads what `Display` wrote.
    pub(super) fn parse(list: &str) -> Option<Vec<RangeInclusive<u64>>> {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            Some(first.parse().ok()?..=last.parse().ok()?)
        };
        list.split(',').map(range).collect()
    }

    pub(super) fn get(&self, index: u64) -> u64 {
        let after = self.ranges.partition_point(|&(before, _)| before <= index.into());
        let (before, range) = &self.ranges[after - 1];
        range.start() + (index - *before as u64)
    }

    /// The lowest and the highest.
    pub(super) fn extremes(&self) -> [u64; 2] {
        self.ranges.iter().fold([u64::MAX, 0], |[lowest, highest], (_, range)| {
            [lowest.min(*range.start()), highest.max(*range.end())]
        })
    }
}

/// As the manifest stores them: `1-5,9`.
impl fmt::Display for Variants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (before, range) in &self.ranges {
            write!(f, "{}{}", if *before == 0 { "" } else { "," }, range.start())?;
            if range.end() > range.start() {
                write!(f, "-{}", range.end())?;
            }
        }
        Ok(())
    }
}
