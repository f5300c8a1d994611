//! Enums that index arrays: the compiler knows their range, so it drops the bounds checks.

macro_rules! index_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!(stringify!($variant), ".")] $variant),*
        }

        impl $name {
            /// How many there are.
            ///
            /// ```
            /// # use inlay_core::Square;
            /// assert_eq!(Square::COUNT, 64);
            /// ```
            pub const COUNT: usize = [$(Self::$variant),*].len();
            /// All of them, in the order of their indices.
            ///
            /// ```
            /// # use inlay_core::Square;
            /// assert_eq!(Square::ALL[8], Square::A2);
            /// ```
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),*];

            /// Its place in [`Self::ALL`].
            ///
            /// ```
            /// # use inlay_core::Square;
            /// assert_eq!(Square::A2.index(), 8);
            /// ```
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The one at `index` in [`Self::ALL`], if there is one.
            ///
            /// ```
            /// # use inlay_core::Square;
            /// assert_eq!(Square::from_index(63), Some(Square::H8));
            /// ```
            #[inline(always)]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < Self::COUNT {
                    // SAFETY: the enum is `repr(u8)`, and its variants count up from zero.
                    Some(unsafe { core::mem::transmute::<u8, Self>(index as u8) })
                } else {
                    None
                }
            }

            /// For indices that are in range by construction, which the compiler can see too.
            #[inline(always)]
            pub(crate) const fn at(index: usize) -> Self {
                Self::from_index(index).unwrap()
            }
        }
    };
}

pub(super) use index_enum;
