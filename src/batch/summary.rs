//! The outcome of a batch.

/// What a batch did. Of a board in parts, the parts are counted as its jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub(super) written: u64,
    pub(super) kept: u64,
    pub(super) failed: u64,
    pub(super) left_by_another: Option<u64>,
}

impl Summary {
    /// The jobs that this run wrote.
    pub fn written(&self) -> u64 {
        self.written
    }

    /// The jobs that a resumed run found finished.
    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// The jobs that could not be written.
    pub fn failed(&self) -> u64 {
        self.failed
    }

    /// If the run took the folder over from another batch: how many of that batch's boards remain
    /// there, in no index.
    pub fn left_by_another(&self) -> Option<u64> {
        self.left_by_another
    }
}
