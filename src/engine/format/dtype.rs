//! The integer types of arrays.

use crate::support::names::named_values;

named_values! {
    /// The integer type of `raw` and `npy`.
    pub enum Dtype as "the integer type" {
        /// One byte.
        U8 = "u8",
        /// Two bytes.
        U16 = "u16",
        /// Four bytes.
        U32 = "u32",
        /// Eight bytes.
        U64 = "u64",
    }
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
