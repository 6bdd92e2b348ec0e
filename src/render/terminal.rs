//! Box-drawing text. A cell is four characters by two with its lines, which looks square.

use std::fmt::Write;

use super::Picture;
use super::lattice::{self, Crossing, Edge};
use super::palette::Paint;
use super::scene::Patch;
use crate::support::error::Result;
use crate::support::setting::Setting;

const MAX_ROWS: u64 = 64;
const LEAST_INSIDE: usize = 3;
/// By the arms that are drawn: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub(super) fn draw(picture: &Picture, columns: usize) -> Result<String> {
    check_fit(picture, LEAST_INSIDE, columns)?;
    let inside = lattice::widest_label(picture).max(LEAST_INSIDE);
    check_fit(picture, inside, columns)?;
    // Wide labels get taller cells too.
    let lines_inside = if inside < 7 { 1 } else { 3 };
    let mut pen = Pen { picture, inside, text: String::new(), paint: None };
    for (row, crossings) in (0..).zip(lattice::rows(picture)) {
        pen.line(&crossings, Pen::joint, Pen::top);
        // The last crossings are the bottom edge, with no cells below them.
        if row == picture.area.height() {
            break;
        }
        for line in 0..lines_inside {
            pen.line(&crossings, Pen::side, |pen, crossing| {
                pen.cell(crossing.patch, line == lines_inside / 2);
            });
        }
    }
    Ok(pen.text)
}

fn check_fit(picture: &Picture, inside: usize, columns: usize) -> Result<()> {
    let needed = picture.area.width() * (inside as u64 + 1) + 1;
    let problem = if needed > columns as u64 {
        format!("they need {needed} columns of {columns}")
    } else if picture.area.height() > MAX_ROWS {
        format!("it shows {MAX_ROWS} rows at most")
    } else {
        return Ok(());
    };
    let problem = format!("are too large for the terminal, as {problem}");
    Err(picture.refusal(&problem, ", or a PNG").suggesting([Setting::text("output", "board.png")]))
}

struct Pen<'a> {
    picture: &'a Picture,
    /// The characters between two lines.
    inside: usize,
    text: String,
    paint: Option<Paint>,
}

impl Pen<'_> {
    fn line(
        &mut self,
        crossings: &[Crossing],
        at: fn(&mut Self, &Crossing),
        after: impl Fn(&mut Self, &Crossing),
    ) {
        for (index, crossing) in crossings.iter().enumerate() {
            at(self, crossing);
            if index + 1 < crossings.len() {
                after(self, crossing);
            }
        }
        self.put(None, "\n");
    }

    fn joint(&mut self, crossing: &Crossing) {
        let arms = [crossing.up, crossing.down, crossing.left, crossing.right];
        let drawn: usize =
            (0..).zip(arms).map(|(bit, line)| usize::from(line >= Edge::Split) << bit).sum();
        self.stroke(crossing.heaviest(), crossing.patch, &JOINTS[drawn].to_string());
    }

    fn top(&mut self, crossing: &Crossing) {
        let stroke = if crossing.right == Edge::Split { "╌" } else { "─" };
        self.stroke(crossing.right, crossing.patch, &stroke.repeat(self.inside));
    }

    fn side(&mut self, crossing: &Crossing) {
        self.stroke(
            crossing.down,
            crossing.patch,
            if crossing.down == Edge::Split { "╎" } else { "│" },
        );
    }

    fn stroke(&mut self, line: Edge, patch: Patch, stroke: &str) {
        match line {
            Edge::None | Edge::Grid => {
                self.put(background(patch), &" ".repeat(stroke.chars().count()));
            }
            Edge::Split | Edge::Outline => self.put(None, stroke),
        }
    }

    fn cell(&mut self, patch: Patch, is_middle: bool) {
        let is_labelled = self.picture.has_labels && is_middle;
        let label = if is_labelled { self.picture.scene.label(patch) } else { None };
        let label = label.unwrap_or_default();
        let inside = self.inside;
        let text = match patch.paint {
            Paint::Hole => "█".repeat(inside),
            Paint::Fault => format!("{label:!^inside$}"),
            Paint::Bare if is_middle => format!("{:^inside$}", "·"),
            _ => format!("{label:^inside$}"),
        };
        self.put(background(patch), &text);
    }

    fn put(&mut self, paint: Option<Paint>, text: &str) {
        if self.picture.has_colour && paint != self.paint {
            match paint.map(|paint| [paint.ink(), paint].map(Paint::terminal_colour)) {
                Some([ink, paper]) => {
                    write!(self.text, "\x1B[38;5;{ink};48;5;{paper}m").unwrap_or(());
                }
                None => self.text += "\x1B[0m",
            }
            self.paint = paint;
        }
        self.text += text;
    }
}

/// The hole and bare cells keep the terminal's own colours, which suit a light or a dark one.
fn background(patch: Patch) -> Option<Paint> {
    Some(patch.paint).filter(|paint| matches!(paint, Paint::Tile(_) | Paint::Fault))
}
