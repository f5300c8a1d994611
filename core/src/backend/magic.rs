//! Sliding attacks by magic multiplication, which any processor can do.

use inlay_tables::{BETWEEN, BISHOPS, BY_MAGIC, ROOKS, Slider};

use crate::board::{Bitboard, Sliders, Square};

/// The back end that asks nothing of the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Magic;

impl Magic {
    #[inline(always)]
    #[expect(clippy::unused_self, reason = "every back end's lookup has this shape")]
    pub(super) fn lookup(self, slider: &'static Slider, occupied: Bitboard) -> Bitboard {
        // SAFETY: the shift leaves fewer values than the slider has slots, and the tables' crate
        // asserts that all slots are in the table.
        Bitboard(unsafe { *BY_MAGIC.get_unchecked(slider.magic_index(occupied.0)) })
    }
}

/// The methods of [`Sliders`] that read the big tables, for a back end with a `lookup`.
macro_rules! table_methods {
    () => {
        #[inline(always)]
        fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
            self.lookup(&ROOKS[square.index()], occupied)
        }

        #[inline(always)]
        fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
            self.lookup(&BISHOPS[square.index()], occupied)
        }

        #[inline(always)]
        fn rook_reach(self, square: Square) -> Bitboard {
            Bitboard(ROOKS[square.index()].reach)
        }

        #[inline(always)]
        fn bishop_reach(self, square: Square) -> Bitboard {
            Bitboard(BISHOPS[square.index()].reach)
        }

        #[inline(always)]
        fn between(self, a: Square, b: Square) -> Bitboard {
            Bitboard(BETWEEN[a.index()][b.index()])
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use table_methods;

impl Sliders for Magic {
    table_methods!();
}
