//! The `solve` command that comes nearest to an answer.

use std::fmt;

use super::labelling::Labelling;
use super::sample::MAX_BYTES;
use super::{Difference, Sample};
use crate::engine::board::{Cell, Numbering, QuadrantOrder, Rectangle};
use crate::engine::format::{Align, Format, Layout, Spacing, Style, TileMark, Width};
use crate::engine::output::Output;
use crate::support::error::{Error, Result};
use crate::support::escaping::is_obeyed;
use crate::support::options::Options;
use crate::support::setting::Setting;
use crate::support::setting::SettingValue::{List, Pair};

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

/// The flags of `solve` that write this board in this style.
fn settings_for(board: Rectangle, Style { format, layout, .. }: Style) -> Vec<Setting> {
    let (size, numbering, quadrants) = (board.size(), board.numbering(), board.quadrants());
    let settings = [
        Some(match size.k() {
            Some(k) => Setting::number("k", k.into()),
            None if size.rows() == size.cols() => Setting::number("size", size.rows()),
            None => Setting::new("size", Pair(size.rows(), size.cols())),
        }),
        Some(match board.hole() {
            Some(hole) => Setting::new("hole", Pair(hole.row, hole.col)),
            None => Setting::on("no-hole"),
        }),
        (numbering != Numbering::default()).then(|| Setting::text("numbering", numbering)),
        (quadrants != QuadrantOrder::default()).then(|| Setting::text("quadrants", quadrants)),
        (format != Format::Text).then(|| Setting::text("format", format)),
        layout.hole_mark.map(|mark| Setting::text("hole-mark", mark)),
        layout.tile_mark.map(|mark| Setting::text("tile-mark", mark)),
        layout.alphabet.map(|letters| Setting::new("alphabet", List(letters))),
        layout.dtype.map(|dtype| Setting::text("dtype", dtype)),
        match layout.width {
            Some(Width::Fixed(width)) => Some(Setting::number("width", width as u64)),
            _ => None,
        },
        layout.align.map(|align| Setting::text("align", align)),
        layout.separator.map(|separator| Setting::text("sep", separator)),
        layout.trailing_separator.map(|_| Setting::on("trailing-sep")),
    ];
    settings.into_iter().flatten().collect()
}

impl Sample {
    /// The command that writes these bytes, or else the nearest.
    ///
    /// Fails if no board of this size has a tiling.
    pub fn explain(&self) -> Result<Explanation> {
        let board = self.nearest_board()?;
        // A change is left out if `solve` would refuse it, or a terminal would obey its value.
        let can_be_given = |style: &Style| {
            style.check_for(board.kind()).is_ok()
                && settings_for(board, style.clone()).iter().all(|it| !is_obeyed(&it.typed_value()))
        };
        let style = self.changes_of_layout().fold(Style::new(self.format), |style, change| {
            style.clone().with_layout(change).ok().filter(can_be_given).unwrap_or(style)
        });
        let (settings, output) = (settings_for(board, style.clone()), Output::styled(board, style));
        if output.byte_len()? > MAX_BYTES as u128 {
            return Err(Error::limit(
                "the nearest command would write over 64 MiB: try a smaller board",
            ));
        }
        let mut written = Vec::new();
        output.write_to(&mut written, &Options::new())?;
        let differences = if written == self.bytes {
            Vec::new()
        } else {
            // Only a search reads a blank for the hole.
            self.differences(&Self::read(&written[..]).or_else(|_| Self::read_loose(&written[..]))?)
        };
        let flags: Vec<_> = settings.iter().map(Setting::to_string).collect();
        Ok(Explanation {
            command: format!("tromino solve {}", flags.join(" ")),
            settings,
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

    /// Each way in which its layout is not the default.
    fn changes_of_layout(&self) -> impl Iterator<Item = Layout> {
        let (mark, alphabet) = match &self.labelling {
            Some(Labelling::Letters { mark, alphabet }) => (*mark, &alphabet[..]),
            Some(Labelling::Ids { .. }) => (TileMark::Id, &[][..]),
            None => (self.grid.mark, &[][..]),
        };
        // The flag parts its letters at commas, and trims them.
        let has_own_letters = !mark.default_alphabet().starts_with(alphabet)
            && alphabet.iter().all(|it| !it.contains([',', '，']) && it.trim() == it)
            && !self.format.is_binary();
        let alphabet = has_own_letters.then(|| alphabet.to_vec());
        let usual_dtype = Style::raw(mark, None).dtype(self.grid.size);
        let Spacing { ref separator, width, align, is_trailing } = self.spacing;
        // The flag reads `\t` as a tab, so it cannot give those two characters.
        let has_own_separator =
            separator != if width > 0 { "" } else { " " } && !separator.contains(r"\t");
        let new = Layout::new;
        let changes = [
            // The hole's mark comes first, as the default may be one of the letters.
            self.hole_mark
                .as_ref()
                .filter(|&mark| mark != "0")
                .map(|mark| new().with_hole_mark(mark)),
            (mark != TileMark::Id).then(|| Layout { alphabet, ..new().with_tile_mark(mark) }),
            self.grid
                .table
                .form
                .dtype
                .filter(|&it| it != usual_dtype)
                .map(|it| new().with_dtype(it)),
            (width > 0).then(|| new().with_width(Width::Fixed(width))),
            (width > 0 && align == Align::Left).then(|| new().with_align(align)),
            has_own_separator.then(|| new().with_separator(separator)),
            is_trailing.then(|| new().with_trailing_separator(true)),
        ];
        changes.into_iter().flatten()
    }
}
