//! A row of the dialect table, with a user's overrides.

use std::str::FromStr;

use super::table::{Axes, ROWS, Row};
use crate::board::{Board, Numbering, QuadrantOrder};
use crate::error::{Error, Result};
use crate::format::{Format, Layout, Style, TileLine, Width};
use crate::names::named_values;
use crate::output::Output;

/// Which number a statement gives for the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reads {
    /// The exponent.
    K,
    /// The side, 2^k.
    N,
}

named_values!(Reads, "the size", { K => "k", N => "n" });

/// How many boards a statement's input holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cases {
    /// Exactly one.
    One,
    /// A count, then that many.
    Counted,
    /// One or more, to the end of the input.
    UntilEof,
}

named_values!(Cases, "the number of cases", {
    One => "one",
    Counted => "counted",
    UntilEof => "until-eof",
});

/// One judge's conventions. Parse one from its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub(super) row: Row,
    pub(crate) quadrants: QuadrantOrder,
    pub(crate) style: Style,
}

impl Dialect {
    fn new(row: &Row) -> Self {
        let layout = Layout {
            separator: row.separator.map(str::to_owned),
            width: row.width,
            align: None,
            hole_mark: row.hole_mark.map(str::to_owned),
        };
        let style = Style {
            format: if row.tile_line.is_some() { Format::Tiles } else { Format::Text },
            layout,
            least_auto_width: row.least_auto_width,
            tile_line: row.tile_line.unwrap_or_default(),
            coordinate_base: row.base,
            heading: row.heading,
        };
        Self { row: *row, quadrants: QuadrantOrder::default(), style }
    }

    /// Every built-in dialect.
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(Self::new)
    }

    /// The name that the dialect is parsed from.
    pub fn name(&self) -> &str {
        self.row.name
    }

    /// Input, output and origin in one line, for a person. The wording may change.
    pub fn summary(&self) -> String {
        let Row { base, source, .. } = self.row;
        format!("{}, from {base} -> {} ({source})", self.input_shape(), self.output_shape())
    }

    /// Reads the size as k or as N.
    #[must_use]
    pub fn with_reads(mut self, reads: Reads) -> Self {
        self.row.reads = reads;
        self
    }

    /// Reads rows and columns as counted from `base`, which is 0 or 1. The output is unchanged.
    pub fn with_base(mut self, base: u64) -> Result<Self> {
        if base > 1 {
            return Err(Error::setting(format!(
                "rows and columns count from 0 or 1, not from {base}"
            )));
        }
        self.row.base = base;
        Ok(self)
    }

    /// Reads another number of cases.
    #[must_use]
    pub fn with_cases(mut self, cases: Cases) -> Self {
        self.row.cases = cases;
        self
    }

    /// Numbers the quadrants of the boards that are read in this order.
    #[must_use]
    pub fn with_quadrants(self, quadrants: QuadrantOrder) -> Self {
        Self { quadrants, ..self }
    }

    /// Numbers the tiles of the boards that are read this way.
    #[must_use]
    pub fn with_numbering(mut self, numbering: Numbering) -> Self {
        self.row.numbering = numbering;
        self
    }

    /// Overrides whatever `layout` sets.
    pub fn with_layout(self, layout: Layout) -> Result<Self> {
        Ok(Self { style: self.style.with_layout(layout)?, ..self })
    }

    /// The output that the judge expects for the boards from [`Dialect::read`].
    pub fn answer(&self, boards: Vec<Board>) -> Output {
        Output::styled(boards, self.style.clone())
    }

    /// `board` under this dialect's numbering.
    pub(super) fn number(&self, board: Board) -> Result<Board> {
        board.with_quadrants(self.quadrants).with_numbering(self.row.numbering)
    }

    pub(crate) fn numbering(&self) -> Numbering {
        self.row.numbering
    }

    /// The name and all that can be overridden about the input, as a batch folder stores them.
    pub(crate) fn input_settings(&self) -> String {
        let Row { name, reads, base, cases, .. } = self.row;
        format!("{name} reads={reads} base={base} cases={cases}")
    }

    pub(super) fn field_names(&self) -> [&'static str; 3] {
        let size = if self.row.reads == Reads::K { "k" } else { "N" };
        match self.row.axes {
            Axes::RowCol => [size, "row", "col"],
            Axes::XyFromBottom => [size, "x", "y"],
        }
    }

    pub(super) fn input_shape(&self) -> String {
        let case = self.field_names().join(" ");
        match self.row.cases {
            Cases::One => format!("`{case}`"),
            Cases::Counted => format!("`T`, then T times `{case}`"),
            Cases::UntilEof => format!("`{case}` for each case"),
        }
    }

    fn output_shape(&self) -> String {
        let layout = &self.style.layout;
        let spacing = match (self.row.tile_line, layout.width, layout.separator.as_deref()) {
            (Some(TileLine::Elbow), ..) => return "`row col shape` for each tile".to_owned(),
            (Some(_), ..) => return "`r1 c1 r2 c2 r3 c3` for each tile".to_owned(),
            (_, Some(Width::Fixed(width)), _) => format!("width {width}"),
            (_, Some(Width::Auto), _) => format!("width {} or more", self.style.least_auto_width),
            (_, None, Some("\t")) => "tabs".to_owned(),
            (_, None, _) => "spaces".to_owned(),
        };
        let hole = layout.mark();
        format!("{spacing}, hole {hole}, {}", self.row.numbering)
    }
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        ROWS.iter().find(|row| name.eq_ignore_ascii_case(row.name)).map(Self::new).ok_or_else(
            || {
                let names: Vec<_> = ROWS.iter().map(|row| row.name).collect();
                Error::setting(format!("the dialect is one of: {}", names.join(", ")))
            },
        )
    }
}
