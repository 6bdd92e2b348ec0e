//! The ways in which two answers differ, from the one that matters most.

use std::fmt;

use super::Sample;
use crate::board::Cell;
use crate::input;
use crate::names::named_values;
use crate::verify::tiling::mix_up;

/// What two answers can differ in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aspect {
    /// The rows and columns.
    Size,
    /// The hole's place.
    Hole,
    /// Which cells go together.
    Tiling,
    /// The labels of the same tiles.
    Numbering,
    /// What stands for the hole.
    HoleMark,
    /// Anything else: separators, padding, line ends, other lines or the format.
    Spacing,
}

named_values!(Aspect, "the aspect", {
    Size => "size",
    Hole => "hole",
    Tiling => "tiling",
    Numbering => "numbering",
    HoleMark => "hole mark",
    Spacing => "spacing",
});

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
    /// The first [`Aspect`] in which this differs from `expected`. `None` if the bytes are the
    /// same.
    pub fn compare(&self, expected: &Self) -> Option<Difference> {
        self.differences(expected).into_iter().next()
    }

    pub(super) fn differences(&self, expected: &Self) -> Vec<Difference> {
        if self.bytes == expected.bytes {
            return Vec::new();
        }
        if let Some(size) = self.size_difference(expected) {
            return vec![size];
        }
        let tiles = (self.hole_difference(expected))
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
            self.shown.hole.zip(expected.shown.hole).filter(|(ours, theirs)| ours != theirs)?;
        let detail =
            format!("it is at ({ours}), not ({theirs}){}", mix_up(ours, theirs, self.grid.size));
        Some(Difference { aspect: Aspect::Hole, cell: Some(ours), detail })
    }

    fn tiling_difference(&self, expected: &Self) -> Option<Difference> {
        let first = self
            .shown
            .shapes
            .iter()
            .zip(&expected.shown.shapes)
            .position(|(ours, theirs)| ours != theirs);
        let cell = first.map(|index| self.grid.cell(index));
        let detail = match (&self.shown.fault, &expected.shown.fault) {
            (Some(fault), None) => format!("this is no tiling: {fault}"),
            (None, Some(fault)) => format!("the expected answer is no tiling: {fault}"),
            (Some(fault), Some(_)) => {
                format!("neither is a tiling, and they differ from ({}): {fault}", cell?)
            }
            (None, None) => format!(
                "both are valid, but other tiles cover ({}); a board has many tilings, so only a \
                 checker can judge it fairly",
                cell?
            ),
        };
        Some(Difference { aspect: Aspect::Tiling, cell, detail })
    }

    fn numbering_difference(&self, expected: &Self) -> Option<Difference> {
        let differs = |&cell: &Cell| {
            Some(cell) != self.shown.hole && self.grid.text(cell) != expected.grid.text(cell)
        };
        let cell = self.grid.size.area().cells().find(differs)?;
        let cause = match (&self.labelling, &expected.labelling) {
            (Some(ours), Some(theirs)) if ours != theirs => ours.contrast(theirs),
            _ if self.shown.mark != expected.shown.mark => {
                format!("the cells show {}s, not {}s", self.shown.mark, expected.shown.mark)
            }
            _ => "the labels come in another order".to_owned(),
        };
        let [ours, theirs] = [self, expected].map(|sample| input::quote(&sample.grid.text(cell)));
        let detail = format!("the same tiling, but {cause}; ({cell}) is {ours}, not {theirs}");
        Some(Difference { aspect: Aspect::Numbering, cell: Some(cell), detail })
    }

    fn hole_mark_difference(&self, expected: &Self) -> Option<Difference> {
        let (ours, theirs) = self.hole_mark.as_ref().zip(expected.hole_mark.as_ref())?;
        let hole = self.shown.hole.filter(|_| ours.trim() != theirs.trim())?;
        let detail = format!("({hole}) is {}, not {}", input::quote(ours), input::quote(theirs));
        Some(Difference { aspect: Aspect::HoleMark, cell: Some(hole), detail })
    }

    fn spacing_cause(&self, expected: &Self) -> Option<String> {
        let traits: [fn(&Self) -> String; 6] = [
            |sample| {
                format!(
                    "the format {}{}",
                    sample.format,
                    sample.dtype.map(|dtype| format!(" of {dtype}")).unwrap_or_default()
                )
            },
            |sample| sample.spacing.to_string(),
            |sample| {
                sample.of_text(
                    |bytes| bytes.starts_with(b"\xEF\xBB\xBF"),
                    "a byte order mark",
                    "no byte order mark",
                )
            },
            |sample| {
                sample.of_text(
                    |bytes| bytes.contains(&b'\r'),
                    "CRLF or CR line ends",
                    "LF line ends",
                )
            },
            |sample| {
                sample.of_text(
                    |bytes| bytes.ends_with(b"\n"),
                    "a final line break",
                    "no final line break",
                )
            },
            |sample| match sample.format.is_binary() {
                true => String::new(),
                false => format!("{} lines", input::lines(&sample.bytes).count()),
            },
        ];
        let mut pairs = traits.into_iter().map(|of| (of(self), of(expected)));
        pairs
            .find(|(ours, theirs)| ours != theirs)
            .map(|(ours, theirs)| format!("it has {ours}, not {theirs}"))
    }

    fn of_text(&self, has: fn(&[u8]) -> bool, with: &str, without: &str) -> String {
        if !self.format.is_binary() && has(&self.bytes) { with } else { without }.to_owned()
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
