//! What is said of a program that no convention fits.

use std::collections::HashSet;

use anyhow::Result;
use tromino::explain::Sample;
use tromino::{Cell, Size};

use super::candidates::Candidate;
use super::{Detection, MOST_LONG_TIMEOUTS, Origin, Search, Trial};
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
        let sizes = has_one_size.then_some(self.size);
        let verdict = self.own_hole_verdict(&found.without_its_hole()?, sizes)?;
        self.failed_with(convention, &cases[0], verdict).map(Some)
    }

    /// What there is to say when no board had the size that was meant.
    pub(super) fn nothing(&mut self) -> Result<Detection> {
        let (convention, case) = self.most_telling_trial()?;
        let outcomes = self.trials.iter().map(|trial| &trial.outcome);
        let tilings = outcomes.filter(|outcome| outcome.hole_of_a_tiling().is_some());
        let sizes: HashSet<_> = tilings.flat_map(|it| &it.board).map(Sample::size).collect();
        let verdict = match Vec::from_iter(sizes)[..] {
            [size] if self.needs_no_input(size)? => {
                self.own_hole_verdict(&Convention::reading_nothing()?, Some(size))?
            }
            [size] if self.is_detected_at(size)? => {
                format!("it prints valid boards, but only {size}: try --detect -n {size}")
            }
            [size] => format!("it prints valid boards, but only {size}, whatever size it is given"),
            _ => "no input that was tried made it print a board of the size that was meant".into(),
        };
        self.failed_with(&convention, &case, verdict)
    }

    /// The first run that ended well, since an error may only show that the input was not its own.
    fn most_telling_trial(&self) -> Result<(Convention, TestCase)> {
        let worth = |Trial { outcome, .. }: &&Trial| {
            let has_ended_well = outcome.failure.is_none();
            // Death by a signal may show a recursion that never ends, and silence shows nothing.
            let was_killed = outcome.verdict.contains("SIGSEGV");
            (
                has_ended_well && outcome.answer_len > 0,
                was_killed,
                has_ended_well,
                outcome.board.is_some(),
            )
        };
        // Of equals, this gives the one that it meets last.
        match self.trials.iter().rev().max_by_key(worth) {
            Some(trial) => Ok((trial.convention.clone(), trial.case.clone())),
            None => {
                let given = Candidate::new(self.runner.convention.clone());
                Ok((given.convention.clone(), given.probe(0, Size::from_k(2)?)?))
            }
        }
    }

    /// Whether every run with only standard input shows a tiling, and so does one with no input.
    fn needs_no_input(&mut self, size: Size) -> Result<bool> {
        let convention = Convention::reading_nothing()?;
        let empty = self.trial(&convention, &convention.case(size, None)?)?;
        let is_plain = |trial: &&Trial| trial.case.arguments.is_empty() && !trial.convention.files;
        let mut plain = self.trials.iter().filter(is_plain);
        Ok(empty.hole_of_a_tiling().is_some()
            && plain.all(|trial| trial.outcome.hole_of_a_tiling().is_some()))
    }

    fn is_detected_at(&mut self, size: Size) -> Result<bool> {
        // The probes' holes need four rows and columns.
        if size.rows().min(size.cols()) < 4 {
            return Ok(false);
        }
        self.size = size;
        let candidates = Candidate::all_for_one_size(self.runner.convention)?;
        Ok(self.best(&candidates, MOST_LONG_TIMEOUTS)?.is_some())
    }

    /// A program that ignores the hole looks the same, so only the user can say that this is right.
    /// The flags that it advises have been run, on the `only` size or else on the usual ones.
    fn own_hole_verdict(&mut self, convention: &Convention, only: Option<Size>) -> Result<String> {
        let sizes = match only {
            Some(size) => vec![size],
            None => (1..=5).map(Size::from_k).collect::<Result<_, _>>()?,
        };
        let cases: Vec<_> = sizes.iter().flat_map(|&size| convention.case(size, None)).collect();
        let reading = self.best_reading(convention, convention, &cases, &|it| it.loose)?;
        let mut failed = Vec::new();
        for case in &cases {
            let trial = self.trial(&reading, case)?;
            if trial.failure.is_some() || !self.is_right(&reading, case, &trial) {
                failed.push(case.size);
            }
        }
        let finding = "its boards are valid, but it picks its own hole";
        let sizes = only.map_or("-k 1-5".to_owned(), |size| format!("-n {size}"));
        let flags = format!("{} {sizes}", reading.flags());
        Ok(match failed.first() {
            _ if failed.len() == cases.len() => finding.to_owned(),
            None => format!("{finding}. If it may, test it with {flags}"),
            Some(size) => format!("{finding}. Even if it may, it fails at {size} with {flags}"),
        })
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
