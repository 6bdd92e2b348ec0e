//! One of several equal shares of some work.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::support::error::{Error, Result};

/// Part I of N, counted from 1. Reads and prints as `I/N`. The default is the whole, `1/1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(crate) part: u64,
    pub(crate) parts: u64,
}

impl Shard {
    /// Part `part` of `parts`, where `1 <= part <= parts`.
    pub fn new(part: u64, parts: u64) -> Result<Self> {
        if (1..=parts).contains(&part) {
            return Ok(Self { part, parts });
        }
        Err(Error::setting(format!(
            "there is no shard {part}/{parts}: parts count from 1, so I/N needs 1 <= I <= N"
        )))
    }

    /// N, the number of shards in all.
    pub fn parts(self) -> u64 {
        self.parts
    }

    /// This shard's run of `whole`. Runs differ in length by one at most.
    pub(crate) fn share_of(self, whole: Range<u64>) -> Range<u64> {
        let length = u128::from(whole.end - whole.start);
        let end_of =
            |part: u64| whole.start + (length * u128::from(part) / u128::from(self.parts)) as u64;
        end_of(self.part - 1)..end_of(self.part)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { part: 1, parts: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (part, parts) = text
            .split_once('/')
            .and_then(|(part, parts)| Some((part.trim().parse().ok()?, parts.trim().parse().ok()?)))
            .ok_or_else(|| Error::setting("a shard is I/N, counted from 1, such as 3/64"))?;
        Self::new(part, parts)
    }
}
