//! How the evaluation combines its weights, in real numbers, and the slope of that by each weight.

use inlay_core::unstable::tuning::{DANGER_DIVISOR, FULL_SCALE, MAX_DANGER, MAX_SCALE};
use inlay_core::unstable::tuning::{Role, Terms};
use inlay_core::{Position, Variant};

use super::samples::{SLOT_ROOM, Sample, Samples, Use, Uses};

/// A middlegame and an endgame value.
pub type Pair = [f32; 2];

/// A pair for each slot: weights, or their slopes.
#[derive(Clone, Debug, PartialEq)]
pub struct Table(pub Box<[Pair; SLOT_ROOM]>);

impl Default for Table {
    fn default() -> Self {
        Self(Box::new([[0.0; 2]; SLOT_ROOM]))
    }
}

/// An evaluation for White, with what its slopes depend on.
pub struct Evaluation {
    pub value: f32,
    /// How much the middlegame and the endgame count.
    shares: Pair,
    danger: [Pair; 2],
    lead: f32,
    scale: f32,
}

const DIVISOR: f32 = DANGER_DIVISOR as f32;
const FULL: f32 = FULL_SCALE as f32;

impl Table {
    /// The weights that this program was built with.
    pub fn built_in(terms: Terms) -> Self {
        let mut table = Self::default();
        for (pair, weight) in table.0.iter_mut().zip(terms.weights()) {
            *pair = [weight.middlegame() as f32, weight.endgame() as f32];
        }
        table
    }

    pub fn values(&self) -> &[f32] {
        self.0.as_flattened()
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    pub fn evaluate(&self, sample: &Sample, uses: &Uses) -> Evaluation {
        let shares = [sample.phase, 1.0 - sample.phase];
        let taper = |pair: Pair| pair[0] * shares[0] + pair[1] * shares[1];
        let danger = uses.danger.map(|list| self.sum(list));
        let [white, black] = danger.map(|pair| {
            taper(pair.map(|danger| danger.clamp(0.0, MAX_DANGER as f32).powi(2) / DIVISOR))
        });
        let lead = taper(self.sum(uses.plain)) + white - black;
        let scale = FULL + taper(self.sum(uses.scale[usize::from(lead < 0.0)]));
        let scale = scale.clamp(0.0, MAX_SCALE as f32);
        Evaluation { value: lead * scale / FULL, shares, danger, lead, scale }
    }

    /// Adds to each slot `factor` times the slope of `evaluation` by that slot's weight.
    pub fn add_slopes(&mut self, evaluation: &Evaluation, uses: &Uses, factor: f32) {
        let Evaluation { shares, danger, lead, scale, .. } = *evaluation;
        let by_lead = shares.map(|share| share * factor * scale / FULL);
        self.spread(uses.plain, by_lead);
        for (color, sign) in [1.0, -1.0].into_iter().enumerate() {
            let slope = danger[color].map(|danger| {
                if (0.0..MAX_DANGER as f32).contains(&danger) {
                    2.0 * danger / DIVISOR
                } else {
                    0.0
                }
            });
            self.spread(uses.danger[color], [0, 1].map(|half| sign * slope[half] * by_lead[half]));
        }
        if 0.0 < scale && scale < MAX_SCALE as f32 {
            let by_scale = shares.map(|share| share * factor * lead / FULL);
            self.spread(uses.scale[usize::from(lead < 0.0)], by_scale);
        }
    }

    fn sum(&self, uses: &[Use]) -> Pair {
        uses.iter().fold([0.0; 2], |sum, used| {
            let weight = self.0[used.slot()];
            [sum[0] + weight[0] * used.times(), sum[1] + weight[1] * used.times()]
        })
    }

    fn spread(&mut self, uses: &[Use], amount: Pair) {
        for used in uses {
            let pair = &mut self.0[used.slot()];
            *pair = [pair[0] + amount[0] * used.times(), pair[1] + amount[1] * used.times()];
        }
    }

    /// Changes the weights so that every evaluation is `factor` times what it was.
    pub fn magnify(&mut self, terms: Terms, factor: f32) {
        for table in terms.tables() {
            let factor = match table.role {
                Role::Plain => factor,
                Role::Danger => factor.sqrt(),
                Role::Scale => 1.0,
            };
            for value in self.0[table.slots].as_flattened_mut() {
                *value *= factor;
            }
        }
    }

    /// What a pawn is worth: the mean lead that a missing one gives, over each file and each side
    /// to move, in the starting position and in an ending. No single weight says it.
    pub fn pawn(&self, terms: Terms) -> f32 {
        let mut samples = Samples::of(terms);
        for pieces in ["rnbqkbnr", "3r2k1"] {
            for (file, side) in (0..8).flat_map(|file| [(file, 'w'), (file, 'b')]) {
                let pawns = format!("{}1{}", "p".repeat(file), "p".repeat(7 - file));
                let fen = format!(
                    "{pieces}/{pawns}/8/8/8/8/PPPPPPPP/{} {side} - -",
                    pieces.to_uppercase()
                );
                let (position, _) =
                    Position::from_fen(fen, Variant::Standard).expect("it is legal");
                samples.push(&position, 0.0, 0.0);
            }
        }
        let lead = |sample| self.evaluate(sample, &samples.uses(sample)).value;
        samples.all.iter().map(lead).sum::<f32>() / samples.all.len() as f32
    }
}
