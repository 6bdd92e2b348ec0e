//! The command, as a shell and other programs meet it.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod commands;
mod docs;
mod faults;
mod files;
mod platform;
mod solvers;
mod streams;
mod workplace;
