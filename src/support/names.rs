//! The words by which users name the values of an enum.

use super::dtype::Dtype;

/// Implements `Display`, `FromStr` and `names` from one list of variants and their names. A name
/// may have other spellings after it, which are read but never printed.
macro_rules! named_values {
    (
        $type:ty, $what:literal,
        { $($variant:ident => $name:literal $(| $other:literal)*),+ $(,)? }
    ) => {
        impl $type {
            /// The name of every value, as it is printed and parsed.
            pub fn names() -> &'static [&'static str] {
                &[$($name),+]
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::support::error::Error;

            fn from_str(text: &str) -> $crate::support::error::Result<Self> {
                $(if [$name $(, $other)*].iter().any(|name| text.eq_ignore_ascii_case(name)) {
                    return Ok(Self::$variant);
                })+
                let names = Self::names().join(", ");
                Err($crate::support::error::Error::setting(format!("{} is one of: {names}", $what)))
            }
        }
    };
}

pub(crate) use named_values;

// An error may suggest a `Dtype`, so that type comes before the error that parsing it needs.
named_values!(Dtype, "the integer type", { U8 => "u8", U16 => "u16", U32 => "u32", U64 => "u64" });
