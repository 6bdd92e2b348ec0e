//! Labels as 64-bit codes, and back.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::input;

/// In text, a number below this is its own code. Any other label gets the next one from here.
const FIRST_WORD: u64 = u64::MAX << 40;

#[derive(Default)]
pub(super) struct Names {
    /// Whether codes are the bits of signed integers, as in some arrays.
    is_signed: bool,
    codes: HashMap<Box<str>, u64>,
    words: Vec<Box<str>>,
}

impl Names {
    pub(super) fn of_integers(is_signed: bool) -> Self {
        Self { is_signed, ..Self::default() }
    }

    pub(super) fn code(&mut self, token: &str) -> u64 {
        if let Some(number @ ..FIRST_WORD) = input::whole_number(token) {
            return number;
        }
        let word = canonical(token);
        if word == "0" {
            return 0;
        }
        self.codes.get(&*word).copied().unwrap_or_else(|| {
            let code = FIRST_WORD + self.words.len() as u64;
            self.words.push(word.as_ref().into());
            self.codes.insert(word.into(), code);
            code
        })
    }

    fn word(&self, code: u64) -> Option<&str> {
        self.words.get(code.checked_sub(FIRST_WORD)? as usize).map(Box::as_ref)
    }

    pub(super) fn text(&self, code: u64) -> String {
        match self.word(code) {
            Some(word) => word.to_owned(),
            None if self.is_signed => (code as i64).to_string(),
            None => code.to_string(),
        }
    }

    /// Whether this is how people mark a hole, 0 aside: `-1`, `X` or a sign such as `*`.
    pub(super) fn is_usual_mark(&self, code: u64) -> bool {
        self.word(code).map_or(self.is_signed && code == u64::MAX, |word| {
            matches!(word, "-1" | "X" | "x") || !word.contains(char::is_alphanumeric)
        })
    }
}

/// An integer of either sign, however it is spelt.
pub(super) fn integer(token: &str) -> Option<i128> {
    match token.strip_prefix('-') {
        Some(digits) => input::whole_number(digits).map(|number| -i128::from(number)),
        None => input::whole_number(token).map(i128::from),
    }
}

pub(super) fn is_word(token: &str) -> bool {
    integer(token).is_none()
}

/// One spelling for each label, so that `-1`, `-01` and `-1.0` are the same.
pub(super) fn canonical(token: &str) -> Cow<'_, str> {
    integer(token).map_or(token.into(), |number| number.to_string().into())
}
