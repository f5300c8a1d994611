//! Comparison training (Tesauro, 1989): the move that a search chose should lead to a better
//! evaluation than its rivals.
//!
//! A score teaches one noisy number about a position. The choice of a move teaches several
//! comparisons between near neighbours, and those are what a search lives on.

use inlay_core::unstable::{Random, can_win_material, loses_material};
use inlay_core::{Move, Position};

use super::floats::vectorised;
use super::pass::Pass;
use super::stretch::Stretch;
use super::weights::Weights;
use crate::games::{is_noisy, sigmoid};

/// The moves that the chosen one is compared with.
const RIVALS: usize = 10;
/// One choice in so many is learned from, since each costs as much as several samples.
const ONE_IN: u32 = 8;
/// Of the softmax over the outputs. Its chances are right at 0.15, but a warmer one widens the gaps
/// between moves, and makes a stronger network.
const TEMPERATURE: f32 = 0.25;
/// A smaller error of a move's chance isn't worth the way back.
const NEGLIGIBLE: f32 = 0.02;

/// Adds the gradient of the chosen moves' cross-entropy, times `weight` and the temperature.
/// `seed` draws the rivals.
pub fn learn(
    weights: &Weights,
    stretches: &[Stretch],
    weight: f32,
    seed: u64,
    gradient: &mut Weights,
) {
    vectorised(
        #[inline(always)]
        || {
            let mut pass = Pass::new(weights);
            for stretch in stretches {
                for (position, chosen) in stretch.choices() {
                    let mut random = Random::new(position.key() ^ seed);
                    if random.below(ONE_IN) == 0 {
                        let children = children(&position, chosen, &mut random);
                        compare(&mut pass, &children, weight, gradient);
                    }
                }
                pass.leave(Some(gradient));
            }
        },
    );
}

/// The first of the `children` should be the worst for the side to move in them.
#[inline(always)]
fn compare(pass: &mut Pass, children: &[Position], weight: f32, gradient: &mut Weights) {
    if children.len() < 2 {
        return;
    }
    let mut outputs = [f32::INFINITY; 1 + RIVALS];
    for (output, child) in outputs.iter_mut().zip(children) {
        *output = pass.forward(child, Some(gradient));
    }
    // As with a score, little is at stake in a game that is decided.
    let stake = 4.0 * sigmoid(outputs[0]) * sigmoid(-outputs[0]);
    let least = outputs.into_iter().fold(f32::INFINITY, f32::min);
    let odds = outputs.map(|output| ((least - output) / TEMPERATURE).exp());
    let all: f32 = odds.iter().sum();
    for (index, child) in children.iter().enumerate() {
        let error = f32::from(index == 0) - odds[index] / all;
        if error.abs() > NEGLIGIBLE {
            pass.forward(child, Some(gradient));
            pass.backward(child, weight * stake * error, gradient);
        }
    }
}

/// The positions after `chosen` and after some of its rivals. All are quiet: playing captures out
/// to compare them too made a weaker network.
fn children(position: &Position, chosen: Move, random: &mut Random) -> Vec<Position> {
    let child = |mv| {
        let mut child = position.clone();
        child.play(mv).ok()?;
        (!child.in_check() && !can_win_material(&child)).then_some(child)
    };
    let Some(first) = child(chosen) else { return Vec::new() };
    let mut rivals = position.legal_moves().to_vec();
    random.shuffle(&mut rivals);
    let is_rival =
        |&mv: &Move| mv != chosen && !is_noisy(position, mv) && !loses_material(position, mv);
    let rivals = rivals.into_iter().filter(is_rival).filter_map(child);
    std::iter::once(first).chain(rivals.take(RIVALS)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_leaves_a_man_to_be_taken_is_not_compared() {
        let count = |fen: &str, san| {
            let position: Position = fen.parse().unwrap();
            children(&position, position.parse_san(san).unwrap(), &mut Random::new(1)).len()
        };
        assert_eq!(count("7k/8/8/8/8/p6p/7P/N6K w - -", "Kg1"), 3);
        assert_eq!(count("7k/8/8/8/2p5/3p3p/7P/N6K w - -", "Kg1"), 1);
        assert_eq!(count("7k/8/8/8/2p5/3p3p/7P/N6K w - -", "Nc2"), 0);
    }
}
