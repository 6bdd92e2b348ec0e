//! Lines as the rows of a grid whose side is known.

use super::{Line, fields};
use crate::input;
use crate::verify::fault::{Checked, Stop, counted};
use crate::verify::grid::GridCheck;
use crate::verify::names::{self, Names};
use crate::verify::{Fault, FaultKind, Hole};

/// As long as a hole mark may be.
const MAX_LABEL: usize = 1024;

pub(in crate::verify) struct TextGrid {
    grid: GridCheck,
    width: Option<usize>,
    /// If set, the one label that need not be a number.
    only_word: Option<String>,
    /// Whether the input ends with the start of a neighbour's label.
    may_be_cut_off: bool,
}

impl TextGrid {
    pub(in crate::verify) fn new(side: usize, width: Option<usize>) -> Checked<Self> {
        let grid = GridCheck::new(side as u64, Names::default(), false)?;
        Ok(Self { grid, width, only_word: None, may_be_cut_off: false })
    }

    pub(in crate::verify) fn numbers_only(self, hole_mark: &str) -> Self {
        Self { only_word: Some(hole_mark.to_owned()), ..self }
    }

    pub(in crate::verify) fn is_full(&self) -> bool {
        self.grid.is_full()
    }

    pub(in crate::verify) fn push(&mut self, line: &Line<'_>) -> Checked {
        if self.is_full() {
            return Err(self.grid.interrupt(line.after_the_end()));
        }
        match line.numbers.filter(|numbers| line.is_ended && numbers.len() == self.grid.side()) {
            Some(numbers) => self.grid.push(numbers),
            None => match self.read(line) {
                // Its last number may be cut short, and the rows below are missing anyway.
                Ok(_) if !line.is_ended && self.grid.rows_read() + 1 < self.grid.side() => {
                    Err(self.cut_off(self.grid.rows_read() + 1))
                }
                Ok(labels) => self.grid.push(&labels),
                Err(fault) => Err(self.grid.interrupt(fault)),
            },
        }
    }

    fn read(&mut self, line: &Line<'_>) -> Result<Vec<u64>, Box<Fault>> {
        let text = line.text();
        let row = fields::row(&text, self.grid.side(), self.width);
        let is_stray = |token: &&str| {
            token.len() > MAX_LABEL
                || self
                    .only_word
                    .as_ref()
                    .is_some_and(|word| token != word && names::is_word(token))
        };
        let row = row.ok_or_else(|| self.misfit(line, &text))?;
        if let Some(stray) = row.iter().copied().find(is_stray) {
            let detail = format!("has {}, which is not a label", input::quote(stray));
            return Err(Fault::on_line(FaultKind::StrayText, line.number, detail));
        }
        if let (false, [.., left, last]) = (line.is_ended, &row[..]) {
            let above = self.grid.last_label().map(|label| self.grid.names.text(label));
            let is_start_of = |label: &str| label.len() > last.len() && label.starts_with(last);
            self.may_be_cut_off =
                is_start_of(left) || above.is_some_and(|above| is_start_of(&above));
        }
        Ok(row.into_iter().map(|token| self.grid.names.code(token)).collect())
    }

    /// Why a line is not a row.
    fn misfit(&self, line: &Line<'_>, text: &str) -> Box<Fault> {
        let (side, row, tokens) =
            (self.grid.side(), self.grid.rows_read(), fields::separated(text));
        let numbers = counted(tokens.len(), "number");
        let is_short = tokens.len() < side;
        let words = tokens
            .iter()
            .filter(|token| token.contains(char::is_alphabetic) || token.contains('`'))
            .count();
        let (kind, detail) =
            match is_short.then(|| fields::run_together(text, Some(side), self.width)).flatten() {
                _ if words > 1 || words > 0 && tokens.len().abs_diff(side) > 1 => (
                    FaultKind::StrayText,
                    format!("is {}, where row {row} should be", line.quoted()),
                ),
                Some(detail) => (FaultKind::RunTogether, detail),
                None if is_short && !line.is_ended => {
                    (FaultKind::CutOff, format!("has {numbers} of {side}, and then the input ends"))
                }
                None if row == 0 && tokens.len().is_power_of_two() => {
                    (FaultKind::WrongSize, format!("has {numbers}, but the board is {side}x{side}"))
                }
                None => (FaultKind::Ragged, format!("has {numbers}, where row {row} needs {side}")),
            };
        Fault::on_line(kind, line.number, detail)
    }

    fn cut_off(&mut self, rows: usize) -> Stop {
        let detail =
            format!("the input ends after {} of {}", counted(rows, "row"), self.grid.side());
        self.grid.interrupt(Fault::new(FaultKind::CutOff, detail))
    }

    pub(in crate::verify) fn finish(mut self) -> Checked<Hole> {
        let side = self.grid.side();
        if !self.is_full() {
            return Err(self.cut_off(self.grid.rows_read()));
        }
        self.grid.finish().map_err(|stop| {
            stop.amended(|fault| {
                let is_in_corner =
                    fault.cells().iter().any(|cell| cell.row.min(cell.col) + 2 >= side as u64);
                if self.may_be_cut_off && is_in_corner {
                    *fault =
                        *Fault::new(FaultKind::CutOff, "the input ends inside its last number");
                }
            })
        })
    }
}
