//! The `solve` command that comes nearest to an answer.

use std::fmt;

use super::labelling::Labelling;
use super::sample::MAX_BYTES;
use super::{Difference, Sample};
use crate::engine::board::{Cell, Numbering, QuadrantOrder, Rectangle};
use crate::engine::format::{Align, Format, Layout, Style, TileMark, Width};
use crate::engine::output::Output;
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::setting::Setting;
use crate::support::setting::SettingValue::{List, Number, On, Pair};

/// A command, and how an answer differs from what it writes. Prints as those lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    command: String,
    settings: Vec<Setting>,
    /// If the answer is no tiling, that comes first.
    differences: Vec<Difference>,
    is_a_tiling: bool,
}

impl Explanation {
    /// A `tromino solve` command, quoted for a POSIX shell.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The command's flags.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// Whether the command's output was found equal to the answer, byte for byte.
    pub fn is_exact(&self) -> bool {
        self.differences.is_empty()
    }

    /// What still differs.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        // That it is no tiling is said before the command, by whoever has the sample.
        let others = self.differences.get(usize::from(!self.is_a_tiling)..).unwrap_or_default();
        if !self.is_exact() {
            let more = if others.is_empty() { "" } else { " The answer still differs from it in:" };
            write!(f, "\nThat is the nearest.{more}")?;
        }
        others.iter().try_for_each(|difference| write!(f, "\n{difference}"))
    }
}

/// An output and its settings, which are only ever changed together.
struct Recipe {
    output: Output,
    settings: Vec<Setting>,
}

impl Recipe {
    fn new(board: Rectangle, format: Format) -> Self {
        let size = board.size();
        let numbering = board.numbering();
        let quadrants = board.quadrants();
        let settings = [
            Some(match size.k() {
                Some(k) => Setting::new("k", Number(k.into())),
                None if size.rows() == size.cols() => Setting::new("size", Number(size.rows())),
                None => Setting::new("size", Pair(size.rows(), size.cols())),
            }),
            Some(match board.hole() {
                Some(hole) => Setting::new("hole", Pair(hole.row, hole.col)),
                None => Setting::new("no-hole", On),
            }),
            (numbering != Numbering::default()).then(|| Setting::text("numbering", numbering)),
            (quadrants != QuadrantOrder::default()).then(|| Setting::text("quadrants", quadrants)),
            (format != Format::Text).then(|| Setting::text("format", format)),
        ];
        let settings = settings.into_iter().flatten().collect();
        Self { output: Output::of_rectangle(board, format), settings }
    }

    /// Does nothing if `solve` would refuse the layout, or a terminal would obey a value.
    fn set(&mut self, layout: Layout, settings: &[Setting]) {
        if let Ok(output) = self.output.clone().with_layout(layout)
            && settings.iter().all(Setting::can_be_typed)
        {
            self.settings.extend_from_slice(settings);
            self.output = output;
        }
    }
}

impl Sample {
    /// The command that writes these bytes, or else the nearest.
    ///
    /// Fails if no board of this size has a tiling.
    pub fn explain(&self) -> Result<Explanation> {
        let mut recipe = Recipe::new(self.nearest_board()?, self.format);
        self.set_labels(&mut recipe);
        self.set_spacing(&mut recipe);
        if recipe.output.byte_len()? > MAX_BYTES as u128 {
            return Err(Error::limit(
                "the nearest command would write over 64 MiB: try a smaller board",
            ));
        }
        let mut written = Vec::new();
        recipe.output.write_to(&mut written, &Options::new())?;
        let differences = if written == self.bytes {
            Vec::new()
        } else {
            // Only a search reads a blank for the hole.
            self.differences(&Self::read(&written[..]).or_else(|_| Self::read_loose(&written[..]))?)
        };
        let flags: Vec<_> = recipe.settings.iter().map(Setting::to_string).collect();
        Ok(Explanation {
            command: format!("tromino solve {}", flags.join(" ")),
            settings: recipe.settings,
            differences,
            is_a_tiling: self.fault().is_none(),
        })
    }

    fn nearest_board(&self) -> Result<Rectangle> {
        let with_hole = |hole| Rectangle::new(self.grid.size, hole);
        let board = with_hole(self.grid.hole)
            .or_else(|error| with_hole(None).or(with_hole(Some(Cell::default()))).or(Err(error)))?;
        match self.labelling {
            Some(Labelling::Ids { quadrants, numbering, .. }) => {
                board.with_quadrants(quadrants).with_numbering(numbering)
            }
            _ => Ok(board),
        }
    }

    fn set_labels(&self, recipe: &mut Recipe) {
        // The hole's mark comes first, as the default may be one of the letters.
        if let Some(mark) = self.hole_mark.as_deref().filter(|&mark| mark != "0") {
            recipe.set(Layout::new().with_hole_mark(mark), &[Setting::text("hole-mark", mark)]);
        }
        let (mark, alphabet) = match &self.labelling {
            Some(Labelling::Letters { mark, alphabet }) => (*mark, &alphabet[..]),
            Some(Labelling::Ids { .. }) => (TileMark::Id, &[][..]),
            None => (self.grid.mark, &[][..]),
        };
        let marked = Layout::new().with_tile_mark(mark);
        // The flag parts its letters at commas, and trims them.
        let can_be_typed =
            |letter: &String| !letter.contains([',', '，']) && letter.trim() == letter;
        if !mark.default_alphabet().starts_with(alphabet)
            && alphabet.iter().all(can_be_typed)
            && !self.format.is_binary()
        {
            recipe.set(
                marked.clone().with_alphabet(alphabet),
                &[
                    Setting::text("tile-mark", mark),
                    Setting::new("alphabet", List(alphabet.to_vec())),
                ],
            );
        } else if mark != TileMark::Id {
            recipe.set(marked.clone(), &[Setting::text("tile-mark", mark)]);
        }
        let usual = Style::raw(mark, None).dtype(self.grid.size);
        if let Some(dtype) = self.grid.table.form.dtype.filter(|&dtype| dtype != usual) {
            recipe.set(Layout::new().with_dtype(dtype), &[Setting::text("dtype", dtype)]);
        }
    }

    fn set_spacing(&self, recipe: &mut Recipe) {
        let spacing = &self.spacing;
        if spacing.width > 0 {
            recipe.set(
                Layout::new().with_width(Width::Fixed(spacing.width)),
                &[Setting::new("width", Number(spacing.width as u64))],
            );
            if spacing.align == Align::Left {
                recipe.set(
                    Layout::new().with_align(Align::Left),
                    &[Setting::text("align", Align::Left)],
                );
            }
        }
        let default_separator = if spacing.width > 0 { "" } else { " " };
        // The flag reads `\t` as a tab, so it cannot give those two characters.
        if spacing.separator != default_separator && !spacing.separator.contains(r"\t") {
            recipe.set(
                Layout::new().with_separator(&spacing.separator),
                &[Setting::text("sep", &spacing.separator)],
            );
        }
        if spacing.is_trailing {
            recipe.set(
                Layout::new().with_trailing_separator(true),
                &[Setting::new("trailing-sep", On)],
            );
        }
    }
}
