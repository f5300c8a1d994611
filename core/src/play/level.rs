//! Human levels: a short search, and then a draw from the model of people's moves.
//!
//! Neither part looks at the clock, so a level is the same on any hardware.

use super::human::logarithms::{BIT, gumbel};
use super::human::{Person, Recent, network::Opinion, scores::Reference};
use crate::board::{Move, Stage};
use crate::profile::Profile;
use crate::search::{Effort, RootSearch, Setup};

/// One strength of play.
#[derive(Clone, Copy)]
pub struct Level {
    rating: u16,
    /// What it adds to the model's alertness, with 1.0 at 16.
    care: u16,
    /// No iteration begins after so many nodes.
    nodes: u32,
    /// A pointer, so that firmware that never makes a level links none of the model.
    draw: fn(&Self, &mut dyn RootSearch, Recent) -> Option<()>,
}

/// Ratings, with their nodes and care; those between are interpolated. A level also makes mistakes
/// that its search can't see, so the care rises to keep its losses at those of people.
const ANCHORS: [(u32, u32, u32); 8] = [
    (600, 100, 0),
    (1200, 150, 0),
    (1600, 320, 2),
    (2000, 900, 7),
    (2400, 3500, 20),
    (2600, 5000, 40),
    (2800, 7000, 120),
    (2850, 8000, 1000),
];

/// Few games are of higher ratings. Beyond it, only the nodes and the care rise.
const LAST_MODELLED: u32 = 2500;

/// With more centipawns than this, a level grows more exact after so many plies without progress.
const WINNING: i32 = 300;
const PATIENCE: u32 = 4;

/// This leaves out most moves of under half a percent. People's games have such moves too, from
/// slips of the mouse and scrambles for time, but from an opponent they look like faults.
const MOST_NOISE: i32 = -3 * BIT;

impl Level {
    pub fn rated<P: Profile>(rating: u32) -> Self {
        let inner = &ANCHORS[1..ANCHORS.len() - 1];
        let next = inner.iter().filter(|anchor| anchor.0 < rating).count() + 1;
        let (weaker, stronger) = (ANCHORS[next - 1], ANCHORS[next]);
        let (past, short) = (rating.saturating_sub(weaker.0), stronger.0.saturating_sub(rating));
        let between = |low: u32, high: u32| (low * short + high * past) / (short + past);
        Self {
            rating: rating as u16,
            care: between(weaker.2, stronger.2) as u16,
            nodes: between(weaker.1, stronger.1),
            draw: Self::draw::<P>,
        }
    }

    pub fn effort(&self) -> Effort {
        Effort { soft_nodes: self.nodes, hard_nodes: 16 * self.nodes + 30_000 }
    }

    pub(super) fn modelled_rating(&self) -> u32 {
        LAST_MODELLED.min(self.rating.into())
    }

    /// What a move's logit loses for its `deep` score, after so many `idle_plies` without a capture
    /// or a pawn move.
    pub(super) fn penalty(
        &self,
        opinion: Opinion,
        best: &Reference,
        deep: i32,
        idle_plies: u32,
    ) -> i32 {
        let for_fault = (opinion.alertness / 16 + i32::from(self.care)) * best.fault(deep) / 16;
        // People follow a plan, where draws from the model would wander for ever in a won ending.
        let impatience =
            if best.deep > WINNING { idle_plies.min(100).saturating_sub(PATIENCE) } else { 0 };
        for_fault
            + (best.deep - deep).clamp(0, 64) * (impatience * u32::from(self.rating) / 512) as i32
    }

    /// Draws the move to play. If the search has to stop, the winner so far stands.
    pub fn choose(&self, root: &mut dyn RootSearch, recent: Recent) {
        (self.draw)(self, root, recent);
    }

    /// Gives each move its logit and some noise, and prefers the highest. A fault only lowers a
    /// logit, so a move that can't win without one is never searched deeply.
    fn draw<P: Profile>(&self, root: &mut dyn RootSearch, recent: Recent) -> Option<()> {
        let person = Person::new(root, self, recent)?;
        loop {
            let last = root.choice().last_weighed;
            let mv = move_after(last, person.best_move(), root.setup())?;
            let opinion = person.look::<P>(root, mv)?;
            let setup = root.setup();
            let key = setup.root.key() ^ u64::from(mv.to_bits()) << 32;
            let noise = gumbel(setup.style.random(key).bits() as u32).min(MOST_NOISE);
            if last.is_none() {
                root.choice().merit = opinion.logit + noise;
            } else if opinion.logit + noise > root.choice().merit {
                let (score, logit) = person.calculate(root, mv, opinion)?;
                if logit + noise > root.choice().merit {
                    root.choice().merit = logit + noise;
                    root.prefer(mv, score);
                }
            }
            root.choice().last_weighed = Some(mv);
        }
    }
}

/// The move that follows `last` among those allowed: the `best` first, and then the others in the
/// order of their bits. Generating them anew each time spares firmware a list.
#[inline(never)]
fn move_after(last: Option<Move>, best: Move, setup: &Setup) -> Option<Move> {
    let Some(last) = last else { return Some(best) };
    let (floor, mut next) = (if last == best { 0 } else { last.to_bits() }, u32::MAX);
    setup.root.for_each_move(Stage::All, &mut |mv| {
        if mv != best && mv.to_bits() > floor && mv.is_among(setup.limits.root_moves) {
            next = next.min(mv.to_bits().into());
        }
    });
    Move::from_bits(next.try_into().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::Full;

    #[test]
    fn a_higher_rating_never_searches_less_or_cares_less() {
        for (rating, nodes, care) in ANCHORS {
            let level = Level::rated::<Full>(rating);
            assert_eq!((level.nodes, level.care.into()), (nodes, care));
        }
        for rating in 600..2850 {
            let [lower, higher] = [rating, rating + 1].map(Level::rated::<Full>);
            assert!(lower.nodes <= higher.nodes && lower.care <= higher.care, "{rating}");
        }
    }
}
