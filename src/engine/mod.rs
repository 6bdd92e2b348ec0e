//! From a size and a hole to bytes: the design itself.
//!
//! `examples/cover.rs` is the whole idea in one short program, and the place to start. Here the
//! same steps are made fast, in this order:
//!
//! 1. [`board`] checks the problem.
//! 2. [`solver`] splits it on a work stack, into quadrants whose IDs are known ahead.
//! 3. [`parallel`] gives disjoint runs of quadrants to rayon's threads.
//! 4. [`mod@format`] turns them into bytes, or [`view`] into integers in memory.
//! 5. [`output`] sends the bytes through a buffered or a mapped writer.

pub(crate) mod board;
pub(crate) mod format;
pub(crate) mod output;
pub(crate) mod parallel;
pub(crate) mod solver;
pub(crate) mod view;
