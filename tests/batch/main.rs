//! Batches, their tables and their folders.

#[path = "../common/mod.rs"]
mod common;

mod folders;
mod sets;
mod tables;
