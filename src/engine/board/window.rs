//! Part of a board, as a caller asks for it.

use std::ops::{Bound, Range, RangeBounds};

use super::{Area, Size};
use crate::support::error::{Error, Result};

/// Some rows and columns of a board. The default is all of them.
///
/// ```
/// let top_right = tromino::Window::new(..4, 4..);
/// assert_ne!(top_right, tromino::Window::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Window {
    rows: Span,
    cols: Span,
}

impl Window {
    /// The cells in those rows and columns. An open end is the board's edge.
    pub fn new(rows: impl RangeBounds<u64>, cols: impl RangeBounds<u64>) -> Self {
        Self { rows: Span::new(rows), cols: Span::new(cols) }
    }

    /// The window's cells, if it has some and they are all on the board.
    pub(crate) fn on(&self, size: Size) -> Result<Area> {
        Ok(Area::new(
            self.rows.within(size.rows(), "rows")?,
            self.cols.within(size.cols(), "columns")?,
        ))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Span {
    start: u64,
    end: Option<u64>,
}

impl Span {
    fn new(bounds: impl RangeBounds<u64>) -> Self {
        let start = match bounds.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match bounds.end_bound() {
            Bound::Included(&last) => Some(last.saturating_add(1)),
            Bound::Excluded(&end) => Some(end),
            Bound::Unbounded => None,
        };
        Self { start, end }
    }

    fn within(self, side: u64, what: &str) -> Result<Range<u64>> {
        let (start, end) = (self.start, self.end.unwrap_or(side));
        let problem = if start >= side || end > side {
            format!("go off the board, which has {what} 0..{side}")
        } else if start >= end {
            format!("are empty: the end is left out, so {start} alone is {start}..{}", start + 1)
        } else {
            return Ok(start..end);
        };
        let typed_end = self.end.map(|end| end.to_string()).unwrap_or_default();
        Err(Error::setting(format!("{what} {start}..{typed_end} {problem}")))
    }
}
