//! Mates: proving one or that there is none, and giving every announced mate its whole line.
//!
//! `solver` is a search of its own, which knows nothing of the ordinary one. `turns` lets the two
//! take turns, and `line` completes the variation of a mate that the ordinary search has found.

mod line;
mod order;
mod solver;
mod tt;
mod turns;

pub use turns::MateProgress;

/// How a search for a mate in N moves has ended.
///
/// ```
/// # use inlay_core::{Control, Engine, Full, Limits, MateOutcome};
/// # let mut block = Box::new_uninit_slice(16 << 20);
/// let mut engine = Engine::<Full>::new(&mut block, 1)?;
/// engine.set_position("kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?);
/// for (moves, outcome) in [(1, MateOutcome::Refuted), (2, MateOutcome::Found)] {
///     let report = engine.search(&Limits::mate(moves), &Control::new(), &mut ())?;
///     assert_eq!(report.mate_outcome(), Some(outcome));
/// }
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum MateOutcome {
    /// The best line mates in N moves or fewer.
    Found = 1,
    /// It is proved that there is no such mate.
    Refuted = 2,
    /// Neither is known: the search is still running, or another limit or `stop` has ended it.
    Undecided = 3,
}

// SAFETY: no variant is 0, so that is the niche of `None`, as is asserted below.
unsafe impl bytemuck::ZeroableInOption for MateOutcome {}

const _: () = assert!(
    // SAFETY: both types are one byte, and `None` has no padding.
    unsafe { core::mem::transmute::<Option<MateOutcome>, u8>(None) } == 0
);
