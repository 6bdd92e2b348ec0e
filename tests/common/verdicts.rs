//! Short ways to a verdict.

use tromino::Options;
use tromino::verify::{Verdict, Verifier};

use super::flags;

pub fn verdict(verifier: &Verifier, input: impl AsRef<[u8]>) -> Verdict {
    verifier.verify(input.as_ref(), &Options::new()).unwrap()
}

/// The hole of an answer whose format is detected, if the answer is valid.
pub fn verified_hole(input: impl AsRef<[u8]>) -> Option<(u64, u64)> {
    verdict(&Verifier::new(), input).hole().map(|hole| (hole.row(), hole.col()))
}

/// The verdict's line must hold `words`.
#[track_caller]
pub fn assert_verdict(verifier: &Verifier, input: impl AsRef<[u8]>, words: &str) {
    let line = verdict(verifier, input).to_string();
    assert!(line.contains(words), "no {words:?} in {line:?}");
}

/// The settings that a rejection suggests, as the command would print them.
pub fn hint(verdict: &Verdict) -> String {
    flags(&verdict.fault().expect("the answer is rejected").settings())
}
