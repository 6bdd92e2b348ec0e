//! How a contestant's line is cut into tokens.
//!
//! White space parts them. So does one separator after a token: the dialect's, a comma or a
//! semicolon. Any other punctuation is a token, or part of one, and so is no label.

use crate::answers::read;
use crate::engine::board::Size;
use crate::engine::format::{Layout, TileMark, Width, digit_count};
use crate::support::error::{Error, Result};
use crate::support::input;

pub(super) struct Spelling {
    pub(super) mark: TileMark,
    /// These are as the output is read: trimmed, and with look-alikes turned into ASCII.
    pub(super) separator: String,
    pub(super) hole_mark: String,
    pub(super) letters: Vec<String>,
    /// The width of the columns in which IDs may touch, if there is nothing between those. 0 is no columns.
    pub(super) width: Option<usize>,
    /// Whether the columns are as wide as they need to be.
    pub(super) is_width_automatic: bool,
}

impl Spelling {
    pub(super) fn of(layout: &Layout) -> Result<Self> {
        let bare = |text: &str| input::normalize(text.trim().as_bytes()).into_owned();
        let mut letters: Vec<_> = layout.letters().iter().map(|letter| bare(letter)).collect();
        if layout.marks() == TileMark::Shape {
            letters.truncate(4);
        }
        let hole_mark = bare(layout.hole_text());
        if hole_mark.is_empty() || letters.contains(&String::new()) {
            return Err(Error::setting("a checker takes any spacing, so no mark may be blank"));
        }
        let may_touch = layout.separator.as_deref().map_or(layout.width.is_some(), str::is_empty);
        let width = match layout.width {
            _ if !may_touch || layout.marks() != TileMark::Id => None,
            Some(Width::Fixed(width)) => Some(width),
            Some(Width::Auto) => Some(layout.least_width),
            None => Some(0),
        };
        let separator = bare(layout.separator.as_deref().unwrap_or_default());
        let is_width_automatic = layout.width == Some(Width::Auto);
        Ok(Self { mark: layout.marks(), separator, hole_mark, letters, width, is_width_automatic })
    }

    /// Whether the judge's own answer for this size has labels that cannot be told apart.
    pub(super) fn overflows(&self, size: Size) -> bool {
        let longest = digit_count(size.tile_count()).max(self.hole_mark.chars().count());
        size.cols() > 1
            && !self.is_width_automatic
            && self.width.is_some_and(|width| longest > width)
    }

    /// The cells of a line that is one whole row in columns, if some of them touch.
    pub(super) fn columns<'a>(&self, line: &'a str, cols: usize) -> Option<Vec<&'a str>> {
        let line = line.trim_end();
        let width = self.width.filter(|&width| width > 0)?;
        let may_be_a_row = line.is_ascii()
            && line.len().div_ceil(width) == cols
            && line.split_whitespace().count() != cols;
        let is_one_label = |cell: &&str| !cell.is_empty() && !cell.contains(char::is_whitespace);
        if !may_be_a_row {
            return None;
        }
        read::columns(line, width).filter(|cells| cells.iter().all(is_one_label))
    }

    /// The length of the separator that `text` starts with, or 0.
    fn separator_len(&self, text: &str) -> usize {
        if !self.separator.is_empty() && text.starts_with(&self.separator) {
            return self.separator.len();
        }
        usize::from(text.starts_with([',', ';']) && self.literal_len(text).is_none())
    }

    /// The length of the longest letter or hole mark that `text` starts with.
    fn literal_len(&self, text: &str) -> Option<usize> {
        let hole_mark = Some(&self.hole_mark)
            .filter(|mark| self.mark != TileMark::Id || read::integer(mark).is_none());
        self.letters
            .iter()
            .chain(hole_mark)
            .filter(|literal| text.starts_with(*literal))
            .map(String::len)
            .max()
    }

    fn ends_a_number(&self, text: &str) -> bool {
        text.is_empty() || text.starts_with(char::is_whitespace) || self.separator_len(text) > 0
    }

    fn token_len(&self, text: &str) -> usize {
        let mut ends = text.char_indices().skip(1).map(|(at, _)| at).chain([text.len()]);
        let len = match self.mark {
            TileMark::Id if text.starts_with(&self.hole_mark) => {
                let whole = self.literal_len(text).filter(|&len| self.ends_a_number(&text[len..]));
                whole.or_else(|| ends.find(|&end| self.ends_a_number(&text[end..])))
            }
            TileMark::Id => ends.find(|&end| self.ends_a_number(&text[end..])),
            _ => self.literal_len(text).or_else(|| ends.next()),
        };
        len.unwrap_or(text.len())
    }
}

/// What is left of a line.
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// Whether the last token touches what is left.
    pub(super) is_mid_word: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self { rest: line.trim_start(), is_mid_word: false }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// All up to the next white space.
    pub(super) fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_once(char::is_whitespace).unwrap_or((self.rest, ""));
        *self = Self::new(rest);
        word
    }

    pub(super) fn label(&mut self, spelling: &Spelling) -> &'a str {
        let (label, after) = self.rest.split_at(spelling.token_len(self.rest));
        let rest = after.trim_start();
        self.rest = rest[spelling.separator_len(rest)..].trim_start();
        self.is_mid_word = self.rest.len() == after.len();
        label
    }
}
