//! The laws of movement on a 10×12 board, too plain to be wrong. It shares nothing with the engine.

const EMPTY: u8 = b'.';
const BORDER: u8 = b' ';
const STRAIGHT: [i32; 4] = [-10, -1, 1, 10];
const DIAGONAL: [i32; 4] = [-11, -9, 9, 11];
const LEAPS: [i32; 8] = [-21, -19, -12, -8, 8, 12, 19, 21];

/// Squares run from a1 at 21 to h8 at 98, and hold FEN's letters.
#[derive(Clone)]
pub struct Mailbox {
    squares: [u8; 120],
    white: bool,
    castling_rooks: Vec<i32>,
    en_passant: Option<i32>,
}

fn square(file: u8, rank: u8) -> i32 {
    21 + i32::from(file - b'a') + 10 * i32::from(rank - b'1')
}

fn name(square: i32) -> String {
    format!("{}{}", char::from(b'a' + (square % 10 - 1) as u8), square / 10 - 1)
}

impl Mailbox {
    pub fn new(shredder_fen: &str) -> Self {
        let fields: Vec<_> = shredder_fen.split(' ').map(str::as_bytes).collect();
        let mut squares = [BORDER; 120];
        for (row, rank) in fields[0].split(|&byte| byte == b'/').zip((b'1'..=b'8').rev()) {
            let letters = row.iter().flat_map(|&byte| match byte {
                b'1'..=b'8' => vec![EMPTY; usize::from(byte - b'0')],
                _ => vec![byte],
            });
            for (letter, file) in letters.zip(b'a'..) {
                squares[square(file, rank) as usize] = letter;
            }
        }
        let rook = |right: &u8| {
            square(right.to_ascii_lowercase(), if right.is_ascii_uppercase() { b'1' } else { b'8' })
        };
        Self {
            squares,
            white: fields[1] == b"w",
            castling_rooks: fields[2].iter().filter(|&&right| right != b'-').map(rook).collect(),
            en_passant: (fields[3] != b"-").then(|| square(fields[3][0], fields[3][1])),
        }
    }

    /// Each legal move, with castling as the king taking its rook, and the board after it.
    pub fn moves(&self) -> Vec<(String, Self)> {
        let mut moves = Vec::new();
        for from in (21..99).filter(|&from| self.holds(from, self.white)) {
            if self.kind(from) == b'p' {
                self.pawn_moves(from, &mut moves);
                continue;
            }
            for to in self.attacks(from).into_iter().filter(|&to| !self.holds(to, self.white)) {
                moves.push((name(from) + &name(to), self.after(from, to)));
            }
        }
        moves.extend(self.castling_rooks.iter().filter_map(|&rook| self.castle(rook)));
        moves.retain(|(_, next)| !next.is_attacked(next.king(self.white), !self.white));
        moves
    }

    /// Whether the pieces, the turn and the castling rights are the same.
    pub fn matches(&self, other: &Self) -> bool {
        (self.squares, self.white, &self.castling_rooks)
            == (other.squares, other.white, &other.castling_rooks)
    }

    fn pawn_moves(&self, from: i32, moves: &mut Vec<(String, Self)>) {
        let (up, home) = if self.white { (10, 3) } else { (-10, 8) };
        let mut targets = self.attacks(from);
        targets.retain(|&to| self.holds(to, !self.white) || self.en_passant == Some(to));
        if self.at(from + up) == EMPTY {
            targets.push(from + up);
            if from / 10 == home && self.at(from + 2 * up) == EMPTY {
                targets.push(from + 2 * up);
            }
        }
        for to in targets {
            let mut next = self.after(from, to);
            if self.en_passant == Some(to) {
                next.squares[(to - up) as usize] = EMPTY;
            } else if to == from + 2 * up {
                next.en_passant = Some(from + up);
            }
            if self.at(to + up) != BORDER {
                moves.push((name(from) + &name(to), next));
                continue;
            }
            for kind in ['q', 'r', 'b', 'n'] {
                let letter = if self.white { kind.to_ascii_uppercase() } else { kind };
                next.squares[to as usize] = letter as u8;
                moves.push((format!("{}{}{kind}", name(from), name(to)), next.clone()));
            }
        }
    }

    fn castle(&self, rook: i32) -> Option<(String, Self)> {
        let (king, rank) = (self.king(self.white), rook / 10 * 10);
        let (king_to, rook_to) =
            if rook > king { (rank + 7, rank + 6) } else { (rank + 3, rank + 4) };
        let span = |from: i32, to: i32| from.min(to)..=from.max(to);
        let is_free = |square| self.at(square) == EMPTY || square == king || square == rook;
        let may_castle = self.holds(rook, self.white)
            && span(king, king_to).chain(span(rook, rook_to)).all(is_free)
            && !span(king, king_to).any(|square| self.is_attacked(square, !self.white));
        let mut next = self.after(king, rook);
        next.squares[rook as usize] = EMPTY;
        next.squares[king_to as usize] = self.at(king);
        next.squares[rook_to as usize] = self.at(rook);
        may_castle.then(|| (name(king) + &name(rook), next))
    }

    fn after(&self, from: i32, to: i32) -> Self {
        let mut next = Self { white: !self.white, en_passant: None, ..self.clone() };
        (next.squares[from as usize], next.squares[to as usize]) = (EMPTY, self.at(from));
        let lost_with_king = |rook| self.kind(from) == b'k' && self.holds(rook, self.white);
        next.castling_rooks.retain(|&rook| rook != from && rook != to && !lost_with_king(rook));
        next
    }

    fn attacks(&self, from: i32) -> Vec<i32> {
        let (steps, reach) = match self.kind(from) {
            b'p' if self.holds(from, true) => (vec![9, 11], 1),
            b'p' => (vec![-9, -11], 1),
            b'n' => (LEAPS.to_vec(), 1),
            b'b' => (DIAGONAL.to_vec(), 7),
            b'r' => (STRAIGHT.to_vec(), 7),
            b'q' => ([STRAIGHT, DIAGONAL].concat(), 7),
            _ => ([STRAIGHT, DIAGONAL].concat(), 1),
        };
        let mut attacked = Vec::new();
        for step in steps {
            for to in (1..=reach).map(|distance| from + step * distance) {
                attacked.extend((self.at(to) != BORDER).then_some(to));
                if self.at(to) != EMPTY {
                    break;
                }
            }
        }
        attacked
    }

    fn is_attacked(&self, square: i32, by_white: bool) -> bool {
        (21..99).any(|from| self.holds(from, by_white) && self.attacks(from).contains(&square))
    }

    fn king(&self, white: bool) -> i32 {
        (21..99).find(|&square| self.kind(square) == b'k' && self.holds(square, white)).unwrap()
    }

    fn holds(&self, square: i32, white: bool) -> bool {
        self.at(square).is_ascii_alphabetic() && self.at(square).is_ascii_uppercase() == white
    }

    fn kind(&self, square: i32) -> u8 {
        self.at(square).to_ascii_lowercase()
    }

    fn at(&self, square: i32) -> u8 {
        self.squares[square as usize]
    }
}
