//! The ways in which two answers differ, from the one that matters most.

use std::fmt;

use super::Sample;
use crate::answers::read;
use crate::answers::verify::mix_up;
use crate::engine::board::{Cell, TileMark};
use crate::support::input;
use crate::support::names::named_values;
use crate::support::quoting;

named_values! {
    /// What two answers can differ in.
    pub enum Aspect as "the aspect" {
        /// The rows and columns.
        Size = "size",
        /// The hole's place.
        Hole = "hole",
        /// Which cells go together.
        Tiling = "tiling",
        /// The labels of the same tiles.
        Numbering = "numbering",
        /// What stands for the hole.
        HoleMark = "hole mark",
        /// Anything else: separators, padding, line ends, other lines or the format.
        Spacing = "spacing",
    }
}

/// One way in which two answers differ, with its likely cause. Its wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    aspect: Aspect,
    cell: Option<Cell>,
    detail: String,
}

impl Difference {
    /// What differs.
    pub fn aspect(&self) -> Aspect {
        self.aspect
    }

    /// The first cell at which it shows, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.aspect, self.detail)
    }
}

impl Sample {
    /// The first [`Aspect`] in which this differs from `expected`, or before all that either is no
    /// tiling. `None` if the bytes are the same.
    pub fn compare(&self, expected: &Self) -> Option<Difference> {
        self.differences(expected).into_iter().next()
    }

    pub(super) fn differences(&self, expected: &Self) -> Vec<Difference> {
        if self.bytes == expected.bytes {
            return Vec::new();
        }
        let broken = self.no_tiling("this").or_else(|| expected.no_tiling("the expected answer"));
        if let Some(size) = self.size_difference(expected) {
            return broken.into_iter().chain([size]).collect();
        }
        let tiles = broken
            .or_else(|| self.hole_difference(expected))
            .or_else(|| self.tiling_difference(expected))
            .or_else(|| self.numbering_difference(expected));
        let mut all: Vec<_> =
            tiles.into_iter().chain(self.hole_mark_difference(expected)).collect();
        let cause = self
            .spacing_cause(expected)
            .or_else(|| all.is_empty().then(|| "the text around the labels differs".to_owned()));
        all.extend(cause.map(|cause| {
            let first =
                if all.is_empty() { self.first_differing_line(expected) } else { String::new() };
            Difference { aspect: Aspect::Spacing, cell: None, detail: cause + &first }
        }));
        all
    }

    fn size_difference(&self, expected: &Self) -> Option<Difference> {
        let (ours, theirs) = (self.grid.size, expected.grid.size);
        let cause = match (ours.k().map(u64::from), theirs.k().map(u64::from)) {
            _ if ours == theirs => return None,
            (_, Some(k)) if k == ours.rows() => "; k looks read as the side N",
            (Some(k), _) if k == theirs.rows() => "; the side N looks read as k",
            _ if (ours.rows(), ours.cols()) == (theirs.cols(), theirs.rows()) => {
                "; rows and columns look swapped"
            }
            _ => "",
        };
        Some(Difference {
            aspect: Aspect::Size,
            cell: None,
            detail: format!("the board is {ours}, not {theirs}{cause}"),
        })
    }

    fn hole_difference(&self, expected: &Self) -> Option<Difference> {
        let (ours, theirs) =
            self.grid.hole.zip(expected.grid.hole).filter(|(ours, theirs)| ours != theirs)?;
        let detail =
            format!("it is at ({ours}), not ({theirs}){}", mix_up(ours, theirs, self.grid.size));
        Some(Difference { aspect: Aspect::Hole, cell: Some(ours), detail })
    }

    fn no_tiling(&self, name: &str) -> Option<Difference> {
        let fault = self.fault()?;
        let detail = format!("{name} is no tiling: {fault}");
        Some(Difference { aspect: Aspect::Tiling, cell: fault.cells().first().copied(), detail })
    }

    fn tiling_difference(&self, expected: &Self) -> Option<Difference> {
        let differs = |&cell: &Cell| self.grid.shape_at(cell) != expected.grid.shape_at(cell);
        // The same labels are the same tiling, which is far quicker to see.
        if self.grid.mark == expected.grid.mark
            && self.grid.mark != TileMark::Shape
            && self.grid.table.codes == expected.grid.table.codes
        {
            return None;
        }
        let cell = self.grid.size.area().cells().find(differs)?;
        let detail = format!(
            "both are valid, but other tiles cover ({cell}); a board has many tilings, so only a \
             checker can judge it fairly"
        );
        Some(Difference { aspect: Aspect::Tiling, cell: Some(cell), detail })
    }

    fn numbering_difference(&self, expected: &Self) -> Option<Difference> {
        let differs = |&cell: &Cell| {
            let code = self.grid.code(cell);
            let is_surely_same =
                code == expected.grid.code(cell) && read::is_same_in_any_answer(code);
            !is_surely_same
                && Some(cell) != self.grid.hole
                && self.grid.text(cell) != expected.grid.text(cell)
        };
        let cell = self.grid.size.area().cells().find(differs)?;
        let cause = match (&self.labelling, &expected.labelling) {
            (Some(ours), Some(theirs)) if ours != theirs => ours.contrast(theirs),
            _ if self.grid.mark != expected.grid.mark => {
                format!("the cells show {}s, not {}s", self.grid.mark, expected.grid.mark)
            }
            _ => "the labels come in another order".to_owned(),
        };
        let [ours, theirs] = [self, expected].map(|sample| quoting::quote(&sample.grid.text(cell)));
        let detail = format!("the same tiling, but {cause}; ({cell}) is {ours}, not {theirs}");
        Some(Difference { aspect: Aspect::Numbering, cell: Some(cell), detail })
    }

    fn hole_mark_difference(&self, expected: &Self) -> Option<Difference> {
        let (ours, theirs) = self.hole_mark.as_ref().zip(expected.hole_mark.as_ref())?;
        if ours.trim() == theirs.trim() {
            return None;
        }
        let hole = self.grid.hole?;
        let detail =
            format!("({hole}) is {}, not {}", quoting::quote(ours), quoting::quote(theirs));
        Some(Difference { aspect: Aspect::HoleMark, cell: Some(hole), detail })
    }

    fn spacing_cause(&self, expected: &Self) -> Option<String> {
        let mut pairs = self.traits().into_iter().zip(expected.traits());
        pairs
            .find(|(ours, theirs)| ours != theirs)
            .map(|(ours, theirs)| format!("it has {ours}, not {theirs}"))
    }

    /// How it is written, from what shows most.
    fn traits(&self) -> [String; 6] {
        let dtype =
            self.grid.table.form.dtype.map(|dtype| format!(" of {dtype}")).unwrap_or_default();
        let text = if self.format.is_binary() { &[][..] } else { &self.bytes };
        let either =
            |has: bool, with: &str, without: &str| if has { with } else { without }.to_owned();
        [
            format!("the format {}{dtype}", self.format),
            self.spacing.to_string(),
            either(text.starts_with(b"\xEF\xBB\xBF"), "a byte order mark", "no byte order mark"),
            either(text.contains(&b'\r'), "CRLF or CR line ends", "LF line ends"),
            either(text.ends_with(b"\n"), "a final line break", "no final line break"),
            format!("{} lines", input::lines(text).count()),
        ]
    }

    fn first_differing_line(&self, expected: &Self) -> String {
        let same = self
            .bytes
            .iter()
            .zip(&expected.bytes)
            .take_while(|(ours, theirs)| ours == theirs)
            .count();
        if self.format.is_binary() {
            return format!("; first at byte {same}");
        }
        let start = memchr::memrchr(b'\n', &self.bytes[..same]).map_or(0, |at| at + 1);
        let line = memchr::memchr_iter(b'\n', &self.bytes[..start]).count() + 1;
        format!("; first on line {line}, at byte {}", same - start + 1)
    }
}
