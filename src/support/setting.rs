//! A setting as data, which each front end spells in its own way.

use std::fmt;
use std::ops::Range;

use super::remedy::Remedy;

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

impl Remedy {
    /// The settings that carry it out. There are none where it takes another command or file, or a
    /// value that the user must choose. A fault's own [settings](crate::verify::Fault::settings)
    /// include its alphabet.
    pub fn settings(self) -> Vec<Setting> {
        use SettingValue::{Number, On, Range};
        match self {
            Self::NoHole => vec![Setting::new("no-hole", On)],
            Self::Exponent(k) => vec![Setting::new("k", Number(k.into()))],
            Self::Window => {
                vec![Setting::new("rows", Range(0..16)), Setting::new("cols", Range(0..16))]
            }
            Self::ReadExponent => vec![Setting::text("reads", "k")],
            Self::ReadSide => vec![Setting::text("reads", "n")],
            Self::Base(base) => vec![Setting::new("base", Number(base))],
            Self::Raw => vec![Setting::text("format", "raw")],
            Self::Loose => vec![Setting::new("loose", On)],
            Self::Overwrite => vec![Setting::new("overwrite", On)],
            Self::AnySize => vec![Setting::text("size", "any")],
            Self::Width(width) => vec![Setting::new("width", Number(width as u64))],
            Self::Colours => vec![Setting::text("tile-mark", "colour")],
            Self::Shapes => vec![Setting::text("tile-mark", "shape")],
            Self::Tiles => vec![Setting::text("format", "tiles")],
            Self::Dtype(dtype) => vec![Setting::text("dtype", dtype)],
            Self::Variants { holes, variants } => vec![
                Setting::new("random", Number(holes)),
                Setting::text("variant", format_args!("1-{variants}")),
            ],
            Self::SmallerCells
            | Self::Png
            | Self::SeveralCases
            | Self::Checker
            | Self::Alphabet => Vec::new(),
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
            "size" => f.write_str("-n")?,
            name => write!(f, "--{name}")?,
        }
        let typed = self.typed_value();
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b",-".contains(&byte);
        let needs_quotes = typed.is_empty() || !typed.bytes().all(is_plain);
        match self.value {
            SettingValue::On => Ok(()),
            SettingValue::Text(_) | SettingValue::List(_) if needs_quotes => {
                let quoted = |c: char| match c {
                    '\'' => r"'\''".to_owned(),
                    _ if is_obeyed(c) => c.escape_default().to_string(),
                    _ => c.into(),
                };
                write!(f, " '{}'", typed.chars().map(quoted).collect::<String>())
            }
            _ => write!(f, " {typed}"),
        }
    }
}
