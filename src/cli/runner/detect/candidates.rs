//! The conventions that a program may follow, with the likeliest and simplest first.

use anyhow::Result;
use tromino::judge::{Dialect, Reads};
use tromino::{Cell, Size};

use crate::cli::runner::{Convention, TestCase};

/// The two numbers that name the hole of each probe. They are on a 4x4 board from either
/// base, and no two ways of reading them agree on more than one of the holes.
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

/// For a program that knows only one size.
const LAYOUTS_WITH_NO_SIZE: [Layout; 4] =
    [Layout::Input("A B"), Layout::Input(r"A\nB"), Layout::Input("A,B"), Layout::Arguments("A B")];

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
        if kept.dialect.is_some() && !kept.has_templates() {
            let with_files = Convention { files: true, ..kept.clone() };
            return Ok(vec![Self::new(kept.clone()), Self::new(with_files)]);
        } else if kept.has_templates() {
            return Ok(Self::new(kept.clone()).for_each_base());
        }
        let mut all = Self::for_each_size_and_base(kept);
        // The one statement that asks for files.
        let dialect = Some("chessboard".parse()?);
        let with_files =
            Self::for_each_size_and_base(&Convention { dialect, files: true, ..kept.clone() });
        if kept.files {
            all.extend(with_files.clone());
        }
        all.extend(Self::for_each_of(&LAYOUTS, kept)?);
        all.extend(in_other_dialects(kept).map(Self::new));
        Ok([all, with_files].concat())
    }

    /// The same, after those that are told no size.
    pub(super) fn all_for_one_size(kept: &Convention) -> Result<Vec<Self>> {
        let layouts: &[_] = if kept.fixes_the_input() { &[] } else { &LAYOUTS_WITH_NO_SIZE };
        Ok([Self::for_each_of(layouts, kept)?, Self::all_with(kept)?].concat())
    }

    fn for_each_base(mut self) -> Vec<Self> {
        let bases = unless_given(self.convention.statement.base, [0, 1]);
        let with_base = |base| {
            self.convention.statement.base = base;
            self.clone()
        };
        bases.into_iter().map(with_base).collect()
    }

    fn for_each_size_and_base(kept: &Convention) -> Vec<Self> {
        let with_size = |reads| {
            let mut convention = kept.clone();
            convention.statement.reads = reads;
            Self::new(convention).for_each_base()
        };
        let sizes = unless_given(kept.statement.reads, [Reads::K, Reads::N]);
        sizes.into_iter().flat_map(with_size).collect()
    }

    fn for_each_of(layouts: &[Layout], kept: &Convention) -> Result<Vec<Self>> {
        let sizes: &[_] = match kept.statement.reads {
            _ if kept.statement.cases.is_some() => &[],
            None => &["{k}", "{n}"],
            Some(Reads::K) => &["{k}"],
            Some(_) => &["{n}"],
        };
        let mut all = Vec::new();
        for &layout in layouts {
            for size in sizes {
                for axes in AXES {
                    all.extend(Self::with_layout(kept, layout, size, axes)?.for_each_base());
                }
            }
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

    /// The same, followed by what ends a program's loop: zeros, or a no to "another?".
    pub(super) fn with_endings(&self) -> Result<Vec<Self>> {
        let inputs = match (self.layout, &self.convention.input) {
            (Some(Layout::Input(text)), Some(input)) => {
                let zeros = text.replace(['S', 'A', 'B'], "0");
                ["0", &zeros, "n", "N", "no"].map(|ending| format!(r"{input}\n{ending}")).into()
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

    pub(super) fn has_rare_axes(&self) -> bool {
        self.axes != AXES[0]
    }

    /// The convention of a program that is told the size just as this one is, and no hole.
    pub(super) fn without_its_hole(&self) -> Result<Convention> {
        let convention = &self.convention;
        let has_k = convention.templates().any(|template| template.has("{k}"))
            || !convention.has_templates() && convention.statement.reads != Some(Reads::N);
        let size = Some(if has_k { "{k}" } else { "{n}" }.parse()?);
        let (input, args) = if convention.args.is_some() { (None, size) } else { (size, None) };
        Ok(Convention { input, args, loose: true, ..Convention::default() })
    }

    pub(super) const PROBE_COUNT: usize = PROBES.len();

    /// Its hole is such that the numbers are those of [`PROBES`]. So candidates that differ only
    /// in what the numbers mean have the same input, and one run tells them all apart.
    pub(super) fn probe(&self, index: usize, size: Size) -> Result<TestCase> {
        if !self.convention.has_holes() {
            let [rows, cols] = WHOLE_PROBES[index];
            let whole = self.convention.case(Size::new(rows, cols)?, None);
            return whole.or_else(|_| self.convention.case(size, None));
        }
        let base = self.convention.dialect()?.base();
        let mut row = 0;
        let mut col = 0;
        for (name, number) in self.axes.into_iter().zip(PROBES[index]) {
            match name {
                "{row}" => row = number - base,
                "{col}" => col = number - base,
                _ => row = size.rows() - 1 - (number - base),
            }
        }
        self.convention.case(size, Some(Cell::new(row, col)))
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
