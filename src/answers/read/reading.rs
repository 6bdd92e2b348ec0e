//! How an answer is to be read, and the list of the other ways.

use std::fmt;

use crate::answers::fault::Remedy;
use crate::engine::board::Size;
use crate::engine::format::{Dtype, Format, MAX_DIGITS, TileMark};
use crate::support::error::Error;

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
    pub(in crate::answers) fn allows_width(self, cols: usize) -> bool {
        match self {
            Self::PowerOfTwo => cols.is_power_of_two(),
            Self::Any => true,
            Self::Only(size) => size.cols() == cols as u64,
        }
    }

    /// The rows that a grid of this width must have, if that is known.
    pub(in crate::answers) fn rows_for(self, cols: usize) -> Option<u64> {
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
    pub(in crate::answers) format: Option<Format>,
    pub(in crate::answers) sizes: Sizes,
    pub(in crate::answers) mark: TileMark,
    pub(in crate::answers) alphabet: Option<Vec<String>>,
    /// Of the columns in which numbers may touch.
    pub(in crate::answers) width: Option<usize>,
    pub(in crate::answers) dtype: Option<Dtype>,
    pub(in crate::answers) is_loose: bool,
    /// The number of the first row and column, in a list and in messages.
    pub(in crate::answers) base: u64,
}

impl Reading {
    pub(in crate::answers) fn letters(&self) -> Vec<String> {
        self.alphabet.clone().unwrap_or_else(|| self.mark.default_alphabet())
    }

    /// Every other reading, as its changes from this one. Those with the fewest come first. `text` is
    /// the answer, unless that is an array.
    pub(in crate::answers) fn alternatives(&self, text: Option<&[u8]>) -> Vec<Vec<Remedy>> {
        use Remedy::{Alphabet, AnySize, Base, Loose, Mark, Tiles, Width};
        let (shapes, alphabet) = (Mark(TileMark::Shape), Alphabet(Vec::new()));
        let marks = [
            vec![Mark(TileMark::Colour)],
            vec![shapes.clone()],
            vec![alphabet.clone()],
            vec![shapes, alphabet],
        ];
        let mut ways = vec![vec![]];
        let mut places = vec![vec![]];
        if let Some(text) = text {
            // Numbers can touch only in columns that are narrower than some run of digits.
            let widths = 2..longest_number(text).min(MAX_DIGITS + 1);
            ways.extend(widths.map(|width| vec![Width(width)]));
            ways.extend(marks);
            ways.extend([vec![Width(1)], vec![Tiles]]);
            places.push(vec![Loose]);
        } else {
            let dtypes = [Dtype::U32, Dtype::U64, Dtype::U16, Dtype::U8];
            ways.extend(dtypes.map(|dtype| vec![Remedy::Dtype(dtype)]));
            ways.extend(marks);
        }
        let bases = [vec![], vec![Base(1 - self.base)]];
        let mut all = ways;
        for choices in [&bases[..], &[vec![], vec![AnySize]], &places] {
            let with = |choice: &Vec<_>| {
                all.iter().map(|way| [&way[..], choice].concat()).collect::<Vec<_>>()
            };
            all = choices.iter().flat_map(with).collect();
        }
        // Searching is slow, and there are many widths.
        all.retain(|way| !matches!(way[..], [Width(_), Base(_), ..] | [Width(_), .., Loose]));
        all.retain(|way| !way.is_empty() && way.chunks(1).all(|one| self.changed(one) != *self));
        all.sort_by_key(Vec::len);
        all
    }

    pub(in crate::answers) fn changed(&self, changes: &[Remedy]) -> Self {
        let mut other = self.clone();
        for change in changes.iter().cloned() {
            match change {
                Remedy::Width(width) => other.width = Some(width),
                Remedy::Dtype(dtype) => other.dtype = Some(dtype),
                Remedy::Mark(mark) => other.mark = mark,
                Remedy::Alphabet(letters) => other.alphabet = Some(letters),
                Remedy::Tiles => other.format = Some(Format::Tiles),
                Remedy::AnySize if self.sizes == Sizes::PowerOfTwo => other.sizes = Sizes::Any,
                Remedy::AnySize => {}
                Remedy::OneCell => other.sizes = Size::from_k(0).map_or(self.sizes, Sizes::Only),
                Remedy::Base(base) => other.base = base,
                Remedy::Loose => other.is_loose = true,
            }
        }
        other
    }
}

/// The most digits and minus signs that follow one another, near either end of a text.
fn longest_number(text: &[u8]) -> usize {
    let ends = text.chunks(1 << 19).take(1).chain(text.rchunks(1 << 19).take(1));
    // In UTF-16, a zero byte stands between the digits.
    let numbers = ends.flat_map(|end| end.split(|byte| !matches!(byte, b'0'..=b'9' | b'-' | 0)));
    numbers.map(<[u8]>::len).max().unwrap_or(0)
}
