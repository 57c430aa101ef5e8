//! A game's options: declared once with their defaults and documentation, and read from `[rules]`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Rule names and their values, as a tournament file gives them.
pub type RuleValues = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleInfo {
    pub name: String,
    pub doc: String,
    pub default: serde_json::Value,
}

/// Implemented by [`rules!`](crate::rules!).
pub trait Rules: Sized + Send + Sync + 'static {
    fn describe() -> Vec<RuleInfo>;
    /// Rules that are not given take their defaults.
    fn read(values: &RuleValues) -> Result<Self, String>;
}

pub fn read_rule<T: DeserializeOwned>(values: &RuleValues, name: &str, default: T) -> Result<T, String> {
    values.get(name).map_or(Ok(default), |value| T::deserialize(value).map_err(|why| format!("`rules.{name}`: {why}")))
}

/// Declares a game's options as `name: Type = default`. Each type is `Serialize` and `Deserialize`.
#[macro_export]
macro_rules! rules {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[doc = $doc:literal])* $field:ident: $ty:ty = $default:expr),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $vis struct $name { $($(#[doc = $doc])* pub $field: $ty),* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::Rules for $name {
            fn describe() -> Vec<$crate::RuleInfo> {
                vec![$($crate::RuleInfo {
                    name: stringify!($field).into(),
                    doc: $crate::internal::joined_doc(&[$($doc),*]),
                    default: $crate::internal::json!(Self::default().$field),
                }),*]
            }

            fn read(_values: &$crate::RuleValues) -> Result<Self, String> {
                Ok(Self { $($field: $crate::internal::read_rule(_values, stringify!($field), $default)?),* })
            }
        }
    };
}
