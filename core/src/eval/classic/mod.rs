//! The handcrafted evaluation.
//!
//! Each family of terms reports what it finds to a [`Tally`], and knows no weight. `terms.rs`
//! lists the terms, and `weights.rs`, which the tuner writes, says what they are worth.
//!
//! On a host everything must be inlined into [`evaluate`], to get the back end's instructions.
//! On a microcontroller that would cost flash and stack, so there many functions ask not to be.

mod connectivity;
mod explain;
mod king;
pub mod lean;
mod listing;
mod material;
mod opening;
mod pair;
mod passers;
mod pawns;
mod pieces;
mod scaling;
mod tally;
#[cfg(test)]
mod term_tests;
mod terms;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(feature = "unstable")]
pub mod tuning;
mod view;
mod weights;

pub use explain::{Explanation, ExplanationRow};
use pair::{Pair, phase};
use tally::{Tally, Totals};
use terms::Term;
use view::View;

use super::{Score, endgames};
use crate::board::{Color, Position, Sliders};

/// An attack is worth the square of its danger, divided by this.
pub const DANGER_DIVISOR: i32 = 512;
/// More danger than this counts for no more.
pub const MAX_DANGER: i32 = 1000;
/// The scale that leaves a lead as it is.
pub const FULL_SCALE: i32 = 128;
/// The highest scale.
pub const MAX_SCALE: i32 = 2 * FULL_SCALE;

/// What `position` is worth to the side to move.
#[inline(never)]
pub fn evaluate(cpu: impl Sliders, position: &Position) -> Score {
    if let Some(score) = endgames::bare_king(position) {
        return score;
    }
    cpu.enabled(
        #[inline(always)]
        || {
            let (mut totals, phase) = (Totals::default(), phase(position));
            survey(cpu, position, &mut totals);
            let lead = (totals.ours.score() - totals.theirs.score()).taper(phase);
            let leader = if lead < 0 { Color::Black } else { Color::White };
            scaling::score(position, leader, &mut totals);
            let lead = totals.ours.scaled(lead.abs(), phase);
            Score::evaluation(if leader == position.side_to_move() { lead } else { -lead })
        },
    )
}

/// Reports all terms but scaling, for both sides. The tally begins and ends with White.
#[inline(always)]
fn survey(cpu: impl Sliders, position: &Position, tally: &mut impl Tally) {
    let mut view = View::new(cpu, position);
    // Two rounds of both sides, since the second needs to know all that the pieces attack.
    for turn in 0..4 {
        if turn < 2 {
            pieces::score(cpu, &mut view, tally);
        } else {
            material::score(&view, tally);
            pawns::score(&view, tally);
            passers::score(&view, tally);
            threats::score(cpu, &view, tally);
            king::score(cpu, &view, tally);
            opening::score(&view, tally);
        }
        if turn < 3 {
            view.turn_over();
        }
        tally.change_sides();
    }
}
