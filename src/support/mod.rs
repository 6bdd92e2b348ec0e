//! What every wing needs and none owns. Nothing here knows what a tiling is.
//!
//! Start with [`error`] and [`options`], which nearly every public function returns or takes. An
//! error may suggest a [`setting`]. [`input`] reads text as people type and save it, and [`os`] has
//! the calls that differ between systems.

pub(crate) mod error;
pub(crate) mod input;
pub(crate) mod mix;
pub(crate) mod names;
pub(crate) mod options;
pub(crate) mod os;
pub(crate) mod setting;
