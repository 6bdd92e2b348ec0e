//! Other people's text on its way to a terminal, a shell, XML, CSV or JSON, where it must stay text.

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

/// `text` as one word of this system's shell.
pub fn for_a_shell(text: &str) -> String {
    super::os::quote(&printable(text))
}

/// `text` as the content of an element. It is all ASCII, and so suits any declared encoding.
pub fn for_xml(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        ' '..='~' => c.to_string(),
        _ if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') => "?".to_owned(),
        _ => format!("&#{};", u32::from(c)),
    };
    text.chars().map(escaped).collect()
}

/// A report in CSV, none of whose fields a spreadsheet would run.
pub fn csv_table(rows: &[Vec<String>]) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let fields = row.iter().map(|field| tromino::escaping::without_formulas(&printable(field)));
        table.write_record(fields).expect("memory takes rows of one length");
    }
    let table = String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned();
    // Without this mark, Excel reads the file in the system's old code page.
    if table.is_ascii() { table } else { format!("\u{FEFF}{table}") }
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

/// Such as `1 file` or `2 files`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
