//! Labels as 64-bit codes, and back.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::HashMap;

use crate::engine::format::MAX_DIGITS;
use crate::support::error::{Error, Result};
use crate::support::input;

/// A number below this is its own code. From here come the ASCII characters, and then any other
/// label gets the next code.
pub(crate) const FIRST_WORD: u64 = u64::MAX << 40;
const FIRST_LONG_WORD: u64 = FIRST_WORD + 128;
/// From here on, a code is the two's complement of a negative number.
pub(crate) const FIRST_NEGATIVE: u64 = u64::MAX << 39;

pub(crate) fn out_of_memory() -> Error {
    Error::limit(
        "out of memory: labels that count up or down take little, but sparse numbers and words \
         take about 40 bytes each",
    )
}

#[derive(Clone, Default)]
pub(crate) struct Labels {
    /// For an array, whose codes are the bits of its integers: whether those are signed.
    array_is_signed: Option<bool>,
    /// Every word of several bytes, end to end, so that no allocation is too small to fail cleanly.
    words: String,
    ends: Vec<usize>,
    /// A word's place in `ends`, by its hash. Words whose hashes clash take the next free key.
    places: HashMap<u64, u32>,
}

impl Labels {
    pub(super) fn of_array(is_signed: bool) -> Self {
        Self { array_is_signed: Some(is_signed), ..Self::default() }
    }

    /// A number has one code however it is spelt.
    #[inline]
    pub(in crate::answers) fn code(&mut self, token: &str) -> Result<u64> {
        if let &[byte] = token.as_bytes() {
            return Ok(code_of_character(byte));
        }
        match label_number(token) {
            Some(number) => self.code_of_integer(number),
            None => self.code_of_word(token),
        }
    }

    /// As [`Labels::code`] for a label that was not read from text, so that `01` is not `1`.
    pub(in crate::answers) fn code_as_it_is(&mut self, label: &str) -> Result<u64> {
        if canonical(label) == label { self.code(label) } else { self.code_of_word(label) }
    }

    /// The word's place, or else the key that is free for it.
    fn find(&self, word: &str) -> Result<u32, u64> {
        let mut key = self.places.hasher().hash_one(word);
        while let Some(&place) = self.places.get(&key) {
            if self.word_at(place as usize) == word {
                return Ok(place);
            }
            key = key.wrapping_add(1);
        }
        Err(key)
    }

    pub(in crate::answers) fn code_of_integer(&mut self, number: i128) -> Result<u64> {
        let own_codes = i128::from(FIRST_NEGATIVE as i64)..FIRST_WORD.into();
        if own_codes.contains(&number) {
            Ok(number as u64)
        } else {
            self.code_of_word(&number.to_string())
        }
    }

    fn code_of_word(&mut self, word: &str) -> Result<u64> {
        let key = match self.find(word) {
            Ok(place) => return Ok(FIRST_LONG_WORD + u64::from(place)),
            Err(key) => key,
        };
        let room = self
            .words
            .try_reserve(word.len())
            .and(self.ends.try_reserve(1))
            .and(self.places.try_reserve(1));
        let place = room.ok().and(u32::try_from(self.ends.len()).ok()).ok_or_else(out_of_memory)?;
        self.words.push_str(word);
        self.ends.push(self.words.len());
        self.places.insert(key, place);
        Ok(FIRST_LONG_WORD + u64::from(place))
    }

    fn word_at(&self, place: usize) -> &str {
        &self.words[place.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[place]]
    }

    pub(in crate::answers) fn text(&self, code: u64) -> String {
        match (self.array_is_signed, code) {
            (Some(true), _) | (None, FIRST_NEGATIVE..) => (code as i64).to_string(),
            (None, FIRST_LONG_WORD..) => self.word_at((code - FIRST_LONG_WORD) as usize).to_owned(),
            (None, FIRST_WORD..) => char::from((code - FIRST_WORD) as u8).into(),
            _ => code.to_string(),
        }
    }

    /// Whether this is 0, or another usual mark for the hole.
    pub(in crate::answers) fn looks_like_a_hole(&self, code: u64) -> bool {
        code == 0 || self.is_usual_mark(code)
    }

    /// Whether this is how people mark a hole, 0 aside.
    pub(in crate::answers) fn is_usual_mark(&self, code: u64) -> bool {
        code >= FIRST_WORD && input::is_hole_mark(&self.text(code))
    }
}

/// The code of a label of one ASCII character, which is the same for all [`Labels`].
#[inline(always)]
pub(super) fn code_of_character(byte: u8) -> u64 {
    if byte.is_ascii_digit() { u64::from(byte - b'0') } else { FIRST_WORD + u64::from(byte) }
}

/// Whether a code stands for a number or an ASCII character, and not for a word of one answer.
pub(crate) fn is_same_in_any_answer(code: u64) -> bool {
    code < FIRST_LONG_WORD
}

/// An integer of either sign, however it is spelt.
pub(crate) fn integer(token: &str) -> Option<i128> {
    if !token.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') {
        return None;
    }
    match token.strip_prefix('-') {
        Some(digits) if digits.starts_with('+') => None,
        Some(digits) => input::whole_number(digits).map(|number| -i128::from(number)),
        None => input::whole_number(token).map(i128::from),
    }
}

/// NumPy prints a whole float as `2.`.
pub(super) fn label_number(token: &str) -> Option<i128> {
    integer(token.strip_suffix('.').unwrap_or(token))
}

/// Anything but a number, or digits that are too many for one.
pub(super) fn is_word(token: &str) -> bool {
    integer(token).is_none() && !is_overlong(token)
}

/// Only numbers that ran together have so many digits.
pub(super) fn is_overlong(token: &str) -> bool {
    token.len() >= MAX_DIGITS && token.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}

/// One spelling for each label, so that `-1`, `-01` and `-1.0` are the same.
pub(crate) fn canonical(token: &str) -> Cow<'_, str> {
    label_number(token).map_or(token.into(), |number| number.to_string().into())
}
