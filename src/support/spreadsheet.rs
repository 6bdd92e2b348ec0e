//! Users' text in CSV files, which spreadsheets must show and never run.

/// Whether a spreadsheet would evaluate this field. `-1` is only a number, and `-` only a dash.
pub(crate) fn is_formula(text: &str) -> bool {
    let operand = text.trim_start().strip_prefix(['=', '+', '-', '@']);
    operand.is_some_and(|operand| !operand.bytes().all(|byte| byte.is_ascii_digit()))
        || text.trim_start().starts_with('=')
}

/// `text` as one field, whether the file is read with `separator` or with a usual one.
pub(crate) fn quoted(text: &str, separator: &str) -> String {
    if text.contains(['"', ',', ';', '\t']) || (!separator.is_empty() && text.contains(separator)) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}
