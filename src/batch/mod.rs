//! Many boards, written to one folder or stacked in one array.
//!
//! ```
//! use tromino::batch::{Batch, Jobs};
//! use tromino::{Format, Options};
//!
//! let folder = tempfile::tempdir()?;
//! let jobs = Jobs::from_table("k,row,col,name\n1,0,1,small\n3,1,2,\n".as_bytes())?;
//! let summary = Batch::new(jobs, Format::Text).run(folder.path(), &Options::new(), |_| {})?;
//! assert_eq!((summary.written(), summary.failed()), (2, 0));
//! assert_eq!(std::fs::read(folder.path().join("small.txt"))?, b"1 0\n1 1\n");
//! assert!(folder.path().join("k3_r1_c2.txt").exists());
//! # Ok::<(), tromino::Error>(())
//! ```

mod check;
mod files;
mod folder;
mod holes;
mod index;
mod jobs;
mod manifest;
mod name;
mod plan;
mod random;
mod resume;
mod run;
mod size;
mod space;
mod stack;
mod summary;
mod table;
mod variants;

pub use check::verify;
pub use holes::Holes;
pub use jobs::Jobs;
pub use plan::Batch;
pub use summary::Summary;
