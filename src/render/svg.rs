//! SVG: one path for each colour and each kind of line, in units of a cell.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Picture;
use super::lattice::{self, Edge};
use super::palette::Paint;
use crate::support::error::Result;

/// A browser takes a few seconds to draw this many cells with their labels.
const MAX_CELLS: u128 = 1 << 16;
/// A digit's width in a sans-serif font, as a share of the font's size, with some to spare.
const DIGIT_WIDTH: f64 = 0.66;

pub(super) fn draw(picture: &Picture) -> Result<String> {
    if picture.area.cell_count() > MAX_CELLS {
        let problem = format!("are too large for an SVG, which may have {MAX_CELLS}");
        return Err(picture.refusal(&problem, ", or a PNG"));
    }
    let widest = lattice::widest_label(picture);
    Ok(document(picture, widest, &elements(picture, widest)))
}

pub(super) fn document(picture: &Picture, widest_label: usize, elements: &str) -> String {
    let (cols, rows) = (picture.area.width(), picture.area.height());
    let size = picture.cell_size(8 * widest_label as u64 + 8);
    let (width, height) = (cols * size, rows * size);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {cols} {rows}\">\n{elements}</svg>\n"
    )
}

pub(super) fn elements(picture: &Picture, widest_label: usize) -> String {
    let (cols, rows) = (picture.area.width(), picture.area.height());
    let mut shapes = Shapes::default();
    for (y, crossings) in (0..).zip(lattice::rows(picture)) {
        for (x, crossing) in (0..).zip(crossings) {
            shapes.add_line(crossing.right, format_args!("M{x} {y}h1"));
            shapes.add_line(crossing.down, format_args!("M{x} {y}v1"));
            if x < cols && y < rows {
                let label =
                    if picture.has_labels { picture.scene.label(crossing.patch) } else { None };
                shapes.add_cell(x, y, crossing.patch.paint, label);
            }
        }
    }
    shapes.elements(widest_label)
}

pub(super) fn stroke(paint: Paint) -> String {
    let width = if matches!(paint, Paint::Outline | Paint::SplitLine) { 0.07 } else { 0.04 };
    format!("stroke=\"{}\" stroke-width=\"{width}\" stroke-linecap=\"square\"", paint.hex())
}

/// Text is set in a space this many times finer, because browsers round tiny font sizes.
const TEXT_SCALE: u64 = 100;

#[derive(Default)]
struct Shapes {
    fills: BTreeMap<String, String>,
    /// The path of each of [`Edge::ALL`].
    lines: [String; 4],
    /// The white frames in cells at fault, so that colour is not the only sign.
    frames: String,
    labels: Lettering,
}

impl Shapes {
    fn add_line(&mut self, line: Edge, path: std::fmt::Arguments<'_>) {
        self.lines[line as usize].write_fmt(path).ok();
    }

    fn add_cell(&mut self, x: u64, y: u64, paint: Paint, label: Option<String>) {
        write!(self.fills.entry(paint.hex()).or_default(), "M{x} {y}h1v1h-1z").ok();
        if paint == Paint::Fault {
            write!(self.frames, "M{x}.1 {y}.1h.8v.8h-.8z").ok();
        }
        if let Some(label) = label {
            self.labels.add(x, y, paint, &label);
        }
    }

    fn elements(&self, widest_label: usize) -> String {
        let mut svg = String::new();
        for (colour, path) in &self.fills {
            writeln!(svg, "<path fill=\"{colour}\" shape-rendering=\"crispEdges\" d=\"{path}\"/>")
                .ok();
        }
        let lines = Edge::ALL
            .iter()
            .zip(&self.lines)
            .filter_map(|(line, path)| Some((line.paint()?, path)));
        for (paint, path) in
            lines.chain([(Paint::Fault.ink(), &self.frames)]).filter(|(_, path)| !path.is_empty())
        {
            writeln!(svg, "<path fill=\"none\" {} d=\"{path}\"/>", stroke(paint)).ok();
        }
        svg + &self.labels.elements(widest_label)
    }
}

#[derive(Default)]
pub(super) struct Lettering(String);

impl Lettering {
    pub(super) fn add(&mut self, x: u64, y: u64, paint: Paint, label: &str) {
        let [x, y] = [x, y].map(|cells| cells * TEXT_SCALE + TEXT_SCALE / 2);
        let fill = if paint.ink() == Paint::Hole {
            String::new()
        } else {
            format!(" fill=\"{}\"", paint.ink().hex())
        };
        let label = label.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        writeln!(self.0, "<text x=\"{x}\" y=\"{y}\" dy=\".36em\"{fill}>{label}</text>").ok();
    }

    pub(super) fn elements(&self, widest_label: usize) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        let size = (0.8 / (DIGIT_WIDTH * widest_label as f64)).min(0.45) * TEXT_SCALE as f64;
        let font =
            format!("font-family=\"sans-serif\" font-size=\"{size:.1}\" text-anchor=\"middle\"");
        format!("<g transform=\"scale({})\" {font}>\n{}</g>\n", 1.0 / TEXT_SCALE as f64, self.0)
    }
}
