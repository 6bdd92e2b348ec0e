//! Holding a contestant's output to a judge's input and conventions.
//! Needs the feature `verify`.
//!
//! The output is a stream of tokens, and each case takes its share. `template.cpp` does the
//! same in C++, rule for rule, so a change to one is a change to both.

mod case;
mod cpp;
mod loose;
mod protocol;
mod stream;
mod tokens;

pub use protocol::{Outcome, Protocol};
