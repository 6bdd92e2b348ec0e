//! The one search for another way to read an answer, under which it is valid.
//!
//! A verdict's hints, `explain` and [`Verifier::adapted_to`] all use it. Each way is tried on the
//! checker before it is offered.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::check::Detail;
use super::marks::{fitting_alphabet, likeliest_mark};
use super::{Fault, FaultKind, Remedy, Verdict, Verifier};
use crate::answers::read::{self, Table};
use crate::engine::board::{Cell, TileMark};
use crate::engine::format::{Format, npy};
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::setting::Setting;

/// A rejected input of up to this size is tried again under other settings.
pub(super) const MAX_RETRIED_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Answer<'a> {
    Bytes(&'a [u8]),
    /// Cells that came as data, and so can be read in only one way.
    Cells(&'a Table),
}

/// A verifier, and how it differs from the one that was given.
pub(in crate::answers) struct OtherReading {
    pub(in crate::answers) verifier: Verifier,
    pub(in crate::answers) changes: Vec<Remedy>,
}

impl Verifier {
    /// A verifier that reads `answer` as its fault's [settings](Fault::settings) suggest, and
    /// those. `None` if there are none. The hole plays no part in finding them, and stays as it is.
    pub fn adapted_to(&self, answer: &[u8], options: &Options) -> Option<(Self, Vec<Setting>)> {
        let verdict = Self { hole: None, ..self.clone() }.verify(answer, options).ok()?;
        let fault = verdict.fault().filter(|fault| !fault.settings().is_empty())?;
        Some((self.clone().with_remedies(fault), fault.settings()))
    }

    /// Gives `fault` its likelier cause, from the `head` of an input of `len` bytes. If that is all of
    /// the input, it gives it its remedies too.
    pub(super) fn add_hints(
        &self,
        fault: &mut Box<Fault>,
        head: &[u8],
        len: Option<u64>,
        options: &Options,
    ) {
        let is_all = head.len() <= MAX_RETRIED_BYTES;
        let len = if is_all { len.or(Some(head.len() as u64)) } else { len };
        let is_about_form = fault.kind.is_unreadable() || fault.kind == FaultKind::WrongSize;
        if fault.remedies.is_empty()
            && !head.starts_with(npy::MAGIC)
            && let Some(misfit) =
                read::likelier_misfit(head, len, &self.reading, is_about_form.then_some(fault.kind))
        {
            *fault = misfit;
        }
        fault.name_any_error_value();
        if self.hole.is_some() {
            // A large grid was tried at any size, but not with its hole.
            fault.remedies.retain(|remedy| *remedy != Remedy::AnySize);
        }
        // Nothing at all would pass as the list of a 1x1 board's tiles.
        if is_all && !head.trim_ascii().is_empty() {
            self.add_remedies(fault, Answer::Bytes(head), options);
        } else if !is_all && fault.remedies.is_empty() {
            let mut table = Table::default();
            // Read as colours, labels that touch are told apart too.
            let reading = self.reading.changed(&[Remedy::Mark(TileMark::Colour)]);
            let last_line_end = memchr::memrchr(b'\n', &head[..MAX_RETRIED_BYTES]);
            let lines = &head[..last_line_end.filter(|_| reading.is_loose).unwrap_or(head.len())];
            // The reading ends with those lines, and the table keeps the rows before that.
            Self { reading, hole: None }.read_table(lines, &mut table, options).ok();
            self.add_likelier_mark(fault, &table);
        }
    }

    /// For an answer that is too large to try again: what its first rows look like.
    pub(super) fn add_likelier_mark(&self, fault: &mut Fault, first_rows: &Table) {
        if self.reading.mark == TileMark::Id && !first_rows.codes.is_empty() {
            let mark = likeliest_mark(first_rows);
            fault.remedies.extend((mark != TileMark::Id).then_some(Remedy::Mark(mark)));
        }
    }

    pub(super) fn add_remedies(
        &self,
        fault: &mut Box<Fault>,
        answer: Answer<'_>,
        options: &Options,
    ) {
        let options = options.clone().with_threads(1);
        let options = &options;
        let own_rows = self.rows_read(answer, options);
        // Under other settings a wrong board's rows may look like text, and an earlier board pass.
        let is_valid = |other: &OtherReading| {
            other.verifier.check_answer(answer, options).is_ok_and(|verdict| {
                verdict.is_valid()
                    && !own_rows.iter().any(|&line| verdict.passed_over.has(line.into()))
            })
        };
        if let Some(other) = self.other_readings(answer, options, |_| true).find(is_valid) {
            if let Some(Remedy::Width(_)) = other.changes.first() {
                *fault = read::run_together(fault.line().unwrap_or(1));
            }
            fault.remedies = other.changes;
        } else if let Some(other) = self.nearly_right_reading(answer, options)
            && let Ok(Verdict { outcome: Err(better), .. }) =
                other.verifier.check_answer(answer, options)
        {
            *fault = better;
            fault.remedies = other.changes;
        }
    }

    /// The lines that a search takes for the board's, as far as they can be read.
    fn rows_read(&self, answer: Answer<'_>, options: &Options) -> Vec<u32> {
        let mut table = Table::default();
        if let (Answer::Bytes(bytes), true) = (answer, self.reading.is_loose) {
            self.read_table(bytes, &mut table, options).ok();
        }
        table.lines
    }

    /// The other ways to read `answer` whose changes are `is_wanted`, with the fewest changes first.
    pub(in crate::answers) fn other_readings<'a>(
        &'a self,
        answer: Answer<'a>,
        options: &'a Options,
        is_wanted: impl Fn(&[Remedy]) -> bool,
    ) -> impl Iterator<Item = OtherReading> {
        let is_an_array = |bytes: &[u8]| {
            self.reading.format.is_some_and(Format::is_binary) || bytes.starts_with(npy::MAGIC)
        };
        let alternatives = self.reading.alternatives(match answer {
            Answer::Bytes(text) if !is_an_array(text) => Some(text),
            _ => None,
        });
        // A search is slow, and finds the same cells under any mark, size or base. So it is made once,
        // and only a reading under which those cells are a tiling is offered.
        let found = OnceCell::new();
        let search = move || self.clone().with_loose(true).cells_of(answer, options);
        let reading = move |changes: Vec<Remedy>| {
            let reads_other_cells =
                changes.iter().any(|it| matches!(it, Remedy::Width(_) | Remedy::Tiles));
            if !self.reading.changed(&changes).is_loose || reads_other_cells {
                return self.changed(changes, answer, options);
            }
            let cells = Answer::Cells(found.get_or_init(search).as_deref()?);
            let other = self.changed(changes, cells, options)?;
            other.verifier.check_answer(cells, options).ok()?.is_valid().then_some(other)
        };
        let alternatives = alternatives.into_iter();
        alternatives
            .filter(move |changes| self.may_help(changes) && is_wanted(changes))
            .filter_map(reading)
    }

    /// Only the hole and the cells of a list count from a base, and a list has no colours or shapes.
    fn may_help(&self, changes: &[Remedy]) -> bool {
        let has_base = changes.iter().any(|change| matches!(change, Remedy::Base(_)));
        !has_base || self.hole.is_some() || self.reading.changed(changes).mark == TileMark::Id
    }

    /// `None` if the changes do not go together, or if no alphabet fits where they ask for one.
    fn changed(
        &self,
        mut changes: Vec<Remedy>,
        answer: Answer<'_>,
        options: &Options,
    ) -> Option<OtherReading> {
        let mut verifier = Self { reading: self.reading.changed(&changes), hole: None };
        if let Some(alphabet) = changes.iter_mut().find(|it| matches!(it, Remedy::Alphabet(_))) {
            let mark = Some(verifier.reading.mark).filter(|&mark| mark != TileMark::Id)?;
            verifier.reading.alphabet = self.reading.alphabet.clone();
            *alphabet =
                Remedy::Alphabet(fitting_alphabet(&*verifier.cells_of(answer, options)?, mark)?);
            verifier.reading = self.reading.changed(&changes);
        }
        if let Some(hole) = self.hole {
            // The hole as it was typed would count from the other base.
            let rebased = |at: u64| (at + self.reading.base).checked_sub(verifier.reading.base);
            verifier.hole = Some(Cell::new(rebased(hole.row)?, rebased(hole.col)?));
        }
        verifier.check_settings().ok()?;
        Some(OtherReading { verifier, changes })
    }

    /// For IDs that are no tiling in any reading: as colours or shapes, if most of it is then right.
    fn nearly_right_reading(&self, answer: Answer<'_>, options: &Options) -> Option<OtherReading> {
        if self.reading.mark != TileMark::Id {
            return None;
        }
        // Read as colours, labels that touch are told apart too.
        let as_colours = self.changed(vec![Remedy::Mark(TileMark::Colour)], answer, options)?;
        match likeliest_mark(&*as_colours.verifier.cells_of(answer, options)?) {
            TileMark::Id => None,
            mark => self.changed(vec![Remedy::Mark(mark)], answer, options),
        }
    }

    fn cells_of<'a>(&self, answer: Answer<'a>, options: &Options) -> Option<Cow<'a, Table>> {
        let mut table = Table::default();
        match answer {
            Answer::Bytes(bytes) => self.read_table(bytes, &mut table, options).ok()?,
            Answer::Cells(table) => return Some(Cow::Borrowed(table)),
        }
        Some(Cow::Owned(table))
    }

    pub(in crate::answers) fn check_answer(
        &self,
        answer: Answer<'_>,
        options: &Options,
    ) -> Result<Verdict> {
        match answer {
            Answer::Bytes(bytes) => {
                self.check(&mut &*bytes, Some(bytes.len() as u64), Detail::Brief, options)
            }
            Answer::Cells(table) => self.check_table(table),
        }
    }
}
