//! The integer types of arrays.

/// The integer type of `raw` and `npy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dtype {
    /// One byte.
    U8,
    /// Two bytes.
    U16,
    /// Four bytes.
    U32,
    /// Eight bytes.
    U64,
}

impl Dtype {
    /// `bytes` must be 1, 2, 4 or 8.
    pub(crate) fn of_bytes(bytes: usize) -> Self {
        [Self::U8, Self::U16, Self::U32, Self::U64][bytes.ilog2() as usize]
    }

    pub(crate) fn bytes(self) -> usize {
        1 << self as usize
    }

    pub(crate) fn holds(self, value: u64) -> bool {
        value.unbounded_shr(8 * self.bytes() as u32) == 0
    }
}
