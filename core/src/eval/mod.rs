//! What a position is worth without searching it.

pub mod classic;
pub mod draws;
pub mod endgames;
pub mod nnue;
mod score;
mod sets;
mod swing;
mod verdict;
mod wdl;
mod zone;

pub use score::Score;
pub use swing::{Evaluation, Swing};
pub use verdict::{FIFTY_MOVES, Verdict};
pub use wdl::{Value, Wdl, WdlModel, WinCurve};
pub use zone::Zone;

use crate::board::Position;
use crate::profile::Profile;
use nnue::{Accumulators, Network, Simd};

/// From this halfmove clock on, an evaluation fades towards the fifty-move rule's draw.
pub const FADING_CLOCK: u32 = 70;

/// What `position` is worth to the side to move, by the network if there is one.
#[inline(always)]
pub fn evaluate<P: Profile>(
    cpu: impl Simd,
    network: Option<&Network>,
    accumulators: &mut Accumulators<P>,
    position: &Position,
) -> Evaluation {
    if P::KNOWS_DRAWS && draws::is_known_draw(position) {
        return Score::DRAW.into();
    }
    let Evaluation { mut score, swing } = match network {
        Some(network) => match endgames::by_rule(position) {
            Some(score) => score.into(),
            None => accumulators.evaluate(cpu, network, position),
        },
        None if P::LEAN_EVALUATION => classic::lean::evaluate(position).into(),
        None => classic::evaluate(cpu, position).into(),
    };
    let clock = position.halfmove_clock();
    if P::KNOWS_DRAWS && clock > FADING_CLOCK {
        let plies_left = (FIFTY_MOVES as u32).saturating_sub(clock) as i32;
        // By the square, since even a rook up needs a dozen moves to show for it.
        score = Score(score.0 * plies_left.pow(2) / (FIFTY_MOVES - FADING_CLOCK as i32).pow(2));
    }
    Evaluation { score, swing }
}
