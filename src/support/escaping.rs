//! Users' text in a command or a report, where a shell or a spreadsheet must not run it.

use super::spreadsheet::is_formula;

/// `text` as one word.
pub fn for_a_posix_shell(text: &str) -> String {
    // People type `1,2` bare, and `'.'` and `'{k}\n'` in single quotes. shlex does none of that.
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || ",-_./=".contains(c));
    if is_plain && !text.trim_matches(['_', '.', '/', '=']).is_empty() {
        text.to_owned()
    } else if text.contains('\'') {
        shlex::try_quote(text).unwrap_or_default().into()
    } else {
        format!("'{text}'")
    }
}

/// Whether a terminal would act on any of `text` instead of showing it.
pub(crate) fn is_obeyed(text: &str) -> bool {
    text.contains(|c: char| c.is_control() && c != '\t')
}

/// As [`for_a_posix_shell`]. Where a terminal would obey the text, the shell is told to make it.
pub(crate) fn for_a_terminal_and_a_shell(text: &str) -> String {
    if !is_obeyed(text) {
        return for_a_posix_shell(text);
    }
    let octal: String = text.bytes().map(|byte| format!(r"\{byte:03o}")).collect();
    format!(r#""$(printf '{octal}')""#)
}

/// `text` with an apostrophe before each formula. A spreadsheet that splits on `;` or tabs takes no
/// notice of our quotes, so for it a field also starts after each of those, and on each line.
pub fn without_formulas(text: &str) -> String {
    const BREAKS: [char; 3] = [';', '\t', '\n'];
    let guard = |part: &str| {
        let field = part.trim_end_matches(BREAKS).trim_start_matches(['"', ' ']);
        if is_formula(field) { format!("'{part}") } else { part.to_owned() }
    };
    text.split_inclusive(BREAKS).map(guard).collect()
}
