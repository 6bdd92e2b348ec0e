//! Where each case lies in an output that has several.

use std::ops::RangeInclusive;

use crate::answers::verify::Verifier;
use crate::engine::board::TileMark;
use crate::support::options::Options;

/// The lines of each board in `text`, right or wrong, counted from 1. They are found as by
/// [`Verifier::with_loose`].
///
/// ```
/// let output = "Case 1: \n0 1\n1 1\nCase 2: \n1 1\n1 0\n";
/// assert_eq!(tromino::explain::cases_in(output), [2..=3, 5..=6]);
/// ```
pub fn cases_in(text: &str) -> Vec<RangeInclusive<u64>> {
    // Right IDs are right colours too.
    let squares = Verifier::new().with_loose(true).with_tile_mark(TileMark::Colour);
    // Only a size that is known parts two boards with no line between them, so squares come first.
    let [squares, rectangles] = [squares.clone(), squares.with_any_size()]
        .map(|verifier| verifier.boards_in(text.as_bytes(), &Options::new()).unwrap_or_default());
    let tiled_lines = |boards: &[(RangeInclusive<u64>, bool)]| {
        boards
            .iter()
            .filter(|(_, is_tiling)| *is_tiling)
            .flat_map(|(lines, _)| lines.clone())
            .count()
    };
    let boards =
        if tiled_lines(&rectangles) > tiled_lines(&squares) { rectangles } else { squares };
    boards.into_iter().map(|(lines, _)| lines).collect()
}
