//! Text as editors, shells and input methods really save it.

/// Forms of `clean`, which parts its numbers with single spaces, that must all read the same.
pub fn as_people_type(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let full_width = |c: char| match c {
        ' ' => '，',
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        _ => c,
    };
    let in_chinese: String = clean.chars().map(full_width).collect();
    let mut forms = as_programs_save(clean);
    forms.extend([
        ("trailing spaces", clean.replace('\n', "  \n").into()),
        ("indented", format!("  {}", clean.replace('\n', "\n  ")).into()),
        ("commas", clean.replace(' ', ", ").into()),
        ("tabs", clean.replace(' ', "\t").into()),
        ("no-break spaces", clean.replace(' ', "\u{A0}").into()),
        (
            "Latin-1 no-break spaces",
            clean.bytes().map(|b| if b == b' ' { 0xA0 } else { b }).collect(),
        ),
        ("ideographic spaces", clean.replace(' ', "\u{3000}").into()),
        ("GBK", encoding_rs::GBK.encode(&in_chinese).0.into()),
        ("full width", in_chinese.into()),
        ("code fence", format!("```text\n{clean}```\n").into()),
    ]);
    forms
}

/// Encodings and line ends of `clean` that must all read the same.
pub fn as_programs_save(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = clean.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{crlf}");
    vec![
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-16 without a mark", crlf.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("BOM", marked.into()),
        ("Ctrl-Z", format!("{crlf}\x1A").into()),
        ("CRLF", crlf.into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("no final newline", clean.trim_end().into()),
        ("blank lines", format!("\n{}\n", clean.replace('\n', "\n\n")).into()),
    ]
}
