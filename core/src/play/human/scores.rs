//! What the search says of a move, in centipawns, which mean the same for every evaluation.

use super::logarithms::compressed;
use crate::board::Move;
use crate::eval::{Score, WinCurve};
use crate::search::{Probe, RootSearch};

/// A mate counts for more than any evaluation, and a nearer one for more than a later one.
pub fn centipawns(score: Score, curve: WinCurve) -> i32 {
    const MOST: i32 = 8000;
    if score.is_decisive() {
        score.0.signum() * (MOST + 200 * (20 - score.plies_to_end()).max(1))
    } else {
        curve.centipawns(score).clamp(-MOST, MOST)
    }
}

/// The best move's scores, with which each move's are compared.
#[derive(Clone, Copy)]
pub struct Reference {
    /// The search's own choice.
    pub best_move: Move,
    /// The depth of the last iteration.
    pub depth: u32,
    /// The score there.
    pub deep: i32,
    /// The best scores at depths 1 and 2.
    pub shallow: [i32; 2],
}

impl Reference {
    pub(crate) fn of(root: &dyn RootSearch) -> Option<Self> {
        let (searched, curve) = (root.searched()?, root.setup().curve);
        let [first, second] = searched.early_scores;
        Some(Self {
            best_move: searched.best_move,
            depth: searched.depth,
            deep: centipawns(searched.score, curve),
            shallow: [centipawns(first, curve), centipawns(second, curve)],
        })
    }

    /// How bad a move with the deep score `deep` feels. A pawn matters less in a decided game,
    /// and the second piece that is lost less than the first.
    pub fn fault(&self, deep: i32) -> i32 {
        compressed((compressed(self.deep, 256) - compressed(deep, 256)).max(0), 128)
    }
}

/// A move's scores at a glance.
#[derive(Clone, Copy)]
pub struct Glance {
    /// The static evaluation after it.
    pub at_once: i32,
    /// Its score if the opponent passes.
    pub threat: i32,
    /// Its scores at depths 1 and 2.
    pub shallow: [i32; 2],
}

impl Glance {
    /// The glance at a move that is as good as the best.
    pub(crate) fn like(reference: &Reference) -> Self {
        let shallow = reference.shallow;
        Self { at_once: shallow[0], threat: shallow[0], shallow }
    }

    /// Unless it `is_rich`, the score at depth 1 stands for all.
    #[inline(always)]
    pub(crate) fn take(root: &mut dyn RootSearch, mv: Move, is_rich: bool) -> Option<Self> {
        let mut score = |probe| Some(centipawns(root.probe(mv, probe)?, root.setup().curve));
        let first = score(Probe::Depth(1))?;
        let mut further = |probe| if is_rich { score(probe) } else { Some(first) };
        Some(Self {
            at_once: further(Probe::Static)?,
            threat: further(Probe::Threat)?,
            shallow: [first, further(Probe::Depth(2))?],
        })
    }
}
