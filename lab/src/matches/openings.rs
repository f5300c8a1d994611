//! Where the games of a match begin.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use inlay_core::unstable::Random;
use inlay_core::{Move, PieceKind, Position, Variant};

use crate::{pgn_file, positions};

#[derive(clap::Args, Clone)]
#[group(skip)]
pub struct Args {
    /// A file of FENs, of EPD, or (named *.pgn) of games, drawn from in a seeded order
    /// [default: random openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of a random opening
    #[arg(long, value_name = "N", default_value_t = 8, conflicts_with = "openings",
          value_parser = clap::value_parser!(u32).range(..=20))]
    random_plies: u32,
    /// Play Chess960: from its start positions, or reading the openings as its positions
    #[arg(long)]
    chess960: bool,
}

#[derive(Clone)]
pub struct Opening {
    pub start: Position,
    pub moves: Vec<Move>,
}

pub struct Openings {
    /// Empty for random openings.
    listed: Vec<Opening>,
    args: Args,
    seed: u64,
}

impl Openings {
    pub fn load(args: &Args, seed: u64) -> Result<Self> {
        let variant = if args.chess960 { Variant::Chess960 } else { Variant::Standard };
        let mut listed = match &args.openings {
            None => Vec::new(),
            Some(path) if pgn_file::is_named_so(path) => games(path)?,
            Some(path) => positions::load(path, variant, |epd| playable(epd.position(), &[]))?,
        };
        Random::new(seed).shuffle(&mut listed);
        Ok(Self { listed, args: args.clone(), seed })
    }

    /// How many there are before they repeat; `None` for random ones.
    pub fn count(&self) -> Option<NonZeroU32> {
        NonZeroU32::new(self.listed.len() as u32)
    }

    pub fn has_chess960(&self) -> bool {
        let is_chess960 = |opening: &Opening| opening.start.variant() == Variant::Chess960;
        self.args.chess960 || self.listed.iter().any(is_chess960)
    }

    pub fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&[self.args.random_plies as u8, self.args.chess960.into()]);
        for opening in &self.listed {
            hasher.update(opening.start.fen().as_bytes());
            opening.moves.iter().for_each(|mv| hasher.update(&mv.to_bits().to_le_bytes()));
        }
        hasher.finalize()
    }

    /// The opening of a round, which depends on nothing but that and the seed.
    pub fn get(&self, round: u32) -> Opening {
        if let Some(count) = self.count() {
            return self.listed[(round % count) as usize].clone();
        }
        let mut random = Random::new(Random::new(self.seed).bits() ^ u64::from(round));
        loop {
            if let Some(opening) = self.try_random(&mut random) {
                return opening;
            }
        }
    }

    /// Random moves that leave the kings at home and give no material away.
    fn try_random(&self, random: &mut Random) -> Option<Opening> {
        let start = if self.args.chess960 {
            Position::chess960(random.below(960))?
        } else {
            Position::start()
        };
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for _ in 0..self.args.random_plies {
            let mut choices = position.legal_moves();
            choices.retain(|mv| mv.from() != position.king(position.side_to_move()));
            let mv = *choices.get(random.below(choices.len() as u32) as usize)?;
            position.play(mv).ok()?;
            moves.push(mv);
            (settled_material(&position, -1, 1) == 0).then_some(())?;
        }
        (!position.in_check()).then_some(Opening { start, moves })
    }
}

/// The lead in pawns of the side to move once the captures are over, within `alpha` and `beta`.
/// It owes nothing to the engine's evaluation, so a seed gives every version the same openings.
fn settled_material(position: &Position, alpha: i32, beta: i32) -> i32 {
    let us = position.side_to_move();
    let count = |color, kind| position.pieces(color, kind).count() as i32;
    let worth = |(kind, pawns)| pawns * (count(us, kind) - count(!us, kind));
    let lead: i32 = PieceKind::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(worth).sum();
    let mut best = lead.max(alpha);
    for &mv in &position.legal_moves() {
        let mut after = position.clone();
        if best < beta && position.captured_by(mv).is_some() && after.play(mv).is_ok() {
            best = best.max(-settled_material(&after, -beta, -best));
        }
    }
    best.min(beta)
}

fn playable(start: &Position, moves: &[Move]) -> Result<Opening> {
    let mut position = start.clone();
    let history: Result<Vec<_>, _> = moves.iter().map(|&mv| position.play(mv)).collect();
    ensure!(position.outcome(&history?).is_none(), "the game is over in this opening");
    Ok(Opening { start: start.clone(), moves: moves.into() })
}

fn games(path: &Path) -> Result<Vec<Opening>> {
    let mut openings = Vec::new();
    pgn_file::read_file(path, |game| {
        let game = game?;
        let opening = playable(&game.start, &game.moves);
        openings.push(opening.with_context(|| format!("the game at line {}", game.line))?);
        Ok(())
    })?;
    ensure!(!openings.is_empty(), "{} has no games", path.display());
    Ok(openings)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn random_openings_differ_by_round_and_by_seed_and_by_nothing_else() {
        let args = Args { openings: None, random_plies: 8, chess960: false };
        let moves = |seed, round| Openings::load(&args, seed).unwrap().get(round).moves;
        let all: HashSet<_> = (0..200).map(|index| moves(index % 4, index as u32 / 4)).collect();
        assert!(all.len() == 200 && all.iter().all(|moves| moves.len() == 8));
        assert!(all.contains(&moves(3, 7)));
    }

    #[test]
    fn a_hanging_pawn_counts_and_a_guarded_one_does_not() {
        let lead = |fen: &str| settled_material(&fen.parse().unwrap(), -9, 9);
        assert_eq!(lead("4k3/8/8/3p4/4P3/8/8/4K3 w"), 1);
        assert_eq!(lead("8/8/3k4/3p4/4P3/8/8/4K3 w"), 0);
    }
}
