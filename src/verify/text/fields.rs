//! The ways in which a line may hold a row's labels.

use crate::format::MAX_DIGITS;
use crate::input;
use crate::verify::{MAX_SIDE, names};

/// The line's tokens. Past the longest row, one more stands for all the rest.
pub(super) fn separated(text: &str) -> Vec<&str> {
    input::tokens(text).take(MAX_SIDE + 1).collect()
}

/// Exactly `side` labels, if there is a way to read the line as so many.
pub(super) fn row(text: &str, side: usize, width: Option<usize>) -> Option<Vec<&str>> {
    let fits = |labels: &Vec<&str>| labels.len() == side;
    Some(separated(text)).filter(fits).or_else(|| columns(text, width?).filter(fits)).or_else(
        || b",;\t".iter().find_map(|&delimiter| with_a_blank(text, delimiter).filter(fits)),
    )
}

/// The line cut into columns, unless that splits a label or leaves two in one column.
pub(super) fn columns(text: &str, width: usize) -> Option<Vec<&str>> {
    // Only a blank hole at the end of a line needs the spaces after the last label.
    let trimmed = text.trim_end();
    let count = trimmed.chars().count().div_ceil(width);
    let text = if count.is_power_of_two() { trimmed } else { text };
    let starts = text.char_indices().step_by(width).map(|(start, _)| start);
    let ends = starts.clone().skip(1).chain([text.len()]);
    let label =
        |(start, end)| Some(text[start..end].trim()).filter(|label: &&str| !label.contains(' '));
    starts.zip(ends).take(MAX_SIDE + 1).map(label).collect()
}

/// Delimited fields of which one is empty, as a spreadsheet saves a hole that was left blank.
fn with_a_blank(text: &str, delimiter: u8) -> Option<Vec<&str>> {
    let label = |field| {
        let mut tokens = input::tokens(field);
        Some(tokens.next().unwrap_or_default()).filter(|_| tokens.next().is_none())
    };
    let labels: Vec<_> =
        text.split(char::from(delimiter)).take(MAX_SIDE + 1).map(label).collect::<Option<_>>()?;
    (labels.iter().filter(|label| label.is_empty()).count() == 1).then_some(labels)
}

/// The lengths of the shortest and the longest number among `tokens`.
pub(super) fn number_lengths(tokens: &[&str]) -> Option<(usize, usize)> {
    let is_digits = |token: &&&str| token.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let lengths = || tokens.iter().filter(is_digits).map(|token| token.len());
    lengths().min().zip(lengths().max())
}

/// What to say of a line that reads as a row once it is cut into columns of some width.
pub(super) fn touching_columns(text: &str, side: Option<usize>) -> Option<String> {
    let (_, longest) = number_lengths(&separated(text))?;
    let is_row = |labels: Vec<&str>| {
        side.map_or(labels.len().is_power_of_two(), |side| labels.len() == side)
            && labels.iter().filter(|label| names::is_word(label)).count() <= 1
            && looks_like_tiles(&labels)
    };
    let width =
        (1..longest.min(MAX_DIGITS + 1)).find(|&width| columns(text, width).is_some_and(is_row))?;
    Some(format!("has columns with nothing between them: --width {width} reads those"))
}

/// For a line with too few tokens: what to say of it, if that is because its numbers touch.
pub(super) fn run_together(
    text: &str,
    side: Option<usize>,
    width: Option<usize>,
) -> Option<String> {
    if let Some(detail) = touching_columns(text, side) {
        return Some(detail);
    }
    let tokens = separated(text);
    let (shortest, longest) = number_lengths(&tokens)?;
    // Labels need no more digits than the count of cells has, unless they are sparse.
    let usual = 2 * side.unwrap_or(tokens.len()).max(2).ilog10() as usize + 2;
    let is_outsize = longest > MAX_DIGITS
        || (longest > usual && (longest >= 2 * shortest + 2 || tokens.len() == 1));
    is_outsize.then(|| match width {
        Some(width) => format!("has numbers too long for columns of {width}: print them wider"),
        None => "has numbers with nothing between them: print a space after each".to_owned(),
    })
}

/// Whether neighbours are equal about as often as along a row of tiles.
fn looks_like_tiles(labels: &[&str]) -> bool {
    let equal_pairs = labels.windows(2).filter(|pair| pair[0] == pair[1]).count();
    (labels.len() <= 2 || equal_pairs >= labels.len().div_ceil(8))
        && equal_pairs <= labels.len() * 5 / 8
}
