//! Checking a grid of any height, a row at a time.
//!
//! A tile is a 2x2 box with exactly three equal labels. [`Boxes`] or [`Shapes`] finds those, and
//! reports what is odd: a cell that is not in one tile, or an ID that has been seen. A tiling has
//! at most one such oddity, its hole. Each is looked at closely once a few more rows have come.

use std::collections::VecDeque;

use fearless_simd::Level;

use super::boxes::{Boxes, Oddity, padded_len};
use super::diagnosis::{self, Spread};
use super::recent::RecentRows;
use super::seen::Seen;
use super::shapes::Shapes;
use super::tiling::Tiling;
use super::{Excerpt, Fault, FaultKind};
use crate::answers::fault::{Checked, Stop, list};
use crate::answers::read::{Form, Labels, MAX_SIDE, Reading, too_large};
use crate::engine::board::{Cell, Size};
use crate::engine::format::TileMark;
use crate::support::input;
use crate::support::quoting;

enum Finder {
    Ids(Boxes),
    Colours(Boxes),
    Shapes(Shapes),
}

struct Hole {
    label: u64,
    cell: Cell,
    excerpt: Option<Excerpt>,
}

pub(crate) struct GridCheck {
    pub(in crate::answers) labels: Labels,
    /// The number that messages give the first row and column.
    base: u64,
    /// Where the hole should be. It only words a fault.
    wanted_hole: Option<Cell>,
    pub(super) is_brief: bool,
    recent: RecentRows,
    finder: Finder,
    mark: TileMark,
    /// The label of each shape, as text.
    shapes: Vec<String>,
    /// The only colours that tiles may have, if those are given.
    colours: Option<Vec<u64>>,
    /// Room for the IDs of the tiles between two rows.
    ids: Vec<u64>,
    seen: Seen,
    waiting: VecDeque<Oddity>,
    /// The first label to stand alone.
    hole: Option<Hole>,
    /// A label with one cell too many. If nothing else is odd, that cell was to be the hole.
    surplus: Option<(u64, Box<Fault>)>,
}

impl GridCheck {
    pub(in crate::answers) fn new(
        form: Form,
        reading: &Reading,
        wanted_hole: Option<Cell>,
    ) -> Checked<Self> {
        let Form { cols, mut labels, is_transposed, .. } = form;
        if cols > MAX_SIDE as u64 {
            return Err(too_large(&format!("a row has {cols} cells")).into());
        }
        let cols = cols as usize;
        let mut letters = Vec::new();
        for letter in reading.letters() {
            letters.push(labels.code(input::normalize(letter.as_bytes()).trim())?);
        }
        let shapes = letters.iter().map(|&code| labels.text(code)).collect();
        if is_transposed && letters.len() > 2 {
            // The two shapes that a transposition turns into one another.
            letters.swap(1, 2);
        }
        let finder = match (reading.mark, letters.first_chunk()) {
            (TileMark::Shape, Some(&labels)) => Finder::Shapes(Shapes::new(cols, labels)),
            (TileMark::Colour, _) => Finder::Colours(Boxes::new(cols, Level::new())),
            _ => Finder::Ids(Boxes::new(cols, Level::new())),
        };
        let has_given_colours = reading.mark == TileMark::Colour && reading.alphabet.is_some();
        let colours = has_given_colours.then_some(letters);
        Ok(Self {
            labels,
            base: reading.base,
            wanted_hole,
            is_brief: false,
            recent: RecentRows::new(cols, is_transposed),
            finder,
            mark: reading.mark,
            shapes,
            colours,
            ids: vec![0; padded_len(cols)],
            seen: Seen::default(),
            waiting: VecDeque::new(),
            hole: None,
            surplus: None,
        })
    }

    pub(in crate::answers) fn push(&mut self, labels: &[u64]) -> Checked {
        let row = self.recent.rows().end;
        self.recent.push(labels);
        let above = row.checked_sub(1).map(|above| self.recent.row(above));
        let below = self.recent.row(row);
        let mut oddities = Vec::new();
        match (&mut self.finder, above.map(|above| [above, below])) {
            (Finder::Ids(boxes) | Finder::Colours(boxes), None) => boxes.start(below),
            (Finder::Shapes(_), None) => {}
            (Finder::Ids(boxes), Some(rows)) => {
                let count = boxes.advance_ids(row - 1, rows, &mut self.ids, &mut oddities);
                let (mut ids, mut cells) = (&self.ids[..count], boxes.tile_cells(row - 1));
                while let Some(place) = self.seen.insert_until_a_repeat(ids) {
                    oddities.extend(cells.nth(place).map(|cell| Oddity { cell, is_repeat: true }));
                    ids = &ids[place + 1..];
                }
            }
            (Finder::Colours(boxes), Some(rows)) => {
                boxes.advance_colours(row - 1, rows, &mut oddities)
            }
            (Finder::Shapes(shapes), Some(rows)) => shapes.advance(row - 1, rows, &mut oddities),
        }
        oddities.sort_unstable();
        self.waiting.extend(oddities);
        self.seen.check_memory()?;
        self.check_colours(row, labels)?;
        self.examine_above(row.saturating_sub(self.recent.context))
    }

    /// A tiling has at most one oddity, which is its hole.
    pub(super) fn has_several_oddities(&self) -> bool {
        self.waiting.len() + usize::from(self.hole.is_some()) > 1
    }

    /// Every tile has a cell like the one above it, and a hole has none.
    fn check_colours(&self, row: u64, labels: &[u64]) -> Checked {
        let (Some(colours), Some(above)) = (&self.colours, row.checked_sub(1)) else {
            return Ok(());
        };
        let mut pairs = labels.iter().zip(self.recent.row(above));
        let Some(col) = pairs.position(|(label, above)| label == above && !colours.contains(label))
        else {
            return Ok(());
        };
        let cell = self.recent.true_place(Cell::new(above, col as u64));
        let text = self.labels.text(labels[col]);
        let detail = format!(
            "{} at {} is not in the alphabet",
            quoting::quote(&text),
            list(&[cell], self.base)
        );
        Err(Fault::new(FaultKind::UnknownLabel, detail).about(Some(text), &[cell]).into())
    }

    /// There must have been a row.
    pub(in crate::answers) fn finish(&mut self) -> Checked<Tiling> {
        let last = self.recent.rows().end - 1;
        self.recent.is_ended = true;
        self.waiting.extend(match &self.finder {
            Finder::Ids(boxes) => boxes.last_row(last, false),
            Finder::Colours(boxes) => boxes.last_row(last, true),
            Finder::Shapes(shapes) => shapes.last_row(last),
        });
        self.examine_above(u64::MAX)?;
        if let Some((_, mut fault)) = self.surplus.take() {
            fault.kind = FaultKind::NoHole;
            fault.detail.insert_str(0, "no label stands alone, and ");
            return Err(fault.into());
        }
        let sides = self.recent.true_place(Cell::new(last + 1, self.recent.cols as u64));
        let size = Size::new(sides.row, sides.col)?;
        let Some(Hole { label, cell, excerpt }) = self.hole.take() else {
            let corner = Cell::new(self.recent.rows().start, 0);
            let excerpt = (!self.is_brief).then(|| self.excerpt(corner, None));
            return Ok(Tiling { size, hole: None, hole_label: None, excerpt });
        };
        Ok(Tiling { size, hole: Some(cell), hole_label: Some(self.labels.text(label)), excerpt })
    }

    /// Ends the check with a fault of the input's form, unless the rows before it had one.
    pub(super) fn interrupt(&mut self, fault: Box<Fault>) -> Stop {
        let earlier = self.examine_above(u64::MAX).err();
        earlier.unwrap_or_else(|| self.surplus.take().map_or(fault, |(_, fault)| fault).into())
    }

    fn examine_above(&mut self, row: u64) -> Checked {
        while let Some(oddity) =
            self.waiting.front().copied().filter(|oddity| oddity.cell.row < row)
        {
            self.waiting.pop_front();
            match &self.finder {
                Finder::Colours(_) => self.examine_colour(oddity.cell)?,
                Finder::Ids(_) => self.examine_id(oddity)?,
                Finder::Shapes(shapes) => self.examine_shape(oddity.cell, shapes.labels)?,
            }
        }
        Ok(())
    }

    fn excerpt(&self, focus: Cell, hole: Option<Cell>) -> Excerpt {
        // Until the grid is known to be sound, a lone label elsewhere is not shown as the hole.
        let found = self.hole.as_ref().map(|hole| hole.cell);
        let hole =
            hole.or(found.filter(|&found| self.wanted_hole.is_none_or(|wanted| wanted == found)));
        let (mark, shapes, base) = (self.mark, self.shapes.clone(), self.base);
        Excerpt { hole, mark, shapes, base, ..self.recent.excerpt(focus, &self.labels) }
    }

    fn rejection(&self, fault: Box<Fault>, focus: Cell) -> Stop {
        fault.showing(Some(self.excerpt(focus, None))).into()
    }

    fn examine_id(&mut self, Oddity { cell, is_repeat }: Oddity) -> Checked {
        let label = self.recent.label(cell);
        if let Some((_, fault)) = self.surplus.take_if(|(surplus, _)| *surplus != label) {
            return Err(fault.into());
        }
        if let Some((_, fault)) = &self.surplus {
            let is_known = fault.cells().contains(&self.recent.true_place(cell));
            return if is_known { Ok(()) } else { Err(fault.clone().into()) };
        }
        let spread = self.spread_of(label, cell, is_repeat);
        if spread.cell_count() == 1 {
            self.seen.insert(label);
            return self.take_for_the_hole(cell);
        }
        let fault = spread
            .fault(self.labels.text(label), self.base, self.wanted_hole)
            .showing(Some(self.excerpt(cell, None)));
        let has_other_hole = self.hole.as_ref().is_some_and(|hole| hole.label != label);
        if spread.cell_count() != 4 || fault.kind != FaultKind::TooManyCells || has_other_hole {
            return Err(fault.into());
        }
        self.surplus = Some((label, fault));
        Ok(())
    }

    fn examine_colour(&mut self, cell: Cell) -> Checked {
        let patch = self.recent.patch_around(cell);
        if patch.len() == 1 {
            return self.take_for_the_hole(cell);
        }
        let fault =
            diagnosis::patch_fault(self.labels.text(self.recent.label(cell)), &patch, self.base);
        Err(self.rejection(fault, cell))
    }

    fn examine_shape(&mut self, cell: Cell, shapes: [u64; 4]) -> Checked {
        let label = self.recent.label(cell);
        if !shapes.contains(&label) {
            return self.take_for_the_hole(cell);
        }
        let text = self.labels.text(label);
        let place = [self.recent.true_place(cell)];
        let detail = format!(
            "{} is {}, but no tile of that shape covers it",
            list(&place, self.base),
            diagnosis::shown(&text)
        );
        let fault = Fault::new(FaultKind::WrongShape, detail).about(Some(text), &place);
        Err(self.rejection(fault, cell))
    }

    fn take_for_the_hole(&mut self, cell: Cell) -> Checked {
        let label = self.recent.label(cell);
        let place = self.recent.true_place(cell);
        let Some(first) = &self.hole else {
            let excerpt = (!self.is_brief).then(|| self.excerpt(cell, Some(place)));
            self.hole = Some(Hole { label, cell: place, excerpt });
            return Ok(());
        };
        let mut alone = [(first.label, first.cell), (label, place)];
        let has_colours = self.mark == TileMark::Colour;
        // Beside a mark such as `#`, 0 may be a colour like any other.
        let is_0_a_colour =
            has_colours && self.recent.has(|label| self.labels.is_usual_mark(label));
        let looks_marked = |&(label, _): &(u64, Cell)| {
            self.labels.looks_like_a_hole(label) && !(label == 0 && is_0_a_colour)
        };
        let claim = |one: &(u64, Cell)| (Some(one.1) == self.wanted_hole, looks_marked(one));
        alone.sort_by_key(claim);
        let [(odd, odd_cell), (_, hole)] = alone;
        let cells = alone.map(|(_, cell)| cell);
        let text = self.labels.text(odd);
        let [one, other] = alone.map(|(label, _)| diagnosis::shown(&self.labels.text(label)));
        let is_hole_known = claim(&alone[0]) != claim(&alone[1]);
        let (kind, detail) = if is_hole_known && !looks_marked(&alone[0]) {
            (
                FaultKind::TooFewCells,
                format!("label {one} covers only {}", list(&[odd_cell], self.base)),
            )
        } else if has_colours && !alone.iter().any(looks_marked) {
            // A colour that stands alone is what is left of a tile, and the hole is yet to come.
            let cells = list(&cells, self.base);
            (
                FaultKind::TooFewCells,
                format!("{one} and {other} each cover only one cell, at {cells}"),
            )
        } else {
            (
                FaultKind::SeveralHoles,
                format!("{one} and {other} both stand alone, at {}", list(&cells, self.base)),
            )
        };
        let at_fault = if is_hole_known { &cells[..1] } else { &cells };
        let fault = Fault::new(kind, detail).about(Some(text), at_fault);
        let is_kept = self.recent.rows().contains(&self.recent.true_place(odd_cell).row);
        let focus = if is_kept { self.recent.true_place(odd_cell) } else { cell };
        Err(fault.showing(Some(self.excerpt(focus, Some(hole)))).into())
    }

    /// All that is known of where the ID `label` is.
    fn spread_of(&self, label: u64, cell: Cell, is_repeat: bool) -> Spread {
        let mut cells = self.recent.cells_labelled(label, cell);
        let hole = self.hole.as_ref().filter(|hole| hole.label == label);
        let hole = hole.map(|hole| self.recent.true_place(hole.cell));
        cells.extend(hole.filter(|hole| !cells.contains(hole)));
        let is_mark = cells.len() > 1
            && match label {
                0 => !self.recent.has(|other| self.labels.is_usual_mark(other)),
                _ => self.labels.is_usual_mark(label),
            };
        let is_mark = is_mark && (hole.is_some() || self.hole.is_none());
        let least_tiles = match hole {
            Some(_) => 0,
            None => usize::from(self.seen.contains(label)) + usize::from(is_repeat),
        };
        Spread::new(
            cells.into_iter().map(|cell| self.recent.true_place(cell)).collect(),
            least_tiles,
            is_mark,
        )
    }
}
