//! The tilings of blocks, each searched for once and then remembered.

use std::borrow::Cow;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::search::{Block, Laid, MAX_SIDE, Search};

/// The side of every block but the fat ones.
pub(crate) const UNIT: u64 = 6;
/// Searches are kept until they hold this many states, which is about 12 MiB.
const MAX_KEPT_STATES: usize = 400_000;

type BySize<T> = [OnceLock<T>; (MAX_SIDE * MAX_SIDE) as usize];
type Tilings = Box<[OnceLock<Vec<Laid>>]>;

impl Block {
    /// The tiling that comes after `rank` others. The first takes no counting.
    pub(crate) fn tiles(self, rank: u64) -> Cow<'static, [Laid]> {
        if rank == 0 {
            static FIRST_BY_HOLE: BySize<Tilings> = [const { OnceLock::new() }; _];
            let by_hole = self.slots(&FIRST_BY_HOLE, || 1 + self.rows * self.cols);
            let slot = self.hole.map_or(0, |hole| 1 + hole.row * self.cols + hole.col);
            return by_hole[slot as usize].get_or_init(|| Search::new(self).tiling(0)).into();
        }
        let find = || self.with_counted_search(|search| search.tiling(rank));
        match self.all_tilings() {
            Some(all) => all[rank as usize].get_or_init(find).into(),
            None => find().into(),
        }
    }

    /// The number of tilings.
    pub(crate) fn count(self) -> u64 {
        let counted = || self.with_counted_search(Search::count);
        self.all_tilings().map_or_else(counted, |all| all.len() as u64)
    }

    /// A place for each tiling of a block that a board has many of. It has at most 39,088.
    fn all_tilings(self) -> Option<&'static Tilings> {
        static BY_RANK: BySize<Tilings> = [const { OnceLock::new() }; _];
        let is_repeated = self.rows == UNIT || self.cols == UNIT;
        is_repeated.then(|| self.slots(&BY_RANK, || self.with_counted_search(Search::count)))
    }

    fn slots(self, table: &BySize<Tilings>, count: impl FnOnce() -> u64) -> &Tilings {
        let size = (self.rows - 1) * MAX_SIDE + self.cols - 1;
        table[size as usize].get_or_init(|| (0..count()).map(|_| OnceLock::new()).collect())
    }

    fn with_counted_search<T>(self, ask: impl FnOnce(&mut Search) -> T) -> T {
        static KEPT: LazyLock<Mutex<HashMap<Block, Search>>> = LazyLock::new(Mutex::default);
        let lock = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(search) = lock().get_mut(&self) {
            return ask(search);
        }
        // Counting takes milliseconds, for which other threads need not wait.
        let mut search = Search::new(self);
        search.count();
        let mut kept = lock();
        if kept.values().map(Search::state_count).sum::<usize>() > MAX_KEPT_STATES {
            kept.clear();
        }
        ask(kept.entry(self).or_insert(search))
    }
}
