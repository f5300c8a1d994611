//! What the search says of a move, in centipawns, which mean the same for every evaluation.

use super::logarithms::compressed;
use crate::board::Move;
use crate::eval::{Score, WinCurve};
use crate::search::{Probe, RootSearch};

/// No evaluation counts for more.
const MOST: i32 = 8000;
pub const MATE_IN_ONE: i32 = mate_in(1);

/// A mate counts for more than any evaluation, and a nearer one for more than a later one.
const fn mate_in(plies: i32) -> i32 {
    MOST + 200 * if plies < 20 { 20 - plies } else { 1 }
}

pub fn centipawns(score: Score, curve: WinCurve) -> i32 {
    if score.is_decisive() {
        score.0.signum() * mate_in(score.plies_to_end())
    } else {
        curve.centipawns(score).clamp(-MOST, MOST)
    }
}

/// The best move's scores, with which each move's are compared.
#[derive(Clone, Copy)]
pub struct Reference {
    /// The search's own choice.
    pub best_move: Move,
    /// The depth to which each move is searched.
    pub depth: u32,
    /// The score of the last iteration.
    pub deep: i32,
    /// The best scores at depths 1 and 2.
    pub shallow: [i32; 2],
}

impl Reference {
    pub(crate) fn of(root: &dyn RootSearch) -> Option<Self> {
        let (searched, curve) = (root.searched()?, root.setup().curve);
        let [first, second] = searched.early_scores;
        // Iterations cost nothing once a mate or a dead draw is found, but other moves' searches do.
        let affordable = root.setup().style.effort?.soft_nodes.ilog2();
        let needed =
            if searched.score.is_decisive() { searched.score.plies_to_end() + 1 } else { i32::MAX };
        Some(Self {
            best_move: searched.best_move,
            depth: searched.depth.min(affordable).min(needed as u32),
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
