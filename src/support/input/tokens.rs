//! A line as plain characters, and the words in it.

use std::borrow::Cow;

use super::decode_line;

/// A line with look-alikes turned into ASCII and invisible marks dropped.
pub(crate) fn normalize(line: &[u8]) -> Cow<'_, str> {
    let text = decode_line(line);
    if text.is_ascii() && !text.contains('\x1A') {
        return text;
    }
    text.chars().filter_map(ascii_look_alike).collect()
}

fn ascii_look_alike(typed: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match typed {
        _ if is_invisible(typed) => None,
        '！'..='～' => char::from_u32(typed as u32 - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        '−' | '–' | '‐' | '‑' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        _ if typed.is_whitespace() && !typed.is_ascii() => Some(' '),
        _ => Some(typed),
    }
}

/// Ctrl-Z, a stray byte order mark, and the zero-width marks that come along with pasted text.
pub(crate) fn is_invisible(typed: char) -> bool {
    matches!(typed, '\x1A' | '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}')
}

/// Brackets and quotes only part words, so a printed Python list reads like a grid.
#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'')
}

/// The words and numbers of a normalized line.
pub(crate) fn tokens(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(is_separator).filter(|token| !token.is_empty())
}

/// Whether a normalized line opens or closes a Markdown code block: a fence, and at most the name
/// of a language.
pub(crate) fn is_code_fence(line: &str) -> bool {
    let line = line.trim();
    let is_fenced = line.starts_with("```") || line.starts_with("~~~");
    is_fenced && tokens(line.trim_start_matches(['`', '~'])).nth(1).is_none()
}

/// Whether a word or a line ends as a prompt does.
pub(crate) fn ends_as_a_prompt(text: &str) -> bool {
    text.trim_end_matches(is_separator).ends_with([':', '?', '>', '='])
}

/// Whether this is how people mark a hole: `0`, `-1`, `X`, `hole`, a blank, or signs such as `#`.
pub(crate) fn is_hole_mark(label: &str) -> bool {
    ["0", "-1", "x", "hole"].iter().any(|mark| label.eq_ignore_ascii_case(mark))
        || !label.contains(char::is_alphanumeric) && !ends_as_a_prompt(label)
}

/// Whether this is what a program or a spreadsheet prints where it has no value.
pub(crate) fn is_error_value(label: &str) -> bool {
    let words = ["nan", "-nan", "inf", "-inf", "null", "none", "undefined", "#n/a", "<na>"];
    words.iter().any(|word| label.eq_ignore_ascii_case(word))
        || label.len() > 3 && label.starts_with('#') && label.ends_with(['!', '?'])
}
