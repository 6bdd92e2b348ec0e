//! How an answer is to be read, and the list of the other ways.

use std::fmt;

use crate::engine::board::Size;
use crate::engine::format::{Dtype, Format, MAX_DIGITS, TileMark};
use crate::support::error::Error;
use crate::support::remedy::Remedy;

/// The widest board that is checked. Ten of its rows take 20 MiB.
pub(super) const MAX_K: u32 = 18;
pub(crate) const MAX_SIDE: usize = 1 << MAX_K;

pub(crate) fn too_large(what: &str) -> Error {
    Error::limit(format!(
        "{what}: boards are checked up to k = {MAX_K}, which is {MAX_SIDE} columns"
    ))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sizes {
    /// Any 2^k square.
    #[default]
    PowerOfTwo,
    Any,
    Only(Size),
}

impl Sizes {
    pub(crate) fn allows_width(self, cols: usize) -> bool {
        match self {
            Self::PowerOfTwo => cols.is_power_of_two(),
            Self::Any => true,
            Self::Only(size) => size.cols() == cols as u64,
        }
    }

    /// The rows that a grid of this width must have, if that is known.
    pub(crate) fn rows_for(self, cols: usize) -> Option<u64> {
        match self {
            Self::PowerOfTwo => Some(cols as u64),
            Self::Any => None,
            Self::Only(size) => Some(size.rows()),
        }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Only(size) = self { size.fmt(f) } else { f.write_str("2^k by 2^k") }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    pub(crate) format: Option<Format>,
    pub(crate) sizes: Sizes,
    pub(crate) mark: TileMark,
    pub(crate) alphabet: Option<Vec<String>>,
    /// Of the columns in which numbers may touch.
    pub(crate) width: Option<usize>,
    pub(crate) dtype: Option<Dtype>,
    pub(crate) is_loose: bool,
    /// The number of the first row and column, in a list and in messages.
    pub(crate) base: u64,
}

impl Reading {
    pub(crate) fn letters(&self) -> Vec<String> {
        self.alphabet.clone().unwrap_or_else(|| self.mark.default_alphabet())
    }

    /// Every other reading, as its changes from this one. Those with the fewest come first.
    pub(crate) fn alternatives(&self, is_binary: bool) -> Vec<Vec<Remedy>> {
        use Remedy::{Alphabet, AnySize, Base, Colours, Loose, Shapes, Tiles, Width};
        let mut cells = vec![vec![]];
        if is_binary {
            let dtypes = [Dtype::U32, Dtype::U64, Dtype::U16, Dtype::U8].map(Remedy::Dtype);
            cells.extend(dtypes.map(|dtype| vec![dtype]));
        }
        cells.extend((2..=MAX_DIGITS).filter(|_| !is_binary).map(|width| vec![Width(width)]));
        cells.extend([vec![Colours], vec![Shapes], vec![Alphabet], vec![Shapes, Alphabet]]);
        cells.extend([vec![Width(1)], vec![Tiles]].into_iter().filter(|_| !is_binary));
        let mut all = Vec::new();
        for is_loose in [false, true].into_iter().filter(|&is_loose| !(is_loose && is_binary)) {
            for size in [None, Some(AnySize)] {
                for base in [None, Some(Base(1 - self.base))] {
                    // Searching is slow, and there are many widths.
                    let is_slow = is_loose || base.is_some();
                    let cells =
                        cells.iter().filter(|cells| !(is_slow && matches!(cells[..], [Width(_)])));
                    let others = || size.into_iter().chain(base).chain(is_loose.then_some(Loose));
                    all.extend(
                        cells.map(|cells| Vec::from_iter(cells.iter().copied().chain(others()))),
                    );
                }
            }
        }
        // An alphabet is found from the answer itself, once it is read under the other changes.
        let changes_something =
            |&change: &Remedy| change == Alphabet || self.changed(&[change]) != *self;
        all.retain(|changes| !changes.is_empty() && changes.iter().all(changes_something));
        all.sort_by_key(Vec::len);
        all
    }

    pub(crate) fn changed(&self, changes: &[Remedy]) -> Self {
        let mut other = self.clone();
        for &change in changes {
            match change {
                Remedy::Width(width) => other.width = Some(width),
                Remedy::Dtype(dtype) => other.dtype = Some(dtype),
                Remedy::Colours => other.mark = TileMark::Colour,
                Remedy::Shapes => other.mark = TileMark::Shape,
                Remedy::Tiles => other.format = Some(Format::Tiles),
                Remedy::AnySize if self.sizes == Sizes::PowerOfTwo => other.sizes = Sizes::Any,
                Remedy::Base(base) => other.base = base,
                Remedy::Loose => other.is_loose = true,
                _ => {}
            }
        }
        other
    }
}
