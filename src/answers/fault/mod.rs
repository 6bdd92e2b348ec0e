//! What can be wrong with an answer.

mod excerpt;

use std::{fmt, io};

pub(super) use excerpt::in_right_tiles;
pub(crate) use excerpt::{Excerpt, around};

use crate::engine::board::{Area, Cell};
use crate::engine::format::{Dtype, Format, TileMark};
use crate::support::error::Error;
use crate::support::input;
use crate::support::names::named_values;
use crate::support::quoting;
use crate::support::setting::{Setting, SettingValue};

/// The most cells that a fault keeps, and the most that its message lists.
const MAX_CELLS: usize = 64;
const LISTED_CELLS: usize = 6;

named_values! {
    /// The kinds of [`Fault`]. Each prints as a stable name, such as `wrong-shape`.
    pub enum FaultKind as "the fault" {
        /// A label's three cells are not an L.
        WrongShape = "wrong-shape",
        /// A label covers two cells, or one that is not the hole.
        TooFewCells = "too-few-cells",
        /// A label covers four cells or more.
        TooManyCells = "too-many-cells",
        /// Two tiles have one label.
        IdUsedTwice = "id-used-twice",
        /// Every cell is covered, because one tile has taken the hole.
        NoHole = "no-hole",
        /// More than one cell is left uncovered.
        SeveralHoles = "several-holes",
        /// The tiling is sound, but around another hole.
        MisplacedHole = "misplaced-hole",
        /// The hole is not marked as the dialect marks it.
        WrongHoleMark = "wrong-hole-mark",
        /// The grid is not 2^k by 2^k, or not the size asked for.
        WrongSize = "wrong-size",
        /// Two listed tiles cover one cell.
        Overlap = "overlap",
        /// A listed tile reaches off the board.
        OffBoard = "off-board",
        /// A line has too few or too many numbers.
        Ragged = "ragged",
        /// The input ends early.
        CutOff = "cut-off",
        /// Numbers have nothing between them.
        RunTogether = "run-together",
        /// There is text that is no part of the answer.
        StrayText = "stray-text",
        /// A colour or shape is not in the alphabet.
        UnknownLabel = "unknown-label",
        /// The answer says that there is a tiling where there is none, or the reverse.
        WrongYesOrNo = "wrong-yes-or-no",
        /// A file of a batch is not in its folder.
        MissingFile = "missing-file",
        /// A file of a batch does not have the bytes that its manifest decides.
        DamagedFile = "damaged-file",
    }
}

impl FaultKind {
    /// Whether the answer could not be read, which judges tell apart from a wrong one.
    pub fn is_unreadable(self) -> bool {
        matches!(self, Self::Ragged | Self::CutOff | Self::RunTogether | Self::StrayText)
    }

    fn heading(self) -> String {
        match self {
            Self::IdUsedTwice => "ID used twice".to_owned(),
            Self::MisplacedHole => "hole in the wrong place".to_owned(),
            Self::RunTogether => "numbers ran together".to_owned(),
            _ => self.to_string().replace('-', " "),
        }
    }
}

/// A change to the way in which an answer is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    Width(usize),
    Dtype(Dtype),
    Mark(TileMark),
    /// It is empty until the letters are found in the answer.
    Alphabet(Vec<String>),
    Tiles,
    AnySize,
    OneCell,
    Base(u64),
    Loose,
}

impl Remedy {
    fn setting(&self) -> Setting {
        match self {
            Self::Width(width) => Setting::number("width", *width as u64),
            Self::Dtype(dtype) => Setting::text("dtype", dtype),
            Self::Mark(mark) => Setting::text("tile-mark", mark),
            Self::Alphabet(letters) => {
                Setting::new("alphabet", SettingValue::List(letters.clone()))
            }
            Self::Tiles => Setting::text("format", Format::Tiles),
            Self::AnySize => Setting::text("size", "any"),
            Self::OneCell => Setting::number("k", 0),
            Self::Base(base) => Setting::number("base", *base),
            Self::Loose => Setting::on("loose"),
        }
    }
}

/// The first thing wrong with an answer. Prints as one line, whose wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) kind: FaultKind,
    pub(super) detail: String,
    label: Option<String>,
    cells: Vec<Cell>,
    line: Option<u64>,
    pub(super) excerpt: Option<Excerpt>,
    pub(super) remedies: Vec<Remedy>,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, detail: impl Into<String>) -> Box<Self> {
        let (label, cells, line, excerpt, remedies) = Default::default();
        Box::new(Self { kind, detail: detail.into(), label, cells, line, excerpt, remedies })
    }

    /// `detail` goes on from the words "line N".
    pub(super) fn on_line(kind: FaultKind, line: u64, detail: impl fmt::Display) -> Box<Self> {
        let mut fault = Self::new(kind, format!("line {line} {detail}"));
        fault.line = Some(line);
        fault
    }

    pub(super) fn about(mut self: Box<Self>, label: Option<String>, cells: &[Cell]) -> Box<Self> {
        let label = label.map(|label| quoting::printable(&label, usize::MAX));
        self.label = label;
        self.cells = cells.iter().copied().take(MAX_CELLS).collect();
        self
    }

    /// Says which of several boards or files it is about.
    pub(crate) fn within(mut self: Box<Self>, whole: impl fmt::Display) -> Box<Self> {
        self.detail.insert_str(0, &format!("in {whole}, "));
        self
    }

    pub(super) fn showing(mut self: Box<Self>, excerpt: Option<Excerpt>) -> Box<Self> {
        self.excerpt = excerpt;
        self
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The label at fault, if the fault is about one. Control characters are escaped.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The first few cells at fault.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The line at fault, from 1, if the fault is about one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// Settings which were tried and, taken together, make the answer valid. If none do, they may be
    /// those under which most of it is right, and this is then its fault under them.
    pub fn settings(&self) -> Vec<Setting> {
        self.remedies.iter().map(Remedy::setting).collect()
    }

    /// The cells around the fault, as a few lines for a person. Only a grid has them.
    pub fn surroundings(&self) -> Option<String> {
        self.excerpt.as_ref().map(|excerpt| excerpt.table(&self.marked_in(excerpt)))
    }

    /// The cells at fault, and every other cell near them that is in no right tile, in row-major
    /// order. Among colours, the first fault often lies beside the cell that is wrong.
    pub(crate) fn marked_in(&self, excerpt: &Excerpt) -> Vec<Cell> {
        let mut cells = excerpt.cells_in_no_tile();
        // A stray cell is often taken for the hole, and the true hole is then named with it.
        let is_about_the_hole = cells.is_empty() || self.kind == FaultKind::MisplacedHole;
        let is_a_tiles = |cell: &&Cell| !excerpt.label(**cell).is_some_and(input::is_hole_mark);
        cells.extend(self.cells.iter().filter(|cell| is_about_the_hole || is_a_tiles(cell)));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// A value such as `NaN` breaks its tile, which is the fault that is met first.
    pub(super) fn name_any_error_value(&mut self) {
        let Some(excerpt) = &self.excerpt else { return };
        let near = self.cells.iter().flat_map(|&cell| Area::square(cell, 1).grown(1).cells());
        let mut labels = near.filter_map(|cell| Some((cell, excerpt.label(cell)?)));
        if let Some((cell, label)) = labels.find(|(_, label)| input::is_error_value(label)) {
            let at = list(&[cell], excerpt.base);
            self.detail +=
                &format!("; {at} is {}, which is an error and no label", quoting::quote(label));
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind.heading(), self.detail)
    }
}

/// With rows and columns counted from `base`.
pub(super) fn list(cells: &[Cell], base: u64) -> String {
    let shown = |cell: &Cell| format!("({},{})", cell.row + base, cell.col + base);
    let listed: Vec<_> = cells.iter().take(LISTED_CELLS).map(shown).collect();
    listed.join(" ") + if cells.len() > LISTED_CELLS { " ..." } else { "" }
}

/// Why the reading or the checking of an answer ended early.
#[derive(Debug)]
pub(crate) enum Stop {
    Rejected(Box<Fault>),
    Error(Error),
    /// A limit for the verifier, but a contestant's fault for a checker.
    EndlessLine,
}

pub(crate) type Checked<T = ()> = Result<T, Stop>;

impl Stop {
    /// An error means that there is no verdict.
    pub(super) fn into_fault(self) -> Result<Box<Fault>, Error> {
        match self {
            Self::Rejected(fault) => Ok(fault),
            Self::Error(error) => Err(error),
            Self::EndlessLine => Err(Error::limit(
                "a line is longer than the limit of 8 MiB: a grid has a line for each row",
            )),
        }
    }
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::Rejected(fault)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Error(error.into())
    }
}
