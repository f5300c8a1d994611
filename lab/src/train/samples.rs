//! Training positions, packed so that hundreds of millions fit in memory.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use inlay_core::unstable::{View, for_each_motif_among};
use inlay_core::{Bitboard, Color, Piece, Position, Square};

use crate::games::{Game, Reader};

/// One game in so many is held out. Whole games are, since their positions share a result.
const HELD_OUT: usize = 100;

/// A position and its labels, which are for the side to move.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for the piece on each occupied square, from a1 up.
    pieces: [u8; 16],
    kings: [Square; 2],
    side_to_move: Color,
    pub score: i16,
    /// `None` for a position of no game.
    pub half_points: Option<u8>,
}

impl Sample {
    pub fn new(position: &Position, score: i16, half_points: Option<u8>) -> Self {
        let mut pieces = [0; 16];
        let on_board =
            position.occupied().into_iter().filter_map(|square| position.piece_on(square));
        for (place, piece) in on_board.enumerate() {
            pieces[place / 2] |= (piece as u8) << (place % 2 * 4);
        }
        let side_to_move = position.side_to_move();
        let kings = [side_to_move, !side_to_move].map(|color| position.king(color));
        Self { occupied: position.occupied(), pieces, kings, side_to_move, score, half_points }
    }

    /// Writes the inputs that the men switch on.
    #[inline(always)]
    pub fn features(&self, king_buckets: &[u8; 32], features: &mut Inputs) {
        let views = self.views(king_buckets);
        features.clear();
        features.extend(
            self.men().map(|(piece, square)| views.map(|view| view.feature(piece, square))),
        );
    }

    /// Writes the inputs that the motifs switch on.
    #[inline(always)]
    pub fn motifs(&self, motifs: &mut Inputs) {
        let views = self.views(&[0; 32]);
        motifs.clear();
        for_each_motif_among(
            self.men(),
            #[inline(always)]
            |motif| motifs.push(views.map(|view| view.motif(motif))),
        );
    }

    #[inline(always)]
    fn views(&self, king_buckets: &[u8; 32]) -> [View; 2] {
        let colors = [self.side_to_move, !self.side_to_move];
        [0, 1].map(|side| View::new(colors[side], self.kings[side], king_buckets))
    }

    #[inline(always)]
    fn men(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied.into_iter().enumerate().map(|(place, square)| {
            let index = self.pieces[place / 2 % 16] >> (place % 2 * 4) & 15;
            (Piece::from_index(index.into()).unwrap_or(Piece::WhitePawn), square)
        })
    }
}

/// Each input that is on, as the side to move and its opponent see it.
pub type Inputs = Vec<[usize; 2]>;

/// The games of some files, in two parts.
pub struct Corpus {
    pub training: Vec<Game>,
    pub held_out: Vec<Game>,
}

impl Corpus {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut corpus = Self { training: Vec::new(), held_out: Vec::new() };
        for path in paths {
            for (index, game) in Reader::open(path)?.enumerate() {
                let part =
                    if index % HELD_OUT == 0 { &mut corpus.held_out } else { &mut corpus.training };
                part.push(game?);
            }
        }
        ensure!(!corpus.training.is_empty(), "the files hold too few games to train on");
        Ok(corpus)
    }
}

/// The quiet positions of `games`, labelled by the search and by the result.
pub fn of_games(games: &[Game]) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for game in games {
        game.replay_quiet(|position, score| {
            samples.push(match position.side_to_move() {
                Color::White => Sample::new(position, score, Some(game.half_points)),
                Color::Black => Sample::new(position, -score, Some(2 - game.half_points)),
            });
        })?;
    }
    Ok(samples)
}
