//! Pictures of someone else's grid, with its fault marked.

use std::collections::HashMap;

use super::Picture;
use super::palette::{Paint, TILE_COLOURS};
use super::scene::{Patch, Scene};
use crate::answers::verify::{Excerpt, Verdict, Verifier};
use crate::engine::board::Cell;
use crate::support::error::Result;

/// These need the feature `verify` too.
impl Picture {
    /// Up to 64x64 cells of a checked grid, around its fault, which is marked, or else its hole.
    ///
    /// `None` for a list of tiles, and for a grid that could not be read as far as a fault.
    pub fn of_verdict(verdict: &Verdict) -> Option<Self> {
        let excerpt = verdict.excerpt()?;
        Some(Self::of(scene_of(excerpt, verdict), excerpt.area.clone()))
    }

    /// The whole of an `answer`, of up to 2048x2048 cells, to which `verifier` gave `verdict`.
    ///
    /// A list of tiles is laid out, and a grid is drawn as far as it can be read.
    pub fn of_answer(answer: &[u8], verifier: &Verifier, verdict: &Verdict) -> Result<Self> {
        let whole = verifier.whole(answer, verdict)?;
        Ok(Self::of(scene_of(&whole, verdict), whole.area))
    }
}

fn scene_of(excerpt: &Excerpt, verdict: &Verdict) -> Scene {
    let faulty = verdict.fault().map(|fault| fault.marked_in(excerpt)).unwrap_or_default();
    let (labels, mut patches) = paint_labels(excerpt);
    for (patch, cell) in patches.iter_mut().zip(excerpt.area.cells()) {
        if faulty.binary_search(&cell).is_ok() {
            patch.paint = Paint::Fault;
        } else if excerpt.hole == Some(cell) {
            patch.paint = Paint::Hole;
        }
    }
    Scene::Excerpt { area: excerpt.area.clone(), patches, labels }
}

/// The labels in order of appearance, and each cell's patch. Anyone's tiling has no rule for its
/// colours, so each label takes the first that no neighbour has.
fn paint_labels(excerpt: &Excerpt) -> (Vec<String>, Vec<Patch>) {
    let area = &excerpt.area;
    let label_of = |cell| excerpt.label(cell).unwrap_or_default();
    let mut cells_of: HashMap<&str, Vec<Cell>> = HashMap::new();
    for cell in area.cells() {
        cells_of.entry(label_of(cell)).or_default().push(cell);
    }
    let mut painted = HashMap::<&str, Patch>::new();
    let mut labels = Vec::new();
    for label in area.cells().map(label_of) {
        let Some(cells) = cells_of.remove(label) else { continue };
        let near = cells.iter().flat_map(|&cell| area.neighbours(cell));
        let taken: Vec<_> =
            near.filter_map(|near| Some(painted.get(label_of(near))?.paint)).collect();
        let free = (1..=TILE_COLOURS).map(Paint::Tile).find(|paint| !taken.contains(paint));
        let paint = free.unwrap_or(Paint::Tile(1));
        painted.insert(label, Patch { id: labels.len() as u64, paint });
        labels.push(Excerpt::shown(label));
    }
    (labels, area.cells().map(|cell| painted[label_of(cell)]).collect())
}
