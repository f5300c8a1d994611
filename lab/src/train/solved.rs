//! Exact labels: random endings, as tablebases judge them.

use inlay_core::unstable::{Random, bare_king};
use inlay_core::{Position, Tablebases, Verdict};

use super::stretch::{Cutter, PLIES, Stretch};
use crate::games::{expected_result, is_noisy};
use crate::selfplay::{play_at_random, scattered};

/// A win scores this, less so much for each ply to its next capture or pawn move, down to a floor.
/// The slope shows a search the way where the win lies beyond its depth.
const WIN: i32 = 1200;
const PER_PLY: i32 = 10;
const SLOWEST_WIN: i32 = 600;

/// Adds about `count` samples to `stretches`, from random walks through the endings of `tables`.
pub fn cut(tables: &dyn Tablebases, count: u64, random: &mut Random, stretches: &mut Vec<Stretch>) {
    let mut found = 0;
    // A set of tables may lack most endings, or hold only those that a rule judges.
    for _ in 0..10 * count {
        if found >= count {
            break;
        }
        let men = tables.most_pieces().saturating_sub(random.below(2)).max(3);
        let mut position = scattered(men, random);
        let (mut cutter, mut last_move) = (Cutter::new(stretches), None);
        for _ in 0..PLIES {
            if bare_king(&position).is_some() || tables.verdict(&position).is_none() {
                break;
            }
            let target = target(tables, &position);
            cutter.push(last_move, &position, target);
            found += u64::from(target.is_some());
            last_move = play_at_random(&mut position, random);
            if last_move.is_none() {
                break;
            }
        }
    }
}

/// `None` where quiescence would have more to say than the evaluation.
fn target(tables: &dyn Tablebases, position: &Position) -> Option<f32> {
    if position.in_check() || position.legal_moves().iter().any(|&mv| is_noisy(position, mv)) {
        return None;
    }
    let score = match tables.verdict(position)? {
        Verdict::Win | Verdict::Loss => {
            let plies = tables.distance(position)?;
            plies.signum() * (WIN - PER_PLY * plies.abs()).max(SLOWEST_WIN)
        }
        _ => 0,
    };
    Some(expected_result(score))
}
