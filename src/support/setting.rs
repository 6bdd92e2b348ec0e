//! A setting as data, which each front end spells in its own way.

use std::fmt;
use std::ops::Range;

/// What a [`Setting`] is set to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingValue {
    /// A flag that takes no value.
    On,
    /// A count, an exponent or a width.
    Number(u64),
    /// Rows and columns, or a row and a column.
    Pair(u64, u64),
    /// Some rows, or some columns.
    Range(Range<u64>),
    /// A value's name, or text that is written as it stands.
    Text(String),
    /// An alphabet.
    List(Vec<String>),
}

/// One setting of the command. Prints as its flag, quoted for a POSIX shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    name: &'static str,
    value: SettingValue,
}

impl Setting {
    pub(crate) fn new(name: &'static str, value: SettingValue) -> Self {
        Self { name, value }
    }

    pub(crate) fn on(name: &'static str) -> Self {
        Self::new(name, SettingValue::On)
    }

    pub(crate) fn number(name: &'static str, value: u64) -> Self {
        Self::new(name, SettingValue::Number(value))
    }

    pub(crate) fn text(name: &'static str, value: impl fmt::Display) -> Self {
        Self::new(name, SettingValue::Text(value.to_string()))
    }

    /// The flag's long name, such as `size` or `hole-mark`; or `k`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its value, with no quoting or escapes.
    pub fn value(&self) -> &SettingValue {
        &self.value
    }

    /// Whether its flag can be printed as it is, without a terminal obeying it.
    pub(crate) fn can_be_typed(&self) -> bool {
        !self.typed_value().contains(is_obeyed)
    }

    fn typed_value(&self) -> String {
        match &self.value {
            SettingValue::On => String::new(),
            SettingValue::Number(number) => number.to_string(),
            SettingValue::Pair(rows, cols) if self.name == "size" => format!("{rows}x{cols}"),
            SettingValue::Pair(row, col) => format!("{row},{col}"),
            SettingValue::Range(range) => format!("{range:?}"),
            SettingValue::Text(text) if self.name == "sep" => text.replace('\t', r"\t"),
            SettingValue::Text(text) => text.clone(),
            SettingValue::List(letters) => letters.join(","),
        }
    }
}

/// Whether a terminal would act on this character instead of showing it.
fn is_obeyed(c: char) -> bool {
    c.is_control() && c != '\t'
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            "k" => f.write_str("-k")?,
            "output" => f.write_str("-o")?,
            "size" => f.write_str("-n")?,
            name => write!(f, "--{name}")?,
        }
        if self.value == SettingValue::On {
            return Ok(());
        }
        let typed = self.typed_value();
        if self.can_be_typed() {
            return write!(f, " {}", for_a_posix_shell(&typed));
        }
        // The shell then makes the very bytes, and the terminal sees none of them.
        let octal: String = typed.bytes().map(|byte| format!(r"\{byte:03o}")).collect();
        write!(f, r#" "$(printf '{octal}')""#)
    }
}

/// `text` as one word.
#[doc(hidden)]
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
