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

    /// What follows its flag, before any quoting.
    pub(crate) fn typed_value(&self) -> String {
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
        // The solver itself suggests only numbers and names, which need no quotes.
        #[cfg(feature = "verify")]
        let typed = super::escaping::for_a_terminal_and_a_shell(&typed);
        write!(f, " {typed}")
    }
}
