//! The record of what was not read as part of the answer.

use std::fmt;
use std::ops::RangeInclusive;

use crate::answers::fault::{Checked, Fault, FaultKind};
use crate::support::quoting;

const MAX_KEPT: usize = 1000;
const MAX_SIGNS: usize = 6;

/// It prints as the end of a verdict's line, and as nothing if nothing was passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PassedOver {
    ranges: Vec<RangeInclusive<u64>>,
    /// The lines of the answer that have a prompt or a remark too.
    pub(in crate::answers) in_part: Vec<u64>,
    pub(in crate::answers) row_indices: bool,
    /// How many boards of the answer's size came before it.
    pub(in crate::answers) earlier_boards: u64,
    /// The first line of each sign that was drawn once for every column. That is a rule, unless the
    /// sign turns out to be the hole's mark.
    rows_of_a_sign: Vec<(u64, String)>,
}

impl PassedOver {
    /// `cells` are those of a line that was taken for decoration, beside a board of `cols` columns.
    pub(super) fn note_decoration(&mut self, line: u64, cells: &[&str], cols: usize) {
        let is_row = cells.len() == cols && cells.iter().all(|cell| *cell == cells[0]);
        if is_row
            && self.rows_of_a_sign.len() < MAX_SIGNS
            && self.rows_of_a_sign.iter().all(|(_, sign)| sign != cells[0])
        {
            self.rows_of_a_sign.push((line, cells[0].to_owned()));
        }
    }

    pub(in crate::answers) fn check_has_no_row_of(&self, hole_mark: Option<&str>) -> Checked {
        let row = self.rows_of_a_sign.iter().find(|(_, sign)| Some(sign.as_str()) == hole_mark);
        let Some(&(line, _)) = row else { return Ok(()) };
        Err(Fault::on_line(FaultKind::SeveralHoles, line, "is a whole row of the hole's mark")
            .into())
    }

    /// Lines must come in order.
    pub(super) fn add(&mut self, line: u64) {
        let has_room = self.ranges.len() < MAX_KEPT;
        match self.ranges.last_mut() {
            Some(last) if line <= last.end() + 1 => *last = *last.start()..=line,
            _ if has_room => self.ranges.push(line..=line),
            _ => {}
        }
    }

    pub(in crate::answers) fn has(&self, line: u64) -> bool {
        self.ranges.iter().any(|range| range.contains(&line))
    }

    pub(in crate::answers) fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.ranges
    }
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.earlier_boards > 0 {
            write!(f, "; the last of {} boards", self.earlier_boards + 1)?;
        }
        let mut parts = Vec::new();
        if !self.ranges.is_empty() {
            parts.push(quoting::listed("line", &self.ranges));
        }
        parts.extend(self.in_part.iter().map(|line| format!("part of line {line}")));
        parts.extend(self.row_indices.then(|| "the row indices".to_owned()));
        if parts.is_empty() { Ok(()) } else { write!(f, "; passed over {}", parts.join(" and ")) }
    }
}
