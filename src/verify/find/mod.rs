//! The first stage: which lines are the answer. Only their form decides, never their validity.

mod blocks;
mod form;
pub(crate) mod loose;
mod passed_over;
mod row;
pub(crate) mod strict;

pub(crate) use form::is_decoration;
pub(crate) use passed_over::PassedOver;
