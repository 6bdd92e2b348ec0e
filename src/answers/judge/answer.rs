//! A judge's answer: its boards, and the text that the dialect puts around each.

use super::Dialect;
use super::table::Frame;
use crate::engine::board::Rectangle;
use crate::engine::format::{Style, TileLine};
use crate::engine::output::{Output, Part, Source};

#[derive(Debug)]
struct Answer {
    /// `None` for a case that has no tiling.
    cases: Vec<Option<Rectangle>>,
    frame: Frame,
    tile_line: TileLine,
}

impl Source for Answer {
    fn count(&self) -> u64 {
        self.cases.len() as u64
    }

    fn part(&self, index: u64) -> Part {
        let board = self.cases[index as usize];
        let before = self.frame.heading(index, board.is_some()).map(|heading| heading + "\n");
        let after: &[u8] = if self.frame == Frame::EmptyLineAfter { b"\n" } else { b"" };
        Part { before: before.unwrap_or_default().into(), board, after }
    }

    fn tile_line(&self) -> TileLine {
        self.tile_line
    }
}

impl Dialect {
    pub(crate) fn answer_cases(&self, cases: Vec<Option<Rectangle>>, style: &Style) -> Output {
        let answer = Answer { cases, frame: self.rules.frame, tile_line: self.tile_line };
        Output::styled(answer, style.clone())
    }
}
