//! Selection: which move a playout follows.

use super::chance::Chance;
use super::node::Node;

/// 1.0 in priors, inverse square roots and logarithms.
const ONE: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formula {
    /// t/n + c·√(ln N / n), of Auer, Cesa-Bianchi and Fischer. Every move is tried once first.
    Ucb1,
    /// t/n + c·s·p·√N / (1 + n) for a move of prior p, after Rosin. The parent's
    /// [`Chance::slope`] s makes a centipawn count as much in a won position as in a level one.
    Puct,
}

#[derive(Clone, Copy)]
pub struct TreePolicy {
    pub formula: Formula,
    /// The constant c, in thousandths.
    pub exploration: u16,
}

/// A [`TreePolicy`] at one parent. Urgencies are on the scale of a [`Chance`].
pub struct Selector {
    formula: Formula,
    /// The factor of the exploration term that all children share.
    exploration: u64,
    /// First play urgency (FPU): PUCT gives an untried move the parent's mean value.
    first_play_urgency: Chance,
}

/// A batch is at most this share of a node's visits, and this many playouts.
const VISITS_PER_BATCH: u32 = 24;
const LARGEST_BATCH: u32 = 64;

impl TreePolicy {
    /// The playouts to run below `node` before choosing anew above it. PUCT's lines are long, and
    /// the way down them costs more than the leaf.
    pub(super) fn batch(self, node: &Node) -> u32 {
        match self.formula {
            Formula::Ucb1 => 1,
            Formula::Puct => (1 + node.visits() / VISITS_PER_BATCH).min(LARGEST_BATCH),
        }
    }

    pub(super) fn at(self, parent: &Node) -> Selector {
        let visits = parent.visits().max(1);
        let growth = match self.formula {
            Formula::Ucb1 => (ln(visits) * ONE).isqrt(),
            Formula::Puct => {
                (u64::from(visits) * ONE * ONE).isqrt() * parent.mean.get().slope() / ONE
            }
        };
        let constant = u64::from(self.exploration) * u64::from(Chance::CERTAIN.0) / 1000;
        let first_play_urgency = parent.mean.get().flipped();
        Selector { formula: self.formula, exploration: constant * growth / ONE, first_play_urgency }
    }
}

impl Selector {
    pub fn urgency(&self, child: &Node) -> u64 {
        let inverse_sqrt_visits = u64::from(child.inverse_sqrt_visits.get());
        let exploring = match self.formula {
            Formula::Ucb1 => self.exploration * inverse_sqrt_visits / ONE,
            Formula::Puct => self.share(child.prior.get()) / (1 + u64::from(child.visits())),
        };
        u64::from(child.mean.get().0) + exploring
    }

    /// The urgency of a move without a node, whose prior is at most `prior`.
    pub fn urgency_of_untried(&self, prior: u16) -> u64 {
        match self.formula {
            Formula::Ucb1 => u64::MAX,
            Formula::Puct => u64::from(self.first_play_urgency.0) + self.share(prior),
        }
    }

    fn share(&self, prior: u16) -> u64 {
        self.exploration * u64::from(prior) / ONE
    }
}

/// The natural logarithm of a positive number, times [`ONE`].
fn ln(number: u32) -> u64 {
    const LN_2: u64 = 45_426;
    let mut log2 = u64::from(number.ilog2());
    // From 1 up to 2. Squaring doubles its logarithm, which brings the next bit before the point.
    let mut rest = (u64::from(number) << 30) >> log2;
    for _ in 0..ONE.ilog2() {
        rest = (rest * rest) >> 30;
        let bit = rest >> 31;
        (log2, rest) = (2 * log2 + bit, rest >> bit);
    }
    log2 * LN_2 / ONE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_right_to_four_places() {
        for number in (1..3000).chain([65_535, 65_536, 1_000_003, u32::MAX]) {
            assert!((ln(number) as f64 / ONE as f64 - f64::from(number).ln()).abs() < 1e-4);
        }
    }
}
