//! How the cells of a text grid are spaced.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names::named_values;

/// The most bytes in a separator or hole mark, and the largest width.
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

/// Which side of its cell a padded label keeps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Spaces before the label.
    #[default]
    Right,
    /// Spaces after the label.
    Left,
}

named_values!(Align, "the alignment", { Right => "right", Left => "left" });

/// The spacing of text output. What is not set keeps the format's or the dialect's default.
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
    pub(crate) align: Option<Align>,
    pub(crate) hole_mark: Option<String>,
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

    /// What the hole prints as.
    pub(crate) fn mark(&self) -> &str {
        self.hole_mark.as_deref().unwrap_or("0")
    }

    /// This layout, with its gaps filled from `defaults`.
    pub(super) fn or(self, defaults: Self) -> Self {
        Self {
            separator: self.separator.or(defaults.separator),
            width: self.width.or(defaults.width),
            align: self.align.or(defaults.align),
            hole_mark: self.hole_mark.or(defaults.hole_mark),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        if matches!(self.width, Some(Width::Fixed(width)) if !(1..=MAX_FIELD).contains(&width)) {
            return Err(bad_width());
        }
        for (what, text) in [("separator", &self.separator), ("hole mark", &self.hole_mark)] {
            let text = text.as_deref().unwrap_or_default();
            if text.len() > MAX_FIELD || text.contains(['\n', '\r']) {
                return Err(Error::setting(format!(
                    "the {what} must be one line of at most {MAX_FIELD} bytes"
                )));
            }
        }
        Ok(())
    }
}
