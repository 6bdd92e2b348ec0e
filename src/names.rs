//! The words by which users name the values of an enum.

/// Implements `Display` and `FromStr` from one list of variants and their names.
macro_rules! named_values {
    ($type:ty, $what:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                $(if text.eq_ignore_ascii_case($name) { return Ok(Self::$variant); })+
                let names = [$($name),+].join(", ");
                Err($crate::error::Error::setting(format!("{} is one of: {names}", $what)))
            }
        }
    };
}

pub(crate) use named_values;
