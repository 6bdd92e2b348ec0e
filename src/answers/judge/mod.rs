//! The input and output conventions of online judges.
//! Needs the feature `verify`.
//!
//! ```
//! use tromino::{Options, judge::Statement};
//!
//! let statement = Statement::read(&"chessboard".parse()?, "2\n1 2\n".as_bytes())?;
//! let mut answer = Vec::new();
//! statement.into_answer().write_to(&mut answer, &Options::new())?;
//! assert_eq!(answer, b"1 -1\n1 1\n");
//! # Ok::<(), tromino::Error>(())
//! ```

mod dialect;
mod parser;
mod statement;
mod table;

pub use dialect::{Cases, Dialect, Reads};
pub use statement::Statement;
pub(crate) use table::{Axes, Frame};
