//! Pieces that are prepared on any thread and consumed in order, in bounded memory.
//!
//! The threads are rayon's, but the order is kept here: its `par_bridge` has none. Each thread owns
//! a few pieces, which bounds memory and keeps them in that core's cache. No thread waits for its
//! turn, only for a piece to come back, and the caller prepares too whenever the next piece is not
//! ready.

use std::collections::BTreeMap;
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
    fetch: impl FnMut(&mut Piece) -> bool + Send,
    new_preparer: impl Fn() -> Prepare + Sync,
    consume: impl FnMut(&mut Piece) -> Result<(), E>,
) -> Result<(), E> {
    let source = Fetcher(Mutex::new((fetch, 0)));
    let (finish, finished) = channel();
    let way_back = |_| {
        let (give_back, returned) = channel();
        (give_back, Mutex::new(returned))
    };
    let (give_back, returned): (Vec<_>, Vec<_>) = (1..threads).map(way_back).unzip();
    let help_as = |helper: usize| {
        let help =
            || help(helper, &source, new_preparer(), &*returned[helper].lock().ok()?, &finish);
        // The caller would otherwise wait for ever for the piece in hand.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(help)) {
            finish.send(Err(panic)).ok();
        }
    };
    pool::beside(threads - 1, help_as, || {
        lead(&source, new_preparer(), consume, &finished, give_back)
    })
}

/// `fetch`, and the number of the next piece.
struct Fetcher<Fetch>(Mutex<(Fetch, u64)>);

struct Numbered<Piece> {
    number: u64,
    /// `None` past the end.
    piece: Option<Piece>,
    /// The helper that wants the piece back, if it is not the caller's.
    helper: Option<usize>,
}

impl<Fetch> Fetcher<Fetch> {
    /// `None` if another thread panicked while it fetched.
    fn next<Piece>(
        &self,
        mut piece: Piece,
        helper: Option<usize>,
        prepare: &mut impl FnMut(&mut Piece),
    ) -> Option<Numbered<Piece>>
    where
        Fetch: FnMut(&mut Piece) -> bool,
    {
        let (number, is_fetched) = {
            let (fetch, next) = &mut *self.0.lock().ok()?;
            *next += 1;
            (*next - 1, fetch(&mut piece))
        };
        if is_fetched {
            prepare(&mut piece);
        }
        Some(Numbered { number, piece: is_fetched.then_some(piece), helper })
    }
}

fn new_pieces<Piece: Default>() -> Vec<Piece> {
    (0..PIECES_PER_THREAD).map(|_| Piece::default()).collect()
}

/// Prepares pieces until the caller stops giving them back.
fn help<Piece: Default>(
    helper: usize,
    source: &Fetcher<impl FnMut(&mut Piece) -> bool>,
    mut prepare: impl FnMut(&mut Piece),
    returned: &Receiver<Piece>,
    finish: &Sender<thread::Result<Numbered<Piece>>>,
) -> Option<()> {
    let mut free = new_pieces();
    loop {
        // The piece that came back last is the likeliest to be in the cache.
        free.extend(returned.try_iter());
        let piece = free.pop().or_else(|| returned.recv().ok())?;
        finish.send(Ok(source.next(piece, Some(helper), &mut prepare)?)).ok()?;
    }
}

/// Dropping `give_back` on the way out is what stops the helpers.
fn lead<Piece: Default, E>(
    source: &Fetcher<impl FnMut(&mut Piece) -> bool>,
    mut prepare: impl FnMut(&mut Piece),
    mut consume: impl FnMut(&mut Piece) -> Result<(), E>,
    finished: &Receiver<thread::Result<Numbered<Piece>>>,
    give_back: Vec<Sender<Piece>>,
) -> Result<(), E> {
    let mut free = new_pieces();
    let mut early = BTreeMap::<u64, Numbered<Piece>>::new();
    for next in 0.. {
        let Numbered { piece, helper, .. } = loop {
            if let Some(ready) = early.remove(&next) {
                break ready;
            }
            // Take a helper's piece if one is ready. If not, prepare one here, or else wait.
            let prepare_one = || source.next(free.pop()?, None, &mut prepare).map(Ok);
            let outcome = match finished.try_recv().ok().or_else(prepare_one) {
                Some(outcome) => outcome,
                None => finished.recv().expect("the caller holds a sender"),
            };
            let ready = outcome.unwrap_or_else(|panic| resume_unwind(panic));
            early.insert(ready.number, ready);
        };
        let Some(mut piece) = piece else { break };
        consume(&mut piece)?;
        match helper {
            Some(helper) => drop(give_back[helper].send(piece)),
            None => free.push(piece),
        }
    }
    Ok(())
}
