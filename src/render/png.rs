//! PNG, with indexed colour, streamed a row of cells at a time.

use std::io::{self, Write};
use std::iter::repeat_n;

use png::{BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::Picture;
use super::lattice::{self, Crossing, Edge};
use super::palette::{self, Paint};
use crate::support::error::{Error, Result};
use crate::support::options::Options;
use crate::support::setting::Setting;

/// Pillow refuses more than 179 million, and many viewers a side of more than 16 bits.
const MAX_PIXELS: u128 = 1 << 27;
const MAX_SIDE: u64 = 65_535;
const LEAST_DEFAULT_CELL: u64 = 4;

pub(super) fn write(picture: &Picture, out: &mut dyn Write, options: &Options) -> Result<()> {
    let size = picture.cell_size(LEAST_DEFAULT_CELL);
    let (width, height) = (picture.area.width() * size, picture.area.height() * size);
    if width.max(height) > MAX_SIDE || u128::from(width) * u128::from(height) > MAX_PIXELS {
        let problem = format!(
            "of {size} pixels are too large for a PNG, which may have {MAX_PIXELS} pixels and \
             {MAX_SIDE} on a side"
        );
        let refusal = picture.refusal(&problem, ", or smaller cells");
        return Err(refusal.suggesting([Setting::on("cell-size")]));
    }
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette::rgb_table());
    encoder.set_deflate_compression(DeflateCompression::Level(3));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(io_error)?;
    // Unlike the stream that owns its writer, this one leaves `finish` to report the last error.
    let mut stream = writer.stream_writer_with_size(64 << 10).map_err(io_error)?;
    write_pixels(picture, size as usize, &mut stream, options)?;
    stream.finish().map_err(io_error)?;
    writer.finish().map_err(io_error)
}

fn io_error(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}

/// How the pixels of one side are shared among lines and cells. A cell's own lines are those above
/// and to its left; the picture's last line is taken out of the last cell.
#[derive(Clone, Copy)]
struct Ruler {
    size: usize,
    line: usize,
    cells: usize,
}

impl Ruler {
    fn new(size: usize, cells: u64) -> Self {
        let line = if size < 3 { 0 } else { (size / 16).max(1) };
        Self { size, line, cells: cells as usize }
    }

    /// The pixels between line `index` and the next.
    fn inside(self, index: usize) -> usize {
        match self.cells - index {
            0 => 0,
            1 => self.size - 2 * self.line,
            _ => self.size - self.line,
        }
    }
}

fn write_pixels(
    picture: &Picture,
    size: usize,
    out: &mut impl Write,
    options: &Options,
) -> Result<()> {
    let across = Ruler::new(size, picture.area.width());
    let down = Ruler::new(size, picture.area.height());
    for (index, crossings) in lattice::rows(picture).enumerate() {
        let on_line =
            pixel_row(&crossings, across, |crossing| [crossing.heaviest(), crossing.right]);
        let in_cells = pixel_row(&crossings, across, |crossing| [crossing.down, Edge::None]);
        (0..down.line).try_for_each(|_| out.write_all(&on_line))?;
        let has_fault = crossings.iter().any(|crossing| crossing.patch.paint == Paint::Fault);
        for y in 0..down.inside(index) {
            if has_fault {
                out.write_all(&crossed_out(&in_cells, &crossings, across, y))?
            } else {
                out.write_all(&in_cells)?
            }
        }
        options.check_cancelled()?;
    }
    Ok(())
}

/// `lines` gives what is drawn at a crossing's column, and what from there to the next.
fn pixel_row(
    crossings: &[Crossing],
    ruler: Ruler,
    lines: impl Fn(&Crossing) -> [Edge; 2],
) -> Vec<u8> {
    let mut pixels = Vec::with_capacity(ruler.size * ruler.cells);
    for (index, crossing) in crossings.iter().enumerate() {
        let [at, after] =
            lines(crossing).map(|line| line.paint().unwrap_or(crossing.patch.paint).index());
        pixels.extend(repeat_n(at, ruler.line));
        pixels.extend(repeat_n(after, ruler.inside(index)));
    }
    pixels
}

/// Row `y` inside the cells, with an X on those at fault so that colour is not the only sign.
fn crossed_out(pixels: &[u8], crossings: &[Crossing], ruler: Ruler, y: usize) -> Vec<u8> {
    let mut pixels = pixels.to_vec();
    let inside = ruler.size - ruler.line;
    let middle = inside / 4..inside - inside / 4;
    for (cell, crossing) in pixels.chunks_mut(ruler.size).zip(crossings) {
        if crossing.patch.paint == Paint::Fault && ruler.size >= 8 && middle.contains(&y) {
            let is_on_x = |&x: &usize| x.abs_diff(y).min((x + y).abs_diff(inside - 1)) < ruler.line;
            middle
                .clone()
                .filter(is_on_x)
                .for_each(|x| cell[ruler.line + x] = Paint::Fault.ink().index());
        }
    }
    pixels
}
