//! Priors for MCTS: from the policy for a quiet move, and from SEE for a capture.

use super::PieceTo;
use super::policy::{LOGIT_ONE, Policy};
use crate::board::{MAX_MOVES, Move, Position, Stage};
use crate::eval::nnue::Simd;
use crate::mcts::Untried;
use crate::profile::Profile;

/// The logits given to noisy moves, which the policy doesn't cover.
const WINNING_CAPTURE: i32 = 46;
const MATERIAL_PER_LOGIT: i32 = 25;
const TRADE: i32 = 42;
const SACRIFICE: i32 = -4;
/// Logits are clamped to this range, so that every move is tried in the end.
const LEAST: i32 = -2 * LOGIT_ONE;
const MOST: i32 = 5 * LOGIT_ONE;

/// The move that follows `previous` in falling order of prior, among `allowed` if that has any.
/// Listing the moves anew each time costs less than the memory to keep them would.
#[inline(always)]
pub fn next_untried<P: Profile>(
    cpu: impl Simd,
    position: &Position,
    allowed: &[Move],
    previous: Option<Move>,
) -> Option<Untried> {
    let weighed = weighed_moves::<P>(cpu, position, allowed);
    let rank = |&(mv, weight): &(Move, u16)| u32::from(weight) << 16 | u32::from(mv.to_bits());
    let ceiling = weighed.iter().find(|&&(mv, _)| Some(mv) == previous).map_or(u32::MAX, rank);
    let left = weighed.iter().map(rank).filter(|&rank| rank < ceiling);
    let best = left.clone().max()?;
    let sum: u32 = weighed.iter().map(|&(_, weight)| u32::from(weight)).sum();
    Some(Untried {
        mv: Move::from_bits(best as u16)?,
        prior: ((best >> 16) * 0xffff / sum) as u16,
        is_last: left.count() == 1,
    })
}

#[inline(always)]
fn weighed_moves<P: Profile>(
    cpu: impl Simd,
    position: &Position,
    allowed: &[Move],
) -> heapless::Vec<(Move, u16), MAX_MOVES> {
    let mut moves = heapless::Vec::new();
    position.generate(cpu, Stage::All, &mut |mv| {
        let _ = moves.push((mv, 0));
    });
    moves.retain(|(mv, _)| mv.is_among(allowed));
    let policy = Policy::<P, _>::new(cpu, position, PieceTo::NO_LAST_MOVES);
    for of_one_piece in moves.chunk_by_mut(|one, other| one.0.from() == other.0.from()) {
        let (first, _) = of_one_piece[0];
        let logits = policy.logits(position.mover(first).kind(), first.from());
        for &mut (mv, ref mut weight) in of_one_piece {
            let is_noisy = position.is_noisy(mv);
            *weight = odds(if is_noisy { noisy_logit(cpu, position, mv) } else { logits(mv.to()) });
        }
    }
    moves
}

#[inline(always)]
fn noisy_logit(cpu: impl Simd, position: &Position, mv: Move) -> i32 {
    if mv.is_underpromotion() {
        LEAST
    } else if position.see_at_least(cpu, mv, 1) {
        WINNING_CAPTURE + position.gain(mv) / MATERIAL_PER_LOGIT
    } else if position.see_at_least(cpu, mv, 0) {
        TRADE
    } else {
        SACRIFICE
    }
}

/// A softmax weight in base 2, which is flatter than the policy's own base e.
#[inline(always)]
fn odds(logit: i32) -> u16 {
    let steps = logit.clamp(LEAST, MOST) - LEAST;
    ((LOGIT_ONE + steps % LOGIT_ONE) << (steps / LOGIT_ONE)) as u16
}

#[cfg(test)]
mod tests {
    use core::iter::successors;
    use std::{string::ToString, vec::Vec};

    use super::*;
    use crate::board::{Compact, Variant};

    #[test]
    fn every_move_comes_once_with_the_likeliest_first() {
        let position: Position =
            "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq".parse().unwrap();
        let next = |previous| next_untried::<crate::Full>(Compact, &position, &[], previous);
        let all: Vec<_> = successors(next(None), |last| next(Some(last.mv))).collect();
        assert_eq!(all.len(), position.legal_moves().len());
        assert_eq!(all[0].mv.uci(Variant::Standard).to_string(), "f3h4");
        assert!(all.is_sorted_by(|first, second| first.prior >= second.prior));
        assert_eq!(all.iter().position(|untried| untried.is_last), Some(all.len() - 1));
        assert!(all.iter().map(|untried| u32::from(untried.prior)).sum::<u32>() > 65_500);
    }
}
