//! The outcome of a batch.

/// What a batch did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub(super) written: u64,
    pub(super) kept: u64,
    pub(super) failed: u64,
    pub(super) replaced_an_index: bool,
}

impl Summary {
    pub(super) const EMPTY: Self =
        Self { written: 0, kept: 0, failed: 0, replaced_an_index: false };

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

    /// Whether the folder held another batch, whose boards its index now no longer lists.
    pub fn replaced_an_index(&self) -> bool {
        self.replaced_an_index
    }
}
