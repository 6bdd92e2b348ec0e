//! Reading, checking and explaining other people's answers.

#[path = "../common/mod.rs"]
mod common;

mod arrays;
mod checker;
mod explain;
mod front_ends;
mod grids;
mod judge;
mod loose_rules;
mod transcripts;
mod verify_forms;
mod verify_input;
mod verify_many;
mod verify_tilings;
