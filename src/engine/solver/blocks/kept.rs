//! What is known of each size of block, kept for as long as the process runs.
//!
//! Nothing here takes a lock or waits: two threads that want the same thing may both work it out.
//! A child that is forked while another thread is at work here therefore cannot hang.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use once_cell::race::OnceBox;

use super::block::{Block, Laid, MAX_SIDE};
use super::colouring::Colouring;
use super::counting::States;
use super::search;
use crate::engine::board::TileMark;

/// The most tilings of a block with a side of 6, of which a board may have millions.
const MAX_LISTED_TILINGS: u64 = 39_088;
/// Room for the counts of every hole of any one size. Past it, a hole is counted at each use.
const MAX_COUNT_BYTES: usize = 24 << 20;

struct Kept {
    /// These two have an entry for each place of the hole, or only one if the size has no hole.
    first_tilings: Vec<OnceBox<Vec<Laid>>>,
    ways: Vec<OnceBox<Vec<u64>>>,
    states: OnceBox<States>,
    tiles: Listing<Laid>,
    /// These two have a list for each [`TileMark`].
    cells: [Listing<u8>; 3],
    rows: [Listing<u8>; 3],
}

impl Kept {
    fn of(block: Block) -> &'static Self {
        static BY_SIZE: [OnceBox<Kept>; (MAX_SIDE * MAX_SIDE) as usize] =
            [const { OnceBox::new() }; _];
        let size = (block.rows - 1) * MAX_SIDE + block.cols - 1;
        BY_SIZE[size as usize].get_or_init(|| {
            let holes = if block.hole.is_some() { block.cell_count() } else { 1 };
            Box::new(Self {
                first_tilings: (0..holes).map(|_| OnceBox::new()).collect(),
                ways: (0..holes).map(|_| OnceBox::new()).collect(),
                states: OnceBox::new(),
                tiles: Listing::new(),
                cells: [const { Listing::new() }; _],
                rows: [const { Listing::new() }; _],
            })
        })
    }
}

/// Every tiling of a block, in the order of their ranks.
///
/// The list is made once an eighth as many tilings were wanted as there are. So a few blocks never
/// pay for it, and many pay little more than if it had been made at once.
struct Listing<T> {
    all: OnceBox<Vec<T>>,
    wanted: AtomicU64,
}

impl<T> Listing<T> {
    const fn new() -> Self {
        Self { all: OnceBox::new(), wanted: AtomicU64::new(0) }
    }

    /// The list, if it is worth having now that `more` of `count` tilings are wanted.
    fn get(&self, more: u64, count: u64, make: impl FnOnce() -> Vec<T>) -> Option<&[T]> {
        if self.all.get().is_none() {
            let before = self.wanted.fetch_add(more, Relaxed);
            // Only one thread makes it, while the others go on without.
            if (before..before + more).contains(&(count / 8)) {
                self.all.set(Box::new(make())).ok();
            }
        }
        self.all.get().map(Vec::as_slice)
    }
}

impl Block {
    /// The default tiling, with its colours.
    pub(super) fn first_tiling(self) -> &'static [Laid] {
        Kept::of(self).first_tilings[self.hole_index().unwrap_or(0)].get_or_init(|| {
            let mut tiles = search::first_tiling(self);
            Colouring::new(self).colour(&mut tiles, 0);
            Box::new(tiles)
        })
    }
}

/// The tilings of one block, by their ranks.
pub(super) struct Tilings {
    block: Block,
    kept: &'static Kept,
    states: &'static States,
    ways: Cow<'static, [u64]>,
}

impl Tilings {
    pub(super) fn of(block: Block) -> Self {
        static COUNT_BYTES: AtomicUsize = AtomicUsize::new(0);
        let kept = Kept::of(block);
        let states = kept.states.get_or_init(|| Box::new(States::new(block)));
        let slot = &kept.ways[block.hole_index().unwrap_or(0)];
        let ways = if slot.get().is_none()
            && block.hole.is_some()
            && COUNT_BYTES.load(Relaxed) > MAX_COUNT_BYTES
        {
            Cow::Owned(states.count(block))
        } else {
            Cow::Borrowed(
                &slot.get_or_init(|| {
                    let ways = states.count(block);
                    COUNT_BYTES.fetch_add(size_of_val(&ways[..]), Relaxed);
                    Box::new(ways)
                })[..],
            )
        };
        Self { block, kept, states, ways }
    }

    pub(super) fn count(&self) -> u64 {
        self.ways[0]
    }

    /// The tiles of that tiling in order of first appearance, with their colours.
    pub(super) fn tiles(&self, rank: u64) -> Cow<'static, [Laid]> {
        let list = || {
            let mut all = Vec::new();
            self.for_each(true, |tiles, _| all.extend_from_slice(tiles));
            all
        };
        let len = self.block.tile_count();
        match self.listed(&self.kept.tiles, 1, list) {
            Some(all) => all[rank as usize * len..][..len].into(),
            None => self.find(rank, true).into(),
        }
    }

    /// Adds the cells of that tiling to `cells`, as [`Block::paint`] does.
    pub(super) fn paint(&self, rank: u64, mark: TileMark, cells: &mut Vec<u8>) {
        let start = cells.len();
        cells.resize(start + self.block.cell_count(), 0);
        self.block.paint(&self.find(rank, mark == TileMark::Colour), 0, mark, &mut cells[start..]);
    }

    /// The cells of every tiling, end to end.
    pub(super) fn paint_all(&self, mark: TileMark) -> Vec<u8> {
        let mut all = Vec::with_capacity(self.count() as usize * self.block.cell_count());
        let mut cells = vec![0; self.block.cell_count()];
        self.for_each(mark == TileMark::Colour, |tiles, unchanged| {
            self.block.paint(tiles, unchanged, mark, &mut cells);
            all.extend_from_slice(&cells);
        });
        all
    }

    /// [`Tilings::paint_all`], if that is worth keeping now that `more` blocks are to be painted.
    pub(super) fn kept_cells(&self, mark: TileMark, more: u64) -> Option<&'static [u8]> {
        self.listed(&self.kept.cells[mark as usize], more, || self.paint_all(mark))
    }

    /// As [`Tilings::kept_cells`], but only that row of each tiling. These fit the cache where whole
    /// tilings would not.
    pub(super) fn kept_row(&self, mark: TileMark, row: u64, more: u64) -> Option<&'static [u8]> {
        let width = self.block.cols as usize;
        let by_rows = || {
            let all = self.paint_all(mark);
            let mut rows = Vec::with_capacity(all.len());
            for row in 0..self.block.rows as usize {
                for tiling in all.chunks(self.block.cell_count()) {
                    rows.extend_from_slice(&tiling[row * width..][..width]);
                }
            }
            // So that the last row can be loaded as a whole vector too.
            rows.extend([0; 8]);
            rows
        };
        let rows = self.listed(&self.kept.rows[mark as usize], more, by_rows)?;
        Some(&rows[(row * self.count()) as usize * width..])
    }

    fn listed<T>(
        &self,
        listing: &'static Listing<T>,
        more: u64,
        make: impl FnOnce() -> Vec<T>,
    ) -> Option<&'static [T]> {
        if self.block.hole.is_some() || self.count() > MAX_LISTED_TILINGS {
            return None;
        }
        listing.get(more, self.count(), make)
    }

    /// Calls `take` with each tiling of a block that has no hole, and with how many of its first
    /// tiles are those of the one before. That is nearly all of them.
    fn for_each(&self, has_colours: bool, mut take: impl FnMut(&[Laid], usize)) {
        let mut colouring = Colouring::new(self.block);
        self.states.for_each_tiling(self.block, &self.ways, |tiles, mut unchanged| {
            if has_colours {
                unchanged = colouring.colour(tiles, unchanged);
            }
            take(tiles, unchanged);
        });
    }

    fn find(&self, rank: u64, has_colours: bool) -> Vec<Laid> {
        let mut tiles = self.states.tiling(self.block, &self.ways, rank);
        if has_colours {
            Colouring::new(self.block).colour(&mut tiles, 0);
        }
        tiles
    }
}
