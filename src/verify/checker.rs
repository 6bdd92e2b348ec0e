//! Holding a contestant's output to a judge's input and conventions.

use std::io::Read;

use super::fault::{Checked, Stop};
use super::text::{Answer, ENDLESS_LINE, Line, Lines, TextGrid};
use super::tile_list::TileCheck;
use super::{Fault, FaultKind, MAX_K, names, too_large};
use crate::board::Board;
use crate::error::Result;
use crate::format::{Format, Style};
use crate::input;
use crate::judge::Dialect;
use crate::options::Options;

impl Dialect {
    /// The first fault in `output` as an answer for the `boards` of [`Dialect::read`], if any.
    ///
    /// Any tiling under any distinct numbers passes, and so does any spacing. The size, the hole's
    /// place and mark, and the headings must be the dialect's.
    ///
    /// ```
    /// use tromino::{Options, judge::Dialect};
    ///
    /// let dialect: Dialect = "chessboard".parse()?;
    /// let boards = dialect.read("2 1 2".as_bytes())?;
    /// let check = |output: &str| dialect.check(&boards, output.as_bytes(), &Options::new());
    /// assert!(check("9 -1\n9 9\n")?.is_none());
    /// assert!(check("9 9\n-1 9\n")?.unwrap().to_string().contains("swapped"));
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn check(
        &self,
        boards: &[Board],
        output: impl Read + Send,
        options: &Options,
    ) -> Result<Option<Fault>> {
        if let Some(board) = boards.iter().find(|board| board.k() > MAX_K) {
            return Err(too_large(&format!("the input has k = {}", board.k())));
        }
        let mark = input::normalize(self.style.layout.hole_text().as_bytes());
        let hole_mark = &names::canonical(input::tokens(&mark).next().unwrap_or_default());
        let mut checker = Checker {
            style: &self.style,
            dialect: self,
            hole_mark,
            boards,
            finished: 0,
            case: None,
        };
        let checked = Lines::open(output)
            .and_then(|lines| lines.for_each(options, |line| checker.push(line)))
            .and_then(|()| checker.finish());
        let mut fault = match checked {
            Ok(()) => return Ok(None),
            Err(Stop::Fault(fault)) => fault,
            Err(Stop::EndlessLine) => Fault::new(FaultKind::Ragged, ENDLESS_LINE),
            Err(Stop::Error(error)) => return Err(error),
        };
        if boards.len() > 1 && checker.finished < boards.len() {
            fault.detail.insert_str(0, &format!("in case {}, ", checker.finished + 1));
        }
        if !fault.cells().is_empty() {
            fault.detail += " (cells are row,column from 0, from the top left)";
        }
        Ok(Some(*fault))
    }
}

struct Checker<'a> {
    style: &'a Style,
    dialect: &'a Dialect,
    hole_mark: &'a str,
    boards: &'a [Board],
    finished: usize,
    /// `None` between cases.
    case: Option<Answer>,
}

impl Checker<'_> {
    fn push(&mut self, line: &Line<'_>) -> Checked {
        self.pass_empty_lists();
        match (&mut self.case, self.dialect.row.frame.heading(self.finished as u64, true)) {
            (Some(case), _) => case.push(line)?,
            (None, _) if self.finished == self.boards.len() => {
                return Err(line.after_the_end().into());
            }
            (None, Some(heading)) => {
                if line.text().split_whitespace().collect::<String>() != heading {
                    let detail = format!("is {}, where {heading} should be", line.quoted());
                    return Err(Fault::on_line(FaultKind::StrayText, line.number, detail).into());
                }
                self.start_case()?;
            }
            (None, None) => return self.start_case().and_then(|()| self.push(line)),
        }
        self.case.take_if(|case| case.is_full()).map_or(Ok(()), |case| self.end_case(case))
    }

    fn finish(&mut self) -> Checked {
        self.pass_empty_lists();
        match self.case.take() {
            Some(unfinished) => self.end_case(unfinished),
            None if self.finished == self.boards.len() => Ok(()),
            None => Err(Fault::new(FaultKind::CutOff, "there is no answer").into()),
        }
    }

    /// A 1x1 board has no tiles to list.
    fn pass_empty_lists(&mut self) {
        if self.case.is_none() && self.style.format == Format::Tiles {
            self.finished +=
                self.boards[self.finished..].iter().take_while(|board| board.k() == 0).count();
        }
    }

    fn start_case(&mut self) -> Checked {
        let (style, side) = (self.style, self.boards[self.finished].side());
        self.case = Some(match style.format {
            Format::Tiles => Answer::Tiles(
                TileCheck::new(
                    self.dialect.tile_line.fields,
                    self.dialect.tile_line.base,
                    Some(side),
                )
                .into(),
            ),
            _ => Answer::Grid(
                TextGrid::new(
                    side as usize,
                    match style.layout.width {
                        Some(crate::Width::Fixed(width)) => Some(width),
                        _ => None,
                    },
                )?
                .numbers_only(self.hole_mark)
                .into(),
            ),
        });
        Ok(())
    }

    fn end_case(&mut self, case: Answer) -> Checked {
        case.finish()?
            .expect_at(Some(self.boards[self.finished].hole()))?
            .expect_marked(self.hole_mark)?;
        self.finished += 1;
        Ok(())
    }
}
