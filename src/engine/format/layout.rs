//! What the cells of a grid show, and how they are spaced.

use std::fmt;
use std::str::FromStr;

use super::{Dtype, TileMark};
use crate::support::error::{Error, Result};
use crate::support::names::named_values;
use crate::support::quoting;

/// The most bytes in a separator, hole mark or letter, and the largest width.
const MAX_FIELD: usize = 1024;

/// How wide a cell is padded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Width {
    /// As C's `%Wd` does: a longer label is not cut.
    Fixed(usize),
    /// The board's widest label plus one.
    Auto,
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(width) => width.fmt(f),
            Self::Auto => f.pad("auto"),
        }
    }
}

impl FromStr for Width {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        text.parse().map(Self::Fixed).map_err(|_| bad_width())
    }
}

fn bad_width() -> Error {
    Error::setting(format!("the width is a number from 1 to {MAX_FIELD}, or auto"))
}

named_values! {
    /// Which side of its cell a padded label keeps to.
    #[derive(Default)]
    pub enum Align as "the alignment" {
        /// Spaces before the label.
        #[default]
        Right = "right",
        /// Spaces after the label.
        Left = "left",
    }
}

/// What cells show and how they are spaced. What is not set keeps the format's or the dialect's
/// default.
///
/// ```
/// use tromino::{Board, Cell, Format, Layout, Options, Output, Width};
///
/// let layout = Layout::new().with_width(Width::Fixed(3)).with_hole_mark("-1");
/// let output = Output::new(Board::new(1, Cell::new(0, 1))?, Format::Text).with_layout(layout)?;
/// let mut text = Vec::new();
/// output.write_to(&mut text, &Options::new())?;
/// assert_eq!(text, b"  1 -1\n  1  1\n");
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(crate) separator: Option<String>,
    pub(crate) width: Option<Width>,
    /// The least that an automatic width comes to.
    pub(crate) least_width: usize,
    pub(crate) align: Option<Align>,
    pub(crate) hole_mark: Option<String>,
    pub(crate) tile_mark: Option<TileMark>,
    pub(crate) alphabet: Option<Vec<String>>,
    pub(crate) trailing_separator: Option<bool>,
    pub(crate) dtype: Option<Dtype>,
}

impl Layout {
    /// Nothing set: in plain text, one space between cells and `0` for the hole.
    pub fn new() -> Self {
        Self::default()
    }

    /// The text between cells. The default is a comma in CSV, nothing with a width, else a space.
    #[must_use]
    pub fn with_separator(self, separator: impl Into<String>) -> Self {
        Self { separator: Some(separator.into()), ..self }
    }

    /// Pads each label with spaces.
    #[must_use]
    pub fn with_width(self, width: Width) -> Self {
        Self { width: Some(width), ..self }
    }

    /// The side that padded labels keep to.
    #[must_use]
    pub fn with_align(self, align: Align) -> Self {
        Self { align: Some(align), ..self }
    }

    /// What the hole prints as.
    #[must_use]
    pub fn with_hole_mark(self, mark: impl Into<String>) -> Self {
        Self { hole_mark: Some(mark.into()), ..self }
    }

    /// What a cell shows of its tile.
    #[must_use]
    pub fn with_tile_mark(self, mark: TileMark) -> Self {
        Self { tile_mark: Some(mark), ..self }
    }

    /// What colours or shapes print as. The defaults are `a`, `b`, `c` and so on, and `1` to `4`.
    #[must_use]
    pub fn with_alphabet(self, letters: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { alphabet: Some(letters.into_iter().map(Into::into).collect()), ..self }
    }

    /// Whether the separator follows the last cell of each row too.
    #[must_use]
    pub fn with_trailing_separator(self, is_trailing: bool) -> Self {
        Self { trailing_separator: Some(is_trailing), ..self }
    }

    /// The integer type of `raw` and `npy`. Colours and shapes count from 1, by default in `u8`.
    #[must_use]
    pub fn with_dtype(self, dtype: Dtype) -> Self {
        Self { dtype: Some(dtype), ..self }
    }

    pub(crate) fn hole_text(&self) -> &str {
        self.hole_mark.as_deref().unwrap_or("0")
    }

    pub(crate) fn marks(&self) -> TileMark {
        self.tile_mark.unwrap_or_default()
    }

    pub(crate) fn letters(&self) -> Vec<String> {
        self.alphabet.clone().unwrap_or_else(|| self.marks().default_alphabet())
    }

    pub(crate) fn has_trailing_separator(&self) -> bool {
        self.trailing_separator.unwrap_or(false)
    }

    /// This layout, with its gaps filled from `defaults`.
    pub(super) fn or(self, defaults: Self) -> Self {
        // An alphabet belongs to the mark that it came with.
        let keeps_mark = self.tile_mark.is_none_or(|mark| mark == defaults.marks());
        let default_alphabet = if keeps_mark { defaults.alphabet } else { None };
        Self {
            separator: self.separator.or(defaults.separator),
            least_width: if self.width.is_some() { self.least_width } else { defaults.least_width },
            width: self.width.or(defaults.width),
            align: self.align.or(defaults.align),
            hole_mark: self.hole_mark.or(defaults.hole_mark),
            tile_mark: self.tile_mark.or(defaults.tile_mark),
            alphabet: self.alphabet.or(default_alphabet),
            trailing_separator: self.trailing_separator.or(defaults.trailing_separator),
            dtype: self.dtype.or(defaults.dtype),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if matches!(self.width, Some(Width::Fixed(width)) if !(1..=MAX_FIELD).contains(&width)) {
            return Err(bad_width());
        }
        let letters = self.alphabet.as_deref().unwrap_or_default();
        let texts = [("the separator", &self.separator), ("the hole mark", &self.hole_mark)];
        let texts = texts.into_iter().filter_map(|(what, text)| Some((what, text.as_ref()?)));
        for (what, text) in texts.chain(letters.iter().map(|letter| ("each letter", letter))) {
            if text.len() > MAX_FIELD || text.contains(['\n', '\r']) {
                return Err(Error::setting(format!(
                    "{what} must be one line of at most {MAX_FIELD} bytes"
                )));
            }
        }
        if self.alphabet.is_some() && self.marks() == TileMark::Id {
            return Err(Error::setting(
                "an alphabet is for colours or shapes: choose one as the tile mark",
            ));
        }
        for (index, letter) in letters.iter().enumerate() {
            if letter.is_empty() {
                return Err(Error::setting(
                    "the alphabet has an empty entry: each needs some text",
                ));
            }
            if letters[..index].contains(letter) {
                let letter = quoting::quote(letter);
                return Err(Error::setting(format!(
                    "the alphabet has {letter} twice: each must differ"
                )));
            }
        }
        Ok(())
    }
}
