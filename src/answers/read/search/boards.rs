//! All the boards in a text. Of the proposals for the same lines, the best stands for them all.

use super::pattern::NARROW;
use super::proposals::{Bottom, Proposal};
use super::transcript::Line;
use crate::answers::fault::{Checked, Stop};
use crate::answers::read::is_row::{RowRule, is_short};
use crate::answers::read::labels::is_word;
use crate::answers::read::row::is_long_word;
use crate::answers::read::streamed::LineParser;
use crate::answers::read::{Reader, Sizes, form};
use crate::engine::board::Cell;
use crate::support::input;

/// The search gives up once it has read its text this many times over, which keeps its time linear.
/// Only a flood of boards that are nearly right comes near that.
const MAX_PASSES: usize = 64;
const SPARE_BYTES: usize = 4 << 20;
/// The last so many rows show what a proposal is.
const SAMPLED_ROWS: usize = 32;
/// Of a wide proposal, only as many rows are sampled as have about this many cells.
const SAMPLED_CELLS: usize = 8192;
/// A tiling above more rows than this is not looked for, since it could not pass anyway.
const SURPLUS_ROWS: usize = 2;

/// What makes one proposal likelier than another to be the board, from the most telling down.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_tiling: bool,
    /// Whether it is whole, and of a height that was asked for.
    has_right_height: bool,
    /// The boxes of four cells in which exactly three are equal, as in `2 2` above `2 0`.
    tiles: usize,
    has_allowed_width: bool,
    /// Rows count for it, and lines that are no rows against it.
    rows: isize,
}

pub(super) struct Board<'a> {
    pub(super) proposal: Proposal<'a>,
    merit: Merit,
    /// Whether it has an allowed size, and each row has its cells.
    pub(super) is_whole: bool,
    /// Of a tiling.
    pub(super) hole: Option<Cell>,
    /// Whether it is a try at a board, be it right or wrong, and not a few lines of a log such as
    /// `put 1 1 2` above `put 2 0 0`.
    pub(super) is_meant: bool,
    /// It knows the board's own labels.
    pub(super) rule: RowRule<'a>,
}

impl Board<'_> {
    pub(super) fn is_tiling(&self) -> bool {
        self.merit.is_tiling
    }

    pub(super) fn has_a_tile(&self) -> bool {
        self.merit.tiles > 0
    }

    /// Whether this is only typed input and the top of the whole board `below`. In `Hole: 0 0`,
    /// `0 1`, `1 2` the first two lines are a tiling by chance, and the last two are the board.
    fn is_input_above(&self, below: &Self) -> bool {
        let (own, other) = (&self.proposal, &below.proposal);
        // Where any size will do, these lines may be a board of one row more.
        let is_taller =
            own.lines.end == other.lines.end && (self.is_tiling() || own.pattern.cols <= NARROW);
        own.may_start_with_input
            && below.is_whole
            && own.lines.start + 1 == other.lines.start
            && own.pattern.cols == other.pattern.cols
            && !is_taller
    }
}

struct Finder<'a, 'r, 'reader> {
    reader: &'r mut Reader<'reader>,
    parser: LineParser,
    boards: Vec<Board<'a>>,
    bytes_left: usize,
    trials: usize,
}

/// The boards among `lines`, from the last to the first, and how many proposals were checked.
///
/// The search goes on above a board that `is_settled`. Any other may yet give way to a better one
/// that has some of its lines.
pub(super) fn find<'a>(
    lines: &'a [Line<'a>],
    is_settled: fn(&Board<'a>) -> bool,
    reader: &mut Reader<'_>,
) -> Checked<(Vec<Board<'a>>, usize)> {
    let bytes: usize = lines.iter().map(|line| line.text.len()).sum();
    let mut finder = Finder {
        reader,
        parser: LineParser::new(),
        boards: Vec::new(),
        bytes_left: MAX_PASSES * bytes + SPARE_BYTES,
        trials: 0,
    };
    // The last run of lines that are whole rows beyond doubt. No other board ends among those.
    let mut run = 0..0;
    let mut end = lines.len();
    while end > 0 && finder.bytes_left > 0 {
        finder.reader.options.check_cancelled()?;
        let is_in_run = run.contains(&(end - 1));
        let sure_rows = finder.weigh_those_ending(&lines[..end], is_in_run)?;
        if !is_in_run {
            run = end - sure_rows..end;
        }
        end = match finder.boards.last().filter(|board| is_settled(board)) {
            Some(board) if board.proposal.lines.end == end => board.proposal.lines.start,
            _ if is_in_run && run.end - end >= SURPLUS_ROWS => run.start.min(end - 1),
            _ => end - 1,
        };
    }
    Ok((finder.boards, finder.trials))
}

impl<'a> Finder<'a, '_, '_> {
    /// Weighs the proposals that end with the last of `lines`. Returns how many of those lines are
    /// whole rows beyond doubt.
    fn weigh_those_ending(&mut self, lines: &'a [Line<'a>], is_in_run: bool) -> Checked<usize> {
        let reading = self.reader.reading;
        let last = lines.len() - 1;
        if let Sizes::Only(size) = reading.sizes
            && let Some(proposal) = Proposal::on_one_line(lines[last], last, size)
        {
            self.weigh(proposal)?;
        }
        let wanted_height = |bottom: &Bottom<'_>| {
            let cols = bottom.pattern.cols;
            let rows = reading.sizes.rows_for(cols).filter(|_| reading.sizes.allows_width(cols));
            rows.map(|rows| rows as usize)
        };
        let mut bottoms = Bottom::all_of(lines, reading);
        for bottom in &bottoms {
            if self.weigh_all(bottom, wanted_height(bottom).unwrap_or(0))? {
                return Ok(0);
            }
        }
        // Any other height is wrong, unless none was asked for. Five rows of four, say, need only be
        // found from their last row, and not again from each row above it.
        if is_in_run && reading.sizes != Sizes::Any {
            return Ok(0);
        }
        let mut sure_rows = 0;
        for bottom in &mut bottoms {
            let (heights, sure) = bottom.climb(&mut self.parser);
            sure_rows = sure_rows.max(sure);
            for height in heights.into_iter().filter(|&it| Some(it) != wanted_height(bottom)) {
                self.weigh_all(bottom, height)?;
            }
        }
        Ok(sure_rows)
    }

    /// Returns true as soon as one is a tiling.
    fn weigh_all(&mut self, bottom: &Bottom<'a>, height: usize) -> Checked<bool> {
        for proposal in bottom.proposals(height) {
            if self.weigh(proposal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps the proposal, unless a better one has some of its lines. Returns whether it is a tiling.
    fn weigh(&mut self, proposal: Proposal<'a>) -> Checked<bool> {
        let bytes = proposal.rows.iter().map(|row| row.text.len() + 8).sum();
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        let Some(mut board) = look_at(proposal, self.reader.reading.sizes) else {
            return Ok(false);
        };
        if board.is_whole && board.merit.tiles > 0 {
            self.trials += 1;
            let Reader { checker, options, .. } = self.reader;
            match board.proposal.feed(*checker, true, &mut self.parser, options) {
                Ok(hole) if has_a_likely_hole(&board.proposal, hole) => {
                    (board.merit.is_tiling, board.is_meant, board.hole) = (true, true, hole);
                }
                Ok(_) => return Ok(false),
                Err(Stop::Rejected(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        let is_tiling = board.is_tiling();
        // The last four words of any line, such as `took 1 2 3 4`, could be a wrong 2x2 board.
        if !is_tiling && board.proposal.is_on_one_line() && board.proposal.pattern.cols <= NARROW {
            return Ok(false);
        }
        match self.boards.last_mut() {
            Some(last) if last.proposal.lines.start < board.proposal.lines.end => {
                if board.merit > last.merit && !board.is_input_above(last) {
                    *last = board;
                }
            }
            _ => self.boards.push(board),
        }
        Ok(is_tiling)
    }
}

/// `Tiles: 1` below `1 1` is a tiling too. So on a narrow board, a word is not taken for the hole.
fn has_a_likely_hole(proposal: &Proposal<'_>, hole: Option<Cell>) -> bool {
    let Some(hole) = hole.filter(|_| proposal.pattern.cols <= NARROW) else { return true };
    let row = hole.row as usize;
    proposal.cells(row..row + 1).flatten().all(|cells| {
        let label = cells[hole.col as usize];
        let is_letter = is_short(label) && !proposal.is_on_one_line();
        input::is_hole_mark(label) || !is_word(label) || is_letter
    })
}

/// All that can be said of a proposal without checking it. `None` if it is nothing like a board.
fn look_at(proposal: Proposal<'_>, sizes: Sizes) -> Option<Board<'_>> {
    let (cols, height) = (proposal.pattern.cols, proposal.rows.len());
    let first_sampled = height.saturating_sub((SAMPLED_CELLS / cols).clamp(4, SAMPLED_ROWS));
    let mut sample: Vec<_> = proposal.cells(first_sampled..height).collect();
    // A board has one hole at most, so of `2   1 3` and `4 1   5` the second is just short.
    let with_blanks =
        sample.iter_mut().filter(|row| row.as_ref().is_some_and(|it| it.contains(&"")));
    with_blanks.skip(1).for_each(|row| *row = None);
    let whole_rows = || sample.iter().flatten();
    let pairs_of_rows =
        || sample.windows(2).filter_map(|pair| pair[0].as_ref().zip(pair[1].as_ref()));
    let mut rule = RowRule::new(cols, proposal.pattern.split);
    sample.iter().skip(usize::from(first_sampled == 0)).flatten().for_each(|row| rule.learn(row));
    rule.model = proposal.model();
    let top = proposal.rows[0].cells();
    if height <= SAMPLED_ROWS && !rule.are_mostly_labels(&top) || top.len() > cols + 1 {
        return None;
    }

    // Only labels that repeat down a column are the board's own here. Otherwise any two lines, such
    // as `Enter size` above `Press Enter`, would be rows.
    let mut repeated = RowRule::new(cols, proposal.pattern.split);
    for (upper, lower) in pairs_of_rows() {
        let same = upper.iter().zip(lower).filter(|(a, b)| a == b).map(|(&a, _)| a);
        repeated.learn(&Vec::from_iter(same));
    }
    let sampled = proposal.rows[first_sampled..].iter();
    let rows = sampled.filter(|row| repeated.is_row(row.text)).count();
    let is_whole = proposal.has_size_of(sizes) && whole_rows().count() == sample.len();
    let tiles: usize =
        pairs_of_rows().map(|(upper, lower)| form::tiles_between(upper, lower)).sum();
    // A short line such as `2 3 3` is read as having a blank, which can line up a tile by chance.
    let has_a_blank = whole_rows().any(|row| row.contains(&""));
    let merit = Merit {
        is_tiling: false,
        has_right_height: is_whole && sizes != Sizes::Any,
        tiles: tiles - usize::from(has_a_blank && tiles > 1),
        has_allowed_width: sizes.allows_width(cols),
        rows: 2 * rows as isize - sample.len() as isize + first_sampled as isize,
    };

    let upright: usize =
        pairs_of_rows().map(|(upper, lower)| form::upright_pairs(upper, lower)).sum();
    let with_twins = whole_rows().filter(|row| form::has_equal_neighbours(row)).count();
    // Rows of tiles have equal neighbours both across and down, as `2 2 3 3` above `2 1 1 3` has.
    let looks_tiled = 2 * with_twins >= sample.len()
        && 4 * upright >= cols * (sample.len() - 1)
        && (merit.tiles > 0 || height > 2);
    let is_about_as_high = sizes.rows_for(cols).is_some_and(|it| it.abs_diff(height as u64) <= 1);
    // A board that is all wrong, such as four lines of `1 2 3 4`, still has the right size.
    let is_a_grid = rows == sample.len()
        && if cols > NARROW {
            is_about_as_high && merit.has_allowed_width
        } else {
            height == 2 && upright + with_twins > 0
        };
    // Lines such as `1 1 2 2 1 2 2`, an ID and three cells, are a list of tiles.
    let ends_as_a_tile = |row: &Vec<&str>| form::names_an_l(&row[row.len().saturating_sub(6)..]);
    let own_cells = proposal.rows[first_sampled..].iter().map(|row| row.cells());
    let is_a_list = cols <= 10 && 2 * own_cells.filter(ends_as_a_tile).count() > sample.len();
    // A log repeats a word such as `placed` in every line, but no tile is more than two rows high.
    let is_a_log = sample.len() > 2
        && whole_rows().next().is_some_and(|first| {
            let is_in_every_row = |col: usize| whole_rows().all(|row| row[col] == first[col]);
            (0..cols).any(|col| is_long_word(first[col]) && is_in_every_row(col))
        });
    let is_meant = (looks_tiled || is_a_grid) && !is_a_list && !is_a_log;
    whole_rows().take(1).for_each(|row| rule.learn(row));
    (is_meant || merit.tiles > 0 || rows == sample.len()).then_some(Board {
        proposal,
        merit,
        is_whole,
        hole: None,
        is_meant,
        rule,
    })
}
