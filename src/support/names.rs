//! The words by which users name the values of an enum.

/// Defines a public enum with a name for each value, which `Display` prints and `FromStr` reads. A
/// name may have other spellings after it, which are read but never printed.
macro_rules! named_values {
    (
        $(#[$attribute:meta])*
        pub enum $type:ident as $what:literal {
            $($(#[$doc:meta])* $variant:ident = $name:literal $(| $other:literal)*,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$doc])* $variant,)+
        }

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
