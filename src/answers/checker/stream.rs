//! A contestant's whole output: each case's heading and board, and then nothing.

use std::io::Read;

use super::case::Case;
use super::tokens::{Spelling, Tokens};
use crate::answers::judge::{Axes, Dialect, Statement};
use crate::answers::read::{self, Line, Lines, MAX_LINE, MAX_SIDE, Plain, too_large};
use crate::answers::verify::{Checked, Fault, FaultKind, Stop};
use crate::engine::board::{Rectangle, Size};
use crate::engine::format::TileMark;
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::options::Options;
use crate::support::quoting;

/// A line may hold a whole board, at this many bytes for each cell. The C++ has the same limit.
const LINE_BYTES_PER_CELL: u128 = 32;

impl Statement {
    /// The first fault in `output` as an answer to this input, if any.
    ///
    /// Any tiling under any distinct numbers passes, and so does any spacing. The size, the hole's
    /// place and mark, and the headings must be the dialect's.
    ///
    /// ```
    /// use tromino::{Options, judge::Statement};
    ///
    /// let statement = Statement::read(&"chessboard".parse()?, "2 1 2".as_bytes())?;
    /// let check = |output: &str| statement.check(output.as_bytes(), &Options::new());
    /// assert!(check("9 -1\n9 9\n")?.is_none());
    /// assert!(check("9 9\n-1 9\n")?.unwrap().to_string().contains("swapped"));
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn check(&self, mut output: impl Read + Send, options: &Options) -> Result<Option<Fault>> {
        self.check_stream(&mut output, options)
    }

    fn check_stream(
        &self,
        output: &mut (dyn Read + Send),
        options: &Options,
    ) -> Result<Option<Fault>> {
        let Self { dialect, cases } = self;
        if let Some(board) =
            cases.iter().flatten().find(|board| board.size().cols() > MAX_SIDE as u64)
        {
            return Err(too_large(&format!("the input has a {} board", board.size())));
        }
        let spelling = Spelling::of(&dialect.style.layout)?;
        let mut stream =
            AnswerStream { dialect, cases, spelling: &spelling, finished: 0, stage: Stage::End };
        let cells: u128 =
            cases.iter().flatten().map(|board| board.size().area().cell_count()).sum();
        let max_line =
            usize::try_from(MAX_LINE as u128 + cells * LINE_BYTES_PER_CELL).unwrap_or(usize::MAX);
        let lines = || Lines::open(input::decode(output)?, max_line);
        let checked = stream
            .start_case()
            .and_then(|()| {
                lines()?.for_each(Plain::Numbers, options, &mut |line| stream.push(line))
            })
            .and_then(|()| stream.finish());
        let mut fault = match checked {
            Ok(()) => return Ok(None),
            Err(Stop::EndlessLine) => {
                Fault::new(FaultKind::Ragged, "a line is far longer than the whole answer")
            }
            Err(stop) => stop.into_fault()?,
        };
        let overflowing =
            cases.iter().flatten().map(Rectangle::size).find(|&size| spelling.overflows(size));
        if fault.kind.is_unreadable()
            && let Some(size) = overflowing
        {
            return Err(Error::limit(format!(
                "the numbers of a {size} board run together in this layout, so no answer in it can \
                 be checked: give it wider columns, or a separator"
            )));
        }
        if cases.len() > 1 && stream.finished < cases.len() {
            fault.detail.insert_str(0, &format!("in case {}, ", stream.finished + 1));
        }
        if let Some(&Some(board)) = cases.get(stream.finished) {
            fault.detail += &dialect.how_cells_are_named(&fault, board.size());
        }
        Ok(Some(*fault))
    }
}

impl Dialect {
    /// The end of a fault's message, if that names cells.
    pub(super) fn how_cells_are_named(&self, fault: &Fault, size: Size) -> String {
        let (Some(&cell), base) = (fault.cells().first(), self.rules.base) else {
            return String::new();
        };
        let as_stated = match &self.field_names()[..] {
            [_, first, second] if self.rules.axes != Axes::RowCol && size.area().contains(cell) => {
                let [a, b] = self.rules.axes.stated(cell, size.rows()).map(|at| at + base);
                format!(
                    "; the input would name ({},{}) as {first}={a} {second}={b}",
                    cell.row + base,
                    cell.col + base
                )
            }
            _ => String::new(),
        };
        format!(" (cells are row,column from {base}, from the top left{as_stated})")
    }
}

enum Stage<'a> {
    /// The heading that must come, and the words of it that have come so far.
    Heading(String, String),
    Board(Box<Case<'a>>),
    End,
}

struct AnswerStream<'a> {
    dialect: &'a Dialect,
    cases: &'a [Option<Rectangle>],
    spelling: &'a Spelling,
    finished: usize,
    stage: Stage<'a>,
}

impl AnswerStream<'_> {
    /// Goes on to the next case that takes any tokens.
    fn start_case(&mut self) -> Checked {
        self.stage = Stage::End;
        while let Some(case) = self.cases.get(self.finished) {
            if let Some(heading) =
                self.dialect.rules.frame.heading(self.finished as u64, case.is_some())
            {
                self.stage = Stage::Heading(heading, String::new());
                break;
            }
            if self.start_board()? {
                break;
            }
            self.finished += 1;
        }
        Ok(())
    }

    /// False if it takes no tokens: after a `NO`, or as the list of a 1x1 board.
    fn start_board(&mut self) -> Checked<bool> {
        let Some(board) = self.cases[self.finished] else { return Ok(false) };
        let case = Case::new(board, self.dialect, self.spelling)?;
        let takes_tokens = case.tokens_left() > 0;
        if takes_tokens {
            self.stage = Stage::Board(case.into());
        }
        Ok(takes_tokens)
    }

    fn end_case_if_full(&mut self) -> Checked {
        if matches!(&self.stage, Stage::Board(case) if case.tokens_left() == 0) {
            self.finish()?;
            self.finished += 1;
            self.start_case()?;
        }
        Ok(())
    }

    fn push(&mut self, line: &Line<'_>) -> Checked {
        if let Stage::Board(case) = &mut self.stage {
            let Spelling { mark, width, separator, .. } = self.spelling;
            // The fast parser is laxer about commas, and knows no other separator.
            let are_tokens = |numbers: &&[u64]| {
                *mark == TileMark::Id
                    && (width.is_none() || numbers.len() == case.group_len)
                    && numbers.len() as u64 <= case.tokens_left()
                    && separator.is_empty()
                    && memchr::memchr2(b',', b';', line.bytes).is_none()
            };
            if let Some(numbers) = line.codes.filter(are_tokens) {
                case.push_codes(numbers, line.number)?;
                return self.end_case_if_full();
            }
        }
        let mut text = line.text();
        if let Stage::Board(case) = &self.stage
            && let Some(cells) = self.spelling.columns(&text, case.group_len)
        {
            text = cells.join(" ").into();
        }
        let mut tokens = Tokens::new(&text);
        while !tokens.is_empty() {
            match &mut self.stage {
                Stage::Board(case) => {
                    case.push_token(tokens.label(self.spelling), line.number)?;
                    self.end_case_if_full()?;
                }
                Stage::Heading(..) if !tokens.is_mid_word => {
                    self.push_heading(tokens.word(), line)?;
                }
                _ => return Err(self.after_the_board(tokens.label(self.spelling), line).into()),
            }
        }
        Ok(())
    }

    fn push_heading(&mut self, word: &str, line: &Line<'_>) -> Checked {
        let Stage::Heading(wanted, found) = &mut self.stage else { return Ok(()) };
        *found += word;
        if found == wanted {
            if !self.start_board()? {
                self.finished += 1;
                self.start_case()?;
            }
            return Ok(());
        }
        let (kind, detail) = match (found.as_str(), wanted.as_str()) {
            ("NO", "YES") => (FaultKind::WrongYesOrNo, "says NO, but there is a tiling".to_owned()),
            ("YES", "NO") => {
                (FaultKind::WrongYesOrNo, "says YES, but there is no tiling".to_owned())
            }
            // `CASE: 1` may come in two words.
            _ if wanted.starts_with(found.as_str()) && !self.dialect.may_say_no() => return Ok(()),
            _ => (
                FaultKind::StrayText,
                format!("is {}, where {wanted} should be", quoting::quote(&line.text())),
            ),
        };
        Err(Fault::on_line(kind, line.number, detail).into())
    }

    fn after_the_board(&self, token: &str, line: &Line<'_>) -> Box<Fault> {
        let Spelling { mark, letters, .. } = self.spelling;
        let is_label = if *mark == TileMark::Id {
            read::integer(token).is_some()
        } else {
            letters.iter().any(|letter| letter == token)
        };
        let kind = if is_label { FaultKind::WrongSize } else { FaultKind::StrayText };
        Fault::on_line(
            kind,
            line.number,
            format!("has {} after the end of the board", quoting::quote(token)),
        )
    }

    fn finish(&mut self) -> Checked {
        match std::mem::replace(&mut self.stage, Stage::End) {
            Stage::Heading(..) => Err(Fault::new(FaultKind::CutOff, "there is no answer").into()),
            Stage::Board(case) => case.finish(),
            Stage::End => Ok(()),
        }
    }
}
