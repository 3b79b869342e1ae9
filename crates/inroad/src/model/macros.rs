//! Macros for what many types of the model declare alike.

/// Declares an enum that is spelt the same in files, flags and Python, with `name`, `Form`,
/// `Display` and `FromStr`. The literal is the key that it is for.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident($key:literal) {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        $(#[$meta])*
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$variant_meta])* #[cfg_attr(feature = "serde", serde(rename = $name))] $variant,)+
        }

        impl $enum {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its spelling in files and flags, which [`str::parse`] reads back.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        const _: () = {
            use $crate::form::{Choices, Data, Form, Mismatch, Shape};

            impl Form for $enum {
                const SHAPE: Shape =
                    Shape::Choice(&Choices { name: stringify!($enum), values: &[$($name),+] });

                fn write(&self) -> Data {
                    self.name().into()
                }

                fn read(data: Data) -> Result<Self, Mismatch> {
                    let value = String::read(data)?.parse::<Self>();
                    value.map_err(|error| Mismatch::invalid(error.message()))
                }
            }
        };

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::model::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::ALL.iter().copied().find(|value| value.name() == text).ok_or_else(|| {
                    let choices = [$(concat!('"', $name, '"')),+].join(", ");
                    let message = format!("{text:?} is not one of {choices}");
                    $crate::model::Error::query($crate::model::ErrorKind::Unknown, $key, message)
                })
            }
        }
    };
}

/// Declares methods that each set the field of their own name, and pass the value on.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident($($argument:ident: $type:ty),+) = $value:expr;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $field(mut self, $($argument: $type),+) -> Self {
            self.$field = $value;
            self
        }
    )+};
}

pub(crate) use {named_enum, setters};
