//! What the labels of a grid in memory are: IDs, colours or shapes, and in which alphabet.

use foldhash::HashSet;

use super::Verifier;
use crate::answers::fault::in_right_tiles;
use crate::answers::read::Table;
use crate::engine::board::{Area, Cell, TileMark};
use crate::engine::format::Format;

/// As many as there are letters.
const MOST_COLOURS: usize = 26;
/// A corner of this side shows what the labels of a whole grid are.
const SAMPLED_SIDE: u64 = 64;

/// Whether the grid has no more labels than an alphabet and a hole's mark.
pub(crate) fn has_few_labels(table: &Table) -> bool {
    let mut seen = HashSet::default();
    table
        .codes
        .iter()
        .take((SAMPLED_SIDE * SAMPLED_SIDE) as usize)
        .all(|code| !seen.insert(code) || seen.len() <= MOST_COLOURS + 1)
}

/// For a grid that is no tiling: the mark under which most of it is right, and clearly more than as
/// IDs. Otherwise it is IDs.
pub(crate) fn likeliest_mark(table: &Table) -> TileMark {
    if table.form.format == Format::Tiles || !has_few_labels(table) {
        return TileMark::Id;
    }
    let cols = table.form.cols;
    let area = Area::new(0..SAMPLED_SIDE.min(table.rows().len() as u64), 0..SAMPLED_SIDE.min(cols));
    let label = |cell: Cell| table.codes[(cell.row * cols + cell.col) as usize];
    let labels: Vec<_> = area.cells().map(label).collect();
    let [as_ids, as_colours, as_shapes] = [TileMark::Id, TileMark::Colour, TileMark::Shape]
        .map(|mark| in_right_tiles(&area, &labels, mark, &[1, 2, 3, 4]))
        .map(|cells| cells.into_iter().filter(|&is_right| is_right).count());
    let (mark, best) = if as_shapes > as_colours {
        (TileMark::Shape, as_shapes)
    } else {
        (TileMark::Colour, as_colours)
    };
    // Any one tile is a right colour, so it takes two.
    let is_most = best > 3 && 2 * best as u128 > area.cell_count();
    if is_most && 2 * best > 3 * as_ids { mark } else { TileMark::Id }
}

/// The labels that repeat, if as colours, or in some order as the shapes, they are a tiling.
pub(super) fn fitting_alphabet(table: &Table, mark: TileMark) -> Option<Vec<String>> {
    if table.form.format == Format::Tiles {
        return None;
    }
    let most = if mark == TileMark::Shape { 4 } else { MOST_COLOURS };
    let mut seen = HashSet::default();
    let mut repeated = Vec::new();
    for &code in &table.codes {
        if !seen.insert(code) && !repeated.contains(&code) {
            repeated.push(code);
        }
        if seen.len() > most + 1 {
            return None;
        }
    }
    repeated.sort_unstable();
    let text = |&code: &u64| table.form.labels.text(code);
    let (mut letters, used): (Vec<_>, Vec<_>) =
        (repeated.iter().map(text).collect(), seen.iter().map(text).collect());
    let fits = |alphabet: &Vec<String>| {
        let verifier = Verifier::new().with_any_size().with_tile_mark(mark).with_alphabet(alphabet);
        verifier.check_table(table).is_ok_and(|verdict| verdict.is_valid())
    };
    if mark != TileMark::Shape {
        return Some(letters).filter(fits);
    }
    // A small board may lack a shape, which can then be anything else.
    letters
        .extend((1..=9).map(|digit: u8| digit.to_string()).filter(|spare| !used.contains(spare)));
    permutations().map(|order| order.map(|place| letters[place].clone()).to_vec()).find(fits)
}

/// All 24 orders of four things, the plain one first.
pub(crate) fn permutations() -> impl Iterator<Item = [usize; 4]> {
    let all = (0..256).map(|digits: usize| [6, 4, 2, 0].map(|shift| digits >> shift & 3));
    all.filter(|order| (0..4).all(|place| order.contains(&place)))
}
