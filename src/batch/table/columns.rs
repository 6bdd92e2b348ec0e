//! What a table's header says, and the job in each row below it.

use csv::ByteRecord;

use super::Job;
use super::records::is_blank;
use crate::batch::name;
use crate::engine::board::{Cell, Problem, Size};
use crate::support::input;
use crate::support::quoting;

/// The place of each column that means something.
#[derive(Default)]
pub(super) struct Columns {
    header: ByteRecord,
    k: Option<usize>,
    n: Option<usize>,
    rows: Option<usize>,
    cols: Option<usize>,
    variant: Option<usize>,
    row: Option<usize>,
    col: Option<usize>,
    pub(super) name: Option<usize>,
    repeated: Option<(usize, String)>,
}

/// A column, from 0, and what is wrong in it.
type Flaw = (usize, String);

fn bare_text(field: &[u8]) -> String {
    input::normalize(field).trim().trim_matches(['"', '\'']).trim().to_owned()
}

impl Columns {
    pub(super) fn of(header: &ByteRecord) -> Self {
        let mut columns = Self { header: header.clone(), ..Self::default() };
        for (index, field) in header.iter().enumerate() {
            let title = bare_text(field).to_ascii_lowercase();
            let column = match title.trim_start_matches(['#', ' ']) {
                "k" => &mut columns.k,
                "n" => &mut columns.n,
                "rows" => &mut columns.rows,
                "cols" | "columns" => &mut columns.cols,
                "variant" => &mut columns.variant,
                "row" => &mut columns.row,
                "col" | "column" => &mut columns.col,
                "name" => &mut columns.name,
                _ => continue,
            };
            if column.replace(index).is_some() {
                columns.repeated = Some((index, title));
            }
        }
        columns
    }

    pub(super) fn missing(&self) -> Vec<&'static str> {
        let size = self.k.or(self.n).or(self.rows.and(self.cols));
        let needed = [(size, "k (or n)"), (self.row, "row"), (self.col, "col")];
        needed.into_iter().filter(|(column, _)| column.is_none()).map(|(_, title)| title).collect()
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        if let Some(column) = self.rows.xor(self.cols) {
            let message = "a size needs both the columns rows and cols: add one, or rename this";
            return Err((column, message.to_owned()));
        }
        self.repeated.as_ref().map_or(Ok(()), |(index, title)| {
            Err((*index, format!("a second column is called {title}: rename one")))
        })
    }

    /// Whether this row is the header again, as where two tables were joined.
    pub(super) fn is_header(&self, fields: &ByteRecord) -> bool {
        *fields == self.header
    }

    pub(super) fn job<'a>(&self, fields: &'a ByteRecord) -> Result<Job<'a>, Flaw> {
        let titles = self.header.len();
        if let Some(extra) = fields.iter().skip(titles).position(|field| !is_blank(field)) {
            let advice = "add a title, or quote the field that holds a separator";
            return Err((
                titles + extra,
                format!("the header has only {titles} columns: {advice}"),
            ));
        }
        let problem = self.problem(fields)?;
        let name = self.name.and_then(|column| Some((column, fields.get(column)?)));
        let name = name.map_or(Ok(""), |(column, field)| {
            name::parse(field).map_err(|problem| (column, problem))
        })?;
        let variant = |column| match fields.get(column) {
            Some(field) if !is_blank(field) => number(fields, column, "variant"),
            _ => Ok(0),
        };
        Ok(Job { problem, variant: self.variant.map(variant).transpose()?, name })
    }

    /// Whether a board with no hole must have a tiling depends on the dialect, so that is left.
    fn problem(&self, fields: &ByteRecord) -> Result<Problem, Flaw> {
        let size = self.size(fields)?;
        let [row, col] = [self.row, self.col].map(|column| column.expect("the header has both"));
        let says_none = |column| {
            fields.get(column).is_some_and(|field| {
                digits(field).is_none() && bare_text(field).eq_ignore_ascii_case("none")
            })
        };
        match (says_none(row), says_none(col)) {
            (true, true) => return Ok(Problem::unchecked(size, None)),
            (false, false) => {}
            _ => return Err((row, "for no hole, write none in both row and col".to_owned())),
        }
        let coordinate = |column, title, side| match number(fields, column, title)? {
            value if value < side => Ok(value),
            value => Err((column, self.off_board(size, side, title, value))),
        };
        let hole =
            Cell::new(coordinate(row, "row", size.rows())?, coordinate(col, "col", size.cols())?);
        let problem = Problem::unchecked(size, Some(hole));
        problem.check_tiling().map_err(|error| (self.n.unwrap_or(row), error.to_string()))?;
        Ok(problem)
    }

    /// A table may give sizes in several ways, if each row fills one or they agree.
    fn size(&self, fields: &ByteRecord) -> Result<Size, Flaw> {
        let is_filled = |column: usize| fields.get(column).is_some_and(|field| !is_blank(field));
        let ways = || [self.k, self.n, self.rows].into_iter().flatten();
        let mut given = ways().filter(|&column| {
            is_filled(column) || Some(column) == self.rows && self.cols.is_some_and(is_filled)
        });
        let first = given.next().or_else(|| ways().next()).expect("the header has a size");
        let size = self.size_in(fields, first)?;
        let Some(other) = given.find(|&other| self.size_in(fields, other).ok() != Some(size))
        else {
            return Ok(size);
        };
        let message = match size.k() {
            Some(k) if Some(other) == self.n => format!("n must be {} where k is {k}", size.rows()),
            _ => format!("rows and cols must give the same size, {size}"),
        };
        Err((other, message + ": keep only one of them"))
    }

    /// `column` is that of `k`, `n` or `rows`.
    fn size_in(&self, fields: &ByteRecord, column: usize) -> Result<Size, Flaw> {
        let has_two_sides = |text: &String| text.contains(['x', 'X', '×', '*']);
        let size = if Some(column) == self.k {
            Size::from_any_k(number(fields, column, "k")?)
        } else if let Some((rows, cols)) = self.rows.zip(self.cols).filter(|at| at.0 == column) {
            Size::new(number(fields, rows, "rows")?, number(fields, cols, "cols")?)
        } else if let Some(text) = fields.get(column).map(bare_text).filter(has_two_sides) {
            text.parse()
        } else {
            let side = number(fields, column, "n")?;
            Size::new(side, side)
        };
        size.map_err(|error| (column, error.to_string()))
    }

    fn off_board(&self, size: Size, side: u64, title: &str, value: u64) -> String {
        let hint = if value == side {
            " (not from 1, even with a dialect)".to_owned()
        } else if self.k.or(self.rows).is_none()
            && size.rows() == size.cols()
            && side <= 32
            && value < 1 << side
        {
            format!("; if {side} is k and not the side, call that column k")
        } else {
            String::new()
        };
        format!("{title} {value} is off the {size} board: count from 0 to {}{hint}", side - 1)
    }
}

/// Nearly every field is plain digits, which need no cleaning.
fn digits(field: &[u8]) -> Option<u64> {
    str::from_utf8(field).ok()?.parse().ok()
}

fn number(fields: &ByteRecord, column: usize, title: &str) -> Result<u64, Flaw> {
    let field = fields.get(column).unwrap_or_default();
    if let Some(number) = digits(field) {
        return Ok(number);
    }
    let text = bare_text(field);
    let problem = match input::whole_number(&text.replace(',', ".")) {
        _ if text.is_empty() => "is missing".to_owned(),
        _ if may_be_thousands(&text) => {
            format!("{} may have a thousands separator", quoting::quote(&text))
        }
        Some(number) => return Ok(number),
        None => input::describe_bad_number(&text),
    };
    Err((column, format!("{title} {problem}: write it in plain digits, such as 12")))
}

/// `2.000` and `2,000` are two in one country and two thousand in the next.
fn may_be_thousands(text: &str) -> bool {
    text.split_once(['.', ',']).is_some_and(|(high, low)| {
        high.parse::<u16>().is_ok_and(|high| (1..1000).contains(&high)) && low.len() == 3
    })
}
