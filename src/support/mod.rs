//! What the rest of the crate shares. Nothing here knows what a tiling is.
//!
//! Start with [`error`] and [`options`], which nearly every public function returns or takes. An
//! error may suggest a [`setting`]. [`os`] has the calls that differ between systems. `input` reads
//! text as people type and save it, and the solver needs none of that.

pub(crate) mod error;
#[cfg(feature = "verify")]
pub mod escaping;
#[cfg(feature = "verify")]
pub(crate) mod input;
pub(crate) mod mix;
pub(crate) mod names;
pub(crate) mod options;
pub(crate) mod os;
pub(crate) mod quoting;
pub(crate) mod setting;
pub(crate) mod spreadsheet;
