//! What the first lines say: where the answer starts, and whether it is a grid or a list.

use super::title::is_title;
use super::{Line, Lines, fields};
use crate::error::Error;
use crate::format::{Fields, Format};
use crate::verify::fault::{Checked, Stop, counted};
use crate::verify::{Fault, FaultKind, MAX_SIDE, too_large};

pub(super) enum Body {
    /// Numbers that touch can leave a power of two of tokens by chance. `likely_cause` is then the
    /// fault to report if the grid is invalid.
    Grid {
        side: usize,
        likely_cause: Option<Box<Fault>>,
    },
    Tiles,
}

pub(super) struct Head {
    pub(super) first_line: u64,
    pub(super) body: Body,
    /// What to add to a fault if lines were passed over, in case they were not meant as titles.
    pub(super) title: Option<String>,
}

impl Head {
    pub(super) fn of(
        lines: &Lines<'_>,
        format: Option<Format>,
        width: Option<usize>,
    ) -> Checked<Self> {
        if lines.looks_binary() {
            let advice = "this is neither text nor npy: a raw array needs --format raw, and \
                          a compressed file needs unpacking";
            return Err(Error::setting(advice).into());
        }
        let (mut lines, is_all) = lines.head()?;
        lines.retain(|line| !line.is_decoration());
        let mut titles = 0;
        while is_title(&lines[titles..], is_all, width)? {
            titles += 1;
        }
        let title = titles.checked_sub(1).map(|last| {
            format!(
                " (line {}, {}, was taken for a title)",
                lines[last].number,
                lines[last].quoted()
            )
        });
        let body = match (format, &lines[titles..]) {
            (Some(Format::Tiles), _) => Ok(Body::Tiles),
            (_, []) => Err(Fault::new(FaultKind::CutOff, "the input is empty").into()),
            (_, [only]) if is_all && titles > 0 && fields::separated(&only.text()).len() == 1 => {
                Err(no_grid(&lines[0]))
            }
            (_, lines) => body(lines, format.is_none(), is_all, width),
        };
        let body = body.map_err(|stop| stop.amended(|fault| fault.detail.extend(title.clone())))?;
        Ok(Self { first_line: lines.get(titles).map_or(1, |line| line.number), body, title })
    }
}

fn no_grid(line: &Line<'_>) -> Stop {
    Fault::on_line(
        FaultKind::StrayText,
        line.number,
        format!("is {}, and no grid follows", line.quoted()),
    )
    .into()
}

fn body(
    lines: &[Line<'_>],
    may_be_tiles: bool,
    is_all: bool,
    width: Option<usize>,
) -> Checked<Body> {
    let (first, text) = (&lines[0], lines[0].text());
    let count_of = |line: &Line<'_>| {
        let text = line.text();
        let in_columns =
            width.and_then(|width| fields::columns(&text, width)).map(|labels| labels.len());
        in_columns
            .filter(|count| count.is_power_of_two())
            .unwrap_or_else(|| fields::separated(&text).len())
    };
    let counts: Vec<_> = lines.iter().take(3).map(count_of).collect();
    let (count, is_alone) = (counts[0], is_all && lines.len() == 1);
    if count > MAX_SIDE {
        return Err(too_large(&format!("line {} has over {MAX_SIDE} numbers", first.number)).into());
    }
    let tile_numbers = Fields::IdAndCells.number_count();
    // No list has seven or eight tiles, so that is a grid of the wrong size.
    let is_near_square = is_all && matches!(lines.len(), 7 | 8);
    if may_be_tiles
        && count == tile_numbers
        && counts.get(1).is_none_or(|&next| next <= count)
        && !is_near_square
    {
        return Ok(Body::Tiles);
    }
    if is_alone && text.chars().filter(|c| c.is_alphabetic()).count() > 1 {
        return Err(no_grid(first));
    }
    // If the next two lines agree on a side, it is the first that is wrong.
    let below = counts
        .get(1)
        .copied()
        .filter(|&next| next.is_power_of_two() && next > 1 && counts.last() == Some(&next));
    let is_outvoted = |side: usize| side > count || counts.len() == 3;
    let side = below
        .filter(|&side| is_outvoted(side))
        .or(Some(count).filter(|&count| count.is_power_of_two() && (count > 1 || is_alone)));
    if let Some(side) = side.filter(|&side| fields::row(&text, side, width).is_some()) {
        let is_uneven = fields::number_lengths(&fields::separated(&text))
            .is_some_and(|(shortest, longest)| width.is_none() && longest > 2 * shortest + 2);
        let likely_cause = is_uneven
            .then(|| fields::touching_columns(&text, None))
            .flatten()
            .map(|detail| Fault::on_line(FaultKind::RunTogether, first.number, detail));
        return Ok(Body::Grid { side, likely_cause });
    }
    let numbers = counted(count, "number");
    let (kind, detail) = match (fields::run_together(&text, side, width), side) {
        (Some(detail), _) => (FaultKind::RunTogether, detail),
        (_, Some(side)) if count <= 3 && (count + 1 < side || is_all && lines.len() > side) => (
            FaultKind::StrayText,
            format!("is {}, above rows of {side} numbers: print only the grid", first.quoted()),
        ),
        (_, Some(side)) => {
            (FaultKind::Ragged, format!("has {numbers}, where the rows below have {side}"))
        }
        _ if is_alone && !first.is_ended => {
            (FaultKind::CutOff, format!("has {numbers}, and then the input ends"))
        }
        _ if count == 1 => (
            FaultKind::WrongSize,
            format!(
                "is {}, which only a 1x1 grid starts with, but more lines follow",
                first.quoted()
            ),
        ),
        _ => {
            let hint = if count > 3 && (count - 1).is_power_of_two() {
                "; if the first only counts the rows, leave it out"
            } else {
                ""
            };
            (FaultKind::WrongSize, format!("has {numbers}, which is not a power of two{hint}"))
        }
    };
    Err(Fault::on_line(kind, first.number, detail).into())
}
