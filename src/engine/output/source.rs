//! What an output is made of: boards, and any text around them.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::engine::board::Rectangle;

/// One board, and the text before and after it.
pub(crate) struct Part {
    pub(crate) before: Vec<u8>,
    /// `None` where the text stands alone.
    pub(crate) board: Option<Rectangle>,
    pub(crate) after: &'static [u8],
}

impl From<Rectangle> for Part {
    fn from(board: Rectangle) -> Self {
        Self { before: Vec::new(), board: Some(board), after: b"" }
    }
}

/// A sequence of parts, any of which is found without the others.
pub(crate) trait Source: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn count(&self) -> u64;

    fn part(&self, index: u64) -> Part;

    /// Whether the boards, all of one size, are the layers of one array.
    fn is_stack(&self) -> bool {
        false
    }
}

impl Source for Rectangle {
    fn count(&self) -> u64 {
        1
    }

    fn part(&self, _index: u64) -> Part {
        Part::from(*self)
    }
}

/// Text alone, such as a judge's input.
impl Source for String {
    fn count(&self) -> u64 {
        1
    }

    fn part(&self, _index: u64) -> Part {
        Part { before: self.clone().into(), board: None, after: b"" }
    }
}
