//! Work on several threads. [`jobs`] is the idea; [`pool`] and [`pipeline`] serve it.
//!
//! Nothing here knows what the work is.

pub(crate) mod jobs;
mod pipeline;
mod pool;
#[cfg(test)]
mod tests;

pub(crate) use pipeline::in_order;
