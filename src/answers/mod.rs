//! Other people's tilings: reading them, checking them, and the judges that ask for them.
//!
//! Start with [`verify`], which says whether an answer is a tiling. It gets its rows from [`read`],
//! and either may end in a [`fault`].
//! [`judge`] has the conventions of online judges, and [`checker`] holds an answer to those.
//! [`explain`] says why two answers differ.

pub mod checker;
pub mod explain;
mod fault;
pub mod judge;
mod read;
pub mod verify;
