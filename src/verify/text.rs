//! Checking an answer that is text: the three stages, joined.

use std::io::Read;

use super::check::{SizedGrid, TileCheck};
use super::fault::{Checked, Stop};
use super::find::loose::{self, Transcript};
use super::find::{PassedOver, is_decoration, strict};
use super::labels::{self, Labels};
use super::rules::Rules;
use super::split::{Line, Lines, cells};
use super::tiling::Tiling;
use super::{Fault, FaultKind, binary, misfit};
use crate::error::Error;
use crate::format::{Format, TileLine};
use crate::input;
use crate::options::Options;
use crate::remedy::Remedy;

/// As long as a hole mark may be.
const MAX_LABEL: usize = 1024;

pub(super) fn check(
    input: &mut (dyn Read + Send),
    rules: &Rules,
    passed_over: &mut PassedOver,
    options: &Options,
) -> Checked<Tiling> {
    if !rules.is_loose || rules.format == Some(Format::Tiles) {
        return check_strictly(Lines::open(input)?, rules, passed_over, options);
    }
    let bytes = loose::read_all(input)?;
    refuse_binary(&bytes)?;
    let transcript = Transcript::new(&bytes);
    let Some(rows) = transcript.find_grid(rules, passed_over) else {
        // It may still be a list of tiles, or a single cell.
        return check_strictly(Lines::open(&bytes[..])?, rules, passed_over, options);
    };
    let cols = rows[0].cells().len() as u64;
    let mut grid = SizedGrid::new(cols, rules, Labels::default(), Some(rows[0].line))?;
    for row in rows {
        options.check_cancelled()?;
        push_cells(&mut grid, &row.cells(), row.line)?;
    }
    grid.finish()
}

fn refuse_binary(head: &[u8]) -> Checked {
    let head = &head[..head.len().min(binary::TELLING_BYTES)];
    if head.contains(&0) || head.starts_with(b"\x1F\x8B") {
        let advice = "this is neither text nor npy: a compressed file needs unpacking, and a raw \
                      array must be named as one";
        return Err(Error::setting(advice).suggesting([Remedy::Raw]).into());
    }
    Ok(())
}

fn check_strictly(
    lines: Lines<'_>,
    rules: &Rules,
    passed_over: &mut PassedOver,
    options: &Options,
) -> Checked<Tiling> {
    refuse_binary(lines.start())?;
    let mut head = lines.first_rows()?;
    head.retain(|row| !is_decoration(&row.text, rules));
    let is_named_a_list = rules.format == Some(Format::Tiles);
    let Some(top) = head.first() else {
        if !is_named_a_list {
            return Err(Fault::new(FaultKind::CutOff, "the input is empty").into());
        }
        // A 1x1 board has no tiles.
        return Answer::list(rules).read(lines, 1, rules, passed_over, options);
    };
    let start = strict::find_start(&head, rules);
    let Some(first_line) = head.get(start.titles).map(|row| row.line) else {
        let answer = if is_named_a_list { "tile" } else { "grid" };
        let detail = format!("is {}, and no {answer} follows", input::quote(&top.text));
        return Err(Fault::on_line(FaultKind::StrayText, top.line, detail).into());
    };
    let after_titles = head[..start.titles].last().map_or(1, |title| title.line + 1);
    if start.is_list {
        return Answer::list(rules).read(lines, after_titles, rules, passed_over, options);
    }
    Answer::grid(start.cells, first_line, rules)
        .and_then(|grid| grid.read(lines, after_titles, rules, passed_over, options))
        .map_err(|stop| stop.amended(|fault| misfit::reword(fault, &head, &start)))
}

enum Answer {
    Grid {
        grid: Box<SizedGrid>,
        /// Whether the input may end in the middle of a label.
        is_unended: bool,
    },
    List(Box<TileCheck>),
}

impl Answer {
    fn grid(cols: usize, first_line: u64, rules: &Rules) -> Checked<Self> {
        let grid = SizedGrid::new(cols as u64, rules, Labels::default(), Some(first_line))?;
        Ok(Self::Grid { grid: grid.into(), is_unended: false })
    }

    fn list(rules: &Rules) -> Self {
        Self::List(TileCheck::new(TileLine::default(), rules.sizes).into())
    }

    /// Checks all but decoration, from line `from` on.
    fn read(
        mut self,
        lines: Lines<'_>,
        from: u64,
        rules: &Rules,
        passed_over: &mut PassedOver,
        options: &Options,
    ) -> Checked<Tiling> {
        let mut take = |row: &Line<'_>| {
            if row.number < from || row.numbers.is_none() && is_decoration(&row.text(), rules) {
                passed_over.add(row.number);
                return Ok(());
            }
            self.push(row, rules)
        };
        lines.for_each(options, |line| line.for_each_row(&mut take))?;
        self.finish()
    }

    fn push(&mut self, line: &Line<'_>, rules: &Rules) -> Checked {
        match self {
            Self::Grid { grid, is_unended } => {
                *is_unended = !line.is_ended;
                push_row(grid, line, rules)
            }
            Self::List(tiles) => push_tile(tiles, line),
        }
    }

    fn finish(self) -> Checked<Tiling> {
        match self {
            Self::List(tiles) => tiles.finish(),
            Self::Grid { grid, is_unended } => {
                let corner = (grid.rows_read, grid.cols as u64);
                grid.finish().map_err(|stop| {
                    stop.amended(|fault| misfit::reword_cut(fault, corner, is_unended))
                })
            }
        }
    }
}

fn push_row(grid: &mut SizedGrid, line: &Line<'_>, rules: &Rules) -> Checked {
    if let Some(numbers) = line.numbers.filter(|numbers| numbers.len() == grid.cols) {
        return grid.push(numbers, Some(line.number));
    }
    let text = line.text();
    match cells::exactly(&text, grid.cols, rules) {
        Some(cells) => push_cells(grid, &cells, line.number),
        None if grid.is_full() => Err(grid.interrupt(misfit::after_the_end(line))),
        None => Err(grid.interrupt(misfit::not_a_row(line, grid.rows_read, grid.cols))),
    }
}

fn push_cells(grid: &mut SizedGrid, cells: &[&str], line: u64) -> Checked {
    let mut codes = Vec::with_capacity(cells.len());
    for cell in cells {
        if cell.len() > MAX_LABEL {
            let detail = format!("has {}, which is not a label", input::quote(cell));
            return Err(grid.interrupt(Fault::on_line(FaultKind::StrayText, line, detail)));
        }
        codes.push(grid.labels().code(cell)?);
    }
    grid.push(&codes, Some(line))
}

fn push_tile(tiles: &mut TileCheck, line: &Line<'_>) -> Checked {
    let wanted = TileLine::default().fields.number_count();
    let number = |token| {
        let fitting = labels::integer(token).filter(|&number| number >= i64::MIN.into());
        let detail = || format!("has {}, which is not a number", input::quote(token));
        fitting
            .map(|number| number as u64)
            .ok_or_else(|| Stop::from(Fault::on_line(FaultKind::StrayText, line.number, detail())))
    };
    let (text, typed): (_, Vec<u64>);
    let numbers = match line.numbers {
        Some(numbers) => numbers,
        None => {
            text = line.text();
            typed = input::tokens(&text).take(wanted + 1).map(number).collect::<Checked<_>>()?;
            &typed
        }
    };
    if numbers.len() != wanted {
        return Err(misfit::not_a_tile(line, numbers.len(), wanted).into());
    }
    tiles.push(numbers, line.number)
}
