//! One board of a contestant's output.
//!
//! A fault of the tiling is held back until all the board's tokens have been read, so that output
//! which cannot be read is called that, wherever its first wrong tile is.

use super::tokens::Spelling;
use crate::answers::judge::Dialect;
use crate::answers::read::{self, Form, Reading, Sizes};
use crate::answers::verify::{Checked, Fault, FaultKind, GridCheck, Stop, TileCheck};
use crate::engine::board::Rectangle;
use crate::engine::format::{Format, TileLine, TileMark};
use crate::support::quoting::{self, counted};

enum CaseCheck {
    Grid(Box<GridCheck>),
    /// One for each base that the list may count from, as long as it has found no fault.
    Lists(Vec<TileCheck>),
}

pub(super) struct Case<'a> {
    board: Rectangle,
    spelling: &'a Spelling,
    base: u64,
    check: CaseCheck,
    fault: Option<Box<Fault>>,
    /// The row or tile that is being read, and how many tokens it takes.
    group: Vec<u64>,
    pub(super) group_len: usize,
    read: u64,
    wanted: u64,
}

impl<'a> Case<'a> {
    pub(super) fn new(
        board: Rectangle,
        dialect: &Dialect,
        spelling: &'a Spelling,
    ) -> Checked<Self> {
        let size = board.size();
        let base = dialect.rules.base;
        let (check, group_len, groups) = if dialect.style.format == Format::Tiles {
            // `judge` writes a list from the dialect's own base, whatever the input counts from.
            let mut forms = vec![TileLine { base, ..dialect.style.line }, dialect.style.line];
            forms.dedup();
            let lists = forms.into_iter().map(|form| TileCheck::new(form, Sizes::Only(size)));
            (
                CaseCheck::Lists(lists.collect()),
                dialect.style.line.fields.number_count(),
                size.tile_count(),
            )
        } else {
            let alphabet = Some(spelling.letters.clone());
            let reading = Reading { mark: spelling.mark, alphabet, base, ..Reading::default() };
            let grid =
                GridCheck::new(Form::new(Format::Text, size.cols(), None), &reading, board.hole())?;
            (CaseCheck::Grid(grid.into()), size.cols() as usize, size.rows())
        };
        let wanted = groups * group_len as u64;
        Ok(Self {
            board,
            spelling,
            base,
            check,
            fault: None,
            group: Vec::new(),
            group_len,
            read: 0,
            wanted,
        })
    }

    pub(super) fn tokens_left(&self) -> u64 {
        self.wanted - self.read
    }

    pub(super) fn push_token(&mut self, token: &str, line: u64) -> Checked {
        let Spelling { mark, hole_mark, letters, .. } = self.spelling;
        let fault = |kind, problem| {
            Fault::on_line(kind, line, format!("has {}, {problem}", quoting::quote(token)))
        };
        let number = if *mark == TileMark::Id { read::integer(token) } else { None };
        let code = match (&mut self.check, number) {
            (CaseCheck::Lists(_), Some(number)) => {
                number.clamp(i64::MIN.into(), i64::MAX.into()) as u64
            }
            (CaseCheck::Grid(grid), Some(number)) => grid.labels.code_of_integer(number)?,
            (CaseCheck::Grid(grid), None)
                if token == hole_mark || letters.iter().any(|letter| letter == token) =>
            {
                grid.labels.code(token)?
            }
            (_, None)
                if *mark != TileMark::Id
                    && token.bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
            {
                self.fault.get_or_insert_with(|| {
                    fault(FaultKind::UnknownLabel, "which is not in the alphabet")
                });
                0
            }
            (_, None) => return Err(fault(FaultKind::StrayText, "which is not a label").into()),
        };
        self.push_codes(&[code], line)
    }

    /// There must be no more than are left.
    pub(super) fn push_codes(&mut self, mut codes: &[u64], line: u64) -> Checked {
        self.read += codes.len() as u64;
        while self.fault.is_none() && !codes.is_empty() {
            let now;
            (now, codes) = codes.split_at(codes.len().min(self.group_len - self.group.len()));
            self.group.extend(now);
            if self.group.len() == self.group_len {
                match self.check_group(line) {
                    Err(Stop::Rejected(fault)) => self.fault = Some(fault),
                    other => other?,
                }
                self.group.clear();
            }
        }
        Ok(())
    }

    fn check_group(&mut self, line: u64) -> Checked {
        match &mut self.check {
            CaseCheck::Grid(grid) => grid.push(&self.group),
            CaseCheck::Lists(lists) => {
                let mut outcome = Ok(());
                lists.retain_mut(|list| match list.push(&self.group, line) {
                    Ok(()) => true,
                    Err(stop) => {
                        outcome = Err(stop);
                        false
                    }
                });
                if lists.is_empty() { outcome } else { Ok(()) }
            }
        }
    }

    pub(super) fn finish(self) -> Checked {
        let read = self.read;
        let size = self.board.size();
        let is_list = matches!(self.check, CaseCheck::Lists(_));
        let ends_after_a_tile = is_list && read > 0 && read.is_multiple_of(self.group_len as u64);
        if read < self.wanted && !ends_after_a_tile {
            let is_smaller_square = !is_list
                && size.k().is_some()
                && read.is_power_of_two()
                && read.ilog2().is_multiple_of(2);
            let (kind, detail) = match read {
                0 => (FaultKind::CutOff, "there is no answer".to_owned()),
                _ if is_smaller_square => (
                    FaultKind::WrongSize,
                    format!("the answer is {0}x{0}, but the board is {size}", read.isqrt()),
                ),
                _ => (
                    FaultKind::CutOff,
                    format!("the output ends after {} of {}", counted(read, "label"), self.wanted),
                ),
            };
            return Err(Fault::new(kind, detail).into());
        }
        if let Some(fault) = self.fault {
            return Err(fault.into());
        }
        let tiling = match self.check {
            CaseCheck::Grid(mut grid) => grid.finish(),
            CaseCheck::Lists(lists) => {
                // The first that is right, or else the fault of the first.
                let mut outcomes: Vec<_> = lists
                    .into_iter()
                    .map(|list| list.finish()?.expect_hole_at(self.board.hole(), self.base))
                    .collect();
                let chosen = outcomes.iter().position(Result::is_ok).unwrap_or(0);
                outcomes.swap_remove(chosen)
            }
        };
        let mark = read::canonical(&self.spelling.hole_mark);
        tiling?
            .expect_hole_at(self.board.hole(), self.base)?
            .expect_hole_marked(&mark, self.base)
            .map(drop)
    }
}
