//! The one shape that every generator's `Family` has.

/// Declares `Family` from its documented variants and their names. The first is the default.
#[doc(hidden)]
#[macro_export]
macro_rules! __families {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)+) => {
        /// A kind of input that [`generate`] makes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Family {
            $($(#[$doc])* $variant,)+
        }

        impl Family {
            /// Every family.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name that the command line uses.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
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
    };
}
