//! The grid in an answer about which nothing is known.

use super::grid::Grid;
use crate::answers::fault::{Remedy, Stop};
use crate::answers::read::{self, MAX_LINES, Reading, Sizes, Table};
use crate::answers::verify::{Answer, Verifier, has_few_labels};
use crate::engine::format::{Format, TileMark};
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::options::Options;

/// The first reading that is a tiling, or else the first that gives a grid at all. `text` is
/// `bytes` decoded, and is empty for an array.
pub(super) fn find_grid(bytes: &[u8], text: &[u8], is_raw: bool, is_loose: bool) -> Result<Grid> {
    // Each search would read too many lines only to give up.
    let may_search = input::lines(text).nth(MAX_LINES).is_none();
    let is_loose = is_loose && may_search;
    // A search is surer of a square, so it tries any size only after that.
    let sizes = if is_loose { Sizes::PowerOfTwo } else { Sizes::Any };
    let reading =
        Reading { format: is_raw.then_some(Format::Raw), sizes, is_loose, ..Reading::default() };
    let first = Verifier { reading, hole: None };
    if let Some(grid) = tiling_in(bytes, &first, may_search)? {
        return Ok(grid);
    }

    let text = String::from_utf8_lossy(text);
    for model in [text.lines().next(), text.lines().next_back()].into_iter().flatten() {
        for respaced in read::with_spaces_for_separator(&text, model) {
            if let Some(grid) = tiling_in(respaced.as_bytes(), &first, may_search)? {
                return Ok(grid);
            }
        }
    }

    let mut refusal = None;
    for verifier in readings(bytes, &first, &Options::new(), false) {
        let mut table = Table::default();
        match verifier.read_table(bytes, &mut table, &Options::new()) {
            Ok(()) if table.form.cols > 1 && !table.codes.is_empty() => {
                return Grid::of_any(table, verifier.reading.base);
            }
            Ok(()) => {}
            Err(stop) => {
                refusal.get_or_insert(stop);
            }
        }
    }
    Err(match refusal {
        Some(Stop::Rejected(fault)) => Error::setting(format!(
            "this is no tiling, nor a grid whose rows all have one length: {fault}"
        )),
        Some(Stop::Error(error)) => error,
        _ => Error::setting("there is no grid here whose rows all have one length"),
    })
}

/// `first`, and then its other readings. Without `--loose`, a search may only split cells, for
/// which it is tried if `may_search`.
fn readings<'a>(
    bytes: &'a [u8],
    first: &'a Verifier,
    options: &'a Options,
    may_search: bool,
) -> impl Iterator<Item = Verifier> {
    let is_of_use = move |changes: &[Remedy]| {
        let has_base = changes.iter().any(|change| matches!(change, Remedy::Base(_)));
        // Only the cells of a list count from a base.
        let may_be_a_list = changes.len() == 1 || changes.contains(&Remedy::Tiles);
        (may_be_a_list || !has_base)
            && (!changes.contains(&Remedy::Loose) || may_search && changes.len() <= 2 && !has_base)
    };
    let others = first.other_readings(Answer::Bytes(bytes), options, is_of_use);
    [first.clone()].into_iter().chain(others.map(|other| other.verifier))
}

fn tiling_in(bytes: &[u8], first: &Verifier, may_search: bool) -> Result<Option<Grid>> {
    let options = &Options::new();
    for (index, verifier) in readings(bytes, first, options, may_search).enumerate() {
        let verdict = match verifier.check_answer(Answer::Bytes(bytes), options) {
            Ok(verdict) => verdict,
            // No other reading would get past a limit.
            Err(limit @ Error::Limit { .. }) if index == 0 => return Err(limit),
            Err(_) => continue,
        };
        let Some(size) = verdict.size() else { continue };
        let mut table = Table::with_room_for(size);
        if verifier.read_table(bytes, &mut table, options).is_err() || table.codes.is_empty() {
            continue;
        }
        let reading = &verifier.reading;
        // Any one word is a board of one cell, so that is none below other text.
        let may_pass_over = table.codes.len() > 1 && reading.is_loose == first.reading.is_loose;
        let has_hidden_text = !may_pass_over && !verdict.passed_over.ranges().is_empty();
        // Among many IDs, a repeat is a mistake and not a colour.
        let are_ids = reading.mark == TileMark::Colour && !has_few_labels(&table);
        if !has_hidden_text && !are_ids {
            return Grid::of_tiling(table, reading, verdict.hole()).map(Some);
        }
    }
    Ok(None)
}
