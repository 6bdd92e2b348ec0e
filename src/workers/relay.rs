//! A stream worked on in parallel and consumed in order.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

struct Fetching<F> {
    fetch: F,
    /// The number of the next piece, while there is one.
    next: Option<u64>,
}

struct Consuming<C, E> {
    consume: C,
    /// The number of the piece whose turn it is, until the work stops.
    turn: Option<u64>,
    outcome: Result<(), E>,
}

/// Each thread fetches a piece, prepares it, waits for its turn and consumes it. So only `prepare`
/// runs beside itself, a piece stays in one core's cache, and the first error in the stream's order
/// is the one returned. `fetch` says whether more pieces follow.
pub(crate) fn relay<P: Default, E: Send>(
    threads: usize,
    fetch: impl FnMut(&mut P) -> Result<bool, E> + Send,
    prepare: impl Fn(&mut P) + Sync,
    consume: impl FnMut(&P) -> Result<(), E> + Send,
) -> Result<(), E> {
    let fetching = Mutex::new(Fetching { fetch, next: Some(0) });
    let consuming = Mutex::new(Consuming { consume, turn: Some(0), outcome: Ok(()) });
    let turn_passed = Condvar::new();
    let fetch_into = |piece: &mut P| {
        let mut fetching = lock(&fetching);
        let number = fetching.next.take()?;
        let fetched = (fetching.fetch)(piece);
        fetching.next = matches!(fetched, Ok(true)).then_some(number + 1);
        Some((number, fetched))
    };
    super::on_each(threads, |_| {
        let _releases_the_others = OnPanic(|| {
            lock(&consuming).turn = None;
            turn_passed.notify_all();
        });
        let mut piece = P::default();
        while let Some((number, fetched)) = fetch_into(&mut piece) {
            let prepared = fetched.map(|_| prepare(&mut piece));
            let is_early =
                |state: &mut Consuming<_, E>| state.turn.is_some_and(|turn| turn != number);
            let mut state = turn_passed
                .wait_while(lock(&consuming), is_early)
                .unwrap_or_else(PoisonError::into_inner);
            if state.turn.take().is_some() {
                state.outcome = prepared.and_then(|()| (state.consume)(&piece));
                state.turn = state.outcome.is_ok().then_some(number + 1);
            }
            turn_passed.notify_all();
            if state.turn.is_none() {
                return;
            }
        }
    });
    consuming.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

/// A panic reaches the caller through rayon, so a poisoned lock need not raise another.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}
