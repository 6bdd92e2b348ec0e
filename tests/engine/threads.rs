//! The library among threads: a caller's own pool, progress and cancellation.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use crate::common::listing;
use rayon::prelude::*;
use tromino::{Board, Cell, Error, Format, Options, Output, Writer};

const WRITERS: [Writer; 3] = [Writer::Auto, Writer::Buffered, Writer::Mmap];

fn board(k: u32) -> Board {
    Board::new(k, Cell::new(1, 1)).unwrap()
}

fn two_threads() -> Options {
    Options::new().with_threads(2)
}

/// Makes `call` from many jobs of a rayon pool, each with one lock held.
fn call_from_a_pool(call: impl Fn() + Send + Sync + 'static) {
    let (finish, finished) = mpsc::channel();
    std::thread::spawn(move || {
        let (pool, lock) =
            (rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap(), Mutex::new(0));
        pool.install(|| {
            (0..16).into_par_iter().with_max_len(1).for_each(|_| {
                let mut calls = lock.lock().unwrap();
                call();
                *calls += 1;
            })
        });
        finish.send(lock.into_inner().unwrap())
    });
    // Only so that a deadlock fails the test instead of stalling it.
    assert_eq!(finished.recv_timeout(Duration::from_secs(300)), Ok(16));
}

#[test]
fn no_call_runs_the_callers_other_jobs_while_it_waits() {
    call_from_a_pool(|| board(11).fill(&mut vec![0u32; 1 << 22], &two_threads()).unwrap());
    for writer in WRITERS {
        call_from_a_pool(move || {
            let (folder, options) =
                (tempfile::tempdir().unwrap(), two_threads().with_writer(writer));
            Output::new(board(11), Format::Raw)
                .write_path(folder.path().join("board"), &options)
                .unwrap();
        });
    }
}

fn counted(work: &dyn Fn(Options)) -> u128 {
    let counter = Arc::new(AtomicU64::new(0));
    work(two_threads().with_progress(Arc::clone(&counter)));
    counter.load(Relaxed).into()
}

#[test]
fn progress_adds_up_to_the_bytes() {
    let (folder, output) = (tempfile::tempdir().unwrap(), Output::new(board(11), Format::Text));
    let (path, len) = (folder.path().join("board"), output.byte_len().unwrap());
    for writer in WRITERS {
        assert_eq!(
            counted(&|options| output.write_path(&path, &options.with_writer(writer)).unwrap()),
            len
        );
    }
    assert_eq!(
        counted(&|options| board(11).fill(&mut vec![0u32; 1 << 22], &options).unwrap()),
        4 << 22
    );
}

#[test]
fn cancelled_work_stops_and_leaves_the_old_file() {
    let cancelled = two_threads().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    let (folder, output) = (tempfile::tempdir().unwrap(), Output::new(board(11), Format::Text));
    let path = folder.path().join("board");
    std::fs::write(&path, "old").unwrap();
    let mut results = Vec::from(
        WRITERS.map(|writer| output.write_path(&path, &cancelled.clone().with_writer(writer))),
    );
    results.push(board(11).fill(&mut vec![0u32; 1 << 22], &cancelled));
    assert!(results.iter().all(|result| matches!(result, Err(Error::Cancelled))), "{results:?}");
    assert_eq!(listing(folder.path()), ["board"]);
    assert_eq!(std::fs::read(path).unwrap(), b"old");
}

/// Calls its function for each write.
struct OnWrite<F>(F);

impl<F: FnMut()> Write for OnWrite<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn an_endless_stream_ends_when_it_is_cancelled_or_its_writer_panics() {
    let (endless, flag) = (Output::new(board(32), Format::Text), Arc::new(AtomicBool::new(false)));
    let options = two_threads().with_cancel_flag(Arc::clone(&flag));
    let result = endless.write_to(OnWrite(|| flag.store(true, Relaxed)), &options);
    assert!(matches!(result, Err(Error::Cancelled)));
    let panics = || endless.write_to(OnWrite(|| panic!("the writer's")), &two_threads());
    assert!(std::panic::catch_unwind(panics).is_err());
}

#[cfg(feature = "batch")]
mod of_batches_and_verdicts {
    use tromino::batch::Batch;
    use tromino::verify::Verifier;

    use super::*;
    use crate::common::{all_holes, bytes};

    fn text() -> Vec<u8> {
        bytes(&Output::new(board(11), Format::Text))
    }

    #[test]
    fn no_call_runs_the_callers_other_jobs_while_it_waits() {
        call_from_a_pool(|| {
            let batch = Batch::new(all_holes(2), Format::Text);
            batch.run(tempfile::tempdir().unwrap(), &two_threads(), |_| {}).unwrap();
        });
        let text = bytes(&Output::new(board(10), Format::Text));
        call_from_a_pool(move || {
            assert!(Verifier::new().verify(&text[..], &two_threads()).unwrap().is_valid())
        });
    }

    #[test]
    fn progress_adds_up_to_the_bytes() {
        let (text, folder) = (text(), tempfile::tempdir().unwrap());
        let verify = |options| drop(Verifier::new().verify(&text[..], &options));
        assert_eq!(counted(&verify), text.len() as u128);
        let batch = Batch::for_dialect(all_holes(2), "textbook".parse().unwrap());
        let run = |options| drop(batch.run(&folder, &options, |_| {}));
        assert_eq!(counted(&run), batch.byte_len().unwrap());
    }

    #[test]
    fn cancelled_work_stops_and_makes_no_folder() {
        let cancelled = two_threads().with_cancel_flag(Arc::new(AtomicBool::new(true)));
        let folder = tempfile::tempdir().unwrap();
        let batch = Batch::for_dialect(all_holes(5), "luogu-p1228".parse().unwrap());
        let results = [
            batch.byte_len_with(&cancelled).map(drop),
            batch.run(folder.path().join("batch"), &cancelled, |_| {}).map(drop),
            Verifier::new().verify(&text()[..], &cancelled).map(drop),
        ];
        assert!(results.iter().all(|it| matches!(it, Err(Error::Cancelled))), "{results:?}");
        assert!(listing(folder.path()).is_empty());
    }
}
