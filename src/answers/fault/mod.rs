//! What can be wrong with an answer.

mod excerpt;

use std::{fmt, io};

pub(crate) use excerpt::{Excerpt, around};

use crate::engine::board::{Area, Cell};
use crate::support::error::Error;
use crate::support::input;
use crate::support::names::named_values;
use crate::support::remedy::Remedy;
use crate::support::setting::{Setting, SettingValue};

/// The most cells that a fault keeps, and the most that its message lists.
const MAX_CELLS: usize = 64;
const LISTED_CELLS: usize = 6;

/// The kinds of [`Fault`]. Each prints as a stable name, such as `wrong-shape`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A label's three cells are not an L.
    WrongShape,
    /// A label covers two cells, or one that is not the hole.
    TooFewCells,
    /// A label covers four cells or more.
    TooManyCells,
    /// Two tiles have one label.
    IdUsedTwice,
    /// Every cell is covered, because one tile has taken the hole.
    NoHole,
    /// More than one cell is left uncovered.
    SeveralHoles,
    /// The tiling is sound, but around another hole.
    MisplacedHole,
    /// The hole is not marked as the dialect marks it.
    WrongHoleMark,
    /// The grid is not 2^k by 2^k, or not the size asked for.
    WrongSize,
    /// Two listed tiles cover one cell.
    Overlap,
    /// A listed tile reaches off the board.
    OffBoard,
    /// A line has too few or too many numbers.
    Ragged,
    /// The input ends early.
    CutOff,
    /// Numbers have nothing between them.
    RunTogether,
    /// There is text that is no part of the answer.
    StrayText,
    /// A colour or shape is not in the alphabet.
    UnknownLabel,
    /// The answer says that there is a tiling where there is none, or the reverse.
    WrongYesOrNo,
    /// A file of a batch is not in its folder.
    MissingFile,
    /// A file of a batch does not have the bytes that its manifest decides.
    DamagedFile,
}

named_values!(FaultKind, "the fault", {
    WrongShape => "wrong-shape",
    TooFewCells => "too-few-cells",
    TooManyCells => "too-many-cells",
    IdUsedTwice => "id-used-twice",
    NoHole => "no-hole",
    SeveralHoles => "several-holes",
    MisplacedHole => "misplaced-hole",
    WrongHoleMark => "wrong-hole-mark",
    WrongSize => "wrong-size",
    Overlap => "overlap",
    OffBoard => "off-board",
    Ragged => "ragged",
    CutOff => "cut-off",
    RunTogether => "run-together",
    StrayText => "stray-text",
    UnknownLabel => "unknown-label",
    WrongYesOrNo => "wrong-yes-or-no",
    MissingFile => "missing-file",
    DamagedFile => "damaged-file",
});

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
    pub(super) alphabet: Vec<String>,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, detail: impl Into<String>) -> Box<Self> {
        let detail = detail.into();
        let cells = Vec::new();
        let remedies = Vec::new();
        let alphabet = Vec::new();
        Box::new(Self {
            kind,
            detail,
            label: None,
            cells,
            line: None,
            excerpt: None,
            remedies,
            alphabet,
        })
    }

    /// `detail` goes on from the words "line N".
    pub(super) fn on_line(kind: FaultKind, line: u64, detail: impl fmt::Display) -> Box<Self> {
        let mut fault = Self::new(kind, format!("line {line} {detail}"));
        fault.line = Some(line);
        fault
    }

    pub(super) fn about(mut self: Box<Self>, label: Option<String>, cells: &[Cell]) -> Box<Self> {
        let label = label.map(|label| input::printable(&label, usize::MAX));
        self.label = label;
        self.cells = cells.iter().copied().take(MAX_CELLS).collect();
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

    /// Changes of settings which were tried and, taken together, make the answer valid. If none do,
    /// they may be those under which most of it is right, and this is then its fault under them. Or
    /// else there is [`Remedy::Checker`], for what looks like a judge's list of tiles.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }

    /// The letters that [`Remedy::Alphabet`] stands for, if that is among the remedies.
    pub fn alphabet(&self) -> &[String] {
        &self.alphabet
    }

    /// The settings that carry out all its remedies together.
    pub fn settings(&self) -> Vec<Setting> {
        let settings = |remedy: &Remedy| match remedy {
            Remedy::Alphabet => {
                vec![Setting::new("alphabet", SettingValue::List(self.alphabet().to_vec()))]
            }
            _ => remedy.settings(),
        };
        self.remedies().iter().flat_map(settings).collect()
    }

    /// The cells around the fault, as a few lines for a person. Only a grid has them.
    pub fn surroundings(&self) -> Option<String> {
        self.excerpt.as_ref().map(|excerpt| excerpt.table(&self.marked_in(excerpt)))
    }

    /// The cells at fault, and every other cell near them that is in no right tile, in row-major
    /// order. Among colours, the first fault often lies beside the cell that is wrong.
    pub fn marked_cells(&self) -> Vec<Cell> {
        self.excerpt.as_ref().map_or_else(|| self.cells.clone(), |excerpt| self.marked_in(excerpt))
    }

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
                &format!("; {at} is {}, which is an error and no label", input::quote(label));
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
