//! Other people's text on its way to a terminal, a shell, CSV or JSON, where it must stay text.

use std::fmt::Write;

use serde_json::Value;

/// `text` with its control characters escaped, but for line breaks and tabs.
pub fn printable(text: &str) -> String {
    let is_obeyed = |c: char| c.is_control() && c != '\n' && c != '\t';
    text.chars()
        .map(|c| if is_obeyed(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// What a program printed, as [`printable`] text.
pub fn of_output(bytes: &[u8]) -> String {
    printable(&String::from_utf8_lossy(bytes).replace("\r\n", "\n"))
}

/// `text` as one word of a POSIX shell.
pub fn for_a_shell(text: &str) -> String {
    let text = printable(text);
    let is_plain =
        text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b",-_./=".contains(&byte));
    if is_plain && !text.is_empty() { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// One line of CSV, none of whose fields a spreadsheet would run.
pub fn csv_line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let fields: Vec<_> = fields.into_iter().collect();
    csv_line_of(&fields.iter().map(AsRef::as_ref).collect::<Vec<_>>())
}

fn csv_line_of(fields: &[&str]) -> String {
    let mut line = csv::Writer::from_writer(Vec::new());
    let inert = |field: &str| {
        let is_formula = field.trim_start().starts_with(['=', '+', '-', '@'])
            && field != "-"
            && field.parse::<f64>().is_err();
        if is_formula { format!("'{}", printable(field)) } else { printable(field) }
    };
    line.write_record(fields.iter().map(|field| inert(field))).expect("memory takes it");
    String::from_utf8_lossy(&line.into_inner().unwrap_or_default()).into_owned()
}

/// One line of JSON. The standard escapes only the control characters below a space.
pub fn json_line(value: &Value) -> String {
    let mut line = String::new();
    for c in value.to_string().chars() {
        if c.is_control() {
            write!(line, "\\u{:04x}", u32::from(c)).ok();
        } else {
            line.push(c);
        }
    }
    line + "\n"
}

/// `name` with a capital. It must start with an ASCII letter, as the names of dialects do.
pub fn capitalized(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}
