//! What `tromino.Board` calls.

use std::path::PathBuf;

use numpy::{PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tromino::render::Picture;
use tromino::{Cell, Format, Layout, Output, Rectangle, Shard, Tile, TileMark, View, Window};

use crate::arguments::{self, Keywords, Object, parsed, with};
use crate::errors::Raise;
use crate::interrupt;

/// Work on this many cells, or on this many that are looked up one by one, takes a few
/// milliseconds at most.
const FEW_CELLS: usize = 1 << 22;
const FEW_LOOKUPS: usize = 1 << 8;

/// A start, an end and a step.
type Steps = (u64, u64, u64);
/// An ID, the cells, a colour and a shape.
type TileFields = (u64, [(u64, u64); 3], u8, u32);

#[pyclass(frozen, module = "tromino._core")]
pub struct Tiling {
    board: Rectangle,
    mark: TileMark,
}

#[pymethods]
impl Tiling {
    #[new]
    fn new(
        size: Option<Object<'_>>,
        k: Option<Object<'_>>,
        hole: Option<Object<'_>>,
        variant: Object<'_>,
        mark: &str,
        numbering: &str,
        quadrants: &str,
    ) -> PyResult<Self> {
        let size = arguments::size(size, k)?;
        let size = size.ok_or_else(|| PyTypeError::new_err("a board needs size or k"))?;
        let hole = hole.map(|hole| arguments::cell(&hole, "hole")).transpose()?;
        let variant = arguments::whole(&variant, "variant")?;
        let numbering = parsed(numbering, "numbering")?;
        let board =
            Rectangle::new(size, hole).raise()?.with_quadrants(parsed(quadrants, "quadrants")?);
        let board = board.with_numbering(numbering).raise()?.with_variant(variant).raise()?;
        Ok(Self { board, mark: parsed(mark, "mark")? })
    }

    fn shape(&self) -> (u64, u64) {
        (self.board.size().rows(), self.board.size().cols())
    }

    fn settings(&self) -> (Option<(u64, u64)>, u64, String, String, String) {
        let Self { board, mark } = self;
        let numbering = board.numbering().to_string();
        let quadrants = board.quadrants().to_string();
        (board.hole().map(pair), board.variant(), mark.to_string(), numbering, quadrants)
    }

    fn tile_count(&self) -> u64 {
        self.board.tile_count()
    }

    fn largest(&self) -> u64 {
        View::new(self.board, self.mark).largest()
    }

    fn default_dtype(&self) -> String {
        View::new(self.board, self.mark).default_dtype().to_string()
    }

    fn tile(&self, id: u64) -> PyResult<TileFields> {
        self.board.tile(id).map(fields).raise_index_error()
    }

    fn tile_at(&self, row: u64, col: u64) -> PyResult<Option<TileFields>> {
        Ok(self.board.tile_at(Cell::new(row, col)).raise_index_error()?.map(fields))
    }

    fn fill(
        &self,
        out: Object<'_>,
        rows: Steps,
        cols: Steps,
        threads: Option<Object<'_>>,
    ) -> PyResult<()> {
        let view = View::new(self.board, self.mark)
            .with_window(Window::new(rows.0..rows.1, cols.0..cols.1));
        let view = view.and_then(|view| view.with_steps(rows.2, cols.2)).raise()?;
        let few = if (rows.2, cols.2) == (1, 1) { FEW_CELLS } else { FEW_LOOKUPS };
        let options = arguments::options(threads)?;
        macro_rules! fill_as {
            ($($type:ty),+) => {$(
                if let Ok(out) = out.cast::<PyArray2<$type>>() {
                    let busy = |_| PyValueError::new_err("out is in use by another call");
                    let mut out = out.try_readwrite().map_err(busy)?;
                    let py = out.py();
                    let cells = out.as_slice_mut()?;
                    let is_short = cells.len() <= few;
                    return interrupt::run(py, is_short, options, |options| view.fill(cells, options));
                }
            )+};
        }
        fill_as!(u32, u8, u64, i64, i32, u16, i16, i8);
        Err(PyTypeError::new_err("out must hold integers in the machine's byte order"))
    }

    fn write(&self, path: PathBuf, given: Bound<'_, PyDict>) -> PyResult<()> {
        let given = Keywords(given);
        let format = match given.parsed("format")? {
            Some(format) => format,
            None => Format::for_new_file(&path).raise()?,
        };
        let mut layout = Layout::new().with_tile_mark(given.parsed("mark")?.unwrap_or(self.mark));
        layout = with(layout, given.text("sep")?, Layout::with_separator);
        layout = layout.with_trailing_separator(given.is_set("trailing_sep")?);
        layout = with(layout, given.parsed("width")?, Layout::with_width);
        layout = with(layout, given.parsed("align")?, Layout::with_align);
        layout = with(layout, given.text("hole_mark")?, Layout::with_hole_mark);
        layout = with(layout, given.alphabet()?, Layout::with_alphabet);
        let own_dtype = if format.is_binary() { given.parsed("own_dtype")? } else { None };
        layout = with(layout, given.parsed("dtype")?.or(own_dtype), Layout::with_dtype);

        let two =
            |keyword| given.get(keyword)?.map(|value| arguments::pair(&value, keyword)).transpose();
        let (rows, cols) = self.shape();
        let window = match (two("rows")?, two("cols")?) {
            (None, None) => Window::default(),
            (down, across) => {
                let [down, across] = [down.unwrap_or([0, rows]), across.unwrap_or([0, cols])];
                Window::new(down[0]..down[1], across[0]..across[1])
            }
        };
        let [part, parts] = two("shard")?.unwrap_or([1, 1]);
        let output = Output::new(self.board, format).with_layout(layout).raise()?;
        let output = output.with_window(window).raise()?;
        let output = output.with_shard(Shard::new(part, parts).raise()?).raise()?;

        let options = arguments::options(given.get("threads")?)?.with_sync(given.is_set("sync")?);
        let options = options.with_writer(given.parsed("writer")?.unwrap_or_default());
        interrupt::run(given.0.py(), false, options, |options| output.write_path(&path, options))
    }

    fn svg(&self) -> PyResult<String> {
        svg(Picture::new(self.board).with_labels(self.mark == TileMark::Id))
    }
}

pub fn svg(picture: Picture) -> PyResult<String> {
    let mut svg = Vec::new();
    picture.write_svg(&mut svg).raise()?;
    Ok(String::from_utf8(svg)?)
}

fn pair(cell: Cell) -> (u64, u64) {
    (cell.row(), cell.col())
}

fn fields(tile: Tile) -> TileFields {
    (tile.id(), tile.cells().map(pair), tile.colour(), tile.missing_corner() as u32 + 1)
}
