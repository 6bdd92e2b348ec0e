//! What a table's header says, and the job in each row below it.

use csv::ByteRecord;

use super::records::is_blank;
use crate::batch::name;
use crate::board::{Board, Cell};
use crate::input;

/// The place of each column that means something.
#[derive(Default)]
pub(super) struct Columns {
    header: ByteRecord,
    k: Option<usize>,
    n: Option<usize>,
    row: Option<usize>,
    col: Option<usize>,
    pub(super) name: Option<usize>,
    repeated: Option<(usize, String)>,
}

/// A column, from 0, and what is wrong in it.
type Problem = (usize, String);

fn plain(field: &[u8]) -> String {
    input::normalize(field).trim().trim_matches(['"', '\'']).trim().to_owned()
}

impl Columns {
    pub(super) fn of(header: &ByteRecord) -> Self {
        let mut columns = Self { header: header.clone(), ..Self::default() };
        for (index, field) in header.iter().enumerate() {
            let title = plain(field).to_ascii_lowercase();
            let column = match title.trim_start_matches(['#', ' ']) {
                "k" => &mut columns.k,
                "n" => &mut columns.n,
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
        let needed = [(self.k.or(self.n), "k (or n)"), (self.row, "row"), (self.col, "col")];
        needed.into_iter().filter(|(column, _)| column.is_none()).map(|(_, title)| title).collect()
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        self.repeated.as_ref().map_or(Ok(()), |(index, title)| {
            Err((*index, format!("a second column is called {title}: rename one")))
        })
    }

    /// Whether this row is the header again, as where two tables were joined.
    pub(super) fn is_header(&self, fields: &ByteRecord) -> bool {
        *fields == self.header
    }

    pub(super) fn job<'a>(&self, fields: &'a ByteRecord) -> Result<(Board, &'a str), Problem> {
        let titles = self.header.len();
        if let Some(extra) = fields.iter().skip(titles).position(|field| !is_blank(field)) {
            let advice = "add a title, or quote the field that holds a separator";
            return Err((
                titles + extra,
                format!("the header has only {titles} columns: {advice}"),
            ));
        }
        let board = self.sized_board(fields)?;
        let coordinate = |column: Option<usize>, title| {
            let column = column.expect("the header has every needed column");
            match number(fields, column, title)? {
                value if value < board.side() => Ok(value),
                value => Err((column, self.off_board(&board, title, value))),
            }
        };
        let hole = Cell::new(coordinate(self.row, "row")?, coordinate(self.col, "col")?);
        let name = self.name.and_then(|column| Some((column, fields.get(column)?)));
        let name = name.map_or(Ok(""), |(column, field)| {
            name::parse(field).map_err(|problem| (column, problem))
        })?;
        Ok((board.miniature(board.k(), hole), name))
    }

    /// A table may have both `k` and `n`, if each row fills one or they agree.
    fn sized_board(&self, fields: &ByteRecord) -> Result<Board, Problem> {
        let is_filled = |&column: &usize| fields.get(column).is_some_and(|field| !is_blank(field));
        let read = |column: usize| {
            let board = if Some(column) == self.k {
                Board::from_typed_k(number(fields, column, "k")?, Cell::default())
            } else {
                Board::from_side(number(fields, column, "n")?, Cell::default())
            };
            board.map_err(|error| (column, error.to_string()))
        };
        match (self.k.filter(is_filled), self.n.filter(is_filled)) {
            (Some(k), Some(n)) => {
                let board = read(k)?;
                read(n).ok().filter(|other| *other == board).ok_or_else(|| {
                    let (k, side) = (board.k(), board.side());
                    (n, format!("n must be {side} where k is {k}: keep only one of them"))
                })
            }
            (k, n) => read(k.or(n).or(self.k).or(self.n).expect("the header has k or n")),
        }
    }

    fn off_board(&self, board: &Board, title: &str, value: u64) -> String {
        let side = board.side();
        let hint = if value == side {
            " (not from 1, even with a dialect)".to_owned()
        } else if self.k.is_none() && side <= 32 && value < 1 << side {
            format!("; if {side} is k and not the side, call that column k")
        } else {
            String::new()
        };
        let last = side - 1;
        format!("{title} {value} is off the {side}x{side} board: count from 0 to {last}{hint}")
    }
}

fn number(fields: &ByteRecord, column: usize, title: &str) -> Result<u64, Problem> {
    let text = plain(fields.get(column).unwrap_or_default());
    let problem = match input::whole_number(&text.replace(',', ".")) {
        _ if text.is_empty() => "is missing".to_owned(),
        _ if may_be_thousands(&text) => {
            format!("{} may have a thousands separator", input::quote(&text))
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
