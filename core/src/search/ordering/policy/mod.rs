//! The policy: a small learned model of how likely each quiet move is to be the best.
//!
//! A move's logit has two parts, both trained on self-play by `inlay-lab intuition`. The biases
//! depend on the move's features alone: knights like the centre, and an attacked piece likes to
//! move. The second part is the dot product of the move's embeddings with the position's, which is
//! the sum of those of its pieces and of the last two moves.

mod features;
#[cfg(test)]
mod tests;

pub use features::{BIASES, EMBEDDINGS, MoveFeatures, PositionFeatures};

use core::marker::PhantomData;

use bytemuck::must_cast;

use super::PieceTo;
use crate::board::{PieceKind, Position, Sliders, Square};
use crate::eval::nnue::{Simd, Weights};
use crate::profile::{Class, Profile};

/// 1.0 in a logit or a bias: the move is e times as likely as an ordinary one.
pub const LOGIT_ONE: i32 = 16;
/// 1.0 in an embedding. The position's embedding is clamped to it.
pub const EMBEDDING_ONE: i32 = 32;
/// The weights in an embedding.
pub const DIMENSIONS: usize = 32;

/// The biases and then the embeddings, as `i8`. Each part is copied out, so that a profile links
/// only what it reads.
const FILE: &[u8; BIASES + EMBEDDINGS * DIMENSIONS] =
    include_bytes!("../../../../nets/intuition.bin");
static BIAS_WEIGHTS: [i8; BIASES] = must_cast::<[u8; BIASES], _>(*FILE.first_chunk().unwrap());
static EMBEDDING_WEIGHTS: Embeddings =
    Embeddings(must_cast::<[u8; EMBEDDINGS * DIMENSIONS], _>(*FILE.last_chunk().unwrap()));

/// Aligned so that none lies across two cache lines.
#[repr(align(32))]
struct Embeddings([Weights; EMBEDDINGS]);

/// The policy for one position.
pub struct Policy<'a, P, C> {
    cpu: C,
    features: PositionFeatures<'a, C>,
    position_embedding: [i16; DIMENSIONS],
    profile: PhantomData<P>,
}

impl<'a, P: Profile, C: Simd> Policy<'a, P, C> {
    /// The embeddings take more flash and time than a microcontroller has for them.
    const BIASES_ONLY: bool = !matches!(P::CLASS, Class::Full);

    #[inline(always)]
    pub fn new(cpu: C, position: &'a Position, last_moves: [PieceTo; 2]) -> Self {
        let features = PositionFeatures::new(cpu, position);
        let position_embedding = if Self::BIASES_ONLY {
            [0; DIMENSIONS]
        } else {
            position_embedding(&features, last_moves)
        };
        Self { cpu, features, position_embedding, profile: PhantomData }
    }

    /// The logit of each quiet move of our `kind` of piece on `from`, by destination.
    #[inline(always)]
    pub fn logits(&self, kind: PieceKind, from: Square) -> impl Fn(Square) -> i32 {
        let piece = self.features.piece(kind, from);
        let leaving = self.partial_logit(&piece.origin());
        #[inline(always)]
        move |to| leaving + self.partial_logit(&piece.destination(to))
    }

    #[inline(always)]
    fn partial_logit<const N: usize>(&self, active: &MoveFeatures<N>) -> i32 {
        let mut by_biases = 0;
        for bias in active.biases {
            by_biases += i32::from(BIAS_WEIGHTS[bias]);
        }
        if Self::BIASES_ONLY {
            return by_biases;
        }
        let dot = self.cpu.dot(&self.position_embedding, &EMBEDDING_WEIGHTS.0[active.embedding]);
        by_biases + (dot >> (EMBEDDING_ONE * EMBEDDING_ONE / LOGIT_ONE).ilog2())
    }
}

#[inline(always)]
fn position_embedding(
    features: &PositionFeatures<impl Sliders>,
    last_moves: [PieceTo; 2],
) -> [i16; DIMENSIONS] {
    let mut sums = [0; DIMENSIONS];
    features.for_each_embedding(
        last_moves,
        #[inline(always)]
        |embedding| {
            for (sum, &weight) in sums.iter_mut().zip(&EMBEDDING_WEIGHTS.0[embedding]) {
                *sum += i16::from(weight);
            }
        },
    );
    for sum in &mut sums {
        *sum = (*sum).clamp(-EMBEDDING_ONE as i16, EMBEDDING_ONE as i16);
    }
    sums
}

/// The features of `position`, for the trainer.
#[cfg(feature = "unstable")]
pub fn features(position: &Position) -> PositionFeatures<'_, impl Sliders> {
    PositionFeatures::new(crate::backend::Magic, position)
}
