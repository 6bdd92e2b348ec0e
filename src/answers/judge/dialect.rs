//! A row of the dialect table, with a user's overrides.

use std::str::FromStr;

use super::table::{Axes, DIALECTS, Frame, Rules};
use crate::engine::board::{Board, BoardKind, Cell, Numbering, QuadrantOrder, Size};
use crate::engine::format::{Fields, Format, Layout, Style, TileLine, TileMark, Width};
use crate::support::error::{Error, Result};
use crate::support::names::named_values;

named_values! {
    /// Which number a statement gives for the size.
    pub enum Reads as "the size" {
        /// The exponent.
        K = "k",
        /// The side, 2^k.
        N = "n",
    }
}

named_values! {
    /// How many boards a statement's input holds.
    pub enum Cases as "the number of cases" {
        /// Exactly one.
        One = "one",
        /// A count, then that many.
        Counted = "counted",
        /// One or more, to the end of the input.
        UntilEof = "until-eof",
    }
}

/// One judge's conventions. Parse one from its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub(crate) rules: Rules,
    pub(crate) quadrants: QuadrantOrder,
    pub(crate) variant: u64,
    /// A list of tiles counts from the dialect's own base, whatever the input counts from.
    pub(crate) style: Style,
}

impl Dialect {
    fn new(rules: &Rules) -> Self {
        let layout = Layout {
            separator: rules.separator.map(str::to_owned),
            width: rules.width,
            least_width: rules.least_auto_width,
            hole_mark: rules.hole_mark.map(str::to_owned),
            tile_mark: Some(rules.tile_mark),
            alphabet: rules.alphabet.map(|letters| letters.chars().map(String::from).collect()),
            ..Layout::new()
        };
        let format = if rules.tile_line.is_some() { Format::Tiles } else { Format::Text };
        let line = TileLine { fields: rules.tile_line.unwrap_or_default(), base: rules.base };
        let style = Style { format, layout, line };
        Self { rules: *rules, quadrants: QuadrantOrder::default(), variant: 0, style }
    }

    /// Every built-in dialect.
    pub fn all() -> impl Iterator<Item = Self> {
        DIALECTS.iter().map(Self::new)
    }

    /// The name that the dialect is parsed from.
    pub fn name(&self) -> &str {
        self.rules.name
    }

    /// The number of the first row and column in its input: 0 or 1.
    pub fn base(&self) -> u64 {
        self.rules.base
    }

    /// Input, output and origin in one line, for a person. The wording may change.
    pub fn summary(&self) -> String {
        let Rules { base, source, .. } = self.rules;
        let from =
            if self.rules.axes == Axes::NoHole { String::new() } else { format!(", from {base}") };
        format!("{}{from} -> {} ({source})", self.input_shape(), self.output_shape())
    }

    /// The facts of its [summary](Dialect::summary), for a caller that has words of its own.
    ///
    /// The input has `fields`, `base`, `cases` and `shares_size`. The answer has `tile_line`, which
    /// is `null` for a grid, `numbering`, `tile_mark`, `letters`, `hole_mark` and `may_say_no`.
    #[cfg(feature = "json")]
    pub fn to_json(&self) -> serde_json::Value {
        let Self { rules, style: Style { layout, .. }, .. } = self;
        let tile_line = rules.tile_line.map(|fields| match fields {
            Fields::Elbow => "elbow",
            _ => "cells",
        });
        serde_json::json!({
            "name": rules.name,
            "source": rules.source,
            "fields": self.field_names(),
            "base": rules.base,
            "cases": rules.cases.to_string(),
            "shares_size": rules.shares_size,
            "tile_line": tile_line,
            "numbering": rules.numbering.to_string(),
            "tile_mark": layout.marks().to_string(),
            "letters": layout.letters(),
            "hole_mark": layout.hole_text(),
            "may_say_no": self.may_say_no(),
        })
    }

    /// Reads the size as k or as N.
    #[must_use]
    pub fn with_reads(mut self, reads: Reads) -> Self {
        self.rules.reads = reads;
        self
    }

    /// Reads rows and columns as counted from `base`, which is 0 or 1. The output is unchanged.
    pub fn with_base(mut self, base: u64) -> Result<Self> {
        self.rules.base = crate::support::input::checked_base(base)?;
        Ok(self)
    }

    /// Reads another number of cases.
    #[must_use]
    pub fn with_cases(mut self, cases: Cases) -> Self {
        self.rules.cases = cases;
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
        self.rules.numbering = numbering;
        self
    }

    /// Overrides whatever `layout` sets.
    pub fn with_layout(self, layout: Layout) -> Result<Self> {
        Self { style: self.style.with_layout(layout)?, ..self }.checked()
    }

    /// Answers with [another tiling](crate::Rectangle::with_variant). Refused if the dialect
    /// numbers row by row, or has fewer than eight colours.
    pub fn with_variant(self, variant: u64) -> Result<Self> {
        let name = self.rules.name;
        let refusal = |error| Error::setting(format!("{name} cannot take a variant, as {error}"));
        let sample = Board::new(1, Cell::default())?.with_numbering(self.rules.numbering)?;
        sample
            .with_variant(variant)
            .and_then(|_| Self { variant, ..self }.checked())
            .map_err(refusal)
    }

    fn checked(self) -> Result<Self> {
        // Of all the sizes that the dialect has, these need the most letters.
        let size = Size::new(2, if self.rules.axes == Axes::NoHole { 3 } else { 2 })?;
        self.style.check_for(BoardKind::new(size, self.variant))?;
        Ok(self)
    }

    pub(crate) fn has_several_cases(&self) -> bool {
        self.rules.cases != Cases::One
    }

    pub(crate) fn may_say_no(&self) -> bool {
        self.rules.frame == Frame::YesOrNo
    }

    /// The name and all that can be overridden about the input, as a batch folder stores them.
    pub(crate) fn input_settings(&self) -> String {
        let Rules { name, reads, base, cases, .. } = self.rules;
        format!("{name} reads={reads} base={base} cases={cases}")
    }

    /// The reverse of [`Dialect::input_settings`].
    pub(crate) fn from_input_settings(settings: &str) -> Option<Self> {
        let [name, _, reads, _, base, _, cases] =
            settings.split([' ', '=']).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let dialect = name
            .parse::<Self>()
            .ok()?
            .with_reads(reads.parse().ok()?)
            .with_cases(cases.parse().ok()?);
        dialect.with_base(base.parse().ok()?).ok()
    }

    pub(in crate::answers) fn field_names(&self) -> Vec<&'static str> {
        let size = if self.rules.reads == Reads::K { "k" } else { "N" };
        match self.rules.axes {
            Axes::RowCol => vec![size, "row", "col"],
            Axes::ColRow => vec![size, "col", "row"],
            Axes::XyFromBottom => vec![size, "x", "y"],
            Axes::NoHole => vec!["rows", "cols"],
        }
    }

    pub(super) fn expectation(&self) -> String {
        format!("{} reads {}", self.name(), self.input_shape())
    }

    fn input_shape(&self) -> String {
        let names = self.field_names();
        let size = names[0];
        let hole = names[1..].join(" ");
        let case = names.join(" ");
        match (self.rules.cases, self.rules.shares_size) {
            (Cases::One, _) => format!("`{case}`"),
            (Cases::Counted, false) => format!("`T`, then T times `{case}`"),
            (Cases::Counted, true) => format!("`T {size}`, then T times `{hole}`"),
            (Cases::UntilEof, false) => format!("`{case}` for each case"),
            (Cases::UntilEof, true) => format!("`{size}`, then `{hole}` for each case"),
        }
    }

    fn output_shape(&self) -> String {
        let layout = &self.style.layout;
        let spacing = match (self.rules.tile_line, layout.width, layout.separator.as_deref()) {
            (Some(Fields::Elbow), ..) => return "`row col shape` for each tile".to_owned(),
            (Some(_), ..) => return "`r1 c1 r2 c2 r3 c3` for each tile".to_owned(),
            (_, Some(Width::Fixed(width)), _) => format!("width {width}"),
            (_, Some(Width::Auto), _) => format!("width {} or more", layout.least_width),
            (_, None, Some("\t")) => "tabs".to_owned(),
            (_, None, Some("")) => "unspaced".to_owned(),
            (_, None, _) => "spaces".to_owned(),
        };
        let labels = match layout.marks() {
            TileMark::Id => self.rules.numbering.to_string(),
            mark => format!("{mark}s"),
        };
        if self.may_say_no() {
            format!("NO, or YES and {labels}, {spacing}")
        } else {
            format!("{spacing}, hole {}, {labels}", layout.hole_text())
        }
    }
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        DIALECTS
            .iter()
            .find(|rules| name.eq_ignore_ascii_case(rules.name))
            .map(Self::new)
            .ok_or_else(|| {
                let names: Vec<_> = DIALECTS.iter().map(|rules| rules.name).collect();
                Error::setting(format!("the dialect is one of: {}", names.join(", ")))
            })
    }
}
