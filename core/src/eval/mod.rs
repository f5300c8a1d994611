//! What a position is worth without searching it.

pub mod classic;
pub mod endgames;
pub mod nnue;
mod score;
mod sets;
mod wdl;
mod zone;

pub use score::Score;
pub use wdl::{Value, Wdl, WdlModel, WinCurve};
pub use zone::Zone;

use crate::board::Position;
use crate::profile::Profile;
use nnue::{Accumulators, Network, Simd};

/// What `position` is worth to the side to move, by the network if there is one.
#[inline(always)]
pub fn evaluate<P: Profile>(
    cpu: impl Simd,
    network: Option<&Network>,
    accumulators: &mut Accumulators<P>,
    position: &Position,
) -> Score {
    match network {
        Some(network) => endgames::bare_king(position)
            .unwrap_or_else(|| accumulators.evaluate(cpu, network, position)),
        None => classic::evaluate(cpu, position),
    }
}
