//! The one shape that every generator's `Family` has.

/// A name that no family has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no family `{name}`; there are {known}")]
pub struct UnknownFamily {
    name: String,
    known: String,
}

impl UnknownFamily {
    /// The error for `name`, which is none of the `known` names.
    pub fn new(name: &str, known: &[&str]) -> Self {
        Self { name: crate::quoting::printable(name), known: known.join(", ") }
    }
}

/// Declares an enum `Family` from its documented variants and their names. The first is the default.
///
/// ```
/// grid_core::families! {
///     /// Anything.
///     Random = "random",
///     /// Every cell is set.
///     AllSet = "all-set",
/// }
/// assert_eq!("all-set".parse(), Ok(Family::AllSet));
/// assert_eq!(Family::default().to_string(), "random");
/// ```
#[macro_export]
macro_rules! families {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)+) => {
        /// A kind of input that `generate` makes. It prints as, and parses from, its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Family {
            $($(#[$doc])* $variant,)+
        }

        impl Family {
            /// Every family.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            /// Every family's name, in the same order.
            pub const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name that the command line uses.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The family with this [`name`](Self::name).
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|family| family.name() == name)
            }
        }

        impl Default for Family {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl ::std::fmt::Display for Family {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::str::FromStr for Family {
            type Err = $crate::UnknownFamily;

            fn from_str(name: &str) -> ::std::result::Result<Self, Self::Err> {
                Self::from_name(name).ok_or_else(|| $crate::UnknownFamily::new(name, Self::NAMES))
            }
        }
    };
}
