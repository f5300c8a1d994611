//! Back ends: the same results from whichever instructions a processor has.
//!
//! Hot code is generic over a zero-sized token that proves what the processor can do.
//! [`Backend`] is the run-time choice among them, and `dispatch!` turns it into a token, once for
//! each search or perft.

#[cfg(any(target_arch = "wasm32", test))]
mod kindergarten;
#[cfg(target_arch = "x86_64")]
mod kogge_stone;
#[cfg(not(target_arch = "wasm32"))]
mod magic;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "wasm32")]
pub use kindergarten::Kindergarten as Magic;
#[cfg(not(target_arch = "wasm32"))]
pub use magic::Magic;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512, Pext};

use crate::board::{Position, perft};

/// The instructions that a search or a perft uses. It changes speed, and never a result.
///
/// ```
/// use inlay_core::{Backend, Position};
///
/// for backend in Backend::supported() {
///     assert_eq!(Position::start().perft(3, backend), 8902);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(pub(crate) Choice);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Portable(Magic),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Pext(Pext),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Evaluates `$body` with `$cpu` bound to the token of `$backend`.
macro_rules! dispatch {
    ($backend:expr, |$cpu:ident| $body:expr) => {
        match $backend.0 {
            $crate::backend::Choice::Portable($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Choice::Avx2($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Choice::Pext($cpu) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::backend::Choice::Avx512($cpu) => $body,
        }
    };
}
pub(crate) use dispatch;

impl Backend {
    /// Only what every processor of the compilation target has.
    ///
    /// ```
    /// # use inlay_core::Backend;
    /// assert_eq!(Backend::supported().next(), Some(Backend::PORTABLE));
    /// ```
    pub const PORTABLE: Self = Self(Choice::Portable(Magic));

    /// The fastest back end for this processor. Asking takes microseconds, so keep the answer.
    ///
    /// ```
    /// # use inlay_core::Backend;
    /// assert!(Backend::supported().any(|backend| backend == Backend::detect()));
    /// ```
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if x86::has_slow_pext() {
            return Self::supported().take(2).last().unwrap_or(Self::PORTABLE);
        }
        Self::supported().last().unwrap_or(Self::PORTABLE)
    }

    /// Every back end that this processor can run, the plainest first.
    ///
    /// ```
    /// # use inlay_core::Backend;
    /// assert!(Backend::supported().count() >= 1);
    /// ```
    pub fn supported() -> impl Iterator<Item = Self> {
        let choices = core::iter::once(Choice::Portable(Magic));
        #[cfg(target_arch = "x86_64")]
        let choices = choices.chain(x86::supported());
        choices.map(Self)
    }

    /// A short name, such as `avx2-pext`.
    ///
    /// ```
    /// # use inlay_core::Backend;
    /// assert_eq!(Backend::PORTABLE.name(), "portable");
    /// ```
    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Choice::Pext(_) => "avx2-pext",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
        }
    }
}

/// Asks the processor to fetch `data` into its cache, where there is a way to ask.
#[inline(always)]
pub fn prefetch<T>(data: &T) {
    let address = core::ptr::from_ref(data);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: a prefetch has no effect but on speed, and the target has the instruction.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect but on speed.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

impl Position {
    /// The number of move sequences of `depth` plies from here. Each ply takes about a kilobyte
    /// of stack.
    ///
    /// ```
    /// # use inlay_core::{Backend, Position};
    /// assert_eq!(Position::start().perft(2, Backend::detect()), 400);
    /// ```
    pub fn perft(&self, depth: u32, backend: Backend) -> u64 {
        dispatch!(backend, |cpu| perft::count(cpu, self, depth))
    }
}

#[cfg(test)]
mod tests {
    use inlay_tables::rays::{BISHOP_STEPS, ROOK_STEPS, blocker_mask, next_subset, walk};

    use super::*;
    use crate::board::{Bitboard, Compact, Sliders, Square};

    fn agrees_with_walking(cpu: impl Sliders) {
        for square in Square::ALL {
            for steps in [ROOK_STEPS, BISHOP_STEPS] {
                let mask = blocker_mask(&steps, square.index());
                let mut blockers = 0;
                for _ in 0..1 << mask.count_ones() {
                    for occupied in [blockers, blockers | !mask] {
                        let found = match steps {
                            ROOK_STEPS => cpu.rook(square, Bitboard(occupied)),
                            _ => cpu.bishop(square, Bitboard(occupied)),
                        };
                        assert_eq!(found.0, walk(&steps, square.index(), occupied));
                    }
                    blockers = next_subset(blockers, mask);
                }
            }
            assert_eq!(cpu.rook_reach(square), cpu.rook(square, Bitboard::EMPTY));
            assert_eq!(cpu.bishop_reach(square), cpu.bishop(square, Bitboard::EMPTY));
            for other in Square::ALL {
                assert_eq!(cpu.between(square, other), Magic.between(square, other));
            }
        }
    }

    #[test]
    fn all_back_ends_find_the_same_attacks_of_a_side() {
        let mut random = crate::random::Random::new(1);
        let mut some = |halvings| Bitboard((0..halvings).fold(!0, |set, _| set & random.bits()));
        for _ in 0..2000 {
            let (officers, occupied) = ([5; 3].map(&mut some), some(2));
            for backend in Backend::supported() {
                let attacked = dispatch!(backend, |cpu| cpu.officers(officers, occupied));
                assert_eq!(attacked, Compact.officers(officers, occupied));
            }
        }
    }

    #[test]
    fn all_sliders_agree_for_every_relevant_occupancy() {
        agrees_with_walking(Compact);
        agrees_with_walking(kindergarten::Kindergarten);
        for backend in Backend::supported() {
            dispatch!(backend, |cpu| agrees_with_walking(cpu));
        }
    }
}
