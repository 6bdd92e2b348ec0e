//! The ways in which a line may hold a row's labels.

use crate::format::TileMark;
use crate::input;
use crate::verify::rules::{MAX_SIDE, Rules};

/// The line's tokens. Past the longest row, one more stands for all the rest.
pub(crate) fn separated(text: &str) -> Vec<&str> {
    input::tokens(text).take(MAX_SIDE + 1).collect()
}

/// The cells of a line whose number is not known yet.
pub(crate) fn natural<'a>(text: &'a str, rules: &Rules) -> Vec<&'a str> {
    let tokens = separated(text);
    let in_columns = rules.width.and_then(|width| columns(text.trim_end(), width));
    match (in_columns.filter(|columns| columns.len() > tokens.len()), &tokens[..]) {
        (Some(columns), _) if blanks(&columns) <= 1 => columns,
        (_, [only]) if rules.mark != TileMark::Id => characters(only),
        _ => tokens,
    }
}

/// Exactly `count` cells, if there is a way to read the line as so many.
pub(crate) fn exactly<'a>(text: &'a str, count: usize, rules: &Rules) -> Option<Vec<&'a str>> {
    let fits = |cells: &Vec<&str>| cells.len() == count;
    Some(separated(text))
        .filter(fits)
        .or_else(|| Some(natural(text, rules)).filter(fits))
        // Only a blank hole at the end of a line needs the spaces after the last label.
        .or_else(|| columns(text, rules.width?).filter(fits))
        .or_else(|| {
            [',', ';', '\t']
                .into_iter()
                .find_map(|delimiter| with_a_blank(text, delimiter).filter(fits))
        })
}

/// One character a cell.
pub(crate) fn characters(text: &str) -> Vec<&str> {
    let cells = text.char_indices().map(|(start, c)| text[start..][..c.len_utf8()].trim());
    cells.take(MAX_SIDE + 1).collect()
}

/// The line cut into columns, unless that leaves two labels in one.
pub(crate) fn columns(text: &str, width: usize) -> Option<Vec<&str>> {
    let starts = text.char_indices().step_by(width).map(|(start, _)| start);
    let ends = starts.clone().skip(1).chain([text.len()]);
    let label =
        |(start, end)| Some(text[start..end].trim()).filter(|label: &&str| !label.contains(' '));
    starts.zip(ends).take(MAX_SIDE + 1).map(label).collect()
}

/// Delimited fields of which one is empty, as a spreadsheet saves a hole that was left blank.
pub(in crate::verify) fn with_a_blank(text: &str, delimiter: char) -> Option<Vec<&str>> {
    let label = |field| {
        let mut tokens = input::tokens(field);
        Some(tokens.next().unwrap_or_default()).filter(|_| tokens.next().is_none())
    };
    let labels: Vec<_> =
        text.split(delimiter).take(MAX_SIDE + 1).map(label).collect::<Option<_>>()?;
    (blanks(&labels) == 1).then_some(labels)
}

fn blanks(cells: &[&str]) -> usize {
    cells.iter().filter(|cell| cell.is_empty()).count()
}

/// The text before a list of lists that is printed on one line, its rows, and the text after it.
pub(crate) fn nested_list(text: &str) -> Option<(&str, Vec<&str>, &str)> {
    const OPENING: [char; 3] = ['[', '(', '{'];
    const CLOSING: [char; 3] = [']', ')', '}'];
    let is_doubled =
        |brackets: [char; 3], at: &usize| text[at + 1..].trim_start().starts_with(brackets);
    let start = text.match_indices(OPENING).map(|(at, _)| at).find(|at| is_doubled(OPENING, at))?;
    let end = text.rmatch_indices(CLOSING).map(|(at, _)| at).find(|at| is_doubled(CLOSING, at))?;
    let rows =
        text.get(start..end)?.split(CLOSING).filter(|row| input::tokens(row).next().is_some());
    let rows: Vec<_> = rows.take(MAX_SIDE + 1).collect();
    // Brackets around each single label are only decoration.
    (rows.len() > 1 && input::tokens(rows[0]).nth(1).is_some()).then_some((
        &text[..start],
        rows,
        &text[end..],
    ))
}
