//! Random positions for games to begin from.

use std::ops::Range;

use anyhow::Result;
use inlay_core::unstable::Random;
use inlay_core::{Control, Engine, Full, Limits, Position};

use super::chance::{shuffled_moves, within};

const OPENING_PLIES: Range<u32> = 6..16;
/// The most that a move of an opening may lose. Where that is little, the game looks like a real one.
const TOLERANCE: Range<u32> = 30..230;
/// The men of an ending that a game begins from, kings included.
const ENDING_MEN: Range<u32> = 5..12;

/// A few random moves that aren't blunders, from the start or from one of Chess960's.
pub fn opening(
    engine: &mut Engine<Full>,
    is_chess960: bool,
    random: &mut Random,
) -> Result<Position> {
    let mut position =
        Position::chess960(random.below(960)).filter(|_| is_chess960).unwrap_or_default();
    let tolerance = within(TOLERANCE, random) as i32;
    for _ in 0..within(OPENING_PLIES, random) {
        let least = shallow_score(engine, &position)? - tolerance;
        for (_, after) in shuffled_moves(&position.clone(), random) {
            if after.outcome(&[]).is_none() && -shallow_score(engine, &after)? >= least {
                position = after;
                break;
            }
        }
    }
    Ok(position)
}

fn shallow_score(engine: &mut Engine<Full>, position: &Position) -> Result<i32> {
    engine.set_position(position.clone());
    Ok(engine.search(&Limits::depth(1), &Control::new(), &mut ())?.best_line().score().0)
}

pub fn ending(random: &mut Random) -> Position {
    scattered(within(ENDING_MEN, random), random)
}

/// A legal position with so many `men` on random squares. The more they are, the more are pawns.
pub fn scattered(men: u32, random: &mut Random) -> Position {
    loop {
        let mut squares = [b'1'; 64];
        for man in 0..men {
            let kind = random.below(men + 1) as usize;
            let mut letter = if man < 2 { b'k' } else { *b"nbrq".get(kind).unwrap_or(&b'p') };
            let ranks = if letter == b'p' { 1..7 } else { 0..8 };
            if man == 0 || man > 1 && random.below(2) == 0 {
                letter.make_ascii_uppercase();
            }
            let mut places = std::iter::repeat_with(|| {
                (8 * ranks.start + random.below(8 * ranks.len() as u32)) as usize
            });
            let free = places.find(|&square| squares[square] == b'1').expect("it never ends");
            squares[free] = letter;
        }
        if let Ok(position) = fen(&squares, ["w", "b"][random.below(2) as usize]).parse() {
            return position;
        }
    }
}

fn fen(squares: &[u8; 64], side_to_move: &str) -> String {
    let mut fen = Vec::new();
    for rank in squares.chunks(8) {
        for &letter in rank {
            match fen.last_mut() {
                Some(gap @ b'1'..=b'7') if letter == b'1' => *gap += 1,
                _ => fen.push(letter),
            }
        }
        fen.push(b'/');
    }
    format!("{} {side_to_move}", String::from_utf8_lossy(&fen).trim_end_matches('/'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network_file::{engine, engine_block};

    #[test]
    fn openings_differ_and_seldom_lose_a_piece() {
        let (mut block, mut random) = (engine_block(1 << 16), Random::new(1));
        let mut engine = engine(&mut block, None, false).unwrap();
        let (mut keys, mut lopsided) = (std::collections::BTreeSet::new(), 0);
        for _ in 0..100 {
            let start = opening(&mut engine, false, &mut random).unwrap();
            keys.insert(start.key());
            lopsided += u32::from(shallow_score(&mut engine, &start).unwrap().abs() > 400);
        }
        assert!(keys.len() == 100 && lopsided < 10, "{} and {lopsided}", keys.len());
    }
}
