//! The vector parser under each instruction set that this machine has, against plain code.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::numbers::{NumberScanner, Numbers, OVERREAD, UNDERREAD, parse_signed};

pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let others = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let others = [None];
    [best, Level::baseline()].into_iter().chain(others.into_iter().flatten()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn plain_lines_parse_as_the_standard_library_does(
        line in "[ ]?([0-9]{1,8}[ ,;\t]{1,2}){0,600}\
                 ([0-9]{7,15} ){0,3}([0-9]{0,17}[ ,]|[-./:x]?)[0-9]{0,9}",
    ) {
        let tokens = line.split([' ', ',', ';', '\t']).filter(|token| !token.is_empty());
        let expected: Option<Vec<u64>> =
            tokens.map(|token| token.parse().ok().filter(|_| token.len() < 16)).collect();
        let text = format!("{:7>UNDERREAD$}{line}{:7>OVERREAD$}", "\n", "");
        for level in levels() {
            let mut numbers = Numbers::default();
            let is_plain = NumberScanner::new(level).parse(
                text.as_bytes(),
                UNDERREAD..UNDERREAD + line.len(),
                &mut numbers,
            );
            prop_assert_eq!(is_plain.then_some(numbers.as_slice()), expected.as_deref());
        }
    }

    #[test]
    fn signed_lines_parse_as_the_standard_library_does(
        line in "(-?[0-9]{1,11}[ ,;\t]{1,2}){0,20}[-x]{0,2}[0-9]{0,2}",
    ) {
        let tokens = line.split([' ', ',', ';', '\t']).filter(|token| !token.is_empty());
        let expected: Option<Vec<u64>> =
            tokens.map(|token| Some(token.parse::<i64>().ok()? as u64)).collect();
        let mut numbers = Numbers::default();
        prop_assert_eq!(
            parse_signed(line.as_bytes(), &mut numbers).then_some(numbers.as_slice()),
            expected.as_deref()
        );
    }
}
