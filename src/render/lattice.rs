//! The lines between cells, a row of crossings at a time. Every kind of picture is drawn from it.

use super::Picture;
use super::palette::Paint;
use super::scene::Patch;
use crate::engine::board::Cell;

/// From the lightest to the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edge {
    None,
    Grid,
    Split,
    Outline,
}

impl Edge {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Grid, Self::Split, Self::Outline];

    pub(super) fn paint(self) -> Option<Paint> {
        match self {
            Self::None => None,
            Self::Grid => Some(Paint::GridLine),
            Self::Split => Some(Paint::SplitLine),
            Self::Outline => Some(Paint::Outline),
        }
    }
}

/// Where four cells meet. A picture has one more row and column of these than of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub(super) up: Edge,
    pub(super) down: Edge,
    pub(super) left: Edge,
    pub(super) right: Edge,
    /// The cell below and to the right; or, on the last row or column, the nearest in the picture.
    pub(super) patch: Patch,
}

impl Crossing {
    pub(super) fn heaviest(&self) -> Edge {
        self.up.max(self.down).max(self.left).max(self.right)
    }
}

pub(super) fn rows(picture: &Picture) -> impl Iterator<Item = Vec<Crossing>> {
    let (rows, cols) = (picture.area.rows.clone(), picture.area.cols.clone());
    let mut patches_in = picture.scene.rows(cols.clone());
    let mut below = patches_in(rows.start.wrapping_sub(1));
    (rows.start..=rows.end).map(move |row| {
        let above = std::mem::replace(&mut below, patches_in(row));
        let crossing = |(at, col): (usize, u64)| {
            let [is_cut_above, is_cut_left] = picture.scene.is_cut_at(Cell::new(row, col));
            let line = |is_in_picture: bool, is_cut, a, b| {
                if is_in_picture { between(a, b, is_cut) } else { Edge::None }
            };
            let nearest = if row < rows.end { &below } else { &above };
            Crossing {
                up: line(row > rows.start, is_cut_left, above[at], above[at + 1]),
                down: line(row < rows.end, is_cut_left, below[at], below[at + 1]),
                left: line(col > cols.start, is_cut_above, above[at], below[at]),
                right: line(col < cols.end, is_cut_above, above[at + 1], below[at + 1]),
                patch: nearest[at + usize::from(col < cols.end)]
                    .expect("the picture's cells exist"),
            }
        };
        (cols.start..=cols.end).enumerate().map(crossing).collect()
    })
}

fn between(a: Option<Patch>, b: Option<Patch>, is_on_a_split: bool) -> Edge {
    match a.zip(b) {
        Some((Patch { paint: Paint::Bare, .. }, Patch { paint: Paint::Bare, .. })) => {
            if is_on_a_split {
                Edge::Split
            } else {
                Edge::Grid
            }
        }
        Some((a, b)) if (a.id, a.paint) == (b.id, b.paint) => Edge::None,
        _ => Edge::Outline,
    }
}

/// The characters in the longest label that is drawn.
pub(super) fn widest_label(picture: &Picture) -> usize {
    if !picture.has_labels {
        return 0;
    }
    let labels = rows(picture).flatten().filter_map(|crossing| picture.scene.label(crossing.patch));
    labels.map(|label| label.chars().count()).max().unwrap_or(0)
}
