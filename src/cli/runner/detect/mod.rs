//! Finding a program's convention in few runs.
//!
//! First comes the input. Each candidate is scored by whether the program's boards have the size
//! and the hole that it means, be their tiles right or wrong. Then comes the way to read its
//! [`answer`].

mod answer;
mod candidates;
mod untestable;

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use tromino::Size;
use tromino::explain::Sample;

use self::candidates::Candidate;
use super::outcome::is_a_board;
use super::{Convention, Failure, Outcome, Program, Runner, TestCase};

/// Many programs hang on an input that is not theirs, so a trial is first given only this long, or
/// three times as long as one that has ended.
const SHORT_WAIT: Duration = Duration::from_secs(1);
const MOST_SHORT_TIMEOUTS: usize = 8;
const MOST_LONG_TIMEOUTS: usize = 1;
/// Enough to show how a flood starts.
const KEPT_FLOOD_BYTES: usize = 4 << 10;

/// Where a convention came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Given,
    Detected,
    /// The boards have the size that it means, but too little else is right to be sure.
    Guessed,
    /// None fits, so the program is not tested.
    NotDetected,
}

pub struct Detection {
    pub convention: Convention,
    pub origin: Origin,
    /// If none fits: one run to show, whose verdict says why.
    pub shown: Option<(TestCase, Outcome)>,
}

impl Detection {
    pub fn new(convention: Convention, origin: Origin) -> Self {
        Self { convention, origin, shown: None }
    }
}

/// On how many probes a program did what a candidate means, from the most telling down.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// The board has the hole, and the program ended well.
    clean_holes: usize,
    holes: usize,
    /// The hole's cell holds no tile, though other cells may not either.
    bare_cells: usize,
    sizes: usize,
}

impl Score {
    /// Chance explains one probe, but not two.
    fn is_sure(self) -> bool {
        self.holes >= 2
    }

    fn is_certain(self) -> bool {
        self.clean_holes >= 3
    }
}

impl Runner<'_> {
    /// The program's convention, with every flag that the runner's has. Only one that `is_usable`
    /// is chosen. A program that prints no 4x4 board is tried at the size `smallest`.
    pub fn detect(
        &self,
        program: &Program,
        smallest: Option<Size>,
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Detection> {
        let mut search = Search::new(self, program, is_usable)?;
        let kept = self.convention;
        let mut best = search.best_with_patience(&Candidate::all_with(kept)?)?;
        if let Some(size) = smallest.filter(|size| size.rows().min(size.cols()) >= 4)
            && best.is_none()
        {
            search.size = size;
            best = search.best_with_patience(&Candidate::all_for_one_size(kept)?)?;
        }
        let Some((score, found)) = best else {
            return if kept.fixes_the_input() {
                Ok(Detection::new(kept.clone(), Origin::Detected))
            } else {
                search.nothing()
            };
        };
        if score.holes < Candidate::PROBE_COUNT
            && !kept.fixes_the_input()
            && let Some(detection) = search.own_hole(&found)?
        {
            return Ok(detection);
        }
        let convention = search.find_answer(&found, kept)?;
        let is_sure = score.is_sure() || kept.dialect.is_some();
        Ok(Detection::new(convention, if is_sure { Origin::Detected } else { Origin::Guessed }))
    }

    /// Another convention than the runner's, if the program follows one that explains why it
    /// failed `case`.
    pub fn other_convention(
        &self,
        program: &Program,
        case: &TestCase,
        is_usable: &dyn Fn(&Convention) -> bool,
    ) -> Result<Option<Convention>> {
        let kept = Convention::default();
        let mut candidates = vec![Candidate::new(self.convention.clone())];
        candidates.extend(Candidate::all_with(&kept)?);
        let mut search = Search::new(self, program, is_usable)?;
        let best = search.best(&candidates, MOST_LONG_TIMEOUTS)?;
        let Some((_, found)) = best.filter(|(score, _)| score.is_sure()) else { return Ok(None) };
        if search.own_hole(&found)?.is_some() {
            return Ok(None);
        }
        let other = search.find_answer(&found, &kept)?;
        let Ok(same) = other.case(case.size, case.hole) else { return Ok(Some(other)) };
        // A program may follow another convention and have a bug too, if it misreads this one.
        let is_asked_otherwise = !same.is_asked_like(case) || other.files != self.convention.files;
        let runner = Runner { convention: &other, is_exact: false, ..*self };
        let explains = other.flags() != self.convention.flags()
            && (runner.run(program, &same, &|| false)?.failure.is_none()
                || is_asked_otherwise && !search.score(&candidates[0])?.is_certain());
        Ok(explains.then_some(other))
    }
}

struct Search<'a> {
    runner: Runner<'a>,
    program: &'a Program,
    is_usable: &'a dyn Fn(&Convention) -> bool,
    /// Of the probes.
    size: Size,
    wait: Duration,
    /// In the order in which they were run.
    trials: Vec<Trial>,
    /// The board in each answer. A program that ignores its input gives one answer to all.
    boards: HashMap<Vec<u8>, Option<Sample>>,
}

struct Trial {
    convention: Convention,
    case: TestCase,
    outcome: Rc<Outcome>,
}

impl Trial {
    /// Whether the program was given the same input, arguments and input file.
    fn has_asked(&self, convention: &Convention, case: &TestCase) -> bool {
        let file_of = |it: &Convention| it.files.then(|| it.file_name("in"));
        self.case.is_asked_like(case) && file_of(&self.convention) == file_of(convention)
    }
}

impl<'a> Search<'a> {
    fn new(
        runner: &Runner<'a>,
        program: &'a Program,
        is_usable: &'a dyn Fn(&Convention) -> bool,
    ) -> Result<Self> {
        let runner = Runner { is_exact: false, ..*runner };
        let size = Size::from_k(2)?;
        let (trials, boards) = Default::default();
        Ok(Self { runner, program, is_usable, size, wait: SHORT_WAIT, trials, boards })
    }

    /// What timed out gets the user's whole timeout, unless the rest has settled the matter.
    fn best_with_patience(&mut self, all: &[Candidate]) -> Result<Option<(Score, Candidate)>> {
        let best = self.best(all, MOST_SHORT_TIMEOUTS)?;
        let is_settled = best.as_ref().is_some_and(|(score, _)| score.is_sure());
        if is_settled || self.timeouts() == 0 || self.wait >= self.runner.timeout {
            return Ok(best);
        }
        self.trials.retain(|trial| trial.outcome.failure != Some(Failure::TimedOut));
        self.wait = self.runner.timeout;
        Ok(self.best(all, MOST_LONG_TIMEOUTS)?.or(best))
    }

    /// Of equals, the first.
    fn best(
        &mut self,
        candidates: &[Candidate],
        most_timeouts: usize,
    ) -> Result<Option<(Score, Candidate)>> {
        let mut best = None;
        let mut best_score = Score::default();
        // In place, the input's file would replace the user's own.
        let is_in_place = self.program.is_in_place();
        for candidate in candidates.iter().filter(|it| !(it.convention.files && is_in_place)) {
            let mut forms = vec![candidate.clone()];
            if self.may_want_an_ending(candidate)? {
                forms.extend(candidate.with_endings()?);
            }
            for form in forms {
                let score = self.score(&form)?;
                if score > best_score && (self.is_usable)(&form.convention) {
                    best_score = score;
                    best = Some((score, form));
                }
                if best_score.is_certain() || self.timeouts() > most_timeouts {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    fn timeouts(&self) -> usize {
        self.trials.iter().filter(|trial| trial.outcome.failure == Some(Failure::TimedOut)).count()
    }

    /// At the end of its input, a loop goes on for ever or crashes after its first board.
    fn may_want_an_ending(&mut self, candidate: &Candidate) -> Result<bool> {
        let Ok(case) = candidate.probe(0, self.size) else { return Ok(false) };
        let trial = self.trial(&candidate.convention, &case)?;
        Ok(trial
            .failure
            .is_some_and(|failure| failure != Failure::Crashed || trial.board.is_some()))
    }

    fn score(&mut self, candidate: &Candidate) -> Result<Score> {
        let mut score = Score::default();
        for index in 0..Candidate::PROBE_COUNT {
            let Ok(case) = candidate.probe(index, self.size) else { continue };
            let trial = self.trial(&candidate.convention, &case)?;
            let board = trial.board.as_ref().filter(|board| board.size() == case.size);
            let has_the_hole = board
                .is_some_and(|it| case.hole.is_none() || it.hole() == case.hole)
                || self.is_right(&candidate.convention, &case, &trial);
            let label = board.zip(case.hole).and_then(|(board, hole)| board.label(hole));
            score.clean_holes += usize::from(has_the_hole && trial.failure.is_none());
            score.holes += usize::from(has_the_hole);
            score.bare_cells += usize::from(label.is_some_and(|it| it == "0" || it == "-1"));
            score.sizes += usize::from(has_the_hole || board.is_some());
            // A bug can make a program crash on one probe, but seldom on two.
            let may_be_a_bug = index == 0 && trial.failure == Some(Failure::Crashed);
            if score.sizes == 0 && !may_be_a_bug || trial.failure == Some(Failure::TimedOut) {
                break;
            }
        }
        // Among so many rare conventions, one would always be the best by chance.
        let is_chance = !score.is_sure() && candidate.has_rare_axes();
        Ok(if is_chance { Score::default() } else { score })
    }

    fn is_right(&self, convention: &Convention, case: &TestCase, trial: &Outcome) -> bool {
        let runner = Runner { convention, ..self.runner };
        !trial.is_a_flood() && matches!(runner.fault_in(case, &trial.answer[..]), Ok(None))
    }

    /// The program is run once for each question.
    fn trial(&mut self, convention: &Convention, case: &TestCase) -> Result<Rc<Outcome>> {
        if let Some(trial) = self.trials.iter().find(|trial| trial.has_asked(convention, case)) {
            return Ok(Rc::clone(&trial.outcome));
        }
        let timeout = self.wait.min(self.runner.timeout);
        let runner = Runner { convention, timeout, ..self.runner };
        let mut outcome = runner.try_unread(self.program, case)?;
        if outcome.is_a_flood() {
            outcome.answer.truncate(KEPT_FLOOD_BYTES);
            outcome.answer.shrink_to_fit();
        } else {
            let board = self.boards.entry(outcome.answer.clone());
            outcome.board = board.or_insert_with(|| outcome.find_board()).clone();
        }
        if outcome.board.as_ref().is_some_and(is_a_board) {
            self.program.note_a_board();
        }
        if outcome.failure.is_none() {
            self.wait = self.wait.max(Duration::from_secs_f64(3.0 * outcome.seconds));
        }
        let (convention, case, outcome) = (convention.clone(), case.clone(), Rc::new(outcome));
        self.trials.push(Trial { convention, case, outcome: Rc::clone(&outcome) });
        Ok(outcome)
    }
}
