//! Choosing holes for a size of board. Any one of them is found without the others.

use super::random::Shuffle;
use crate::answers::judge::Dialect;
use crate::engine::board::{Area, Cell, Problem, Size};
use crate::support::error::{Error, Result};
use crate::support::setting::Setting;

/// Which holes each size of a batch gets. Those that have no tiling are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holes {
    has_edges: bool,
    others: Others,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Others {
    None,
    One(Cell),
    All,
    Random { count: u64, seed: u64 },
}

impl Holes {
    /// One board with no hole.
    pub fn none() -> Self {
        Self { has_edges: false, others: Others::None }
    }

    /// One board with this hole, which every size must have a tiling for.
    pub fn one(hole: Cell) -> Self {
        Self { has_edges: false, others: Others::One(hole) }
    }

    /// Every hole, in row-major order.
    pub fn all() -> Self {
        Self { has_edges: false, others: Others::All }
    }

    /// `count` distinct holes. A seed gives the same ones everywhere and in every release, and a
    /// larger count only adds to them.
    pub fn random(count: u64, seed: u64) -> Self {
        Self { has_edges: false, others: Others::Random { count, seed } }
    }

    /// The corners, the central cells, and the middle cell or two of each side.
    pub fn edges() -> Self {
        Self::none().after_edges()
    }

    /// [`Holes::edges`] and then these, with no hole twice.
    #[must_use]
    pub fn after_edges(self) -> Self {
        Self { has_edges: true, ..self }
    }

    /// Whether a board of this size has any job with these holes: one with a tiling, or one that
    /// `dialect` has an answer for.
    pub fn suit(self, size: Size, dialect: Option<&Dialect>) -> bool {
        let hole = match self.others {
            Others::One(hole) => Some(hole),
            Others::None if !self.has_edges => None,
            // If any hole has a tiling, the corner has.
            _ => Some(Cell::default()),
        };
        let Ok(problem) = Problem::new(size, hole) else { return false };
        dialect.is_none_or(|dialect| dialect.check_can_state(problem).is_ok())
            && (problem.has_tiling() || dialect.is_some_and(Dialect::may_say_no))
    }

    /// The manifest's words for these holes on `sizes`.
    pub(super) fn describe(self, sizes: &str) -> String {
        let edges = if self.has_edges { "edge-holes " } else { "" };
        match self.others {
            Others::None if self.has_edges => format!("{edges}{sizes}"),
            Others::None => format!("no-hole {sizes}"),
            Others::One(hole) => format!("{edges}hole {sizes} at={hole}"),
            Others::All => format!("{edges}all-holes {sizes}"),
            Others::Random { count, seed } => {
                format!("{edges}random {sizes} count={count} seed={seed}")
            }
        }
    }

    /// The flags that ask for these holes, if any can.
    pub(super) fn settings(self) -> Option<Vec<Setting>> {
        let mut settings = Vec::from_iter(self.has_edges.then(|| Setting::on("edge-holes")));
        match (self.others, self.has_edges) {
            (Others::None, true) => {}
            (Others::None, false) => settings.push(Setting::on("no-hole")),
            (Others::One(hole), false) => settings.push(Setting::text("hole", hole)),
            (Others::All, false) => settings.push(Setting::on("all-holes")),
            (Others::Random { count, seed }, _) => {
                settings.push(Setting::number("random", count));
                settings.extend((seed != 0).then(|| Setting::number("seed", seed)));
            }
            (Others::One(_) | Others::All, true) => return None,
        }
        Some(settings)
    }

    /// The reverse of [`Holes::describe`]: the holes, and the list of sizes.
    pub(super) fn parse(words: &str) -> Option<(Self, &str)> {
        let after_edges = words.strip_prefix("edge-holes ");
        let words: Vec<_> = after_edges.unwrap_or(words).split([' ', '=']).collect();
        let (others, sizes) = match words[..] {
            ["k", sizes] | ["no-hole", "k", sizes] => (Others::None, sizes),
            ["hole", "k", sizes, "at", hole] => (Others::One(hole.parse().ok()?), sizes),
            ["all-holes", "k", sizes] => (Others::All, sizes),
            ["random", "k", sizes, "count", count, "seed", seed] => {
                (Others::Random { count: count.parse().ok()?, seed: seed.parse().ok()? }, sizes)
            }
            _ => return None,
        };
        Some((Self { has_edges: after_edges.is_some(), others }, sizes))
    }

    /// A size that stands alone must have all the holes that are asked of it.
    pub(super) fn on(self, size: Size, is_alone: bool) -> Result<Chosen> {
        let tileable = Tileable::of(size);
        let available = tileable.count();
        let mut edges = if self.has_edges { edge_holes(size) } else { Vec::new() };
        if let Others::One(hole) = self.others {
            Problem::new(size, Some(hole))?.check_tiling()?;
            if !edges.contains(&hole) {
                edges.push(hole);
            }
        } else if available == 0 && self != Self::none() {
            Problem::unchecked(size, Some(Cell::default())).check_tiling()?;
        }
        let (count, shuffle) = match self.others {
            Others::None | Others::One(_) => (edges.len().max(1) as u128, None),
            Others::All => (available, None),
            Others::Random { count, seed } => {
                if count == 0 || is_alone && !self.has_edges && available < count.into() {
                    return Err(cannot_draw(count, size, available));
                }
                let with_edges = u128::from(count) + edges.len() as u128;
                (available.min(with_edges), Some(Shuffle::new(available, seed)))
            }
        };
        let place_of = |&hole| {
            let index = tileable.index_of(hole);
            shuffle.map_or(index, |shuffle| shuffle.backward(index))
        };
        let mut skipped: Vec<_> = edges.iter().map(place_of).collect();
        skipped.sort_unstable();
        Ok(Chosen { tileable, count, has_holes: self != Self::none(), edges, shuffle, skipped })
    }
}

fn cannot_draw(count: u64, size: Size, available: u128) -> Error {
    let message =
        format!("cannot draw {count} distinct holes on a {size} board: ask for 1 to {available}");
    if count == 0 {
        return Error::setting(message);
    }
    let holes = available as u64;
    let variants = Setting::text("variant", format_args!("1-{}", count.div_ceil(holes)));
    Error::setting(message + ", and for more boards make each in several variants")
        .suggesting([Setting::number("random", holes), variants])
}

fn edge_holes(size: Size) -> Vec<Cell> {
    let ends = |side: u64| [0, side - 1];
    let middles = |side: u64| [(side - 1) / 2, side / 2];
    let (rows, cols) = (size.rows(), size.cols());
    let mut holes = Vec::new();
    for (rows, cols) in [
        (ends(rows), ends(cols)),
        (middles(rows), middles(cols)),
        (ends(rows), middles(cols)),
        (middles(rows), ends(cols)),
    ] {
        for hole in rows.into_iter().flat_map(|row| cols.map(|col| Cell::new(row, col))) {
            if !holes.contains(&hole) && Problem::unchecked(size, Some(hole)).has_tiling() {
                holes.push(hole);
            }
        }
    }
    holes
}

/// The holes of one size.
#[derive(Clone, Debug)]
pub(super) struct Chosen {
    tileable: Tileable,
    pub(super) count: u128,
    has_holes: bool,
    /// The holes that come first.
    edges: Vec<Cell>,
    shuffle: Option<Shuffle>,
    /// The places in the order of all holes that `edges` have, and which are therefore left out.
    skipped: Vec<u64>,
}

impl Chosen {
    pub(super) fn get(&self, index: u64) -> Problem {
        let after_the_edges = || {
            let place = skipping(index - self.edges.len() as u64, &self.skipped);
            self.tileable.nth(self.shuffle.map_or(place, |shuffle| shuffle.forward(place)))
        };
        let hole = || self.edges.get(index as usize).copied().unwrap_or_else(after_the_edges);
        Problem::unchecked(self.tileable.size, self.has_holes.then(hole))
    }
}

/// The `index`th number that is not among `skipped`, which is sorted.
fn skipping(index: u64, skipped: &[u64]) -> u64 {
    skipped.iter().fold(index, |number, &gap| number + u64::from(gap <= number))
}

/// The holes of a size that have a tiling, numbered in row-major order.
#[derive(Clone, Debug)]
struct Tileable {
    size: Size,
    /// The rows and columns that have any. A board 2 wide has none in every third.
    rows: u64,
    cols: u64,
    /// The few cells among those that have none, all on boards 5 wide.
    gaps: Vec<u64>,
}

impl Tileable {
    fn of(size: Size) -> Self {
        let has_tiling = |hole| Problem::unchecked(size, Some(hole)).has_tiling();
        let lines = |length: u64, width: u64| match width {
            _ if !has_tiling(Cell::default()) => 0,
            2 => length - length / 3,
            _ => length,
        };
        let (rows, cols) = (lines(size.rows(), size.cols()), lines(size.cols(), size.rows()));
        let mut gaps = Vec::new();
        if rows > 0 && size.rows().min(size.cols()) == 5 {
            let ends = [Cell::default(), Cell::new(rows - 5, cols - 5)];
            let cells = ends.into_iter().flat_map(|end| Area::square(end, 5).cells());
            gaps.extend(
                cells.filter(|&cell| !has_tiling(cell)).map(|cell| cell.row * cols + cell.col),
            );
            gaps.sort_unstable();
            gaps.dedup();
        }
        Self { size, rows, cols, gaps }
    }

    fn count(&self) -> u128 {
        u128::from(self.rows) * u128::from(self.cols) - self.gaps.len() as u128
    }

    fn nth(&self, index: u64) -> Cell {
        let index = skipping(index, &self.gaps);
        let spread = |at: u64, width: u64| if width == 2 { at + at / 2 } else { at };
        Cell::new(
            spread(index / self.cols, self.size.cols()),
            spread(index % self.cols, self.size.rows()),
        )
    }

    fn index_of(&self, hole: Cell) -> u64 {
        let packed = |at: u64, width: u64| if width == 2 { at - at / 3 } else { at };
        let index =
            packed(hole.row, self.size.cols()) * self.cols + packed(hole.col, self.size.rows());
        index - self.gaps.partition_point(|&gap| gap < index) as u64
    }
}
