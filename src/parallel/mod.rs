//! Work on several threads. [`jobs`] is the idea; [`pool`] and [`pipeline`] serve it.

pub(crate) mod jobs;
mod pipeline;
mod pool;
#[cfg(test)]
mod tests;

pub(crate) use pipeline::in_order;
pub(crate) use pool::on_pool;
