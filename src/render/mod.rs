//! Pictures of a board, or of someone else's grid: for a terminal, as PNG and as SVG.
//! Needs the feature `render`.
//!
//! Start with [`Picture`]. In the source, `scene` says what is in each cell and `lattice` which
//! lines run between the cells. All three kinds of picture are drawn from those.
//!
//! ```
//! use tromino::{Board, Cell, render::Picture};
//!
//! let picture = Picture::new(Board::new(1, Cell::new(0, 1))?).with_labels(true);
//! let lines = ["┌───┬───┐", "│ 1 │███│", "│   └───┤", "│ 1   1 │", "└───────┘"];
//! assert!(picture.to_text(80)?.lines().eq(lines));
//! # Ok::<(), tromino::Error>(())
//! ```

mod animation;
#[cfg(feature = "verify")]
mod answer;
mod lattice;
mod palette;
mod png;
mod scene;
mod svg;
mod terminal;

use std::io::Write;
use std::path::Path;

pub use palette::Paint;
use scene::{Scene, Shown};

use crate::engine::board::{Area, Rectangle, Size, TileMark, Window};
use crate::engine::output::Destination;
use crate::support::error::{Error, Result, with_file};
use crate::support::options::Options;
use crate::support::setting::{Setting, SettingValue};

const MAX_CELL_SIZE: u32 = 1024;

/// What to draw, and how. The look of a picture may change from one release to the next.
#[derive(Clone, Debug)]
pub struct Picture {
    scene: Scene,
    area: Area,
    has_labels: bool,
    has_colour: bool,
    is_animated: bool,
    cell_size: Option<u32>,
}

impl Picture {
    /// The whole of a [`Board`](crate::Board) or a [`Rectangle`].
    pub fn new(board: impl Into<Rectangle>) -> Self {
        let board = board.into();
        Self::of(Scene::Board(Shown::new(board)), board.size().area())
    }

    fn of(scene: Scene, area: Area) -> Self {
        Self {
            scene,
            area,
            has_labels: false,
            has_colour: false,
            is_animated: false,
            cell_size: None,
        }
    }

    /// Draws only a window of the board, at a cost that follows the window.
    pub fn with_window(mut self, window: Window) -> Result<Self> {
        self.area = window.on(self.scene.board_mut()?.board.size())?;
        Ok(self)
    }

    /// Shows only the tiles of the first `depth` splits, and the lines of those splits.
    pub fn with_depth(mut self, depth: u32) -> Result<Self> {
        self.scene.board_mut()?.depth = Some(depth);
        Ok(self)
    }

    /// Shows only the tiles 1 to `steps`. In preorder, those are the first that a recursion lays.
    pub fn with_steps(mut self, steps: u64) -> Result<Self> {
        self.scene.board_mut()?.last_id = steps;
        Ok(self)
    }

    /// Makes an SVG, of up to 4,096 cells, lay its tiles one by one in ID order.
    pub fn with_animation(mut self) -> Result<Self> {
        self.scene.board_mut()?;
        Ok(Self { is_animated: true, ..self })
    }

    /// Writes each cell's label, in text and SVG.
    #[must_use]
    pub fn with_labels(self, has_labels: bool) -> Self {
        Self { has_labels, ..self }
    }

    /// Labels a still picture of a board with colours or shapes, spelt in `alphabet`, and not IDs.
    pub fn with_letters(mut self, mark: TileMark, alphabet: Vec<String>) -> Result<Self> {
        self.scene.board_mut()?.letters = (mark != TileMark::Id).then_some((mark, alphabet));
        Ok(self)
    }

    /// Colours text with ANSI escapes. PNG and SVG always have colour.
    #[must_use]
    pub fn with_colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// The side of a cell in PNG and SVG, from 1 to 1024 pixels. Outlines need 3.
    pub fn with_cell_size(self, pixels: u32) -> Result<Self> {
        if !(1..=MAX_CELL_SIZE).contains(&pixels) {
            return Err(Error::setting(format!(
                "a cell is 1 to {MAX_CELL_SIZE} pixels wide, not {pixels}"
            )));
        }
        Ok(Self { cell_size: Some(pixels), ..self })
    }

    /// The rows and columns that it shows.
    pub fn size(&self) -> Size {
        Size::new(self.area.height(), self.area.width()).expect("a picture has cells")
    }

    /// Each cell's paint and label, in row-major order, for a caller that does its own drawing.
    pub fn cells(&self) -> impl Iterator<Item = (Paint, String)> {
        let mut patches_in = self.scene.rows(self.area.cols.clone());
        let cols = self.area.width();
        let without_margins = move |row| patches_in(row).into_iter().skip(1).take(cols as usize);
        let patches = self.area.rows.clone().flat_map(without_margins).flatten();
        patches.map(|patch| (patch.paint, self.scene.label(patch).unwrap_or_default()))
    }

    /// Box-drawing text. Refused if it is wider than `columns`, or has more than 64 rows of cells.
    pub fn to_text(&self, columns: usize) -> Result<String> {
        self.check_is_still()?;
        terminal::draw(self, columns)
    }

    /// Streams a PNG of up to 2^27 pixels, and 65,535 on a side.
    pub fn write_png(&self, mut writer: impl Write, options: &Options) -> Result<()> {
        self.check_is_still()?;
        png::write(self, &mut writer, options)
    }

    /// Writes an SVG of up to 65,536 cells.
    pub fn write_svg(&self, mut writer: impl Write) -> Result<()> {
        let svg = match &self.scene {
            Scene::Board(shown) if self.is_animated => animation::draw(self, shown)?,
            _ => svg::draw(self)?,
        };
        Ok(writer.write_all(svg.as_bytes())?)
    }

    /// Whether [`Picture::write_path`] knows this extension, so that a caller can fail early.
    pub fn check_path(path: impl AsRef<Path>) -> Result<()> {
        is_png(path.as_ref()).map(drop)
    }

    /// Writes a `.png` or `.svg` file, by the rules of [`Output::write_path`](crate::Output::write_path).
    pub fn write_path(&self, path: impl AsRef<Path>, options: &Options) -> Result<()> {
        let path = path.as_ref();
        let is_png = is_png(path)?;
        with_file("write", path, || {
            Destination::open(path)?.write_whole(options, |out| {
                if is_png { self.write_png(out, options) } else { self.write_svg(out) }
            })
        })
    }

    fn check_is_still(&self) -> Result<()> {
        if self.is_animated {
            return Err(Error::setting("only an SVG can be animated: draw into a .svg file"));
        }
        Ok(())
    }

    /// The size that was set, or else one that makes the picture about a screen high.
    fn cell_size(&self, least: u64) -> u64 {
        let fitting = (1024 / self.area.width().max(self.area.height())).min(32);
        self.cell_size.map_or(fitting.max(least), u64::from)
    }

    /// `problem` goes on from the words "so many cells". `other_way` is any beside a window.
    fn refusal(&self, problem: &str, other_way: &str) -> Error {
        let size = self.size();
        let window = ["rows", "cols"].map(|side| Setting::new(side, SettingValue::Range(0..16)));
        Error::limit(format!("{size} cells {problem}: draw a window{other_way}")).suggesting(window)
    }
}

fn is_png(path: &Path) -> Result<bool> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Ok(true),
        Some("svg") => Ok(false),
        _ => Err(Error::setting(format!(
            "cannot draw into {}: the name must end in .png or .svg",
            path.display()
        ))),
    }
}
