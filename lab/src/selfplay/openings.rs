//! Random positions for games to begin from.

use inlay_core::unstable::Random;
use inlay_core::{Move, Position};

/// The random plies of an opening: this many, or one more, so that either side may move first.
const RANDOM_PLIES: u32 = 8;
/// The men of an ending that a game begins from, kings included.
const ENDING_MEN: std::ops::Range<u32> = 5..12;

/// Plays a random legal move, if there is one.
pub fn play_at_random(position: &mut Position, random: &mut Random) -> Option<Move> {
    let moves = position.legal_moves();
    let mv = *moves.get(random.below(moves.len() as u32) as usize)?;
    position.play(mv).ok().map(|_| mv)
}

/// A few random moves from the start, or from one of Chess960's.
pub fn opening(is_chess960: bool, random: &mut Random) -> Position {
    let mut position =
        Position::chess960(random.below(960)).filter(|_| is_chess960).unwrap_or_default();
    for _ in 0..RANDOM_PLIES + random.below(2) {
        play_at_random(&mut position, random);
    }
    position
}

pub fn ending(random: &mut Random) -> Position {
    scattered(ENDING_MEN.start + random.below(ENDING_MEN.len() as u32), random)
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
