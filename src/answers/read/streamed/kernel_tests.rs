//! The vector parser under each instruction set that this machine has, against plain code.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::numbers::{NumberScanner, Numbers, OVERREAD, UNDERREAD, parse_characters, parse_signed};
use crate::answers::read::Labels;

pub(in crate::answers) fn levels() -> Vec<Level> {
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
    fn single_characters_get_the_codes_that_their_words_do(
        line in "[a-c]([ ,]?[a-zA-Z0-9#*.@]){4,5}|[a-c]( [a-cZ0#]){4,200}[ x-]?|[a-c][a-cZ09#]{4,200}[ x-]?",
    ) {
        let codes = |words: Vec<&str>| -> Vec<_> {
            words.iter().map(|word| Labels::default().code(word).unwrap()).collect()
        };
        let words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let are_apart = words.iter().all(|word| word.len() == 1);
        let do_touch = words.len() == 1 && !line.contains('-');
        for level in levels() {
            let (mut apart, mut touching) = (Numbers::default(), Numbers::default());
            if parse_characters::<2>(level, line.as_bytes(), &mut apart) {
                prop_assert_eq!(apart.as_slice(), codes(words.clone()));
            } else {
                prop_assert!(!are_apart || line.contains(','));
            }
            prop_assert_eq!(parse_characters::<1>(level, line.as_bytes(), &mut touching), do_touch);
            if do_touch {
                prop_assert_eq!(touching.as_slice(), codes(words[0].split_inclusive(|_| true).collect()));
            }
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
