//! Users' text in CSV files, which spreadsheets must show and never run.

/// Whether a spreadsheet would evaluate this field. `-1` is only a number, and `-` only a dash.
pub(crate) fn is_formula(text: &str) -> bool {
    let operand = text.trim_start().strip_prefix(['=', '+', '-', '@']);
    operand.is_some_and(|operand| !operand.bytes().all(|byte| byte.is_ascii_digit()))
        || text.trim_start().starts_with('=')
}

/// `text` with an apostrophe before each formula. A spreadsheet that splits on `;` or tabs takes no
/// notice of our quotes, so for it a field also starts after each of those, and on each line.
#[doc(hidden)]
pub fn without_formulas(text: &str) -> String {
    const BREAKS: [char; 3] = [';', '\t', '\n'];
    let guard = |part: &str| {
        let field = part.trim_end_matches(BREAKS).trim_start_matches(['"', ' ']);
        if is_formula(field) { format!("'{part}") } else { part.to_owned() }
    };
    text.split_inclusive(BREAKS).map(guard).collect()
}

/// `text` as one field, whether the file is read with `separator` or with a usual one.
pub(crate) fn quoted(text: &str, separator: &str) -> String {
    if text.contains(['"', ',', ';', '\t']) || (!separator.is_empty() && text.contains(separator)) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}
