//! Batches, their tables and their folders.

#[path = "../common/mod.rs"]
mod common;

mod checking;
mod folders;
mod ownership;
mod parts;
mod resuming;
mod sets;
mod tables;
