//! What cannot be seen from the bytes: which threads work, and what becomes of a panic.

use std::collections::HashSet;
use std::panic::catch_unwind;
use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::{in_order, jobs};

const THREADS: usize = 3;

/// Holds each thread that comes until all have.
#[derive(Default)]
struct Meeting(Mutex<HashSet<ThreadId>>, Condvar);

impl Meeting {
    fn attend(&self) {
        let mut present = self.0.lock().unwrap();
        present.insert(thread::current().id());
        self.1.notify_all();
        let waited =
            self.1.wait_timeout_while(present, Duration::from_secs(120), |all| all.len() < THREADS);
        assert!(!waited.unwrap().1.timed_out(), "some thread never worked");
    }
}

fn run_jobs(work: impl Fn(u32) + Sync) {
    jobs::run((0..50).collect(), vec![(); THREADS], |(), job| {
        work(job);
        Ok(())
    })
    .unwrap();
}

/// The pieces as they were consumed.
fn run_pipeline(prepare: impl Fn() + Sync) -> Vec<u64> {
    let mut numbers = 0..50;
    let mut consumed = Vec::new();
    let fetch = |piece: &mut u64| numbers.next().map(|number| *piece = number).is_some();
    let consume = |piece: &mut u64| {
        consumed.push(*piece);
        Ok::<_, ()>(())
    };
    in_order(THREADS, fetch, || |_: &mut u64| prepare(), consume).unwrap();
    consumed
}

#[test]
fn every_job_runs_once_and_all_the_threads_work_at_the_same_time() {
    let meeting = Meeting::default();
    let done = Mutex::new(Vec::new());
    run_jobs(|place| {
        meeting.attend();
        done.lock().unwrap().push(place);
    });
    let mut done = done.into_inner().unwrap();
    done.sort_unstable();
    assert!(done.into_iter().eq(0..50));
}

#[test]
fn the_pipeline_prepares_on_all_its_threads_and_keeps_the_order() {
    let meeting = Meeting::default();
    assert!(run_pipeline(|| meeting.attend()).into_iter().eq(0..50));
}

#[test]
fn every_thread_of_the_pipeline_but_the_callers_is_rayons() {
    let caller = thread::current().id();
    let meeting = Meeting::default();
    run_pipeline(|| {
        meeting.attend();
        assert_eq!(rayon::current_thread_index().is_none(), thread::current().id() == caller);
    });
}

#[test]
fn a_workers_panic_reaches_the_caller() {
    let caller = thread::current().id();
    let meeting = Meeting::default();
    let in_a_helper = || {
        run_pipeline(|| {
            meeting.attend();
            if thread::current().id() != caller {
                panic!("the worker's");
            }
        });
    };
    let in_a_job = || {
        run_jobs(|place| {
            if place == 30 {
                panic!("the worker's")
            }
        })
    };
    for outcome in [catch_unwind(in_a_helper), catch_unwind(in_a_job)] {
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"the worker's"));
    }
}
