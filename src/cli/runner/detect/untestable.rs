//! What is said of a program that no convention fits.

use std::collections::HashSet;

use anyhow::Result;
use tromino::explain::Sample;
use tromino::{Cell, Size};

use super::candidates::Candidate;
use super::{Detection, Origin, Search};
use crate::cli::runner::{Convention, Failure, Outcome, Runner, TestCase};

impl Search<'_> {
    /// Whether the boards are all valid, with holes that do not follow from the input: they are all
    /// the same, or they change when the same input is given again.
    pub(super) fn own_hole(&mut self, found: &Candidate) -> Result<Option<Detection>> {
        let convention = &found.convention;
        let cases = (0..Candidate::PROBE_COUNT).flat_map(|index| found.probe(index, self.size));
        let cases: Vec<_> = cases.filter(|case| case.hole.is_some()).collect();
        let mut holes = Vec::new();
        for case in &cases {
            holes.push(self.trial(convention, case)?.hole_of_a_tiling());
        }
        if holes.len() < 2 || holes.contains(&None) {
            return Ok(None);
        }
        let mut is_own = holes.iter().all(|hole| *hole == holes[0]);
        // Twice over, since a random hole may be the same by chance.
        for (case, &hole) in cases.iter().zip(&holes).cycle().take(2 * cases.len()) {
            let again = || Runner { convention, ..self.runner }.try_out(self.program, case);
            is_own = is_own || again()?.hole_of_a_tiling().is_some_and(|it| Some(it) != hole);
        }
        if !is_own {
            return Ok(None);
        }
        // One that knows a single size gives the same board for any other.
        let other = convention.case(Size::from_k(1)?, Some(Cell::default()))?;
        let other = self.trial(convention, &other)?;
        let has_one_size = other.board.as_ref().is_some_and(|board| board.size() == self.size);
        let sizes = if has_one_size { format!("-n {}", self.size) } else { "-k 1-5".to_owned() };
        let verdict = own_hole_verdict(&found.without_its_hole()?, &sizes);
        self.failed_with(convention, &cases[0], verdict).map(Some)
    }

    /// What there is to say when no board had the size that was meant.
    pub(super) fn nothing(&mut self) -> Result<Detection> {
        let convention = self.runner.convention;
        let tilings = self.trials.values().filter(|trial| trial.hole_of_a_tiling().is_some());
        let sizes: HashSet<_> = tilings.flat_map(|trial| &trial.board).map(Sample::size).collect();
        let case = Candidate::new(convention.clone()).probe(0, Size::from_k(2)?)?;
        let verdict = match Vec::from_iter(sizes)[..] {
            [size] if self.needs_no_input(&case)? => {
                own_hole_verdict(&Convention::reading_nothing()?, &format!("-n {size}"))
            }
            // The probes' holes need four rows and columns.
            [size] if size.rows().min(size.cols()) < 4 => {
                format!("it prints valid boards, but only {size}, whatever size it is given")
            }
            [size] => format!("it prints valid boards, but only {size}: try --detect -n {size}"),
            _ => "no input that was tried made it print a board of the size that was meant".into(),
        };
        self.failed_with(convention, &case, verdict)
    }

    /// Whether every run with only standard input shows a tiling, and so does one with no input.
    fn needs_no_input(&mut self, case: &TestCase) -> Result<bool> {
        let convention = Convention::reading_nothing()?;
        let empty = self.trial(&convention, &convention.case(case.size, None)?)?;
        let mut plain =
            self.trials.iter().filter(|((_, words, file), _)| words.is_empty() && file.is_none());
        Ok(empty.hole_of_a_tiling().is_some()
            && plain.all(|(_, trial)| trial.hole_of_a_tiling().is_some()))
    }

    fn failed_with(
        &mut self,
        convention: &Convention,
        case: &TestCase,
        verdict: String,
    ) -> Result<Detection> {
        let mut trial = Outcome::clone(&*self.trial(convention, case)?);
        trial.fail(Failure::NoConvention, verdict);
        let shown = Some((case.clone(), trial));
        Ok(Detection { convention: convention.clone(), origin: Origin::NotDetected, shown })
    }
}

/// A program that ignores the hole looks the same, so only the user can say that this is right.
fn own_hole_verdict(convention: &Convention, sizes: &str) -> String {
    format!(
        "its boards are valid, but it picks its own hole. If it may, test it with {} {sizes}",
        convention.flags()
    )
}
