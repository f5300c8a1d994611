//! How a list of terms becomes an enum and a table of weights.

/// Which sum a term's weights go into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Straight into the side's score.
    Plain,
    /// Into the danger to the enemy king, which counts by its square.
    Danger,
    /// Into the factor by which the leading side's advantage is multiplied.
    Scale,
}

/// A term of either list.
pub trait Listed: Copy {
    /// Its role, and the slot of its first weight.
    fn place(self) -> (Role, usize);
}

/// Defines `Term` and its `WEIGHTS`, from the `TUNED` and the `Pair` that are in scope.
macro_rules! terms {
    ($($role:ident $topic:literal {
        $($(#[doc = $doc:literal])+ $name:ident [$rows:literal, $columns:literal])+
    })+) => {
        /// Something that the evaluation looks for. Each has a table of weights.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term {
            $($($(#[doc = $doc])+ $name,)+)+
        }

        /// The groups of terms that an explanation shows, each with its last term.
        #[allow(dead_code, reason = "only the full list is explained")]
        pub const TOPICS: &[(&str, Term)] = &[$(($topic, *[$(Term::$name),+].last().unwrap())),+];

        impl Term {
            /// Every term, in the order of their weights.
            pub const ALL: &[Self] = &[$($(Self::$name,)+)+];

            /// The rows and columns of its table.
            #[inline(always)]
            pub const fn shape(self) -> (usize, usize) {
                const SHAPES: &[(usize, usize)] = &[$($(($rows, $columns),)+)+];
                SHAPES[self as usize]
            }

            /// Which sum it goes into.
            #[inline(always)]
            pub const fn role(self) -> Role {
                const ROLES: &[Role] = &[$($({ let _ = Term::$name; Role::$role },)+)+];
                ROLES[self as usize]
            }
        }

        /// Where each term's weights begin, and then where they all end.
        const STARTS: [usize; Term::ALL.len() + 1] = {
            let mut starts = [0; Term::ALL.len() + 1];
            let mut term = 0;
            while term < Term::ALL.len() {
                let (rows, columns) = Term::ALL[term].shape();
                starts[term + 1] = starts[term] + rows * columns;
                term += 1;
            }
            starts
        };

        /// How many weights there are.
        pub const SLOTS: usize = STARTS[Term::ALL.len()];

        /// Every term's table, end to end. A term that has not been tuned yet weighs nothing.
        pub static WEIGHTS: [Pair; SLOTS] = {
            let mut weights = [Pair::new(0, 0); SLOTS];
            let mut entry = 0;
            while entry < TUNED.len() {
                let (term, table) = TUNED[entry];
                let slots = term.slots();
                assert!(table.len() == slots.end - slots.start, "a table doesn't have its term's shape");
                let mut index = 0;
                while index < table.len() {
                    weights[slots.start + index] = Pair::new(table[index].0, table[index].1);
                    index += 1;
                }
                entry += 1;
            }
            weights
        };

        impl Term {
            /// Where its table lies among all the weights.
            #[inline(always)]
            pub const fn slots(self) -> core::ops::Range<usize> {
                STARTS[self as usize]..STARTS[self as usize + 1]
            }
        }

        impl Listed for Term {
            #[inline(always)]
            fn place(self) -> (Role, usize) {
                (self.role(), self.slots().start)
            }
        }
    };
}

pub(super) use terms;
