//! The alpha-beta window, and what a score in or outside it proves.

use core::ops::Neg;

use crate::eval::Score;

/// The scores that matter: above `alpha` and below `beta`. `-window` is the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const OPEN: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The null window that only asks whether a score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The null window that only asks whether a score reaches `beta`.
    #[inline(always)]
    pub fn reaching(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// What a search in this window has proved by returning `score`.
    #[inline(always)]
    pub fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// How a score relates to the true one.
///
/// ```
/// # use inlay_core::{Bound, Control, Engine, Limits, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let report = engine.search(&Limits::depth(3), &Control::new(), &mut ())?;
/// assert_eq!(report.best_line().bound(), Bound::Exact);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Zeroable)]
#[repr(u8)]
pub enum Bound {
    /// It is the true score.
    Exact = 0,
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
}

impl Bound {
    /// Whether `score`, so bounded, tells on which side of `pivot` the true score lies.
    #[inline(always)]
    pub(super) fn decides(self, score: Score, pivot: Score) -> bool {
        self != if score >= pivot { Self::Upper } else { Self::Lower }
    }
}

/// The expected type of a node, after Knuth and Moore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// On the principal variation. Only a PV node has an open window.
    Pv,
    /// Expected to fail high.
    Cut,
    /// Expected to fail low, after all of its moves.
    All,
}

impl NodeType {
    /// The type of a child that is searched with a null window.
    #[inline(always)]
    pub fn child(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}
