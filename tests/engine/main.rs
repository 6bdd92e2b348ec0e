//! The engine against plain references.

#[path = "../common/mod.rs"]
mod common;

mod boards;
mod examples;
mod formats;
mod rectangles;
mod threads;
mod values;
mod variants;
mod views;
