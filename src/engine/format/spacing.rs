//! How labels are padded and parted.

use super::Align;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spacing {
    pub(crate) separator: String,
    /// 0 for no padding.
    pub(crate) width: usize,
    pub(crate) align: Align,
    /// Whether the separator follows the last cell of a row too.
    pub(crate) is_trailing: bool,
}

impl Spacing {
    pub(crate) fn with_separator(separator: &str) -> Self {
        Self { separator: separator.to_owned(), width: 0, align: Align::Right, is_trailing: false }
    }

    pub(super) fn padded(&self, label: &str) -> String {
        match self.align {
            Align::Right => format!("{label:>0$}", self.width),
            Align::Left => format!("{label:<0$}", self.width),
        }
    }

    pub(crate) fn row(&self, labels: &[String]) -> String {
        let cells: Vec<_> = labels.iter().map(|label| self.padded(label)).collect();
        cells.join(&self.separator) + if self.is_trailing { &self.separator } else { "" }
    }
}

/// What becomes of the last cell of a row.
#[derive(Clone, Copy)]
pub(super) enum RowEnd {
    Unmarked,
    /// A line break, in place of the cell's last few bytes.
    Line {
        replaces: usize,
    },
}
