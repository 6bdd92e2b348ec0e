//! The words of a rejection. All of this guesses, so it is asked only once it is certain that
//! nothing passes, and never decides that.
//!
//! Among all that a program printed, [`likeliest`] finds the lines that were meant as the board.
//! [`misfit`] says what is wrong with a line that is no row.

pub(super) mod likeliest;
pub(super) mod misfit;
