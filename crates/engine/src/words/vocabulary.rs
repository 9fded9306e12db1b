//! Enums that files spell as words.

/// Defines an enum whose variants are words in a file, read in any letter case and with a
/// suggestion for a slip.
macro_rules! vocabulary {
    (
        $(#[$doc:meta])*
        $name:ident, $what:literal {
            $($(#[$about:meta])* $variant:ident = $word:literal),+ $(,)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "String")]
        pub enum $name {
            $($(#[$about])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"enum": [$($word),+]})
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::words::Unknown;

            fn from_str(typed: &str) -> Result<Self, Self::Err> {
                let folded = $crate::words::fold(typed).replace([' ', '_'], "-");
                let found = Self::ALL
                    .iter()
                    .copied()
                    .find(|known| known.word().eq_ignore_ascii_case(&folded));
                found.ok_or_else(|| Self::Err::new($what, typed, [$($word),+].into_iter()))
            }
        }

        impl TryFrom<String> for $name {
            type Error = $crate::words::Unknown;

            fn try_from(typed: String) -> Result<Self, Self::Error> {
                typed.parse()
            }
        }
    };
}
pub(crate) use vocabulary;
