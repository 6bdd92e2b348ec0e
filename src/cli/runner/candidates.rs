//! The conventions that a program may follow, with the likeliest and simplest first.

use anyhow::Result;
use tromino::judge::{Dialect, Reads};
use tromino::{Cell, Size};

use super::{Convention, TestCase};

/// The two numbers that name the hole of each probe, which is a 4x4 board. They are on the board
/// from either base, and no two ways of reading them agree on more than one of the holes.
const PROBES: [[u64; 2]; 4] = [[1, 3], [3, 1], [3, 2], [1, 1]];
/// The probes of a convention that has no hole.
const WHOLE_PROBES: [[u64; 2]; 4] = [[2, 3], [3, 4], [4, 3], [6, 2]];

/// Where the numbers go. `S` is the size, and `A` and `B` name the hole.
#[derive(Clone, Copy)]
enum Layout {
    Input(&'static str),
    Arguments(&'static str),
}

const LAYOUTS: [Layout; 17] = [
    Layout::Input(r"S\nA B"),
    Layout::Input(r"S A B"),
    Layout::Input(r"S\nA\nB"),
    Layout::Arguments("S A B"),
    Layout::Input(r"A B\nS"),
    Layout::Input(r"A B S"),
    Layout::Input(r"A\nB\nS"),
    Layout::Input(r"S\nA,B"),
    Layout::Input(r"S,A,B"),
    Layout::Input(r"S A,B"),
    Layout::Input(r"A,B\nS"),
    Layout::Input(r"A,B,S"),
    Layout::Arguments("A B S"),
    Layout::Arguments("S A,B"),
    Layout::Input(r"1\nS\nA B"),
    Layout::Input(r"{rows} {cols}\nA B"),
    Layout::Input(r"{rows}\n{cols}\nA\nB"),
];

/// What `A` and `B` may stand for.
const AXES: [[&str; 2]; 4] = [
    ["{row}", "{col}"],
    ["{col}", "{row}"],
    ["{col}", "{row-from-bottom}"],
    ["{row-from-bottom}", "{col}"],
];

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) convention: Convention,
    layout: Option<Layout>,
    axes: [&'static str; 2],
}

impl Candidate {
    pub(super) fn new(convention: Convention) -> Self {
        Self { convention, layout: None, axes: AXES[0] }
    }

    /// All those that have the flags of `kept`.
    pub(super) fn all_with(kept: &Convention) -> Result<Vec<Self>> {
        let bases = unless_given(kept.statement.base, [0, 1]);
        let mut all = Vec::new();
        let mut add_for_each_base = |mut candidate: Self| {
            for &base in &bases {
                candidate.convention.statement.base = base;
                all.push(candidate.clone());
            }
        };
        if kept.has_templates() {
            add_for_each_base(Self::new(kept.clone()));
            return Ok(all);
        }
        for reads in unless_given(kept.statement.reads, [Reads::K, Reads::N]) {
            let mut convention = kept.clone();
            convention.statement.reads = reads;
            add_for_each_base(Self::new(convention));
        }
        if kept.statement.cases.is_none() {
            let sizes: &[_] = match kept.statement.reads {
                None => &["{k}", "{n}"],
                Some(Reads::K) => &["{k}"],
                Some(_) => &["{n}"],
            };
            for layout in LAYOUTS {
                for size in sizes {
                    for axes in AXES {
                        add_for_each_base(Self::with_layout(kept, layout, size, axes)?);
                    }
                }
            }
        }
        all.extend(in_other_dialects(kept).map(Self::new));
        if kept.dialect.is_none() {
            // The one statement that asks for files.
            let dialect = Some("chessboard".parse()?);
            all.push(Self::new(Convention { dialect, files: true, ..kept.clone() }));
        }
        Ok(all)
    }

    fn with_layout(
        kept: &Convention,
        layout: Layout,
        size: &str,
        axes: [&'static str; 2],
    ) -> Result<Self> {
        let template = |text: &str| {
            text.replace('S', size).replace('A', axes[0]).replace('B', axes[1]).parse()
        };
        let convention = match layout {
            Layout::Input(text) => Convention { input: Some(template(text)?), ..kept.clone() },
            Layout::Arguments(text) => Convention { args: Some(template(text)?), ..kept.clone() },
        };
        Ok(Self { convention, layout: Some(layout), axes })
    }

    /// The same, followed by what ends a program's loop: one 0, or a whole case of zeros.
    pub(super) fn with_endings(&self) -> Result<Vec<Self>> {
        let inputs = match (self.layout, &self.convention.input) {
            (Some(Layout::Input(text)), Some(input)) => {
                let zeros = text.replace(['S', 'A', 'B'], "0");
                vec![format!(r"{input}\n0"), format!(r"{input}\n{zeros}")]
            }
            (Some(_), _) => vec!["0".to_owned()],
            (None, _) => Vec::new(),
        };
        let with_input = |input: String| {
            let convention = Convention { input: Some(input.parse()?), ..self.convention.clone() };
            Ok(Self { convention, ..*self })
        };
        inputs.into_iter().map(with_input).collect()
    }

    pub(super) const PROBE_COUNT: usize = PROBES.len();

    /// Its hole is such that the numbers are those of [`PROBES`]. So candidates that differ only
    /// in what the numbers mean have the same input, and one run tells them all apart.
    pub(super) fn probe(&self, index: usize) -> Result<TestCase> {
        if !self.convention.has_holes() {
            let [rows, cols] = WHOLE_PROBES[index];
            return self.convention.case(Size::new(rows, cols)?, None);
        }
        let base = self.convention.dialect()?.base();
        let mut row = 0;
        let mut col = 0;
        for (name, number) in self.axes.into_iter().zip(PROBES[index]) {
            match name {
                "{row}" => row = number - base,
                "{col}" => col = number - base,
                _ => row = 3 - (number - base),
            }
        }
        self.convention.case(Size::from_k(2)?, Some(Cell::new(row, col)))
    }
}

/// `kept` in each built-in dialect, unless it names one.
pub(super) fn in_other_dialects(kept: &Convention) -> impl Iterator<Item = Convention> {
    // The columns of noip2007 are so narrow that its numbers run together.
    let is_wanted = |dialect: &Dialect| kept.dialect.is_none() && dialect.name() != "noip2007";
    Dialect::all()
        .filter(is_wanted)
        .map(|dialect| Convention { dialect: Some(dialect), ..kept.clone() })
}

/// The flag as it was given; or else no flag, and then each of `values`.
fn unless_given<T>(given: Option<T>, values: [T; 2]) -> Vec<Option<T>> {
    match given {
        Some(_) => vec![given],
        None => [None].into_iter().chain(values.map(Some)).collect(),
    }
}
