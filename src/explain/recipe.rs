//! The `solve` command that comes nearest to an answer.

use super::labelling::Labelling;
use super::sample::MAX_BYTES;
use super::{Difference, Sample};
use crate::board::{Cell, Numbering, QuadrantOrder, Rectangle};
use crate::error::{Error, Result};
use crate::format::{Align, Format, Layout, Style, TileMark, Width};
use crate::options::Options;
use crate::output::Output;

/// A command, and how an answer differs from what it writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    command: String,
    differences: Vec<Difference>,
}

impl Explanation {
    /// A `tromino solve` command, quoted for a POSIX shell.
    pub fn command(&self) -> &str {
        &self.command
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

/// An output and its flags, which are only ever changed together.
struct Recipe {
    output: Output,
    words: Vec<String>,
}

impl Recipe {
    fn new(board: Rectangle, format: Format) -> Self {
        let size = board.size();
        let mut words = vec![match size.k() {
            Some(k) => format!("tromino solve -k {k}"),
            None if size.rows() == size.cols() => format!("tromino solve -n {}", size.rows()),
            None => format!("tromino solve -n {size}"),
        }];
        words.push(board.hole().map_or("--no-hole".to_owned(), |hole| format!("--hole {hole}")));
        words.extend(
            (board.numbering() != Numbering::default())
                .then(|| format!("--numbering {}", board.numbering())),
        );
        words.extend(
            (board.quadrants() != QuadrantOrder::default())
                .then(|| format!("--quadrants {}", board.quadrants())),
        );
        words.extend((format != Format::Text).then(|| format!("--format {format}")));
        Self { output: Output::of_rectangle(board, format), words }
    }

    /// Does nothing if `solve` would refuse the layout, or a terminal would obey a value.
    fn set(&mut self, layout: Layout, flags: &[(&str, Option<&str>)]) {
        let word = |&(flag, value): &(&str, Option<&str>)| match value {
            None => Some(flag.to_owned()),
            Some(value) if value.contains(|c: char| c.is_control() && c != '\t') => None,
            Some(value)
                if !value.is_empty()
                    && value
                        .bytes()
                        .all(|byte| byte.is_ascii_alphanumeric() || b",-".contains(&byte)) =>
            {
                Some(format!("{flag} {value}"))
            }
            Some(value) => Some(format!("{flag} '{}'", value.replace('\'', r"'\''"))),
        };
        if let (Some(words), Ok(output)) = (
            flags.iter().map(word).collect::<Option<Vec<_>>>(),
            self.output.clone().with_layout(layout),
        ) {
            self.words.extend(words);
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
        Ok(Explanation { command: recipe.words.join(" "), differences })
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
            recipe.set(Layout::new().with_hole_mark(mark), &[("--hole-mark", Some(mark))]);
        }
        let (mark, alphabet) = match &self.labelling {
            Some(Labelling::Letters { mark, alphabet }) => (*mark, &alphabet[..]),
            Some(Labelling::Ids { .. }) => (TileMark::Id, &[][..]),
            None => (self.grid.mark, &[][..]),
        };
        let (marked, name) = (Layout::new().with_tile_mark(mark), mark.to_string());
        // The flag parts its letters at commas, and trims them.
        let can_be_typed =
            |letter: &String| !letter.contains([',', '，']) && letter.trim() == letter;
        if !mark.default_alphabet().starts_with(alphabet)
            && alphabet.iter().all(can_be_typed)
            && !self.format.is_binary()
        {
            recipe.set(
                marked.clone().with_alphabet(alphabet),
                &[("--tile-mark", Some(&name)), ("--alphabet", Some(&alphabet.join(",")))],
            );
        } else if mark != TileMark::Id {
            recipe.set(marked.clone(), &[("--tile-mark", Some(&name))]);
        }
        let usual = Style { format: self.format, layout: marked }.dtype(self.grid.size);
        if let Some(dtype) = self.grid.table.form.dtype.filter(|&dtype| dtype != usual) {
            recipe.set(Layout::new().with_dtype(dtype), &[("--dtype", Some(&dtype.to_string()))]);
        }
    }

    fn set_spacing(&self, recipe: &mut Recipe) {
        let spacing = &self.spacing;
        if spacing.width > 0 {
            recipe.set(
                Layout::new().with_width(Width::Fixed(spacing.width)),
                &[("--width", Some(&spacing.width.to_string()))],
            );
            if spacing.align == Align::Left {
                recipe.set(Layout::new().with_align(Align::Left), &[("--align", Some("left"))]);
            }
        }
        // The flag reads `\t` as a tab, so it cannot give those two characters.
        if spacing.separator != if spacing.width > 0 { "" } else { " " }
            && !spacing.separator.contains(r"\t")
        {
            let typed = spacing.separator.replace('\t', r"\t");
            recipe
                .set(Layout::new().with_separator(&spacing.separator), &[("--sep", Some(&typed))]);
        }
        if spacing.is_trailing {
            recipe.set(Layout::new().with_trailing_separator(true), &[("--trailing-sep", None)]);
        }
    }
}
