//! Pieces that are prepared on any thread and consumed in order, in bounded memory.
//!
//! The threads are rayon's, but the order is kept here: its `par_bridge` has none. Each thread owns
//! a few pieces, which bounds memory and keeps them in that core's cache. No thread waits for its
//! turn, only for a piece to come back, and the caller prepares too whenever the next piece is not
//! ready.
//!
//! Threads pass one another only the slots that pieces lie in, so this is compiled just once.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::pool;

/// Thread t owns the slots from `t * PIECES_PER_THREAD` on. The caller is thread 0.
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
    let pieces: Vec<Mutex<Piece>> =
        (0..threads * PIECES_PER_THREAD).map(|_| Mutex::default()).collect();
    let piece = |slot: usize| pieces[slot].lock().unwrap_or_else(PoisonError::into_inner);
    let mut outcome = Ok(());
    run(
        threads,
        &mut |slot| fetch(&mut piece(slot)),
        &|| {
            let mut prepare = new_preparer();
            Box::new(move |slot| prepare(&mut piece(slot)))
        },
        &mut |slot| {
            outcome = consume(&mut piece(slot));
            outcome.is_ok()
        },
    );
    outcome
}

type Fetch<'a> = &'a mut (dyn FnMut(usize) -> bool + Send);
type Prepare<'a> = Box<dyn FnMut(usize) + 'a>;
/// It returns whether to go on.
type Consume<'a> = &'a mut dyn FnMut(usize) -> bool;

fn run<'a>(
    threads: usize,
    fetch: Fetch<'_>,
    new_preparer: &(dyn Fn() -> Prepare<'a> + Sync),
    consume: Consume<'_>,
) {
    let source = Source(Mutex::new((fetch, 0)));
    let (finish, finished) = channel();
    let mut give_back = Vec::new();
    let mut returned = Vec::new();
    for _ in 1..threads {
        let (sender, receiver) = channel();
        give_back.push(sender);
        returned.push(Mutex::new(receiver));
    }
    let help_as = |helper: usize| {
        let help =
            || help(helper + 1, &source, new_preparer(), &*returned[helper].lock().ok()?, &finish);
        // The caller would otherwise wait for ever for the piece in hand.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(help)) {
            finish.send(Err(panic)).ok();
        }
    };
    pool::beside(threads - 1, help_as, || {
        lead(&source, new_preparer(), consume, &finished, give_back)
    });
}

/// The function that fetches, and the number of the next piece.
struct Source<'a>(Mutex<(Fetch<'a>, u64)>);

struct Prepared {
    /// Its place in the order.
    number: u64,
    /// `None` past the last piece.
    slot: Option<usize>,
}

impl Source<'_> {
    /// Fetches into `slot` and prepares it. `None` if another thread panicked while it fetched.
    fn next(&self, slot: usize, prepare: &mut Prepare<'_>) -> Option<Prepared> {
        let mut guard = self.0.lock().ok()?;
        let (fetch, next) = &mut *guard;
        let number = *next;
        *next += 1;
        let is_fetched = fetch(slot);
        drop(guard);
        if is_fetched {
            prepare(slot);
        }
        Some(Prepared { number, slot: is_fetched.then_some(slot) })
    }
}

fn slots_of(thread: usize) -> Vec<usize> {
    (thread * PIECES_PER_THREAD..(thread + 1) * PIECES_PER_THREAD).collect()
}

/// Prepares pieces until the caller stops giving them back.
fn help(
    thread: usize,
    source: &Source<'_>,
    mut prepare: Prepare<'_>,
    returned: &Receiver<usize>,
    finish: &Sender<thread::Result<Prepared>>,
) -> Option<()> {
    let mut free = slots_of(thread);
    loop {
        // The piece that came back last is the likeliest to be in the cache.
        free.extend(returned.try_iter());
        let slot = free.pop().or_else(|| returned.recv().ok())?;
        finish.send(Ok(source.next(slot, &mut prepare)?)).ok()?;
    }
}

/// Consumes the pieces in order. Dropping `give_back` on the way out is what stops the helpers.
fn lead(
    source: &Source<'_>,
    mut prepare: Prepare<'_>,
    consume: Consume<'_>,
    finished: &Receiver<thread::Result<Prepared>>,
    give_back: Vec<Sender<usize>>,
) {
    let mut free = slots_of(0);
    let mut waiting = Vec::<Prepared>::new();
    let mut next = 0;
    loop {
        let Some(place) = waiting.iter().position(|piece| piece.number == next) else {
            // Take a helper's piece if one is ready. If not, prepare one here, or else wait.
            let prepare_one = || source.next(free.pop()?, &mut prepare).map(Ok);
            let outcome = match finished.try_recv().ok().or_else(prepare_one) {
                Some(outcome) => outcome,
                None => finished.recv().expect("the caller holds a sender"),
            };
            waiting.push(outcome.unwrap_or_else(|panic| resume_unwind(panic)));
            continue;
        };
        let Some(slot) = waiting.swap_remove(place).slot else { return };
        if !consume(slot) {
            return;
        }
        next += 1;
        match slot / PIECES_PER_THREAD {
            0 => free.push(slot),
            thread => {
                give_back[thread - 1].send(slot).ok();
            }
        }
    }
}
