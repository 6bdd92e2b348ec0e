//! Finding a program's convention in few runs.
//!
//! First comes the input. A candidate fits if the program's boards have the size and the hole that
//! were meant, whether or not their tiles are right. Then comes the answer: the strictest way of
//! reading it under which the most boards are right.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use tromino::explain::Sample;
use tromino::{Cell, Size, TileMark};

use super::candidates::{Candidate, in_other_dialects};
use super::{Convention, FailureKind, Program, Runner, TestCase, Trial};

/// The time allowed for the first run, which shows how long the program takes to start.
const FIRST_LIMIT: Duration = Duration::from_secs(5);
/// Later runs get this many times as long as that took, and at least `LEAST_LIMIT`.
const LIMIT_RATIO: f64 = 5.0;
const LEAST_LIMIT: Duration = Duration::from_millis(500);
/// Most programs read this and end: it suits k and the side, either base, and a loop.
const FIRST_INPUT: &str = r"{n}\n1 3\n0 0 0";

/// How hard to look.
#[derive(Clone, Copy)]
struct Effort {
    /// How many probes may in turn open the way to the rest. A bug can spoil the first.
    openers: usize,
    most_timeouts: usize,
}

/// On how many probes a program did what a candidate means. Those that ended well count first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    ended_well: usize,
    shown: usize,
}

impl Fit {
    /// Chance explains one probe, but not two.
    fn is_enough(self) -> bool {
        self.shown >= 2
    }

    fn is_certain(self) -> bool {
        self.ended_well >= 3
    }
}

impl Runner<'_> {
    /// The program's convention, with every flag that the runner's has. Only one that `is_usable`
    /// is chosen.
    pub fn detect(
        &self,
        program: &Program,
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Option<Convention>> {
        let effort = Effort { openers: 2, most_timeouts: 8 };
        let candidates = Candidate::all_with(self.convention)?;
        Search::new(self, program, effort)?.find(&candidates, self.convention, is_usable)
    }

    /// Another convention than the runner's, if the program follows one that explains why it
    /// failed `case`.
    pub fn other_convention(
        &self,
        program: &Program,
        case: &TestCase,
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Option<Convention>> {
        let effort = Effort { openers: 1, most_timeouts: 2 };
        let kept = Convention::default();
        let mut candidates = vec![Candidate::new(self.convention.clone())];
        candidates.extend(Candidate::all_with(&kept)?);
        let Some(other) =
            Search::new(self, program, effort)?.find(&candidates, &kept, is_usable)?
        else {
            return Ok(None);
        };
        let explains = match other.case(case.size, case.hole) {
            Ok(same) if same.is_asked_like(case) && other.files == self.convention.files => {
                let runner = Runner { convention: &other, is_exact: false, ..*self };
                other.flags() != self.convention.flags()
                    && runner.run(program, &same, &|| false)?.is_ok()
            }
            _ => true,
        };
        Ok(explains.then_some(other))
    }
}

/// All that a program is given: its input, its arguments, and whether it is to use files.
type Question = (String, Vec<String>, bool);

struct Search<'a> {
    runner: Runner<'a>,
    program: &'a Program,
    effort: Effort,
    trials: HashMap<Question, Rc<Trial>>,
}

impl<'a> Search<'a> {
    fn new(runner: &Runner<'a>, program: &'a Program, effort: Effort) -> Result<Self> {
        let convention = Convention { input: Some(FIRST_INPUT.parse()?), ..Convention::default() };
        let timeout = runner.timeout.min(FIRST_LIMIT);
        let case = convention.case(Size::from_k(2)?, None)?;
        let first = Runner { convention: &convention, timeout, ..*runner };
        let start = std::time::Instant::now();
        let limit = match first.try_out(program, &case)?.ending {
            Err(FailureKind::TimedOut) => 2 * LEAST_LIMIT,
            _ => start.elapsed().mul_f64(LIMIT_RATIO).max(LEAST_LIMIT),
        };
        let runner = Runner { timeout: limit.min(runner.timeout), is_exact: false, ..*runner };
        Ok(Self { runner, program, effort, trials: HashMap::new() })
    }

    fn find(
        &mut self,
        candidates: &[Candidate],
        kept: &Convention,
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Option<Convention>> {
        for opener in 0..self.effort.openers {
            if let Some(found) = self.find_input(candidates, opener, is_usable)? {
                return self.find_answer(&found, kept, is_usable).map(Some);
            }
            if self.trials.values().all(|trial| trial.board.is_none()) {
                break;
            }
        }
        Ok(None)
    }

    fn find_input(
        &mut self,
        candidates: &[Candidate],
        opener: usize,
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Option<Candidate>> {
        let mut best = None;
        let mut best_fit = Fit::default();
        for candidate in candidates {
            if self.has_waited_long_enough() {
                break;
            }
            let mut forms = vec![candidate.clone()];
            if self.may_want_an_ending(candidate, opener)? {
                forms.extend(candidate.with_endings()?);
            }
            for form in forms {
                let fit = self.fit(&form, opener)?;
                if !fit.is_enough() || fit <= best_fit || !is_usable(&form.convention) {
                    continue;
                }
                if fit.is_certain() {
                    return Ok(Some(form));
                }
                best = Some(form);
                best_fit = fit;
            }
        }
        Ok(best)
    }

    fn has_waited_long_enough(&self) -> bool {
        let has_timed_out = |trial: &&Rc<Trial>| trial.ending == Err(FailureKind::TimedOut);
        self.trials.values().filter(has_timed_out).count() > self.effort.most_timeouts
    }

    /// At the end of its input, a loop goes on for ever or crashes after its first board.
    fn may_want_an_ending(&mut self, candidate: &Candidate, opener: usize) -> Result<bool> {
        let trial = self.trial(&candidate.convention, &candidate.probe(opener)?)?;
        Ok(match trial.ending {
            Ok(_) => false,
            Err(FailureKind::Crashed) => trial.board.is_some(),
            Err(_) => true,
        })
    }

    /// No further probe is run unless the `opener` shows what the candidate means.
    fn fit(&mut self, candidate: &Candidate, opener: usize) -> Result<Fit> {
        let mut fit = Fit::default();
        for step in 0..Candidate::PROBE_COUNT {
            let case = candidate.probe((opener + step) % Candidate::PROBE_COUNT)?;
            let trial = self.trial(&candidate.convention, &case)?;
            let is_meant = |board: &Sample| board.size() == case.size && board.hole() == case.hole;
            if trial.board.as_ref().is_some_and(is_meant)
                || self.is_right(&candidate.convention, &case, &trial)
            {
                fit.shown += 1;
                fit.ended_well += usize::from(trial.ending.is_ok());
            } else if step == 0 {
                break;
            }
        }
        Ok(fit)
    }

    fn find_answer(
        &mut self,
        found: &Candidate,
        kept: &Convention,
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Convention> {
        let mut cases: Vec<_> =
            (0..Candidate::PROBE_COUNT).map(|index| found.probe(index)).collect::<Result<_>>()?;
        if found.convention.has_holes() {
            // A wrong program may still get 2x2 right, and letters only repeat on larger boards.
            for k in [1, 3, 4] {
                cases.push(found.convention.case(Size::from_k(k)?, Some(Cell::new(0, 1)))?);
            }
        }
        let mut runs = Vec::new();
        for case in cases {
            let trial = self.trial(&found.convention, &case)?;
            runs.push((case, trial));
        }

        // With no right board to go by, the search for one gives the clearest verdict.
        let mut best = Convention { loose: true, ..found.convention.clone() };
        let mut most_right = 0;
        for reading in self.readings(&found.convention, kept, &runs) {
            let is_right = |(case, trial): &&(TestCase, Rc<Trial>)| {
                let same = reading.case(case.size, case.hole);
                same.is_ok_and(|same| {
                    same.is_asked_like(case) && self.is_right(&reading, &same, trial)
                })
            };
            let right = runs.iter().filter(is_right).count();
            if right > most_right && is_usable(&reading) {
                most_right = right;
                best = reading;
            }
        }
        Ok(best)
    }

    /// The ways to read the answers, with the strictest first.
    fn readings(
        &self,
        found: &Convention,
        kept: &Convention,
        runs: &[(TestCase, Rc<Trial>)],
    ) -> Vec<Convention> {
        let loose = Convention { loose: true, ..found.clone() };
        let mut readings = vec![found.clone()];
        readings.extend(in_other_dialects(kept).filter(|other| other.files == found.files));
        readings.push(loose.clone());
        // A program that counts its tiles and repeats a number has a bug, and not colours.
        let counts_tiles = runs.iter().any(|(_, trial)| trial.board.as_ref().is_some_and(has_ids));
        if counts_tiles || kept.alphabet.is_some() {
            return readings;
        }
        for mark in [TileMark::Shape, TileMark::Colour] {
            if kept.tile_mark.is_some_and(|kept| kept != mark) {
                continue;
            }
            let marked = Convention { tile_mark: Some(mark), ..loose.clone() };
            readings.push(marked.clone());
            let runner = Runner { convention: &marked, ..self.runner };
            for (case, trial) in runs {
                let fault = runner.fault_in(case, &mut Cursor::new(&trial.answer)).ok().flatten();
                if let Some(fault) = fault.filter(|fault| !fault.alphabet().is_empty()) {
                    let alphabet = Some(fault.alphabet().join(","));
                    readings.push(Convention { alphabet, ..marked.clone() });
                }
            }
        }
        readings
    }

    fn is_right(&self, convention: &Convention, case: &TestCase, trial: &Trial) -> bool {
        let runner = Runner { convention, ..self.runner };
        trial.ending != Err(FailureKind::TooMuchOutput)
            && matches!(runner.fault_in(case, &mut Cursor::new(&trial.answer)), Ok(None))
    }

    /// The program is run once for each question.
    fn trial(&mut self, convention: &Convention, case: &TestCase) -> Result<Rc<Trial>> {
        let question = (case.input.clone(), case.arguments.clone(), convention.files);
        if let Some(trial) = self.trials.get(&question) {
            return Ok(Rc::clone(trial));
        }
        let trial = Rc::new(Runner { convention, ..self.runner }.try_out(self.program, case)?);
        self.trials.insert(question, Rc::clone(&trial));
        Ok(trial)
    }
}

/// Whether the board has a number for each of its tiles, or more numbers than colours would need.
fn has_ids(board: &Sample) -> bool {
    const MOST_COLOURS: u64 = 12;
    let Some(k @ 2..=4) = board.size().k() else { return false };
    let side = 1 << k;
    let cells = (0..side * side).map(|at| Cell::new(at / side, at % side));
    let covered = cells.filter(|&cell| Some(cell) != board.hole());
    let numbers: HashSet<u64> =
        covered.filter_map(|cell| board.label(cell)?.parse().ok()).collect();
    numbers.len() as u64 >= (side * side / 3).min(MOST_COLOURS + 1)
}
