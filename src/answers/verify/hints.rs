//! What else would make a rejected answer valid. Each hint is tried before it is given.

use foldhash::HashSet;

use super::fault::CAUSES;
use super::{Fault, FaultKind, Verifier, check_table};
use crate::answers::read::{self, PassedOver, Reading, Sizes, Table};
use crate::engine::board::Cell;
use crate::engine::format::{Format, TileMark, npy};
use crate::support::options::Options;
use crate::support::remedy::Remedy;

/// As many as there are letters.
const MOST_COLOURS: usize = 26;

impl Verifier {
    /// Gives `fault` its likelier cause and, if the `head` of the input `is_all` of it, its remedies.
    pub(super) fn add_hints(
        &self,
        fault: &mut Box<Fault>,
        head: &[u8],
        is_all: bool,
        len: Option<u64>,
        options: &Options,
    ) {
        let cause =
            CAUSES.into_iter().find(|&(kind, _)| kind == fault.kind).map(|(_, cause)| cause);
        let len = len.or(is_all.then_some(head.len() as u64));
        if fault.remedies.is_empty()
            && !head.starts_with(npy::MAGIC)
            && let Some(misfit) = read::likelier_misfit(head, len, &self.reading, cause)
        {
            *fault = misfit.into();
            // Only a judge's list of tiles gets this kind from there.
            fault.remedies.extend((fault.kind == FaultKind::WrongSize).then_some(Remedy::Checker));
        }
        if is_all && let Some((remedies, alphabet)) = self.find_remedies(head, options) {
            if let Some(Remedy::Width(_)) = remedies.first() {
                *fault = read::run_together(fault.line().unwrap_or(1)).into();
            }
            fault.remedies = remedies;
            fault.alphabet = alphabet;
        } else if self.hole.is_some() {
            // A large grid was tried at any size, but not with its hole.
            fault.remedies.retain(|&remedy| remedy != Remedy::AnySize);
        }
    }

    /// The fewest changes under which `input` is valid, and the alphabet if that is one of them.
    fn find_remedies(&self, input: &[u8], options: &Options) -> Option<(Vec<Remedy>, Vec<String>)> {
        let is_binary =
            self.reading.format.is_some_and(Format::is_binary) || input.starts_with(npy::MAGIC);
        // Nothing at all would pass as the list of a 1x1 board's tiles.
        if input.trim_ascii().is_empty() {
            return None;
        }
        let alone = options.clone().with_threads(1);
        self.reading.alternatives(is_binary).into_iter().find_map(|changes| {
            let mut reading = self.reading.changed(&changes);
            let mut alphabet = Vec::new();
            if changes.contains(&Remedy::Alphabet) {
                let table =
                    (reading.mark != TileMark::Id).then(|| Table::read(input, &reading).ok())??;
                alphabet = fitting_alphabet(&table, reading.mark)?;
                reading.alphabet = Some(alphabet.clone());
            }
            // The hole as it was typed would count from the other base.
            let rebased = |at: u64| (at + self.reading.base).checked_sub(reading.base);
            let hole =
                self.hole.map(|hole| Some(Cell::new(rebased(hole.row)?, rebased(hole.col)?)));
            let other = Self { hole: hole.map_or(Some(None), |hole| hole.map(Some))?, reading };
            other.check_settings().ok()?;
            other.check(&mut &*input, None, &mut PassedOver::default(), &alone).ok()?;
            Some((changes, alphabet))
        })
    }
}

/// The labels that repeat, if as colours, or in some order as the shapes, they are a tiling.
pub(crate) fn fitting_alphabet(table: &Table, mark: TileMark) -> Option<Vec<String>> {
    let most = if mark == TileMark::Shape { 4 } else { MOST_COLOURS };
    let mut seen = HashSet::default();
    let mut repeated = Vec::new();
    for &code in table.codes.iter().filter(|_| table.form.format != Format::Tiles) {
        if !seen.insert(code) && !repeated.contains(&code) {
            repeated.push(code);
        }
        (seen.len() <= most + 1).then_some(())?;
    }
    repeated.sort_unstable();
    let text = |&code: &u64| table.form.labels.text(code);
    let (mut letters, used): (Vec<_>, Vec<_>) =
        (repeated.iter().map(text).collect(), seen.iter().map(text).collect());
    let fits = |alphabet: &Vec<String>| {
        let reading = Reading {
            sizes: Sizes::Any,
            mark,
            alphabet: Some(alphabet.clone()),
            ..Reading::default()
        };
        matches!(check_table(table, &reading), Ok(Ok(_)))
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
