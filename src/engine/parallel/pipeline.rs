//! Pieces that are prepared on any thread and consumed in order, in bounded memory.
//!
//! The threads are rayon's, but the order is kept here: its `par_bridge` has none. Each thread owns
//! a few pieces, which bounds memory and keeps them in that core's cache. No thread waits for its
//! turn, only for a piece to come back, and the caller prepares too whenever the next piece is not
//! ready.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::pool;

const PIECES_PER_THREAD: usize = 3;

/// `fetch` puts the next work into a piece, on one thread at a time, and returns false when there
/// is none. Each thread gets its own function to prepare pieces from `new_preparer`. `consume` runs
/// on the calling thread, and its first error ends the work.
pub(crate) fn in_order<Piece: Default + Send, Prepare: FnMut(&mut Piece), E>(
    threads: usize,
    mut fetch: impl FnMut(&mut Piece) -> bool + Send,
    new_preparer: impl Fn() -> Prepare + Sync,
    mut consume: impl FnMut(&mut Piece) -> Result<(), E>,
) -> Result<(), E> {
    if threads == 1 {
        let (mut piece, mut prepare) = (Piece::default(), new_preparer());
        while fetch(&mut piece) {
            prepare(&mut piece);
            consume(&mut piece)?;
        }
        return Ok(());
    }
    let source = &Source(Mutex::new((&mut fetch, 0)));
    let (finish, finished) = channel();
    let channels = (1..threads).map(|_| channel());
    let (give_back, returned): (_, Vec<_>) =
        channels.map(|(to, from)| (to, Mutex::new(from))).unzip();
    let help_as = |helper: usize| {
        let help =
            || help(helper, source, new_preparer(), &*returned[helper].lock().ok()?, &finish);
        // The caller would otherwise wait for ever for the piece in hand.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(help)) {
            finish.send(Err(panic)).ok();
        }
    };
    pool::beside(threads - 1, help_as, || {
        lead(source, new_preparer(), consume, &finished, give_back)
    })
}

type Fetch<'a, Piece> = &'a mut (dyn FnMut(&mut Piece) -> bool + Send);

/// The function that fetches, and the number of the next piece.
struct Source<'a, Piece>(Mutex<(Fetch<'a, Piece>, u64)>);

struct Prepared<Piece> {
    /// Its place in the order.
    number: u64,
    /// `None` past the last piece.
    piece: Option<Piece>,
    /// The helper that it goes back to, unless it is the caller's.
    helper: Option<usize>,
}

impl<Piece> Source<'_, Piece> {
    /// Fetches into `piece` and prepares it. `None` if another thread panicked while it fetched.
    fn next(&self, mut piece: Piece, prepare: impl FnOnce(&mut Piece)) -> Option<Prepared<Piece>> {
        let mut guard = self.0.lock().ok()?;
        let (fetch, next) = &mut *guard;
        let number = *next;
        *next += 1;
        let is_fetched = fetch(&mut piece);
        drop(guard);
        if is_fetched {
            prepare(&mut piece);
        }
        Some(Prepared { number, piece: is_fetched.then_some(piece), helper: None })
    }
}

/// Prepares pieces until the caller stops giving them back.
fn help<Piece: Default>(
    helper: usize,
    source: &Source<'_, Piece>,
    mut prepare: impl FnMut(&mut Piece),
    returned: &Receiver<Piece>,
    finish: &Sender<thread::Result<Prepared<Piece>>>,
) -> Option<()> {
    let mut free: Vec<_> = (0..PIECES_PER_THREAD).map(|_| Piece::default()).collect();
    loop {
        // The piece that came back last is the likeliest to be in the cache.
        free.extend(returned.try_iter());
        let piece = free.pop().or_else(|| returned.recv().ok())?;
        let prepared = source.next(piece, &mut prepare)?;
        finish.send(Ok(Prepared { helper: Some(helper), ..prepared })).ok()?;
    }
}

/// Consumes the pieces in order. Dropping `give_back` on the way out is what stops the helpers.
fn lead<Piece: Default, E>(
    source: &Source<'_, Piece>,
    mut prepare: impl FnMut(&mut Piece),
    mut consume: impl FnMut(&mut Piece) -> Result<(), E>,
    finished: &Receiver<thread::Result<Prepared<Piece>>>,
    give_back: Vec<Sender<Piece>>,
) -> Result<(), E> {
    let mut free: Vec<_> = (0..PIECES_PER_THREAD).map(|_| Piece::default()).collect();
    let mut waiting = Vec::<Prepared<Piece>>::new();
    let mut next = 0;
    loop {
        let Some(place) = waiting.iter().position(|piece| piece.number == next) else {
            // Take a helper's piece if one is ready. If not, prepare one here, or else wait.
            let prepare_one = || source.next(free.pop()?, &mut prepare).map(Ok);
            let ready = finished.try_recv().ok().or_else(prepare_one);
            let outcome =
                ready.unwrap_or_else(|| finished.recv().expect("the caller holds a sender"));
            waiting.push(outcome.unwrap_or_else(|panic| resume_unwind(panic)));
            continue;
        };
        let Prepared { piece, helper, .. } = waiting.swap_remove(place);
        let Some(mut piece) = piece else { return Ok(()) };
        consume(&mut piece)?;
        next += 1;
        match helper {
            Some(helper) => give_back[helper].send(piece).unwrap_or(()),
            None => free.push(piece),
        }
    }
}
